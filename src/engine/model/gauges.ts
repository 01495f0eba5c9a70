/** How full a number is shown to be. */
import type { ValueRange } from "./facts";

/** Where a gauge or a meter begins and ends. A number with no end on a side is shown over this much. */
const USUAL_SPAN = 100;

export function shownRange({ least, most }: Pick<ValueRange, "least" | "most"> = {}): [least: number, most: number] {
  const from = least ?? Math.min(0, (most ?? USUAL_SPAN) - USUAL_SPAN);
  return [from, most ?? from + USUAL_SPAN];
}

/** How full a number is, from 0 to 1. */
export function shareOf(range: ValueRange | undefined, value: number): number {
  const [least, most] = shownRange(range);
  return Math.max(0, Math.min(1, (value - least) / (most - least)));
}
