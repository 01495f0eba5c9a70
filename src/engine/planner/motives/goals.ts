/** What a character's plan can be for, in the task's numbers. */
import { constant, eachInput } from "../../logic/arithmetic";
import { ALWAYS } from "../../logic/grounding/circuit";
import { possibleAmounts } from "../../logic/grounding/quantities";
import type { Quantity } from "../../logic/grounding/task";
import { aimOf } from "../../logic/parts";
import type { Part } from "../../logic/script";
import type { MotiveTask } from "./ground-motives";
import type { Minds } from "./minds";

/** In place of a literal: that a value goes up, or down. */
export const moveOf = (index: number, isUp: boolean): number => ~(index * 2 + Number(isUp));

export interface Goal {
  /** More is better, and the first counts most. */
  scores: Quantity[];
  /** No score can rise unless one of these literals comes to hold, or one of these moves is made. */
  gains: number[];
  /** For wants: the gains of each. */
  ranks?: number[][];
  part?: Part;
}

function gainsIn(problem: MotiveTask, whole: Quantity, slope: number): number[] {
  if (whole.op === "+" || whole.op === "-")
    return [
      ...gainsIn(problem, whole.left, slope),
      ...gainsIn(problem, whole.right, whole.op === "+" ? slope : -slope),
    ];
  const { task, builder } = problem;
  if (whole.op === "if") {
    const when = builder.circuit.gate(true, whole.when);
    const [then, otherwise] = [whole.then, whole.otherwise].map((side) => possibleAmounts(task, side));
    const [better, worse] = slope > 0 ? [then, otherwise] : [otherwise, then];
    return [
      ...(better[1] > worse[0] ? [when] : []),
      ...(worse[1] > better[0] ? [when ^ 1] : []),
      ...gainsIn(problem, whole.then, slope),
      ...gainsIn(problem, whole.otherwise, slope),
    ];
  }
  const gains: number[] = [];
  eachInput(whole, slope, {
    value({ index }, own) {
      if (own >= 0) gains.push(moveOf(index, true));
      if (own <= 0) gains.push(moveOf(index, false));
    },
    when: (literals) => gains.push(...literals.flatMap((literal) => [literal, literal ^ 1])),
  });
  return gains;
}

export function goalOfWants(problem: MotiveTask, who: number): Goal {
  const scores = (problem.world.wants.get(who) ?? []).map(({ amount }) =>
    problem.builder.circuit.quantity(amount, [who]),
  );
  const ranks = scores.map((score) => gainsIn(problem, score, 1));
  return { scores, ranks, gains: [...new Set(ranks.flat())] };
}

export function goalOfPart({ desk }: Minds, part: Part): Goal {
  const literal = desk.literalOf(aimOf(part), part.card.cast);
  if (literal < 0) return { scores: [constant(Number(literal === ALWAYS))], gains: [], part };
  return { scores: [{ op: "if", when: [literal], then: constant(1), otherwise: constant(0) }], gains: [literal], part };
}

/** Above 0 where the first mind is the better, 0 where they are as good, and otherwise not, as when a number is unsure. */
export function advantage({ values, states }: Minds, { scores }: Goal, a: number, b: number): number {
  for (const score of scores) {
    const gap = Number(values.amountOf(score, states[a])) - Number(values.amountOf(score, states[b]));
    if (gap !== 0) return gap;
  }
  return 0;
}
