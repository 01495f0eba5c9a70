import { Budget, withinBudget } from "../../engine/logic/grounding/budget";
import type { Script } from "../../engine/logic/script";
import type { World } from "../../engine/logic/world";
import { likelyCast } from "../../engine/planner/likely-cast";
import { mostOrdinaryCost, solve } from "../../engine/planner/solve";

export interface Focus {
  /** Rules that cost more than this are written as bans, since PDDL cannot say "rather not". */
  mostCost: number;
  /** Those whom a planner may choose. Everyone, if absent. */
  inCast?: Set<number>;
}

/**
 * A crowd of extras is enough to stall most planners. An export is narrowed only as far as a story is known to exist,
 * so it has a plan exactly when the arc can be completed.
 */
export function focusFor(world: World, script: Script): Focus {
  const probe = (): ReturnType<typeof solve> =>
    solve(world, script, new Budget(), { isProbe: true, isQuick: true, work: 5e6 });
  const solution = withinBudget(probe, () => undefined);
  if (solution?.status !== "found") return { mostCost: Infinity };
  const ordinary = mostOrdinaryCost(world);
  const hasLastResorts = [...world.operators.values()].some(({ restraints }) =>
    restraints.some(({ cost = 0 }) => cost > ordinary),
  );
  const needsNone = solution.plan.every((op) => solution.task.ops[op].cost <= ordinary);
  const cast = likelyCast(world, script, world.start, 1);
  return {
    mostCost: hasLastResorts && needsNone ? ordinary : Infinity,
    inCast: cast.size < world.entities.length ? cast : undefined,
  };
}
