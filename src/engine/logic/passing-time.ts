/** What time and routines can bring about without any event of a story's. */
import { changesFor } from "./changes";
import { holds, outcomeOf } from "./evaluate";
import {
  canMake,
  conjuncts,
  eachStoredFact,
  type Effect,
  factsIn,
  type Formula,
  type Literal,
  type Predicate,
} from "./formula";
import { withCompanions } from "./start";
import type { State } from "./state";
import type { World } from "./world";

/** The changes that are made when a fact that lasts for a while runs out. */
export const runningOut = (
  { timedFacts }: World,
  { predicate, args }: Omit<Literal, "value">,
  state: State,
): Literal[] => [
  ...withCompanions({ predicate, args, value: false }),
  ...outcomeOf(timedFacts.get(predicate) ?? [], [...args], state),
];

/** For a number, true stands for raising it and false for lowering it. */
export const someMake = (effects: Effect[], predicate: Predicate, value: boolean): boolean =>
  effects.some((effect) => effect.predicate === predicate && (predicate.single >= 0 || canMake(effect, value)));

export const lifeMakes = ({ timedFacts }: World, predicate: Predicate, value: boolean): boolean =>
  predicate.drifts?.has(value) ||
  (!value && timedFacts.has(predicate)) ||
  someMake([...timedFacts.values()].flat(), predicate, value);

/** A story fetches its cast and what they carry, so it does not wait for those. */
export const isWhereabouts = ({ builtIn }: World, predicate: Predicate): boolean =>
  predicate === builtIn.location || predicate === builtIn.carrying;

/** Whether time or a routine can change a fact that a condition reads, other than whereabouts, in the way that helps it hold. */
export function lifeHelps(
  world: World,
  condition: Formula,
  counts?: (predicate: Predicate, value: boolean) => boolean,
): boolean {
  let helps = false;
  eachStoredFact(condition, (predicate, value) => {
    if (predicate.isApproximate && !isWhereabouts(world, predicate))
      helps ||= lifeMakes(world, predicate, value) && (counts?.(predicate, value) ?? true);
  });
  return helps;
}

/** Facts may renew each other for ever. */
const MOST_RUN_OUT = 100;

/** The facts whose running out bears on a condition. */
export function timedFactsBehind(world: World, condition: Formula): Predicate[] {
  const bearing = factsIn([condition]);
  for (const read of bearing)
    for (const [timed, effects] of world.timedFacts)
      if (effects.some(({ predicate }) => predicate === read)) bearing.add(timed);
  return [...bearing].filter((predicate) => world.timedFacts.has(predicate));
}

function afterRunningOut(world: World, condition: Formula, start: State): State | undefined {
  const timed = timedFactsBehind(world, condition);
  let state: State | undefined = start;
  for (let count = 0; state && count < MOST_RUN_OUT; count++) {
    const now: State = state;
    const options = timed.flatMap((predicate) =>
      Array.from(now.rows(predicate), (args) => now.copy().apply(runningOut(world, { predicate, args }, now))),
    );
    const enough = options.find((option) => holds(condition, [], option));
    if (enough) return enough;
    state = options.at(0);
  }
  return undefined;
}

function afterRoutines(world: World, condition: Formula, state: State): State | undefined {
  const changes = changesFor(world, condition, true, [], state);
  const drifts = ({ predicate, args, value }: Literal): boolean | undefined =>
    predicate.drifts?.has(typeof value === "number" ? value > Number(state.read(predicate, args)) : value !== false);
  return changes?.every(drifts) ? state.copy().apply(changes) : undefined;
}

/** The changes by which time and routines would meet as much of a condition as they can. */
export function changesByWaiting(world: World, condition: Formula, start: State): Literal[] {
  let state = start;
  for (const part of conjuncts(condition))
    if (lifeHelps(world, part) && !holds(part, [], state))
      state = afterRunningOut(world, part, state) ?? afterRoutines(world, part, state) ?? state;
  return state === start ? [] : state.changesSince(start, world.predicates);
}
