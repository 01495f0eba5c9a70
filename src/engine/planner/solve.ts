/** Finds the events that carry a world through a script: with a small cast first, and with everyone if that fails. */
import type { Budget } from "../logic/grounding/budget";
import { ground } from "../logic/grounding/ground";
import { narrow } from "../logic/grounding/narrow";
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

/** How many of each look-alike sort to try, and the work allowed for each try. */
const SMALL_CASTS = [
  { each: 1, workLimit: 20e6 },
  { each: 3, workLimit: 50e6 },
];

export function solve(world: World, script: Script, budget: Budget, options: SolveOptions = {}): Solution {
  const { start = world.start, waived, workLimit = Infinity } = options;

  function attempt(cast: Set<number> | undefined, limit: number): Solution {
    budget.phase = "Listing what can happen";
    const task = narrow(ground(world, script, start, budget, { cast, waived }));
    budget.phase = cast ? "Searching with a small cast" : "Searching the whole world";
    const result = search(task, budget, limit);
    return result.status === "found"
      ? { status: "found", task, plan: dropNeedless(new Stepper(task), result.plan) }
      : result;
  }

  for (const small of SMALL_CASTS) {
    const cast = likelyCast(world, script, start, small.each);
    if (cast.size === world.entities.length) break;
    const solution = attempt(cast, Math.min(workLimit, small.workLimit));
    if (solution.status === "found") return solution;
  }
  return attempt(undefined, workLimit);
}
