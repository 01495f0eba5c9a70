import { capitalise, describeEvent } from "../logic/describe";
import { isFixed } from "../logic/formula";
import { Budget, type Limits, withinBudget } from "../logic/grounding/budget";
import { lifeHelps } from "../logic/passing-time";
import type { World } from "../logic/world";
import { authoredPart } from "../model/arcs";
import { withActsOf, withWrittenCardsAdopted } from "../model/authored-work";
import type { Id } from "../model/ids";
import type { Arc } from "../model/project";
import type { Method } from "../planner/solve-task";
import type { ArcProblem } from "./arc-script";
import { Completer, type DeadEnd, type Outcome } from "./completion/completer";
import { describeClash, explainDeadEnd } from "./dead-ends";
import { type Explanation, NO_BLAME } from "./explain";
import { flowOf } from "./flow";
import { conditionsIn } from "./reads";

export type Completion =
  | { status: "complete"; arc: Arc; method: Method | "route-by-route"; nodes: number }
  /** Someone is `unwilling` where only their motive stands in the way. */
  | ({ status: "impossible"; unwilling?: Id } & Explanation)
  | { status: "undecided"; reason: string; beat?: Id; unwilling?: Id }
  /** The arc names something that the world lacks, so there is no question to answer. */
  | { status: "invalid"; problems: ArcProblem[] };

export const TOO_INTRICATE = "its routes differ in too many ways to follow them all, or a loop takes a number too far";

const WITHOUT_TIME = "That may be otherwise as time passes, which Complete does not plan for.";

/** A dead end is proved of events alone, and from the last wait on. That does not cover every beat. */
function mayYetGoOn(world: World, { flow, route }: DeadEnd, beat: Id | undefined): boolean {
  const stuck = flow.stops.find((stop) => stop.beat.id === beat);
  const needs = stuck ? [...conditionsIn(stuck.steps), ...stuck.ways.flatMap(({ when }) => when ?? [])] : [];
  const hasWaited = route.some(({ before, after }) => before?.awaitedWhen ?? after?.awaitedWhen);
  return needs.some((need) => lifeHelps(world, need) || (hasWaited && !isFixed(need)));
}

function completionOf(world: World, outcome: Outcome, board: Arc, budget: Budget): Completion {
  if (outcome.type === "complete")
    return { status: "complete", arc: withActsOf(board, outcome.arc), method: outcome.method, nodes: budget.nodes };
  if (outcome.type === "not-found" || budget.isBrief) return { status: "undecided", reason: "No story was found." };
  if (outcome.type === "unwilling") {
    const { who, event, isProved } = outcome;
    const deed = `“${capitalise(describeEvent(world, event.operator, event.cast))}”`;
    const { label, id: unwilling } = world.entities[who];
    const reason = isProved
      ? `No story has a reason for every step. It could happen with ${deed}, but ${label} has no reason for that.`
      : `No story was found with a reason for every step. It could happen with ${deed}, but no reason was found for ${label} to agree.`;
    return isProved
      ? { status: "impossible", ...NO_BLAME, reason, unwilling }
      : { status: "undecided", reason, unwilling };
  }
  if (outcome.type === "dead-end") {
    const explanation = explainDeadEnd(world, outcome, board, budget);
    const { reason, beat } = explanation;
    return mayYetGoOn(world, outcome, beat)
      ? { status: "undecided", reason: `${reason} ${WITHOUT_TIME}`, beat }
      : { status: "impossible", ...explanation };
  }
  const from = outcome.type === "clash" ? (outcome.finding?.row ?? 0) : outcome.row;
  const beat = outcome.flow.arc.beats.slice(from).find(({ id }) => board.beats.some((own) => own.id === id))?.id;
  const number = board.beats.findIndex(({ id }) => id === beat) + 1;
  const reason = outcome.type === "clash" ? describeClash(world, outcome) : `From beat ${number} on, ${TOO_INTRICATE}.`;
  return { status: "undecided", reason, beat };
}

/**
 * Fills the open slots of an arc and inserts the events that it needs, on every route. The author's own cards and acts
 * never change, and what the planner added before stays for as long as it works and is needed.
 */
export function completeArc(world: World, id: Id, given: Arc, limits: Limits = {}): Completion {
  const arc = withWrittenCardsAdopted(given);
  const { problems } = flowOf(world, id, authoredPart(arc));
  if (problems.length > 0) return { status: "invalid", problems };
  const budget = new Budget(limits);
  return withinBudget(
    () => completionOf(world, new Completer(world, id, budget).run(arc), arc, budget),
    (reason): Completion => ({ status: "undecided", reason }),
  );
}
