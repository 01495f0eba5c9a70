/** Keeps people out of each other's way. Nothing is integrated step by step, so seeking and playing agree. */
import type { Point } from "../model/project";
import {
  alongPath,
  between,
  boundsOf,
  pathLength,
  distance,
  distanceToSegment,
  headingTo,
  type Segment,
  shareAlong,
  stepFrom,
} from "../space/geometry";

import { type Body, shareOf, type Walk } from "../world/body";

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

const SAMPLE_METRES = 0.3;
const MOST_SAMPLES = 200;
const MOST_YIELDED_METRES = 12;
/** How many samples a walker would rather wait for than spend one of them too near to somebody. */
const PATIENCE = 12;
/** For how many samples after a walk its end is watched. */
const LINGERING = 20;

function mayMeet(a: Walk, b: Walk): boolean {
  const one = boundsOf(a.path);
  const other = boundsOf(b.path);
  return [0, 1].every((axis) => one.min[axis] - BERTH < other.max[axis] && other.min[axis] - BERTH < one.max[axis]);
}

/** How many milliseconds to put a walk off, so that those who set out earlier get by. That is what files a crowd through a door. */
export function yielding(walk: Walk, who: number, bodies: Body[]): number {
  const others: Walk[] = [];
  for (const [entity, { walk: other }] of bodies.entries())
    if (other && entity !== who && other.end > walk.start && mayMeet(walk, other)) others.push(other);
  const count = Math.min(MOST_SAMPLES, Math.ceil(pathLength(walk.path) / SAMPLE_METRES));
  if (others.length === 0 || count === 0) return 0;
  const tick = (walk.end - walk.start) / count;
  const own = Array.from({ length: count + 1 }, (_, i) => alongPath(walk.path, i / count).position);
  const crowds: Point[][] = [];
  const crowdAt = (step: number, time = walk.start + step * tick): Point[] =>
    (crowds[step] ??= others
      .filter(({ end }) => time < end)
      .map((other) => alongPath(other.path, shareOf(other, time)).position));
  let best = { delay: 0, cost: Infinity };
  for (let delay = 0; delay < Math.min(best.cost, MOST_YIELDED_METRES / SAMPLE_METRES); delay++) {
    let cost = delay;
    // Having arrived, they must not be standing where an earlier walker has yet to pass.
    for (let step = 1; step <= count + delay + LINGERING && cost < best.cost; step++) {
      const point = own[Math.max(0, Math.min(count, step - delay))];
      if (crowdAt(step).some((other) => distance(other, point) < BERTH * 0.8)) cost += PATIENCE;
    }
    if (cost < best.cost) best = { delay, cost };
  }
  return best.delay * tick;
}

/** Less than the room that paths leave beside walls. */
const WIDEST_SIDESTEP = 0.2;
const NOTICE = 1.4;

const cellOf = (x: number, z: number): number => Math.floor(x / NOTICE) * 0x10000 + Math.floor(z / NOTICE);

/** Returns what lists the points that someone at a place might notice. */
export function neighboursAmong(points: Point[]): (place: Point) => Point[] {
  const cells = new Map<number, Point[]>();
  for (const point of points) {
    const cell = cellOf(...point);
    if (!cells.get(cell)?.push(point)) cells.set(cell, [point]);
  }
  return (place) => {
    const near: Point[] = [];
    const middle: number = cellOf(...place);
    for (let across = -1; across <= 1; across++)
      for (let down = -1; down <= 1; down++) near.push(...(cells.get(middle + across * 0x10000 + down) ?? []));
    return near;
  };
}

/**
 * Where a walker is once they have edged aside for others. Two who meet head on each keep to their right. `readiness`
 * goes from 0, at either end of the walk, to 1.
 */
export function sidestep(position: Point, heading: number, others: Point[], readiness: number): Point {
  let push = 0;
  for (const other of others) {
    const gap = distance(position, other);
    if (gap >= NOTICE || other === position) continue;
    const toLeft = gap * Math.sin(headingTo(position, other) - heading);
    push += Math.tanh((toLeft + 0.05) * 12) * Math.max(0, BERTH - Math.abs(toLeft)) * (1 - gap / NOTICE);
  }
  return push === 0
    ? position
    : stepFrom(position, heading - Math.PI / 2, Math.tanh(push / WIDEST_SIDESTEP) * WIDEST_SIDESTEP * readiness);
}
