/** Playing beats on one state, to their end whatever fails. */
import { outcomeOf } from "../logic/evaluate";
import { type Literal, OPEN, type Predicate } from "../logic/formula";
import { isPlayersDeed } from "../logic/player";
import { eventsIn, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { type Fault, playBeat } from "../planner/validate";
import { type Doings, isAchieved } from "./achieved";
import { onArrival } from "./interactions";
import { afterWaiting } from "./waits";

/**
 * Gives the first fault. With `doings` it is as in play: a beat waits for what it can, what is achieved is
 * left out, and the player walks to their own deeds.
 */
export function playThrough(
  world: World,
  arc: string,
  beats: ScriptBeat[],
  start: State,
  doings?: Doings,
): { state: State; fault?: Fault; beat?: ScriptBeat } {
  let state: State = start;
  let first: { fault: Fault; beat: ScriptBeat } | undefined;
  for (const beat of beats) {
    if (doings) state = afterWaiting(world, [beat], state);
    const deed = doings && beat.events.find((event) => isPlayersDeed(world, event) && !event.cast.includes(OPEN));
    const before = (deed && !deed.operator.event.move && onArrival(world, deed, state)) || state;
    const events = doings ? beat.events.filter((event) => !isAchieved(world, event, before, doings)) : beat.events;
    const played = playBeat(world, { arc }, { ...beat, events }, before);
    if (played.fault) first ??= { fault: played.fault, beat };
    state = played.fault ? applySteps(before.copy(), [{ events }]) : played.state;
  }
  return { state, ...first };
}

/** An event whose needs fail is still played by the analysis, and must not take a value out of its range. */
export function withinRange({ range }: Predicate, value: Literal["value"]): Literal["value"] {
  return range && typeof value === "number"
    ? Math.max(range.least ?? value, Math.min(range.most ?? value, value))
    : value;
}

/** Changes the state as the steps do, whether or not their needs hold. An event with an open slot does nothing. */
export function applySteps(state: State, steps: ScriptBeat[]): State {
  for (const event of eventsIn(steps)) {
    const { operator, cast } = event;
    if (cast.includes(OPEN)) continue;
    const outcome = outcomeOf(operator.effects, [...cast], state);
    state.happen(
      event,
      outcome.map((literal) => ({ ...literal, value: withinRange(literal.predicate, literal.value) })),
    );
  }
  return state;
}
