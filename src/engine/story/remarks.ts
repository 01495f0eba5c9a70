/** What a review says, in words alone, so that it can be sent from a worker. */
import { isEqual } from "../model/equal";
import type { Id } from "../model/ids";
import type { ArcReview, BeatReview, CardLink, CardReview } from "./review";

export type BeatRemarks = Omit<BeatReview, "reach">;

export interface Remarks {
  cards: Map<Id, CardReview>;
  beats: Map<Id, BeatRemarks>;
  links: CardLink[];
  /** Some card or condition cannot be read. */
  isFaulty: boolean;
  isPlayable: boolean;
}

export const remarksOn = ({ cards, beats, links, problems, isPlayable }: ArcReview): Remarks => ({
  cards,
  beats: new Map([...beats].map(([id, { reach, ...notes }]) => [id, notes])),
  links,
  isFaulty: problems.length > 0,
  isPlayable,
});

/** Only what differs from `before`. An entry for a card or beat that is gone is empty. */
export interface Amendment extends Omit<Remarks, "cards" | "beats" | "links"> {
  cards: [Id, CardReview?][];
  beats: [Id, BeatRemarks?][];
  links?: CardLink[];
}

export function amendmentOf(before: Remarks | undefined, after: Remarks): Amendment {
  const changed = <T>(old: Map<Id, T> = new Map(), now: Map<Id, T>): [Id, T?][] =>
    [...new Set([...old.keys(), ...now.keys()])]
      .filter((id) => !isEqual(old.get(id), now.get(id)))
      .map((id) => [id, now.get(id)]);
  const links = isEqual(before?.links, after.links) ? undefined : after.links;
  return { ...after, cards: changed(before?.cards, after.cards), beats: changed(before?.beats, after.beats), links };
}

/** It shares with `before` whatever is not amended. */
export function amended(
  before: Remarks | undefined,
  { cards, beats, links = before?.links ?? [], ...rest }: Amendment,
): Remarks {
  function withChanges<T>(old: Map<Id, T> | undefined, changes: [Id, T?][]): Map<Id, T> {
    if (old && changes.length === 0) return old;
    const map = new Map(old);
    for (const [id, value] of changes)
      if (value) map.set(id, value);
      else map.delete(id);
    return map;
  }
  return { ...rest, links, cards: withChanges(before?.cards, cards), beats: withChanges(before?.beats, beats) };
}
