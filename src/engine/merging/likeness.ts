/** Telling, by what they hold, whether the rows and cards of two projects are the same ones. */
import { isEqual } from "../model/equal";
import type { Id } from "../model/ids";
import type { Arc, Project } from "../model/project";
import { type Ref, refsIn, type Row, rowAt } from "../model/tables";
import { writeValue } from "../model/write-project";

/** As format 1 made them, and as the planner still does in a generated quest. */
export const isCounted = (id: Id): boolean => /^(beat|card)-\d+$/.test(id);

export const partsOf = (arc: Arc): Map<Id, unknown> =>
  new Map(arc.beats.flatMap((beat) => [beat, ...beat.cards]).map((part) => [part.id, part]));

export function shareParts(a: Arc, b: Arc): boolean {
  const own = partsOf(a);
  return [...partsOf(b)].some(([id, part]) => own.has(id) && (!isCounted(id) || isEqual(part, own.get(id))));
}

export const addedIn = (base: Project, side: Project): Ref[] => refsIn(side).filter((ref) => !rowAt(base, ref));

/** What stays the same of a thing that is edited a little. All arcs have one mark, since they take a closer look. */
export function markOf(row: Row): string {
  if ("beats" in row) return "arc";
  if ("outline" in row) return writeValue(row.outline);
  if ("between" in row) return writeValue([row.between, row.position]);
  return writeValue("kind" in row && "position" in row && row.position ? [row.kind, row.position] : row);
}

/** Whether two rows of one table are one thing, going by what they hold. */
export function isOneThing(a: Row, b: Row): boolean {
  if (!("beats" in a && "beats" in b)) return markOf(a) === markOf(b);
  if (a.label === b.label && shareParts(a, b)) return true;
  return a.beats.length > 0 ? isEqual(a.beats, b.beats) : isEqual(a, b);
}
