/** What the staging steps of a breakdown do with bodies and things. */
import { render } from "../dialogue/render";
import { valueOf } from "../logic/formula";
import type { Gesture } from "../model/look";
import { between, distance, headingTo } from "../space/geometry";
import { Pose } from "./figure";
import { type Act, treeTime } from "./offer";
import type { Home, Person, Task } from "./person";
import type { Placement } from "./placement";
import { NONE } from "./region";
import { walkInto, walkUpTo } from "./walking";

/** How far from the middle of a support, towards its owner, a thing is put down. */
const SET_DOWN_METRES = 0.42;

/** The spot of a thing that one of a person's tasks holds, or -1. */
export function claimOn({ aims }: Person, entity: number): number {
  for (const { tasks } of aims)
    for (const { claims } of tasks)
      for (let i = 0; i < claims.length; i += 2) if (claims[i] === entity) return claims[i + 1];
  return -1;
}

export function strike(person: Person, gesture: Gesture, ms: number): void {
  const pose = (person.pose ??= new Pose());
  pose.gesture = gesture;
  pose.start = person.home.clock.time;
  pose.end = pose.start + ms;
}

function pass(home: Home, user: Person, act: Extract<Act, { type: "pass" }>, cast: number[]): boolean {
  const who = valueOf(act.who, cast);
  const item = valueOf(act.item, cast);
  if (item < home.layout.areas || home.personOf(item) || home.reserved?.has(item)) return false;
  if (home.layout.isFixture[item]) (home.strays ??= new Set()).add(item);
  if (act.holder !== undefined) home.hand(item, valueOf(act.holder, cast));
  else if (home.holders[item] !== who) return false;
  else if (act.support === undefined || valueOf(act.support, cast) < home.layout.areas) home.drop(item);
  else {
    const support = valueOf(act.support, cast);
    if (home.restsOn(support, item)) return false;
    const middle = home.positionOf(support);
    const near = home.positionOf(user.entity);
    const [x, z] = between(middle, near, SET_DOWN_METRES / Math.max(SET_DOWN_METRES, distance(middle, near)));
    home.put(item, home.whereIs(support), [x - middle[0], z - middle[1]], support);
  }
  return true;
}

/**
 * Does one step of a task that `user` is directing, and answers with its milliseconds. Only they, and those whom they
 * have borrowed, can be moved. For anyone else, and below its level, a step only takes its time.
 */
export function perform(
  user: Person,
  act: Act,
  cast: number[],
  placement: Placement,
  isSeen: boolean,
  isGiant = false,
): number | "failure" {
  const { home } = user;
  if (act.type === "wait") return act.ms;
  if (act.type === "pass") return pass(home, user, act, cast) ? 0 : "failure";
  const who = valueOf(act.who, cast);
  if (act.type === "appear") {
    const looks = (home.looks ??= new Map());
    looks.set(who, { ...looks.get(who), ...act.appearance });
    return 0;
  }
  const person = who === user.entity ? user : home.personOf(who);
  const ms = "ms" in act ? act.ms : 0;
  if (!person || (person !== user && person.keeper !== user)) return ms;
  if (act.type === "go-to" || act.type === "sit") {
    const target = valueOf(act.to, cast);
    const pace = isGiant ? ("giant step" as const) : (act.gait ?? "walk");
    const taken =
      target < home.layout.areas
        ? walkInto(person, target, pace, placement)
        : walkUpTo(person, target, act.type === "sit", claimOn(person, home.baseOf(target)), pace);
    return taken ?? "failure";
  }
  if (!isSeen) return ms;
  const pose = (person.pose ??= new Pose());
  if (act.type === "gesture") strike(person, act.gesture, ms);
  else if (act.type === "hold") pose.prop = act.shape;
  else if (act.type === "say") {
    pose.speech = render(act, { ...home.commons.audience, cast });
    pose.spokeAt = home.clock.time;
    pose.silentAt = home.clock.time + ms;
  } else {
    pose.focus = valueOf(act.to, cast);
    if (act.type === "face" && pose.seat < 0)
      pose.heading = headingTo(home.positionOf(who), home.positionOf(pose.focus));
  }
  return ms;
}

/** Leaves everyone and everything where the task's tree would have, once so much of it is done, by giant steps. */
export function rush(user: Person, task: Task, done: number, placement: Placement): void {
  const { offer, cast } = task;
  const until = done >= offer.ms ? Infinity : treeTime(offer, done);
  for (; task.placed < offer.placings.length && offer.placings[task.placed].at <= until; task.placed++)
    perform(user, offer.placings[task.placed].deed, cast, placement, true, true);
}

/** Whoever is called away puts down what the task had them carry. */
export function dropClaimed({ home }: Person, { claims }: Task): void {
  for (let i = 0; i < claims.length; i += 2)
    if (home.holders[claims[i]] !== NONE && home.holders[claims[i]] !== home.commons.start.holders[claims[i]])
      home.drop(claims[i]);
}
