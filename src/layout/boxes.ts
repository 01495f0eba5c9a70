import type { Box } from "./chart";
import type { Corner } from "./path";

export const grown = ({ x, y, width, height }: Box, by: number): Box => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

export const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const contains = ({ x, y, width, height }: Box, [across, down]: Corner): boolean =>
  across >= x && across <= x + width && down >= y && down <= y + height;

export const middleOf = ({ x, y, width, height }: Box): Corner => [x + width / 2, y + height / 2];

export const between = ([x, y]: Corner, [otherX, otherY]: Corner): Box => ({
  x: Math.min(x, otherX),
  y: Math.min(y, otherY),
  width: Math.abs(x - otherX),
  height: Math.abs(y - otherY),
});

/** The least box that holds them all. */
export function around(boxes: Iterable<Box>, corners: Iterable<Corner> = []): Box {
  const least: Corner = [Infinity, Infinity];
  const most: Corner = [-Infinity, -Infinity];
  function hold(x: number, y: number, width = 0, height = 0): void {
    least[0] = Math.min(least[0], x);
    least[1] = Math.min(least[1], y);
    most[0] = Math.max(most[0], x + width);
    most[1] = Math.max(most[1], y + height);
  }
  for (const { x, y, width, height } of boxes) hold(x, y, width, height);
  for (const [x, y] of corners) hold(x, y);
  return least[0] === Infinity ? between([0, 0], [0, 0]) : between(least, most);
}

export const distanceTo = ({ x, y, width, height }: Box, [across, down]: Corner): number =>
  Math.hypot(Math.max(0, x - across, across - x - width), Math.max(0, y - down, down - y - height));

/** The straight pieces of a line, as boxes that have no width or no height. */
export const piecesOf = (corners: Corner[]): Box[] => corners.slice(1).map((corner, i) => between(corners[i], corner));
