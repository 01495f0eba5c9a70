/**
 * Numbers that a loop changes without end. Near the numbers that the arc compares them with, they are followed one step at
 * a time. Further out, each is known only by those between which it lies.
 */
import { rounded, SCALE } from "../../logic/arithmetic";
import { ANYTHING, type Interval } from "../../logic/intervals";
import { LIMITS } from "../../model/limits";
import { getOrAdd } from "../../structures/cached";
import { type Cell, type Content, isSpan, spanOf } from "./cells";
import type { Reckoning, Uses } from "./uses";

/** The least that two values can differ by. */
export const HAIR = 1 / SCALE;

/** How far each way a number is followed where its comparisons give no guide. */
const IRREGULAR_STEPS = 64;

/** Where a number is followed exactly. One that also comes down may have to go past a mark to come back to it. */
function windowOf({ marks, steps, isIrregular }: Reckoning, start: number): Interval {
  const sizes = steps.map(Math.abs).filter(Boolean);
  const largest = Math.max(0, ...sizes) || 1;
  const reach = LIMITS.loopSteps * Math.min(largest, ...sizes);
  const turns = steps.some((step) => step > 0) && steps.some((step) => step < 0);
  const margin = (isIrregular ? IRREGULAR_STEPS : turns ? 2 : 0) * largest;
  const near = [start, ...marks.filter((mark) => Math.abs(mark - start) <= reach)];
  return [Math.min(...near) - margin, Math.max(...near) + margin];
}

const known = new WeakMap<Cell, { window: Interval; ends: number[] }>();

/** What is kept of a content that a loop has worked out for a cell. There are only so many such. */
export function widened(cell: Cell, content: Content, uses: Uses): Content {
  const { predicate, args, contents } = cell;
  if (typeof content === "string")
    return contents.length > LIMITS.loopTexts && !cell.knows(content) ? ANYTHING : content;
  if (typeof content !== "number" && !isSpan(content)) return content;
  const { window, ends } = getOrAdd(known, cell, () => {
    const reckoning = uses.reckoningOf(predicate, args);
    return {
      window: windowOf(reckoning, Number(contents[0])),
      ends: reckoning.marks.flatMap((mark) => [mark - HAIR, mark, mark + HAIR].map(rounded)),
    };
  });
  const [least, most] = spanOf(content);
  const hasRoom = contents.length <= 2 * LIMITS.loopSteps || cell.knows(least);
  if (least === most && least >= window[0] && most <= window[1] && hasRoom) return least;
  const below = ends.findLast((end) => end <= least) ?? ANYTHING[0];
  const above = ends.find((end) => end >= most) ?? ANYTHING[1];
  return below === above ? below : [below, above];
}
