/** Conditions and effects about particular things, over plain variables, as a hypertext's scripting has them. */
import { type Comparison, type Operation, OPPOSITE } from "../../engine/logic/arithmetic";
import type { Value } from "../../engine/logic/formula";

export interface Variable {
  op: "variable";
  /** Words to make its name of. */
  words: string;
  meaning: string;
  start: boolean | Value;
}

export type Expression =
  | boolean
  | Value
  | Variable
  /** `round` takes a number to the places that a value has. */
  | { op: "not" | "round"; of: Expression }
  | { op: "if"; when: Expression; then: Expression; otherwise: Expression }
  | { op: "and" | "or"; parts: Expression[] }
  /** `mod` and `quotient` are for counts, which are whole and never negative. `number` writes one out, and `plain` keeps a text from being markup. */
  | { op: "quotient" | "shuffled" | "abs" | "number" | "plain"; args: Expression[] }
  | { op: Comparison | Operation | "mod"; left: Expression; right: Expression };

export interface Assignment {
  variable: Variable;
  value: Expression;
  when: Expression;
}

export const isValue = (expression: Expression): expression is Value =>
  typeof expression === "number" || typeof expression === "string";

const OPPOSITES: Partial<Record<string, Comparison>> = OPPOSITE;

export function not(of: Expression): Expression {
  if (typeof of !== "object") return !of;
  const opposite = OPPOSITES[of.op];
  return of.op === "not" ? of.of : opposite && "left" in of ? { ...of, op: opposite } : { op: "not", of };
}

export function joined(op: "and" | "or", all: Expression[]): Expression {
  const decisive = op === "or";
  const parts = [
    ...new Set(all.flatMap((part) => (typeof part === "object" && part.op === op ? part.parts : [part]))),
  ].filter((part) => part !== !decisive);
  const isOpposed = parts.length === 2 && JSON.stringify(parts[0]) === JSON.stringify(not(parts[1]));
  return parts.includes(decisive) || isOpposed
    ? decisive
    : parts.length > 1
      ? { op, parts }
      : (parts.at(0) ?? !decisive);
}
export const allOf = (parts: Expression[]): Expression => joined("and", parts);
export const anyOf = (parts: Expression[]): Expression => joined("or", parts);

export function choice(when: Expression, then: Expression, otherwise: Expression): Expression {
  return typeof when === "object" ? { op: "if", when, then, otherwise } : when ? then : otherwise;
}

export function withVariables(expression: Expression, swap: (variable: Variable) => Variable): Expression {
  const inner = (part: Expression): Expression => withVariables(part, swap);
  if (typeof expression !== "object") return expression;
  if (expression.op === "variable") return swap(expression);
  if ("of" in expression)
    return expression.op === "not" ? not(inner(expression.of)) : { ...expression, of: inner(expression.of) };
  if (expression.op === "if")
    return choice(inner(expression.when), inner(expression.then), inner(expression.otherwise));
  if ("args" in expression) return { ...expression, args: expression.args.map(inner) };
  if ("parts" in expression) return { ...expression, parts: expression.parts.map(inner) };
  return { ...expression, left: inner(expression.left), right: inner(expression.right) };
}

export function variablesIn(expressions: Expression[]): Set<Variable> {
  const found = new Set<Variable>();
  for (const each of expressions) withVariables(each, (variable) => (found.add(variable), variable));
  return found;
}
