/**
 * Editing an arc by changing a copy. The board's edits look at every card, so on a long arc this is many times quicker than
 * a draft, whose every part is a proxy. An edit may change beats, cards, casts, ways and responses in place, and must
 * replace anything else whole.
 */
import { isEqual } from "./equal";
import type { Arc, Beat, Card } from "./project";

function isAlike<T extends object>(a: T, b: T, but: (keyof T)[] = []): boolean {
  for (const name in a) if (a[name] !== b[name] && !but.includes(name)) return false;
  for (const name in b) if (!(name in a)) return false;
  return true;
}

const OF_CARD = ["cast"] satisfies (keyof Card)[];
const OF_BEAT = ["cards", "exits"] satisfies (keyof Beat)[];

const isSameCard = (a: Card, b: Card): boolean => isAlike(a, b, OF_CARD) && isAlike(a.cast, b.cast);

const isSameBeat = (a: Beat, b: Beat): boolean =>
  isAlike(a, b, OF_BEAT) &&
  isEqual(a.exits, b.exits) &&
  a.cards.length === b.cards.length &&
  a.cards.every((card, i) => isSameCard(card, b.cards[i]));

const copyOfBeat = (beat: Beat): Beat => ({
  ...beat,
  cards: beat.cards.map((card) => ({ ...card, cast: { ...card.cast } })),
  ...(beat.exits && { exits: beat.exits.map((exit) => ({ ...exit })) }),
});

/** Answers with the arc as `change` leaves it, which shares the beats that it left alone, and with what `change` returns. */
export function changedArc<R>(arc: Arc, change: (copy: Arc) => R): [Arc, R] {
  const copy = {
    ...arc,
    beats: arc.beats.map(copyOfBeat),
    ...(arc.responses && { responses: arc.responses.map((each) => ({ ...each })) }),
  };
  const result = change(copy);
  const known = new Map(arc.beats.map((beat) => [beat.id, beat]));
  const beats = copy.beats.map((beat) => {
    const old = known.get(beat.id);
    if (old && isSameBeat(old, beat)) return old;
    return { ...beat, cards: beat.cards.map((card) => old?.cards.find((other) => isSameCard(other, card)) ?? card) };
  });
  const isSame =
    isAlike<Arc>(arc, copy, ["beats", "responses"]) &&
    isEqual(arc.responses, copy.responses) &&
    beats.length === arc.beats.length &&
    beats.every((beat, row) => beat === arc.beats[row]);
  return [isSame ? arc : { ...copy, beats }, result];
}
