/** Tells an effect that adds to a number, whether or not it is written to stop at the end of the number's range. */
import type { ValueRange } from "../model/facts";
import { constant } from "./arithmetic";
import type { Amount, Compare, Reading } from "./syntax";

export interface RelativeChange {
  amount: Amount;
  sign: 1 | -1;
  /** It is written as `x = min(x + 1, 10)`, where 10 is the most that `x` can be. */
  stops: boolean;
}

const isSame = (a: Amount, b: Reading): boolean =>
  a.op === "reading" && a.fact === b.fact && a.args.join() === b.args.join();

export function relativeChangeOf(
  { left, sign, right }: Compare,
  { least, most }: ValueRange,
): RelativeChange | undefined {
  if (sign === "+=" || sign === "-=") return { amount: right, sign: sign === "+=" ? 1 : -1, stops: false };
  if (sign !== "=" || left.op !== "reading") return undefined;
  let inner = right;
  while ((inner.op === "min" || inner.op === "max") && inner.right.op === "constant") {
    if (inner.right.value !== (inner.op === "min" ? most : least)) return undefined;
    inner = inner.left;
  }
  if (inner === right || (inner.op !== "+" && inner.op !== "-") || !isSame(inner.left, left)) return undefined;
  return { amount: inner.right, sign: inner.op === "+" ? 1 : -1, stops: true };
}

/** The effect that `relativeChangeOf` reads as this. */
export function effectFor(
  left: Amount,
  { amount, sign, stops }: RelativeChange,
  { least, most }: Pick<ValueRange, "least" | "most">,
): Compare {
  const direction = amount.op === "constant" ? Math.sign(sign * Number(amount.value)) : 0;
  const sum: Amount = { op: sign > 0 ? "+" : "-", left, right: amount };
  let right: Amount = sum;
  if (stops && most !== undefined && direction >= 0) right = { op: "min", left: right, right: constant(most) };
  if (stops && least !== undefined && direction <= 0) right = { op: "max", left: right, right: constant(least) };
  if (right === sum) return { op: "compare", left, sign: sign > 0 ? "+=" : "-=", right: amount };
  return { op: "compare", left, sign: "=", right };
}
