/**
 * Boils an impossible script down to what makes it so: the first beat that cannot be reached, the fewest of its events
 * and needs, and the fewest earlier events. The many questions that this takes are put to a small cast, and the one
 * answer that comes of them is then proved in the whole world.
 */
import { conjuncts, type Formula } from "../logic/formula";
import type { Budget } from "../logic/grounding/budget";
import type { Occurrence, Script, ScriptBeat } from "../logic/script";
import type { World } from "../logic/world";
import { rows } from "../model/ids";
import { solve, type SolveOptions } from "../planner/solve";
import { fewest } from "../structures/fewest";

export interface Conflict {
  beat: ScriptBeat;
  /** Those of the beat's events that cannot happen, or cannot happen together. None if its condition is the trouble. */
  events: Occurrence[];
  /** Of the one event, or of the beat's condition. Empty if no need is to blame. */
  needs: Formula[];
  earlier: ScriptBeat[];
  /** Rules without which it could happen. */
  rules: string[];
}

type Ask = (beats: ScriptBeat[], options?: SolveOptions) => ReturnType<typeof solve>["status"];

const QUICKLY: SolveOptions = { isQuick: true, work: 3e6 };
const FOR_CERTAIN: SolveOptions = { work: 30e6 };

/** The conflict as a story of its own. */
function storyOf({ beat, events, needs, earlier }: Omit<Conflict, "rules">): ScriptBeat[] {
  if (events.length === 0) return [...earlier, { events: beat.events, until: { op: "and", parts: needs } }];
  const [event] = events;
  return [...earlier, { events: events.length > 1 ? events : [{ ...event, operator: { ...event.operator, needs } }] }];
}

function boilDown({ beats }: Script, isImpossible: (beats: ScriptBeat[]) => boolean): Omit<Conflict, "rules"> {
  let low = 0;
  let high = beats.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isImpossible(beats.slice(0, middle + 1))) high = middle;
    else low = middle + 1;
  }
  const before = beats.slice(0, high);
  const beat = beats[high];
  const keeping = (parts: (Occurrence | Formula)[]): ScriptBeat[] =>
    before
      .map(({ id, events, until }) => ({
        id,
        events: events.filter((event) => parts.includes(event)),
        until: until && parts.includes(until) ? until : undefined,
      }))
      .filter(({ events, until }) => events.length > 0 || until);
  const parts = before.flatMap(({ events, until }) => [...events, ...(until ? [until] : [])]);
  const earlier = keeping(fewest(parts, (kept) => isImpossible([...keeping(kept), beat])));

  const blamesCondition =
    beat.until && (beat.events.length === 0 || !isImpossible([...earlier, { events: beat.events }]));
  const events = blamesCondition
    ? []
    : fewest(beat.events, (kept) => kept.length > 0 && isImpossible([...earlier, { events: kept }]));
  const all =
    blamesCondition && beat.until ? conjuncts(beat.until) : events.length === 1 ? events[0].operator.needs : [];
  return {
    beat,
    events,
    earlier,
    needs: fewest(all, (needs) => isImpossible(storyOf({ beat, events, earlier, needs }))),
  };
}

function rulesInTheWay(world: World, script: Script, beats: ScriptBeat[], ask: Ask): string[] {
  const strict = rows(world.source.rules)
    .filter(
      ([, rule]) =>
        (rule.arc === undefined || rule.arc === script.arc) && !("avoid" in rule && rule.cost !== undefined),
    )
    .map(([id]) => id);
  const isPossibleWithout = (rules: string[]): boolean =>
    rules.length > 0 && ask(beats, { ...QUICKLY, waived: new Set(rules) }) === "found";
  return isPossibleWithout(strict) ? fewest(strict, isPossibleWithout) : [];
}

export function findConflict(world: World, script: Script, budget: Budget): Conflict {
  const ask: Ask = (beats, options) => solve(world, { ...script, beats }, budget, { ...options, isProbe: true }).status;
  const isProved = (beats: ScriptBeat[]): boolean => ask(beats, FOR_CERTAIN) === "exhausted";
  const guess = boilDown(script, (beats) => ask(beats, QUICKLY) === "exhausted");
  const isRight = ask(storyOf(guess), { ...FOR_CERTAIN, isSuspect: true }) === "exhausted";
  const conflict = isRight ? guess : boilDown(script, isProved);
  return { ...conflict, rules: rulesInTheWay(world, script, storyOf(conflict), ask) };
}
