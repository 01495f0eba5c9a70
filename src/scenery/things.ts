/** Draws one object or door. */
import { Matrix4, Vector3 } from "three";
import { lookup } from "../engine/model/ids";
import { distance, headingTo } from "../engine/space/geometry";
import { type Doorway, swingOf } from "../engine/space/space";
import { joint, type Palette, type Part, type Pen, type Piece, pieceOf } from "./batch";
import { bulkOf } from "./bulk";
import { DOOR_HEIGHT, WALL_TOP } from "./cutaway";
import { bodyPlanOf } from "./figures/body-plans";
import { type Pose, standing } from "./figures/poses";
import { BONE, bones, type Costume } from "./figures/skeleton";
import type { FullLook } from "./looks";
import { type Model, modelOf } from "./models";
import { PROPS } from "./props";

const LAMP_ON = "#4dff88";
/** In metres. */
const SPECK = 0.29;

export interface Showing extends Costume {
  pose?: Pose;
  isLit?: boolean;
  /** It is so far off that its smallest parts would not show. */
  isFar?: boolean;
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

/** A look's pieces, kept for as long as it is shown the same way. */
const dressed = new WeakMap<FullLook, { key: number; model?: Model; pieces: { bone: number; piece: Piece }[] }>();

function piecesOf(look: FullLook, showing: Showing): { bone: number; piece: Piece }[] {
  const { tint = -1, isLit = false, isMasked = false, isBound = false, isFar = false } = showing;
  const key = tint * 16 + Number(isFar) * 8 + Number(isLit) * 4 + Number(isMasked) * 2 + Number(isBound);
  const known = dressed.get(look);
  const model = modelOf(look);
  if (known?.key === key && known.model === model) return known.pieces;
  const palette = paletteOf(look, showing);
  const parts: [number, Part[]][] = bodyPlanOf(look)?.partsOf(look, showing) ?? [
    [BONE.root, model?.parts ?? lookup(PROPS, look.shape) ?? PROPS.parcel],
  ];
  const shows = ([, size]: Part): boolean => !isFar || Math.max(...size) * look.scale > SPECK;
  const pieces = parts.flatMap(([bone, some]) =>
    some.filter(shows).map((part) => ({ bone, piece: pieceOf(part, palette) })),
  );
  // A batch is quickest with one solid after another.
  pieces.sort((a, b) => String(a.piece.solid).localeCompare(String(b.piece.solid)));
  dressed.set(look, { key, model, pieces });
  return pieces;
}

/** What has no limbs acts with its whole body. */
export function wholeBody(ground: Matrix4, { scale }: FullLook, pose: Pose): Matrix4 {
  const lift =
    Math.abs(Math.sin(pose.phase)) * pose.stride * 0.3 + Math.max(0, pose.right[1]) * 0.3 * (1 - pose.fallen);
  return joint(
    ground,
    [0, lift + pose.fallen * 0.25, 0],
    [pose.lean - (pose.fallen * Math.PI) / 2, pose.turn * 0.5, 0],
    scale,
  );
}

const scaled = new Matrix4();
const size = new Vector3();

export function drawThing(pen: Pen, ground: Matrix4, look: FullLook, showing: Showing = {}): void {
  const plan = bodyPlanOf(look);
  const { pose } = showing;
  scaled.copy(ground).scale(size.setScalar(look.scale));
  if (plan) plan.move(scaled, pose ?? standing(), look);
  else bones[BONE.root].copy(pose ? wholeBody(ground, look, pose) : scaled);
  for (const { bone, piece } of piecesOf(look, showing)) pen.put(bones[bone], piece);
}

/** The right hand and the left of what was last drawn. Without any, it has what it carries in front of it. */
export function handsOf(ground: Matrix4, look: FullLook): Matrix4[] {
  if (bodyPlanOf(look))
    return [BONE.rightHand, BONE.leftHand].map((hand) => bones[hand].clone().scale(size.setScalar(1 / look.scale)));
  const { radius, height } = bulkOf(look);
  return [-1, 1].map((side) => joint(ground, [side * 0.25, Math.min(1, height * 0.7), radius]));
}

/** `swing` goes from 0, shut, to 1. */
export function drawDoor(pen: Pen, doorway: Doorway, look: FullLook, swing: number, isOpen: boolean): void {
  const { opening } = doorway;
  const palette = paletteOf(look);
  const width = distance(...opening) - 0.2;
  const along = headingTo(...opening);
  const hinge = joint(undefined, [opening[0][0], 0, opening[0][1]], [0, along, 0]);
  for (const z of [0.03, width + 0.17])
    pen.add(hinge, ["box", [0.3, DOOR_HEIGHT + 0.1, 0.16], [0, DOOR_HEIGHT / 2 + 0.05, z], WALL_TOP]);
  const leaf = joint(hinge, [0, 0, 0.1], [0, swing * swingOf(doorway), 0]);
  if (modelOf(look)) drawThing(pen, joint(leaf, [0, 0, width / 2], [0, Math.PI / 2, 0]), look);
  else if (look.shape === "round-door") {
    pen.add(leaf, ["tube", [width, 0.34, width], [0, width / 2, width / 2], "color", [0, 0, Math.PI / 2]], palette);
    pen.add(leaf, ["tube", [0.7, 0.56, 0.7], [0, width / 2, width / 2], "#d9b04a", [0, 0, Math.PI / 2]]);
  } else {
    pen.add(leaf, ["box", [0.1, DOOR_HEIGHT, width], [0, DOOR_HEIGHT / 2, width / 2], "color"], palette);
    pen.add(leaf, ["box", [0.2, 0.2, 0.16], [0, 1.1, width - 0.2], isOpen ? LAMP_ON : "#e0483e"]);
  }
}
