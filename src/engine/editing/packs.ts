/** A pack is part of a project, with all that the part depends on. Copying, duplicating and sharing all make one. */
import { tryParsing } from "../logic/parse";
import { startingFactOf } from "../logic/start";
import { freeId, type Id, lookup, rows } from "../model/ids";
import { type Behavior, emptyProject, type Meaning, type Point, type Project } from "../model/project";
import {
  isTaken,
  keyOf,
  type Made,
  type Ref,
  refsIn,
  type Row,
  rowAt,
  type RowChange,
  type TableName,
  tableOf,
  withRows,
} from "../model/tables";
import { nodesOf } from "../model/trees";
import { writeValue } from "../model/write-project";
import { carryRows, withContents } from "./arrange";
import { offsetClearOf, settleAreas } from "./layout";
import { referencesOf, renameRows } from "./references";

const SCENE: TableName[] = ["areas", "passages", "objects"];
const flagFact = (text: string): Id | undefined => startingFactOf(tryParsing(text))?.fact;

/** The built-in facts that a row relies on without naming them. */
function meaningsUsedBy(row: Row | undefined): Meaning[] {
  if (row && "builtIn" in row) return row.builtIn === "together" || row.builtIn === "route" ? ["location"] : [];
  const tree: Behavior | undefined = row && "tree" in row ? row.tree : undefined;
  return tree && nodesOf(tree).some(({ node }) => "item" in node) ? ["carrying", "location"] : [];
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
    const builtIns = rows(project.facts).filter(([, { builtIn }]) => builtIn && meaningsUsedBy(row).includes(builtIn));
    const needed = [...referencesOf(project, ref), ...builtIns.map(([id]): Ref => ({ table: "facts", id }))];
    for (const each of needed) if (each.table !== "areas" || each.id !== parent) found.set(keyOf(each), each);
  }
  const flags = project.flags?.filter((text) => found.has(`facts.${flagFact(text)}`));
  return withRows({ ...emptyProject(name), ...(flags?.length && { flags }) }, changes);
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
      taken.has(id) || isTaken(project, { ...ref, id }) || (id !== ref.id && isTaken(given, { ...ref, id }));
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
  const pack = renameRows(given, [...renames.values()]);
  const refs = refsIn(pack);
  const shared = refs.filter((ref) => rowAt(project, ref));
  const differs = (ref: Ref): boolean => differences(rowAt(project, ref), rowAt(pack, ref)).length > 0;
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

/** A clash without a choice keeps the project's own. */
export function mergePack(
  project: Project,
  { pack, added, clashes }: Comparison,
  choices = new Map<string, Choice>(),
): Made {
  const chosen = (choice: Choice): Ref[] => clashes.filter((ref) => choices.get(keyOf(ref)) === choice);
  const doubled = comparePack(
    project,
    pack,
    chosen("both").filter((ref) => canKeepBoth(pack, ref)),
  );
  const refs = [...added, ...doubled.copies];
  const [dx, dz] = landing(project, doubled.pack, refs);
  const source = carryRows(doubled.pack, refs, ([x, z]) => [x + dx, z + dz]);
  const taken = [...refs, ...chosen("theirs")];
  const flags =
    source.flags?.filter((text) => refs.some(({ table, id }) => table === "facts" && id === flagFact(text))) ?? [];
  const merged = withRows(
    flags.length > 0 ? { ...project, flags: [...(project.flags ?? []), ...flags] } : project,
    taken.map((ref) => ({ ...ref, row: rowAt(source, ref) })),
  );
  const areas = taken.flatMap(({ table, id }) => (table === "areas" ? [id] : []));
  return { project: areas.length > 0 ? settleAreas(merged, areas) : merged, refs };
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

/** Gives copies names of their own: "the chair 2", "Inhabit 2". */
export function relabel(project: Project, copies: Ref[]): Project {
  const labels = new Map<TableName, Set<string>>();
  function labelsIn(table: TableName): Set<string> {
    const found = new Set<string>();
    const all = tableOf(project, table);
    const isCopy = new Set(copies.flatMap((ref) => (ref.table === table ? ref.id : [])));
    for (const id in all) {
      const row = all[id];
      if ("label" in row && !isCopy.has(id)) found.add(row.label);
    }
    return found;
  }
  const changes = copies.flatMap((ref): RowChange[] => {
    const row = rowAt(project, ref);
    if (!row || !("label" in row)) return [];
    const others = labels.get(ref.table) ?? labelsIn(ref.table);
    let { label } = row;
    for (let n = 2; others.has(label); n++) label = `${row.label.replace(/ \d+$/, "")} ${n}`;
    labels.set(ref.table, others.add(label));
    return label === row.label ? [] : [{ ...ref, row: { ...row, label } }];
  });
  return withRows(project, changes);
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
    project: relabel(mergePack(project, comparison).project, copies),
    refs: copies.slice(0, own.length),
  };
}

/** What a pack is usually made of: everything but the scene and the stories. */
export const reusableRows = (project: Project): Ref[] =>
  refsIn(project, ["events", "affordances", "intentions", "kinds", "facts"]);
