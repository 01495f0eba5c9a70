/** What can be done in a world, and the rules that steer the planner among it. */
import * as v from "valibot";
import { CAUSES } from "../choices";
import { condition, conditions, cost, flag, id, ids, levelled, seconds, table, text } from "../schema-parts";
import { behavior } from "./behavior";
import { atomic } from "./life";
import { amount, role } from "./world";
import { line } from "./writing";

/** What events and affordances share. An affordance's first role is its owner; with one role it is reflexive. */
const action = v.object({
  label: text,
  roles: v.array(role),
  needs: conditions,
  effects: conditions,
  /** Logical seconds, the same at every level of detail. Walking between areas is added to it. */
  duration: v.optional(seconds),
  tree: v.optional(behavior),
  /** The role in which the player may do it at any time, which makes it an interaction. */
  byPlayer: v.optional(id),
  /** When `witness` sees it happen. By default, whoever is there and able to see does. */
  seenBy: v.optional(condition),
  ...levelled.entries,
});
export type Action = v.InferOutput<typeof action>;

export const affordance = v.object({
  ...action.entries,
  /** The intention for which people choose it by themselves. */
  serves: v.optional(id),
  /** A formula over its roles. Of all that are on offer, the highest is taken. */
  suitability: v.optional(text),
  atomic: v.optional(atomic),
  /** How an interaction is offered: "Take {thing} from {bear}". */
  sentence: v.optional(text),
});
export type Affordance = v.InferOutput<typeof affordance>;

/** A number that each card may set for itself. The planner takes the usual one. */
const eventAmount = v.object({ id, label: v.optional(text), usual: amount });
export type EventAmount = v.InferOutput<typeof eventAmount>;

export const storyEvent = v.object({
  ...action.entries,
  amounts: v.optional(v.array(eventAmount)),
  /** "{actor} unlocks {door}". */
  sentence: v.optional(text),
  /** What is said in it, unless its card has lines of its own. */
  lines: v.optional(v.array(line)),
  icon: v.optional(text),
  category: v.optional(text),
  /** Only takes someone somewhere. The board folds it into the card that it serves. */
  move: flag,
  /** Nobody needs a reason for an accident. What happens by itself is a reaction: no card, but done as soon as it can be. */
  happens: v.optional(v.picklist(CAUSES)),
  /** One object may fill several of its roles. */
  overlappingRoles: flag,
  /** It is there in case it is wanted, as a starter pack's events are, so a world with no use for it has no problem. */
  optional: flag,
  /** How much the planner avoids it. 1 by default. */
  cost,
});
export type StoryEvent = v.InferOutput<typeof storyEvent>;

/** Steers the planner away from events, where every field that is given applies. The author's own choices are free. */
const avoidance = v.object({
  avoid: ids,
  /** The object, or the kind, that does the deed. */
  by: v.optional(id),
  byKind: v.optional(id),
  cast: v.optional(table(id)),
  when: v.optional(condition),
  /** Without a cost, the planner never chooses them. With one, it is reluctant to. */
  cost,
});
export type Avoidance = v.InferOutput<typeof avoidance>;

const ruleHead = v.object({
  label: text,
  /** With an arc, it applies to that arc alone. */
  arc: v.optional(id),
});

export const rule = v.union(
  [v.object({ ...ruleHead.entries, always: condition }), v.object({ ...ruleHead.entries, ...avoidance.entries })],
  'A rule has a label, and either "always" with a condition or "avoid" with a list of events',
);
export type Rule = v.InferOutput<typeof rule>;
