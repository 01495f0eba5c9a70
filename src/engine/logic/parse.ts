/**
 * condition = all { "or" all }          all = single { "and" single }
 * single    = "not" single | "(" condition ")" | "true" | "false" | "if" condition "then" condition
 *           | ("some" | "every") name [":" kind] "(" condition ")"
 *           | name ("=" | "!=") name | name "is" kind | reading | amount sign amount
 * reading   = { name "believes" } fact ["(" name { "," name } ")"]
 *
 * amount    = product { ("+" | "-") product }          product = factor { ("*" | "/" | "%") factor }
 * factor    = number | 'text' | "-" factor | "(" amount ")" | "if" condition "then" amount "else" amount
 *           | ("min" | "max") "(" amount "," amount ")" | reading
 *
 * "ann believes not awake(bo)" is another way to write "not ann believes awake(bo)".
 * In a suitability, a factor may also be "hour", "chance" or "distance" "(" name "," name ")".
 */
import { LIMITS } from "../model/limits";
import { InputError, unlessFaulty } from "../model/problem";
import { ASSIGNMENTS, COMPARISONS, constant, type Operation } from "./arithmetic";
import { unmarked } from "./level-mark";
import { type Amount, believedBy, type Condition, type Reading, SUITABILITY_WORDS, VISITS } from "./syntax";
import { type Token, tokensOf } from "./tokens";

const SIGNS = [...COMPARISONS, ...ASSIGNMENTS];
const ARITHMETIC = /^(?:[-+*/%]$|-\d)/;

function parserOf(
  text: string,
  isSuitability = false,
): { tokens: Token[]; condition: () => Condition; amount: () => Amount } {
  if (text.length > LIMITS.conditionLength)
    throw new InputError(`This is longer than ${LIMITS.conditionLength} characters.`);
  const tokens = tokensOf(unmarked(text).padStart(text.length));
  let at = 0;
  let words = isSuitability ? SUITABILITY_WORDS : [];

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

  function name(sort: Token["sort"], wanted = sort === "kind" ? "a kind" : "a role or an object"): string {
    if (!tokens[at].isName) fail(wanted);
    tokens[at].sort = sort;
    return tokens[at++].text;
  }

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
    if (!isOperand() && take("(")) return bracketed(depth);
    if (take("true")) return { op: "and", parts: [] };
    if (take("false")) return { op: "or", parts: [] };
    if (take("if")) {
      const when = condition(depth + 1);
      expect("then");
      return { op: "if", when, then: condition(depth + 1) };
    }
    const op = take("some") ? "some" : take("every") ? "every" : undefined;
    if (!op) return isBeliever() ? belief(depth) : statement(depth);
    const variable = { name: name("variable", "a name for each of them"), ...(take(":") && { kind: name("kind") }) };
    expect("(");
    return { op, ...variable, of: bracketed(depth) };
  }

  function reading(fact: string): Reading {
    const args: string[] = [];
    if (take("(") && !take(")")) {
      do args.push(name(fact === VISITS ? undefined : "participant"));
      while (take(","));
      expect(")");
    }
    return { fact, args };
  }

  const isMark = (i: number, mark: string): boolean => tokens[i]?.isName === false && tokens[i].text === mark;
  const isArithmetic = (i: number): boolean => tokens[i]?.isName === false && ARITHMETIC.test(tokens[i].text);

  const isBeliever = (): boolean =>
    tokens[at].isName && tokens[at + 1].text === "believes" && (tokens[at + 2].isName || isMark(at + 2, "not"));

  function believer(): string {
    const who = name("participant");
    at++;
    return who;
  }

  /** What is believed is the fact or the value that comes next, and not what that is compared with. */
  function belief(depth: number): Condition {
    const start = at;
    const believers: string[] = [];
    while (isBeliever()) believers.push(believer());
    checkDepth(depth + believers.length);
    const isDenied = take("not");
    if (!isDenied && isOperand()) {
      at = start;
      return comparison(depth);
    }
    const about = reading(name("fact", "a fact"));
    const atom: Condition = { op: "atom", ...believers.reduceRight((inner, who) => believedBy(who, inner), about) };
    return isDenied ? { op: "not", of: atom } : atom;
  }

  /** Whether a sign or arithmetic follows the name, the reading or the brackets that begin here. */
  function isOperand(): boolean {
    const bracket = tokens[at].isName ? at + 1 : at;
    const next = isMark(bracket, "(") ? (tokens[bracket].closer ?? -2) + 1 : at + 1;
    return isArithmetic(next) || SIGNS.some((sign) => isMark(next, sign));
  }

  function isWhoIsWho(): boolean {
    if (!tokens[at].isName || !(isMark(at + 1, "=") || isMark(at + 1, "!="))) return false;
    return (
      tokens[at + 2].isName &&
      !tokens[at + 2].isNumber &&
      !isMark(at + 3, "(") &&
      !isArithmetic(at + 3) &&
      tokens[at + 3].text !== "believes"
    );
  }

  function statement(depth: number): Condition {
    if (isWhoIsWho()) {
      const left = name("participant");
      const sign = tokens[at++].text;
      const equal: Condition = { op: "equal", left, right: name("participant") };
      return sign === "=" ? equal : { op: "not", of: equal };
    }
    if (!isOperand() && !isMark(at, "-")) {
      const first = name(isMark(at + 1, "is") ? "participant" : "fact", "a fact");
      return take("is") ? { op: "is", term: first, kind: name("kind") } : { op: "atom", ...reading(first) };
    }
    return comparison(depth);
  }

  function comparison(depth: number): Condition {
    const outer = words;
    words = [];
    const left = amount(depth);
    const sign = SIGNS.find(take) ?? fail("a sign, such as >= or =");
    const right = amount(depth);
    words = outer;
    return { op: "compare", left, sign, right };
  }

  function takeWord(word: string): boolean {
    const matches = !tokens[at].isQuoted && tokens[at].text === word;
    if (matches) at++;
    return matches;
  }

  /** Each operand lies one deeper in the result, so a long sum counts as nesting too. */
  function chain(signs: Operation[], operand: (depth: number) => Amount, depth: number): Amount {
    let left = operand(depth);
    for (;;) {
      const isJoinedMinus = signs.includes("-") && tokens[at].isNumber && tokens[at].text.startsWith("-");
      if (isJoinedMinus) tokens[at].text = tokens[at].text.slice(1);
      const op = isJoinedMinus ? "-" : signs.find(take);
      if (!op) return left;
      left = { op, left, right: operand(++depth) };
    }
  }

  const amount = (depth: number): Amount => chain(["+", "-"], (inner) => chain(["*", "/", "%"], factor, inner), depth);

  function pair<T>(part: () => T): [T, T] {
    expect("(");
    const first = part();
    expect(",");
    const second = part();
    expect(")");
    return [first, second];
  }

  function number(): number {
    const value = Number(tokens[at].text);
    if (Math.abs(value) > LIMITS.amount)
      throw new InputError(`A number may be at most ${LIMITS.amount} in size.`, `column ${tokens[at].column}`);
    at++;
    return value;
  }

  function factor(depth: number): Amount {
    checkDepth(depth);
    const { isNumber, says } = tokens[at];
    if (isNumber && !isMark(at + 1, "(")) return constant(number());
    if (says !== undefined) {
      at++;
      return constant(says);
    }
    if (take("-")) return { op: "-", left: constant(0), right: factor(depth + 1) };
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
    if (isBeliever()) {
      const who = believer();
      const about = factor(depth + 1);
      return about.op === "reading" ? { ...about, ...believedBy(who, about) } : fail("a fact or a value to believe");
    }
    const isPair = isMark(at + 1, "(") && tokens[at + 1].commas === 1;
    const op = words.find(takeWord) ?? (isPair ? (["min", "max"] as const).find(takeWord) : undefined);
    if (op === "distance") {
      const [from, to] = pair(() => name("participant"));
      return { op, from, to };
    }
    if (op === "min" || op === "max") {
      const [left, right] = pair(() => amount(depth + 1));
      return { op, left, right };
    }
    return op
      ? { op }
      : { op: "reading", ...reading(name("fact", "a number, a value or a text in single quotation marks")) };
  }

  function whole<T>(parsed: T, next: string): T {
    return at < tokens.length - 1 ? fail(next) : parsed;
  }
  return {
    tokens,
    condition: () => whole(condition(1), '"and" or "or"'),
    amount: () => whole(amount(1), "+, -, *, / or %"),
  };
}

/** Throws an InputError whose place is a column. */
export const parseAmount = (text: string): Amount => parserOf(text).amount();
export const parseSuitability = (text: string): Amount => parserOf(text, true).amount();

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

/** Undefined for text that cannot be read. */
export const tryParsing = (text: string): Condition | undefined => unlessFaulty(() => parseCondition(text));
export const tryParsingAmount = (text: string): Amount | undefined => unlessFaulty(() => parseAmount(text));
export const tryParsingSuitability = (text: string): Amount | undefined => unlessFaulty(() => parseSuitability(text));

/**
 * The facts, kinds and participants that a text names, in order, without its own variables. Both sides of `a = b` count
 * as participants, though they may be values. Text that cannot be read names nothing.
 */
export function mentionsIn(text: string, form: "condition" | "amount"): Token[] {
  const parser = unlessFaulty(() => parserOf(text));
  const tokens = parser && unlessFaulty<unknown>(parser[form]) ? parser.tokens : [];
  const variables = new Set(tokens.flatMap((token) => (token.sort === "variable" ? token.text : [])));
  return tokens.filter(({ sort, text: name }) => sort === "fact" || sort === "kind" || (sort && !variables.has(name)));
}
