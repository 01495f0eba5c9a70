/** In play, events are left out where there is nothing left for them to do. */
import { holds, outcomeOf } from "../logic/evaluate";
import { atomKey, canMake, eachStoredFact, type Literal, OPEN } from "../logic/formula";
import { isPlayersDeed } from "../logic/player";
import { DRAFT, eventsIn, keepingEvents, type Occurrence, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { unmetNeed } from "../planner/validate";

/** The facts that the player has set, by their keys. */
export type Doings = ReadonlySet<string>;

function isSoAlready(outcome: Literal[], state: State): boolean {
  const result = state.copy().apply(outcome);
  return (
    outcome.length > 0 &&
    outcome.every(({ predicate, args }) => result.valueAt(predicate, args) === state.valueAt(predicate, args))
  );
}

/** The player may do their own deeds in their own way, so of those only the gist counts: what they make so. */
function aimOf(world: World, event: Occurrence, state: State): Literal[] {
  const outcome = outcomeOf(event.operator.effects, [...event.cast], state);
  if (!isPlayersDeed(world, event)) return outcome;
  const facts = outcome.filter(({ predicate }) => !predicate.range);
  return [facts.filter(({ value }) => value), facts].find(({ length }) => length > 0) ?? outcome;
}

/** Whether what an event would have done in `before` has been done by `after`. */
export function isDoneBetween(world: World, event: Occurrence, before: State, after: State): boolean {
  const aim = aimOf(world, event, before);
  return !isSoAlready(aim, before) && isSoAlready(aim, after);
}

/** Its work is done, and either it is the planner's, or the player saw to it. A draft or a failure is there to be told. */
export function isAchieved(world: World, event: Occurrence, state: State, doings: Doings): boolean {
  const isTelling = event.operator.id === DRAFT || event.operator.fails;
  if (isTelling || event.cast.includes(OPEN) || (!event.inserted && doings.size === 0)) return false;
  const aim = aimOf(world, event, state);
  return (event.inserted || aim.some((literal) => doings.has(atomKey(literal)))) && isSoAlready(aim, state);
}

/**
 * A player who has done their next deed early is not asked to. It goes, and so do the events before it that were to
 * make it possible and can no longer happen. These are the very same beats if there is no such deed.
 */
export function withoutForestalled(world: World, beats: ScriptBeat[], state: State, doings: Doings): ScriptBeat[] {
  const events = doings.size > 0 ? eventsIn(beats) : [];
  const deed = events.find((event) => !event.operator.event.move && isPlayersDeed(world, event));
  if (!deed || !isAchieved(world, deed, state, doings)) return beats;
  const wanted = new Set<string>();
  for (const need of deed.operator.needs)
    if (!holds(need, [...deed.cast], state))
      eachStoredFact(need, ({ index }, value) => wanted.add(`${index} ${value}`));
  const isMoot = (event: Occurrence): boolean =>
    !event.cast.includes(OPEN) &&
    event.operator.effects.some((effect) =>
      [true, false].some((value) => canMake(effect, value) && wanted.has(`${effect.predicate.index} ${value}`)),
    ) &&
    unmetNeed(event, state) !== undefined;
  const gone = new Set([deed, ...events.slice(0, events.indexOf(deed)).filter(isMoot)]);
  return keepingEvents(beats, (event) => !gone.has(event));
}
