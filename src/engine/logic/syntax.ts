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
