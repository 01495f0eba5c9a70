/** Keeps people out of each other's way. It depends on the moment alone, so seeking and playing agree. */
import type { Point } from "../model/project";
import { between, distance, distanceToSegment, headingTo, type Segment, shareAlong, stepFrom } from "../space/geometry";

/** Between the middles of two people who pass. */
const BERTH = 0.7;
const MOST_DETOURS = 3;

/** The corners to add to a straight walk, so that it passes those who are standing. `isOpen` says whether a leg can be walked. */
export function detours(leg: Segment, standing: Point[], isOpen: (leg: Segment) => boolean, depth = 0): Point[] {
  const [from, to] = leg;
  const [obstacle] = standing
    .filter(
      (point) =>
        distanceToSegment(leg, point) < BERTH * 0.85 && distance(point, from) > BERTH && distance(point, to) > BERTH,
    )
    .sort((a, b) => distance(a, from) - distance(b, from));
  if (!obstacle || depth === MOST_DETOURS) return [];
  const nearest = between(from, to, shareAlong(leg, obstacle));
  const corner = [1, -1]
    .map((side) => stepFrom(obstacle, headingTo(from, to) + (side * Math.PI) / 2, BERTH * 1.1))
    .sort((a, b) => distance(a, nearest) - distance(b, nearest))
    .find(
      (point) =>
        standing.every((other) => distance(other, point) > BERTH * 0.85) &&
        isOpen([from, point]) &&
        isOpen([point, to]),
    );
  if (!corner) return [];
  return [
    ...detours([from, corner], standing, isOpen, depth + 1),
    corner,
    ...detours([corner, to], standing, isOpen, depth + 1),
  ];
}

/** Less than the room that paths leave beside walls. */
const WIDEST_SIDESTEP = 0.25;
const NOTICE = 1.4;

interface Walker {
  position: Point;
  heading: number;
}

/** Where a walker is once they have edged aside for other walkers. Two who meet head on each keep to their right. */
export function sidestep({ position, heading }: Walker, others: Walker[]): Point {
  let push = 0;
  for (const other of others) {
    const gap = distance(position, other.position);
    if (gap >= NOTICE || other.position === position) continue;
    const toLeft = gap * Math.sin(headingTo(position, other.position) - heading);
    push += Math.tanh((toLeft + 0.05) * 12) * Math.max(0, BERTH - Math.abs(toLeft)) * (1 - gap / NOTICE);
  }
  return push === 0
    ? position
    : stepFrom(position, heading - Math.PI / 2, Math.tanh(push / WIDEST_SIDESTEP) * WIDEST_SIDESTEP);
}
