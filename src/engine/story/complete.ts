import { Budget, type Limits, withinBudget } from "../logic/grounding/budget";
import type { Script } from "../logic/script";
import type { World } from "../logic/world";
import { authoredPart } from "../model/arcs";
import type { Id } from "../model/ids";
import type { Arc } from "../model/project";
import { solve } from "../planner/solve";
import type { Method, Solution } from "../planner/solve-task";
import { validate } from "../planner/validate";
import { type ArcProblem, scriptOf } from "./arc-script";
import { completedArc } from "./completed-arc";
import { withEarlierWork } from "./earlier-work";
import { explain, explainAtAGlance, type Explanation } from "./explain";
import { pack, rowsOf } from "./pack";

export type Completion =
  | { status: "complete"; arc: Arc; method: Method; nodes: number }
  | ({ status: "impossible" } & Explanation)
  | { status: "undecided"; reason: string }
  /** The arc names something that the world lacks, so there is no question to answer. */
  | { status: "invalid"; problems: ArcProblem[] };

/** Whichever search found it, a plan becomes a story here, and goes no further unless the validator passes it. */
export function storyFrom(
  world: World,
  arc: Arc,
  script: Script,
  { task, plan }: Extract<Solution, { status: "found" }>,
  budget: Budget,
): Arc {
  const completed = completedArc(world, arc, pack(world, script, rowsOf(script, task, plan), budget));
  if (validate(world, scriptOf(world, script.arc ?? "", completed)).fault)
    throw new Error("The completed story did not pass the validator.");
  return completed;
}

/**
 * Fills the open slots of an arc and inserts the events that it needs. The author's own cards never change, and what
 * the planner added before stays for as long as it works and is needed.
 */
export function completeArc(world: World, id: Id, arc: Arc, limits: Limits = {}): Completion {
  const authored = scriptOf(world, id, authoredPart(arc));
  if (authored.problems.length > 0) return { status: "invalid", problems: authored.problems };
  const obvious = explainAtAGlance(world, authored, arc);
  if (obvious) return { status: "impossible", ...obvious };
  const budget = new Budget(limits);
  return withinBudget(
    (): Completion => {
      const board = scriptOf(world, id, arc);
      const script = (board.problems.length === 0 && withEarlierWork(world, board, budget)) || authored;
      const solution = solve(world, script, budget);
      if (solution.status !== "found") return { status: "impossible", ...explain(world, authored, arc, budget) };
      return {
        status: "complete",
        arc: storyFrom(world, arc, script, solution, budget),
        method: solution.method,
        nodes: budget.nodes,
      };
    },
    (reason) => ({ status: "undecided", reason }),
  );
}
