/** How far an activity without a plan has got: going on with it at its place's level, putting it aside, and coming back to it. */
import { delay, rewindLeaves, seek } from "../behavior/seek";
import { holds } from "../logic/evaluate";
import type { Activity } from "./activity";
import { atLevel, type Breakdown, lengthOfLeaf } from "./breakdown";
import type { RunningWorld } from "./running-world";

/** Those of the needs that can be tested once the slots up to one are filled. */
export function meetsNeeds(running: RunningWorld, { checks }: Breakdown, slot: number, cast: number[]): boolean {
  for (const { level, of } of checks[slot])
    if ((level === 1 || level <= running.levelAt(cast[0])) && !holds(of, [...cast], running.state)) return false;
  return true;
}

export const needsHold = (running: RunningWorld, breakdown: Breakdown, cast: number[]): boolean =>
  breakdown.checks.every((_, slot) => meetsNeeds(running, breakdown, slot, cast));

const isDetailed = ({ executor }: RunningWorld, activity: Activity): boolean =>
  activity.breakdown.opensAt < Infinity && executor.levelOf(activity) >= activity.breakdown.opensAt;

/** The time in its tree that answers to so much of its duration. */
const treeTime = ({ breakdown: { treeMs }, operator: { ms } }: Activity, done: number): number =>
  treeMs < Infinity && ms > 0 ? (done / ms) * treeMs : done;

/** Leaves everyone and everything where its tree would have, once so much of it is done, by giant steps. */
function rush(running: RunningWorld, activity: Activity, done: number): void {
  const { placings } = activity.breakdown;
  const until = done >= activity.operator.ms ? Infinity : treeTime(activity, done);
  for (; activity.placed < placings.length && placings[activity.placed].at <= until; activity.placed++)
    running.acting?.act(activity, placings[activity.placed].leaf, running.time, true);
}

/** Goes on with it from wherever it has got to: as one step with its end on the calendar, or as its tree. */
export function engage(running: RunningWorld, activity: Activity): void {
  const { breakdown, operator, done, actor } = activity;
  const { tree, posture } = breakdown;
  const { time } = running;
  activity.since = activity.wake = time;
  if (activity.run) return;
  activity.placed = 0;
  activity.phase = tree && isDetailed(running, activity) ? "open" : "atomic";
  if (activity.phase === "atomic" || done > 0) rush(running, activity, done);
  if (tree && activity.phase === "open") {
    const { run, lead } = seek(tree, treeTime(activity, done), lengthOfLeaf);
    activity.tree = tree;
    activity.run = run;
    activity.lead = lead;
    activity.isMixed ||= done > 0;
  } else {
    activity.wake = time + Math.max(0, Math.round(operator.ms - done));
    if (posture) running.bodies.change(actor, { gesture: { name: posture, start: time, end: activity.wake } });
  }
}

/** Stops its clock. One that runs as one step is committed as far as it has got. */
export function bank({ pacing, time }: RunningWorld, activity: Activity): void {
  activity.done = activity.elapsedAt(time);
  activity.since = activity.wake = Infinity;
  if (activity.phase === "atomic" && activity.done > 0)
    pacing.accounts.pay(activity, activity.done / activity.operator.ms);
}

/** It has run its course. */
export function complete(running: RunningWorld, activity: Activity): void {
  const { accounts } = running.pacing;
  const { outcome, afterwards } = activity.breakdown;
  const level = outcome.length + afterwards.length > 0 ? running.executor.levelOf(activity) : 1;
  if (activity.phase === "atomic") {
    rush(running, activity, Infinity);
    accounts.pay(activity, 1);
    accounts.commit(activity, atLevel(outcome, level));
  }
  // What comes afterwards comes at every level, so it is no part of what its tree is found to do, or may do.
  accounts.probe?.ended(activity, activity.elapsedAt(running.time), true);
  activity.isMixed = false;
  accounts.commit(activity, atLevel(afterwards, level));
}

/** Gives up an inner activity that can no longer be, so that the one around it looks for another way. */
export function retract({ executor, time }: RunningWorld, activity: Activity): void {
  const { outer, outermost } = activity;
  executor.withdraw(activity);
  if (outer?.run) rewindLeaves(outer.run);
  if (outer && !outermost.pause) outer.wake = time;
  executor.book(outermost);
}

/** Puts an outermost activity aside. It keeps its seat and its things. */
export function pause(running: RunningWorld, root: Activity): void {
  const { bodies, executor, time } = running;
  const { actor, innermost } = root;
  if (!root.pause && innermost.run && bodies.walkOf(actor)) rewindLeaves(innermost.run);
  running.acting?.stopWalking(actor);
  if (!root.pause) for (const each of root.chain.reverse()) bank(running, each);
  root.pause = { body: bodies.all[actor], since: time, ...root.pause, backAt: Infinity };
  bodies.change(actor, { gesture: undefined, speech: undefined, prop: undefined, focus: undefined });
  for (const each of root.chain) executor.announce(each);
  executor.book(root);
}

/** Sets out for where it was put aside. False if there is no way back. */
export function resume({ acting, executor, time }: RunningWorld, root: Activity): boolean {
  if (!root.pause) return true;
  const ms = root.innermost.phase === "approach" ? 0 : acting?.returnTo(root.actor, root.pause.body);
  root.pause.backAt = time + (ms ?? Infinity);
  executor.book(root);
  return ms !== undefined;
}

/** Its actor is back. */
export function goOn(running: RunningWorld, root: Activity): void {
  const { bodies, executor, time } = running;
  const { actor, innermost } = root;
  if (!root.pause) return;
  const { heading, seat, focus, prop, gesture } = root.pause.body;
  const away = time - root.pause.since;
  root.pause = undefined;
  const later = gesture && { ...gesture, start: gesture.start + away, end: gesture.end + away };
  if (innermost.phase !== "approach") bodies.change(actor, { heading, seat, focus, prop, gesture: later });
  for (const each of root.chain) {
    if (each.run) delay(each.run, away);
    if (each.phase !== "approach") engage(running, each);
  }
  if (innermost.phase !== "approach") return;
  const ms = running.acting?.approach(innermost, false);
  innermost.wake = time + (ms ?? 0);
  if (ms === undefined) executor.end(innermost, "failure");
}

/** Brings an outermost activity, and those within it, to the levels that their places now have. Answers whether any changed. */
export function refit(running: RunningWorld, root: Activity): boolean {
  const { executor, bodies, acting } = running;
  const activity = root.chain.find(
    (each) => each.phase !== "approach" && (each.phase === "open") !== isDetailed(running, each),
  );
  if (activity) {
    if (activity.inner) executor.withdraw(activity.inner);
    if (!root.pause) acting?.stopWalking(root.actor);
    if (!root.pause && activity.run) bodies.change(root.actor, { gesture: undefined, speech: undefined });
    activity.run = activity.answer = undefined;
    activity.phase = "atomic";
    bank(running, activity);
    if (!root.pause) engage(running, activity);
    executor.book(root);
  }
  for (const each of root.chain) executor.announce(each);
  return activity !== undefined;
}
