/** The grid that generated areas lie on. */
import type { Cell } from "../model/generation";
import type { Id } from "../model/ids";
import type { Area, Passage, Point } from "../model/project";
import { between, boundsOf } from "../space/geometry";

export const SIDES: Cell[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** Such as `e2n1`. It is part of the ids of what is generated there. */
export const tagOf = ([column, row]: Cell): string =>
  `${column < 0 ? "w" : "e"}${Math.abs(column)}${row < 0 ? "n" : "s"}${Math.abs(row)}`;

export const stepsBetween = (a: Cell, b: Cell): number => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

export const cellAt = ([x, z]: Point, size: number): Cell => [Math.round(x / size) + 0, Math.round(z / size) + 0];

/** The nearest first, beginning with the cell itself. */
export function cellsAround([column, row]: Cell, steps: number): Cell[] {
  const cells: Cell[] = [[column, row]];
  for (let ring = 1; ring <= steps; ring++)
    for (let i = 0; i < ring; i++)
      cells.push(
        [column + ring - i, row + i],
        [column - i, row + ring - i],
        [column - ring + i, row - i],
        [column + i, row - ring + i],
      );
  return cells;
}

/** The cells after `from`, along whichever way has further to go at each step. */
export function cellsBetween(from: Cell, to: Cell): Cell[] {
  const cells: Cell[] = [];
  for (let [column, row] = from; column !== to[0] || row !== to[1]; cells.push([column, row])) {
    if (Math.abs(to[0] - column) >= Math.abs(to[1] - row)) column += Math.sign(to[0] - column);
    else row += Math.sign(to[1] - row);
  }
  return cells;
}

export function rectangle([x, z]: Point, [width, depth]: Point): Point[] {
  const west = x - width / 2;
  const east = x + width / 2;
  const north = z - depth / 2;
  const south = z + depth / 2;
  return [
    [west, north],
    [east, north],
    [east, south],
    [west, south],
  ];
}

/** Where a plot opens on what is round it: the middle of its south side. */
export const gateOf = ({ min, max }: { min: Point; max: Point }): Point => [(min[0] + max[0]) / 2, max[1]];

/** The passage into a plot from the area that it lies in. */
export function gateway(id: Id, { outline, walled, parent = "" }: Area): Passage {
  const bounds = boundsOf(outline);
  const width = walled ? undefined : Math.min(6, (bounds.max[0] - bounds.min[0]) / 2);
  return { between: [id, parent], position: gateOf(bounds), width };
}

/** The passage between two areas of the map that lie side by side. */
export function border(ends: [Id, Id], [one, other]: Area[]): Passage {
  const { min, max } = boundsOf([...one.outline, ...other.outline]);
  return { between: ends, position: between(min, max, 0.5), width: Math.min(max[0] - min[0], max[1] - min[1]) / 4 };
}

export const tileId = (at: Cell): Id => `area-${tagOf(at)}`;
