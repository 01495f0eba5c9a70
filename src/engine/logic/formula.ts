/** Conditions and effects with their names looked up. They stay lifted: roles are slots in an `Env`. */
import type { Value, ValueRange } from "../model/facts";
import type { Id } from "../model/ids";
import type { Fact } from "../model/project";
import { type Assignment, type Calculation, type Comparison, eachCompared, eachInput } from "./arithmetic";
import { allowedBy, couldMove, type Interval, intervalOf } from "./intervals";

export type { Value };

/** An entity's index when it is 0 or more, and otherwise `~slot`. */
export type Term = number;

/** The entity in each slot: first the roles, then the variables of `some` and `every`. */
export type Env = number[];

/** In an `Env`, a role that nobody fills yet. */
export const OPEN = -1;

export const valueOf = (term: Term, env: Env): number => (term >= 0 ? term : env[~term]);

export function valuesOf(terms: Term[], env: Env): number[] {
  const values = terms.slice();
  for (let i = 0; i < values.length; i++) if (values[i] < 0) values[i] = env[~values[i]];
  return values;
}

/** The entities of one kind. */
export interface Domain {
  label: string;
  character: boolean;
  members: number[];
  has: Set<number>;
}

export interface Predicate {
  index: number;
  id: Id;
  fact: Fact;
  domains: Domain[];
  /** The position of its single-valued role, or -1. */
  single: number;
  /** For a fact that is worked out from others: a formula whose first slots are the fact's roles. */
  definition?: Formula;
  /** For one that is defined through itself: all those that it uses and that use it, which share this list. */
  circle?: Predicate[];
  /** Some event can change it, or change what it is worked out from. */
  changes: boolean;
  /** Time or a routine changes it, so it may differ with the level of detail. */
  isApproximate?: boolean;
  /** What routines, or a drive's own rate, can make it. For a number, true means higher and false lower. */
  drifts?: Set<boolean>;
  /** Present if it is what its first participant believes of that fact, for the other participants. */
  believed?: Predicate;
  /** Some condition or effect of the author's names this belief. */
  isAsked?: boolean;
  /** Present if it is a value: a number or a text, and not something true or false. */
  range?: ValueRange;
}

/** A fact or a value, for some roles or entities. */
export interface Atom {
  predicate: Predicate;
  args: Term[];
}

/** A fact that is read in arithmetic is an `if` that comes to 1 or 0. */
export type Expression = Calculation<Atom, Formula>;

export interface Variable {
  slot: number;
  domain: Domain;
}

export type Formula =
  | { op: "atom"; predicate: Predicate; args: Term[] }
  /** An atom in the definition of a fact of its own circle. It stands apart so that writing definitions out comes to an end. */
  | { op: "recursion"; predicate: Predicate; args: Term[] }
  | { op: "equal"; left: Term; right: Term }
  | { op: "is"; term: Term; domain: Domain }
  | { op: "compare"; sign: Comparison; left: Expression; right: Expression }
  | { op: "not"; of: Formula }
  /** With `byPlace`, there is a part for each area, and the one for where slot 0 is is worth trying first. */
  | { op: "and" | "or"; parts: Formula[]; byPlace?: Predicate }
  | ({ op: "some" | "every"; of: Formula } & Variable)
  /** Open ways lead from where `who` is to the area `to`. `ways` is indexed by area. */
  | { op: "route"; who: Term; to: Term; location: Predicate; ways: Way[][] };

/** One direction of a doorway. */
export interface Way {
  from: number;
  to: number;
  /** An index into the space's doorways. */
  doorway: number;
  /** Metres from the middle of one area to the middle of the other. */
  length: number;
  /** Its slot 0 is whoever wants to pass. */
  passable: Formula;
}

export const TRUE: Formula = { op: "and", parts: [] };
export const FALSE: Formula = { op: "or", parts: [] };

/** For every choice of `each`, if `when` held before the event, the atom becomes `value`. */
export interface Effect {
  predicate: Predicate;
  args: Term[];
  value: boolean;
  each: Variable[];
  when?: Formula;
  /**
   * For a value, whose `value` here is always true. Every amount reads the state before the event. Changes to one value
   * are made in order, so that several `+=` add up.
   */
  change?: { sign: Assignment; amount: Expression };
}

/** A statement about particular entities: one that holds, or one that an event makes hold. */
export interface Literal {
  predicate: Predicate;
  args: number[];
  value: boolean | Value;
}

export const atomKey = ({ predicate, args }: Omit<Literal, "value">): string => `${predicate.index}:${args.join()}`;

export function conjuncts(formula: Formula): Formula[] {
  return formula.op === "and" ? formula.parts.flatMap(conjuncts) : [formula];
}

export function typeOf(expression: Expression): ValueRange["type"] {
  if (expression.op === "constant") return typeof expression.value === "number" ? "number" : "text";
  if (expression.op === "value") return expression.predicate.range?.type ?? "number";
  if (expression.op === "if") return typeOf(expression.then);
  return expression.op === "+" && (typeOf(expression.right) === "text" || typeOf(expression.left) === "text")
    ? "text"
    : "number";
}

/** The values that some expressions read, and the conditions in them. */
export function inputsOf(...expressions: Expression[]): { values: Atom[]; conditions: Formula[] } {
  const values: Atom[] = [];
  const conditions: Formula[] = [];
  for (const expression of expressions)
    eachInput(expression, 0, { value: (atom) => values.push(atom), when: (when) => conditions.push(when) });
  return { values, conditions };
}

/** A formula that depends on just what an expression does, either way, for the functions that take formulas. */
export const dependingOn = (left: Expression): Formula => ({
  op: "compare",
  sign: "=",
  left,
  right: { op: "constant", value: 0 },
});

/** What an expression could come to, going by the ranges of the values in it. */
export const possibleResults = (expression: Expression): Interval =>
  intervalOf(expression, ({ predicate }) => allowedBy(predicate.range));

/** Whether an effect can make its own fact `value`. For a number, true means higher and false lower. */
export function canMake({ value, change }: Effect, wanted: boolean): boolean {
  return change ? couldMove(change.sign, possibleResults(change.amount), wanted) : value === wanted;
}

/** The slots that a formula reads and does not bind itself. */
export function freeSlots(formula: Formula): number[] {
  const among = (terms: Term[]): number[] => terms.filter((term) => term < 0).map((term) => ~term);
  switch (formula.op) {
    case "atom":
    case "recursion":
      return among(formula.args);
    case "equal":
      return among([formula.left, formula.right]);
    case "is":
      return among([formula.term]);
    case "route":
      return among([formula.who, formula.to]);
    case "compare": {
      const { values, conditions } = inputsOf(formula.left, formula.right);
      return [...new Set([...values.flatMap(({ args }) => among(args)), ...conditions.flatMap(freeSlots)])];
    }
    case "not":
      return freeSlots(formula.of);
    case "and":
    case "or":
      return [...new Set(formula.parts.flatMap(freeSlots))];
    default:
      return freeSlots(formula.of).filter((slot) => slot !== formula.slot);
  }
}

/**
 * Visits every stored fact that a formula depends on, through definitions too, with the value that helps it hold.
 * For a number, true means that more helps and false that less does. It is visited with both where either may.
 */
export function eachStoredFact(formula: Formula, visit: (predicate: Predicate, value: boolean) => void): void {
  const seen = new Set<number>();
  function walk(part: Formula, value: boolean): void {
    if (part.op === "atom" || part.op === "recursion") {
      const { definition, index, circle, believed } = part.predicate;
      if (seen.has(index * 2 + Number(value))) return;
      seen.add(index * 2 + Number(value));
      if (circle) {
        for (const member of circle) seen.add(member.index * 2 + Number(value));
        for (const member of circle) walk(member.definition ?? FALSE, value);
      } else if (definition) walk(definition, value);
      else visit(part.predicate, value);
      if (believed) walk({ ...part, predicate: believed }, value);
    } else if (part.op === "compare") {
      eachCompared(part, value, {
        value({ predicate, args }, slope) {
          if (slope >= 0) walk({ op: "atom", predicate, args }, true);
          if (slope <= 0) walk({ op: "atom", predicate, args }, false);
        },
        when: (when) => [true, false].forEach((either) => walk(when, either)),
      });
    } else if (part.op === "route") {
      visit(part.location, value);
      for (const way of part.ways.flat()) walk(way.passable, value);
    } else if ("of" in part) walk(part.of, part.op === "not" ? !value : value);
    else if ("parts" in part) for (const each of part.parts) walk(each, value);
  }
  walk(formula, true);
}

/** The stored facts that some formulas depend on. */
export function factsIn(parts: Formula[]): Set<Predicate> {
  const read = new Set<Predicate>();
  eachStoredFact({ op: "and", parts }, (predicate) => read.add(predicate));
  return read;
}

export type Compound = Extract<Formula, { op: "and" | "or" | "some" | "every" }>;

export const isCompound = (formula: Formula): formula is Compound => "parts" in formula || "slot" in formula;

/** Whether it takes all of its cases to make it `wanted`, and not just one. */
export const needsAll = ({ op }: Formula, wanted: boolean): boolean => (op === "and" || op === "every") === wanted;

/** The parts of an "and" or an "or", or else the body of a "some" or an "every" for each of its members. */
export const casesOf = (formula: Compound, env: Env): [Formula, Env][] =>
  "parts" in formula
    ? formula.parts.map((part) => [part, env])
    : formula.domain.members.map((member) => [formula.of, Object.assign([...env], { [formula.slot]: member })]);

/** No event can change whether it holds. */
export function isFixed(formula: Formula): boolean {
  if (formula.op === "atom" || formula.op === "recursion") return !formula.predicate.changes;
  if (formula.op === "compare") {
    const { values, conditions } = inputsOf(formula.left, formula.right);
    return values.every(({ predicate }) => !predicate.changes) && conditions.every(isFixed);
  }
  if (formula.op === "route") {
    return !formula.location.changes && formula.ways.every((ways) => ways.every((way) => isFixed(way.passable)));
  }
  if ("of" in formula) return isFixed(formula.of);
  return !("parts" in formula) || formula.parts.every(isFixed);
}

/** Calls `visit` with `env` set to each choice of the variables. */
export function forEachChoice(variables: Variable[], env: Env, visit: () => void, from = 0): void {
  if (from === variables.length) return visit();
  for (const member of variables[from].domain.members) {
    env[variables[from].slot] = member;
    forEachChoice(variables, env, visit, from + 1);
  }
}
