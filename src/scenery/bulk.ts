/** How much room a thing takes up, worked out from the parts that it is drawn with. */
import { lookup } from "../engine/model/ids";
import type { Point } from "../engine/model/project";
import { boundsOf } from "../engine/space/geometry";
import { bodyPlanOf } from "./figures/body-plans";
import type { FullLook } from "./looks";
import { PROPS } from "./props";

export interface Bulk {
  /** The corners of the ground that it keeps people off, as if it faced south. Absent for what can be stepped over. */
  footprint?: Point[];
  radius: number;
  height: number;
}

/** Between these heights, a part is in a walker's way. */
const ANKLE = 0.25;
const CHEST = 1;
/** For a figure, or an imported model. */
const USUAL = { half: 0.4, height: 2 };

export function bulkOf(look: FullLook): Bulk {
  const { shape, scale, model } = look;
  const plan = bodyPlanOf(look);
  const parts = model === undefined && !plan ? (lookup(PROPS, shape) ?? PROPS.parcel) : undefined;
  const boxes = parts?.map(([, [width, height, depth], [x, y, z], , [pitch, , roll] = [0, 0, 0]]) => {
    // Only quarter turns are allowed for, which is how wheels and logs are laid on their sides.
    const size =
      Math.abs(roll) > 1
        ? [height, width, depth]
        : Math.abs(Math.sin(pitch)) > 0.8
          ? [width, depth, height]
          : [width, height, depth];
    const corners = [-1, 1].map((side): Point => [
      (x + (side * size[0]) / 2) * scale,
      (z + (side * size[2]) / 2) * scale,
    ]);
    return { corners, bottom: (y - size[1] / 2) * scale, top: (y + size[1] / 2) * scale };
  }) ?? [
    {
      corners: [-1, 1].map((side): Point => [side * USUAL.half * scale, side * USUAL.half * scale]),
      bottom: 0,
      top: (plan?.heightOf(look) ?? USUAL.height) * scale,
    },
  ];
  const inTheWay = boxes.filter(({ bottom, top }) => top > ANKLE && bottom < CHEST).flatMap(({ corners }) => corners);
  const { min, max } = boundsOf(inTheWay);
  return {
    footprint: inTheWay.length > 0 ? [min, [max[0], min[1]], max, [min[0], max[1]]] : undefined,
    radius: Math.max(...boxes.flatMap(({ corners }) => corners.flat().map(Math.abs))) * 1.2,
    height: Math.max(...boxes.map(({ top }) => top)),
  };
}
