/** Where the copies of a repeated world lie: in rows, with the original in the north-west corner. */
import type { Viewing } from "../detail/observability";
import type { Point } from "../model/project";
import { boundsOf } from "./geometry";
import type { Space } from "./space";

export const GAP_METRES = 30;

export class Tiling {
  readonly bounds: { min: Point; max: Point };
  /** From one copy to the next, east and south. */
  readonly step: Point;
  readonly columns: number;

  constructor(
    { places }: Space,
    readonly count: number,
  ) {
    const { min, max } = (this.bounds = boundsOf(places.flatMap(({ bounds }) => [bounds.min, bounds.max])));
    this.step = [max[0] - min[0] + GAP_METRES, max[1] - min[1] + GAP_METRES];
    this.columns = Math.min(count, Math.ceil(Math.sqrt((count * this.step[1]) / this.step[0])));
  }

  offsetOf(copy: number): Point {
    return [(copy % this.columns) * this.step[0], Math.floor(copy / this.columns) * this.step[1]];
  }

  /** A point of the whole map, in a copy's own coordinates. */
  within(copy: number, point: Point): Point {
    const offset = this.offsetOf(copy);
    return [point[0] - offset[0], point[1] - offset[1]];
  }

  /** The same for whoever looks, and whatever is in their way. Pins are the original's alone. */
  viewingIn(copy: number, viewing: Viewing): Viewing {
    if (copy === 0) return viewing;
    const moved = <T extends { position: Point }>(each: T): T => ({
      ...each,
      position: this.within(copy, each.position),
    });
    return {
      observers: viewing.observers.map(moved),
      occluders: viewing.occluders?.map(moved),
      settings: { ...viewing.settings, pins: {} },
    };
  }

  /** The column, or the row, that a coordinate is in or nearest to. */
  private lineAt(axis: 0 | 1, metres: number): number {
    const line = Math.floor((metres - this.bounds.min[axis] + GAP_METRES / 2) / this.step[axis]);
    return Math.max(0, Math.min(line, (axis === 0 ? this.columns : Math.ceil(this.count / this.columns)) - 1));
  }

  /** The copy that a point is in or nearest to. */
  copyAt(point: Point): number {
    const copy = this.lineAt(1, point[1]) * this.columns + this.lineAt(0, point[0]);
    return copy < this.count ? copy : copy - this.columns;
  }

  /** Adds each copy that may lie within some metres of a point. */
  addNear(point: Point, metres: number, copies: Set<number>): void {
    const reach = Math.max(0, metres - GAP_METRES / 2);
    for (let row = this.lineAt(1, point[1] - reach); row <= this.lineAt(1, point[1] + reach); row++)
      for (let column = this.lineAt(0, point[0] - reach); column <= this.lineAt(0, point[0] + reach); column++)
        if (row * this.columns + column < this.count) copies.add(row * this.columns + column);
  }

  /** The corners of the whole map. */
  get extent(): Point[] {
    const { min, max } = this.bounds;
    return [min, [max[0] + this.offsetOf(this.columns - 1)[0], max[1] + this.offsetOf(this.count - 1)[1]]];
  }
}
