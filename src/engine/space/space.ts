/** The layout of a world: its areas, the doorways between them, and the walls that follow from both. */
import { type Id, rows } from "../model/ids";
import type { Area, Point, Project } from "../model/project";
import {
  between,
  boundsOf,
  contains,
  distance,
  distanceToSegment,
  edgesOf,
  headingTo,
  isRectangle,
  type Segment,
  shareAlong,
  stepFrom,
  turnBetween,
} from "./geometry";

export interface Place {
  id: Id;
  area: Area;
  /** How many areas it lies within. */
  depth: number;
  /** It has no areas inside it. */
  isLeaf: boolean;
  /** Indexes into `places`, with -1 for none. Areas that lie within each other in a circle have no parent. */
  parent: number;
  children: number[];
  /** Its outline is just its bounds. */
  isBox: boolean;
  bounds: { min: Point; max: Point };
  /** Points spread over its floor. */
  samples: Point[];
  /** A point inside it, near the middle. */
  centre: Point;
}

export interface Doorway {
  id: Id;
  /** Indexes into `places`. */
  sides: [number, number];
  position: Point;
  /** The gap in the wall. */
  opening: Segment;
  /** A point just inside each side. */
  thresholds: [Point, Point];
  door?: Id;
}

export interface Space {
  /** In the order of their ids. */
  places: Place[];
  doorways: Doorway[];
  walls: Segment[];
  /** For each wall, the area that it belongs to. */
  wallOwners: number[];
}

export const DOORWAY_WIDTH = 1.4;
const THRESHOLD_DEPTH = 0.7;
const SAMPLES_A_SIDE = 5;
/** A passage this close to a wall goes through it. */
const ON_WALL = 0.3;

function placeOf(id: Id, area: Area): Place {
  const { min, max } = boundsOf(area.outline);
  const shares = Array.from({ length: SAMPLES_A_SIDE }, (_, i) => (i + 0.5) / SAMPLES_A_SIDE);
  const samples = shares
    .flatMap((u) => shares.map((v): Point => [between(min, max, u)[0], between(min, max, v)[1]]))
    .filter((point) => contains(area.outline, point));
  const middle = between(min, max, 0.5);
  const centre = samples.toSorted((a, b) => distance(a, middle) - distance(b, middle)).at(0) ?? middle;
  const shape = { isBox: isRectangle(area.outline), bounds: { min, max }, samples, centre };
  return { id, area, depth: 0, isLeaf: true, parent: -1, children: [], ...shape };
}

function nest(places: Place[], indexOf: Map<Id, number>): void {
  const parents = places.map(({ area }) => indexOf.get(area.parent ?? "") ?? -1);
  for (const [index, place] of places.entries()) {
    const above = new Set<number>();
    for (let next = parents[index]; next >= 0 && !above.has(next); next = parents[next]) above.add(next);
    if (above.size === 0 || above.has(index)) continue;
    place.parent = parents[index];
    places[place.parent].children.push(index);
    places[place.parent].isLeaf = false;
  }
  for (const place of places) for (let next = place.parent; next >= 0; next = places[next].parent) place.depth++;
}

function shapeOfDoorway(inner: Place, position: Point, width: number): Pick<Doorway, "opening" | "thresholds"> {
  const edges = edgesOf(inner.area.outline);
  const edge = edges.sort((a, b) => distanceToSegment(a, position) - distanceToSegment(b, position)).at(0);
  const along = edge ? headingTo(...edge) : 0;
  const [left, right] = [1, -1].map((turn) => stepFrom(position, along + (turn * Math.PI) / 2, THRESHOLD_DEPTH));
  return {
    opening: [stepFrom(position, along, -width / 2), stepFrom(position, along, width / 2)],
    thresholds: contains(inner.area.outline, left) ? [left, right] : [right, left],
  };
}

/** What is left of an edge once its doorways are cut out. */
function wallsAlong(edge: Segment, doorways: Doorway[]): Segment[] {
  const gaps = doorways
    .filter((doorway) => distanceToSegment(edge, doorway.position) < ON_WALL)
    .map((doorway) => doorway.opening.map((end) => shareAlong(edge, end)).sort((a, b) => a - b))
    .sort(([a], [b]) => a - b);
  const walls: Segment[] = [];
  let from = 0;
  for (const [start, end] of [...gaps, [1, 1]]) {
    if (start > from) walls.push([between(...edge, from), between(...edge, Math.min(1, start))]);
    from = Math.max(from, end);
  }
  return walls;
}

export function buildSpace({ areas, passages }: Pick<Project, "areas" | "passages">): Space {
  const places = rows(areas).map(([id, area]) => placeOf(id, area));
  const indexOf = new Map(places.map((place, index) => [place.id, index]));
  nest(places, indexOf);
  const doorways = rows(passages).flatMap(([id, { between: ends, position, width, door }]): Doorway[] => {
    const [a, b] = ends.map((end) => indexOf.get(end));
    if (a === undefined || b === undefined) return [];
    const sides: [number, number] = places[a].depth >= places[b].depth ? [a, b] : [b, a];
    return [{ id, sides, position, door, ...shapeOfDoorway(places[sides[0]], position, width ?? DOORWAY_WIDTH) }];
  });
  const walls = places.map(({ area }) =>
    area.walled ? edgesOf(area.outline).flatMap((edge) => wallsAlong(edge, doorways)) : [],
  );
  return { places, doorways, walls: walls.flat(), wallOwners: walls.flatMap((own, area) => own.map(() => area)) };
}

/** Whether an area is another, or lies somewhere inside it. */
export function isInside({ places }: Space, area: number, outer: number): boolean {
  let each = area;
  while (each >= 0 && each !== outer) each = places[each].parent;
  return each >= 0;
}

/** The index of the innermost area around a point. */
export function placeAt({ places }: Space, point: Point): number | undefined {
  let found: number | undefined;
  for (let index = 0; index < places.length; index++) {
    const { bounds, depth, area } = places[index];
    if (point[0] < bounds.min[0] || point[0] > bounds.max[0] || point[1] < bounds.min[1] || point[1] > bounds.max[1])
      continue;
    if ((found === undefined || depth > places[found].depth) && contains(area.outline, point)) found = index;
  }
  return found;
}

/** The points just before a doorway and just beyond it, for someone who comes from an area. */
export const thresholdsFrom = ({ sides, thresholds }: Doorway, area: number): Point[] =>
  sides[0] === area ? thresholds : thresholds.toReversed();

/** How far a door swings open, in radians. */
const DOOR_SWING = 1.85;

/** Which way a door turns on its hinge, at the start of its opening, to open inwards. */
export const swingOf = ({ opening, position, thresholds }: Doorway): number =>
  Math.sign(turnBetween(headingTo(...opening), headingTo(position, thresholds[0]))) * DOOR_SWING;

export function openLeafOf(doorway: Doorway): Segment {
  const { opening } = doorway;
  return [opening[0], stepFrom(opening[0], headingTo(...opening) + swingOf(doorway), distance(...opening) - 0.1)];
}
