/**
 * The partial-order planner of Kapadia and others' CANVAS. It mends one flaw at a time, depth first, and has three
 * points of choice: the cast of an authored event, the event that meets an open condition, and how to settle a threat.
 *
 * It can go on for ever on an impossible story, so it runs under a limit on nodes and on inserted events, and never
 * claims that a story is impossible.
 */
import type { Budget } from "../../logic/grounding/budget";
import type { Task } from "../../logic/grounding/task";
import { invert, type Lists } from "../../structures/int-list";
import type { RelaxedPlanner } from "../relaxed-plan";
import { playWhatWorks } from "../shorten";
import { type Packed, Stepper } from "../stepper";
import {
  firstPlan,
  isLive,
  linearise,
  type Link,
  type OpenCondition,
  type PartialPlan,
  precedes,
  type Threat,
  withLink,
  withOp,
  withOpen,
  withOrdering,
} from "./partial-plan";

export type Happening =
  | { type: "begin" | "complete" | "unplayable" }
  | { type: "cast"; step: number; options: number }
  | { type: "reuse" | "insert"; link: Link }
  | { type: "way"; open: OpenCondition; literals: number[] }
  | { type: "threat" | "demote" | "promote" | "unsettled"; threat: Threat }
  | { type: "disarm"; threat: Threat; literal: number }
  | { type: "unmet" | "too-long"; open: OpenCondition }
  | { type: "backtrack" };

export interface RefineOptions {
  nodes: number;
  /** How many more events than the relaxed plan has may be inserted. */
  slack: number;
  /** Hears of every step. The search then tries the longest plans straight away, and goes on after it has found one. */
  observe?: (plan: PartialPlan, happening: Happening) => void;
}

type Choice = [PartialPlan | undefined, Happening];

const WORK_A_NODE = 1000;
/** Each node is a level of recursion. */
const DEEPEST = 2000;

class Refinement {
  found?: number[];
  private nodes = 0;
  private mostInserted = 0;
  private readonly task: Task;
  private readonly stepper: Stepper;
  private readonly start: Packed;
  private readonly achievers: Lists;
  private readonly costOf: (literal: number) => number;

  constructor(
    private readonly relaxed: RelaxedPlanner,
    private readonly budget: Budget,
    private readonly options: RefineOptions,
  ) {
    this.task = relaxed.task;
    this.stepper = new Stepper(this.task);
    this.start = this.stepper.start();
    this.achievers = invert(relaxed.graph.effects, relaxed.graph.propositions);
    this.costOf = relaxed.costsFrom(this.start);
  }

  private get isOver(): boolean {
    return this.nodes >= this.options.nodes || (this.found !== undefined && !this.options.observe);
  }

  run(estimate: number): void {
    const { slack, observe } = this.options;
    for (let extra = observe ? slack : 0; extra <= slack && !this.isOver; extra++) {
      this.mostInserted = estimate + extra;
      this.choose(firstPlan(this.task), [[firstPlan(this.task), { type: "begin" }]], 0);
    }
  }

  /** Tries each choice in turn. Returns whether any of them could be made at all. */
  private choose(plan: PartialPlan, choices: Iterable<Choice>, depth: number): boolean {
    let hasTried = false;
    for (const [next, happening] of choices) {
      if (this.isOver || depth > DEEPEST) return true;
      if (!next) continue;
      if (hasTried) this.options.observe?.(plan, { type: "backtrack" });
      hasTried = true;
      this.nodes++;
      this.budget.nodes++;
      this.budget.spend(WORK_A_NODE);
      this.options.observe?.(next, happening);
      this.refine(next, depth + 1);
    }
    return hasTried;
  }

  private refine(given: PartialPlan, depth: number): void {
    const { observe } = this.options;
    const [threat, ...threats] = given.threats.filter((each) => isLive(given, each));
    const plan = { ...given, threats };
    const uncast = plan.steps.findIndex(({ op, stage }) => op < 0 && stage >= 0);
    if (threat) {
      observe?.(given, { type: "threat", threat });
      if (!this.choose(given, this.settlements(plan, threat), depth)) observe?.(given, { type: "unsettled", threat });
    } else if (uncast >= 0) this.choose(plan, this.casts(plan, uncast), depth);
    else if (plan.open.length > 0) {
      const open = this.nextOpen(plan);
      const rest = { ...plan, open: plan.open.filter((other) => other !== open) };
      const isGate = open.literal >= this.task.atoms.length * 2;
      if (this.choose(plan, isGate ? this.ways(rest, open) : this.providers(rest, open), depth)) return;
      observe?.(plan, { type: !isGate && this.insertions(open.literal).length > 0 ? "too-long" : "unmet", open });
    } else {
      // Links do not cover the story's rules, or whether a beat's events depend on their order.
      const ops = linearise(plan).flatMap((step) => (step === 0 ? [] : plan.steps[step].op));
      const plays =
        this.stepper.allHold(this.task.invariants, this.start) &&
        playWhatWorks(this.stepper, ops, this.start)?.length === ops.length;
      observe?.(plan, { type: plays ? "complete" : "unplayable" });
      if (plays) this.found ??= ops;
    }
  }

  private estimate(literals: Iterable<number>): number {
    let sum = 0;
    for (const literal of literals) sum += Math.min(1000, this.costOf(literal));
    return sum;
  }

  private *casts(plan: PartialPlan, step: number): Iterable<Choice> {
    const { ops, stages } = this.task;
    const options = stages[plan.steps[step].stage].ops.map((op) => ({
      op,
      cost: ops[op].cost + this.estimate(ops[op].needs),
    }));
    for (const { op } of options.sort((a, b) => a.cost - b.cost)) {
      yield [withOp(this.task, plan, step, op), { type: "cast", step, options: options.length }];
    }
  }

  /** The paper's order: first those that a step already there can meet, and among them, the most constrained step's. */
  private nextOpen(plan: PartialPlan): OpenCondition {
    const constraints = plan.later.map(() => 0);
    for (const ordering of plan.orderings) for (const moment of ordering) constraints[moment]++;
    const byConstraints = plan.open.toSorted(
      (a, b) => constraints[plan.steps[b.step].moment] - constraints[plan.steps[a.step].moment],
    );
    return (
      byConstraints.find(
        (open) => this.stepper.holds(open.literal, this.start) || this.reuses(plan, open).length > 0,
      ) ?? byConstraints[0]
    );
  }

  /** The steps that can make a literal true in time, latest first, each with the condition of its effect. */
  private reuses(plan: PartialPlan, { step, literal }: OpenCondition): { from: number; when: number[] }[] {
    const { moment } = plan.steps[step];
    const field = literal & 1 ? "deletes" : "adds";
    const found: { from: number; when: number[] }[] = [];
    for (let from = plan.steps.length - 1; from > 0; from--) {
      const other = plan.steps[from];
      const op = this.task.ops[other.op];
      const effects = op[field].includes(literal >> 1)
        ? [{ when: [] }]
        : op.conditional.filter((each) => each[field].includes(literal >> 1));
      if (effects.length === 0 || other.moment === moment || precedes(plan, moment, other.moment)) continue;
      for (const { when } of effects) found.push({ from, when });
    }
    return found;
  }

  /** The relaxed graph's actions for insertable ops that make a literal true, likeliest first. */
  private insertions(literal: number): { op: number; needs: Int32Array; cost: number }[] {
    const { owners, weights, needs: all } = this.relaxed.graph;
    const { starts, items } = this.achievers;
    return [...items.subarray(starts[literal], starts[literal + 1])]
      .filter((action) => this.task.ops[owners[action]].stage < 0)
      .map((action) => {
        const needs = all.items.subarray(all.starts[action], all.starts[action + 1]);
        return { op: owners[action], needs, cost: weights[action] + this.estimate(needs) };
      })
      .filter(({ needs }) => !needs.includes(literal))
      .sort((a, b) => a.cost - b.cost);
  }

  private *providers(plan: PartialPlan, open: OpenCondition): Iterable<Choice> {
    const { task } = this;
    const { step: to, literal } = open;
    const atStart = this.stepper.holds(literal, this.start) ? [{ from: 0, when: [] }] : [];
    for (const { from, when } of [...this.reuses(plan, open), ...atStart]) {
      const link = { from, to, literal };
      yield [withLink(task, withOpen(task, plan, from, when), link), { type: "reuse", link }];
    }
    if (plan.steps.length - 1 - task.stages.length >= this.mostInserted) return;
    for (const { op, needs } of this.insertions(literal)) {
      const link = { from: plan.steps.length, to, literal };
      yield [
        withLink(task, withOpen(task, withOp(task, plan, link.from, op), link.from, needs), link),
        { type: "insert", link },
      ];
    }
  }

  /** A condition with alternatives is met by choosing one of them. */
  private *ways(plan: PartialPlan, open: OpenCondition): Iterable<Choice> {
    const { task } = this;
    const { parts, circular, test } = task.gates[(open.literal >> 1) - task.atoms.length];
    // A comparison, or that there is no route, is not something to plan for here. The final replay checks it.
    if (test || (circular && open.literal & 1)) return yield [plan, { type: "way", open, literals: [] }];
    if (open.within.includes(open.literal)) return;
    for (const literal of parts
      .map((part) => part ^ (open.literal & 1))
      .sort((a, b) => this.estimate([a]) - this.estimate([b]))) {
      yield [
        withOpen(task, plan, open.step, [literal], [...open.within, open.literal]),
        { type: "way", open, literals: [literal] },
      ];
    }
  }

  private *settlements(plan: PartialPlan, threat: Threat): Iterable<Choice> {
    const [own, from, to] = [threat.step, threat.link.from, threat.link.to].map((step) => plan.steps[step].moment);
    yield [withOrdering(plan, own, from), { type: "demote", threat }];
    yield [withOrdering(plan, to, own), { type: "promote", threat }];
    for (const literal of threat.when.map((each) => each ^ 1)) {
      yield [withOpen(this.task, plan, threat.step, [literal]), { type: "disarm", threat, literal }];
    }
  }
}

/** A plan, as the state-space search would give it, or undefined if none was found within the limits. */
export function refinePlans(relaxed: RelaxedPlanner, budget: Budget, options: RefineOptions): number[] | undefined {
  const { task } = relaxed;
  // A condition that shares its beat with events is not a moment of its own.
  if (task.stages.some(({ isCondition, place }) => isCondition && place > 0)) return undefined;
  const isHopeful = relaxed.estimate(new Stepper(task).start());
  const likely = [...relaxed.plan.toArray()].map((op) => task.ops[op]);
  // Each need takes a node to link, and most take several, so a long story is handed over without being begun.
  const needs = likely.reduce((sum, op) => sum + op.needs.length, 0);
  if (!options.observe && (!isHopeful || needs * 4 > options.nodes)) return undefined;
  const changesValues = likely.some(({ stage, updates }) => stage < 0 && updates.length > 0);
  if (!options.observe && changesValues) return undefined;
  const refinement = new Refinement(relaxed, budget, options);
  refinement.run(likely.filter(({ stage }) => stage < 0).length);
  return refinement.found;
}
