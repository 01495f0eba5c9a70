/** A line's text and a card's lines, with their names looked up. */
import type { Effect, Expression, Formula, Term } from "../logic/formula";
import type { Tally } from "../logic/picking";
import type { Line } from "../model/writing";
import type { Order, Span } from "./braces";

/** `source` is the code as it was written, to stand for the value where there is no state to read. */
export type Part =
  | string
  | { type: "name"; term: Term; isCapital: boolean }
  | { type: "value"; value: Expression; source: string }
  | { type: "if"; when: Formula; then: Words; otherwise: Words }
  | { type: "variation"; order: Order; seed: number; branches: Words[] }
  /** Its cases go by `=3` and by the language's categories, by a text, or by a gender. There is always an `other`. */
  | { type: "plural" | "selectordinal" | "select"; value: Expression; cases: Map<string, Words> }
  | { type: "gender"; term: Term; cases: Map<string, Words> };

export type Words = Part[];

export interface Fault extends Span {
  reason: string;
}

/** Words that may differ with how often they have been said. */
export interface Counted {
  words: Words;
  count?: Tally;
  /** What saying them counts that nothing but text can read. It is no part of an operator, so no analysis meets it. */
  counts?: Effect[];
}

export interface CompiledLine extends Counted {
  line: Line;
  /** It is said just when this holds, which depends on its alternatives too. */
  when?: Formula;
  /** What saying it sets, as part of its card's operator. */
  effects: Effect[];
  counts: Effect[];
}

/** What a card says of its own. */
export interface Speech {
  caption?: Counted;
  /** In runs of alternatives, of each of which at most one is said. Without any, its event's lines are said. */
  runs?: CompiledLine[][];
  /** What is set after its lines, in turn: by its event, and by the card. */
  closing: Effect[][];
}
