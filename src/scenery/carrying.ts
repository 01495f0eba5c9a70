/** Draws what people hold, and what is on its way from one hand to another. */
import { lookup } from "../engine/model/ids";
import { Matrix4, Quaternion, Vector3 } from "three";
import { GESTURES } from "../engine/model/look";
import type { Point } from "../engine/model/project";
import { FLAG, type Frame, read } from "../engine/simulation/frame";
import { type Batch, joint, type Part } from "./batch";
import { bulkOf } from "./bulk";
import { type FullLook, fullLook } from "./looks";
import { HAND_PROPS } from "./props";
import { drawThing } from "./things";

export interface Grip {
  right: Matrix4;
  left: Matrix4;
  /** Where the holder stands and faces. */
  ground: Matrix4;
}

/** These point where the hand does, and these are kept in a pocket. Anything else stays upright. */
const POINTED = new Set(["gun", "stick", "sword", "key", "spade", "can", "pick", "bottle", "glass", "card"]);
const UPRIGHT_IN_HAND = new Set(["can", "bottle", "glass"]);
const POCKETED = new Set(["card"]);
const HELD_SIZE = 0.85;
const ARC = 0.18;

const from = new Vector3();
const to = new Vector3();
const turned = new Quaternion();
const turning = new Quaternion();
const size = new Vector3();

/** Something upright hangs from its top. `others` are those already in that hand. */
function inHand(look: FullLook, hand: Matrix4, { ground }: Grip, others = 0): Matrix4 {
  if (UPRIGHT_IN_HAND.has(look.shape)) return joint(hand, [0, -0.08, 0.06], [-0.45, 0, 0], HELD_SIZE);
  if (POINTED.has(look.shape) && look.model === undefined) return hand;
  const { height, radius } = bulkOf(look);
  const upright = new Matrix4().extractRotation(ground).copyPosition(hand);
  return joint(
    upright,
    [Math.min(0.12, radius / 3), -height * HELD_SIZE * 0.85 + others * 0.12, -others * 0.36],
    undefined,
    HELD_SIZE,
  );
}

/** Thrown things rise on the way, and more the further they go. */
function onTheWay(start: Matrix4, end: Matrix4, share: number): Matrix4 {
  start.decompose(from, turned, size);
  end.decompose(to, turning, size);
  const rise = Math.max(0, from.distanceTo(to) - 0.5) * ARC * 4 * share * (1 - share);
  from.lerp(to, share).y += rise;
  return new Matrix4().compose(from, turned.slerp(turning, share), size);
}

/** Those whose hands must be known. */
export function carriersIn(frame: Frame, count: number): Set<number> {
  const carriers = new Set([
    ...frame.props.map(({ entity }) => entity),
    ...frame.passes.flatMap((pass) => (typeof pass.from === "number" ? pass.from : [])),
  ]);
  for (let entity = 0; entity < count; entity++)
    if (read(frame, entity, "holder") >= 0) carriers.add(read(frame, entity, "holder"));
  return carriers;
}

/** A gun that is aimed up is fired, twice. */
const isFiring = (frame: Frame, who: number): boolean =>
  GESTURES[read(frame, who, "gesture")] === "aim-up" &&
  [0.45, 0.75].some((at) => Math.abs(read(frame, who, "progress") - at) < 0.06);

const FLASH = [0, 0.9, -0.9].map((turn): Part => [
  "glow",
  [0.13, 0.13, 0.6],
  [Math.sin(turn) * 0.18, 0.12, 0.45 + Math.cos(turn) * 0.22],
  "#ffd23e",
  [0, turn, 0],
]);

const propLooks = new Map<string, FullLook>();

export function drawCarried(batch: Batch<number>, frame: Frame, looks: FullLook[], grips: Map<number, Grip>): void {
  const busy = new Set<number>();
  const loads = new Map<number, number>();
  for (const { entity, shape } of frame.props) {
    const grip = grips.get(entity);
    const look = propLooks.get(shape) ?? fullLook({}, shape, { look: { shape, color: lookup(HAND_PROPS, shape) } });
    propLooks.set(shape, look);
    batch.owner = entity;
    busy.add(entity);
    if (grip) drawThing(batch, inHand(look, grip.right, grip), look);
  }
  const placeOf = (entity: number, holder: number | Point): Matrix4 | undefined => {
    if (typeof holder !== "number")
      return joint(undefined, [holder[0], 0, holder[1]], [0, read(frame, entity, "heading"), 0]);
    const grip = grips.get(holder);
    return grip && inHand(looks[entity], grip.right, grip);
  };
  for (const { entity, from: giver, share } of frame.passes) {
    const holder = read(frame, entity, "holder");
    const start = placeOf(entity, giver);
    const end = placeOf(entity, holder >= 0 ? holder : [read(frame, entity, "x"), read(frame, entity, "z")]);
    const first = start ?? end;
    const last = end ?? start;
    batch.owner = entity;
    if (first && last && read(frame, entity, "flags") & FLAG.present)
      drawThing(batch, onTheWay(first, last, share), looks[entity]);
    busy.add(share > 0 ? holder : typeof giver === "number" ? giver : -1);
  }
  for (const [entity, look] of looks.entries()) {
    const holder = read(frame, entity, "holder");
    const grip = grips.get(holder);
    if (!grip || !(read(frame, entity, "flags") & FLAG.present) || POCKETED.has(look.shape)) continue;
    if (frame.passes.some((pass) => pass.entity === entity)) continue;
    batch.owner = entity;
    if (!POINTED.has(look.shape)) {
      drawThing(batch, inHand(look, grip.left, grip, loads.get(holder)), look);
      loads.set(holder, (loads.get(holder) ?? 0) + 1);
    } else if (!busy.has(holder)) {
      // The right hand has room for one. Any more are put away.
      drawThing(batch, inHand(look, grip.right, grip), look);
      if (look.shape === "gun" && isFiring(frame, holder)) for (const part of FLASH) batch.add(grip.right, part);
      busy.add(holder);
    }
  }
}
