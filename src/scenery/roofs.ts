/** A building that is at the membrane has no rooms, so it is drawn shut, and whoever is in it stands on top. */
import { between } from "../engine/space/geometry";
import type { Space } from "../engine/space/space";
import { joint, type Pen } from "./batch";

const EAVES = 2.4;
const WALL = "#ece4d4";
const ROOF = "#b8735a";
export const ROOF_HEIGHT = EAVES + 0.2;

/** Returns, by area, whether it is under a roof. Rooms further below the membrane are only a plan on the ground. */
export function drawRoofs(pen: Pen, { places }: Space, points: number[]): boolean[] {
  const isShut = places.map(({ area, parent }, index) => area.walled === true && points[index] === parent);
  for (const {
    bounds: { min, max },
  } of places.filter((_, index) => isShut[index])) {
    const [x, z] = between(min, max, 0.5);
    const width = max[0] - min[0];
    const depth = max[1] - min[1];
    const ground = joint(undefined, [x, 0, z]);
    pen.add(ground, ["box", [width, EAVES, depth], [0, EAVES / 2, 0], WALL]);
    pen.add(ground, ["box", [width + 0.5, 0.2, depth + 0.5], [0, EAVES + 0.1, 0], ROOF]);
  }
  const isCovered = (area: number): boolean => area >= 0 && (isShut[area] || isCovered(places[area].parent));
  return places.map((_, area) => isCovered(area));
}
