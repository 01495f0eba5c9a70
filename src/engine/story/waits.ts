/** Where an arc needs what no event can bring about, and time or a routine can, it waits. That is no gap. */
import { conjuncts, type Formula, freeSlots, OPEN, type Predicate } from "../logic/formula";
import { changesByWaiting, lifeHelps, someMake, timedFactsBehind } from "../logic/passing-time";
import type { ScriptBeat } from "../logic/script";
import { allOf, substitute } from "../logic/simplify";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Stop, Way } from "./flow";
import type { Supposition } from "./graph/route";

function isAwaited(world: World, condition: Formula): boolean {
  return lifeHelps(
    world,
    condition,
    (predicate, value) => ![...world.operators.values()].some(({ effects }) => someMake(effects, predicate, value)),
  );
}

/** What a beat waits for before it is played. */
export function waitBefore(world: World, { steps }: Pick<Stop, "steps">): Formula | undefined {
  if (!world.predicates.some(({ isApproximate }) => isApproximate)) return undefined;
  const parts = steps.flatMap(({ events, until }) => [
    ...events.flatMap(({ operator, cast }) =>
      operator.needs
        .filter((need) => isAwaited(world, need) && freeSlots(need).every((slot) => cast[slot] !== OPEN))
        .map((need) => substitute(need, cast, { next: cast.length })),
    ),
    ...(until ? conjuncts(until).filter((part) => isAwaited(world, part)) : []),
  ]);
  return parts.length > 0 ? allOf(parts) : undefined;
}

/** The state as it is once some steps have waited for all that they can. */
export function afterWaiting(world: World, steps: ScriptBeat[], state: State): State {
  const wait = waitBefore(world, { steps });
  return wait ? state.copy().apply(changesByWaiting(world, wait, state)) : state;
}

/** The ways that a beat waits for, if none of its ways is open. */
export const waysAwaited = (world: World, { ways }: Stop): Way[] =>
  ways.every(({ when }) => when) ? ways.filter(({ when }) => when && isAwaited(world, when)) : [];

/** The facts whose running out decides whether a beat's waits come to an end. */
export function timedFactsAt(world: World, stop: Stop): Predicate[] {
  const waits = [waitBefore(world, stop), ...waysAwaited(world, stop).map(({ when }) => when)];
  return waits.flatMap((wait) => (wait ? timedFactsBehind(world, wait) : []));
}

/** Undefined if there is nothing to wait for, or waiting does not help. */
export function waitingFor(world: World, condition: Formula | undefined, state: State): Supposition | undefined {
  const changes = condition ? changesByWaiting(world, condition, state) : [];
  return changes.length > 0 ? { changes, condition, isByWaiting: true } : undefined;
}
