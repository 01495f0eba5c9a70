/** In play, events are left out where there is nothing left for them to do. */
import { holds, outcomeOf, supportOf } from "../logic/evaluate";
import { atomKey, canMake, eachStoredFact, type Formula, type Literal, OPEN, type Predicate } from "../logic/formula";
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

/** Their next deed if they have done it early, with the events before it that were to make it possible, and can no longer happen. */
function mootBefore(world: World, events: Occurrence[], state: State, doings: Doings): Occurrence[] {
  const deed = events.find((event) => !event.operator.event.move && isPlayersDeed(world, event));
  if (!deed || !isAchieved(world, deed, state, doings)) return [];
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
  return [deed, ...events.slice(0, events.indexOf(deed)).filter(isMoot)];
}

/** For each event of a line, and each condition: the earlier events that make true something that it needs. */
function suppliersIn(beats: ScriptBeat[], start: State): Map<Occurrence | Formula, Occurrence[]> {
  const state = start.copy();
  const makers = new Map<string, Occurrence>();
  const suppliers = new Map<Occurrence | Formula, Occurrence[]>();
  const suppliersOf = (needs: Formula[], cast: number[]): Occurrence[] =>
    needs
      .flatMap((need) => (holds(need, [...cast], state) ? supportOf(need, true, [...cast], state) : []))
      .flatMap((literal) => makers.get(atomKey(literal)) ?? []);
  for (const { events, until } of beats) {
    const cast = events.filter((event) => !event.cast.includes(OPEN));
    for (const event of cast) suppliers.set(event, suppliersOf(event.operator.needs, event.cast));
    for (const event of cast) {
      const outcome = outcomeOf(event.operator.effects, [...event.cast], state);
      for (const literal of outcome) makers.set(atomKey(literal), event);
      state.apply(outcome);
    }
    if (until) suppliers.set(until, suppliersOf([until], []));
  }
  return suppliers;
}

/** Those that lead up to nothing but what the player has already brought about. `readLater` is what matters beyond the line. */
function servingOnly(
  world: World,
  beats: ScriptBeat[],
  state: State,
  doings: Doings,
  readLater: ReadonlySet<Predicate>,
): Occurrence[] {
  const events = eventsIn(beats);
  const done = new Set(
    events.filter((event) => !event.inserted && !event.operator.event.move && isAchieved(world, event, state, doings)),
  );
  if (done.size === 0) return [];
  const served = new Map<Occurrence, (Occurrence | Formula)[]>();
  for (const [user, suppliers] of suppliersIn(beats, state))
    for (const each of suppliers) served.set(each, [...(served.get(each) ?? []), user]);
  const gone = new Set<Occurrence | Formula>(done);
  return events.toReversed().filter((event) => {
    const matters = event.operator.effects.some(
      ({ predicate }) => predicate !== world.builtIn.location && readLater.has(predicate),
    );
    const isIdle =
      !done.has(event) &&
      !event.isNeeded &&
      !event.isSilent &&
      !matters &&
      served.get(event)?.every((user) => gone.has(user));
    return isIdle && gone.add(event);
  });
}

/**
 * What the player has brought about early is not done again. Their own next deed goes, and so does whatever only led up
 * to what they have done. These are the very same beats if there is nothing to leave out.
 */
export function withoutForestalled(
  world: World,
  beats: ScriptBeat[],
  state: State,
  doings: Doings,
  readLater: ReadonlySet<Predicate>,
): ScriptBeat[] {
  if (doings.size === 0) return beats;
  const gone = new Set([
    ...mootBefore(world, eventsIn(beats), state, doings),
    ...servingOnly(world, beats, state, doings, readLater),
  ]);
  return gone.size > 0 ? keepingEvents(beats, (event) => !gone.has(event)) : beats;
}
