/** Putting people and things somewhere, in the facts and in their bodies at once. */
import { valueOf } from "../logic/formula";
import type { Point } from "../model/project";
import { between, distance } from "../space/geometry";
import type { Activity } from "../world/activity";
import type { Body } from "../world/body";
import type { Leaf } from "../world/breakdown";
import type { RunningWorld } from "../world/running-world";

/** How far from the middle of a support, towards its owner, a thing is put down. */
const SET_DOWN_METRES = 0.42;

/** To the centimetre, since sines need not agree in their last digit from one JavaScript engine to the next. */
const tidy = ([x, z]: Point): Point => [Math.round(x * 100) / 100 + 0, Math.round(z * 100) / 100 + 0];

function setHolder(running: RunningWorld, item: number, holder: number | undefined): void {
  const { state, bodies, world, strays } = running;
  const { carrying: predicate } = world.builtIn;
  const who = holder ?? bodies.all[item].holder;
  if (predicate && who !== undefined) state.set({ predicate, args: [who, item], value: holder !== undefined });
  if (running.isFixture(item)) strays.add(item);
}

/** On the ground, or on a support. Without either a position or that, it is just somewhere in the area. */
export function put(
  running: RunningWorld,
  entity: number,
  area: number,
  position?: Point,
  support?: Body["support"],
): void {
  const { state, bodies, membrane } = running;
  setHolder(running, entity, undefined);
  bodies.change(entity, {
    area,
    position: position && tidy(position),
    support: support && { on: support.on, offset: tidy(support.offset) },
    holder: undefined,
    walk: undefined,
    pass: undefined,
    isStocked: undefined,
  });
  state.locate(entity, area < 0 || position || support ? area : membrane.floorOf(area));
}

export function drop(running: RunningWorld, item: number): void {
  const { bodies } = running;
  put(running, item, bodies.areaOf(item), bodies.all[bodies.baseOf(item)].position && bodies.positionOf(item));
}

/** False if it cannot be done. */
export function pass(
  running: RunningWorld,
  { cast, actor, controller }: Activity,
  leaf: Extract<Leaf, { type: "pass" }>,
): boolean {
  const { bodies, world, state, control } = running;
  const item = valueOf(leaf.item, cast);
  const to = valueOf(leaf.holder ?? leaf.support ?? item, cast);
  if (world.entities[item].area || world.entities[item].character || !control.isFreeFor(controller, item)) return false;
  if (leaf.holder === undefined && bodies.all[item].holder !== valueOf(leaf.who, cast)) return false;
  if (to === item || world.entities[to].area) {
    drop(running, item);
    return true;
  }
  if (bodies.restsOn(to, item)) return false;
  if (leaf.holder !== undefined) {
    setHolder(running, item, to);
    bodies.change(item, { holder: to, position: undefined, support: undefined, pass: undefined });
    state.locate(item, -1);
    return true;
  }
  const middle = bodies.positionOf(to);
  const near = bodies.positionOf(actor);
  const [x, z] = between(middle, near, SET_DOWN_METRES / Math.max(SET_DOWN_METRES, distance(middle, near)));
  put(running, item, bodies.areaOf(to), undefined, { on: to, offset: [x - middle[0], z - middle[1]] });
  return true;
}
