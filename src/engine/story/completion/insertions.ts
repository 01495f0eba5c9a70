/** Putting the planner's beats into an arc, and taking them apart again. */
import { freshIds, isPlanners, redirected } from "../../model/arcs";
import { withBoardIds } from "../../model/board-ids";
import { isEqual } from "../../model/equal";
import type { Id } from "../../model/ids";
import type { Arc, Beat, Card } from "../../model/project";

/** The condition of a beat that is on offer, and is played on no route so far. */
export const NEVER = "false";

/** Whatever led to a beat leads to those that are put before it. One that is put after a beat is only on that beat's way. */
export function withInsertions(arc: Arc, before: Map<Id, Beat[]>, after = new Map<Id, Beat[]>()): Arc {
  const beats = arc.beats.flatMap((beat) => [...(before.get(beat.id) ?? []), beat, ...(after.get(beat.id) ?? [])]);
  return { ...arc, beats: beats.map((beat) => redirected(beat, (id) => before.get(id)?.at(0)?.id ?? id)) };
}

/** Lengths of series from which any number of times up to `times` can be made up. */
function piecesOf(times: number): number[] {
  const pieces: number[] = [];
  for (let size = 1, left = times; left > 0; left -= size, size *= 2) pieces.push(Math.min(size, left));
  return pieces.sort((a, b) => b - a);
}

/** One beat for each move, event and piece of a series, so that each can have a condition of its own. */
export function apart(cards: Card[], ids: { beat: () => Id; card: () => Id }, when: string | undefined): Beat[] {
  const moves = cards.flatMap(({ moves: own = [] }) =>
    own.map((move): Card => ({ ...move, id: ids.card(), origin: "planner" })),
  );
  const events = cards.flatMap(({ moves: own, times = 1, ...card }) =>
    card.origin
      ? piecesOf(times).map((size, i) => ({
          ...card,
          id: i === 0 ? card.id : ids.card(),
          ...(size > 1 && { times: size }),
        }))
      : [],
  );
  return [...moves, ...events].map((card) => ({ id: ids.beat(), cards: [card], ...(when !== undefined && { when }) }));
}

export const idsFor = (arc: Arc): { beat: () => Id; card: () => Id } => ({
  beat: freshIds(arc, "beat"),
  card: freshIds(arc, "card"),
});

/** With all that the planner has added in beats of one event each. */
export function unfolded(arc: Arc): Arc {
  const ids = idsFor(arc);
  const before = new Map<Id, Beat[]>();
  const beats = arc.beats.map((beat): Beat => {
    if (!beat.cards.some(({ origin, moves }) => origin ?? moves)) return beat;
    const added = apart(beat.cards, ids, beat.when);
    const own = beat.cards.flatMap(({ moves, ...card }) => (card.origin ? [] : card));
    const kept = isPlanners(beat) ? added.pop()?.cards : undefined;
    before.set(beat.id, added);
    return { ...beat, cards: kept ?? own };
  });
  return withInsertions({ ...arc, beats }, before);
}

/** They differ at most in the ids of what the planner has added. */
export function isSameStory(a: Arc, b: Arc): boolean {
  const [ours, theirs] = [a, b].map((arc) => {
    const added = arc.beats.flatMap((beat) => [
      ...(isPlanners(beat) ? [beat] : []),
      ...beat.cards.filter(({ origin }) => origin),
    ]);
    return withBoardIds(arc, new Map(added.map(({ id }, i) => [id, ` ${i}`])));
  });
  return isEqual(ours, theirs);
}
