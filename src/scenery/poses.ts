import type { Gesture } from "../engine/model/project";

/** A figure's joints, in radians. An arm at 0 hangs down, at π/2 points ahead, and at π points up. */
export interface Pose {
  rightArm: number;
  leftArm: number;
  armsOut: number;
  stride: number;
  lean: number;
  /** From 0, standing, to 1. */
  crouch: number;
  fallen: number;
  seated: number;
  /** The height of the seat, in metres. */
  seat: number;
  headTurn: number;
}

export const STANDING: Pose = {
  rightArm: 0,
  leftArm: 0,
  armsOut: 0.1,
  stride: 0,
  lean: 0,
  crouch: 0,
  fallen: 0,
  seated: 0,
  seat: 0,
  headTurn: 0,
};

export const seatedPose = (seat: number): Partial<Pose> => ({ seated: 1, seat, crouch: 0 });

/** Each is given how far through the gesture it is, from 0 to 1, and the time in seconds. */
export const GESTURE_POSES: Record<Gesture, (progress: number, time: number) => Partial<Pose>> = {
  talk: (_, time) => ({
    rightArm: 0.9 + 0.35 * Math.sin(time * 6),
    leftArm: 0.5 + 0.25 * Math.cos(time * 5),
    armsOut: 0.3,
  }),
  point: () => ({ rightArm: 1.65, armsOut: 0.25 }),
  reach: (_, time) => ({
    rightArm: 1.3 + 0.2 * Math.sin(time * 7),
    leftArm: 1.3 - 0.2 * Math.sin(time * 7),
    lean: 0.15,
  }),
  give: () => ({ rightArm: 1.25, leftArm: 1.1, armsOut: -0.1, lean: 0.12 }),
  take: (progress) => ({ rightArm: progress < 0.6 ? 1.35 : 0.5, lean: 0.15 }),
  press: (progress) => ({ rightArm: 1.2 + 0.3 * Math.sin(progress * Math.PI), lean: 0.2 }),
  aim: () => ({ rightArm: 1.57, leftArm: 1.45, armsOut: -0.3 }),
  "aim-up": () => ({ rightArm: 2.95, lean: -0.08 }),
  strike: (progress) => (progress < 0.55 ? { rightArm: 3.1, lean: -0.2 } : { rightArm: 0.8, lean: 0.4 }),
  crouch: () => ({ crouch: 1, lean: 0.45, rightArm: 1, leftArm: 0.8 }),
  cower: () => ({ crouch: 0.9, lean: 0.5, rightArm: 2.8, leftArm: 2.8, armsOut: 0.2 }),
  "hands-up": () => ({ rightArm: 3, leftArm: 3, armsOut: 0.35 }),
  drink: () => ({ rightArm: 2.35, armsOut: -0.35, lean: -0.1 }),
  "look-around": (_, time) => ({ headTurn: Math.sin(time * 2.1) * 0.95, rightArm: 2.2, armsOut: -0.15 }),
  sit: () => seatedPose(0),
  lie: () => ({ fallen: 1, armsOut: 0.7 }),
};

export function walkingPose(time: number): Partial<Pose> {
  const swing = Math.sin(time * 11);
  return { stride: swing * 0.7, rightArm: swing * 0.6, leftArm: -swing * 0.6, lean: 0.1 };
}

/** Moves `pose` a share of the way towards `target`. */
export function blend(pose: Pose, target: Pose, share: number): Pose {
  const mix = (name: keyof Pose): number => pose[name] + (target[name] - pose[name]) * share;
  return {
    rightArm: mix("rightArm"),
    leftArm: mix("leftArm"),
    armsOut: mix("armsOut"),
    stride: mix("stride"),
    lean: mix("lean"),
    crouch: mix("crouch"),
    fallen: mix("fallen"),
    seated: mix("seated"),
    seat: mix("seat"),
    headTurn: mix("headTurn"),
  };
}
