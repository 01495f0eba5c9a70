/** Fractional places in a list, so that a move or an insertion changes no record but its own. */
import { generateKeyBetween, generateNKeysBetween } from "fractional-indexing";
import { hashOf } from "../new-ids";
import type { Key } from "./record";

/** Undefined is the list's end on that side. */
type Bound = string | undefined;

const NARROWINGS = 20;

/**
 * Places for a run of new members. They lie close together, at a spot that follows from the first one's key, so that
 * two runs which two people put in the same gap do not interleave.
 */
export function placesBetween(lower: Bound, upper: Bound, keys: Key[]): string[] {
  let low = lower ?? generateKeyBetween(null, upper);
  let high = upper ?? generateKeyBetween(low, null);
  const bits = hashOf(keys[0]);
  for (let i = 0; i < NARROWINGS; i++) {
    const middle = generateKeyBetween(low, high);
    if ((bits >>> (31 - i)) & 1) low = middle;
    else high = middle;
  }
  return generateNKeysBetween(low, high, keys.length);
}

/** For a list that is new. */
export const firstPlaces = (count: number): string[] => generateNKeysBetween(null, null, count);

/** The indexes of the most places that are in ascending order already. */
export function longestAscending(places: Bound[]): Set<number> {
  const ends: { index: number; place: string }[] = [];
  const earlier = new Map<number, number | undefined>();
  for (const [index, place] of places.entries()) {
    if (place === undefined) continue;
    let low = 0;
    let high = ends.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle].place < place) low = middle + 1;
      else high = middle;
    }
    earlier.set(index, ends[low - 1]?.index);
    ends[low] = { index, place };
  }
  const kept = new Set<number>();
  for (let index = ends.at(-1)?.index; index !== undefined; index = earlier.get(index)) kept.add(index);
  return kept;
}

/** Places for `keys` in that order, between two bounds. As many as can keep the places that they have. */
export function placesFor(keys: Key[], known: Bound[], lower: Bound, upper: Bound): string[] {
  const fits = (place: string): boolean => place > (lower ?? "") && (upper === undefined || place < upper);
  const kept = longestAscending(known.map((place) => (place !== undefined && fits(place) ? place : undefined)));
  const places: string[] = [];
  for (let i = 0; i <= keys.length; i++) {
    if (i < keys.length && !kept.has(i)) continue;
    const next = i < keys.length ? known[i] : upper;
    if (places.length < i)
      for (const place of placesBetween(places.at(-1) ?? lower, next, keys.slice(places.length, i))) places.push(place);
    if (i < keys.length && next !== undefined) places.push(next);
  }
  return places;
}
