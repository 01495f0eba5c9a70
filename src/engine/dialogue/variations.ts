/** Which text of a variation is said, from how often it has been said before. Nothing else goes into it. */
import type { Order } from "./braces";

/** The shuffle keeps to small whole numbers, so that the ink and Twee exports can do just the same. */
export const SEEDS = 65_537;

const nextDraw = (draw: number): number => (draw * 75 + 74) % SEEDS;

/** Where a place ends up after one round's Fisher-Yates shuffle. */
function dealt(start: number, size: number, seed: number, round: number): number {
  let place = start;
  let draw = nextDraw((seed + (round % 1000) * 7919) % SEEDS);
  for (let last = size - 1; last > 0; last--) {
    draw = nextDraw(draw);
    const other = draw % (last + 1);
    place = place === last ? other : place === other ? last : place;
  }
  return place;
}

/** Each round goes through all, and never begins with the one that ended the round before. */
export function shuffled(count: number, size: number, seed: number): number {
  if (size < 3) return (count + seed) % size;
  const round = Math.floor(count / size);
  const place = count % size;
  const repeats = round > 0 && place < 2 && dealt(0, size, seed, round) === dealt(size - 1, size, seed, round - 1);
  return dealt(repeats ? 1 - place : place, size, seed, round);
}

/** The text that is said, which is past the last once there is none, and how often that one has been said before. */
export function variantAt(order: Order, size: number, seed: number, count: number): { index: number; count: number } {
  if (order === "once") return { index: count, count: 0 };
  if (order === "stopping") return { index: Math.min(count, size - 1), count: Math.max(0, count - size + 1) };
  return { index: order === "cycle" ? count % size : shuffled(count, size, seed), count: Math.floor(count / size) };
}
