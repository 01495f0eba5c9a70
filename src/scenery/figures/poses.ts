/** What each motion does with a body, in terms that any body plan can follow. */
import type { Gait, Gesture } from "../../engine/model/look";
import type { Triple } from "../batch";

/** Angles are in radians, and the rest go from 0 to 1 unless they say otherwise. */
export interface Pose {
  /** From each shoulder, in arm's lengths: outwards, up and forwards. */
  right: Triple;
  left: Triple;
  /** How far each hand leaves that place for the `target`, which is in metres from between the feet. */
  rightReach: number;
  leftReach: number;
  target: Triple;
  /** How far down a held thing points. */
  wrist: number;
  lean: number;
  twist: number;
  crouch: number;
  seated: number;
  /** The height of the seat, in metres. */
  seat: number;
  fallen: number;
  turn: number;
  nod: number;
  mouth: number;
  /** How many metres a foot swings either way, how much the arms go with it, and how much of a run it is. */
  stride: number;
  swing: number;
  bound: number;
  /** Where in its cycle the walk is. */
  phase: number;
  /** In seconds, for whatever sways by itself. */
  time: number;
}

export const standing = (): Pose => ({
  right: [0.12, -0.95, 0.08],
  left: [0.12, -0.95, 0.08],
  rightReach: 0,
  leftReach: 0,
  target: [0, 1.2, 0.65],
  wrist: 0.9,
  lean: 0,
  twist: 0,
  crouch: 0,
  seated: 0,
  seat: 0,
  fallen: 0,
  turn: 0,
  nod: 0,
  mouth: 0,
  stride: 0,
  swing: 0,
  bound: 0,
  phase: 0,
  time: 0,
});

const both = (hand: Triple): Partial<Pose> => ({ right: hand, left: hand });
const wave = (time: number, speed: number, size: number): number => Math.sin(time * speed) * size;
const OFFERING: Partial<Pose> = { rightReach: 1, leftReach: 0.75, wrist: 0, lean: 0.08 };
const LYING: Partial<Pose> = { fallen: 1, right: [0.85, 0.3, -0.1], left: [0.7, -0.6, -0.1], turn: 0.6, wrist: 1.4 };

/** Each is given how far through the gesture it is, from 0 to 1, and the time in seconds. */
export const GESTURE_POSES: Record<Gesture, (progress: number, time: number) => Partial<Pose>> = {
  talk: (_, time) => ({
    right: [0.25, -0.6 + wave(time, 4, 0.1), 0.35],
    left: [0.35 + wave(time, 3, 0.15), -0.3 + wave(time, 5, 0.15), 0.55],
    nod: wave(time, 6, 0.07),
    mouth: 0.6 + wave(time, 17, 0.4),
  }),
  point: (_, time) => ({
    left: [0.65, 0.15, 0.7 + wave(time, 9, 0.08)],
    right: [0.25, -0.6, 0.05],
    lean: 0.08,
    twist: -0.25,
  }),
  reach: (_, time) => ({
    ...both([0, -0.2, 0.6]),
    rightReach: 0.88 + wave(time, 7, 0.12),
    leftReach: 0.88 - wave(time, 7, 0.12),
  }),
  give: (progress) => (progress < 0.8 ? OFFERING : {}),
  take: (progress) =>
    progress < 0.72 ? { ...OFFERING, leftReach: 1, lean: 0.14 } : { ...both([-0.25, -0.4, 0.5]), wrist: 0, nod: 0.35 },
  press: (progress) => ({
    right: [0, 0, 0.5],
    rightReach: progress > 0.2 && progress < 0.9 ? 1 : 0.5,
    wrist: 0,
    twist: 0.2,
  }),
  aim: () => ({ rightReach: 1, leftReach: 0.9, wrist: 0, lean: 0.05, crouch: 0.08 }),
  "aim-up": () => ({ right: [0.3, 0.95, 0.2], left: [0.45, -0.55, 0.3], wrist: -1.4, lean: -0.1, mouth: 0.7 }),
  strike: (progress) =>
    progress < 0.45
      ? { right: [0.3, 0.9, 0.05], left: [0.1, -0.2, 0.7], wrist: -1.5, lean: -0.12, twist: -0.4 }
      : { rightReach: 1, left: [0.4, -0.6, -0.4], wrist: 0.1, lean: 0.3, twist: 0.45, crouch: 0.15 },
  throw: (progress) =>
    progress < 0.45
      ? { right: [0.35, 0.5, -0.55], left: [0.1, 0, 0.9], wrist: -1.6, lean: -0.18, twist: -0.6 }
      : { right: [0, 0.25, 0.97], left: [0.3, -0.7, -0.4], wrist: 0, lean: 0.28, twist: 0.4 },
  catch: (progress) =>
    progress < 0.85
      ? { ...both([-0.15, 0.25, 0.9]), wrist: 0, crouch: 0.12 }
      : { ...both([-0.3, -0.35, 0.45]), wrist: 0, lean: -0.1 },
  dig: (_, time) => {
    const thrust = Math.sin(time * 4.5);
    return {
      right: [-0.2, -0.55 - thrust * 0.15, 0.35 + thrust * 0.2],
      left: [-0.6, -0.55 - thrust * 0.2, 0.6 + thrust * 0.2],
      wrist: 0.45 + thrust * 0.45,
      lean: 0.4 + thrust * 0.22,
      crouch: 0.2 + thrust * 0.12,
    };
  },
  write: (_, time) => ({
    right: [-0.2 + wave(time, 11, 0.08), -0.35, 0.72],
    left: [0, -0.4, 0.75],
    lean: 0.42,
    nod: 0.4,
    wrist: 0,
  }),
  crouch: (_, time) => ({
    ...both([-0.1, -0.35, 0.7]),
    rightReach: 0.85 + wave(time, 6, 0.1),
    crouch: 1,
    lean: 0.6,
    nod: 0.2,
    wrist: 0.2,
  }),
  cower: (_, time) => ({
    ...both([-0.05, 0.72, 0.25]),
    crouch: 0.95,
    lean: 0.55,
    nod: 0.4,
    twist: wave(time, 30, 0.03),
    mouth: 0.6,
  }),
  "hands-up": () => ({ ...both([0.45, 0.82, 0.12]), wrist: -1.3, lean: -0.08, mouth: 0.8 }),
  drink: () => ({ right: [-0.32, 0.3, 0.52], wrist: -0.9, nod: -0.35, lean: -0.06 }),
  "look-around": (_, time) => ({
    left: [-0.2, 0.72, 0.45],
    turn: wave(time, 2.1, 0.7),
    twist: wave(time, 2.1, 0.3),
    lean: 0.1,
  }),
  sit: () => ({ ...both([-0.1, -0.7, 0.5]), seated: 1 }),
  bound: () => ({ ...both([-0.3, -0.75, -0.4]), seated: 1, nod: 0.3, wrist: 1.5 }),
  fall: (progress) =>
    progress < 0.15
      ? { ...both([0.7, 0.3, 0.2]), lean: -0.3, nod: -0.4, crouch: 0.25, mouth: 1 }
      : { ...LYING, fallen: Math.min(1, ((progress - 0.15) / 0.55) ** 1.5) },
  lie: () => LYING,
};

/** A walk turns into a run between these speeds, in metres a second. */
const BRISK = 2.8;
const RUNNING = 4.2;

const CREEPING: Triple = [0.15, -0.25, 0.55];

export function setWalking(pose: Pose, gait: Gait, speed: number, travelled: number): void {
  const isSneak = gait === "sneak";
  const cycle = isSneak ? 1.3 : 0.9 + 0.38 * Math.min(speed, 6);
  const bound = gait === "run" ? 1 : Math.max(0, Math.min(1, (speed - BRISK) / (RUNNING - BRISK)));
  pose.stride = Math.min(0.46, cycle / 4.4);
  pose.phase = (travelled / cycle) * Math.PI * 2;
  pose.right = pose.left = isSneak ? CREEPING : [0.12, -0.9 + bound * 0.42, 0.08 + bound * 0.15];
  if (isSneak) Object.assign(pose, { crouch: 0.42, lean: 0.4, nod: -0.3, wrist: -0.6, swing: 0.25 });
  else {
    pose.swing = 1;
    pose.bound = bound;
    pose.lean = 0.05 + bound * 0.25;
  }
}

function approachPoint(point: Triple, to: Triple, share: number): void {
  for (let axis = 0; axis < 3; axis++) point[axis] += (to[axis] - point[axis]) * share;
}

/** Moves a pose a share of the way to another. It is spelt out field by field because a crowd does it every frame. */
export function approach(pose: Pose, to: Pose, share: number): void {
  approachPoint(pose.right, to.right, share);
  approachPoint(pose.left, to.left, share);
  approachPoint(pose.target, to.target, share);
  pose.rightReach += (to.rightReach - pose.rightReach) * share;
  pose.leftReach += (to.leftReach - pose.leftReach) * share;
  pose.wrist += (to.wrist - pose.wrist) * share;
  pose.lean += (to.lean - pose.lean) * share;
  pose.twist += (to.twist - pose.twist) * share;
  pose.crouch += (to.crouch - pose.crouch) * share;
  pose.seated += (to.seated - pose.seated) * share;
  pose.seat += (to.seat - pose.seat) * share;
  pose.turn += (to.turn - pose.turn) * share;
  pose.nod += (to.nod - pose.nod) * share;
  pose.mouth += (to.mouth - pose.mouth) * share;
  pose.stride += (to.stride - pose.stride) * share;
  pose.swing += (to.swing - pose.swing) * share;
  pose.bound += (to.bound - pose.bound) * share;
  // Lying down and getting up take longer than the rest.
  pose.fallen += (to.fallen - pose.fallen) * (1 - Math.sqrt(1 - share));
  if (to.stride > 0) pose.phase = to.phase;
  pose.time = to.time;
}
