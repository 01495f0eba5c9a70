/** Reads back how far an activity's tree had got, and what else only the background's activities have. */
import * as v from "valibot";
import { isRunOf } from "../behavior/runs";
import type { Run } from "../behavior/tree";
import { LIMITS } from "../model/limits";
import { whole } from "../model/schema-parts";
import { cached } from "../structures/cached";
import type { Activity, Planned } from "./activity";
import type { RunningWorld } from "./running-world";
import { isIntact, number, savedFacts, type SaveReader, type Schema, time, timeOrNever } from "./save-reader";
import { takeUp } from "./saved-activity";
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

const schemaFor = cached((reader: SaveReader) =>
  v.partial(
    v.object({
      phase: v.picklist(["approach", "atomic", "open"]),
      since: timeOrNever,
      run: runSchema(0),
      lead: time,
      answer: outcome,
      claims: v.array(v.strictTuple([reader.entity, whole(0, 31)])),
      paid: v.array(number),
      isMixed: v.boolean(),
      placed: whole(0),
      pause: v.object({ body: bodySchema(reader), since: time, backAt: timeOrNever }),
      showing: v.object({ tempo: number, changes: v.array(savedFacts) }),
    }),
  ),
);

/** Takes up one that has no plan. False if it no longer fits the story. */
export function restoreActivity(
  running: RunningWorld,
  reader: SaveReader,
  data: unknown,
  activity: Activity,
  outer?: Activity,
): boolean {
  const { showing, claims = [], paid = [], ...own } = reader.read(schemaFor(reader), data, "activity");
  const { tree, sums } = activity.breakdown;
  const fits = own.run ? tree && isRunOf(tree, own.run) : own.phase !== "open";
  if (!fits || !isIntact([claims, own])) return false;
  Object.assign(activity, own, {
    claims: claims.flat(),
    paid: sums.map((_, k) => paid[k] ?? 0),
    tree: own.run && tree,
  });
  takeUp(running, reader, data, activity, outer);
  return true;
}

export function restoreShowing({ acting }: RunningWorld, reader: SaveReader, data: unknown, activity: Planned): void {
  const { showing, run } = reader.read(schemaFor(reader), data, "activity");
  if (!showing) return;
  acting?.open(activity, showing.tempo);
  activity.run = run && activity.tree && isRunOf(activity.tree, run) ? run : undefined;
  for (const facts of showing.changes) {
    const changes = reader.facts(facts);
    activity.showing?.changes.push(changes);
    activity.showing?.state.apply(changes);
  }
}
