/** Solves one grounded task, trying the cheap things first. */
import type { Budget } from "../logic/grounding/budget";
import { narrowing } from "../logic/grounding/narrow";
import type { Task } from "../logic/grounding/task";
import type { Occurrence } from "../logic/script";
import type { Work } from "../structures/work";
import { refinePlans } from "./plan-space/refine";
import { refuting } from "./refute";
import { relaxing } from "./relaxed-graph";
import { RelaxedPlanner } from "./relaxed-plan";
import { improve, search } from "./search";
import { dropNeedless } from "./shorten";
import { Stepper } from "./stepper";
import { withoutNumbers } from "./without-numbers";

export type Method = "plan-space" | "state-space";

/** Someone who has no reason for a step that the story seems to need. */
export interface Unwilling {
  who: number;
  event: Occurrence;
}

export type Solution =
  | {
      status: "found";
      task: Task;
      plan: number[];
      method: Method;
      /** In a world with motives: each step as an event with its reasons, unless it is a beat's condition. */
      events?: (Occurrence | undefined)[];
    }
  | { status: "exhausted" | "gave-up"; unwilling?: Unwilling };

export type Found = Extract<Solution, { status: "found" }>;

/** A plan's events in order, with their reasons if they have any. */
export const eventsOf = ({ task, plan, events }: Found): Occurrence[] =>
  plan.flatMap((op, at) => {
    const { operator, cast } = task.ops[op];
    return events?.[at] ?? (operator ? { operator, cast, inserted: true, chosen: [] } : []);
  });

export interface Effort {
  /** The most work for state-space search. */
  work: number;
  /** Only whether there is a story matters, and not how good it is. */
  isProbe: boolean;
  /** Someone is waiting, so less is spent on making the story shorter. */
  isHurried?: boolean;
  /** Always kept when the cast is cut down to those who seem to matter. */
  scenery: (entity: number) => boolean;
}

const PLAN_SPACE = { nodes: 300, slack: 2 };
const HURRIED = { ...PLAN_SPACE, nodes: 40 };
/** For each event that a story is likely to need, the estimates of the whole task that these tries are worth. */
const PATIENCE = { beforeProof: 5, focused: 10 };
const WORK_AN_OP = 20;
const WORK_WITHOUT_NUMBERS = 10e6;
/** With more ops than this, it pays to leave out everyone who is not in the relaxed plan. */
const CROWDED = 3000;
/** A cheaper story is looked for only where estimates are cheap enough for the work to go some way. */
const IMPROVEMENT = { work: 2e6, hurried: 2e5, mostWorkAnEstimate: 1000 };

function* tidied(
  relaxed: RelaxedPlanner,
  found: number[],
  method: Method,
  budget: Budget,
  effort: Effort,
): Work<Solution> {
  const { task } = relaxed;
  if (effort.isProbe) return { status: "found", task, plan: found, method };
  yield;
  const stepper = new Stepper(task);
  let plan = dropNeedless(stepper, found);
  if (relaxed.graph.needs.items.length <= IMPROVEMENT.mostWorkAnEstimate && plan.length > task.stages.length) {
    budget.begin("Looking for a shorter story");
    plan = dropNeedless(
      stepper,
      yield* improve(relaxed, plan, budget, effort.isHurried ? IMPROVEMENT.hurried : IMPROVEMENT.work),
    );
  }
  return { status: "found", task, plan, method };
}

export function* solveTask(task: Task, budget: Budget, effort: Effort, mayFocus = true): Work<Solution> {
  yield;
  const relaxed = new RelaxedPlanner(task, yield* relaxing(task));
  budget.spend(task.ops.length * WORK_AN_OP);
  yield;
  if (!relaxed.estimate(new Stepper(task).start())) return { status: "exhausted" };
  const likely = [...relaxed.plan.toArray()].map((op) => task.ops[op]);
  const workFor = (estimates: number): number =>
    Math.min(effort.work, (likely.length + 5) * estimates * (relaxed.graph.needs.items.length + 100));

  const isCrowded = task.ops.length > CROWDED;
  const provesFirst = task.stages.length > 1 && (isCrowded || effort.isProbe);
  if (provesFirst && (yield* refuting(relaxed, budget, "quickly"))) return { status: "exhausted" };
  if (isCrowded && mayFocus) {
    const focus = new Set(likely.flatMap(({ cast }) => cast));
    const focused = yield* narrowing(task, ({ cast }) =>
      cast.every((entity) => focus.has(entity) || effort.scenery(entity)),
    );
    const solution =
      focused.ops.length < task.ops.length * 0.7
        ? yield* solveTask(focused, budget, { ...effort, work: workFor(PATIENCE.focused) }, false)
        : undefined;
    if (solution?.status === "found") return solution;
  }

  yield;
  budget.begin("Planning backwards from the needs");
  const refined = effort.isProbe ? undefined : refinePlans(relaxed, budget, effort.isHurried ? HURRIED : PLAN_SPACE);
  if (refined) return yield* tidied(relaxed, refined, "plan-space", budget, effort);

  // Most stories come with hardly a wrong turn. One that does not is often impossible, and a proof is quicker than a search.
  budget.begin("Searching");
  let result = yield* search(relaxed, budget, workFor(PATIENCE.beforeProof));
  if (result.status === "gave-up") {
    budget.begin("Checking whether it can be done at all");
    if (
      (!provesFirst && (yield* refuting(relaxed, budget, "quickly"))) ||
      (yield* refuting(relaxed, budget, "thoroughly"))
    )
      return { status: "exhausted" };
    const finite = task.values.length > 0 ? withoutNumbers(task) : undefined;
    const work = Math.min(effort.work, WORK_WITHOUT_NUMBERS);
    if (finite && (yield* search(new RelaxedPlanner(finite), budget, work)).status === "exhausted")
      return { status: "exhausted" };
    budget.begin("Searching");
    result = yield* search(relaxed, budget, effort.work);
  }
  return result.status === "found" ? yield* tidied(relaxed, result.plan, "state-space", budget, effort) : result;
}

/** For a task on which `solveTask` gave up. */
export function* searchAgain(task: Task, budget: Budget, effort: Effort, ignoresCosts: boolean): Work<Solution> {
  budget.begin("Searching further");
  const result = yield* search(new RelaxedPlanner(task, yield* relaxing(task, ignoresCosts)), budget, effort.work);
  return result.status === "found"
    ? yield* tidied(new RelaxedPlanner(task), result.plan, "state-space", budget, effort)
    : result;
}
