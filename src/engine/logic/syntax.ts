import type { Value } from "../model/facts";
import { type Assignment, type Comparison, constant, type Operation } from "./arithmetic";

/** A fact or a value, for some participants. */
export interface Reading {
  fact: string;
  args: string[];
}

/**
 * What someone believes of a fact reads as a fact of its own, with this before the id and the believer before the
 * participants. No id has a space in it.
 */
export const BELIEVES = "believes ";

export const believedBy = (who: string, { fact, args }: Reading): Reading => ({
  fact: BELIEVES + fact,
  args: [who, ...args],
});

/** For a belief: who has it, and what it is about. */
export const beliefIn = ({ fact, args }: Reading): { who: string; about: Reading } | undefined =>
  fact.startsWith(BELIEVES)
    ? { who: args[0], about: { fact: fact.slice(BELIEVES.length), args: args.slice(1) } }
    : undefined;

export type Sign = Comparison | Assignment;

/** The condition language as it is written, before its names are looked up. Effects use the same syntax. */
export type Condition =
  | { op: "atom"; fact: string; args: string[] }
  | { op: "equal"; left: string; right: string }
  | { op: "is"; term: string; kind: string }
  /** In an effect, this changes the value on its left. */
  | { op: "compare"; left: Amount; sign: Sign; right: Amount }
  | { op: "not"; of: Condition }
  /** With no parts, `and` is true and `or` is false. */
  | { op: "and" | "or"; parts: Condition[] }
  | { op: "if"; when: Condition; then: Condition }
  | { op: "some" | "every"; name: string; kind?: string; of: Condition };

export type Compare = Extract<Condition, { op: "compare" }>;

/** An id that is one of these is written in quotation marks. */
export const KEYWORDS = new Set(["and", "or", "not", "if", "then", "some", "every", "is", "true", "false"]);

/** An expression as it is written. A fact that is no value reads as 1 or 0. */
export type Amount =
  | { op: "constant"; value: Value }
  | ({ op: "reading" } & Reading)
  | { op: Operation; left: Amount; right: Amount }
  | { op: "if"; when: Condition; then: Amount; otherwise: Amount }
  /** Only a suitability has these. */
  | { op: "hour" | "chance" }
  | { op: "distance"; from: string; to: string };

/** In a suitability, a fact with one of these ids is written in quotation marks. */
export const SUITABILITY_WORDS = ["hour", "chance", "distance"] as const;

/** `visits(name)` names a beat, unless the world has a fact of this id. */
export const VISITS = "visits";

export const statementAbout = ({ fact, args }: Reading, sign: Sign, value: Value): Compare => ({
  op: "compare",
  left: { op: "reading", fact, args },
  sign,
  right: constant(value),
});

/** `a = b` asks who is who where `a` is somebody. Otherwise it is about values. */
export function disambiguated(condition: Condition, isValue: (name: string) => boolean): Condition {
  if (condition.op !== "equal" || !isValue(condition.left)) return condition;
  const side = (name: string): Amount =>
    /^\d+$/.test(name) ? constant(Number(name)) : { op: "reading", fact: name, args: [] };
  return { op: "compare", left: side(condition.left), sign: "=", right: side(condition.right) };
}
