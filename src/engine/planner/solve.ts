/** Finds the events that carry a world through a script: with a small cast first, and with everyone if that fails. */
import type { Budget } from "../logic/grounding/budget";
import { ground } from "../logic/grounding/ground";
import { narrow } from "../logic/grounding/narrow";
import type { Scope } from "../logic/grounding/patterns";
import type { Task } from "../logic/grounding/task";
import type { Script } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { likelyCast } from "./likely-cast";
import { search } from "./search";
import { dropNeedless } from "./shorten";
import { Stepper } from "./stepper";

export interface SolveOptions {
  start?: State;
  /** Rules to do without. */
  waived?: Set<string>;
  /** The most work for the search of the whole world. */
  workLimit?: number;
}

export type Solution = { status: "found"; task: Task; plan: number[] } | { status: "exhausted" | "gave-up" };

/**
 * The small worlds to try first: how many of each look-alike sort, how many times dearer than the cheapest an event may
 * be, and the work allowed.
 */
const SMALL_WORLDS = [
  { each: 1, dearest: 5, workLimit: 10e6 },
  { each: 3, dearest: Infinity, workLimit: 30e6 },
];

export function solve(world: World, script: Script, budget: Budget, options: SolveOptions = {}): Solution {
  const { start = world.start, waived, workLimit = Infinity } = options;

  function attempt(scope: Scope, limit: number): Solution {
    budget.begin("Listing what can happen");
    const task = narrow(ground(world, script, start, budget, { ...scope, waived }));
    budget.begin(scope.cast ? "Searching with a small cast" : "Searching the whole world");
    const result = search(task, budget, limit);
    if (result.status !== "found") return result;
    return { status: "found", task, plan: dropNeedless(new Stepper(task), result.plan) };
  }

  const costs = [...world.operators.values()].flatMap(({ cost, restraints }) => [
    cost,
    ...restraints.flatMap((each) => each.cost ?? []),
  ]);
  for (const { each, dearest, workLimit: limit } of SMALL_WORLDS) {
    const cast = likelyCast(world, script, start, each);
    const mostCost = dearest * Math.max(1, Math.min(...costs));
    if (cast.size === world.entities.length && costs.every((cost) => cost <= mostCost)) break;
    const solution = attempt({ cast, mostCost }, Math.min(workLimit, limit));
    if (solution.status === "found") return solution;
  }
  return attempt({}, workLimit);
}
