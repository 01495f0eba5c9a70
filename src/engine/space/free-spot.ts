import type { Point } from "../model/project";
import { contains, distance, distanceToEdge, stepFrom } from "./geometry";
import { placeAt, type Space } from "./space";

export const ELBOW_ROOM = 0.85;
const CLEAR_OF_WALLS = 0.45;
const RINGS = 8;

/** How far beyond its radius a free spot may be, with the room that it needs. */
export const FURTHEST_SPOT = (RINGS + 1) * ELBOW_ROOM;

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
  const isInside = (spot: Point): boolean =>
    !place ||
    (contains(place.area.outline, spot) &&
      distanceToEdge(place.area.outline, spot) >= CLEAR_OF_WALLS &&
      placeAt(space, spot) === area);
  for (let ring = 0; ring < RINGS; ring++) {
    for (let step = 0; step < 12; step++) {
      const turn = (Math.ceil(step / 2) * (step % 2 === 0 ? 1 : -1) * Math.PI) / 6;
      const spot = stepFrom(centre, bearing + turn, radius + ring * ELBOW_ROOM * 0.6);
      if (taken.every((other) => distance(other, spot) >= ELBOW_ROOM) && isInside(spot) && isClear(spot)) return spot;
    }
  }
  return place?.centre ?? centre;
}
