import type { Point } from "../model/project";
import type { Occluder } from "../model/viewing";
import { crosses, distance, edgesOf, headingTo, type Segment, stepFrom, turnBetween, turned } from "./geometry";
import type { Space } from "./space";

export interface Eye {
  position: Point;
  /** Radians. */
  heading: number;
  fieldOfView: number;
  range: number;
}

export function canSee(eye: Eye, point: Point, occluders: Segment[]): boolean {
  if (distance(eye.position, point) > eye.range) return false;
  if (Math.abs(turnBetween(eye.heading, headingTo(eye.position, point))) > eye.fieldOfView / 2) return false;
  return !occluders.some((wall) => crosses([eye.position, point], wall));
}

/** How far the eye sees in one direction. */
export function reachOfSight({ position: [x, z], range }: Eye, heading: number, occluders: Segment[]): number {
  const dx = Math.sin(heading);
  const dz = Math.cos(heading);
  let reach = range;
  for (const [[ax, az], [bx, bz]] of occluders) {
    const slant = dx * (bz - az) - dz * (bx - ax);
    const ahead = ((ax - x) * (bz - az) - (az - z) * (bx - ax)) / slant;
    const along = ((ax - x) * dz - (az - z) * dx) / slant;
    if (ahead > 0 && ahead < reach && along >= 0 && along <= 1) reach = ahead;
  }
  return reach;
}

/** What blocks the view: the walls, and the doorways that are not open. */
export function occludersOf({ walls, doorways }: Space, open: boolean[]): Segment[] {
  return [...walls, ...doorways.filter((_, doorway) => !open[doorway]).map(({ opening }) => opening)];
}

export function edgesOfBox([width, depth]: Point, heading: number, middle: Point): Segment[] {
  const corners: Point[] = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  return edgesOf(corners.map(([x, z]) => turned([(x * width) / 2, (z * depth) / 2], heading, middle)));
}

export const edgesOfOccluder = ({ position, size }: Occluder): Segment[] =>
  edgesOf(Array.from({ length: 8 }, (_, corner) => stepFrom(position, (corner * Math.PI) / 4, size / 2)));
