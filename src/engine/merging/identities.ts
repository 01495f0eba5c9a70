/**
 * Makes an id mean one thing on all three sides of a merge. Rows have readable ids, so two people may each make a
 * `chair-2`, and one of them may rename a row that the other goes on using.
 */
import { withTranslations } from "../editing/rewrite-translations";
import { withBoardIds } from "../model/board-ids";
import { idsOn } from "../model/arcs";
import { isEqual } from "../model/equal";
import { freeId, type Id, lookup, rows } from "../model/ids";
import { claimId } from "../model/new-ids";
import type { Project } from "../model/project";
import { isTaken, labelOf, NOUNS, type Ref, rowAt, withRow } from "../model/tables";
import { addedIn, isCounted, isOneThing, partsOf, shareParts } from "./likeness";
import { following, type Rename, renamed } from "./renames";

export interface Sides {
  base: Project;
  ours: Project;
  theirs: Project;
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

/** `notes` gains a sentence for each row that had to be given another id. */
export function withSharedIds(given: Sides, notes: string[]): Sides {
  const apart = withOwnBoardIds({ ...given, theirs: withOwnRowIds(given, notes) });
  const [afterOurs, theirs] = following([given.base, apart], given.ours);
  const [base, ours] = following([afterOurs, given.ours], theirs);
  return { base, ours, theirs };
}
