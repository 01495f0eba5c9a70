/** What a task's comparisons and updates read, and which way they can go. */
import type { Visitor } from "../arithmetic";
import { allowedBy, couldMove, exactly, hull, type Interval, intervalOf } from "../intervals";
import type { GroundValue, Quantity, Task, Update } from "./task";

export type Inputs = Visitor<{ index: number }, number[]>;

/** All that it can ever be, going by its range alone. */
export const rangeOfValue = ({ predicate, start }: GroundValue): Interval =>
  hull(allowedBy(predicate.range), exactly(start));

export const possibleAmounts = ({ values }: Task, amount: Quantity): Interval =>
  intervalOf(amount, ({ index }) => rangeOfValue(values[index]));

/** Whether an update could raise its value, or with `isUp` false, lower it. A text goes both ways. */
export function movesValue(task: Task, { index, sign, amount }: Update, isUp: boolean): boolean {
  return typeof task.values[index].start === "string" || couldMove(sign, possibleAmounts(task, amount), isUp);
}

export function renumbered(whole: Quantity, valueAt: Int32Array, moveLiteral: (literal: number) => number): Quantity {
  const inner = (part: Quantity): Quantity => renumbered(part, valueAt, moveLiteral);
  if (whole.op === "constant") return whole;
  if (whole.op === "value") return { op: "value", index: valueAt[whole.index] };
  if (whole.op !== "if") return { op: whole.op, left: inner(whole.left), right: inner(whole.right) };
  return { op: "if", when: whole.when.map(moveLiteral), then: inner(whole.then), otherwise: inner(whole.otherwise) };
}
