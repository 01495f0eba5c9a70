/** Conditions and effects with their names looked up. They stay lifted: roles are slots in an `Env`. */
import type { Id } from "../model/ids";
import type { Fact } from "../model/project";
import type { Sign } from "./syntax";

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
  /** Some event can change it, or change what it is worked out from. */
  changes: boolean;
  /** For one of a counter's marks: the value from which it holds. */
  mark?: { counter: Counter; value: number };
}

/** A counter is stored as one fact for each value above its least, which holds while it has at least that value. */
export interface Counter {
  id: Id;
  fact: Fact;
  domains: Domain[];
  least: number;
  most: number;
  step: number;
  marks: Predicate[];
}

export interface Tally {
  counter: Counter;
  args: Term[];
}

/** A comparison or a change as the author wrote it, kept so that it can be told in those words. */
export interface Count extends Tally {
  sign: Sign;
  amount: number | Tally;
}

export interface Variable {
  slot: number;
  domain: Domain;
}

export type Formula =
  | { op: "atom"; predicate: Predicate; args: Term[] }
  | { op: "equal"; left: Term; right: Term }
  | { op: "is"; term: Term; domain: Domain }
  | { op: "not"; of: Formula }
  | { op: "and" | "or"; parts: Formula[]; count?: Count }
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
  /** Shared by the effects that together change a counter. `possible` says that it stays within its bounds. */
  change?: Count & { when?: Formula; possible: Formula };
}

/** A statement about particular entities: one that holds, or one that an event makes hold. */
export interface Literal {
  predicate: Predicate;
  args: number[];
  value: boolean;
}

export const atomKey = ({ predicate, args }: Omit<Literal, "value">): string => `${predicate.index}:${args.join()}`;

export function conjuncts(formula: Formula): Formula[] {
  return formula.op === "and" ? formula.parts.flatMap(conjuncts) : [formula];
}

/** The slots that a formula reads and does not bind itself. */
export function freeSlots(formula: Formula): number[] {
  const among = (terms: Term[]): number[] => terms.filter((term) => term < 0).map((term) => ~term);
  switch (formula.op) {
    case "atom":
      return among(formula.args);
    case "equal":
      return among([formula.left, formula.right]);
    case "is":
      return among([formula.term]);
    case "route":
      return among([formula.who, formula.to]);
    case "not":
      return freeSlots(formula.of);
    case "and":
    case "or":
      return [...new Set(formula.parts.flatMap(freeSlots))];
    default:
      return freeSlots(formula.of).filter((slot) => slot !== formula.slot);
  }
}

/** Visits every stored fact that a formula depends on, through definitions too, with the value that helps it hold. */
export function eachStoredFact(formula: Formula, visit: (predicate: Predicate, value: boolean) => void): void {
  const seen = new Set<number>();
  function walk(part: Formula, value: boolean): void {
    if (part.op === "atom") {
      const { definition, index } = part.predicate;
      if (seen.has(index * 2 + Number(value))) return;
      seen.add(index * 2 + Number(value));
      if (definition) walk(definition, value);
      else visit(part.predicate, value);
    } else if (part.op === "route") {
      visit(part.location, value);
      for (const way of part.ways.flat()) walk(way.passable, value);
    } else if ("of" in part) walk(part.of, part.op === "not" ? !value : value);
    else if ("parts" in part) for (const each of part.parts) walk(each, value);
  }
  walk(formula, true);
}

/** No event can change whether it holds. */
export function isFixed(formula: Formula): boolean {
  if (formula.op === "atom") return !formula.predicate.changes;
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
