/**
 * A partial plan: steps, orderings, causal links, and the flaws that remain. Plans are never changed, only refined into
 * new ones, so backtracking is free and a trace can keep every one.
 *
 * Orderings are between moments. Moment 0 is the start, each authored beat is one moment that all its events share,
 * and each inserted event has its own.
 */
import { type Change, type Task } from "../../logic/grounding/task";

export interface PlanStep {
  /** -1 for the start, and for an authored event whose cast is not yet chosen. */
  op: number;
  /** -1 unless it is the author's. */
  stage: number;
  moment: number;
}

export interface OpenCondition {
  step: number;
  literal: number;
  /** The gates that it is a way of making true, so that a route is never tried in a circle. */
  within: number[];
}

export interface Link {
  from: number;
  to: number;
  literal: number;
}

export interface Threat {
  step: number;
  link: Link;
  /** The condition of the harmful effect, which is empty if it always happens. */
  when: number[];
}

export interface PartialPlan {
  steps: PlanStep[];
  /** For each moment, a bit for every moment that must come after it. */
  later: bigint[];
  /** The orderings as they were made, before any that follow from them. */
  orderings: [earlier: number, later: number][];
  links: Link[];
  open: OpenCondition[];
  /** Steps that may come between the ends of a link and undo it. Orderings since may have settled some. */
  threats: Threat[];
}

export const precedes = ({ later }: PartialPlan, a: number, b: number): boolean =>
  ((later[a] >> BigInt(b)) & 1n) === 1n;

/** Undefined if the ordering contradicts those already there. */
export function withOrdering(plan: PartialPlan, a: number, b: number): PartialPlan | undefined {
  if (a === b || precedes(plan, b, a)) return undefined;
  if (precedes(plan, a, b)) return plan;
  const following = plan.later[b] | (1n << BigInt(b));
  const later = plan.later.map((bits, moment) => (moment === a || precedes(plan, moment, a) ? bits | following : bits));
  return { ...plan, later, orderings: [...plan.orderings, [a, b]] };
}

export function firstPlan({ stages }: Task): PartialPlan {
  const steps = [
    { op: -1, stage: -1, moment: 0 },
    ...stages.map(({ beat }, stage) => ({ op: -1, stage, moment: beat + 1 })),
  ];
  const moments = steps[steps.length - 1].moment + 1;
  const later = Array.from({ length: moments }, (_, moment) => (1n << BigInt(moments)) - (1n << BigInt(moment + 1)));
  const orderings = later.slice(1).map((_, moment): [number, number] => [moment, moment + 1]);
  return { steps, later, orderings, links: [], open: [], threats: [] };
}

export function isLive(plan: PartialPlan, { step, link }: Threat): boolean {
  const [own, from, to] = [step, link.from, link.to].map((each) => plan.steps[each].moment);
  return !precedes(plan, own, from) && !precedes(plan, to, own);
}

function threatsBetween(task: Task, plan: PartialPlan, steps: number[], links: Link[]): Threat[] {
  const threats: Threat[] = [];
  for (const step of steps) {
    if (plan.steps[step].op < 0) continue;
    const op = task.ops[plan.steps[step].op];
    for (const link of links) {
      if (step === link.to || (step === link.from && (link.literal & 1) === 0)) continue;
      const undoes = ({ adds, deletes }: Change): boolean =>
        (link.literal & 1 ? adds : deletes).includes(link.literal >> 1);
      if (undoes(op)) threats.push({ step, link, when: [] });
      else if (link.literal & 1 || !op.adds.includes(link.literal >> 1)) {
        for (const effect of op.conditional) if (undoes(effect)) threats.push({ step, link, when: effect.when });
      }
    }
  }
  return threats.filter((threat) => isLive(plan, threat));
}

/** Opens conditions for a step, except those that it already has. A gate that needs all its parts is opened as them. */
export function withOpen(
  task: Task,
  plan: PartialPlan,
  step: number,
  literals: Iterable<number>,
  within: number[] = [],
): PartialPlan {
  const open = [...plan.open];
  function add(literal: number): void {
    const gate = task.gates[(literal >> 1) - task.atoms.length];
    if (literal >= task.atoms.length * 2 && gate.all === ((literal & 1) === 0) && !gate.circular && !gate.test) {
      return gate.parts.forEach((part) => add(part ^ (literal & 1)));
    }
    const isKnown =
      open.some((each) => each.step === step && each.literal === literal) ||
      plan.links.some((link) => link.to === step && link.literal === literal);
    if (!isKnown) open.push({ step, literal, within });
  }
  for (const literal of literals) add(literal);
  return { ...plan, open };
}

/** Gives an authored step its op, or with `step` one past the last, adds an inserted one. */
export function withOp(task: Task, plan: PartialPlan, step: number, op: number): PartialPlan {
  let next: PartialPlan;
  if (step < plan.steps.length) next = { ...plan, steps: plan.steps.with(step, { ...plan.steps[step], op }) };
  else {
    const moment = plan.later.length;
    const later = [plan.later[0] | (1n << BigInt(moment)), ...plan.later.slice(1), 0n];
    next = { ...plan, later, steps: [...plan.steps, { op, stage: -1, moment }] };
  }
  const threats = [...plan.threats, ...threatsBetween(task, next, [step], plan.links)];
  return withOpen(task, { ...next, threats }, step, task.ops[op].needs);
}

export function withLink(task: Task, plan: PartialPlan, link: Link): PartialPlan | undefined {
  const ordered = withOrdering(plan, plan.steps[link.from].moment, plan.steps[link.to].moment);
  if (!ordered) return undefined;
  const threats = [...ordered.threats, ...threatsBetween(task, ordered, [...plan.steps.keys()], [link])];
  return { ...ordered, links: [...ordered.links, link], threats };
}

/** The steps in an order that the plan allows, with each inserted one as late as it can be. */
export function linearise(plan: PartialPlan): number[] {
  const moments: number[] = [];
  function place(moment: number): void {
    if (moments.includes(moment)) return;
    for (const earlier of plan.later.keys()) if (precedes(plan, earlier, moment)) place(earlier);
    moments.push(moment);
  }
  for (const moment of plan.later.keys()) place(moment);
  return moments.flatMap((moment) => [...plan.steps.keys()].filter((step) => plan.steps[step].moment === moment));
}
