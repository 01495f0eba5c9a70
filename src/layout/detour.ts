/** A course for a line that the layout has not made room for. It goes out below one box and comes down into the other. */
import { around, grown, overlap, piecesOf } from "./boxes";
import type { Box } from "./chart";
import { type Corner, straightened } from "./path";

const CLEARANCE = 14;
/** How far to the side it looks for a way round. */
const REACH = 900;
const MOST_TRIED = 6;

export const crosses = (corners: Corner[], boxes: Box[]): boolean =>
  piecesOf(corners).some((piece) => boxes.some((box) => overlap(piece, box)));

/**
 * `below` and `above` are the levels at which it may cross the page near its start and its end, the best first. Between the
 * two it takes the shortest upright corridor that is clear. If it finds no way at all, it goes straight.
 */
export function detour(start: Corner, end: Corner, below: number[], above: number[], obstacles: Box[]): Corner[] {
  const span = grown(around([], [start, end]), 4 * CLEARANCE);
  const near = obstacles.filter((box) => overlap(box, { ...span, x: span.x - REACH, width: span.width + 2 * REACH }));
  const length = (x: number): number => Math.abs(x - start[0]) + Math.abs(x - end[0]);
  const sides = new Set([end[0], start[0], ...near.flatMap(({ x, width }) => [x - CLEARANCE, x + width + CLEARANCE])]);
  const corridors = [...sides].sort((a, b) => length(a) - length(b));
  const clear = (corners: Corner[]): boolean => !crosses(corners, near);
  const by = (x: number, first: number, last: number): Corner[] =>
    straightened([start, [start[0], first], [x, first], [x, last], [end[0], last], end]);
  for (const first of below)
    for (const last of above)
      for (const x of corridors) {
        // It may not turn back on itself, which would take it through one of its own ends.
        if (first > last && (x === start[0] || x === end[0])) continue;
        if (clear(by(x, first, last))) return by(x, first, last);
      }
  // Failing that, it changes from a corridor beside its start to one beside its end, above or below some box.
  const beside = ([x, y]: Corner, level: number): number[] =>
    corridors.filter(
      (side) =>
        side !== x &&
        clear([
          [x, y],
          [x, level],
          [side, level],
        ]),
    );
  const middle = (start[1] + end[1]) / 2;
  const levels = [...new Set(near.flatMap(({ y, height }) => [y - CLEARANCE, y + height + CLEARANCE]))];
  levels.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  const [first, last] = [below, above].map((each) => each.at(1) ?? each[0]);
  const outs = beside(start, first).slice(0, MOST_TRIED);
  const ins = beside(end, last).slice(0, MOST_TRIED);
  for (const y of levels.slice(0, 2 * MOST_TRIED))
    for (const out of outs.filter((x) =>
      clear([
        [x, first],
        [x, y],
      ]),
    ))
      for (const x of ins) {
        const corners = straightened([
          start,
          [start[0], first],
          [out, first],
          [out, y],
          [x, y],
          [x, last],
          [end[0], last],
          end,
        ]);
        if (clear(corners)) return corners;
      }
  return by(
    corridors.find((x) => below[0] <= above[0] || (x !== start[0] && x !== end[0])) ?? end[0],
    below[0],
    above[0],
  );
}
