/** The partial-order planner's work on an arc, step by step and in words, for teaching and for the curious. */
import { capitalise, describeEvent, describeLiteral, listOf } from "../logic/describe";
import { Budget, type Limits, withinBudget } from "../logic/grounding/budget";
import { ground } from "../logic/grounding/ground";
import { narrow } from "../logic/grounding/narrow";
import type { Task } from "../logic/grounding/task";
import type { Script } from "../logic/script";
import type { World } from "../logic/world";
import { authoredPart } from "../model/arcs";
import type { Id } from "../model/ids";
import type { Arc } from "../model/project";
import { isLive, linearise, type PartialPlan, type Threat } from "../planner/plan-space/partial-plan";
import { type Happening, refinePlans } from "../planner/plan-space/refine";
import { RelaxedPlanner } from "../planner/relaxed-plan";
import { scopesFor } from "../planner/solve";
import { Stepper } from "../planner/stepper";
import { faultsOf } from "./analysis";
import { completeArc } from "./complete";
import { type Line, lineOf, startsFor, withSequel } from "./completion/line";
import { type Flow, flowOf, hasOneRoute } from "./flow";
import type { Route } from "./graph/route";
import { routeFor, type RouteWish, withoutTallies } from "./routes";
import { commonestDeadEnd, describeCompletion } from "./trace-ending";

export interface TraceStep {
  text: string;
  origin: "start" | "author" | "planner";
  /** Its place in one order that the plan allows. */
  place: number;
  open: string[];
}

export interface TraceEntry {
  type: Happening["type"];
  text: string;
  steps: TraceStep[];
  links: { from: number; to: number; text: string; isFocus: boolean }[];
  /** Between steps, and only those that no link implies. */
  orderings: [earlier: number, later: number][];
  /** The step that this entry is about, and the one that threatens its link. */
  focus?: number;
  menace?: number;
}

export interface Trace {
  entries: TraceEntry[];
  /** The search was cut off before it had tried everything. */
  isCutShort: boolean;
  /** Where no step is a complete plan: why the search stopped, where it stuck, and what Complete does instead. */
  withoutPlan?: { why: string; deadEnd?: string; instead: string };
  /** The ids of the ways that its route takes where the player has a choice. */
  choices: Id[];
}

const TRACE = { nodes: 600, slack: 2 };

const AT_THE_LIMIT = `It stopped at its limit of ${TRACE.nodes} choices, since this kind of search can go on for ever.`;
const TRIED_ALL = "It tried every choice that it has, among plans of about the length that the story seems to need.";

class Narrator {
  private readonly literals = new Map<number, string>();

  constructor(
    private readonly world: World,
    private readonly script: Script,
    private readonly task: Task,
  ) {}

  private literal(literal: number): string {
    const { world, task } = this;
    const known = this.literals.get(literal);
    if (known !== undefined) return known;
    const value = (literal & 1) === 0;
    const gate = task.gates[(literal >> 1) - task.atoms.length];
    let text: string;
    if (!gate) text = describeLiteral(world, { ...task.atoms[literal >> 1], value });
    else if (gate.meaning && value) text = listOf(gate.meaning.map((each) => describeLiteral(world, each)));
    else if (gate.meaning && gate.circular)
      text = describeLiteral(world, { ...gate.meaning[0], value: !gate.meaning[0].value });
    else if (gate.test) text = "the values are right";
    else if (gate.circular) text = value ? "there is a way through" : "there is no way through";
    else {
      const parts = gate.parts.slice(0, 3).map((part) => this.literal(part ^ (literal & 1)));
      text = listOf(gate.parts.length > 3 ? [...parts, "more"] : parts, gate.all === value ? "and" : "or");
    }
    this.literals.set(literal, text);
    return text;
  }

  private step({ steps }: PartialPlan, index: number): string {
    const { op, stage } = steps[index];
    if (index === 0) return "the start";
    const authored =
      stage < 0 ? undefined : this.script.beats[this.task.stages[stage].beat].events.at(this.task.stages[stage].place);
    const { operator, cast = [] } = op >= 0 ? this.task.ops[op] : (authored ?? {});
    return operator ? describeEvent(this.world, operator, cast) : "the condition";
  }

  private sentence(plan: PartialPlan, happening: Happening): string {
    const step = (index: number): string => (index === 0 ? "the start" : `“${this.step(plan, index)}”`);
    const fact = (literal: number): string => `“${this.literal(literal)}”`;
    const menace = ({ step: own, link }: Threat): string =>
      `${step(own)} would undo ${fact(link.literal)}, which ${step(link.to)} needs from ${step(link.from)}`;
    switch (happening.type) {
      case "begin":
        return "The plan begins as the start and the author's beats, in order.";
      case "cast": {
        const { options } = happening;
        const opening = options > 1 ? `Of ${options} ways to cast it, try` : "There is one way to cast";
        return `${opening} ${step(happening.step)}. Its needs become open conditions.`;
      }
      case "reuse":
        return `${step(happening.link.to)} needs ${fact(happening.link.literal)}, and can have that from ${step(happening.link.from)}.`;
      case "insert":
        return `${step(happening.link.to)} needs ${fact(happening.link.literal)}, so insert ${step(happening.link.from)} before it.`;
      case "way": {
        const { literals } = happening;
        const next = literals.length > 0 ? `Try ${listOf(literals.map(fact))}.` : "It is checked at the end.";
        return `${fact(happening.open.literal)} has alternatives. ${next}`;
      }
      case "threat":
        return `${menace(happening.threat)}.`;
      case "demote":
        return `Put ${step(happening.threat.step)} before ${step(happening.threat.link.from)}, where it does no harm.`;
      case "promote":
        return `Put ${step(happening.threat.step)} after ${step(happening.threat.link.to)}, where it does no harm.`;
      case "disarm":
        return `${step(happening.threat.step)} does no harm if ${fact(happening.literal)}, so require that.`;
      case "unsettled": {
        const { step: own, link } = happening.threat;
        return `${menace(happening.threat)}. It cannot come before ${step(link.from)}, nor after ${step(link.to)}, so ${step(own)} is rejected here.`;
      }
      case "unmet":
        return `Nothing can give ${step(happening.open.step)} its need ${fact(happening.open.literal)}.`;
      case "too-long":
        return `Meeting ${fact(happening.open.literal)} would take more events than this search allows.`;
      case "backtrack":
        return "Go back to the last choice that has another option.";
      case "unplayable":
        return (
          "No flaw is left, but the plan does not play: a number is not as it must be, which this planner cannot plan for, " +
          "or a rule is broken, or two events of a beat depend on their order."
        );
      case "complete":
        return "No open condition and no threat is left. Complete stops at the first such plan; this view goes on, to show the other choices.";
    }
  }

  entry(plan: PartialPlan, happening: Happening): TraceEntry {
    const order = linearise(plan);
    const threat = "threat" in happening ? happening.threat : undefined;
    const link = "link" in happening ? happening.link : threat?.link;
    const stepAt = (moment: number): number => plan.steps.findIndex((step) => step.moment === moment);
    const isLinked = ([a, b]: number[]): boolean =>
      plan.links.some(({ from, to }) => plan.steps[from].moment === a && plan.steps[to].moment === b);
    return {
      type: happening.type,
      text: capitalise(this.sentence(plan, happening)),
      steps: plan.steps.map(({ stage }, index) => ({
        text: capitalise(this.step(plan, index)),
        origin: index === 0 ? "start" : stage < 0 ? "planner" : "author",
        place: order.indexOf(index),
        open: plan.open.filter(({ step }) => step === index).map(({ literal }) => this.literal(literal)),
      })),
      links: plan.links.map((each) => ({
        from: each.from,
        to: each.to,
        text: this.literal(each.literal),
        isFocus: each === link,
      })),
      orderings: plan.orderings.filter((ordering) => !isLinked(ordering)).map(([a, b]) => [stepAt(a), stepAt(b)]),
      focus: "step" in happening ? happening.step : "open" in happening ? happening.open.step : link?.to,
      menace: threat && isLive(plan, threat) ? threat.step : undefined,
    };
  }
}

/** The route that is asked for, or else the first that has a gap, or else the default. Each condition is a moment of its own. */
function lineToTrace(whole: World, flow: Flow, wish?: RouteWish): Pick<Line, "world" | "script"> & { route: Route } {
  const analysis = wish || hasOneRoute(flow) ? undefined : faultsOf(whole, flow);
  const fault = analysis?.faults.at(0);
  const failing = fault && analysis?.routeTo(fault.row, fault.states);
  const route = failing ? withSequel(flow, failing) : routeFor(whole, flow, wish).route;
  const { world, script } = lineOf(whole, flow, route, startsFor(flow, route, route.length - 1).at(-1) ?? 0, false);
  const beats = withoutTallies(world, script, true).beats.flatMap(({ id, events, until }) => [
    ...(events.length > 0 ? [{ id, events }] : []),
    ...(until ? [{ id, events: [], until }] : []),
  ]);
  return { world, script: { ...script, beats }, route };
}

/** Follows one route. It uses the smallest world in which that looks possible, as Complete does, or failing that the largest. */
export function traceArc(whole: World, id: Id, arc: Arc, limits: Limits = {}, wish?: RouteWish): Trace {
  const flow = flowOf(whole, id, authoredPart(arc));
  const { world, script, route } = lineToTrace(whole, flow, wish);
  const budget = new Budget(limits);
  const entries: TraceEntry[] = [];
  /** Returns why it was cut off, if it was. */
  function record(): string | undefined {
    for (const { scope } of scopesFor(world, script, world.start)) {
      const relaxed = new RelaxedPlanner(narrow(ground(world, script, world.start, budget, scope)));
      if (scope.cast && !relaxed.estimate(new Stepper(relaxed.task).start())) continue;
      const narrator = new Narrator(world, script, relaxed.task);
      refinePlans(relaxed, budget, {
        ...TRACE,
        observe: (plan, happening) => entries.push(narrator.entry(plan, happening)),
      });
      break;
    }
    return budget.nodes >= TRACE.nodes ? AT_THE_LIMIT : undefined;
  }
  const choices = route.flatMap(({ way }) =>
    way && (way.choice !== undefined || way.exit?.after !== undefined) ? way.id : [],
  );
  const cutOff = flow.problems.length === 0 ? withinBudget(record, (reason) => reason) : undefined;
  const trace = { entries, isCutShort: cutOff !== undefined, choices };
  if (entries.some(({ type }) => type === "complete")) return trace;
  const why = cutOff ?? (entries.length > 0 ? TRIED_ALL : "It could not begin.");
  const instead = describeCompletion(completeArc(whole, id, authoredPart(arc), limits));
  return { ...trace, withoutPlan: { why, deadEnd: commonestDeadEnd(entries), instead } };
}
