/**
 * Sabre's expressions. Sabre cuts an expression at the first mark of the loosest sort that leaves readable parts, and its
 * order is not the usual one: `&` is looser than `|`, `*` is looser than `+`, and `a - b - c` is `a - (b - c)`.
 * A file has to mean here what it means there, so this does the same.
 */
import { LIMITS } from "../../engine/model/limits";
import { InputError } from "../../engine/model/problem";
import { fail } from "../pddl/expressions";
import { isName, splitAt, type Token } from "./tokens";

const COMPARISONS = ["=", "==", "!=", ">=", "<=", ">", "<"] as const;
const ARITHMETIC = ["*", "/", "+", "-"] as const;
type Binder = "forall" | "exists" | "sum" | "product";

export interface Parameter {
  name: Token;
  /** Without one, it is that very entity. */
  type?: Token;
}

export type Expression = { at: Token } & (
  | { op: "&" | "|"; parts: Expression[] }
  | { op: "!"; of: Expression }
  | { op: "if"; when: Expression; then: Expression; otherwise?: Expression }
  | { op: Binder; name: Token; type: Token; of: Expression }
  | { op: "sign"; sign: (typeof COMPARISONS)[number]; left: Expression; right: Expression }
  | { op: "arithmetic"; sign: (typeof ARITHMETIC)[number]; left: Expression; right: Expression }
  | { op: "is"; of: Expression; type: Token }
  | { op: "believes"; who: Token; of: Expression }
  | { op: "property"; args: Token[] }
  | { op: "word" }
);

/** The stretches that one expression may try to read. */
const MOST_TRIES = 200_000;

export function parametersIn(bracket: Token): Parameter[] {
  return splitAt(bracket.inside ?? [], ",").map(({ part: [name, colon, type, extra], end }) => {
    if (!isName(name) || (colon && (colon.text !== ":" || !isName(type))) || extra)
      fail(extra ?? name ?? end ?? bracket, 'Expected a name, or a name and its type, such as "who : character".');
    return { name, type };
  });
}

class Parser {
  private tries = 0;
  private depth = 0;

  /** `near` is blamed if there is nothing. */
  read(tokens: Token[], near: Token): Expression {
    const at = tokens.at(0) ?? fail(near, `Something is missing beside "${near.text}".`);
    if (++this.tries > MOST_TRIES || this.depth > LIMITS.sabreNesting)
      throw new TooIntricate(at, "This expression is too long or too deep. Put brackets round its parts.");
    let firstError: unknown;
    this.depth++;
    try {
      for (const reading of this.readings(tokens, at)) {
        try {
          return reading();
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          firstError ??= error;
        }
      }
    } finally {
      this.depth--;
    }
    if (firstError instanceof InputError) throw firstError;
    const odd = tokens.at(isName(at) && tokens.at(1)?.inside ? 2 : 1) ?? at;
    return fail(odd, `"${odd.text}" was not expected here.`);
  }

  private conditional([at, test, ...rest]: Token[]): Expression {
    const cut = rest.findIndex(({ text }) => text === "else" || text === "elseif");
    const when = this.read(test?.inside ?? [], at);
    if (cut < 0) return { op: "if", at, when, then: this.read(rest, at) };
    const then = this.read(rest.slice(0, cut), at);
    const otherwise =
      rest[cut].text === "else" ? this.read(rest.slice(cut + 1), rest[cut]) : this.conditional(rest.slice(cut));
    return { op: "if", at, when, then, otherwise };
  }

  private bound(op: Binder, [at, bracket, ...rest]: Token[]): Expression {
    const [only, extra] = bracket ? parametersIn(bracket) : [];
    if (!only?.type || extra) fail(at, `"${op}" takes one name and its type.`);
    return { op, at, name: only.name, type: only.type, of: this.read(rest, at) };
  }

  private applied(at: Token, inside: Token[]): Expression {
    if (at.text === "believes") {
      const [who, comma, ...rest] = inside;
      if (!isName(who) || comma?.text !== ",") fail(at, '"believes" takes a character, a comma and what they believe.');
      return { op: "believes", at, who, of: this.read(rest, comma) };
    }
    const args = splitAt(inside, ",").map(({ part: [name, extra], end }) =>
      isName(name) && !extra
        ? name
        : fail(extra ?? name ?? end ?? at, "A property takes only entities and parameters."),
    );
    return { op: "property", at, args };
  }

  private *readings(tokens: Token[], at: Token): Iterable<() => Expression> {
    const placeOf = (mark: string): number => tokens.findIndex(({ text }) => text === mark);
    const sides = (i: number): { left: Expression; right: Expression } => ({
      left: this.read(tokens.slice(0, i), tokens[i]),
      right: this.read(tokens.slice(i + 1), tokens[i]),
    });
    for (const op of ["&", "|"] as const) {
      const mark = tokens.at(placeOf(op));
      if (mark?.text === op)
        yield () => ({ op, at, parts: splitAt(tokens, op).map(({ part, end }) => this.read(part, end ?? mark)) });
    }
    if (at.text === "!") yield () => ({ op: "!", at, of: this.read(tokens.slice(1), at) });
    if (at.text === "if" && tokens.filter(({ text }) => text === "else").length < 2)
      yield () => this.conditional(tokens);
    for (const op of ["forall", "exists"] as const) if (at.text === op) yield () => this.bound(op, tokens);
    for (const sign of COMPARISONS)
      if (placeOf(sign) >= 0) yield () => ({ op: "sign", at, sign, ...sides(placeOf(sign)) });
    const type = tokens.at(-1);
    if (tokens.at(-2)?.text === ":" && isName(type))
      yield () => ({ op: "is", at, of: this.read(tokens.slice(0, -2), type), type });
    for (const op of ["product", "sum"] as const) if (at.text === op) yield () => this.bound(op, tokens);
    for (const sign of ARITHMETIC)
      if (placeOf(sign) >= 0) yield () => ({ op: "arithmetic", at, sign, ...sides(placeOf(sign)) });
    const inside = tokens.at(-1)?.text === "(" ? tokens.at(-1)?.inside : undefined;
    if (inside && tokens.length === 1) yield () => this.read(inside, at);
    if (inside && tokens.length === 2 && isName(at)) yield () => this.applied(at, inside);
    if (tokens.length === 1 && (/^(\?|-?\d)/.test(at.text) || isName(at))) yield () => ({ op: "word", at });
  }
}

/** No other reading is worth trying after this. */
class TooIntricate extends Error {
  constructor(
    readonly at: Token,
    reason: string,
  ) {
    super(reason);
  }
}

export function parseExpression(tokens: Token[], near: Token): Expression {
  try {
    return new Parser().read(tokens, near);
  } catch (error) {
    if (error instanceof TooIntricate) fail(error.at, error.message);
    throw error;
  }
}
