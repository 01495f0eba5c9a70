/** Renaming rows without changing what anything means, and deleting them without leaving anything dangling. */
import { withSymbolRenamed } from "../generation/grammar-syntax";
import { isGeneratedRow, restamped } from "../generation/statements";
import { compileWorld } from "../logic/compile";
import { withArrangement } from "../model/arrangements";
import { biomesOf } from "../model/generation";
import { type GrammarRule, rulesOf, withRules } from "../model/grammar-rules";
import { freeId, type Id, lookup, rows } from "../model/ids";
import { ancestry } from "../model/kinds";
import type { Kind, Project } from "../model/project";
import { keyFrom, stepsOf } from "../model/records/keys";
import { isTaken, keyOf, type Ref, refsIn, rowAt, type RowChange, withRows } from "../model/tables";
import { Rewriter } from "./rewrite";
import { rewriteTerrain, symbolsOfBiome } from "./rewrite-terrain";
import { type Hooks, NO_NAMES, type Renaming } from "./rewrite-text";
import { withLooseTextsRewritten, withRewordedTranslations, withTranslations } from "./rewrite-translations";
import { nameOf, referencesOf, unchanged, usagesOf } from "./usages";

/** Rewrites the given rows, and what is in no row. Those that cannot stand are left as they were, and listed. */
export function rewriteRows(
  project: Project,
  refs: Ref[],
  rename: Renaming,
  hooks?: Hooks,
): { project: Project; fallen: Ref[] } {
  const rewriter = new Rewriter(project, rename, hooks);
  const { flags, detail, generation, removed } = project;
  const ifChanged = (rewrite: () => Partial<Project>): Partial<Project> => {
    const before = rewriter.changes;
    const parts = rewrite();
    return rewriter.changes > before ? parts : {};
  };
  const parts = {
    ...ifChanged(() => ({ flags: rewriter.texts(flags, NO_NAMES, "start") })),
    ...ifChanged(() => ({ detail: { ...detail, pins: rewriter.byId("areas", detail?.pins ?? {}) } })),
    ...ifChanged(() => ({ generation: rewriter.settings(generation ?? {}) })),
    ...ifChanged(() => ({ removed: { ...removed, facts: rewriter.texts(removed?.facts, NO_NAMES, "statement") } })),
    ...ifChanged(() => rewriteTerrain(project, rewriter)),
  };
  const changes = refs.flatMap((ref): RowChange[] => {
    const before = rowAt(project, ref);
    const row = before && rewriter.row(ref, before);
    if (row === before) return [];
    return [{ ...ref, row: isGeneratedRow(before) && isGeneratedRow(row) ? restamped(before, row) : row }];
  });
  const base = Object.keys(parts).length > 0 ? { ...project, ...parts } : project;
  const standing = changes.filter(({ row }) => row);
  return {
    project: withLooseTextsRewritten(project, withRows(base, standing), rewriter),
    fallen: changes.filter(({ row }) => !row).map(({ table, id }) => ({ table, id })),
  };
}

/** A text is translated under an id that begins with its row's or its symbol's, such as `events.greet.say.1`. */
function withMovedTranslations(project: Project, ids: Map<string, string>): Project {
  const targets = new Set([...ids].map(([from, id]) => `${from.split(".")[0]}.${id}`));
  return withTranslations(project, (key, translation) => {
    const parts = key.split(".");
    const owner = parts.slice(0, 2).join(".");
    const id = ids.get(owner);
    // Something that was deleted has left it under the id that is now taken.
    if (id === undefined && targets.has(owner)) return [];
    return [[id === undefined ? key : parts.with(1, id).join("."), translation]];
  });
}

function withMovedConflicts(project: Project, renames: [Ref, Id][]): Project {
  if (!project.conflicts) return project;
  const conflicts = rows(project.conflicts).map(([name, conflict]) => {
    const steps = stepsOf(conflict.record);
    const [, id] = renames.find(([ref]) => ref.table === steps[0] && ref.id === steps[1]) ?? [];
    return [name, id === undefined ? conflict : { ...conflict, record: keyFrom(...steps.with(1, id)) }];
  });
  return { ...project, conflicts: Object.fromEntries(conflicts) };
}

/** In the grammar, in the texts of events, rules and templates, and in their translations. */
export function renameSymbol(start: Project, from: string, to: string): Project {
  const rephrase = (rule: string): string => withSymbolRenamed(rule, from, to);
  const { project } = rewriteRows(start, refsIn(start, ["events", "history", "arcs"]), unchanged, { rephrase });
  const symbols = Object.keys(start.grammar ?? {}).map((symbol): [string, GrammarRule[]] => [
    symbol === from ? to : symbol,
    rulesOf(start, symbol).map(({ id, text }) => ({ id, text: rephrase(text) })),
  ]);
  const moved = withMovedTranslations(withRules(project, [[from], ...symbols]), new Map([[`grammar.${from}`, to]]));
  return withRewordedTranslations(moved, (_, text) => rephrase(text));
}

/** Gives rows new ids, which must be free: see `idFor`. */
export function renameRows(project: Project, renames: [Ref, Id][]): Project {
  const ids = new Map(renames.map(([ref, id]) => [nameOf(ref), id]));
  const refs = renames.map(([ref]) => ref);
  const users = usagesOf(project, refs);
  const next = rewriteRows(project, users, (ref, role) => role ?? ids.get(nameOf(ref)) ?? ref.id).project;
  const moved = renames.map(([ref, id]): RowChange => {
    const row = rowAt(next, ref);
    // A new id is an edit by hand, which no digest of the row would show.
    return { table: ref.table, id, row: isGeneratedRow(row) && id !== ref.id ? { ...row, generated: "" } : row };
  });
  let renamed = withRows(next, [...refs, ...moved]);
  for (const [ref, id] of renames) {
    const board = ref.table === "arcs" ? lookup(project.boards, ref.id) : undefined;
    if (board) renamed = withArrangement(withArrangement(renamed, ref.id, undefined), id, board);
  }
  for (const biome of biomesOf(project)) {
    const symbols = symbolsOfBiome(ids.get(`kinds.${biome}`) ?? biome);
    for (const [i, symbol] of symbolsOfBiome(biome).entries())
      if (symbol !== symbols[i]) renamed = renameSymbol(renamed, symbol, symbols[i]);
  }
  return withMovedTranslations(
    withMovedConflicts(renamed, renames),
    new Map(renames.map(([ref, id]) => [keyOf(ref), id])),
  );
}

/** Says whether an id would mean something else where this row is named, as a role's or `self` would. */
export function isHiddenAs(project: Project, ref: Ref): (id: Id) => boolean {
  if (ref.table === "kinds") {
    const has = (symbol: string): boolean => Object.hasOwn(project.grammar ?? {}, symbol);
    const isBiome = biomesOf(project).includes(ref.id);
    return (id) => (isBiome ? symbolsOfBiome(id).some(has) : has(`${id}-neighbour`));
  }
  // The player's events and affordances share their ids.
  if ((ref.table === "events" || ref.table === "affordances") && lookup(project[ref.table], ref.id)?.byPlayer)
    return (id) => lookup(ref.table === "events" ? project.affordances : project.events, id)?.byPlayer !== undefined;
  const hiding = new Set<string>();
  if (ref.table === "objects" || ref.table === "areas")
    rewriteRows(project, usagesOf(project, [ref]), unchanged, {
      meet(name, { roles }, isText) {
        if (name === ref.id && !isText && !roles.has(name)) for (const role of roles.keys()) hiding.add(role);
      },
    });
  return (id) => hiding.has(id);
}

/** `wanted`, or the like of it if that is taken or would be hidden. */
export function idFor(project: Project, ref: Ref, wanted: Id): Id {
  const isHidden = isHiddenAs(project, ref);
  return freeId(wanted, (id) => id !== ref.id && (isHidden(id) || isTaken(project, { ...ref, id })));
}

/** The kinds and areas under a deleted kind move up to its parents, and stay characters, so that they fit what they did. */
function withHeirs(project: Project, doomed: Ref[]): Project {
  const gone = new Set(doomed.flatMap(({ table, id }) => (table === "kinds" ? id : [])));
  const changes = rows(project.kinds).flatMap(([id, kind]): RowChange[] => {
    if (gone.has(id) || !kind.parents?.some((parent) => gone.has(parent))) return [];
    const above = new Set(kind.parents);
    const heir: Kind = { ...kind };
    for (const parent of above) {
      const lost = gone.has(parent) ? lookup(project.kinds, parent) : undefined;
      for (const next of lost?.parents ?? []) above.add(next);
      if (lost?.character) heir.character ??= true;
    }
    return [{ table: "kinds", id, row: { ...heir, parents: [...above].filter((parent) => parent !== id) } }];
  });
  const areas = rows(project.areas).flatMap(([id, area]): RowChange[] => {
    const kind = ancestry(project.kinds, area.kind).find((each) => !gone.has(each));
    return gone.has(area.kind ?? "") && kind !== undefined ? [{ table: "areas", id, row: { ...area, kind } }] : [];
  });
  return withRows(project, [...changes, ...areas]);
}

/** The affordances that have lost their intention, and have steps or amounts that only daily life can read. */
function strandedAffordances(before: Project, after: Project): Ref[] {
  const idle = rows(after.affordances).filter(([id, { serves }]) => serves !== before.affordances[id].serves);
  const errors = idle.length > 0 ? compileWorld(after).problems.filter(({ severity }) => severity === "error") : [];
  return idle.flatMap(([id]): Ref[] =>
    errors.some(({ place }) => place.startsWith(`affordances.${id}.`)) ? [{ table: "affordances", id }] : [],
  );
}

export interface Removal {
  project: Project;
  /** The rows that could not stand without those that were asked for. */
  deleted: Ref[];
  /** The rows that lose a part, or something that they relied on. */
  changed: Ref[];
  /** The terrains in the grammar lose something. */
  changesGrammar: boolean;
}

/** Deletes rows, and whatever needs them. A passage takes its door with it, and the last user of a file takes the file. */
export function removeRows(start: Project, refs: Ref[]): Removal {
  const gone = new Map<string, Ref>();
  const changed = new Map<string, Ref>();
  const rename: Renaming = (ref, role) => role ?? (gone.has(nameOf(ref)) ? undefined : ref.id);
  let project = withHeirs(start, refs);
  for (let doomed = refs; doomed.length > 0;) {
    const doors = doomed.flatMap(({ table, id }) => (table === "passages" && lookup(start.passages, id)?.door) || []);
    doomed = [...doomed, ...doors.map((id): Ref => ({ table: "objects", id }))];
    for (const ref of doomed) gone.set(nameOf(ref), ref);
    const users = usagesOf(project, doomed).filter((ref) => !gone.has(nameOf(ref)));
    for (const ref of users) changed.set(nameOf(ref), ref);
    const step = rewriteRows(project, users, rename);
    const left = withRows(
      step.project,
      doomed.map(({ table, id }) => ({ table, id })),
    );
    doomed = [...step.fallen, ...strandedAffordances(project, left)];
    project = left;
  }
  const files = [...gone.values()].flatMap((ref) => referencesOf(start, ref)).filter(({ table }) => table === "assets");
  const unused = files.filter((file) => usagesOf(project, [file]).length === 0);
  for (const file of unused) gone.set(nameOf(file), file);
  const asked = new Set(refs.map(nameOf));
  return {
    project: withRows(project, unused),
    deleted: [...gone].flatMap(([name, ref]) => (asked.has(name) || !rowAt(start, ref) ? [] : [ref])),
    changed: [...changed].flatMap(([name, ref]) => (gone.has(name) ? [] : [ref])),
    changesGrammar: project.grammar !== start.grammar,
  };
}

/** Rewrites rows, and deletes those that cannot stand afterwards with whatever needs them. */
export function rewriteAndTidy(start: Project, refs: Ref[], rename: Renaming, hooks?: Hooks): Project {
  const step = rewriteRows(start, refs, rename, hooks);
  return removeRows(step.project, step.fallen).project;
}
