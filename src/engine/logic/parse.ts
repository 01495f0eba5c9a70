/**
 * condition = all { "or" all }          all = single { "and" single }
 * single    = "not" single | "(" condition ")" | "true" | "false" | "if" condition "then" condition
 *           | ("some" | "every") name [":" kind] "(" condition ")"
 *           | name ("=" | "!=") name | name "is" kind | reading [sign (number | reading)]
 * reading   = fact ["(" name { "," name } ")"]
 *
 * amount    = product { ("+" | "-") product }          product = factor { ("*" | "/") factor }
 * factor    = number | "-" factor | "(" amount ")" | "if" condition "then" amount "else" amount | "hour" | "chance"
 *           | ("min" | "max") "(" amount "," amount ")" | "distance" "(" name "," name ")" | reading
 */
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import { unmarked } from "./level-mark";
import { type Amount, ASSIGNMENTS, COMPARISONS, type Condition, KEYWORDS, type Reading } from "./syntax";

interface Token {
  text: string;
  isName: boolean;
  /** Digits that are not in quotation marks. They may also be a name. */
  isNumber: boolean;
  isQuoted: boolean;
  column: number;
}

const TOKEN = /"([^"]+)"|-?\d+\.\d+|([\p{L}\p{N}](?:[\p{L}\p{N}\p{M}_]|-(?!=))*)|[!<>+-]=|-\d+|\S/gu;
const SIGNS = [...COMPARISONS, ...ASSIGNMENTS];

function tokensOf(text: string): Token[] {
  const tokens = [...text.matchAll(TOKEN)].map((match): Token => {
    const word = (match[1] ?? match[0]).toLowerCase();
    const isName = match[1] !== undefined || (match[2] !== undefined && !KEYWORDS.has(word));
    const isNumber = /^-?\d+(\.\d+)?$/.test(match[0]);
    return { text: word, isName, isNumber, isQuoted: match[1] !== undefined, column: match.index + 1 };
  });
  return [...tokens, { text: "", isName: false, isNumber: false, isQuoted: false, column: text.length + 1 }];
}

function parserOf(text: string): { condition: () => Condition; amount: () => Amount } {
  if (text.length > LIMITS.conditionLength)
    throw new InputError(`This is longer than ${LIMITS.conditionLength} characters.`);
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

  function checkDepth(depth: number): void {
    if (depth > LIMITS.nesting) {
      throw new InputError(`This is nested more than ${LIMITS.nesting} levels deep.`, `column ${tokens[at].column}`);
    }
  }

  function single(depth: number): Condition {
    checkDepth(depth);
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

  function takeWord(word: string): boolean {
    const matches = !tokens[at].isQuoted && tokens[at].text === word;
    if (matches) at++;
    return matches;
  }

  /** Each operand lies one deeper in the result, so a long sum counts as nesting too. */
  function chain(signs: ("+" | "-" | "*" | "/")[], operand: (depth: number) => Amount, depth: number): Amount {
    let left = operand(depth);
    for (;;) {
      const isJoinedMinus = signs.includes("-") && tokens[at].isNumber && tokens[at].text.startsWith("-");
      if (isJoinedMinus) tokens[at].text = tokens[at].text.slice(1);
      const op = isJoinedMinus ? "-" : signs.find(take);
      if (!op) return left;
      left = { op, left, right: operand(++depth) };
    }
  }

  const amount = (depth: number): Amount => chain(["+", "-"], (inner) => chain(["*", "/"], factor, inner), depth);

  function pair<T>(part: () => T): [T, T] {
    expect("(");
    const first = part();
    expect(",");
    const second = part();
    expect(")");
    return [first, second];
  }

  function factor(depth: number): Amount {
    checkDepth(depth);
    if (tokens[at].isNumber) return { op: "number", value: Number(tokens[at++].text) };
    if (take("-")) return { op: "-", left: { op: "number", value: 0 }, right: factor(depth + 1) };
    if (take("(")) {
      const inner = amount(depth + 1);
      expect(")");
      return inner;
    }
    if (take("if")) {
      const when = condition(depth + 1);
      expect("then");
      const then = amount(depth + 1);
      return takeWord("else") ? { op: "if", when, then, otherwise: amount(depth + 1) } : fail('"else"');
    }
    const op = (["hour", "chance", "distance", "min", "max"] as const).find(takeWord);
    if (op === "distance") {
      const [from, to] = pair(() => name("a role or an object"));
      return { op, from, to };
    }
    if (op === "min" || op === "max") {
      const [left, right] = pair(() => amount(depth + 1));
      return { op, left, right };
    }
    return op ? { op } : { op: "reading", ...reading(name("a number or a counter")) };
  }

  function whole<T>(parsed: T, next: string): T {
    return at < tokens.length - 1 ? fail(next) : parsed;
  }
  return { condition: () => whole(condition(1), '"and" or "or"'), amount: () => whole(amount(1), "+, -, * or /") };
}

/** Throws an InputError whose place is a column. */
export const parseAmount = (text: string): Amount => parserOf(text).amount();

const MOST_REMEMBERED = 50_000;
const remembered = new Map<string, Condition>();

/** Throws an InputError whose place is a column. The result is shared, and must not be changed. */
export function parseCondition(text: string): Condition {
  const known = remembered.get(text);
  if (known) return known;
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  const parsed = parserOf(text).condition();
  remembered.set(text, parsed);
  return parsed;
}

function unlessFaulty<T>(parse: (text: string) => T, text: string): T | undefined {
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Undefined for text that cannot be read. */
export const tryParsing = (text: string): Condition | undefined => unlessFaulty(parseCondition, text);
export const tryParsingAmount = (text: string): Amount | undefined => unlessFaulty(parseAmount, text);
