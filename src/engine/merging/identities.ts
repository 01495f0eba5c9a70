/**
 * Makes an id mean one thing on all three sides of a merge. Rows have readable ids, so two people may each make a
 * `chair-2`, and one of them may rename a row that the other goes on using.
 */
import { renameRows, withTranslations } from "../editing/references";
import { idsOn, withBoardIds } from "../model/board-ids";
import { isEqual } from "../model/equal";
import { freeId, type Id, lookup, rows } from "../model/ids";
import { claimId } from "../model/new-ids";
import type { Arc, Project } from "../model/project";
import { isTaken, keyOf, labelOf, NOUNS, type Ref, refsIn, type Row, rowAt, withRow } from "../model/tables";

export interface Sides {
  base: Project;
  ours: Project;
  theirs: Project;
}

type Rename = [Ref, Id];

/** As format 1 made them, and as the planner still does in a generated quest. */
const isCounted = (id: Id): boolean => /^(beat|card)-\d+$/.test(id);

const renamed = (project: Project, renames: Rename[]): Project =>
  renames.length > 0 ? renameRows(project, renames) : project;

const partsOf = (arc: Arc): Map<Id, unknown> =>
  new Map(arc.beats.flatMap((beat) => [beat, ...beat.cards]).map((part) => [part.id, part]));

function shareParts(a: Arc, b: Arc): boolean {
  const own = partsOf(a);
  return [...partsOf(b)].some(([id, part]) => own.has(id) && (!isCounted(id) || isEqual(part, own.get(id))));
}

const addedIn = (base: Project, side: Project): Ref[] => refsIn(side).filter((ref) => !rowAt(base, ref));

/** Whether two rows are one thing, going by what they hold. One of them may have been edited a little. */
function isOneThing(a: Row, b: Row): boolean {
  if (isEqual(a, b)) return true;
  if ("beats" in a && "beats" in b) {
    return (a.beats.length > 0 && isEqual(a.beats, b.beats)) || (a.label === b.label && shareParts(a, b));
  }
  if ("outline" in a && "outline" in b) return isEqual(a.outline, b.outline);
  if ("between" in a && "between" in b) return isEqual(a.between, b.between) && isEqual(a.position, b.position);
  const isPlaced = "kind" in a && "position" in a && "kind" in b && "position" in b && a.position !== undefined;
  return isPlaced && a.kind === b.kind && isEqual(a.position, b.position);
}

/** Two kinds or events of one name are meant as one, and so are two rows that were generated for one spot. */
function isTwoThings({ base, ours, theirs }: Sides, ref: Ref): boolean {
  const own = rowAt(ours, ref);
  const other = rowAt(theirs, ref);
  if (!own || !other) return isTaken(ours, ref);
  const isThing = ["areas", "passages", "objects", "rules", "arcs", "endings", "assets"].includes(ref.table);
  if (!isThing || isEqual(own, other) || ("generated" in own && "generated" in other)) return false;
  // Two copies of one arc have its beats in common, and are still two arcs.
  const isCopy = "beats" in own && rows(base.arcs).some(([id, arc]) => lookup(ours.arcs, id) && shareParts(arc, own));
  return isCopy || !isOneThing(own, other);
}

/** Gives other ids to their rows that have the same ids as different rows of ours. */
function withOwnRowIds(sides: Sides, notes: string[]): Project {
  const { base, ours, theirs } = sides;
  const given = new Set<Id>();
  const renames = addedIn(base, theirs)
    .filter((ref) => isTwoThings(sides, ref))
    .map((ref): Rename => {
      const isUsed = (id: Id): boolean =>
        given.has(id) || [base, ours, theirs].some((side) => isTaken(side, { ...ref, id }));
      const id = freeId(ref.id.replace(/-\d+$/, ""), isUsed);
      given.add(id);
      notes.push(`Both added "${ref.id}". Their ${NOUNS[ref.table]}, “${labelOf(theirs, ref)}”, is now "${id}".`);
      return [ref, id];
    });
  return renamed(theirs, renames);
}

/** The same for beats and cards, where both sides have counted up to one id. */
function withOwnBoardIds({ base, ours, theirs }: Sides): Project {
  return rows(theirs.arcs).reduce((project, [id, arc]) => {
    const old = lookup(base.arcs, id);
    const own = lookup(ours.arcs, id);
    if (!old || !own) return project;
    const known = new Set(idsOn(old));
    const ownParts = partsOf(own);
    const taken = new Set([...known, ...idsOn(own), ...idsOn(arc)]);
    const ids = new Map<Id, Id>();
    for (const [each, part] of partsOf(arc))
      if (isCounted(each) && !known.has(each) && ownParts.has(each) && !isEqual(part, ownParts.get(each)))
        ids.set(each, claimId(JSON.stringify(part), taken));
    if (ids.size === 0) return project;
    return withTranslations(withRow(project, "arcs", id, withBoardIds(arc, ids)), (text, translation) => {
      const steps = text.split(".");
      const next = text.startsWith(`arcs.${id}.`) ? ids.get(steps[2]) : undefined;
      return [[next === undefined ? text : steps.with(2, next).join("."), translation]];
    });
  }, theirs);
}

/** The rows that `side` has under another id than `base` has. */
function renamesIn(base: Project, side: Project): Rename[] {
  const gone = addedIn(side, base);
  const added = gone.length > 0 ? addedIn(base, side) : [];
  const isMatch = (from: Ref, to: Ref): boolean => {
    const before = from.table === to.table ? rowAt(base, from) : undefined;
    const after = before && rowAt(side, to);
    return before !== undefined && after !== undefined && isOneThing(before, after);
  };
  return gone.flatMap((from): Rename[] => {
    const [to, ...others] = added.filter((each) => isMatch(from, each));
    const isSure = to && others.length === 0 && gone.filter((each) => isMatch(each, to)).length === 1;
    return isSure ? [[from, to.id]] : [];
  });
}

/** Makes `leader`'s renames on the other two sides. Where both have renamed a row, `leader` has its way. */
function following(base: Project, leader: Project, follower: Project): [base: Project, follower: Project] {
  const renames = renamesIn(base, leader);
  if (renames.length === 0) return [base, follower];
  const own = new Map(renamesIn(base, follower).map(([ref, id]) => [keyOf(ref), id]));
  const inFollower = (ref: Ref): Ref => ({ ...ref, id: own.get(keyOf(ref)) ?? ref.id });
  const possible = renames.filter(([ref, id]) => inFollower(ref).id === id || !isTaken(follower, { ...ref, id }));
  const due = possible.flatMap(([ref, id]): Rename[] =>
    rowAt(follower, inFollower(ref)) && inFollower(ref).id !== id ? [[inFollower(ref), id]] : [],
  );
  return [renamed(base, possible), renamed(follower, due)];
}

/** `notes` gains a sentence for each row that had to be given another id. */
export function withSharedIds(given: Sides, notes: string[]): Sides {
  const apart = withOwnBoardIds({ ...given, theirs: withOwnRowIds(given, notes) });
  const [afterOurs, theirs] = following(given.base, given.ours, apart);
  const [base, ours] = following(afterOurs, theirs, given.ours);
  return { base, ours, theirs };
}
