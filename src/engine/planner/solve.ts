/** Finds the events that carry a world through a script: in small, likely worlds first, and in the whole one if those fail. */
import type { Budget } from "../logic/grounding/budget";
import { ground } from "../logic/grounding/ground";
import { narrow } from "../logic/grounding/narrow";
import type { Scope } from "../logic/grounding/patterns";
import type { Script } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { likelyCast } from "./likely-cast";
import { type Solution, solveTask } from "./solve-task";

export interface SolveOptions extends Pick<Scope, "waived" | "without"> {
  start?: State;
  /** Only whether there is a story matters, and not how good it is. */
  isProbe?: boolean;
  /** Tries only the small worlds. "exhausted" is then a good guess, and not a proof. */
  isQuick?: boolean;
  /** The most work for the search of the whole world. */
  work?: number;
}

/** `each` is how many of every look-alike sort, and `dearest` how many times dearer than the cheapest an event may be. */
const SMALL_WORLDS = [
  { each: 1, dearest: 5, firstHand: true, work: 5e6 },
  { each: 1, dearest: Infinity, firstHand: false, work: 10e6 },
  { each: 3, dearest: Infinity, firstHand: false, work: 40e6 },
];

/** The scopes to try, smallest first. The last is the whole world. */
export function* scopesFor(world: World, script: Script, start: State): Iterable<{ scope: Scope; work: number }> {
  const costs = [...world.operators.values()].flatMap(({ cost, restraints }) => [
    cost,
    ...restraints.flatMap((each) => each.cost ?? []),
  ]);
  const changesHands = world.predicates.some(
    (predicate) => predicate.single >= 0 && predicate !== world.builtIn.location,
  );
  const casts = new Map<number, Set<number>>();
  const tried = new Set([`${world.entities.length} undefined false`]);
  for (const { each, dearest, firstHand, work } of SMALL_WORLDS) {
    const cast = casts.get(each) ?? likelyCast(world, script, start, each);
    casts.set(each, cast);
    const limit = dearest * Math.max(1, Math.min(...costs));
    const mostCost = costs.some((cost) => cost > limit) ? limit : undefined;
    const key = `${cast.size} ${mostCost} ${firstHand && changesHands}`;
    const isNearlyAll = each > 1 && cast.size > world.entities.length * 0.8;
    if (!tried.has(key) && !isNearlyAll)
      yield { scope: { cast, mostCost, firstHand: firstHand && changesHands }, work };
    tried.add(key);
  }
  yield { scope: {}, work: Infinity };
}

export function solve(world: World, script: Script, budget: Budget, options: SolveOptions = {}): Solution {
  const { start = world.start, waived, without, isProbe = false, isQuick, work: mostWork = Infinity } = options;
  const scenery = (entity: number): boolean => entity < world.space.places.length;
  let solution: Solution = { status: "gave-up" };
  for (const { scope, work } of scopesFor(world, script, start)) {
    budget.begin(scope.cast ? "Listing what a small cast can do" : "Listing everything that can happen");
    const task = narrow(ground(world, script, start, budget, { ...scope, waived, without }));
    solution = solveTask(task, budget, { work: Math.min(work, mostWork), isProbe, scenery });
    if (solution.status === "found" || (isQuick && !scope.firstHand && scope.mostCost === undefined)) break;
  }
  return solution;
}
