/** The bracketed syntax under PDDL. Letter case and commas mean nothing in it. */
import type { Id } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import { InputError, lineAndColumn } from "../../engine/model/problem";
import { refuseLostLetters } from "../text";

export interface Source {
  name: string;
  text: string;
}

/** A word has no items, and a list has no word. */
export interface Expression {
  word: string;
  items?: Expression[];
  source: Source;
  offset: number;
}

/** A participant of a function, and the kind that it is of if it is a variable. */
export interface Argument {
  id: Id;
  kind?: Id;
}

/** So that a file within the size limit cannot fill the memory with empty brackets. */
const MOST_EXPRESSIONS = 4_000_000;

/** Word processors turn the hyphen before a type into one of these. */
const DASHES = /[\u2010-\u2015\u2212]/g;

export const placeOf = ({ source, offset }: Pick<Expression, "source" | "offset">): string =>
  `${source.name}, ${lineAndColumn(source.text, offset)}`;

export function fail(at: Pick<Expression, "source" | "offset">, reason: string): never {
  throw new InputError(reason, placeOf(at));
}

/** A word as the file has it, capitals and all. */
export function spellingOf({ word, source, offset }: Expression): string {
  const spelling = source.text.slice(offset, offset + word.length).replace(DASHES, "-");
  return spelling.toLowerCase() === word ? spelling : word;
}

export const headOf = (expression: Expression): string => expression.items?.[0]?.word ?? "";

export function itemsOf(expression: Expression, wanted: string): Expression[] {
  return expression.items ?? fail(expression, `Expected ${wanted} in brackets, but found "${expression.word}".`);
}

export function wordOf(expression: Expression | undefined, wanted: string, within: Expression): string {
  if (!expression) fail(within, `Expected ${wanted} before the closing bracket.`);
  return expression.word || fail(expression, `Expected ${wanted}, but found a bracket.`);
}

/** The items after a list's head, of which there must be `count`. */
export function operandsOf(expression: Expression, count: number): Expression[] {
  const operands = expression.items?.slice(1) ?? [];
  if (operands.length === count) return operands;
  return fail(
    expression,
    `"${headOf(expression)}" takes ${count} part${count === 1 ? "" : "s"}, not ${operands.length}.`,
  );
}

export function readExpressions(source: Source): Expression[] {
  const top: Expression[] = [];
  const open: Expression[] = [];
  const token = /;[^\n]*|[()]|\??[^\s(),;?]+|\?/g;
  let items = top;
  let count = 0;
  for (let match = token.exec(source.text); match; match = token.exec(source.text)) {
    const [text] = match;
    if (text[0] === ";") continue;
    const { index } = match;
    refuseLostLetters(text, (offset) => placeOf({ source, offset: index + offset }));
    const expression: Expression = { word: "", items: undefined, source, offset: index };
    if (++count > MOST_EXPRESSIONS) fail(expression, `The file has more than ${MOST_EXPRESSIONS} words and brackets.`);
    if (text === ")") {
      if (!open.pop()) fail(expression, "This bracket closes nothing.");
      items = open.at(-1)?.items ?? top;
      continue;
    }
    items.push(expression);
    if (text !== "(") expression.word = text.toLowerCase().replace(DASHES, "-");
    else {
      if (open.push(expression) > LIMITS.nesting)
        fail(expression, `This is nested more than ${LIMITS.nesting} levels deep.`);
      items = expression.items = [];
    }
  }
  // A section that begins inside another shows where the missing bracket belongs.
  const swallowed = open.slice(1).find((list) => list.items?.some((item) => headOf(item).startsWith(":")));
  const unclosed = swallowed ?? open.at(-1);
  if (unclosed) fail(unclosed, "This bracket is never closed.");
  return top;
}

export interface TypedName {
  name: Expression;
  /** Several for `either`, and none if no type is given. As the file spells them. */
  types: string[];
}

/** In `a b - t`, both are of type `t`. */
export function readTypedNames(items: Expression[], within: Expression): TypedName[] {
  const names: TypedName[] = [];
  let untyped = 0;
  for (let i = 0; i < items.length; i++) {
    const word = wordOf(items[i], "a name", within);
    if (!word.startsWith("-")) {
      names.push({ name: items[i], types: [] });
      continue;
    }
    const type = word === "-" ? items.at(++i) : { ...items[i], word: word.slice(1), offset: items[i].offset + 1 };
    const options = type && headOf(type) === "either" ? itemsOf(type, "types").slice(1) : [type];
    const types = options.map((option) => {
      wordOf(option, "a type", within);
      return spellingOf(option ?? within);
    });
    for (; untyped < names.length; untyped++) names[untyped].types = types;
  }
  return names;
}
