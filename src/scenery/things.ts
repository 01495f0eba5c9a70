/** Draws one object, wall or door. */
import type { Matrix4 } from "three";
import { lookup } from "../engine/model/ids";
import { between, distance, headingTo, type Segment, turnBetween } from "../engine/space/geometry";
import type { Doorway } from "../engine/space/space";
import type { FullLook } from "./looks";
import { joint, type Palette, type Pen } from "./batch";
import { drawFigure } from "./figure";
import { modelOf } from "./models";
import { type Pose, STANDING } from "./poses";
import { PROPS } from "./props";

/** Walls are cut away at this height, so that every room can be seen into. Sight lines treat them as full height. */
export const WALL_HEIGHT = 0.85;
export const DOOR_HEIGHT = 1.7;
const [WALL, WALL_TOP, LAMP_ON] = ["#f3efe7", "#5b6170", "#4dff88"];
/** People are drawn a little larger than life, to be readable from above. */
const FIGURE_SIZE = 1.12;

export interface Showing {
  pose?: Pose;
  isLit?: boolean;
  isMasked?: boolean;
  tint?: number;
}

export function paletteOf({ color, accent, skin, hair }: FullLook, { isLit, tint }: Showing = {}): Palette {
  return {
    color: tint ?? color,
    accent,
    skin,
    hair,
    lamp: isLit ? LAMP_ON : (tint ?? color),
    model: tint ?? "#ffffff",
  };
}

/** Returns a figure's right hand and its left. */
export function drawThing(pen: Pen, ground: Matrix4, look: FullLook, showing: Showing = {}): Matrix4[] | undefined {
  const [model, palette, { pose = STANDING }] = [modelOf(look), paletteOf(look, showing), showing];
  if (!model && look.shape === "person") {
    return drawFigure(
      pen,
      joint(ground, [0, 0, 0], undefined, FIGURE_SIZE * look.scale),
      look,
      palette,
      pose,
      showing.isMasked ?? false,
    );
  }
  // What has no limbs acts with its whole body.
  const lift = Math.abs(pose.stride) * 0.15 + Math.max(0, pose.rightArm - 2) * 0.4;
  const frame = joint(
    ground,
    [0, lift + pose.fallen * 0.25, 0],
    [pose.lean - (pose.fallen * Math.PI) / 2, pose.headTurn * 0.5, 0],
    look.scale,
  );
  for (const part of model ?? lookup(PROPS, look.shape) ?? PROPS.parcel) pen.add(frame, part, palette);
  return undefined;
}

export function drawWall(pen: Pen, [from, to]: Segment): void {
  const [x, z] = between(from, to, 0.5);
  const frame = joint(undefined, [x, 0, z], [0, headingTo(from, to), 0]);
  const length = distance(from, to);
  pen.add(frame, ["box", [0.22, WALL_HEIGHT, length + 0.2], [0, WALL_HEIGHT / 2, 0], WALL]);
  pen.add(frame, ["box", [0.24, 0.04, length + 0.24], [0, WALL_HEIGHT + 0.02, 0], WALL_TOP]);
}

/** `swing` goes from 0, shut, to 1. */
export function drawDoor(
  pen: Pen,
  { opening, position, thresholds }: Doorway,
  look: FullLook,
  swing: number,
  isOpen: boolean,
): void {
  const palette = paletteOf(look);
  const [width, along] = [distance(...opening) - 0.2, headingTo(...opening)];
  const inwards = Math.sign(turnBetween(along, headingTo(position, thresholds[0])));
  const hinge = joint(undefined, [opening[0][0], 0, opening[0][1]], [0, along, 0]);
  for (const z of [0.03, width + 0.17])
    pen.add(hinge, ["box", [0.3, DOOR_HEIGHT + 0.1, 0.16], [0, DOOR_HEIGHT / 2 + 0.05, z], WALL_TOP]);
  const leaf = joint(hinge, [0, 0, 0.1], [0, inwards * swing * 1.85, 0]);
  if (modelOf(look)) drawThing(pen, joint(leaf, [0, 0, width / 2], [0, Math.PI / 2, 0]), look);
  else if (look.shape === "round-door") {
    pen.add(leaf, ["tube", [width, 0.34, width], [0, width / 2, width / 2], "color", [0, 0, Math.PI / 2]], palette);
    pen.add(leaf, ["tube", [0.7, 0.56, 0.7], [0, width / 2, width / 2], "#d9b04a", [0, 0, Math.PI / 2]]);
  } else {
    pen.add(leaf, ["box", [0.1, DOOR_HEIGHT, width], [0, DOOR_HEIGHT / 2, width / 2], "color"], palette);
    pen.add(leaf, ["box", [0.2, 0.2, 0.16], [0, 0.95, width - 0.2], isOpen ? LAMP_ON : "#e0483e"]);
  }
}
