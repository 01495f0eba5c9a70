import { unmarked } from "./level-mark";
/**
 * condition = all { "or" all }          all = single { "and" single }
 * single    = "not" single | "(" condition ")" | "true" | "false" | "if" condition "then" condition
 *           | ("some" | "every") name [":" kind] "(" condition ")"
 *           | name ("=" | "!=") name | name "is" kind | reading [sign (number | reading)]
 * reading   = fact ["(" name { "," name } ")"]
 */
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import { ASSIGNMENTS, COMPARISONS, type Condition, KEYWORDS, type Reading } from "./syntax";

interface Token {
  text: string;
  isName: boolean;
  /** Digits that are not in quotation marks. They may also be a name. */
  isNumber: boolean;
  column: number;
}

const TOKEN = /"([^"]+)"|([\p{L}\p{N}](?:[\p{L}\p{N}\p{M}_]|-(?!=))*)|[!<>+-]=|-\d+|\S/gu;
const SIGNS = [...COMPARISONS, ...ASSIGNMENTS];

function tokensOf(text: string): Token[] {
  const tokens = [...text.matchAll(TOKEN)].map((match): Token => {
    const word = (match[1] ?? match[0]).toLowerCase();
    const isName = match[1] !== undefined || (match[2] !== undefined && !KEYWORDS.has(word));
    return { text: word, isName, isNumber: /^-?\d+$/.test(match[0]), column: match.index + 1 };
  });
  return [...tokens, { text: "", isName: false, isNumber: false, column: text.length + 1 }];
}

function parse(text: string): Condition {
  const tokens = tokensOf(unmarked(text).padStart(text.length));
  let at = 0;

  function fail(wanted: string): never {
    const found = tokens[at].text === "" ? "the text ends" : `found "${tokens[at].text}"`;
    throw new InputError(`Expected ${wanted}, but ${found}.`, `column ${tokens[at].column}`);
  }

  function take(mark: string): boolean {
    const matches = !tokens[at].isName && tokens[at].text === mark;
    if (matches) at++;
    return matches;
  }

  function expect(mark: string): void {
    if (!take(mark)) fail(`"${mark}"`);
  }

  const name = (wanted: string): string => (tokens[at].isName ? tokens[at++].text : fail(wanted));

  function series(op: "and" | "or", part: () => Condition): Condition {
    const parts = [part()];
    while (take(op)) parts.push(part());
    return parts.length === 1 ? parts[0] : { op, parts };
  }

  const condition = (depth: number): Condition => series("or", () => series("and", () => single(depth)));

  function bracketed(depth: number): Condition {
    const inner = condition(depth + 1);
    expect(")");
    return inner;
  }

  function single(depth: number): Condition {
    if (depth > LIMITS.nesting) {
      throw new InputError(`This is nested more than ${LIMITS.nesting} levels deep.`, `column ${tokens[at].column}`);
    }
    if (take("not")) return { op: "not", of: single(depth + 1) };
    if (take("(")) return bracketed(depth);
    if (take("true")) return { op: "and", parts: [] };
    if (take("false")) return { op: "or", parts: [] };
    if (take("if")) {
      const when = condition(depth + 1);
      expect("then");
      return { op: "if", when, then: condition(depth + 1) };
    }
    const op = take("some") ? "some" : take("every") ? "every" : undefined;
    if (!op) return statement();
    const variable = { name: name("a name for each of them"), ...(take(":") && { kind: name("a kind") }) };
    expect("(");
    return { op, ...variable, of: bracketed(depth) };
  }

  function reading(fact: string): Reading {
    const args: string[] = [];
    if (take("(") && !take(")")) {
      do args.push(name("a role or an object"));
      while (take(","));
      expect(")");
    }
    return { fact, args };
  }

  function statement(): Condition {
    const first = name("a fact");
    if (take("is")) return { op: "is", term: first, kind: name("a kind") };
    const isBare = tokens[at].text !== "(";
    const counter = reading(first);
    const sign = SIGNS.find(take);
    if (!sign) return { op: "atom", ...counter };
    if (tokens[at].isNumber && tokens[at + 1].text !== "(")
      return { op: "count", counter, sign, amount: Number(tokens[at++].text) };
    if (isBare && (sign === "=" || sign === "!=") && tokens[at + 1]?.text !== "(") {
      const equal: Condition = { op: "equal", left: first, right: name("a role, an object or a number") };
      return sign === "=" ? equal : { op: "not", of: equal };
    }
    return { op: "count", counter, sign, amount: reading(name("a number or a counter")) };
  }

  const parsed = condition(1);
  if (at < tokens.length - 1) fail('"and" or "or"');
  return parsed;
}

const MOST_REMEMBERED = 50_000;
const remembered = new Map<string, Condition>();

/** Throws an InputError whose place is a column. The result is shared, and must not be changed. */
export function parseCondition(text: string): Condition {
  const known = remembered.get(text);
  if (known) return known;
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  const parsed = parse(text);
  remembered.set(text, parsed);
  return parsed;
}

/** Undefined for text that cannot be read. */
export function tryParsing(text: string): Condition | undefined {
  try {
    return parseCondition(text);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
