/** What becomes of an area's native things while they do not exist, and of whatever came into it while it was a point. */
import { put } from "../../staging/handling";
import { placeIn, ruleFor } from "../../staging/placing";
import type { RunningWorld } from "../../world/running-world";

function place(running: RunningWorld, entity: number): void {
  const { bodies } = running;
  const { walk } = bodies.all[entity];
  const { area, position, support } = placeIn(running, entity, bodies.all[entity].area);
  put(running, entity, area, position, support);
  if (walk) bodies.change(entity, { walk });
}

/** Puts back the native things that can now exist. */
export function unpack(running: RunningWorld, natives: number[]): void {
  const { bodies, levels, membrane, existence } = running;
  for (const entity of natives) {
    const { area, isStocked } = bodies.all[entity];
    if (isStocked && Math.max(levels[area], levels[membrane.floorOf(area)]) >= existence.levelOf(entity))
      place(running, entity);
  }
}

/** Forgets all but the area of the native things that have ceased to exist. One that is in use, or bears another, is kept whole. */
export function pack(running: RunningWorld, natives: number[]): void {
  const { world, bodies, state } = running;
  let bearers: Set<number | undefined> | undefined;
  for (const entity of natives) {
    const { isStocked, holder } = bodies.all[entity];
    if (isStocked || holder !== undefined || running.exists(entity) || running.pacing.spots.taken[entity] !== 0)
      continue;
    const found = ruleFor(world, entity, bodies.areaOf(entity));
    if (!found?.rule.isNative) continue;
    bearers ??= new Set(bodies.all.map((body) => body.holder ?? body.support?.on));
    if (bearers.has(entity)) continue;
    put(running, entity, found.area);
    bodies.change(entity, { isStocked: true });
    for (const predicate of world.predicateById.values())
      if (predicate.domains.length === 1 && predicate.isApproximate && predicate.domains[0].has.has(entity))
        state.set({ predicate, args: [entity], value: world.start.valueAt(predicate, [entity]) });
  }
}

/** Finds a position for whatever is only known to be in an area that is now open. */
export function placeNewcomers(running: RunningWorld): void {
  const { world, bodies, levels, membrane } = running;
  for (let entity = world.ways.length; entity < bodies.all.length; entity++) {
    const { area, position, holder, support, isStocked } = bodies.all[entity];
    if (position ?? support ?? isStocked ?? (holder !== undefined || area < 0)) continue;
    if (membrane.isOpen(levels, area)) place(running, entity);
  }
}
