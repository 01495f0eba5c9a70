/** Frames events. A shot follows from the frame alone, so it is the same in the preview, on a card and in a video. */
import { MathUtils, type PerspectiveCamera } from "three";
import type { Setting } from "../engine/logic/world";
import type { Point, Shot } from "../engine/model/project";
import { type Frame, pointOf, read } from "../engine/simulation/frame";
import {
  between,
  crosses,
  distance,
  distanceToSegment,
  headingTo,
  type Segment,
  shareAlong,
  stepFrom,
  turnBetween,
} from "../engine/space/geometry";
import { openLeafOf } from "../engine/space/space";
import type { Triple } from "./batch";
import { bulkOf } from "./bulk";
import { DOOR_HEIGHT, type Sight, STUB_HEIGHT } from "./cutaway";
import { fullLook } from "./looks";

export interface View extends Sight {
  /** Degrees, from top to bottom. */
  fov: number;
}

export interface Direction {
  shot: Shot;
  /** From the subjects to the camera. */
  bearing: number;
  /** Radians above the shot's usual tilt, to see over things. */
  lift: number;
}

/** How many metres high the picture is at least, how far above the level the camera is, and what height it looks at. */
const SHOTS: Record<Shot, { span: number; tilt: number; height: number }> = {
  close: { span: 1.55, tilt: 0.22, height: 1.45 },
  medium: { span: 3.7, tilt: 0.42, height: 1.25 },
  wide: { span: 8, tilt: 0.68, height: 0.7 },
  overhead: { span: 6, tilt: 1.45, height: 0 },
  "over-the-shoulder": { span: 2.1, tilt: 0.3, height: 1.4 },
};
const LENS = 30;
const BEARINGS = 24;
const LIFTS = [0, 0.35, 0.7];
/** Someone further than this from whoever acts is left out of the picture. */
const TOGETHER_METRES = 7;
/** Of a crowd, only this many of the nearest need be in it. */
const MOST_SUBJECTS = 6;

/** The participants who can be in one picture, with the characters first. */
export function subjectsOf({ entities }: Setting, frame: Frame, cast: number[]): { entity: number; point: Point }[] {
  const seen = cast
    .filter((entity) => entities[entity].object && read(frame, entity, "holder") < 0)
    .sort((a, b) => Number(entities[b].character) - Number(entities[a].character))
    .flatMap((entity) => [pointOf(frame, entity)].flatMap((point) => (point ? [{ entity, point }] : [])));
  const gap = ({ point }: (typeof seen)[number]): number => distance(point, seen[0].point);
  const furthest = seen.map(gap).sort((a, b) => a - b)[MOST_SUBJECTS] ?? Infinity;
  return seen.filter((subject) => gap(subject) < Math.min(TOGETHER_METRES, furthest + 1e-6));
}

export function viewOf(points: Point[], { shot, bearing, lift }: Direction, aspect: number): View {
  const { span, height } = SHOTS[shot];
  const tilt = SHOTS[shot].tilt + lift;
  const middle = points.reduce((mean, point, i) => between(mean, point, 1 / (i + 1)));
  const reach = (heading: number): number =>
    Math.max(
      ...points.map((point) => Math.abs(distance(middle, point) * Math.cos(headingTo(middle, point) - heading))),
    );
  const fitting = Math.max(
    span + reach(bearing) * Math.sin(tilt) * 2,
    (reach(bearing + Math.PI / 2) * 2 + span * 0.8) / aspect,
  );
  const back = fitting / 2 / Math.tan(MathUtils.degToRad(LENS / 2)) + reach(bearing) * Math.cos(tilt) * 0.7;
  const [x, z] = stepFrom(middle, bearing, back * Math.cos(tilt));
  return { eye: [x, height + back * Math.sin(tilt), z], target: [middle[0], height, middle[1]], fov: LENS };
}

interface Obstacle {
  entity?: number;
  /** A wall or a door, or a thing's place twice over. */
  line: Segment;
  radius: number;
  height: number;
}

function obstaclesIn({ entities, space, source }: Setting, frame: Frame): Obstacle[] {
  const doors = new Set(space.doorways.map(({ door }) => door));
  const things = entities.flatMap(({ index, id, object }): Obstacle[] => {
    const point = object && !doors.has(id) && read(frame, index, "holder") < 0 ? pointOf(frame, index) : undefined;
    if (!point) return [];
    const { radius, height } = bulkOf(fullLook(source.kinds, id, object));
    return [{ entity: index, line: [point, point], radius, height }];
  });
  const leaves = space.doorways.flatMap((doorway, i): Obstacle[] => {
    const { door = "", opening } = doorway;
    const entity = entities.find(({ id }) => id === door)?.index;
    const posts = opening.map((end): Obstacle => ({ entity, line: [end, end], radius: 0.2, height: DOOR_HEIGHT }));
    return entity === undefined
      ? []
      : [...posts, { entity, line: frame.open[i] ? openLeafOf(doorway) : opening, radius: 0, height: DOOR_HEIGHT }];
  });
  return [...things, ...leaves, ...space.walls.map((line) => ({ line, radius: 0, height: STUB_HEIGHT }))];
}

function isBlocked({ line, radius, height: top }: Obstacle, [x, y, z]: Triple, eye: Triple): boolean {
  const sight: Segment = [
    [x, z],
    [eye[0], eye[2]],
  ];
  if (!(radius > 0 ? distanceToSegment(sight, line[0]) < radius : crosses(sight, line))) return false;
  const along = headingTo(...line);
  const share =
    radius > 0
      ? shareAlong(sight, line[0])
      : Math.abs(
          (distance(sight[0], line[0]) * Math.sin(along - headingTo(sight[0], line[0]))) /
            Math.sin(along - headingTo(...sight)),
        ) / distance(...sight);
  return share > 0 && y + (eye[1] - y) * share < top;
}

/** Metres to one side of a subject, and above the ground. */
type Sample = [aside: number, height: number];
const HEAD_AND_CHEST: Sample[] = [
  [0, 1.5],
  [0, 1],
];
const SURROUNDINGS: Sample[] = [
  [-0.35, 1.2],
  [0.35, 1.2],
  [0, 0.45],
  [-0.9, 0.6],
  [0.9, 0.6],
];
/** More subjects than this are a crowd, in which only the first is kept clear. */
const MOST_PRINCIPALS = 4;

/** How many of the lines from the camera to the subjects' heads and chests, or to other samples of them, meet something on the way. */
export function blockedLines(
  setting: Setting,
  frame: Frame,
  cast: number[],
  { eye }: View,
  obstacles = obstaclesIn(setting, frame),
  samples = HEAD_AND_CHEST,
): number {
  const subjects = subjectsOf(setting, frame, cast);
  const lines = subjects.slice(0, subjects.length > MOST_PRINCIPALS ? 1 : undefined).flatMap(({ entity, point }) =>
    samples.map(([aside, height]) => {
      const [x, z] = stepFrom(point, headingTo(point, [eye[0], eye[2]]) + Math.PI / 2, aside);
      return { entity, from: [x, height, z] satisfies Triple };
    }),
  );
  // It is no matter if a thing is partly behind whoever handles it.
  const excuses = (entity: number, other = -1): boolean =>
    other === entity || (!setting.entities[entity].character && cast.includes(other));
  return lines.filter(({ entity, from }) =>
    obstacles.some((obstacle) => !excuses(entity, obstacle.entity) && isBlocked(obstacle, from, eye)),
  ).length;
}

/** The side from which nothing is in the way, two people are seen side by side, and whoever acts is seen from the front. */
export function directionFor(setting: Setting, frame: Frame, cast: number[], shot: Shot): Direction {
  const subjects = subjectsOf(setting, frame, cast);
  if (subjects.length === 0 || shot === "overhead") return { shot, bearing: 0, lift: 0 };
  const points = subjects.map(({ point }) => point);
  const obstacles = obstaclesIn(setting, frame).filter(
    ({ line }) => distanceToSegment(line, points[0]) < TOGETHER_METRES * 2,
  );
  const facing = read(frame, subjects[0].entity, "heading");
  const isHandling =
    subjects.length === 2 &&
    !setting.entities[subjects[1].entity].character &&
    distance(points[0], points[1]) < 2 &&
    bulkOf(fullLook(setting.source.kinds, "", setting.entities[subjects[1].entity].object)).height > 1.4;
  const isAlone = subjects.length === 1 || subjects.length > MOST_PRINCIPALS;
  // What is tall is seen from the side that it is used from.
  const ideal = shot === "over-the-shoulder" ? 2.6 : isHandling ? 2.15 : isAlone ? 0.55 : 1.3;
  const awkwardness = ({ bearing, lift }: Direction): number =>
    Math.abs(Math.abs(turnBetween(facing, bearing)) - ideal) + Math.abs(turnBetween(0, bearing)) * 0.15 + lift * 3;
  const options = LIFTS.flatMap((lift) =>
    Array.from({ length: BEARINGS }, (_, i) => ({ shot, lift, bearing: (i / BEARINGS) * Math.PI * 2 })),
  );
  let best = { direction: options[0], cost: Infinity };
  for (const direction of options.sort((a, b) => awkwardness(a) - awkwardness(b))) {
    if (awkwardness(direction) >= best.cost) break;
    const view = viewOf(points, direction, 16 / 9);
    const [hidden, cluttered] = [HEAD_AND_CHEST, SURROUNDINGS].map((samples) =>
      blockedLines(setting, frame, cast, view, obstacles, samples),
    );
    const cost = awkwardness(direction) + hidden * 100 + cluttered * 0.55;
    if (cost < best.cost) best = { direction, cost };
  }
  return best.direction;
}

/** A card's direction, with the moment that shows it best and who is in it. */
export interface KeyShot extends Direction {
  time: number;
  cast: number[];
}

export const WIDE: Direction = { shot: "wide", bearing: 0, lift: 0 };

/** The view of the running event whose key moment is nearest. A move is followed in a wide shot. */
export function directedView(
  setting: Setting,
  frame: Frame,
  directions: Map<string, KeyShot>,
  aspect: number,
): View | undefined {
  const remoteness = ({ card = "" }: Frame["running"][number]): number =>
    Math.abs((directions.get(card)?.time ?? 0) - frame.time);
  for (const { card = "", performers, isMove } of frame.running.toSorted((a, b) => remoteness(a) - remoteness(b))) {
    const points = subjectsOf(setting, frame, performers).map(({ point }) => point);
    const direction = (isMove ? undefined : directions.get(card)) ?? WIDE;
    if (points.length > 0) return viewOf(points, direction, aspect);
  }
  return undefined;
}

export function aim(camera: PerspectiveCamera, { eye, target, fov }: View): void {
  camera.position.set(...eye);
  camera.lookAt(...target);
  Object.assign(camera, { fov, near: 0.3, far: 400 }).updateProjectionMatrix();
  camera.updateMatrixWorld();
}
