/**
 * A three-way merge of projects. It always gives a project that opens, with all that either side did. Where that cannot
 * be, the project holds a conflict, to be settled in the studio.
 */
import { referencesOf } from "../editing/usages";
import { changedArc } from "../model/arc-copy";
import { tidy } from "../model/card-edits";
import { isEqual } from "../model/equal";
import { lookup, rows } from "../model/ids";
import { derivedId } from "../model/new-ids";
import type { Conflict, Project } from "../model/project";
import { keyFrom } from "../model/records/keys";
import { RecordStore } from "../model/records/store";
import { keyOf, type Ref, refsIn, rowAt, withRow, withRows } from "../model/tables";
import { type Sides, withSharedIds } from "./identities";
import { mergeRecords } from "./merge-records";
import type { Side } from "./values";

export interface Merge {
  project: Project;
  /** What it did that neither side did. */
  notes: string[];
}

/** Brings back each row that `deleter` has deleted and the other side has begun to use, and what that needs in turn. */
function withUsedRows(merged: Project, sides: Sides, deleter: Side, conflicts: Conflict[]): Project {
  const editor = sides[deleter === "ours" ? "theirs" : "ours"];
  const isLost = (ref: Ref): boolean => !rowAt(merged, ref) && !rowAt(sides[deleter], ref);
  const lost = refsIn(editor).flatMap((ref) => (isLost(ref) ? { ...ref, row: rowAt(editor, ref) } : []));
  if (lost.length === 0) return merged;
  // Only what is there counts as a reference, so the rows are put back for the look.
  const whole = withRows(merged, lost);
  const asDeleted = withRows(sides[deleter], lost);
  const isChanged = (ref: Ref): boolean => !isEqual(rowAt(merged, ref), rowAt(sides[deleter], ref));
  const users = refsIn(merged).filter((ref) => ref.table !== "causes" && isChanged(ref));
  const kept = new Map<string, Ref>();
  for (const user of users) {
    const dangling = new Set(rowAt(sides[deleter], user) ? referencesOf(asDeleted, user).map(keyOf) : []);
    for (const ref of referencesOf(whole, user)) {
      if (!isLost(ref) || dangling.has(keyOf(ref)) || kept.has(keyOf(ref))) continue;
      kept.set(keyOf(ref), ref);
      users.push(ref);
      conflicts.push({ type: "deleted", record: keyFrom(ref.table, ref.id), by: deleter });
    }
  }
  return withRows(
    merged,
    lost.filter((ref) => kept.has(keyOf(ref))),
  );
}

/** Where both have edited an arc, they may between them have emptied a beat, or tied a card to one that is gone. */
function tidied(merged: Project, { ours, theirs }: Sides): Project {
  return rows(merged.arcs).reduce((project, [id, arc]) => {
    const isOneSides = [ours, theirs].some(({ arcs }) => isEqual(lookup(arcs, id), arc));
    return isOneSides ? project : withRow(project, "arcs", id, changedArc(arc, tidy)[0]);
  }, merged);
}

/** For sides on which an id means one thing. */
export function mergeSides(sides: Sides): { project: Project; conflicts: Conflict[] } {
  const { project: merged, conflicts } = mergeRecords(sides.base, sides.ours, sides.theirs);
  const whole = withUsedRows(withUsedRows(merged, sides, "ours", conflicts), sides, "theirs", conflicts);
  return { project: tidied(whole, sides), conflicts };
}

export function mergeProjects(base: Project, ours: Project, theirs: Project): Merge {
  const notes: string[] = [];
  const { project, conflicts } = mergeSides(withSharedIds({ base, ours, theirs }, notes));
  const store = conflicts.length > 0 ? RecordStore.of(project) : undefined;
  // Tidying may have left nothing to decide.
  const open = conflicts.filter(({ record }) => store?.get(record) ?? !record.includes("/"));
  if (open.length === 0) return { project, notes };
  const added = open.map((conflict) => [derivedId(JSON.stringify(conflict)), conflict]);
  return { project: { ...project, conflicts: { ...project.conflicts, ...Object.fromEntries(added) } }, notes };
}
