/**
 * Boils an impossible script down to what makes it so: the first beat that cannot be reached, the fewest of its events
 * and needs, and the fewest earlier events. The many questions that this takes are put to a small cast, and the one
 * answer that comes of them is then proved in the whole world.
 */
import { conjuncts, type Formula } from "../logic/formula";
import type { Budget } from "../logic/grounding/budget";
import { eventsIn, type Occurrence, type Script, type ScriptBeat } from "../logic/script";
import type { World } from "../logic/world";
import { rows } from "../model/ids";
import { solve, type SolveOptions } from "../planner/solve";
import { fewest } from "../structures/fewest";
import { rowsOf } from "./pack";

export interface Conflict {
  beat: ScriptBeat;
  /** Those of the beat's events that cannot happen, or cannot happen together. None if its condition is the trouble. */
  events: Occurrence[];
  /** Of the one event, or of the beat's condition. Empty if no need is to blame. */
  needs: Formula[];
  earlier: ScriptBeat[];
  /** Rules without which it could happen. */
  rules: string[];
  /** The events in which the planner would have to give the player a part, for it to happen. */
  playersParts: Occurrence[];
}

type Core = Omit<Conflict, "rules" | "playersParts">;

const QUICKLY: SolveOptions = { isQuick: true, work: 3e6 };
const FOR_CERTAIN: SolveOptions = { work: 30e6 };

/** The conflict as a story of its own. */
export function storyOf({ beat, events, needs, earlier }: Core): ScriptBeat[] {
  if (events.length === 0) return [...earlier, { events: beat.events, until: { op: "and", parts: needs } }];
  const [event] = events;
  return [...earlier, { events: events.length > 1 ? events : [{ ...event, operator: { ...event.operator, needs } }] }];
}

function boilDown({ beats }: Script, isImpossible: (beats: ScriptBeat[]) => boolean): Core {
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
  // The needs are settled before any earlier beat is left out, since without one that helps, another need would fail too.
  const blamesCondition =
    beat.until && (beat.events.length === 0 || !isImpossible([...before, { events: beat.events }]));
  const events = blamesCondition
    ? []
    : fewest(beat.events, (kept) => kept.length > 0 && isImpossible([...before, { events: kept }]));
  const all =
    blamesCondition && beat.until ? conjuncts(beat.until) : events.length === 1 ? events[0].operator.needs : [];
  const needs = fewest(all, (kept) => isImpossible(storyOf({ beat, events, earlier: before, needs: kept })));
  const parts = before.flatMap((each) => [...each.events, ...(each.until ? [each.until] : [])]);
  const earlier = keeping(
    fewest(parts, (kept) => isImpossible(storyOf({ beat, events, earlier: keeping(kept), needs }))),
  );
  return { beat, events, earlier, needs };
}

/** The inserted events with the player in them, and the author's in which the planner chose the player. Walks go without saying. */
export function playersPartsIn({ player }: World, events: Occurrence[]): Occurrence[] {
  const parts = events.filter(({ cast, inserted, chosen }) =>
    cast.some((entity, slot) => entity === player && (inserted || chosen.includes(slot))),
  );
  const deeds = parts.filter(({ operator }) => !operator.event.move);
  return deeds.length > 0 ? deeds : parts.slice(-1);
}

/** What the planner holds back from, and could tell the story with: breaking rules, using the player, or both. */
function restraintsInTheWay(world: World, script: Script, budget: Budget): Pick<Conflict, "rules" | "playersParts"> {
  const strict = rows(world.source.rules)
    .filter(
      ([, rule]) =>
        (rule.arc === undefined || rule.arc === script.arc) && !("avoid" in rule && rule.cost !== undefined),
    )
    .map(([id]) => id);
  function storyWithout(rules: string[], castsPlayer: boolean): Occurrence[] | undefined {
    if (rules.length === 0 && !castsPlayer) return undefined;
    const solution = solve(world, script, budget, { ...QUICKLY, isProbe: true, waived: new Set(rules), castsPlayer });
    return solution.status === "found" ? eventsIn(rowsOf(script, solution)) : undefined;
  }
  for (const castsPlayer of world.player === undefined ? [false] : [false, true]) {
    if (!storyWithout(strict, castsPlayer)) continue;
    const rules = fewest(strict, (kept) => storyWithout(kept, castsPlayer) !== undefined);
    return { rules, playersParts: castsPlayer ? playersPartsIn(world, storyWithout(rules, true) ?? []) : [] };
  }
  return { rules: [], playersParts: [] };
}

export function findConflict(world: World, script: Script, budget: Budget): Conflict {
  const isExhausted = (beats: ScriptBeat[], options: SolveOptions): boolean =>
    solve(world, { ...script, beats }, budget, { ...options, isProbe: true }).status === "exhausted";
  const guess = boilDown(script, (beats) => isExhausted(beats, QUICKLY));
  const isRight = isExhausted(storyOf(guess), { ...FOR_CERTAIN, isSuspect: true });
  const core = isRight ? guess : boilDown(script, (beats) => isExhausted(beats, FOR_CERTAIN));
  return { ...core, ...restraintsInTheWay(world, { ...script, beats: storyOf(core) }, budget) };
}
