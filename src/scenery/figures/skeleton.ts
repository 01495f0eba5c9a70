/**
 * One frame of reference for each bone, written afresh for every figure that is drawn, so that a crowd allocates nothing.
 * A figure faces +z, and its right is -x. A limb is three bones in a row, and each of the first two hangs down its -y.
 */
import { Matrix4, Vector3 } from "three";
import type { Part, Triple } from "../batch";
import type { FullLook } from "../looks";
import type { Pose } from "./poses";

export const BONE = {
  root: 0,
  hips: 1,
  chest: 2,
  head: 3,
  eyes: 4,
  mouth: 5,
  rightArm: 6,
  rightHand: 8,
  leftArm: 9,
  leftHand: 11,
  rightLeg: 12,
  leftLeg: 15,
  tail: 18,
} as const;

export const bones = Array.from({ length: BONE.tail + 1 }, () => new Matrix4());

export interface Costume {
  isMasked?: boolean;
  isBound?: boolean;
}

export interface BodyPlan {
  /** In metres, at a scale of 1. */
  heightOf(look: FullLook): number;
  partsOf(look: FullLook, costume: Costume): [bone: number, parts: Part[]][];
  /** Sets `bones`. `ground` is where it stands, at the look's scale. */
  move(ground: Matrix4, pose: Pose, look: FullLook): void;
}

/** The same parts on a bone of the right side, which is -1, and on its twin of the left. */
export const pair = (right: number, parts: (side: number) => Part[]): [number, Part[]][] => [
  [right, parts(-1)],
  [right + 3, parts(1)],
];

/** Sets a bone to its parent times a frame, given by its three axes and its origin. */
function place(bone: number, { elements: a }: Matrix4, x: Vector3, y: Vector3, z: Vector3, origin: Vector3): Matrix4 {
  const out = bones[bone].elements;
  for (let row = 0; row < 3; row++) {
    const i = a[row];
    const j = a[row + 4];
    const k = a[row + 8];
    out[row] = i * x.x + j * x.y + k * x.z;
    out[row + 4] = i * y.x + j * y.y + k * y.z;
    out[row + 8] = i * z.x + j * z.y + k * z.z;
    out[row + 12] = i * origin.x + j * origin.y + k * origin.z + a[row + 12];
  }
  return bones[bone];
}

const [along, bend, axis, up, front, at] = Array.from({ length: 6 }, () => new Vector3());

/** Turns by `yaw`, then `pitch`, then `roll`. A positive pitch tips the top forwards. */
export function hinge(
  bone: number,
  parent: Matrix4,
  x: number,
  y: number,
  z: number,
  pitch = 0,
  yaw = 0,
  roll = 0,
): Matrix4 {
  const a = Math.cos(pitch);
  const b = Math.sin(pitch);
  const c = Math.cos(yaw);
  const d = Math.sin(yaw);
  const e = Math.cos(roll);
  const f = Math.sin(roll);
  axis.set(c * e + d * f * b, a * f, c * f * b - d * e);
  up.set(d * e * b - c * f, a * e, d * f + c * e * b);
  return place(bone, parent, axis, up, front.set(a * d, -b, a * c), at.set(x, y, z));
}

/** A bone that only opens and shuts, as an eye does. */
export function shutter(bone: number, parent: Matrix4, y: number, z: number, openness: number): void {
  place(bone, parent, axis.set(1, 0, 0), up.set(0, openness, 0), front.set(0, 0, 1), at.set(0, y, z));
}

/** Bends two bones of one `length` from a `root`, towards `pole`, so that the third is at `offset` from it, or as near as they reach. */
export function limb(
  first: number,
  parent: Matrix4,
  root: Vector3,
  offset: Vector3,
  length: number,
  pole: Vector3,
  pitch = 0,
): void {
  const half = Math.max(0.1 * length, Math.min(offset.length() / 2, length * 0.999));
  along.copy(offset).normalize();
  bend.copy(pole).addScaledVector(along, -pole.dot(along)).normalize();
  axis.crossVectors(along, bend);
  const cos = half / length;
  const sin = Math.sqrt(1 - cos * cos);
  at.copy(root);
  for (let segment = 0; segment < 2; segment++) {
    up.copy(along)
      .multiplyScalar(-cos)
      .addScaledVector(bend, segment === 0 ? -sin : sin);
    place(first + segment, parent, axis, up, front.crossVectors(axis, up), at);
    at.addScaledVector(up, -length);
  }
  up.set(0, Math.cos(pitch), Math.sin(pitch));
  place(first + 2, parent, axis.set(1, 0, 0), up, front.set(0, -up.z, up.y), at);
}

const [start, reach, aim, pole] = Array.from({ length: 4 }, () => new Vector3());
const inverse = new Matrix4();
/** Two hands that reach for one point stop this far either side of it. */
const GRIP = 0.07;

/** Puts the hands where the pose has them. `shoulder` is the left one's place on the chest. */
export function arms(ground: Matrix4, pose: Pose, shoulder: Triple, length: number): void {
  const chest = bones[BONE.chest];
  if (pose.rightReach + pose.leftReach > 0.01)
    aim.fromArray(pose.target).applyMatrix4(ground).applyMatrix4(inverse.copy(chest).invert());
  for (let side = -1; side <= 1; side += 2) {
    const hand = side < 0 ? pose.right : pose.left;
    const share = side < 0 ? pose.rightReach : pose.leftReach;
    const swing = Math.sin(pose.phase) * pose.swing * pose.stride * side * 0.9;
    start.set(shoulder[0] * side, shoulder[1], shoulder[2]);
    reach.set(hand[0] * side, hand[1], hand[2] - swing).multiplyScalar(length * 2);
    if (share > 0.01)
      reach.lerp(
        pole
          .copy(aim)
          .setX(aim.x + side * GRIP * pose.leftReach)
          .sub(start)
          .clampLength(0, length * 2),
        share,
      );
    limb(
      side < 0 ? BONE.rightArm : BONE.leftArm,
      chest,
      start,
      reach,
      length,
      pole.set(side * 0.7, -0.5, -0.6),
      pose.wrist - pose.lean,
    );
  }
}

/** How far forwards, and how high, a foot is at a point in the walk. */
export function footfall(out: Vector3, { stride, bound }: Pose, phase: number): Vector3 {
  return out.set(0, Math.max(0, Math.cos(phase)) * stride * (0.4 + bound * 0.5), Math.sin(phase) * stride);
}

/** Tips the root over, turning as it goes so that it falls clear of whoever is in front or behind. */
export function topple(ground: Matrix4, { fallen }: Pose, height: number, thickness: number): Matrix4 {
  return hinge(
    BONE.root,
    ground,
    (fallen * height) / 2.2,
    fallen * thickness,
    0,
    (-fallen * Math.PI) / 2,
    (Math.min(1, fallen * 2) * Math.PI) / 2,
  );
}

/** Eyes blink, and are shut in someone who is down. */
export const eyesOf = ({ time, fallen }: Pose): number => (fallen > 0.6 || time % 4.3 > 4.18 ? 0.2 : 1);
