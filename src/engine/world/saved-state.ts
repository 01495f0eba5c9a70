/** The state of a running world, written down and read back: its facts, its bodies, its streams and its timers. */
import * as v from "valibot";
import { GAITS, GESTURES } from "../model/look";
import { flag, text, whole } from "../model/schema-parts";
import { placeAt } from "../space/space";
import { type Body, changed, OUTSIDE } from "./body";
import type { RunningWorld } from "./running-world";
import { startingBodies } from "./scene";
import {
  changesToSave,
  factsToSave,
  isIntact,
  number,
  point,
  savedFacts,
  type SaveReader,
  type Schema,
  span,
} from "./save-reader";

/** Without an area, it is in that of its position. */
export function bodySchema({ entity, area, world }: SaveReader): Schema<Body> {
  const walk = v.pipe(
    v.object({ ...span, path: v.array(point), gait: v.picklist(GAITS), areas: v.optional(v.array(area)) }),
    v.check(
      ({ path, areas }) => path.length > 0 && (!areas || areas.length === (path.length - 1 || NaN)),
      "This is no path",
    ),
  );
  const parts = v.partial(
    v.object({
      position: point,
      walk,
      gesture: v.object({ ...span, name: v.picklist(GESTURES) }),
      focus: entity,
      gaze: v.object({ ...span, at: entity }),
      seat: number,
      speech: v.object({ ...span, text, isChatter: flag }),
      prop: text,
      holder: entity,
      support: v.object({ on: entity, offset: point }),
      pass: v.object({ ...span, from: v.union([entity, point]) }),
      look: v.object({ isHidden: flag, tint: v.optional(text) }),
      isStocked: v.boolean(),
    }),
  );
  return v.pipe(
    v.object({ area: v.optional(area), heading: number, ...parts.entries }),
    v.transform((body) =>
      changed({ ...body, area: body.area ?? (body.position && placeAt(world.space, body.position)) ?? OUTSIDE }, {}),
    ),
  );
}

export function saveState(running: RunningWorld): unknown {
  const { world, state, bodies, luck, timers, executor } = running;
  const atFirst = startingBodies(world, world.start);
  return {
    facts: changesToSave(world, world.start, state),
    bodies: [...bodies.all.entries()].filter(([entity, body]) => body !== atFirst[entity]),
    luck: [...luck],
    timers: Array.from(timers.running, ([subject, fact]) => [subject, factsToSave(world, [fact])]),
    counts: executor.counts,
  };
}

/** Whatever it names that is gone is left out of it, and where that leaves it nowhere, it starts afresh. */
function restoreBody(running: RunningWorld, entity: number, saved: Body): void {
  const { bodies, strays } = running;
  const under = saved.holder ?? saved.support?.on;
  if (!isIntact([entity, saved.area, under]) || (under !== undefined && bodies.restsOn(under, entity))) return;
  const gone = Object.entries(saved).flatMap(([field, value]) => (isIntact(value) ? [] : [[field, undefined]]));
  if (running.isFixture(entity) && String(saved.position) !== String(bodies.all[entity].position)) strays.add(entity);
  bodies.all[entity] = changed(saved, Object.fromEntries(gone));
}

export function restoreState(running: RunningWorld, reader: SaveReader, data: unknown, place: string): void {
  const { world, state, bodies, luck, timers, executor, membrane } = running;
  const { entity } = reader;
  const schema = v.object({
    facts: savedFacts,
    bodies: v.array(v.strictTuple([entity, bodySchema(reader)])),
    luck: v.array(v.strictTuple([entity, whole()])),
    timers: v.array(v.strictTuple([whole(0), savedFacts])),
    counts: v.object({ begun: whole(0), announced: whole(0) }),
  });
  const saved = reader.read(schema, data, place);
  // A drive that the save does not speak of is as it starts, and begins to rise now.
  state.apply(world.start.changesSince(state, world.predicates)).apply(reader.facts(saved.facts, true));
  for (const [each, body] of saved.bodies) if (each >= world.ways.length) restoreBody(running, each, body);
  for (const [each, { area, position, walk }] of bodies.all.entries())
    if (walk?.areas && running.time < walk.end)
      state.locate(each, area < 0 || position ? area : membrane.floorOf(area));
  for (const [each, stream] of saved.luck.filter(isIntact)) luck.set(each, stream);
  for (const [subject, facts] of saved.timers)
    for (const fact of reader.facts(facts)) if (world.timedFacts.has(fact.predicate)) timers.running.set(subject, fact);
  Object.assign(executor.counts, saved.counts);
}
