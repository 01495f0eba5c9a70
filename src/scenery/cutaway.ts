/** Walls stand at their full height, but for those that are in the camera's way, which sink to a stub. */
import type { Point } from "../engine/model/project";
import { between, crosses, distance, headingTo, type Segment, stepFrom } from "../engine/space/geometry";
import { placeAt, type Space } from "../engine/space/space";
import { joint, type Pen, type Triple } from "./batch";

export const STUB_HEIGHT = 0.75;
export const WALL_HEIGHT = 2.8;
export const DOOR_HEIGHT = 2.15;
export const WALL_TOP = "#5b6170";
const WALL = "#f3efe7";
const THICKNESS = 0.22;

/** A camera lower than this is in the room. */
const INDOORS = 2;
/** A camera further off than this is looking at the whole plan. */
const OVERVIEW = 24;

export interface Sight {
  eye: Triple;
  target: Triple;
}

function drawBand(pen: Pen, [from, to]: Segment, bottom: number, top: number): void {
  const [x, z] = between(from, to, 0.5);
  const length = distance(from, to);
  const frame = joint(undefined, [x, 0, z], [0, headingTo(from, to), 0]);
  pen.add(frame, ["box", [THICKNESS, top - bottom, length + 0.2], [0, (top + bottom) / 2, 0], WALL]);
  pen.add(frame, ["box", [THICKNESS + 0.02, 0.04, length + 0.24], [0, top + 0.02, 0], WALL_TOP]);
}

export const drawStub = (pen: Pen, wall: Segment): void => drawBand(pen, wall, 0, STUB_HEIGHT);

const offsetFrom = ([from, to]: Segment, point: Point): number =>
  Math.sin(headingTo(from, point) - headingTo(from, to)) * distance(from, point);

/** `watched` are where those stand who must be seen from head to foot. */
export function isInTheWay(space: Space, wall: Segment, { eye, target }: Sight, watched: Point[]): boolean {
  if (eye[1] < INDOORS) return false;
  const from: Point = [eye[0], eye[2]];
  const middle: Point = [target[0], target[2]];
  const away = offsetFrom(wall, from);
  if (Math.hypot(distance(from, middle), eye[1]) > OVERVIEW) {
    const behind = stepFrom(between(...wall, 0.5), headingTo(...wall) - (Math.sign(away) * Math.PI) / 2, 0.5);
    if (placeAt(space, behind) !== undefined) return true;
  }
  const beyond = (point: Point): number => -offsetFrom(wall, point) * Math.sign(away);
  // Lengthened, so that it does not hide half of somebody either.
  const reach: Segment = [stepFrom(wall[0], headingTo(...wall), -0.5), stepFrom(wall[1], headingTo(...wall), 0.5)];
  const hides = (point: Point): boolean =>
    crosses([from, point], reach) && (eye[1] * beyond(point)) / (beyond(point) + Math.abs(away)) < WALL_HEIGHT;
  return beyond(middle) > -0.3 || watched.some(hides);
}

export class Cutaway {
  /** How much of each wall above its stub is standing. */
  private readonly shares: number[] = [];
  /** The doorways that are in walls, each with the walls beside it. */
  private readonly lintels: { opening: Segment; walls: number[] }[];

  constructor(private readonly space: Space) {
    const key = ([x, z]: Point): string => `${Math.round(x * 10)} ${Math.round(z * 10)}`;
    const byEnd = new Map<string, number[]>();
    space.walls.forEach((wall, i) => wall.forEach((end) => byEnd.set(key(end), [...(byEnd.get(key(end)) ?? []), i])));
    this.lintels = space.doorways
      .map(({ opening }) => ({ opening, walls: opening.flatMap((end) => byEnd.get(key(end)) ?? []) }))
      .filter(({ walls }) => walls.length > 0);
  }

  /** `points` are the frame's. An area that is below the membrane has no walls. */
  draw(pen: Pen, sight: Sight, watched: Point[], ease: number, points: number[]): void {
    const { space, shares } = this;
    const heightOf = (share: number): number => STUB_HEIGHT + (WALL_HEIGHT - STUB_HEIGHT) * share;
    for (const [i, wall] of space.walls.entries()) {
      if (points[space.wallOwners[i]] !== space.wallOwners[i]) {
        shares[i] = 0;
        continue;
      }
      const wanted = isInTheWay(space, wall, sight, watched) ? 0 : 1;
      shares[i] = wanted + ((shares[i] ?? wanted) - wanted) * (1 - ease);
      drawStub(pen, wall);
      if (shares[i] > 0.03) drawBand(pen, wall, STUB_HEIGHT, heightOf(shares[i]));
    }
    for (const { opening, walls } of this.lintels) {
      const top = heightOf(Math.min(...walls.map((wall) => shares[wall])));
      if (top > DOOR_HEIGHT + 0.1) drawBand(pen, opening, DOOR_HEIGHT + 0.05, top);
    }
  }
}
