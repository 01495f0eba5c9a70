/** An activity, written down and read back. Its controller keeps it, with what it was chosen as. */
import * as v from "valibot";
import type { Occurrence } from "../logic/script";
import { whole } from "../model/schema-parts";
import { cached } from "../structures/cached";
import { Activity, type ControllerName, type Planned, plannedActivity, WALK } from "./activity";
import { planEvent } from "./event-plan";
import type { RunningWorld } from "./running-world";
import {
  changesToSave,
  factsToSave,
  isIntact,
  savedFacts,
  type SaveReader,
  span,
  time,
  timeOrNever,
} from "./save-reader";
import { bodySchema } from "./saved-state";

/** What any activity may have. saved-tree.ts reads the rest. */
const schemaFor = cached((reader: SaveReader) =>
  v.partial(
    v.object({
      id: whole(1),
      wake: timeOrNever,
      done: time,
      firstBodies: v.array(v.strictTuple([reader.entity, bodySchema(reader)])),
      announcement: whole(0),
      wasSeen: v.boolean(),
      report: v.picklist(["awaited", "failure"]),
      /** `before` is what was otherwise when it began. */
      plan: v.object({ ...span, before: savedFacts, places: v.optional(v.array(reader.area)) }),
    }),
  ),
);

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

/** Gives an activity what was saved of it, and lists it. One that a host was told of is told of again, by the same number. */
export function takeUp(
  { executor }: RunningWorld,
  reader: SaveReader,
  data: unknown,
  activity: Activity,
  outer?: Activity,
): void {
  const { performer, counts, activities } = executor;
  const { plan, firstBodies = [], ...own } = reader.read(schemaFor(reader), data, "activity");
  Object.assign(activity, own);
  if (activity.plan) activity.firstBodies = firstBodies.filter(isIntact);
  if (activities.has(activity.id)) activity.id = 0;
  counts.begun = Math.max(counts.begun, activity.id);
  counts.announced = Math.max(counts.announced, activity.announcement);
  if (!performer && activity.report === "awaited") activity.report = undefined;
  if (!performer && !activity.plan) activity.announcement = 0;
  executor.add(activity, outer);
}

export function restoreWalk(
  running: RunningWorld,
  reader: SaveReader,
  data: unknown,
  controller: ControllerName,
  who: number,
): Activity {
  const activity = new Activity(controller, WALK, [who], who);
  activity.phase = "atomic";
  takeUp(running, reader, data, activity);
  return activity;
}

/** Takes up an event. After an edit its tree may be another, so it is staged again from its beginning. */
export function restoreEvent(
  running: RunningWorld,
  reader: SaveReader,
  data: unknown,
  controller: ControllerName,
  event: Occurrence,
): Planned {
  const { world, state, executor, time: now } = running;
  const { start = now, before = [], end, places } = reader.read(schemaFor(reader), data, "activity").plan ?? {};
  const plan = planEvent(world, event, state.copy().apply(reader.facts(before)), start);
  plan.end = end ?? plan.end;
  plan.places = places?.filter(isIntact) ?? plan.places;
  const activity = plannedActivity(controller, plan);
  takeUp(running, reader, data, activity);
  if (!reader.isEdited && !executor.performer) executor.trees?.restoreShowing(activity, reader, data);
  return activity;
}
