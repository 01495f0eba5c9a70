/**
 * condition = all { "or" all }          all = single { "and" single }
 * single    = "not" single | "(" condition ")" | "true" | "false" | "if" condition "then" condition
 *           | ("some" | "every") name [":" kind] "(" condition ")"
 *           | name ("=" | "!=") name | name "is" kind | fact ["(" name { "," name } ")"]
 */
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import { type Condition, KEYWORDS } from "./syntax";

interface Token {
  text: string;
  isName: boolean;
  column: number;
}

const TOKEN = /"([^"]+)"|([\p{L}\p{N}][\p{L}\p{N}\p{M}_-]*)|!=|\S/gu;

function tokensOf(text: string): Token[] {
  const tokens = [...text.matchAll(TOKEN)].map((match): Token => {
    const word = (match[1] ?? match[0]).toLowerCase();
    const isName = match[1] !== undefined || (match[2] !== undefined && !KEYWORDS.has(word));
    return { text: word, isName, column: match.index + 1 };
  });
  return [...tokens, { text: "", isName: false, column: text.length + 1 }];
}

/** Throws an InputError whose place is a column. */
export function parseCondition(text: string): Condition {
  const tokens = tokensOf(text);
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

  function statement(): Condition {
    const first = name("a fact");
    if (take("=")) return { op: "equal", left: first, right: name("a role or an object") };
    if (take("!=")) return { op: "not", of: { op: "equal", left: first, right: name("a role or an object") } };
    if (take("is")) return { op: "is", term: first, kind: name("a kind") };
    const args: string[] = [];
    if (take("(") && !take(")")) {
      do args.push(name("a role or an object"));
      while (take(","));
      expect(")");
    }
    return { op: "atom", fact: first, args };
  }

  const parsed = condition(1);
  if (at < tokens.length - 1) fail('"and" or "or"');
  return parsed;
}
