/**
 * Plane geometry, in metres. Only arithmetic and square roots decide logical durations, because those round the same
 * way in every JavaScript engine.
 */
import type { Point } from "../model/project";

export type Segment = [from: Point, to: Point];

// These few are the simulation's hottest, and run twice as fast for indexing their points and not destructuring them.
export function distance(a: Point, b: Point): number {
  return Math.sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));
}

export function between(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** Radians anticlockwise from south, seen from above. */
export const headingTo = (from: Point, to: Point): number => Math.atan2(to[0] - from[0], to[1] - from[1]);

export function stepFrom([x, z]: Point, heading: number, metres: number): Point {
  return [x + Math.sin(heading) * metres, z + Math.cos(heading) * metres];
}

/** Where a point ends up if the ground under it is turned about the origin, and the origin is then moved to `centre`. */
export function turned([x, z]: Point, heading: number, centre: Point): Point {
  const sin = Math.sin(heading);
  const cos = Math.cos(heading);
  return [centre[0] + x * cos + z * sin, centre[1] - x * sin + z * cos];
}

export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** The shorter turn from one heading to another, between -π and π. */
export const turnBetween = (from: number, to: number): number => Math.atan2(Math.sin(to - from), Math.cos(to - from));

export const edgesOf = (outline: Point[]): Segment[] => outline.map((at, i) => [at, outline[(i + 1) % outline.length]]);

export function contains(outline: Point[], point: Point): boolean {
  let inside = false;
  for (let i = 0; i < outline.length; i++) {
    const a = outline[i];
    const b = outline[(i + 1) % outline.length];
    if (a[1] > point[1] === b[1] > point[1]) continue;
    if (point[0] < a[0] + ((point[1] - a[1]) / (b[1] - a[1])) * (b[0] - a[0])) inside = !inside;
  }
  return inside;
}

/** How far along the segment's line the point lies: 0 at its start and 1 at its end. */
export function shareAlong(segment: Segment, point: Point): number {
  const from = segment[0];
  const east = segment[1][0] - from[0];
  const south = segment[1][1] - from[1];
  const squared = east * east + south * south;
  return squared === 0 ? 0 : ((point[0] - from[0]) * east + (point[1] - from[1]) * south) / squared;
}

export function distanceToSegment(segment: Segment, point: Point): number {
  return distance(point, between(segment[0], segment[1], Math.min(1, Math.max(0, shareAlong(segment, point)))));
}

export function distanceToEdge(outline: Point[], point: Point): number {
  return edgesOf(outline).reduce((least, edge) => Math.min(least, distanceToSegment(edge, point)), Infinity);
}

/** It is 0 from inside. */
export function distanceToBounds({ min, max }: { min: Point; max: Point }, point: Point): number {
  const east = Math.max(min[0] - point[0], 0, point[0] - max[0]);
  const south = Math.max(min[1] - point[1], 0, point[1] - max[1]);
  return Math.sqrt(east * east + south * south);
}

export function crosses([a, b]: Segment, [c, d]: Segment): boolean {
  const side = (p: Point, q: Point, r: Point): number => (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]);
  // The second test includes the ends, so that nothing slips through the corner where two walls meet.
  return side(c, d, a) * side(c, d, b) < 0 && side(a, b, c) * side(a, b, d) <= 0;
}

export function crossesItself(outline: Point[]): boolean {
  const edges = edgesOf(outline);
  return edges.some((edge, i) => edges.slice(i + 2).some((other) => crosses(edge, other) && crosses(other, edge)));
}

/** With its sides along the axes. */
export const isRectangle = (outline: Point[]): boolean =>
  outline.length === 4 && edgesOf(outline).every(([a, b]) => a[0] === b[0] || a[1] === b[1]);

export function boundsOf(points: Point[]): { min: Point; max: Point } {
  const min: Point = [...(points[0] ?? [0, 0])];
  const max: Point = [...min];
  for (const point of points) {
    for (const axis of [0, 1]) {
      min[axis] = Math.min(min[axis], point[axis]);
      max[axis] = Math.max(max[axis], point[axis]);
    }
  }
  return { min, max };
}

/** In square metres. */
export function sizeOf(outline: Point[]): number {
  return Math.abs(edgesOf(outline).reduce((sum, [[ax, az], [bx, bz]]) => sum + ax * bz - bx * az, 0)) / 2;
}

export function pathLength(path: Point[]): number {
  return path.reduce((sum, point, i) => (i === 0 ? 0 : sum + distance(path[i - 1], point)), 0);
}

/** Where someone is, and which way they face, after `share` of a path. */
export function alongPath(path: Point[], share: number): { position: Point; heading: number } {
  let left = pathLength(path) * share;
  for (let i = 1; i < path.length; i++) {
    const leg = distance(path[i - 1], path[i]);
    if (left <= leg || i === path.length - 1) {
      const position = between(path[i - 1], path[i], leg === 0 ? 1 : Math.min(1, left / leg));
      return { position, heading: headingTo(path[i - 1], path[i]) };
    }
    left -= leg;
  }
  return { position: path[0], heading: 0 };
}
