import type { Budget } from "../logic/grounding/budget";
import { ground } from "../logic/grounding/ground";
import { narrow } from "../logic/grounding/narrow";
import type { Occurrence, Script } from "../logic/script";
import type { World } from "../logic/world";
import { finish } from "../structures/work";
import { RelaxedPlanner } from "./relaxed-plan";
import { search } from "./search";
import { validate } from "./validate";

/**
 * The first plan that state-space search finds for a script of one condition, validated but not made into a story.
 * Undefined if there is none.
 */
export function solveDirectly(world: World, script: Script, budget: Budget): Occurrence[] | undefined {
  budget.begin("Listing what can happen");
  const task = narrow(ground(world, script, world.start, budget));
  budget.begin("Searching");
  const result = finish(search(new RelaxedPlanner(task), budget));
  budget.begin("Validating");
  if (result.status !== "found") return undefined;
  const events = result.plan.flatMap((op): Occurrence[] => {
    const { operator, cast } = task.ops[op];
    return operator ? [{ operator, cast, inserted: true, chosen: [] }] : [];
  });
  const beats = [...events.map((event) => ({ events: [event] })), ...script.beats];
  if (validate(world, { ...script, beats }).fault) throw new Error("The planner's answer did not pass the validator.");
  return events;
}
