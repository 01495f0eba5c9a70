import { Budget, type Limits, OutOfBudget } from "../logic/grounding/budget";
import type { World } from "../logic/world";
import { authoredPart } from "../model/arcs";
import type { Id } from "../model/ids";
import type { Arc } from "../model/project";
import { solve } from "../planner/solve";
import { validate } from "../planner/validate";
import { type ArcProblem, scriptOf } from "./arc-script";
import { completedArc } from "./completed-arc";
import { explain, type Explanation } from "./explain";
import { pack, rowsOf } from "./pack";

export type Completion =
  | { status: "complete"; arc: Arc; nodes: number }
  | ({ status: "impossible" } & Explanation)
  | { status: "undecided"; reason: string }
  /** The arc names something that the world lacks, so there is no question to answer. */
  | { status: "invalid"; problems: ArcProblem[] };

/** Fills the open slots of an arc and inserts the events that it needs. The author's own cards never change. */
export function completeArc(world: World, id: Id, arc: Arc, limits: Limits = {}): Completion {
  const authored = authoredPart(arc);
  const script = scriptOf(world, id, authored);
  if (script.problems.length > 0) return { status: "invalid", problems: script.problems };
  const budget = new Budget(limits);
  try {
    const solution = solve(world, script, budget);
    if (solution.status !== "found") return { status: "impossible", ...explain(world, script, arc, budget) };
    const completed = completedArc(world, authored, pack(world, script, rowsOf(script, solution.task, solution.plan)));
    if (validate(world, scriptOf(world, id, completed)).fault)
      throw new Error("The completed story did not pass the validator.");
    return { status: "complete", arc: completed, nodes: budget.nodes };
  } catch (error) {
    if (error instanceof OutOfBudget) return { status: "undecided", reason: error.message };
    throw error;
  }
}
