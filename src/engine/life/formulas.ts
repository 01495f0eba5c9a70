/**
 * Conditions, effects and suitabilities as daily life reads them. Numbers are kept in columns and are not rounded, so
 * that a task can be committed in part and a drive can rise by the second.
 */
import { OPERATIONS } from "../logic/arithmetic";
import { withinBounds } from "../logic/bounds";
import { holds, outcomeOf } from "../logic/evaluate";
import {
  eachStoredFact,
  type Env,
  FALSE,
  type Literal,
  type Predicate,
  type Term,
  TRUE,
  typeOf,
  valueOf,
  valuesOf,
} from "../logic/formula";
import { parseCondition } from "../logic/parse";
import {
  bind,
  inScope,
  resolveAssignment,
  resolveAtom,
  resolveCondition,
  resolveTerm,
  type Scope,
  scopeOf,
} from "../logic/resolve";
import {
  type Amount,
  type Compare,
  type Condition,
  type Reading,
  readingsIn,
  type Sign,
  termsIn,
} from "../logic/syntax";
import { relativeChangeOf } from "../logic/relative-change";
import { InputError } from "../model/problem";
import { cellIn, type Column, DAY_MS, HOUR_MS, type Layout } from "./layout";
import type { Region } from "./region";

export type Test = (region: Region, env: Env) => boolean;
export type Value = (region: Region, env: Env) => number;

/** `isLimited` marks a change that could leave its range, and then cannot happen. */
export type Write = Literal | { column: Column; cell: number; by: number; isAbsolute: boolean; isLimited?: boolean };

/** Adds what it would set to a list, so that several changes can all read the state before them. */
export type Change = (region: Region, env: Env, writes: Write[]) => void;

export interface Cell {
  column: Column;
  args: Term[];
  at(env: Env): number;
}

export interface Context extends Scope {
  layout: Layout;
  /** Whose luck `chance` draws on. */
  actor: Term;
  /** Gathers what is read, and the slots that are. */
  reads?: { facts: Set<Column | Predicate>; slots: Set<number> };
  /** Gathers the numbers that a change could take out of their ranges. */
  limited?: Set<Column>;
}

function termOf(name: string, context: Context): Term {
  const term = resolveTerm(name, context);
  if (term < 0) context.reads?.slots.add(~term);
  return term;
}

export function cellOf(reading: Reading, context: Context): Cell {
  const [predicate, args] = resolveAtom(reading, context);
  if (predicate.range?.type !== "number") throw new InputError(`"${reading.fact}" is not a number.`);
  const column = context.layout.columnOf(predicate);
  for (const name of reading.args) termOf(name, context);
  context.reads?.facts.add(column);
  if (args.length !== 1) return { column, args, at: (env) => cellIn(column, valuesOf(args, env)) };
  const { first } = column;
  const [offsets] = column.offsets;
  const [term] = args;
  return { column, args, at: (env) => (offsets[valueOf(term, env)] < 0 ? -1 : first + offsets[valueOf(term, env)]) };
}

/** Ten sips of a tenth have to empty a glass. */
const SLACK = 1e-9;
const COMPARE: Partial<Record<Sign, (gap: number) => boolean>> = {
  ">=": (gap) => gap >= -SLACK,
  ">": (gap) => gap > SLACK,
  "=": (gap) => Math.abs(gap) <= SLACK,
  "!=": (gap) => Math.abs(gap) > SLACK,
  "<": (gap) => gap < -SLACK,
  "<=": (gap) => gap <= SLACK,
};

function atomOf(atom: Extract<Condition, { op: "atom" }>, context: Context): Test {
  const formula = resolveCondition(atom, context);
  const args = atom.args.map((name) => termOf(name, context));
  if (formula.op !== "atom") return (region, env) => holds(formula, env, region);
  const { predicate } = formula;
  const { means, roles = [], builtIn } = predicate.fact;
  context.reads?.facts.add(predicate);
  if (builtIn === "together") {
    const { membrane } = context.layout;
    const roomOf = (region: Region, entity: number): number =>
      region.whereIs(entity) < 0 ? NaN : membrane.heads[membrane.pointOf(region.levels, region.whereIs(entity))];
    return (region, env) => roomOf(region, valueOf(args[0], env)) === roomOf(region, valueOf(args[1], env));
  }
  if (!predicate.definition) {
    const values = [...args];
    return (region, env) => {
      for (let i = 0; i < args.length; i++) values[i] = valueOf(args[i], env);
      return region.may(predicate, values, true);
    };
  }
  if (predicate.circle) eachStoredFact(formula, (stored) => context.reads?.facts.add(stored));
  if (means === undefined || predicate.circle || predicate.definition === FALSE)
    return (region, env) => holds(formula, env, region);
  const reads = context.reads && { facts: context.reads.facts, slots: new Set<number>() };
  const meaning = testOf(parseCondition(means), { ...context, ...scopeOf(context.vocabulary, roles), reads });
  return (region, env) => meaning(region, valuesOf(args, env));
}

function comparisonOf(condition: Compare, context: Context): Test {
  const formula = resolveCondition(condition, context);
  const compare = COMPARE[condition.sign];
  if (compare && formula.op === "compare" && typeOf(formula.left) === "number") {
    const left = valueOfAmount(condition.left, context);
    const right = valueOfAmount(condition.right, context);
    return (region, env) => compare(left(region, env) - right(region, env));
  }
  for (const name of termsIn(condition)) termOf(name, context);
  for (const reading of readingsIn(condition)) {
    const predicate = context.vocabulary.predicateById.get(reading.fact);
    if (predicate) context.reads?.facts.add(predicate);
  }
  return (region, env) => holds(formula, env, region);
}

export function testOf(written: Condition, context: Context): Test {
  const condition = inScope(written, context);
  const inner = (part: Condition): Test => testOf(part, context);
  switch (condition.op) {
    case "atom":
      return atomOf(condition, context);
    case "compare":
      return comparisonOf(condition, context);
    case "equal":
    case "is": {
      for (const name of condition.op === "is" ? [condition.term] : [condition.left, condition.right])
        termOf(name, context);
      const formula = resolveCondition(condition, context);
      return (region, env) => holds(formula, env, region);
    }
    case "not": {
      const of = inner(condition.of);
      return (region, env) => !of(region, env);
    }
    case "and":
    case "or": {
      const parts = condition.parts.map(inner);
      const enough = condition.op === "or";
      return (region, env) => parts.some((part) => part(region, env) === enough) === enough;
    }
    case "if":
      return inner({ op: "or", parts: [{ op: "not", of: condition.when }, condition.then] });
    default: {
      const [{ slot, domain }, scope] = bind(condition, context);
      const of = testOf(condition.of, { ...context, ...scope });
      const enough = condition.op === "some";
      return (region, env) =>
        domain.members.some((member) => region.exists((env[slot] = member)) && of(region, env) === enough) === enough;
    }
  }
}

export function valueOfAmount(amount: Amount, context: Context): Value {
  const inner = (part: Amount): Value => valueOfAmount(part, context);
  switch (amount.op) {
    case "constant": {
      const { value } = amount;
      if (typeof value === "string") throw new InputError("This has to be a number, and is a text.");
      return () => value;
    }
    case "hour":
      return ({ clock, dawn }) => ((dawn + clock.time) % DAY_MS) / HOUR_MS;
    case "chance":
      return (region, env) => region.personOf(valueOf(context.actor, env))?.draw() ?? 0;
    case "distance": {
      const from = termOf(amount.from, context);
      const to = termOf(amount.to, context);
      return (region, env) => region.distanceBetween(valueOf(from, env), valueOf(to, env));
    }
    case "reading": {
      if (context.vocabulary.predicateById.get(amount.fact)?.range) {
        const { column, at } = cellOf(amount, context);
        return (region, env) => region.amountAt(column, at(env));
      }
      const test = atomOf({ ...amount, op: "atom" }, context);
      return (region, env) => Number(test(region, env));
    }
    case "if": {
      const when = testOf(amount.when, context);
      const then = inner(amount.then);
      const otherwise = inner(amount.otherwise);
      return (region, env) => (when(region, env) ? then : otherwise)(region, env);
    }
    default: {
      const left = inner(amount.left);
      const right = inner(amount.right);
      const combine = OPERATIONS[amount.op];
      return (region, env) => combine(left(region, env), right(region, env));
    }
  }
}

function refuseFixed({ id, fact }: Pick<Predicate, "id" | "fact">): void {
  if (fact.fixed) throw new InputError(`"${id}" is fixed, so nothing can change it.`);
}

export interface NumberChange extends Cell {
  /** What is added, or with `isAbsolute`, what it becomes. */
  amount: Amount;
  sign: 1 | -1;
  isAbsolute: boolean;
  isLimited: boolean;
}

/** Undefined for any other effect. */
export function numberChangeOf(effect: Condition, context: Context): NumberChange | undefined {
  if (effect.op !== "compare" || effect.left.op !== "reading") return undefined;
  const [{ predicate, change }] = resolveAssignment(effect, context);
  const { range } = predicate;
  refuseFixed(predicate);
  if (range?.type !== "number" || !change) return undefined;
  const cell = cellOf(effect.left, context);
  const relative = relativeChangeOf(effect, range);
  const isLimited = withinBounds([{ predicate, args: cell.args, value: true, each: [], change }]) !== TRUE;
  if (isLimited) context.limited?.add(cell.column);
  return { ...cell, ...(relative ?? { amount: effect.right, sign: 1 }), isAbsolute: !relative, isLimited };
}

/** Whether every number that the writes change ends up within its range. */
export function staysInRange(region: Region, writes: Write[]): boolean {
  for (const write of writes) {
    if (!("column" in write) || !write.isLimited || write.cell < 0) continue;
    const { column, cell } = write;
    let value = region.amountAt(column, cell);
    for (const other of writes)
      if ("column" in other && other.cell === cell) value = other.by + (other.isAbsolute ? 0 : value);
    if (value < column.least - SLACK || value > column.most + SLACK) return false;
  }
  return true;
}

export function changeOf(written: Condition, context: Context): Change {
  const effect = inScope(written, context);
  const number = numberChangeOf(effect, context);
  if (number) {
    const { column, at, sign, isAbsolute, isLimited } = number;
    const by = valueOfAmount(number.amount, context);
    return (region, env, writes) =>
      void writes.push({ column, cell: at(env), by: sign * by(region, env), isAbsolute, isLimited });
  }
  switch (effect.op) {
    case "and": {
      const parts = effect.parts.map((part) => changeOf(part, context));
      return (region, env, writes) => parts.forEach((part) => part(region, env, writes));
    }
    case "if": {
      const when = testOf(effect.when, context);
      const then = changeOf(effect.then, context);
      return (region, env, writes) => void (when(region, env) && then(region, env, writes));
    }
    case "every": {
      const [{ slot, domain }, scope] = bind(effect, context);
      const of = changeOf(effect.of, { ...context, ...scope });
      return (region, env, writes) =>
        domain.members.forEach((member) => region.exists((env[slot] = member)) && of(region, env, writes));
    }
    default: {
      const effects = resolveAssignment(effect, context);
      refuseFixed(effects[0].predicate);
      return (region, env, writes) => void writes.push(...outcomeOf(effects, env, region));
    }
  }
}
