/** What the author has written on the planner's cards and beats outlives them, whatever the planner does next. */
import { cardsOf, idsOn, isJunction, redirected } from "./arcs";
import type { Id } from "./ids";
import { claimId } from "./new-ids";
import type { Arc, Beat, Card } from "./project";

const isWrittenOn = ({ text, lines, note, status, shot, effects, fails, needed }: Card): boolean =>
  (text ?? lines ?? note ?? status ?? shot ?? effects ?? fails ?? needed) !== undefined;

export const adopted = ({ origin, ...card }: Card): Card => card;

/** An inserted card with words on it is the author's. The studio sees to that as they write, and a file may not have. */
export function withWrittenCardsAdopted(arc: Arc): Arc {
  const isDue = (card: Card): boolean => card.origin !== undefined && isWrittenOn(card);
  if (!cardsOf(arc).some(isDue)) return arc;
  const adopt = (card: Card): Card => (isDue(card) ? adopted(card) : card);
  return { ...arc, beats: arc.beats.map((beat) => ({ ...beat, cards: beat.cards.map(adopt) })) };
}

const isAuthored = (beat: Beat): boolean =>
  beat.until !== undefined || isJunction(beat) || beat.cards.some(({ origin }) => !origin);

/** Each stretch is the beats that lead up to one of `anchors`, and then that one. The last has no anchor. */
function stretchesOf({ beats }: Arc, anchors: Set<Id>): Map<Id | undefined, Beat[]> {
  const stretches = new Map<Id | undefined, Beat[]>();
  let stretch: Beat[] = [];
  for (const beat of beats) {
    stretch.push(beat);
    if (!anchors.has(beat.id)) continue;
    stretches.set(beat.id, stretch);
    stretch = [];
  }
  return stretches.set(undefined, stretch);
}

/** Where in the new stretch the beat at `row` of the old one best belongs: first if it was first, or else with its event. */
function likeliestRow(old: Beat[], row: number, stretch: Beat[]): number {
  const isAlike = (beat?: Beat): boolean =>
    beat?.cards.some(({ event }) => event === old[row].cards[0]?.event) ?? false;
  return row === 0 || isAlike(stretch[row]) || !stretch.some(isAlike) ? row : stretch.findIndex(isAlike);
}

/**
 * Gives `after` every act of `before`, in their order. A heading whose beat has gone stays between the same two of the
 * author's beats, and one for which no beat is left there gets an empty draft.
 */
export function withActsOf(before: Arc, after: Arc): Arc {
  if (before.beats.every(({ act }) => act === undefined)) return after;
  const kept = new Set(after.beats.filter(isAuthored).map(({ id }) => id));
  const anchors = new Set(before.beats.filter((beat) => isAuthored(beat) && kept.has(beat.id)).map(({ id }) => id));
  const oldStretches = stretchesOf(before, anchors);
  const taken = new Set(idsOn(after));
  const acts = new Map<Id, string | undefined>();
  /** The drafts that now stand before a beat, by the first of them. */
  const heads = new Map<Id, Id>();
  const beats = [...stretchesOf(after, anchors)].flatMap(([anchor, stretch]) => {
    const old = oldStretches.get(anchor) ?? [];
    const headings = old.flatMap(({ id, act }, row) => (act === undefined ? [] : { id, act, row }));
    const drafts = Array.from({ length: Math.max(0, headings.length - stretch.length) }, (_, i): Beat => ({
      id: claimId(`beat for ${headings[i].id}`, taken),
      cards: [{ id: claimId(`draft for ${headings[i].id}`, taken), cast: {}, text: "" }],
    }));
    if (drafts.length > 0 && stretch.length > 0) heads.set(stretch[0].id, drafts[0].id);
    const rows = [...drafts, ...stretch];
    let free = 0;
    for (const [i, { id, act, row }] of headings.entries()) {
      const last = rows.length - (headings.length - i);
      const at = id === anchor ? last : Math.min(last, Math.max(free, likeliestRow(old, row, rows)));
      acts.set(rows[at].id, act);
      free = at + 1;
    }
    return rows;
  });
  function headed(beat: Beat): Beat {
    const { act, ...bare } = beat;
    const wanted = acts.get(beat.id);
    return wanted === act ? beat : wanted === undefined ? bare : { ...bare, act: wanted };
  }
  const led = (beat: Beat): Beat => redirected(beat, (id) => heads.get(id) ?? id);
  return { ...after, beats: beats.map(headed).map(led) };
}
