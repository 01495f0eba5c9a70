/**
 * Boils an impossible script down to what makes it so: the first beat that cannot be reached, the fewest of its events
 * and needs, and the fewest earlier events and rules. A part is dropped only when the rest is still proved impossible.
 */
import { conjuncts, type Formula } from "../logic/formula";
import { type Budget, OutOfBudget } from "../logic/grounding/budget";
import { invariantsOf, type Occurrence, type Script, type ScriptBeat } from "../logic/script";
import type { World } from "../logic/world";
import { rows } from "../model/ids";
import { solve } from "../planner/solve";

export interface Conflict {
  beat: ScriptBeat;
  /** Those of the beat's events that cannot happen, or cannot happen together. None if its condition is the trouble. */
  events: Occurrence[];
  /** Of the one event, or of the beat's condition. Empty if no need is to blame. */
  needs: Formula[];
  earlier: ScriptBeat[];
  rules: string[];
}

/** The work allowed for each question. One that takes more is taken as not proved. */
const WORK_A_QUESTION = 10e6;

/** A part of `items` that still `suffices`, and from which nothing more can be taken. Halves go first, to ask less. */
function fewest<T>(items: T[], suffices: (kept: T[]) => boolean): T[] {
  let kept = items;
  function drop(group: T[]): void {
    const without = kept.filter((item) => !group.includes(item));
    if (suffices(without)) kept = without;
    else if (group.length > 1) {
      drop(group.slice(0, group.length >> 1));
      drop(group.slice(group.length >> 1));
    }
  }
  if (items.length > 0) drop(items);
  return kept;
}

export function findConflict(world: World, script: Script, budget: Budget): Conflict {
  const allRules = rows(world.source.rules).flatMap(([id, rule]) =>
    "avoid" in rule && rule.cost !== undefined ? [] : [id],
  );
  let isOutOfBudget = false;
  function isImpossible(beats: ScriptBeat[], rules = allRules): boolean {
    if (isOutOfBudget) return false;
    const waived = new Set(allRules.filter((rule) => !rules.includes(rule)));
    const question = { ...script, beats: beats.filter((beat) => beat.events.length > 0 || beat.until) };
    try {
      return solve(world, question, budget, { waived, workLimit: WORK_A_QUESTION }).status === "exhausted";
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw error;
      isOutOfBudget = true;
      return false;
    }
  }

  let [low, high] = [0, script.beats.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isImpossible(script.beats.slice(0, middle + 1))) high = middle;
    else low = middle + 1;
  }
  const beat = script.beats[high];
  const before = script.beats.slice(0, high);
  const keeping = (parts: (Occurrence | Formula)[]): ScriptBeat[] =>
    before.map(({ id, events, until }) => ({
      id,
      events: events.filter((event) => parts.includes(event)),
      until: until && parts.includes(until) ? until : undefined,
    }));
  const earlierParts = before.flatMap(({ events, until }) => [...events, ...(until ? [until] : [])]);
  const earlier = keeping(fewest(earlierParts, (parts) => isImpossible([...keeping(parts), beat]))).filter(
    ({ events, until }) => events.length > 0 || until,
  );

  const blamesCondition =
    beat.until !== undefined && (beat.events.length === 0 || !isImpossible([...earlier, { events: beat.events }]));
  const events = blamesCondition
    ? []
    : fewest(beat.events, (kept) => kept.length > 0 && isImpossible([...earlier, { events: kept }]));
  function needing(needs: Formula[]): ScriptBeat {
    if (blamesCondition) return { events: beat.events, until: { op: "and", parts: needs } };
    return {
      events: events.map((event) => (events.length > 1 ? event : { ...event, operator: { ...event.operator, needs } })),
    };
  }
  const allNeeds =
    blamesCondition && beat.until ? conjuncts(beat.until) : events.length === 1 ? events[0].operator.needs : [];
  const needs = fewest(allNeeds, (kept) => isImpossible([...earlier, needing(kept)]));
  const inForce = new Set(
    [...invariantsOf(world, script), ...[...world.operators.values()].flatMap((each) => each.restraints)].map(
      ({ rule }) => rule,
    ),
  );
  const rules = fewest(
    allRules.filter((rule) => inForce.has(rule)),
    (kept) => isImpossible([...earlier, needing(needs)], kept),
  );
  return { beat, events, needs, earlier, rules };
}
