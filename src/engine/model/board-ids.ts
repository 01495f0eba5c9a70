/** Giving beats and cards other ids. */
import { cardsOf, idsOn, redirected } from "./arcs";
import { type Id, idFromLabel } from "./ids";
import { claimId } from "./new-ids";
import type { Arc, Beat, Card } from "./project";
import { withVisitsRenamed } from "./visits";

/** With the ways, lines, responses and visit counts that name them. */
export function withBoardIds(arc: Arc, ids: ReadonlyMap<Id, Id>): Arc {
  if (ids.size === 0) return arc;
  const renamed = (id: Id): Id => ids.get(id) ?? id;
  const renamedCard = (card: Card): Card => ({
    ...card,
    id: renamed(card.id),
    ...(card.after && { after: card.after.map(renamed) }),
    ...(card.endsWith !== undefined && { endsWith: renamed(card.endsWith) }),
  });
  const renamedBeat = (beat: Beat): Beat => ({
    ...redirected(beat, renamed),
    id: renamed(beat.id),
    cards: beat.cards.map(renamedCard),
  });
  const responses = arc.responses?.map((each) => (each.at ? { ...each, at: each.at.map(renamed) } : each));
  const labels = new Set(arc.beats.map(({ label = "" }) => idFromLabel(label, "")));
  const counted = new Map([...ids].filter(([id]) => !labels.has(id)));
  return withVisitsRenamed({ ...arc, beats: arc.beats.map(renamedBeat), ...(responses && { responses }) }, counted);
}

/**
 * Gives what the planner has added to `before` ids that follow from what each is and what it leads up to. So two people
 * who complete one arc add the same cards, and two who complete different things never use one id.
 */
export function withLastingIds(before: Arc, after: Arc): Arc {
  const known = new Set(idsOn(before));
  const events = new Map(cardsOf(before).map(({ id, event }) => [id, event]));
  const taken = new Set([...known, ...idsOn(after)]);
  const ids = new Map<Id, Id>();
  // A chain's ending is set aside while it is completed, and the planner may then have counted up to its id.
  const oldEnd = before.beats.at(-1);
  const end = after.beats.at(-1);
  if (oldEnd?.ending !== undefined && end?.ending === oldEnd.ending && end.id !== oldEnd.id) {
    ids.set(end.id, oldEnd.id);
    known.delete(oldEnd.id);
  }
  let leadsTo = "";
  for (const beat of after.beats.toReversed()) {
    const isNew = !known.has(beat.id) && !ids.has(beat.id);
    if (!isNew) leadsTo = ids.get(beat.id) ?? beat.id;
    for (const { id, event, cast } of beat.cards)
      if (!events.has(id) || events.get(id) !== event)
        ids.set(id, claimId(`${event} ${Object.entries(cast).sort()} ${leadsTo}`, taken));
    if (isNew) ids.set(beat.id, claimId(`${beat.cards.map(({ id }) => ids.get(id) ?? id)} ${leadsTo}`, taken));
  }
  return withBoardIds(after, ids);
}
