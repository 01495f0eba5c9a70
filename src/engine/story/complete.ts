import { Budget, type Limits, withinBudget } from "../logic/grounding/budget";
import type { Script } from "../logic/script";
import type { World } from "../logic/world";
import { asChain, authoredPart } from "../model/arcs";
import { withActsOf, withWrittenCardsAdopted } from "../model/authored-work";
import type { Id } from "../model/ids";
import { LIMITS } from "../model/limits";
import type { Arc } from "../model/project";
import { solve } from "../planner/solve";
import type { Method, Solution } from "../planner/solve-task";
import { validate } from "../planner/validate";
import { type ArcProblem, scriptOf } from "./arc-script";
import { completeBranches } from "./complete-branches";
import { completedArc } from "./completed-arc";
import { withEarlierWork } from "./earlier-work";
import { explain, explainAtAGlance, type Explanation } from "./explain";
import { flowOf, worldFor } from "./flow";
import { pack, rowsOf } from "./pack";
import { byWayOf } from "./routes";

export type Completion =
  | { status: "complete"; arc: Arc; method: Method | "route-by-route"; nodes: number }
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

/** An explanation numbers the beats as they are in `shown`. */
function completeChain(world: World, id: Id, arc: Arc, budget: Budget, shown = arc): Completion {
  const authored = scriptOf(world, id, authoredPart(arc));
  const obvious = explainAtAGlance(world, authored, shown, budget);
  if (obvious) return { status: "impossible", ...obvious };
  const board = scriptOf(world, id, arc);
  const script = (board.problems.length === 0 && withEarlierWork(world, board, budget)) || authored;
  const solution = solve(world, script, budget, { isHurried: budget.isBrief });
  if (solution.status !== "found" && budget.isBrief) return { status: "undecided", reason: "No story was found." };
  if (solution.status !== "found") return { status: "impossible", ...explain(world, authored, shown, budget) };
  const completed = storyFrom(world, arc, script, solution, budget);
  return { status: "complete", arc: completed, method: solution.method, nodes: budget.nodes };
}

/** It is impossible only where one route is, taken by itself. */
function completeGraph(world: World, id: Id, arc: Arc, budget: Budget): Completion {
  const answer = completeBranches(world, id, arc, budget);
  if ("arc" in answer) {
    if (answer.isSure) return { status: "complete", arc: answer.arc, method: "route-by-route", nodes: budget.nodes };
    const reason = `One of its beats can be reached in more than ${LIMITS.beliefs} different states, which are too many to check.`;
    return { status: "undecided", reason };
  }
  const { route, flow, chain } = answer;
  const way = byWayOf(world, flow, route);
  const alone = completeChain(chain.world, id, chain.arc, budget, arc);
  if (alone.status === "impossible") return way ? { ...alone, reason: `${alone.reason} That is ${way}.` } : alone;
  const reason =
    `The route ${way || "through it"} can be completed by itself, but no way was found that also suits the others. ` +
    "Try filling its open slots, or adding what it needs to its own branch.";
  return { status: "undecided", reason };
}

function completeAnyArc(world: World, id: Id, arc: Arc, budget: Budget): Completion {
  const line = asChain(arc);
  if (!line) return completeGraph(world, id, arc, budget);
  const answer = completeChain(worldFor(world, id, arc), id, line.chain, budget);
  return answer.status === "complete" ? { ...answer, arc: line.whole(answer.arc) } : answer;
}

/**
 * Fills the open slots of an arc and inserts the events that it needs, on every route. The author's own cards and acts
 * never change, and what the planner added before stays for as long as it works and is needed.
 */
export function completeArc(world: World, id: Id, given: Arc, limits: Limits = {}): Completion {
  const arc = withWrittenCardsAdopted(given);
  const { problems } = flowOf(world, id, authoredPart(arc));
  if (problems.length > 0) return { status: "invalid", problems };
  const answer = withinBudget(
    () => completeAnyArc(world, id, arc, new Budget(limits)),
    (reason): Completion => ({ status: "undecided", reason }),
  );
  return answer.status === "complete" ? { ...answer, arc: withActsOf(arc, answer.arc) } : answer;
}
