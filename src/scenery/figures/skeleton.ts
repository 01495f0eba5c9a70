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

const local = new Matrix4();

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
  const a = Math.cos(pitch),
    b = Math.sin(pitch),
    c = Math.cos(yaw),
    d = Math.sin(yaw),
    e = Math.cos(roll),
    f = Math.sin(roll);
  local.set(
    c * e + d * f * b,
    d * e * b - c * f,
    a * d,
    x,
    a * f,
    a * e,
    -b,
    y,
    c * f * b - d * e,
    d * f + c * e * b,
    a * c,
    z,
    0,
    0,
    0,
    1,
  );
  return bones[bone].multiplyMatrices(parent, local);
}

/** A bone that only opens and shuts, as an eye does. */
export function shutter(bone: number, parent: Matrix4, y: number, z: number, openness: number): void {
  bones[bone].multiplyMatrices(parent, local.makeScale(1, openness, 1).setPosition(0, y, z));
}

const [along, bend, axis, up, front] = Array.from({ length: 5 }, () => new Vector3());

function segment(bone: number, parent: Matrix4, x: number, y: number, z: number): void {
  front.crossVectors(axis, up.normalize());
  local.set(axis.x, up.x, front.x, x, axis.y, up.y, front.y, y, axis.z, up.z, front.z, z, 0, 0, 0, 1);
  bones[bone].multiplyMatrices(parent, local);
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
  const out = Math.sqrt(length * length - half * half);
  up.copy(along).multiplyScalar(-half).addScaledVector(bend, -out);
  const x = root.x - up.x,
    y = root.y - up.y,
    z = root.z - up.z;
  segment(first, parent, root.x, root.y, root.z);
  up.copy(along).multiplyScalar(-half).addScaledVector(bend, out);
  segment(first + 1, parent, x, y, z);
  hinge(
    first + 2,
    parent,
    root.x + along.x * half * 2,
    root.y + along.y * half * 2,
    root.z + along.z * half * 2,
    pitch,
  );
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
