/** Fills a batch with one frame of the simulation: the walls, the doors, the things and the people. */
import type { Matrix4 } from "three";
import type { Setting } from "../engine/logic/world";
import { GESTURES } from "../engine/model/project";
import { FLAG, type Frame, POSE, STRIDE } from "../engine/simulation/frame";
import { turnBetween } from "../engine/space/geometry";
import { type FullLook, fullLook } from "./looks";
import { type Batch, joint } from "./batch";
import { blend, GESTURE_POSES, type Pose, seatedPose, STANDING, walkingPose } from "./poses";
import { PAWN } from "./props";
import { drawDoor, drawThing, drawWall, paletteOf } from "./things";

const BLEND_MS = 70;
const FURTHEST_GLANCE = 1.3;

/** What a figure shows now, which eases towards what the simulation says. */
interface Shown {
  pose: Pose;
  heading: number;
}

export class Painter {
  private readonly looks: FullLook[];
  private readonly doors: Set<number | undefined>;
  private readonly shown = new Map<number, Shown>();
  private readonly swings: number[] = [];
  private lastTime = 0;

  constructor(
    private readonly setting: Setting,
    private readonly batch: Batch<number>,
  ) {
    this.looks = setting.entities.map(({ id, object, area }) => fullLook(setting.source.kinds, id, object ?? area));
    this.doors = new Set(setting.space.doorways.map(({ door }) => setting.entityById.get(door ?? "")?.index));
  }

  paint(frame: Frame): void {
    const { batch, setting } = this;
    const elapsed = frame.time - this.lastTime;
    const ease = elapsed < 0 || frame.time === 0 || frame.status !== "running" ? 1 : 1 - Math.exp(-elapsed / BLEND_MS);
    this.lastTime = frame.time;
    batch.begin();
    for (const wall of setting.space.walls) drawWall(batch, wall);
    this.paintDoors(frame, ease);
    const hands = new Map<number, Matrix4[] | undefined>();
    const read = (entity: number, field: keyof typeof POSE): number => frame.poses[entity * STRIDE + POSE[field]];
    for (const { index, object, character } of setting.entities) {
      const flags = read(index, "flags");
      if (!object || this.doors.has(index) || !(flags & FLAG.present) || read(index, "holder") >= 0) continue;
      batch.owner = index;
      const shown = character ? this.ease(index, frame, ease) : undefined;
      const ground = joint(
        undefined,
        [read(index, "x"), 0, read(index, "z")],
        [0, shown?.heading ?? read(index, "heading"), 0],
      );
      const tint = read(index, "tint") < 0 ? undefined : read(index, "tint");
      const showing = {
        pose: shown?.pose,
        isLit: (flags & FLAG.lit) !== 0,
        isMasked: (flags & FLAG.masked) !== 0,
        tint,
      };
      if (read(index, "level") === 1) this.paintStandIn(index, ground, shown);
      else hands.set(index, drawThing(batch, ground, this.looks[index], showing));
    }
    for (const { index } of setting.entities)
      if (read(index, "flags") & FLAG.present) this.paintCarried(index, hands.get(read(index, "holder")));
    batch.end();
  }

  private ease(entity: number, { poses, time }: Frame, share: number): Shown {
    const read = (field: keyof typeof POSE): number => poses[entity * STRIDE + POSE[field]];
    const isWalking = (read("flags") & FLAG.walking) !== 0 && time > 0;
    const code = read("gesture") >= 0 && time > 0 ? read("gesture") : isWalking ? -1 : read("posture");
    const seconds = time / 1000 + entity;
    const target = {
      ...STANDING,
      ...(isWalking ? walkingPose(seconds) : { headTurn: Math.sin(seconds * 0.5) * 0.25 }),
      ...(code >= 0 && GESTURE_POSES[GESTURES[code]](read("progress"), seconds)),
      ...(read("seat") >= 0 && seatedPose(read("seat"))),
      ...(read("gaze") !== 0 && { headTurn: Math.max(-FURTHEST_GLANCE, Math.min(FURTHEST_GLANCE, read("gaze"))) }),
    };
    const before = this.shown.get(entity) ?? { pose: target, heading: read("heading") };
    const shown = {
      pose: blend(before.pose, target, share),
      heading: before.heading + turnBetween(before.heading, read("heading")) * share,
    };
    this.shown.set(entity, shown);
    return shown;
  }

  /** At the lowest level people are pawns, and things are flat marks. */
  private paintStandIn(entity: number, ground: Matrix4, shown: Shown | undefined): void {
    const palette = paletteOf(this.looks[entity]);
    if (!shown) return this.batch.add(ground, ["box", [0.5, 0.06, 0.5], [0, 0.03, 0], "color"], palette);
    const frame = joint(ground, [0, shown.pose.fallen * 0.25, 0], [(-shown.pose.fallen * Math.PI) / 2, 0, 0], 1.12);
    for (const part of PAWN) this.batch.add(frame, part, palette);
  }

  /** Flat things are in a pocket. Long things are in the right hand, and bulky ones are in the left. */
  private paintCarried(entity: number, hands: Matrix4[] | undefined): void {
    const look = this.looks[entity];
    if (!hands || look.shape === "card") return;
    this.batch.owner = entity;
    if (["gun", "stick", "sword", "key"].includes(look.shape)) return void drawThing(this.batch, hands[0], look);
    drawThing(this.batch, joint(hands[1], [0.1, 0, 0.5], [-Math.PI / 2, 0, 0], 0.85), look);
    hands[1] = joint(hands[1], [0.1, -0.3, 0]);
  }

  private paintDoors({ open }: Frame, ease: number): void {
    const { batch, setting, swings } = this;
    for (const [i, doorway] of setting.space.doorways.entries()) {
      const entity = setting.entityById.get(doorway.door ?? "");
      if (!entity) continue;
      batch.owner = entity.index;
      const before = swings[i] ?? Number(open[i]);
      swings[i] = before + (Number(open[i]) - before) * (ease === 1 ? 1 : ease * 0.3);
      drawDoor(batch, doorway, this.looks[entity.index], swings[i], open[i]);
    }
  }
}
