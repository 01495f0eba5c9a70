/** Fills a batch with one frame of the simulation: the walls, the doors, the things and the people. */
import { Matrix4 } from "three";
import type { Setting } from "../engine/logic/world";
import { inherited } from "../engine/model/kinds";
import type { Occluder } from "../engine/model/viewing";
import { FLAG, type Frame, pointOf, POSE, read, STRIDE } from "../engine/simulation/frame";
import { placeAt } from "../engine/space/space";
import { Animator, type Shown } from "./animator";
import { type Batch, joint } from "./batch";
import { bulkOf } from "./bulk";
import { carriersIn, drawCarried, type Grip } from "./carrying";
import { Cutaway, type Sight } from "./cutaway";
import { drawFog, fogOver } from "./fog";
import { type FullLook, fullLook } from "./looks";
import { drawGauge, drawMarkings, drawOccluder } from "./markings";
import { modelOf } from "./models";
import { PAWN } from "./props";
import type { Puppets } from "./puppets";
import { drawRoofs, ROOF_HEIGHT } from "./roofs";
import { drawDoor, drawThing, handsOf, paletteOf } from "./things";

const BLEND_MS = 70;
/** A camera that has gone further than this since the last frame has cut to another shot. */
const CUT_METRES = 2.5;
const MOST_WATCHED = 24;
const FAR_METRES = 70;
const LANDMARK_METRES = 220;

const ground = new Matrix4();

export class Painter {
  private readonly looks: FullLook[];
  private readonly doors: Set<number | undefined>;
  private readonly animator: Animator;
  private readonly cutaway: Cutaway;
  private readonly swings: number[] = [];
  readonly fogged: boolean[];
  /** On a generated map, what stands outdoors tells one land from another, so it has its shape at every level. */
  private readonly landmarks: boolean[];
  private roofed: boolean[] = [];
  private last?: { time: number; sight: Sight };

  constructor(
    private readonly setting: Setting,
    private readonly batch: Batch<number>,
    /** Without them, an imported model stays at rest. */
    private readonly puppets?: Puppets,
  ) {
    const { entities, source, space, entityById } = setting;
    this.looks = entities.map(({ id, object, area }) => fullLook(source.kinds, id, object ?? area));
    this.doors = new Set(space.doorways.map(({ door }) => entityById.get(door ?? "")?.index));
    this.fogged = fogOver(space.places);
    const isOutdoors = (index = -1): boolean =>
      index >= 0 &&
      !space.places[index].area.walled &&
      (space.places[index].area.tile !== undefined || isOutdoors(space.places[index].parent));
    const isMap = space.places.some(({ area }) => area.tile);
    this.landmarks = entities.map(
      ({ object, character }) =>
        isMap &&
        object?.position !== undefined &&
        (!character || inherited(source.kinds, object.kind, "occludes") !== undefined) &&
        isOutdoors(placeAt(space, object.position)),
    );
    this.cutaway = new Cutaway(space);
    this.animator = new Animator(setting, this.looks);
  }

  paint(frame: Frame, sight: Sight, occluders: Occluder[]): void {
    const { batch, setting, last } = this;
    const elapsed = last ? frame.time - last.time : Infinity;
    const ease = elapsed < 0 || frame.time === 0 || frame.status !== "running" ? 1 : 1 - Math.exp(-elapsed / BLEND_MS);
    const hasCut = !last || Math.hypot(...sight.eye.map((value, axis) => value - last.sight.eye[axis])) > CUT_METRES;
    this.last = { time: frame.time, sight };
    batch.begin();
    this.puppets?.begin();
    const watched = frame.running
      .flatMap(({ performers }) => performers)
      .slice(0, MOST_WATCHED)
      .map((entity) => pointOf(frame, entity));
    this.cutaway.draw(
      batch,
      sight,
      watched.filter((point) => point !== undefined),
      hasCut || elapsed === 0 ? 1 : ease,
      frame.points,
    );
    this.roofed = drawRoofs(batch, setting.space, frame.points);
    this.paintDoors(frame, ease);
    batch.owner = undefined;
    drawMarkings(batch, setting.space, frame);
    for (const [index, place] of setting.space.places.entries())
      if (place.area.tile && this.fogged[index]) drawFog(batch, place);
    for (const occluder of occluders) drawOccluder(batch, occluder);

    const carriers = carriersIn(frame, this.looks.length);
    const grips = new Map<number, Grip>();
    const passing = new Set(frame.passes.map(({ entity }) => entity));
    for (const { index, object } of setting.entities) {
      const flags = frame.poses[index * STRIDE + POSE.flags];
      const holder = frame.poses[index * STRIDE + POSE.holder];
      if (!object || !(flags & FLAG.present) || holder >= 0 || this.doors.has(index) || passing.has(index)) continue;
      if (this.fogged[read(frame, index, "area")] && !object.player) continue;
      const hands = this.paintThing(frame, index, sight, ease, carriers.has(index));
      if (hands) grips.set(index, { right: hands[0], left: hands[1], ground: ground.clone() });
    }
    drawCarried(batch, frame, this.looks, grips);
    batch.end();
  }

  private paintThing(
    frame: Frame,
    entity: number,
    { eye, target }: Sight,
    ease: number,
    isCarrier: boolean,
  ): Matrix4[] | undefined {
    const { batch } = this;
    const { poses } = frame;
    const at = entity * STRIDE;
    const look = this.looks[entity];
    const x = poses[at + POSE.x];
    const z = poses[at + POSE.z];
    const isFar = (eye[0] - x) ** 2 + eye[1] ** 2 + (eye[2] - z) ** 2 > FAR_METRES ** 2;
    const standsOut = this.landmarks[entity] && (target[0] - x) ** 2 + (target[2] - z) ** 2 < LANDMARK_METRES ** 2;
    const shown = this.setting.entities[entity].character ? this.animator.ease(frame, entity, ease, isFar) : undefined;
    const isStandIn = (poses[at + POSE.flags] & FLAG.standIn) !== 0 && !standsOut;
    const y = this.heightOf(frame, entity) + (shown?.motion === "lie" ? Math.max(0, poses[at + POSE.seat]) : 0);
    ground
      .makeRotationY(shown?.heading ?? poses[at + POSE.heading])
      .setPosition(poses[at + POSE.x], y, poses[at + POSE.z]);
    batch.owner = entity;
    if (poses[at + POSE.gauge] >= 0) {
      drawGauge(batch, [x, z], y + bulkOf(look).height + 1.1, poses[at + POSE.gauge], eye);
    }
    if (isStandIn) return void this.paintStandIn(entity, shown);
    const model = shown && modelOf(look);
    const hands = shown && model && this.puppets?.show(entity, model, look, ground, shown, ease);
    if (hands) return hands;
    drawThing(batch, ground, look, {
      pose: shown?.pose,
      isFar: isFar && shown !== undefined,
      isLit: (poses[at + POSE.flags] & FLAG.lit) !== 0,
      isMasked: (poses[at + POSE.flags] & FLAG.masked) !== 0,
      isBound: shown?.motion === "bound",
      tint: poses[at + POSE.tint] < 0 ? undefined : poses[at + POSE.tint],
    });
    return isCarrier ? handsOf(ground, look) : undefined;
  }

  /** Of what an entity stands on. */
  private heightOf(frame: Frame, entity: number): number {
    const support = read(frame, entity, "support");
    if (support >= 0) return this.heightOf(frame, support) + bulkOf(this.looks[support]).height;
    return this.roofed[read(frame, entity, "area")] ? ROOF_HEIGHT : 0;
  }

  /** At a low level people are pawns, and things are flat marks. */
  private paintStandIn(entity: number, shown: Shown | undefined): void {
    const palette = paletteOf(this.looks[entity]);
    if (!shown) return this.batch.add(ground, ["box", [0.5, 0.06, 0.5], [0, 0.03, 0], "color"], palette);
    const frame = joint(ground, [0, shown.pose.fallen * 0.25, 0], [(-shown.pose.fallen * Math.PI) / 2, 0, 0], 1.12);
    for (const part of PAWN) this.batch.add(frame, part, palette);
  }

  private paintDoors({ open }: Frame, ease: number): void {
    const { batch, setting, swings } = this;
    for (const [i, doorway] of setting.space.doorways.entries()) {
      const entity = setting.entityById.get(doorway.door ?? "");
      if (!entity) continue;
      batch.owner = entity.index;
      const before = swings[i] ?? Number(open[i]);
      swings[i] = before + (Number(open[i]) - before) * (1 - (1 - ease) ** 0.25);
      drawDoor(batch, doorway, this.looks[entity.index], swings[i], open[i]);
    }
  }
}
