/** A short expression that gives the right result in each of some cases, as a tree of tests on what they differ in. */
import { rounded } from "../../../engine/logic/arithmetic";
import { getOrAdd } from "../../../engine/structures/cached";
import { allOf, anyOf, choice, type Expression, not } from "../expressions";
import type { Known } from "./walk";

/** Something that can be read. It becomes a variable only if the expression comes to use it. */
export interface Input {
  /** By case. */
  values: Known[];
  read: () => Expression;
}

interface Split {
  input: Input;
  /** A number is tested for being below it, and anything else for being it. */
  mark: Known;
  doubt: number;
}

const passes = (value: Known, mark: Known): boolean =>
  typeof mark === "number" ? Number(value) < mark : value === mark;

/** At most this many tests are tried on one input at each fork. */
const MARKS = 8;

function marksOf({ values }: Input, cases: number[]): Known[] {
  const distinct = [...new Set(cases.map((each) => values[each]))];
  if (distinct.length < 2) return [];
  if (typeof distinct[0] === "boolean") return [true];
  const marks = distinct.sort((a, b) => (a < b ? -1 : 1)).slice(1);
  return marks.filter((_, i) => i % Math.ceil(marks.length / MARKS) === 0);
}

/** How mixed the results of some cases are. */
function doubtIn(cases: number[], results: Known[]): number {
  const counts = new Map<Known, { count: number }>();
  for (const each of cases) getOrAdd(counts, results[each], () => ({ count: 0 })).count++;
  return [...counts.values()].reduce((sum, { count }) => sum + count * Math.log(cases.length / count), 0);
}

const sidesOf = ({ values }: Input, mark: Known, cases: number[]): number[][] =>
  [true, false].map((side) => cases.filter((each) => passes(values[each], mark) === side));

/** One input as it is, or with a fixed amount added. */
function copyOf(inputs: Input[], results: Known[], cases: number[]): Expression | undefined {
  for (const { values, read } of inputs) {
    if (cases.every((each) => values[each] === results[each])) return read();
    const gap = (each: number): number => rounded(Number(results[each]) - Number(values[each]));
    const amount = gap(cases[0]);
    const areNumbers = [values, results].every((list) => typeof list[cases[0]] === "number");
    if (areNumbers && cases.every((each) => gap(each) === amount && Number(values[each]) + amount === results[each]))
      return { op: amount < 0 ? "-" : "+", left: read(), right: Math.abs(amount) };
  }
  return undefined;
}

/** Cases with different results must differ in some input. Of inputs that do as well, the first is used. */
export function decide(inputs: Input[], results: Known[], cases = [...results.keys()]): Expression {
  const first = results[cases[0]];
  if (cases.every((each) => results[each] === first)) return first;
  const copy = copyOf(inputs, results, cases);
  if (copy !== undefined) return copy;
  const splits = inputs.flatMap((input) =>
    marksOf(input, cases).map((mark): Split => {
      const doubt = sidesOf(input, mark, cases).reduce((sum, side) => sum + doubtIn(side, results), 0);
      return { input, mark, doubt };
    }),
  );
  const { input, mark } = splits.reduce((best, split) => (split.doubt < best.doubt ? split : best));
  const [then, otherwise] = sidesOf(input, mark, cases).map((side) => decide(inputs, results, side));
  const left = input.read();
  const test: Expression = mark === true ? left : { op: typeof mark === "number" ? "<" : "=", left, right: mark };
  if (typeof first !== "boolean") return choice(test, then, otherwise);
  if (then === true) return anyOf([test, otherwise]);
  if (otherwise === true) return anyOf([not(test), then]);
  return anyOf([allOf([test, then]), allOf([not(test), otherwise])]);
}
