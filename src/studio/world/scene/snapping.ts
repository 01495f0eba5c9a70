import { tidy } from "../../../engine/editing/layout";
import { type Id, rows } from "../../../engine/model/ids";
import type { Point, Project } from "../../../engine/model/project";
import { between, distance, distanceToSegment, edgesOf, shareAlong } from "../../../engine/space/geometry";
import { useView } from "../../view/view";

export const GRID = 0.5;
const PULL = 0.8;

/** Alt turns snapping the other way for as long as it is held. */
export const isSnapping = (event?: { altKey: boolean }): boolean =>
  useView.getState().snaps !== (event?.altKey ?? false);

export const onGrid = ([x, z]: Point): Point => tidy([Math.round(x / GRID) * GRID, Math.round(z / GRID) * GRID]);

/** To another area's corner or edge if one is near, and otherwise to the grid, so that rooms share their walls exactly. */
export function onOutlines({ areas }: Project, point: Point, except?: Id): Point {
  const outlines = rows(areas).flatMap(([id, { outline }]) => (id === except ? [] : [outline]));
  const corner = outlines
    .flat()
    .sort((a, b) => distance(a, point) - distance(b, point))
    .at(0);
  if (corner && distance(corner, point) < PULL) return corner;
  const edge = outlines
    .flatMap(edgesOf)
    .sort((a, b) => distanceToSegment(a, point) - distanceToSegment(b, point))
    .at(0);
  return edge && distanceToSegment(edge, point) < PULL
    ? tidy(between(...edge, shareAlong(edge, onGrid(point))))
    : onGrid(point);
}
