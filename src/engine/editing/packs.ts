/** A pack is part of a project, with all that the part depends on. Copying, duplicating and sharing all make one. */
import { tryParsing } from "../logic/parse";
import { startingFactOf } from "../logic/start";
import { rangeOf, isWorkedOut } from "../model/facts";
import { freeId, type Id, lookup, rows } from "../model/ids";
import { emptyProject, type Point, type Project } from "../model/project";
import {
  isTaken,
  keyOf,
  type Made,
  type Ref,
  refsIn,
  rolesOf,
  type Row,
  rowAt,
  type RowChange,
  type TableName,
  withRows,
} from "../model/tables";
import { writeValue } from "../model/write-project";
import { withoutStrangersTranslations } from "../writing/strangers-translations";
import { carryRows, withContents } from "./arrange";
import { fitIn, withCompletedKinds } from "./fit-in";
import { readingApart } from "./labels";
import { offsetClearOf, settleAreas } from "./layout";
import { isHiddenAs, renameRows, renameSymbol } from "./references";
import { referencesOf, symbolsOf, usagesOf } from "./usages";

const SCENE: TableName[] = ["areas", "passages", "objects"];
const flagFact = (text: string): Id | undefined => startingFactOf(tryParsing(text))?.fact;

/** Adds the grammar's symbols that some rows of `source` draw on. */
function withSymbols(project: Project, source: Project, refs: Ref[]): Project {
  const symbols = Object.entries(source.grammar ?? {});
  const wanted = new Set(symbols.length > 0 ? symbolsOf(source, refs) : []);
  const added = symbols.filter(([symbol]) => wanted.has(symbol) && !lookup(project.grammar, symbol));
  return added.length > 0 ? { ...project, grammar: { ...project.grammar, ...Object.fromEntries(added) } } : project;
}

/** Renames each of a pack's symbols that the project has with other rules, which may make others differ in turn. */
function withOwnSymbols(project: Project, pack: Project): Project {
  const differs = ([symbol, rules]: [string, string[]]): boolean =>
    writeValue(lookup(project.grammar, symbol) ?? rules) !== writeValue(rules);
  const [symbol] = Object.entries(pack.grammar ?? {}).find(differs) ?? [];
  if (symbol === undefined) return pack;
  const name = freeId(symbol, (each) => (lookup(project.grammar, each) ?? lookup(pack.grammar, each)) !== undefined);
  return withOwnSymbols(project, renameSymbol(pack, symbol, name));
}

export function packOf(project: Project, chosen: Ref[], name: string): Project {
  const scene = withContents(project, chosen);
  const hasArea = (id: Id | undefined): boolean => scene.some((ref) => ref.table === "areas" && ref.id === id);
  const isWhole = ({ table, id }: Ref): boolean => table !== "passages" || project.passages[id].between.every(hasArea);
  const found = new Map(scene.filter((ref) => rowAt(project, ref) && isWhole(ref)).map((ref) => [keyOf(ref), ref]));
  const changes: RowChange[] = [];
  for (const ref of found.values()) {
    const row = rowAt(project, ref);
    const parent = row && "outline" in row && !hasArea(row.parent) ? row.parent : undefined;
    changes.push({
      ...ref,
      row: row && "outline" in row && parent !== undefined ? { ...row, parent: undefined } : row,
    });
    for (const each of referencesOf(project, ref))
      if (each.table !== "areas" || each.id !== parent) found.set(keyOf(each), each);
  }
  const flags = project.flags?.filter((text) => found.has(`facts.${flagFact(text)}`));
  const pack = withRows({ ...emptyProject(name), ...(flags?.length && { flags }) }, changes);
  return withSymbols(pack, project, [...found.values()]);
}

/** For a row that both have, under one id. */
export type Choice = "mine" | "theirs" | "both";

export interface Comparison {
  /** With its built-in facts under the project's names for them. */
  pack: Project;
  added: Ref[];
  same: Ref[];
  clashes: Ref[];
}

/** The fields in which two rows differ. */
export function differences(mine: Row | undefined, theirs: Row | undefined): string[] {
  const a: Record<string, unknown> = { ...mine };
  const b: Record<string, unknown> = { ...theirs };
  return Object.keys({ ...a, ...b }).filter(
    (field) => a[field] !== b[field] && writeValue(a[field]) !== writeValue(b[field]),
  );
}

/** `copies` are rows of the pack that are to be added even if the project has them. */
export function comparePack(project: Project, given: Project, copies: Ref[] = []): Comparison & { copies: Ref[] } {
  const renames = new Map<string, [Ref, Id]>();
  const taken = new Set<string>();
  function renameFreely(ref: Ref): void {
    const isUsed = (id: Id): boolean =>
      taken.has(id) ||
      isTaken(project, { ...ref, id }) ||
      (id !== ref.id && (isTaken(given, { ...ref, id }) || isHiddenAs(given, ref)(id)));
    const id = isUsed(ref.id) ? freeId(ref.id.replace(/-\d+$/, ""), isUsed) : ref.id;
    taken.add(id);
    renames.set(keyOf(ref), [ref, id]);
  }
  copies.forEach(renameFreely);
  for (const ref of refsIn(given, SCENE))
    if (!renames.has(keyOf(ref)) && isTaken(project, ref) && !rowAt(project, ref)) renameFreely(ref);
  for (const [id, { builtIn }] of rows(given.facts)) {
    const [own] = rows(project.facts).find(([, fact]) => builtIn && fact.builtIn === builtIn) ?? [];
    if (own === undefined || own === id) continue;
    if (lookup(given.facts, own) && !renames.has(`facts.${own}`)) renameFreely({ table: "facts", id: own });
    renames.set(`facts.${id}`, [{ table: "facts", id }, own]);
  }
  const pack = withOwnSymbols(project, renameRows(given, [...renames.values()]));
  const refs = refsIn(pack);
  const shared = refs.filter((ref) => rowAt(project, ref));
  const own = withCompletedKinds(project, pack);
  const differs = (ref: Ref): boolean => differences(rowAt(own, ref), rowAt(pack, ref)).length > 0;
  return {
    pack,
    copies: copies.map((ref) => ({ ...ref, id: renames.get(keyOf(ref))?.[1] ?? ref.id })),
    added: refs.filter((ref) => !rowAt(project, ref)),
    same: shared.filter((ref) => !differs(ref)),
    clashes: shared.filter(differs),
  };
}

/** A world has one fact for each built-in meaning, so it cannot keep both. */
export const canKeepBoth = ({ facts }: Project, { table, id }: Ref): boolean => table !== "facts" || !facts[id].builtIn;

/** What the users of a row count on: where this differs, one version cannot stand in for the other. */
function shapeOf(project: Project, ref: Ref): string {
  const roles = rolesOf(rowAt(project, ref)).map(({ id }) => id);
  const amounts = (ref.table === "events" && lookup(project.events, ref.id)?.amounts) || [];
  if (ref.table !== "facts") return [roles.toSorted(), amounts.map(({ id }) => id).toSorted()].join(";");
  const fact = project.facts[ref.id];
  return writeValue([roles.length, isWorkedOut(fact), fact.fixed ?? false, rangeOf(fact)?.type]);
}

export const areInterchangeable = (project: Project, pack: Project, ref: Ref): boolean =>
  shapeOf(project, ref) === shapeOf(pack, ref);

/** The project keeps its own, and keeps both where the rest of the pack could not work with that. */
export function usualChoice(project: Project, pack: Project, ref: Ref): Choice {
  const isNeeded = !areInterchangeable(project, pack, ref) && usagesOf(pack, [ref]).length > 0;
  return isNeeded && canKeepBoth(pack, ref) ? "both" : "mine";
}

/** How far to move what comes into the scene, so that it does not land on what is there. */
function landing(project: Project, pack: Project, refs: Ref[]): Point {
  const outlines = refs.flatMap(({ table, id }) => (table === "areas" ? [pack.areas[id].outline] : []));
  if (outlines.length > 0) return offsetClearOf(project, outlines);
  const [x, z] = refs.map(({ table, id }) => table === "objects" && pack.objects[id].position).find(Boolean) || [
    NaN,
    NaN,
  ];
  const taken = Object.values(project.objects).flatMap(({ position }) =>
    position?.[1] === z ? [position[0] - x] : [],
  );
  let east = 0;
  while (taken.includes(east)) east++;
  return [east, 0];
}

export interface Merged extends Made {
  /** For each clash in which both were kept, by its key: the id that theirs has taken. */
  doubles: Map<string, Id>;
  /** The project's own kinds and areas that have been put under the pack's kinds. */
  fitted: Ref[];
}

/** A clash without a choice is settled by `usualChoice`. What is added reads unlike what was there. */
export function mergePack(
  project: Project,
  { pack, added, clashes }: Comparison,
  choices = new Map<string, Choice>(),
): Merged {
  const chosen = (choice: Choice): Ref[] =>
    clashes.filter((ref) => (choices.get(keyOf(ref)) ?? usualChoice(project, pack, ref)) === choice);
  const both = chosen("both").filter((ref) => canKeepBoth(pack, ref));
  const doubled = comparePack(project, pack, both);
  const refs = [...added, ...doubled.copies];
  const [dx, dz] = landing(project, doubled.pack, refs);
  const source = carryRows(doubled.pack, refs, ([x, z]) => [x + dx, z + dz]);
  const taken = [...refs, ...chosen("theirs")];
  const flags =
    source.flags?.filter((text) => refs.some(({ table, id }) => table === "facts" && id === flagFact(text))) ?? [];
  const own = withSymbols(withCompletedKinds(project, source), source, taken);
  const merged = withRows(
    flags.length > 0 ? { ...own, flags: [...(project.flags ?? []), ...flags] } : own,
    taken.map((ref) => ({ ...ref, row: rowAt(source, ref) })),
  );
  const areas = taken.flatMap(({ table, id }) => (table === "areas" ? [id] : []));
  const fitting = fitIn(project, withoutStrangersTranslations(merged, chosen("theirs").map(keyOf)));
  const isTheirs = new Set(taken.map(keyOf));
  const fitted = refsIn(project, ["kinds", "areas"]).filter(
    (ref) => rowAt(fitting, ref) !== rowAt(project, ref) && !isTheirs.has(keyOf(ref)),
  );
  return {
    project: readingApart(project, areas.length > 0 ? settleAreas(fitting, areas) : fitting, refs),
    refs,
    doubles: new Map(both.map((ref, i) => [keyOf(ref), doubled.copies[i].id])),
    fitted,
  };
}

/** The rows of a copied pack that are pasted as new ones: what was chosen in the scene, and all that was in it. */
export function sceneCopies(pack: Project, chosen: Ref[]): Ref[] {
  const refs = withContents(
    pack,
    chosen.filter(({ table }) => SCENE.includes(table)),
  ).filter((ref) => rowAt(pack, ref));
  const doors = refs.flatMap(({ table, id }) => (table === "passages" && pack.passages[id].door) || []);
  return [
    ...new Map(
      [...refs, ...doors.map((id): Ref => ({ table: "objects", id }))]
        .filter((ref) => rowAt(pack, ref))
        .map((ref) => [keyOf(ref), ref]),
    ).values(),
  ];
}

export function duplicateRows(project: Project, chosen: Ref[]): Made {
  const pack = packOf(project, chosen, "");
  const own = chosen.filter((ref) => rowAt(pack, ref) && (ref.table !== "facts" || !pack.facts[ref.id].builtIn));
  const comparison = comparePack(project, pack, [
    ...own.filter(({ table }) => !SCENE.includes(table)),
    ...sceneCopies(pack, own),
  ]);
  const { copies } = comparison;
  return {
    project: mergePack(project, comparison).project,
    refs: copies.slice(0, own.length),
  };
}

/** What a pack is usually made of: everything but the scene and the stories. */
export const reusableRows = (project: Project): Ref[] =>
  refsIn(project, ["events", "affordances", "intentions", "kinds", "facts"]);
