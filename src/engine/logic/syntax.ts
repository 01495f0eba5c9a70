/** A counter's value for some participants. */
export interface Reading {
  fact: string;
  args: string[];
}

export const COMPARISONS = [">=", ">", "=", "!=", "<", "<="] as const;
export const ASSIGNMENTS = ["+=", "-=", "="] as const;
export type Sign = (typeof COMPARISONS)[number] | (typeof ASSIGNMENTS)[number];

/** The condition language as it is written, before its names are looked up. Effects use the same syntax. */
export type Condition =
  | { op: "atom"; fact: string; args: string[] }
  | { op: "equal"; left: string; right: string }
  | { op: "is"; term: string; kind: string }
  | { op: "count"; counter: Reading; sign: Sign; amount: number | Reading }
  | { op: "not"; of: Condition }
  /** With no parts, `and` is true and `or` is false. */
  | { op: "and" | "or"; parts: Condition[] }
  | { op: "if"; when: Condition; then: Condition }
  | { op: "some" | "every"; name: string; kind?: string; of: Condition };

/** An id that is one of these is written in quotation marks. */
export const KEYWORDS = new Set(["and", "or", "not", "if", "then", "some", "every", "is", "true", "false"]);

/** A formula that comes to a number. A fact that is no counter reads as 1 or 0. */
export type Amount =
  | { op: "number"; value: number }
  | ({ op: "reading" } & Reading)
  | { op: "hour" | "chance" }
  | { op: "distance"; from: string; to: string }
  | { op: "+" | "-" | "*" | "/" | "min" | "max"; left: Amount; right: Amount }
  | { op: "if"; when: Condition; then: Amount; otherwise: Amount };

/** In a formula, a fact with one of these ids is written in quotation marks. */
export const FORMULA_WORDS = new Set(["hour", "chance", "distance", "min", "max", "else"]);
