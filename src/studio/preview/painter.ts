/** Fills a batch with one frame of the simulation: the walls, the doors, the things and the people. */
import type { Matrix4 } from "three";
import type { World } from "../../engine/logic/world";
import { lookup } from "../../engine/model/ids";
import { GESTURES, type Look } from "../../engine/model/project";
import { FLAG, type Frame, POSE, STRIDE } from "../../engine/simulation/frame";
import { between, distance, headingTo, turnBetween } from "../../engine/space/geometry";
import { fullLook } from "../ui/looks";
import { type Batch, joint } from "./batch";
import { drawFigure } from "./figure";
import { blend, GESTURE_POSES, type Pose, STANDING, walkingPose } from "./poses";
import { PAWN, PROPS } from "./props";

/** Walls are cut away at this height, so that every room can be seen into. Sight lines treat them as full height. */
const WALL_HEIGHT = 0.85;
const DOOR_HEIGHT = 1.7;
const [WALL, WALL_TOP, LAMP_ON] = ["#f3efe7", "#5b6170", "#4dff88"];
/** People are drawn a little larger than life, to be readable from above. */
const FIGURE_SIZE = 1.12;
const BLEND_MS = 70;

/** What a figure shows now, which eases towards what the simulation says. */
interface Shown {
  pose: Pose;
  heading: number;
}

export class Painter {
  private readonly looks: Required<Look>[];
  private readonly doors: Set<number | undefined>;
  private readonly shown = new Map<number, Shown>();
  private readonly swings: number[] = [];
  private lastTime = 0;

  constructor(
    private readonly world: World,
    private readonly batch: Batch,
  ) {
    this.looks = world.entities.map((entity) => fullLook(world, entity));
    this.doors = new Set(world.space.doorways.map(({ door }) => world.entityById.get(door ?? "")?.index));
  }

  paint(frame: Frame): void {
    const { batch, world } = this;
    const elapsed = frame.time - this.lastTime;
    const ease = elapsed < 0 || frame.time === 0 || frame.status !== "running" ? 1 : 1 - Math.exp(-elapsed / BLEND_MS);
    this.lastTime = frame.time;
    batch.begin();
    this.paintWalls();
    this.paintDoors(frame, ease);
    const hands = new Map<number, Matrix4[]>();
    const read = (entity: number, field: keyof typeof POSE): number => frame.poses[entity * STRIDE + POSE[field]];
    for (const { index, object, character } of world.entities) {
      if (!object || this.doors.has(index) || !(read(index, "flags") & FLAG.present) || read(index, "holder") >= 0)
        continue;
      batch.owner = index;
      const isCoarse = read(index, "level") === 1;
      const shown = character ? this.ease(index, frame, ease) : undefined;
      const ground = joint(
        undefined,
        [read(index, "x"), 0, read(index, "z")],
        [0, shown?.heading ?? read(index, "heading"), 0],
        shown ? FIGURE_SIZE : 1,
      );
      if (isCoarse) this.paintStandIn(index, ground, shown);
      else if (shown && this.looks[index].shape === "person")
        hands.set(
          index,
          drawFigure(batch, ground, this.looks[index], shown.pose, (read(index, "flags") & FLAG.masked) !== 0),
        );
      else this.paintProp(index, ground, (read(index, "flags") & FLAG.lit) !== 0);
    }
    for (const { index } of world.entities) this.paintCarried(index, hands.get(read(index, "holder")));
    batch.end();
  }

  private ease(entity: number, { poses, time }: Frame, share: number): Shown {
    const at = entity * STRIDE;
    const isWalking = (poses[at + POSE.flags] & FLAG.walking) !== 0;
    const code = poses[at + POSE.gesture] >= 0 ? poses[at + POSE.gesture] : isWalking ? -1 : poses[at + POSE.posture];
    const seconds = time / 1000 + entity;
    const gesture =
      code >= 0 && time > 0 ? GESTURE_POSES[GESTURES[code]](poses[at + POSE.progress], seconds) : undefined;
    const posture =
      time === 0 && poses[at + POSE.posture] >= 0 ? GESTURE_POSES[GESTURES[poses[at + POSE.posture]]](0, 0) : undefined;
    const idle = { headTurn: Math.sin(seconds * 0.5) * 0.25 };
    const target = { ...STANDING, ...(isWalking && time > 0 ? walkingPose(seconds) : idle), ...gesture, ...posture };
    const heading = poses[at + POSE.heading];
    const before = this.shown.get(entity) ?? { pose: target, heading };
    const shown = {
      pose: blend(before.pose, target, share),
      heading: before.heading + turnBetween(before.heading, heading) * share,
    };
    this.shown.set(entity, shown);
    return shown;
  }

  private paintProp(entity: number, ground: Matrix4, isLit: boolean): void {
    const look = this.looks[entity];
    const palette = { ...look, lamp: isLit ? LAMP_ON : look.color };
    for (const part of lookup(PROPS, look.shape) ?? PROPS.parcel) this.batch.add(ground, part, palette);
  }

  /** At the lowest level people are pawns, and things are flat marks. */
  private paintStandIn(entity: number, ground: Matrix4, shown: Shown | undefined): void {
    const look = this.looks[entity];
    if (!shown) return this.batch.add(ground, ["box", [0.5, 0.06, 0.5], [0, 0.03, 0], "color"], look);
    const frame = joint(ground, [0, shown.pose.fallen * 0.25, 0], [(-shown.pose.fallen * Math.PI) / 2, 0, 0]);
    for (const part of PAWN) this.batch.add(frame, part, look);
  }

  /** Flat things are in a pocket. The first other thing is in the right hand, and bulky ones are in the left. */
  private paintCarried(entity: number, hands: Matrix4[] | undefined): void {
    const { shape } = this.looks[entity];
    if (!hands || shape === "card") return;
    this.batch.owner = entity;
    if (shape === "gun" || shape === "stick") return this.paintProp(entity, hands[0], false);
    this.paintProp(entity, joint(hands[1], [0.1, 0, 0.5], [-Math.PI / 2, 0, 0], 0.85), false);
    hands[1] = joint(hands[1], [0.1, -0.3, 0]);
  }

  private paintWalls(): void {
    this.batch.owner = -1;
    for (const [from, to] of this.world.space.walls) {
      const [x, z] = between(from, to, 0.5);
      const frame = joint(undefined, [x, 0, z], [0, headingTo(from, to), 0]);
      const length = distance(from, to);
      this.batch.add(frame, ["box", [0.22, WALL_HEIGHT, length + 0.2], [0, WALL_HEIGHT / 2, 0], WALL]);
      this.batch.add(frame, ["box", [0.24, 0.04, length + 0.24], [0, WALL_HEIGHT + 0.02, 0], WALL_TOP]);
    }
  }

  private paintDoors({ open }: Frame, ease: number): void {
    const { batch, world, swings } = this;
    for (const [i, { door, opening, position, thresholds }] of world.space.doorways.entries()) {
      const entity = world.entityById.get(door ?? "");
      if (!entity) continue;
      batch.owner = entity.index;
      const look = this.looks[entity.index];
      swings[i] =
        (swings[i] ?? Number(open[i])) +
        (Number(open[i]) - (swings[i] ?? Number(open[i]))) * (ease === 1 ? 1 : ease * 0.3);
      const [width, along] = [distance(...opening) - 0.2, headingTo(...opening)];
      const inwards = Math.sign(turnBetween(along, headingTo(position, thresholds[0])));
      const hinge = joint(undefined, [opening[0][0], 0, opening[0][1]], [0, along, 0]);
      for (const z of [0.03, width + 0.17])
        batch.add(hinge, ["box", [0.3, DOOR_HEIGHT + 0.1, 0.16], [0, DOOR_HEIGHT / 2 + 0.05, z], WALL_TOP]);
      const leaf = joint(hinge, [0, 0, 0.1], [0, inwards * swings[i] * 1.85, 0]);
      if (look.shape === "round-door") {
        batch.add(leaf, ["tube", [width, 0.34, width], [0, width / 2, width / 2], "color", [0, 0, Math.PI / 2]], look);
        batch.add(leaf, ["tube", [0.7, 0.56, 0.7], [0, width / 2, width / 2], "#d9b04a", [0, 0, Math.PI / 2]]);
      } else {
        batch.add(leaf, ["box", [0.1, DOOR_HEIGHT, width], [0, DOOR_HEIGHT / 2, width / 2], "color"], look);
        batch.add(leaf, ["box", [0.2, 0.2, 0.16], [0, 0.95, width - 0.2], open[i] ? LAMP_ON : "#e0483e"]);
      }
    }
  }
}
