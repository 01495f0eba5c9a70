import type { Matrix4 } from "three";
import type { Look } from "../engine/model/project";
import type { FullLook } from "./looks";
import { joint, type Palette, type Part, type Pen } from "./batch";
import type { Pose } from "./poses";

const INK = "#1c1a1a";
const HAIR_CAP: Part = ["ball", [0.56, 0.46, 0.56], [0, 0.33, -0.04], "hair"];

const HAIR: Record<Required<Look>["hairstyle"], Part[]> = {
  short: [HAIR_CAP],
  long: [HAIR_CAP, ["box", [0.48, 0.46, 0.2], [0, 0.1, -0.18], "hair"]],
  bun: [HAIR_CAP, ["ball", [0.26, 0.26, 0.26], [0, 0.52, -0.2], "hair"]],
  bald: [],
};

const HATS: Record<Required<Look>["hat"], Part[]> = {
  none: [],
  beanie: [["ball", [0.59, 0.48, 0.59], [0, 0.39, -0.01], "accent"]],
  cap: [
    ["tube", [0.6, 0.17, 0.6], [0, 0.5, 0], "color"],
    ["box", [0.42, 0.04, 0.24], [0, 0.42, 0.31], INK],
  ],
  brimmed: [
    ["tube", [0.8, 0.04, 0.8], [0, 0.44, 0], "accent"],
    ["tube", [0.48, 0.24, 0.48], [0, 0.56, 0], "accent"],
  ],
};

/** Draws a jointed figure, and returns its right hand and its left, for whatever they hold. */
export function drawFigure(
  pen: Pen,
  ground: Matrix4,
  look: FullLook,
  palette: Palette,
  pose: Pose,
  isMasked: boolean,
): Matrix4[] {
  const add = (frame: Matrix4, part: Part): void => pen.add(frame, part, palette);
  const root = joint(ground, [0, pose.fallen * 0.2, pose.fallen * 0.6], [(-pose.fallen * Math.PI) / 2, 0, 0]);
  const hips = joint(root, [0, 0.66 - pose.crouch * 0.3 + pose.seated * (pose.seat - 0.56), 0]);
  const chest = joint(hips, [0, 0, 0], [pose.lean, 0, 0]);
  add(chest, ["box", [0.52, 0.6, 0.32], [0, 0.3, 0], "color"]);

  const head = joint(chest, [0, 0.58, 0], [0, pose.headTurn, 0]);
  add(head, ["ball", [0.52, 0.52, 0.52], [0, 0.25, 0], "skin"]);
  for (const part of [...HAIR[look.hairstyle], ...HATS[look.hat]]) add(head, part);
  if (isMasked) add(head, ["tube", [0.55, 0.15, 0.55], [0, 0.25, 0], INK]);

  return [-1, 1].map((side) => {
    add(head, ["box", [0.06, 0.07, 0.04], [side * 0.1, 0.25, isMasked ? 0.26 : 0.235], isMasked ? "#ffffff" : INK]);
    const knee = pose.crouch * 1.9 + pose.seated * Math.min(1.5, pose.seat * 3.5) + Math.max(0, -side * pose.stride);
    const thigh = joint(hips, [side * 0.13, 0, 0], [-side * pose.stride - pose.crouch * 1.3 - pose.seated * 1.5, 0, 0]);
    add(thigh, ["box", [0.22, 0.38, 0.24], [0, -0.16, 0], "accent"]);
    add(joint(thigh, [0, -0.32, 0], [knee, 0, 0]), ["box", [0.2, 0.36, 0.22], [0, -0.16, 0], "accent"]);
    const raised = joint(chest, [side * 0.34, 0.53, 0], [-(side < 0 ? pose.rightArm : pose.leftArm), 0, 0]);
    const arm = joint(raised, [0, 0, 0], [0, 0, side * pose.armsOut]);
    add(arm, ["box", [0.15, 0.5, 0.17], [0, -0.21, 0], "color"]);
    add(arm, ["box", [0.14, 0.14, 0.15], [0, -0.52, 0], "skin"]);
    return joint(arm, [0, -0.55, 0], [Math.PI / 2, 0, 0]);
  });
}
