/** What each step of a tree does with bodies. Each answers with the milliseconds that it takes on its tree's clock. */
import { render } from "../dialogue/render";
import { audienceOf } from "../logic/describe";
import { outcomeOf } from "../logic/evaluate";
import { valueOf } from "../logic/formula";
import type { Gesture } from "../model/look";
import type { Leaf } from "../world/breakdown";
import { itemsIn } from "../world/event-plan";
import { membersOf } from "../world/floor";
import { pass } from "./handling";
import { become, claimOn, type Cue, face, goTo, leave, meet, queue, spanOf, walk } from "./moves";

/** The gestures with which the receiver, the giver, or someone who puts a thing down, makes it change hands. */
const TAKING: Gesture[] = ["take", "catch", "crouch"];
const GIVING: Gesture[] = ["give", "throw"];

/** A thing that the event gives away changes hands in the middle of the first gesture that could do it. */
function gesture(cue: Cue, who: number, name: Gesture, ms: number): number {
  const { activity, blocking, time, tempo } = cue;
  const { plan } = activity;
  const passed = plan?.transfers.filter(
    ({ from, to }) =>
      (to === who && TAKING.includes(name)) ||
      (from === who && (GIVING.includes(name) || (to === undefined && name === "crouch"))),
  );
  if (plan && passed?.length) {
    const after = plan.before.copy().apply(plan.outcome);
    for (const { item } of passed) blocking.settle(item, after, time + (ms * tempo) / 2);
  }
  return become(cue, who, { gesture: { name, start: time, end: time + ms * tempo } }, ms);
}

function say(cue: Cue, who: number, leaf: Extract<Leaf, { type: "say" }>): number {
  const { running, activity, state } = cue;
  if (activity.plan?.lines) return leaf.ms;
  const text = render(leaf, audienceOf(running.world, activity.plan?.event ?? activity, state));
  if (!activity.plan && activity.announcement > 0)
    running.executor.performer?.say?.(activity, who, text, leaf.ms, running);
  return become(cue, who, { speech: { text, isChatter: !activity.plan, ...spanOf(cue, leaf.ms) } }, leaf.ms);
}

/** Of a group, only the first speaks, and leads a meeting. */
function actAs(cue: Cue, leaf: Leaf, who: number, isFirst: boolean): number | "failure" {
  const { cast } = cue.activity;
  switch (leaf.type) {
    case "travel":
      return walk(cue, who, cue.blocking.travel(leaf.journey), { focus: undefined });
    case "meet":
      return isFirst ? meet(cue, leaf.all) : 0;
    case "queue":
      return queue(cue, who, valueOf(leaf.to, cast), leaf.isSeat);
    case "leave":
      return leave(cue, who);
    case "gesture":
      return gesture(cue, who, leaf.gesture, leaf.ms);
    case "say":
      return isFirst ? say(cue, who, leaf) : leaf.ms;
    case "hold":
      return become(cue, who, { prop: leaf.shape });
    case "look-at":
      return become(cue, who, { gaze: { at: valueOf(leaf.to, cast), ...spanOf(cue, leaf.ms) } }, leaf.ms);
    case "face":
      return face(cue, who, valueOf(leaf.to, cast));
    case "go-to":
    case "sit":
      return goTo(cue, who, valueOf(leaf.to, cast), leaf.type === "sit", leaf.gait);
    default:
      return 0;
  }
}

/** Those whose bodies a step moves. A routine moves only its own actor, and those whom it has borrowed. */
export function movedBy({ running, activity, state, walking }: Cue, leaf: Leaf): number[] {
  if (leaf.type === "meet") return leaf.all;
  if (leaf.type === "travel") return [leaf.journey.who];
  if (!("who" in leaf)) return [];
  const who = valueOf(leaf.who, activity.cast);
  if (!walking) return membersOf(running.world, who, state);
  const isBorrowed = (): boolean => running.world.entities[who].character && claimOn(activity, who) >= 0;
  return who === activity.actor || leaf.type === "appear" || isBorrowed() ? [who] : [];
}

/** What an event's tree sets is only shown. The facts wait for its end. */
function show({ running, activity, blocking, state, time }: Cue, leaf: Extract<Leaf, { type: "set" }>): void {
  const outcome = activity.showing ? outcomeOf(leaf.effects, [...activity.cast], state) : [];
  if (outcome.length === 0) return;
  state.apply(outcome);
  activity.showing?.changes.push(outcome);
  for (const item of itemsIn(running.world, outcome)) blocking.settle(item, state, time);
}

/** Below its level a step only takes its time, unless it leaves someone or something somewhere for good. */
export function act(cue: Cue, leaf: Leaf, level: () => number): number | "failure" {
  const { bodies } = cue.blocking;
  const ms = "ms" in leaf ? leaf.ms : 0;
  if (leaf.type === "wait") return ms;
  if (leaf.type === "pass") return pass(cue.running, cue.activity, leaf) ? 0 : "failure";
  if (leaf.type === "set") show(cue, leaf);
  const actors = movedBy(cue, leaf);
  if (leaf.type === "appear")
    for (const who of actors) bodies.change(who, { look: { ...bodies.all[who].look, ...leaf.appearance } });
  const isPlacing = cue.isGiant || (cue.walking && (leaf.type === "go-to" || leaf.type === "sit"));
  if (actors.length === 0 || (leaf.level > 1 && !isPlacing && leaf.level > level())) return ms;
  if (actors.length === 1) return actAs(cue, leaf, actors[0], true);
  const lengths = actors.map((who, i) => actAs(cue, leaf, who, i === 0)).filter((answer) => answer !== "failure");
  return lengths.length === 0 ? "failure" : Math.max(...lengths);
}
