/** What the signs of the language do to numbers and texts. Nothing here can fail, or give what is no number. */
import type { Value } from "../model/facts";
import { LIMITS } from "../model/limits";

export const COMPARISONS = [">=", ">", "=", "!=", "<", "<="] as const;
export const ASSIGNMENTS = ["+=", "-=", "="] as const;
export type Comparison = (typeof COMPARISONS)[number];
export type Assignment = (typeof ASSIGNMENTS)[number];

export const OPPOSITE: Record<Comparison, Comparison> = {
  ">=": "<",
  ">": "<=",
  "=": "!=",
  "!=": "=",
  "<": ">=",
  "<=": ">",
};

/** Before rounding. */
export const OPERATIONS = {
  "+": (a: number, b: number): number => a + b,
  "-": (a: number, b: number): number => a - b,
  "*": (a: number, b: number): number => a * b,
  "/": (a: number, b: number): number => (b === 0 ? 0 : a / b),
  "%": (a: number, b: number): number => (b === 0 ? 0 : remainder(a, b)),
  min: Math.min,
  max: Math.max,
};
export type Operation = keyof typeof OPERATIONS;

export const SCALE = 10 ** LIMITS.decimals;

/** Decimals are scaled to whole numbers first, or 0.3 % 0.1 would come to 0.1. */
function remainder(a: number, b: number): number {
  if (Number.isInteger(a) && Number.isInteger(b)) return a % b;
  return (Math.round(a * SCALE) % Math.round(b * SCALE) || 0) / SCALE;
}

/** To the places and the size that a value can have. Adding 0 turns -0 into 0. */
export function rounded(value: number): number {
  const near = Number.isInteger(value) ? value : Math.round(value * SCALE) / SCALE;
  return Math.max(-LIMITS.amount, Math.min(LIMITS.amount, near)) + 0;
}

/** Where either is a text they are joined, since nothing else can be done with one. */
export function calculate(op: Operation, a: Value, b: Value): Value {
  if (typeof a === "number" && typeof b === "number") return rounded(OPERATIONS[op](a, b));
  return `${a}${b}`.slice(0, LIMITS.textLength);
}

export function changed(value: Value, sign: Assignment, amount: Value): Value {
  return sign === "=" ? amount : calculate(sign === "+=" ? "+" : "-", value, amount);
}

/** What a witness makes of a number that they took to be otherwise. It is neither more nor less than any other. */
export const UNSURE = NaN;

export function compare(sign: Comparison, a: Value, b: Value): boolean {
  switch (sign) {
    case "=":
      return a === b || Object.is(a, b);
    case "!=":
      return !compare("=", a, b);
    case ">=":
      return a >= b;
    case ">":
      return a > b;
    case "<":
      return a < b;
    case "<=":
      return a <= b;
  }
}

/** A formula that comes to a value. `Leaf` says which stored value is read, and `When` is a condition. */
export type Calculation<Leaf, When> =
  | { op: "constant"; value: Value }
  | ({ op: "value" } & Leaf)
  | { op: Operation; left: Calculation<Leaf, When>; right: Calculation<Leaf, When> }
  | { op: "if"; when: When; then: Calculation<Leaf, When>; otherwise: Calculation<Leaf, When> };

export const constant = (value: Value): { op: "constant"; value: Value } => ({ op: "constant", value });

/** 1 where more helps, -1 where less does, and 0 where either may. */
export type Slope = number;

export interface Visitor<Leaf, When> {
  value(leaf: Leaf, slope: Slope): void;
  when(when: When): void;
}

/** Visits what a calculation reads. `slope` is that of the whole. */
export function eachInput<Leaf, When>(whole: Calculation<Leaf, When>, slope: Slope, visit: Visitor<Leaf, When>): void {
  if (whole.op === "constant") return;
  if (whole.op === "value") return visit.value(whole, slope);
  if (whole.op === "if") {
    visit.when(whole.when);
    eachInput(whole.then, slope, visit);
    return eachInput(whole.otherwise, slope, visit);
  }
  const { op, left, right } = whole;
  const scaledBy = (factor: Calculation<Leaf, When>): Slope =>
    factor.op === "constant" ? slope * Math.sign(Number(factor.value)) : 0;
  eachInput(left, op === "*" || op === "/" ? scaledBy(right) : op === "%" ? 0 : slope, visit);
  eachInput(right, op === "*" ? scaledBy(left) : op === "/" || op === "%" ? 0 : op === "-" ? -slope : slope, visit);
}

export interface Compared<Leaf, When> {
  sign: Comparison;
  left: Calculation<Leaf, When>;
  right: Calculation<Leaf, When>;
}

/** Visits what a comparison reads, with the way that each value must go for it to come out as `wanted`. */
export function eachCompared<Leaf, When>(
  { sign, left, right }: Compared<Leaf, When>,
  wanted: boolean,
  visit: Visitor<Leaf, When>,
): void {
  const slope = sign === "=" || sign === "!=" ? 0 : sign.startsWith(">") === wanted ? 1 : -1;
  eachInput(left, slope, visit);
  eachInput(right, -slope, visit);
}
