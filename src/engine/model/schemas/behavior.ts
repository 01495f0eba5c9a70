/** The nodes of a behaviour tree. */
import * as v from "valibot";
import { GAITS, GESTURES, LOOP_ENDS } from "../choices";
import { color, condition, givenId, id, ids, levelled, seconds, table, text, whole } from "../schema-parts";

const leaf = v.variant("type", [
  v.object({ ...levelled.entries, type: v.literal("condition"), test: condition }),
  v.object({ ...levelled.entries, type: v.literal("wait"), seconds }),
  v.object({ ...levelled.entries, type: v.literal("set"), effect: condition }),
  v.object({ ...levelled.entries, type: v.literal("call"), affordance: id, cast: table(id) }),
  v.object({ ...levelled.entries, type: v.literal("achieve"), intention: id, with: v.optional(ids) }),
  v.object({ ...levelled.entries, type: v.literal("go-to"), who: id, to: id, gait: v.optional(v.picklist(GAITS)) }),
  v.object({ ...levelled.entries, type: v.picklist(["face", "sit"]), who: id, to: id }),
  v.object({ ...levelled.entries, type: v.literal("hold"), who: id, shape: v.optional(text) }),
  v.object({ ...levelled.entries, type: v.literal("look-at"), who: id, to: id, seconds }),
  v.object({ ...levelled.entries, type: v.literal("pick-up"), who: id, item: id }),
  v.object({ ...levelled.entries, type: v.literal("hand-over"), who: id, item: id, to: id }),
  v.object({ ...levelled.entries, type: v.literal("put-down"), who: id, item: id, to: v.optional(id) }),
  v.object({ ...levelled.entries, type: v.picklist(["show", "hide"]), who: id }),
  v.object({ ...levelled.entries, type: v.literal("tint"), who: id, color }),
  v.object({ ...levelled.entries, type: v.literal("gesture"), who: id, gesture: v.picklist(GESTURES), seconds }),
  v.object({ ...levelled.entries, type: v.literal("say"), id: givenId, who: id, text, seconds }),
]);

const series = v.object({ ...levelled.entries, type: v.picklist(["sequence", "selector"]) });
const parallel = v.object({ ...levelled.entries, type: v.literal("parallel"), until: v.picklist(["all", "any"]) });
const loop = v.object({
  ...levelled.entries,
  type: v.literal("loop"),
  until: v.union([v.picklist(LOOP_ENDS), whole(1, 10_000)]),
});

/** TypeScript cannot infer a type that contains itself, so the fields that hold other nodes are added here. */
export type Behavior =
  | (v.InferOutput<typeof series> & { children: Behavior[] })
  | (v.InferOutput<typeof parallel> & { children: Behavior[] })
  | (v.InferOutput<typeof loop> & { child: Behavior })
  | v.InferOutput<typeof leaf>;

export const behavior: v.GenericSchema<unknown, Behavior> = v.lazy(() => node);

const node = v.variant("type", [
  v.object({ ...series.entries, children: v.array(behavior) }),
  v.object({ ...parallel.entries, children: v.array(behavior) }),
  v.object({ ...loop.entries, child: behavior }),
  ...leaf.options,
]);
