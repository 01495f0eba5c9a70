/** Arithmetic on numbers that are known only to lie between two others. It errs only towards "could be". */
import type { Value, ValueRange } from "../model/facts";
import { LIMITS } from "../model/limits";
import { type Assignment, type Calculation, type Comparison, type Operation, OPERATIONS, rounded } from "./arithmetic";

export type Interval = readonly [least: number, most: number];

/** It also stands for any text. */
export const ANYTHING: Interval = [-LIMITS.amount, LIMITS.amount];

export const exactly = (value: Value): Interval => (typeof value === "number" ? [value, value] : ANYTHING);

export const hull = (a: Interval, b: Interval): Interval => [Math.min(a[0], b[0]), Math.max(a[1], b[1])];

export const allowedBy = (range: ValueRange | undefined): Interval => [
  range?.least ?? ANYTHING[0],
  range?.most ?? ANYTHING[1],
];

export function combine(op: Operation, a: Interval, b: Interval): Interval {
  const isExact = a[0] === a[1] && b[0] === b[1];
  if (op === "/" && !isExact && b[0] <= 0 && b[1] >= 0) return ANYTHING;
  if (op === "%" && !isExact) {
    const size = Math.max(-b[0], b[1]);
    return [Math.min(0, Math.max(a[0], -size)), Math.max(0, Math.min(a[1], size))];
  }
  const corners = a.flatMap((left) => b.map((right) => rounded(OPERATIONS[op](left, right))));
  return [Math.min(...corners), Math.max(...corners)];
}

export const afterChange = (before: Interval, sign: Assignment, amount: Interval): Interval =>
  sign === "=" ? amount : combine(sign === "+=" ? "+" : "-", before, amount);

export function intervalOf<Leaf, When>(whole: Calculation<Leaf, When>, ofValue: (leaf: Leaf) => Interval): Interval {
  if (whole.op === "constant") return exactly(whole.value);
  if (whole.op === "value") return ofValue(whole);
  if (whole.op === "if") return hull(intervalOf(whole.then, ofValue), intervalOf(whole.otherwise, ofValue));
  return combine(whole.op, intervalOf(whole.left, ofValue), intervalOf(whole.right, ofValue));
}

export function couldCompare(sign: Comparison, a: Interval, b: Interval): boolean {
  switch (sign) {
    case "=":
      return a[0] <= b[1] && b[0] <= a[1];
    case "!=":
      return a[0] !== b[1] || a[1] !== b[0];
    case ">=":
      return a[1] >= b[0];
    case ">":
      return a[1] > b[0];
    case "<":
      return a[0] < b[1];
    case "<=":
      return a[0] <= b[1];
  }
}

/** Whether a change by such an amount could raise a value, or with `isUp` false, lower it. */
export function couldMove(sign: Assignment, [least, most]: Interval, isUp: boolean): boolean {
  return sign === "=" || ((sign === "+=") === isUp ? most > 0 : least < 0);
}
