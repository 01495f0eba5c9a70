/** An activity, written down and read back. Its controller keeps it, with what it was chosen as. */
import * as v from "valibot";
import { isRunOf, type Run } from "../behavior/tree";
import type { Occurrence } from "../logic/script";
import { LIMITS } from "../model/limits";
import { flag, whole } from "../model/schema-parts";
import { Activity, type ControllerName, type Planned, WALK } from "./activity";
import { planEvent } from "./event-plan";
import type { RunningWorld } from "./running-world";
import {
  changesToSave,
  factsToSave,
  isIntact,
  number,
  savedFacts,
  type SaveReader,
  type Schema,
  span,
  time,
  timeOrNever,
} from "./save-reader";
import { bodySchema } from "./saved-state";

const outcome = v.picklist(["success", "failure"]);

function runSchema(depth: number): Schema<Run> {
  const children = v.array(
    depth > LIMITS.treeNodes
      ? v.never()
      : v.lazy((child) => (typeof child === "string" ? outcome : runSchema(depth + 1))),
  );
  return v.partial(v.object({ since: time, wake: time, count: whole(0), children }));
}

function schemaFor(reader: SaveReader) {
  const { entity, area } = reader;
  const body = bodySchema(reader);
  return v.partial(
    v.object({
      id: whole(1),
      phase: v.picklist(["approach", "atomic", "open"]),
      wake: timeOrNever,
      done: time,
      since: timeOrNever,
      run: runSchema(0),
      lead: time,
      answer: outcome,
      claims: v.array(v.strictTuple([entity, whole(0, 31)])),
      paid: v.array(number),
      isMixed: v.boolean(),
      placed: whole(0),
      pause: v.object({ body, since: time, backAt: timeOrNever }),
      firstBodies: v.array(v.strictTuple([entity, body])),
      announcement: whole(0),
      wasSeen: flag,
      report: v.picklist(["awaited", "failure"]),
      showing: v.object({ tempo: number, changes: v.array(savedFacts) }),
      /** `before` is what was otherwise when it began. */
      plan: v.object({ ...span, before: savedFacts, places: v.optional(v.array(area)) }),
    }),
  );
}

const schemas = new WeakMap<SaveReader, ReturnType<typeof schemaFor>>();

function read(reader: SaveReader, data: unknown): v.InferOutput<ReturnType<typeof schemaFor>> {
  const schema = schemas.get(reader) ?? schemaFor(reader);
  schemas.set(reader, schema);
  return reader.read(schema, data, "activity");
}

export function saveActivity({ world, state }: RunningWorld, activity: Activity): unknown {
  const { controller, operator, cast, actor, breakdown, outer, inner, choice, tree, plan, showing, claims, ...own } =
    activity;
  return {
    ...own,
    isUnderWay: undefined,
    claims: claims.flatMap((entity, i) => (i % 2 === 0 ? [[entity, claims[i + 1]]] : [])),
    showing: showing && { tempo: showing.tempo, changes: showing.changes.map((each) => factsToSave(world, each)) },
    plan: plan && {
      start: plan.start,
      end: plan.end,
      before: changesToSave(world, state, plan.before),
      places: plan.places,
    },
  };
}

/** One that a host was told of is told of again, by the same number. */
function enlist({ executor }: RunningWorld, activity: Activity, outer?: Activity): void {
  const { performer, counts, activities } = executor;
  if (activities.has(activity.id)) activity.id = 0;
  counts.begun = Math.max(counts.begun, activity.id);
  counts.announced = Math.max(counts.announced, activity.announcement);
  if (!performer && activity.report === "awaited") activity.report = undefined;
  if (!performer && !activity.plan) activity.announcement = 0;
  executor.add(activity, outer);
}

/** Takes up one that has no plan. False if it no longer fits the story. */
export function restoreActivity(
  running: RunningWorld,
  reader: SaveReader,
  data: unknown,
  activity: Activity,
  outer?: Activity,
): boolean {
  const { plan, showing, firstBodies, claims = [], paid = [], ...own } = read(reader, data);
  const { tree, sums } = activity.breakdown;
  const fits = own.run ? tree && isRunOf(tree, own.run) : own.phase !== "open";
  if (!fits || !isIntact([claims, own])) return false;
  Object.assign(activity, own, {
    claims: claims.flat(),
    paid: sums.map((_, k) => paid[k] ?? 0),
    tree: own.run && tree,
  });
  enlist(running, activity, outer);
  return true;
}

export function restoreWalk(
  running: RunningWorld,
  reader: SaveReader,
  data: unknown,
  controller: ControllerName,
  who: number,
): Activity | undefined {
  const activity = new Activity(controller, WALK, [who], who);
  return restoreActivity(running, reader, data, activity) ? activity : undefined;
}

/** Takes up an event. After an edit its tree may be another, so it is staged again from its beginning. */
export function restoreEvent(
  running: RunningWorld,
  reader: SaveReader,
  data: unknown,
  controller: ControllerName,
  event: Occurrence,
): Planned {
  const { world, state, acting, executor, time: now } = running;
  const {
    plan: saved,
    showing,
    run,
    firstBodies = [],
    id = 0,
    announcement = 0,
    wasSeen = false,
    report,
    wake,
    done = 0,
  } = read(reader, data);
  const { start = now, before = [], end, places } = saved ?? {};
  const plan = planEvent(world, event, state.copy().apply(reader.facts(before)), start);
  plan.end = end ?? plan.end;
  plan.places = places?.filter(isIntact) ?? plan.places;
  const activity = Object.assign(new Activity(controller, event.operator, event.cast, -1), {
    plan,
    id,
    announcement,
    wasSeen,
    report,
    done,
  });
  activity.phase = "atomic";
  activity.wake = wake ?? plan.end;
  activity.firstBodies = firstBodies.filter(isIntact);
  enlist(running, activity);
  if (!showing || reader.isEdited || executor.performer) return activity;
  acting?.open(activity, showing.tempo);
  activity.run = run && activity.tree && isRunOf(activity.tree, run) ? run : undefined;
  for (const facts of showing.changes) {
    const changes = reader.facts(facts);
    activity.showing?.changes.push(changes);
    activity.showing?.state.apply(changes);
  }
  return activity;
}
