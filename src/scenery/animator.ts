/** Turns a frame into poses. What a figure shows eases towards what the simulation says, so that motions blend. */
import type { Setting } from "../engine/logic/world";
import type { Id } from "../engine/model/ids";
import { GAITS, GESTURES, type Gesture, type Motion } from "../engine/model/look";
import { FLAG, type Frame, POSE, STRIDE } from "../engine/simulation/frame";
import { turnBetween } from "../engine/space/geometry";
import type { Triple } from "./batch";
import { type Bulk, bulkOf } from "./bulk";
import { approach, GESTURE_POSES, type Pose, setWalking, standing } from "./figures/poses";
import type { FullLook } from "./looks";

export interface Shown {
  pose: Pose;
  heading: number;
  motion: Motion;
  /** Through a gesture, from 0 to 1. Absent for what goes on until it is stopped. */
  progress?: number;
}

/** What can be looked at or reached for. */
interface Mark extends Bulk {
  isCharacter: boolean;
  scale: number;
}

const FURTHEST_GLANCE = 1.3;
const FURTHEST_REACH = 1.5;
/** Beyond an arm's length, in metres, a figure leans in to touch something. */
const ARM = 0.6;
/** The furthest that it leans. */
const STRETCH = 1.5;
const HANDLING_HEIGHT = 1.2;
const HANDING_HEIGHT = 1.15;
const HALFWAY: Gesture[] = ["give", "take"];

export class Animator {
  private readonly shown: (Shown | undefined)[] = [];

  private readonly marks: (Mark | undefined)[] = [];
  private readonly doors: Set<Id | undefined>;

  constructor(
    private readonly setting: Setting,
    private readonly looks: FullLook[],
  ) {
    this.doors = new Set(setting.space.doorways.map(({ door }) => door));
  }

  private measure(entity: number): Mark {
    const { id, object, character } = this.setting.entities[entity];
    const look = this.looks[entity];
    const isGroup = !object?.position && !character && look.shape === "parcel";
    const size = this.doors.has(id) ? { radius: 0.7 } : isGroup && { height: 1.7 };
    return { ...bulkOf(look), ...size, scale: look.scale, isCharacter: character };
  }

  private markOf(entity: number): Mark {
    return (this.marks[entity] ??= this.measure(entity));
  }

  /** A point of what an entity attends to, from between its feet and at its scale. Hands go to the near side of it. */
  private aim({ poses }: Frame, entity: number, other: number, use: Gesture | "gaze"): Triple | undefined {
    if (other < 0) return undefined;
    const seen = poses[other * STRIDE + POSE.holder] >= 0 ? poses[other * STRIDE + POSE.holder] : other;
    if (seen === entity) return undefined;
    const at = entity * STRIDE;
    const to = seen * STRIDE;
    const { height, radius, isCharacter } = this.markOf(seen);
    const { scale } = this.markOf(entity);
    const east = poses[to + POSE.x] - poses[at + POSE.x];
    const south = poses[to + POSE.z] - poses[at + POSE.z];
    const sin = Math.sin(poses[at + POSE.heading]);
    const cos = Math.cos(poses[at + POSE.heading]);
    const gap = Math.sqrt(east * east + south * south);
    const posture = poses[to + POSE.posture] < 0 ? undefined : GESTURES[poses[to + POSE.posture]];
    const tall = posture === "lie" ? 0.35 : posture === "cower" || posture === "bound" ? height * 0.6 : height;
    const isHanding = isCharacter && posture !== "lie" && use !== "gaze" && HALFWAY.includes(use);
    const inset = use === "gaze" || isCharacter ? 0 : Math.min(Math.max(0, radius - 0.45), gap - ARM);
    const share = (isHanding ? 0.5 : 1 - Math.max(0, inset) / Math.max(gap, 0.01)) / scale;
    const y = isHanding
      ? HANDING_HEIGHT
      : isCharacter
        ? tall * (use === "aim" ? 0.72 : 0.86)
        : use === "gaze"
          ? tall * 0.85
          : Math.min(tall, HANDLING_HEIGHT);
    return [(east * cos - south * sin) * share, y / scale, (east * sin + south * cos) * share];
  }

  private wanted(frame: Frame, entity: number, isFar: boolean): Shown {
    const { poses, time } = frame;
    const at = entity * STRIDE;
    const seconds = time / 1000 + entity * 0.77;
    // At the very start nothing has begun, so that a stopped preview shows the world at rest.
    const gait = time > 0 && poses[at + POSE.gait] >= 0 ? GAITS[poses[at + POSE.gait]] : undefined;
    const isActing = time > 0 && poses[at + POSE.gesture] >= 0;
    const code = isActing ? poses[at + POSE.gesture] : gait ? -1 : poses[at + POSE.posture];
    const gesture = code >= 0 ? GESTURES[code] : undefined;
    const pose = standing();
    pose.time = seconds;
    if (gait) setWalking(pose, gait, poses[at + POSE.speed], poses[at + POSE.travelled]);
    else pose.turn = Math.sin(seconds * 0.5) * 0.3;

    const gaze = time > 0 && !isFar ? this.aim(frame, entity, poses[at + POSE.gaze], "gaze") : undefined;
    if (gaze) {
      const { height, scale } = this.markOf(entity);
      pose.turn = Math.max(-FURTHEST_GLANCE, Math.min(FURTHEST_GLANCE, Math.atan2(gaze[0], gaze[2])));
      pose.nod = Math.max(
        -0.5,
        Math.min(0.5, Math.atan2((height / scale) * 0.86 - gaze[1], Math.hypot(gaze[0], gaze[2]) + 0.4)),
      );
    }
    if (gesture) {
      Object.assign(pose, GESTURE_POSES[gesture](isActing ? poses[at + POSE.progress] : 1, seconds));
      pose.swing = 0;
      const target = pose.rightReach > 0 ? this.aim(frame, entity, poses[at + POSE.focus], gesture) : undefined;
      const gap = target ? Math.hypot(target[0], target[2]) : 0;
      if (target && Math.abs(Math.atan2(target[0], target[2])) < FURTHEST_REACH) {
        pose.target = target;
        if (gap < STRETCH && gesture !== "aim") pose.lean = Math.max(pose.lean, Math.min(0.6, (gap - ARM * 0.8) * 1.3));
      } else if (gesture === "aim") pose.target = [0, 1.35, 5];
      else if (gesture === "crouch") pose.target = [0, 0.15, 0.6];
    }
    if (poses[at + POSE.seat] >= 0 && gesture !== "lie")
      Object.assign(pose, { seated: 1, seat: poses[at + POSE.seat], crouch: 0 });
    if (poses[at + POSE.flags] & FLAG.speaking) pose.mouth = 0.6 + Math.sin(seconds * 17) * 0.4;
    const motion = gesture ?? gait ?? (pose.seated ? "sit" : "idle");
    return {
      pose,
      heading: poses[at + POSE.heading],
      motion: motion === "walk" && pose.bound > 0.5 ? "run" : motion,
      progress: isActing ? poses[at + POSE.progress] : undefined,
    };
  }

  /** `share` is how much of the way to go since the last frame. From far off, neither blending nor a glance would show. */
  ease(frame: Frame, entity: number, share: number, isFar = false): Shown {
    const wanted = this.wanted(frame, entity, isFar);
    if (isFar) {
      this.shown[entity] = undefined;
      return wanted;
    }
    const isNew = this.shown[entity] === undefined;
    const shown = (this.shown[entity] ??= { ...wanted, pose: standing() });
    approach(shown.pose, wanted.pose, isNew ? 1 : share);
    shown.heading += turnBetween(shown.heading, wanted.heading) * share;
    shown.motion = wanted.motion;
    shown.progress = wanted.progress;
    return shown;
  }
}
