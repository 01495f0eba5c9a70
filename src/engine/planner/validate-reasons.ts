/**
 * The validator's check of motives. It replays a story, and every plan within it, in the lifted minds. It shares nothing
 * with grounding or with the search for reasons.
 */
import { evaluate, holds } from "../logic/evaluate";
import { OPEN } from "../logic/formula";
import { historyOf } from "../logic/history";
import type { Mind } from "../logic/mind";
import { aimOf, cardsAhead, cardsOf } from "../logic/parts";

import { needingReasons, type Occurrence, type Reason, type Script } from "../logic/script";
import type { World } from "../logic/world";
import { mostLeftOut } from "../model/limits";
import { faultInCast } from "./validate";

export interface Unreason {
  /** Absent where a beat's condition does not hold. */
  event?: Occurrence;
  who?: number;
  why: "impossible" | "no reason" | "unforeseeable" | "no gain" | "needless step" | "not their card";
}

const isPossible = (event: Occurrence, mind: Mind): boolean =>
  !faultInCast(event) && event.operator.needs.every((need) => holds(need, [...event.cast], mind));

function scoresOf(world: World, { who, part }: Reason, mind: Mind): number[] {
  if (part) return [Number(holds(aimOf(part), [...part.card.cast], mind))];
  return (world.wants.get(who) ?? []).map(({ amount }) => Number(evaluate(amount, [who], mind)));
}

const gapBetween = (a: number[], b: number[]): number =>
  a.map((score, i) => score - b[i]).find((gap) => gap !== 0) ?? 0;

/** What is wrong with the reasons that a step has for all but `planner`. */
function faultInReasons(world: World, event: Occurrence, mind: Mind, planner = OPEN): Unreason | undefined {
  for (const who of needingReasons(world, event)) {
    const reason = event.reasons?.find((each) => each.who === who);
    if (who === planner || (!reason && !event.inserted)) continue;
    if (!reason || (reason.part && planner !== OPEN)) return { event, who, why: "no reason" };
    const isSearch = reason.isSearch && event.operator.event.move;
    const fault = faultInPlan(world, event, reason, isSearch ? mind : mind.of(who));
    if (fault) return fault;
  }
  return undefined;
}

function faultInPlan(world: World, first: Occurrence, reason: Reason, start: Mind): Unreason | undefined {
  const { who } = reason;
  const steps = [first, ...reason.plan];
  function faultInStep(place: number, mind: Mind): Unreason | undefined {
    const event = steps[place];
    if (!isPossible(event, mind)) return { event, who, why: "impossible" };
    if (place === 0) return undefined;
    return needingReasons(world, event).length > 0 || (reason.part && !event.operator.event.happens)
      ? faultInReasons(world, event, mind, who)
      : { event, who, why: "unforeseeable" };
  }
  let end = start;
  for (const [place, step] of steps.entries()) {
    const fault = faultInStep(place, end);
    if (fault) return fault;
    end = end.after(step);
  }
  const reached = scoresOf(world, reason, end);
  if (!(gapBetween(reached, scoresOf(world, reason, start)) > 0)) return { event: first, who, why: "no gain" };

  /** Whether the steps from `place` on do as well without some of them. The others' reasons are checked last. */
  function doesWithLess(place: number, mind: Mind, kept: [number, Mind][], gone: number): boolean {
    if (gone > mostLeftOut(steps.length)) return false;
    if (place === steps.length)
      return (
        kept.length < steps.length &&
        gapBetween(scoresOf(world, reason, mind), reached) >= 0 &&
        kept.every((step) => !faultInStep(...step))
      );
    if (!isPossible(steps[place], mind)) return doesWithLess(place + 1, mind, kept, gone);
    return (
      doesWithLess(place + 1, mind, kept, gone + 1) ||
      doesWithLess(place + 1, mind.after(steps[place]), [...kept, [place, mind]], gone)
    );
  }
  return doesWithLess(0, start, [], 0) ? { event: first, who, why: "needless step" } : undefined;
}

/** Plays a story's events in order, and stops at the first that is impossible, or lacks a sound reason. */
export function validateReasons(world: World, { beats }: Script): Unreason | undefined {
  const later = beats.map((beat) => cardsOf(world, beat));
  const isFor = ({ who, part }: Reason, { operator }: Occurrence): boolean =>
    !part ||
    cardsAhead(world, who, later, operator.event.move === true).some(
      (card) =>
        card.operator === part.card.operator &&
        part.card.cast.every((each, slot) => each === OPEN || each === card.cast[slot]),
    );
  let { mind } = historyOf(world);
  for (const { events, until } of beats) {
    for (const event of events) {
      later[0].shift();
      if (!isPossible(event, mind)) return { event, why: "impossible" };
      const stray = event.reasons?.find((reason) => !isFor(reason, event));
      if (stray) return { event, who: stray.who, why: "not their card" };
      const fault = faultInReasons(world, event, mind);
      if (fault) return fault;
      mind = mind.after(event);
    }
    later.shift();
    if (until && !holds(until, [], mind)) return { why: "impossible" };
  }
  return undefined;
}
