/** The meaning of conditions and effects, read straight off the lifted formulas. */
import { shortestWay } from "../space/shortest-way";
import { calculate, changed, compare, OPPOSITE } from "./arithmetic";
import {
  atomKey,
  type Effect,
  type Env,
  type Expression,
  forEachChoice,
  type Formula,
  type Literal,
  type Value,
  valueOf,
  valuesOf,
  type Way,
} from "./formula";
import { allowedBy, ANYTHING, couldCompare, exactly, type Interval, intervalOf } from "./intervals";
import { Recursion } from "./recursion";
import type { Facts } from "./state";

/** Undefined where it turns on something unknown. */
export function evaluate(expression: Expression, env: Env, facts: Facts): Value | undefined {
  switch (expression.op) {
    case "constant":
      return expression.value;
    case "value":
      return facts.read(expression.predicate, valuesOf(expression.args, env));
    case "if": {
      const { when, then, otherwise } = expression;
      if (!could(when, true, env, facts)) return evaluate(otherwise, env, facts);
      const value = evaluate(then, env, facts);
      return could(when, false, env, facts) && value !== evaluate(otherwise, env, facts) ? undefined : value;
    }
    default: {
      const left = evaluate(expression.left, env, facts);
      const right = evaluate(expression.right, env, facts);
      return left === undefined || right === undefined ? undefined : calculate(expression.op, left, right);
    }
  }
}

type Compare = Extract<Formula, { op: "compare" }>;

function couldBe({ sign, left, right }: Compare, wanted: boolean, env: Env, facts: Facts): boolean {
  const a = evaluate(left, env, facts);
  const b = evaluate(right, env, facts);
  if (a !== undefined && b !== undefined) return compare(wanted ? sign : OPPOSITE[sign], a, b);
  if (!facts.interval) return true;
  const boundsOf = (side: Expression): Interval =>
    intervalOf(side, ({ predicate, args: terms }) => {
      const args = valuesOf(terms, env);
      const value = facts.read(predicate, args);
      return value === undefined ? (facts.interval?.(predicate, args) ?? ANYTHING) : exactly(value);
    });
  return couldCompare(wanted ? sign : OPPOSITE[sign], boundsOf(left), boundsOf(right));
}

function likeliestPart(
  { parts, byPlace }: Extract<Formula, { op: "and" | "or" }>,
  env: Env,
  facts: Facts,
): Formula | undefined {
  return byPlace && parts[facts.occupant?.(byPlace, [env[0], 0])?.[1] ?? parts.length];
}

/** Whether the formula could be `wanted`. Where every fact is known, that is whether it is. */
export function could(formula: Formula, wanted: boolean, env: Env, facts: Facts): boolean {
  switch (formula.op) {
    case "atom":
    case "recursion": {
      const { predicate } = formula;
      const args = valuesOf(formula.args, env);
      if (predicate.circle) return Recursion.over(facts, could).could(predicate, args, wanted);
      return predicate.definition
        ? could(predicate.definition, wanted, args, facts)
        : facts.may(predicate, args, wanted);
    }
    case "equal":
      return (valueOf(formula.left, env) === valueOf(formula.right, env)) === wanted;
    case "is":
      return formula.domain.has.has(valueOf(formula.term, env)) === wanted;
    case "compare":
      return couldBe(formula, wanted, env, facts);
    case "not":
      return could(formula.of, !wanted, env, facts);
    case "and":
    case "or": {
      const oneIsEnough = (formula.op === "or") === wanted;
      const likeliest = likeliestPart(formula, env, facts);
      if (likeliest && could(likeliest, wanted, env, facts) === oneIsEnough) return oneIsEnough;
      for (const part of formula.parts) if (could(part, wanted, env, facts) === oneIsEnough) return oneIsEnough;
      return !oneIsEnough;
    }
    case "some":
    case "every": {
      const oneIsEnough = (formula.op === "some") === wanted;
      for (const member of formula.domain.members) {
        env[formula.slot] = member;
        if (could(formula.of, wanted, env, facts) === oneIsEnough) return oneIsEnough;
      }
      return !oneIsEnough;
    }
    case "route":
      return (
        (findRoute(formula, valueOf(formula.who, env), valueOf(formula.to, env), facts, wanted) !== undefined) ===
        wanted
      );
  }
}

export const holds = (formula: Formula, env: Env, facts: Facts): boolean => could(formula, true, env, facts);

export interface Route {
  from: number;
  ways: Way[];
  length: number;
}

/** The shortest open route. A hopeful search counts unknown facts in its favour, and any other against it. */
export function findRoute(
  { location, ways }: Pick<Extract<Formula, { op: "route" }>, "location" | "ways">,
  who: number,
  to: number,
  facts: Facts,
  hopeful = true,
): Route | undefined {
  const starts: number[] = [];
  for (let at = 0; at < ways.length; at++) if (facts.may(location, [who, at], hopeful) === hopeful) starts.push(at);
  const isOpen = (way: Way): boolean => could(way.passable, hopeful, [who], facts) === hopeful;
  const found = shortestWay((area) => ways[area], starts, to, isOpen);
  return (
    found && { from: found.at(0)?.from ?? to, ways: found, length: found.reduce((sum, way) => sum + way.length, 0) }
  );
}

/**
 * What the effects would set if they happened now. Each value is given once, and is left out if it is unknown. Effects
 * that are only supposed to happen may fail `withinBounds`, and even they leave no number outside its range.
 */
export function outcomeOf(effects: Effect[], env: Env, facts: Facts): Literal[] {
  const outcome: Literal[] = [];
  let results: Map<string, Omit<Literal, "value"> & { value?: Value }> | undefined;
  for (const { predicate, args: terms, value, each, when, change } of effects) {
    forEachChoice(each, env, () => {
      if (when && !holds(when, env, facts)) return;
      const args = valuesOf(terms, env);
      if (!change) return void outcome.push({ predicate, args, value });
      const key = atomKey({ predicate, args });
      results ??= new Map();
      const earlier = results.get(key);
      const before = change.sign === "=" ? 0 : earlier ? earlier.value : facts.read(predicate, args);
      const amount = evaluate(change.amount, env, facts);
      const isKnown = before !== undefined && amount !== undefined;
      results.set(key, { predicate, args, value: isKnown ? changed(before, change.sign, amount) : undefined });
    });
  }
  for (const { predicate, args, value } of results?.values() ?? []) {
    const [least, most] = allowedBy(predicate.range);
    if (typeof value === "number") outcome.push({ predicate, args, value: Math.max(least, Math.min(most, value)) });
    else if (value !== undefined) outcome.push({ predicate, args, value });
  }
  return outcome;
}

/** The stored facts and values, as they are, that are enough to make an expression what it is. */
function supportOfValue(expression: Expression, env: Env, facts: Facts): Literal[] {
  if (expression.op === "constant") return [];
  if (expression.op === "value") {
    const { predicate } = expression;
    const args = valuesOf(expression.args, env);
    const value = predicate.changes ? facts.read(predicate, args) : undefined;
    return value === undefined ? [] : [{ predicate, args, value }];
  }
  if (expression.op !== "if")
    return [expression.left, expression.right].flatMap((part) => supportOfValue(part, env, facts));
  const { when, then, otherwise } = expression;
  const isSo = holds(when, env, facts);
  return [...supportOf(when, isSo, env, facts), ...supportOfValue(isSo ? then : otherwise, env, facts)];
}

/** Stored facts that are enough to make the formula `wanted`, which it must be. Those that never change are left out. */
export function supportOf(formula: Formula, wanted: boolean, env: Env, facts: Facts): Literal[] {
  switch (formula.op) {
    case "atom":
    case "recursion": {
      const { predicate } = formula;
      if (!predicate.changes) return [];
      const args = valuesOf(formula.args, env);
      if (predicate.circle) {
        const known = Recursion.over(facts, could);
        return known.reasons(predicate, args, wanted, (definition, own) => supportOf(definition, wanted, own, known));
      }
      return predicate.definition
        ? supportOf(predicate.definition, wanted, args, facts)
        : [{ predicate, args, value: wanted }];
    }
    case "equal":
    case "is":
      return [];
    case "compare":
      return [formula.left, formula.right].flatMap((side) => supportOfValue(side, env, facts));
    case "not":
      return supportOf(formula.of, !wanted, env, facts);
    case "route":
      return supportOfRoute(formula, valueOf(formula.who, env), valueOf(formula.to, env), facts);
    default: {
      const oneIsEnough = (formula.op === "or" || formula.op === "some") === wanted;
      const likeliest = wanted && "parts" in formula && likeliestPart(formula, env, facts);
      if (likeliest && holds(likeliest, env, facts)) return supportOf(likeliest, true, env, facts);
      const support: Literal[] = [];
      const count = "parts" in formula ? formula.parts.length : formula.domain.members.length;
      for (let i = 0; i < count; i++) {
        if (!("parts" in formula)) env[formula.slot] = formula.domain.members[i];
        const part = "parts" in formula ? formula.parts[i] : formula.of;
        if (!oneIsEnough) support.push(...supportOf(part, wanted, env, facts));
        else if (could(part, wanted, env, facts)) return supportOf(part, wanted, env, facts);
      }
      return support;
    }
  }
}

/** An open route rests on its start and its doors. The lack of one rests on the start and on every closed door. */
function supportOfRoute(formula: Extract<Formula, { op: "route" }>, who: number, to: number, facts: Facts): Literal[] {
  const { location } = formula;
  const route = findRoute(formula, who, to, facts);
  const ways = route?.ways ?? formula.ways.flat().filter((way) => could(way.passable, false, [who], facts));
  const from = route?.from ?? formula.ways.findIndex((_, at) => facts.may(location, [who, at], true));
  return [
    ...(from < 0 ? [] : [{ predicate: location, args: [who, from], value: true }]),
    ...ways.flatMap((way) => supportOf(way.passable, route !== undefined, [who], facts)),
  ];
}
