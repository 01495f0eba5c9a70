/** Turns PDDL's numeric expressions into amounts. */
import { constant } from "../../engine/logic/arithmetic";
import type { Amount, Condition } from "../../engine/logic/syntax";
import { type Argument, type Expression, fail, headOf, itemsOf, operandsOf } from "./expressions";
import { asCall, type Fluents, isNumber } from "./fluents";

export interface Measured {
  amount: Amount;
  /** When it has a value: every fluent in it has one, and nothing is divided by 0. */
  needs: Condition[];
}

/** What the names in an expression stand for. */
export interface Names {
  fluents: Fluents;
  argument(word: Expression): Argument;
  /** What `?duration` comes to, within a durative action. */
  duration?: (place: Expression) => Measured;
}

const OPERATORS = ["+", "-", "*", "/"] as const;

export const isArithmetic = (expression: Expression): boolean => OPERATORS.some((op) => op === headOf(expression));

export function combined(op: (typeof OPERATORS)[number], left: Measured, right: Measured): Measured {
  const divisor = op === "/" ? right.amount : undefined;
  const mayBeZero = divisor && (divisor.op !== "constant" || divisor.value === 0);
  const isNotZero: Condition[] = mayBeZero ? [{ op: "compare", left: divisor, sign: "!=", right: constant(0) }] : [];
  return {
    amount: { op, left: left.amount, right: right.amount },
    needs: [...left.needs, ...right.needs, ...isNotZero],
  };
}

/** For a function: when it has a value. */
export function hasValue(names: Names, call: Expression): Condition[] {
  const args = itemsOf(call, "a function").slice(1);
  const condition = names.fluents.hasValue(
    call,
    args.map((arg) => names.argument(arg)),
  );
  return condition ? [condition] : [];
}

export function readAmount(names: Names, expression: Expression): Measured {
  const { fluents } = names;
  const { word } = expression;
  if (isNumber(expression)) return { amount: constant(fluents.numberOf(expression)), needs: [] };
  if (word === "#t") fail(expression, "Continuous effects (#t) are not supported.");
  if (word === "?duration" && names.duration) return names.duration(expression);
  if (word.startsWith("?")) fail(expression, `Expected a number or a function, but found ${word}.`);
  const op = OPERATORS.find((each) => each === headOf(expression));
  if (!op) {
    const call = asCall(expression);
    const fact = fluents.factOf(call);
    const args = itemsOf(call, "a function").slice(1);
    const amount: Amount = { op: "reading", fact, args: args.map((arg) => names.argument(arg).id) };
    return { amount, needs: hasValue(names, call) };
  }
  const count = itemsOf(expression, "arithmetic").length - 1;
  const takes = (op === "-" && count === 1) || ((op === "+" || op === "*") && count > 2) ? count : 2;
  const parts = operandsOf(expression, takes).map((part) => readAmount(names, part));
  if (parts.length === 1) return combined("-", { amount: constant(0), needs: [] }, parts[0]);
  return parts.reduce((left, right) => combined(op, left, right));
}
