/** What lies over the areas of a generated map that have not been entered. */
import type { Place } from "../engine/space/space";
import { seeded } from "../engine/structures/random";
import { joint, type Pen } from "./batch";

export const FOG = "#cfd5de";
const CLOUDS = 5;
const SHADES = ["#f4f6fa", "#e9edf3", "#ffffff"];

/** By area, whether it is under the fog. */
export function fogOver(places: Place[]): boolean[] {
  const isFogged = (index: number): boolean =>
    index >= 0 && (places[index].area.tile ? !places[index].area.tile.entered : isFogged(places[index].parent));
  return places.map((_, index) => isFogged(index));
}

export function drawFog(pen: Pen, { id, bounds: { min, max } }: Place): void {
  const draw = seeded(0, id);
  const cell = (max[0] - min[0]) / CLOUDS;
  for (let i = 0; i < CLOUDS ** 2; i++) {
    const [x, z] = [i % CLOUDS, Math.floor(i / CLOUDS)].map(
      (step, axis) => min[axis] + (step + 0.3 + draw() * 0.4) * cell,
    );
    const width = cell * (0.6 + draw() * 0.5);
    pen.add(joint(undefined, [x, 0, z]), [
      "ball",
      [width, width * 0.45, width * 0.85],
      [0, 0, 0],
      SHADES[Math.floor(draw() * SHADES.length)],
    ]);
  }
}
