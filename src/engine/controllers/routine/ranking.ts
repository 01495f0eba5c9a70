/** The best few options seen so far. It makes nothing new until it is read, and then only if they differ from last time. */
import type { Option } from "../../world/activity";
import type { Offer } from "../../world/breakdown";

export type Options = readonly Option[];

/** How many are kept to fall back on. */
const MOST_OPTIONS = 5;

interface Entry {
  offer?: Offer;
  score: number;
  cast: number[];
}

function isSame({ offer, score, cast }: Option, entry: Entry): boolean {
  if (offer !== entry.offer || score !== entry.score) return false;
  for (let slot = 0; slot < offer.roles.length; slot++) if (cast[slot] !== entry.cast[slot]) return false;
  return true;
}

export class Ranking {
  count = 0;
  private readonly entries = Array.from({ length: MOST_OPTIONS }, (): Entry => ({
    offer: undefined,
    score: -Infinity,
    cast: [],
  }));

  add(offer: Offer, score: number, cast: number[]): void {
    const { entries } = this;
    let place = this.count;
    while (place > 0 && entries[place - 1].score < score) place--;
    if (place === MOST_OPTIONS) return;
    this.count = Math.min(MOST_OPTIONS, this.count + 1);
    const entry = entries[this.count - 1];
    for (let at = this.count - 1; at > place; at--) entries[at] = entries[at - 1];
    entries[place] = entry;
    entry.offer = offer;
    entry.score = score;
    for (let slot = 0; slot < offer.roles.length; slot++) entry.cast[slot] = cast[slot];
  }

  matches(options: Options): boolean {
    if (options.length !== this.count) return false;
    for (let i = 0; i < this.count; i++) if (!isSame(options[i], this.entries[i])) return false;
    return true;
  }

  read(): Options {
    return this.entries
      .slice(0, this.count)
      .filter((entry): entry is Required<Entry> => entry.offer !== undefined)
      .map(({ offer, score, cast }) => ({ offer, score, cast: cast.slice(0, offer.roles.length) }));
  }
}
