/** Says that a score reaches a number as a choice among the facts that would do it, which reads better and guides a search. */
import { compare, constant } from "../../engine/logic/arithmetic";
import type { Amount, Condition } from "../../engine/logic/syntax";
import { all, any, FALSE, negated, TRUE } from "./connectives";

const MOST_CASES = 2000;

const termsOf = (amount: Amount): Amount[] =>
  amount.op === "+" ? [...termsOf(amount.left), ...termsOf(amount.right)] : [amount];

function boundOf(amount: Amount, pick: (a: number, b: number) => number): number {
  if (amount.op === "constant") return Number(amount.value);
  if (amount.op === "+") return boundOf(amount.left, pick) + boundOf(amount.right, pick);
  return amount.op === "if"
    ? pick(boundOf(amount.then, pick), boundOf(amount.otherwise, pick))
    : pick(Infinity, -Infinity);
}

export function reaching(score: Amount, sign: ">" | ">=", target: number): Condition {
  let cases = 0;
  function from(terms: Amount[]): Condition {
    const left = terms.reduce((sum, term) => ({ op: "+", left: sum, right: term }));
    if (compare(sign, boundOf(left, Math.min), target)) return TRUE;
    if (!compare(sign, boundOf(left, Math.max), target)) return FALSE;
    const choice = terms.find((term) => term.op === "if");
    if (!choice || ++cases > MOST_CASES) return { op: "compare", left, sign, right: constant(target) };
    const { when, then, otherwise } = choice;
    const given = (branch: Amount): Condition =>
      from(terms.flatMap((term) => (term === choice ? termsOf(branch) : term)));
    const isNoWorse = (a: Amount, b: Amount): boolean => boundOf(a, Math.min) >= boundOf(b, Math.max);
    return any([
      all([isNoWorse(otherwise, then) ? TRUE : when, given(then)]),
      all([isNoWorse(then, otherwise) ? TRUE : negated(when), given(otherwise)]),
    ]);
  }
  const spelt = from(termsOf(score));
  return cases > MOST_CASES ? { op: "compare", left: score, sign, right: constant(target) } : spelt;
}
