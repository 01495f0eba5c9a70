/** Where everything stands and what it is doing with itself. None of this feeds back into the story. */
import type { Setting } from "../logic/world";
import type { Gait, Gesture } from "../model/look";
import type { Point } from "../model/project";
import { alongPath, contains, distance, distanceToEdge, radians, stepFrom } from "../space/geometry";
import { placeAt, type Space } from "../space/space";

export interface Span {
  start: number;
  end: number;
}

/** It may start in the future, for a walker who lets others go first. */
export interface Walk extends Span {
  path: Point[];
  gait: Gait;
}

/** Bodies are replaced and never changed, so keeping one keeps the moment. */
export interface Body {
  /** Where it is, or will be when its walk is over. Absent for what is carried or has no place. */
  readonly position?: Point;
  readonly heading: number;
  readonly walk?: Walk;
  readonly gesture?: Span & { name: Gesture };
  /** What it last went to or faced, which is what it looks at and gestures towards. */
  readonly focus?: number;
  /** What its head is turned to for a while, whatever its focus. */
  readonly gaze?: Span & { at: number };
  /** The height of what it sits on, until it next walks. */
  readonly seat?: number;
  readonly speech?: Span & { text: string; isChatter?: boolean };
  /** The shape in its hand, which is no object of the world's. */
  readonly prop?: string;
  /** Who is seen to have it. That can be ahead of the facts, which wait for the event's end. */
  readonly holder?: number;
  /** What it rests on. */
  readonly support?: number;
  /** Its way there, from someone's hand or from the ground. */
  readonly pass?: Span & { from: number | Point };
}

export const shareOf = ({ start, end }: Span, now: number): number =>
  now >= end ? 1 : Math.max(0, (now - start) / (end - start));

/** The body stopped wherever it has got to. */
export function atRest(body: Body, now: number): Body {
  const { position, heading, walk, seat, focus, prop, holder, pass } = body;
  return walk && now < walk.end
    ? { ...alongPath(walk.path, shareOf(walk, now)), focus, prop }
    : { position, heading, seat, focus, prop, holder, pass };
}

export function startingBodies({ entities, space }: Setting): Body[] {
  const doorways = new Map(space.doorways.map((doorway) => [doorway.door, doorway]));
  return entities.map(({ id, index, object }) => ({
    position: object ? (doorways.get(id)?.position ?? object.position) : space.places[index].centre,
    heading: radians(object?.heading ?? 0),
  }));
}

export const ELBOW_ROOM = 0.85;
const CLEAR_OF_WALLS = 0.45;
const RINGS = 8;

/**
 * A free spot in an area, about `radius` from `centre` and as nearly in the direction `bearing` as there is room.
 * `taken` are the spots to keep clear of.
 */
export function freeSpot(
  space: Space,
  area: number | undefined,
  centre: Point,
  radius: number,
  bearing: number,
  taken: Point[],
  isClear: (spot: Point) => boolean = () => true,
): Point {
  const place = area === undefined ? undefined : space.places[area];
  const near = taken.filter((other) => distance(other, centre) < radius + (RINGS + 1) * ELBOW_ROOM);
  const isInside = (spot: Point): boolean =>
    !place ||
    (contains(place.area.outline, spot) &&
      distanceToEdge(place.area.outline, spot) >= CLEAR_OF_WALLS &&
      placeAt(space, spot) === area);
  for (let ring = 0; ring < RINGS; ring++) {
    for (let step = 0; step < 12; step++) {
      const turn = (Math.ceil(step / 2) * (step % 2 === 0 ? 1 : -1) * Math.PI) / 6;
      const spot = stepFrom(centre, bearing + turn, radius + ring * ELBOW_ROOM * 0.6);
      if (near.every((other) => distance(other, spot) >= ELBOW_ROOM) && isInside(spot) && isClear(spot)) return spot;
    }
  }
  return place?.centre ?? centre;
}
