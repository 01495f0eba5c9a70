/**
 * Storylets and barks. Of those whose conditions hold, the most specific is picked, and among equals the one that was
 * picked longest ago. It comes to plain conditions and effects, so whatever can play or analyse those can do this too.
 */
import { constant } from "./arithmetic";
import { type Effect, type Expression, type Formula, TRUE } from "./formula";
import { allOf, anyOf, not } from "./simplify";

export type Tally = Extract<Expression, { op: "value" }>;

export interface Candidate {
  when?: Formula;
  /** 0 if it has never been picked, 1 if it was the last of its equals, 2 if it was the one before, and so on. */
  age: Tally;
}

export const tallyIs = (tally: Tally, value: number): Formula => ({
  op: "compare",
  sign: "=",
  left: tally,
  right: constant(value),
});

export function tallyChange({ predicate, args }: Tally, sign: "=" | "+=", amount: number, when?: Formula): Effect {
  return { predicate, args, value: true, each: [], when, change: { sign, amount: constant(amount) } };
}

/** How many statements a condition makes. */
function specificityOf(formula: Formula): number {
  if (formula.op === "not") return specificityOf(formula.of);
  return "parts" in formula ? formula.parts.reduce((sum, part) => sum + specificityOf(part), 0) : 1;
}

/** For each candidate: when it is the one that is picked, and what picking it sets. */
export function picking(candidates: Candidate[]): { when: Formula; effects: Effect[] }[] {
  const ranks = candidates.map(({ when = TRUE }) => specificityOf(when));
  const isNew = candidates.map(({ age }) => tallyIs(age, 0));
  const isMoreRecent = (a: number, b: number): Formula =>
    allOf([
      not(isNew[a]),
      anyOf([isNew[b], { op: "compare", sign: "<", left: candidates[a].age, right: candidates[b].age }]),
    ]);
  return candidates.map(({ when = TRUE, age }, own) => {
    const others = [...candidates.keys()].filter((other) => other !== own && ranks[other] >= ranks[own]);
    const equals = others.filter((other) => ranks[other] === ranks[own]);
    const givesWay = (other: number): Formula => {
      const isClosed = not(candidates[other].when ?? TRUE);
      if (ranks[other] > ranks[own]) return isClosed;
      return anyOf([isClosed, other < own ? isMoreRecent(other, own) : not(isMoreRecent(own, other))]);
    };
    const ageing = equals.map((other) => tallyChange(candidates[other].age, "+=", 1, isMoreRecent(other, own)));
    return {
      when: allOf([when, ...others.map(givesWay)]),
      effects: equals.length > 0 ? [...ageing, tallyChange(age, "=", 1)] : [],
    };
  });
}
