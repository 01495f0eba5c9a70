/** Reading a rule of a grammar into its text, its `#tags#` and its `[actions]`. */
import type { Grammar } from "../model/generation";
import { lookup } from "../model/ids";
import { LIMITS } from "../model/limits";
import { InputError, unlessFaulty } from "../model/problem";

export interface Tag {
  symbol: string;
  modifiers: { name: string; args: string[] }[];
  /** They last only until the tag has been expanded. */
  actions: Action[];
}

/** Without a key, its one rule is expanded for the actions in it. */
export interface Action {
  key?: string;
  rules: string[];
  /** All that stands between its brackets. */
  text: string;
}

export type Piece = string | Tag | Action;

interface Stretch {
  mark: "" | "#" | "[";
  text: string;
}

/** Where the signs are that stand outside all brackets: each `#`, and each outermost `[` and `]`. */
function outerSigns(rule: string): number[] {
  const signs: number[] = [];
  let depth = 0;
  for (let at = 0; at < rule.length; at++) {
    const letter = rule[at];
    if (letter === "\\") at++;
    else if (letter === "]" && depth === 0)
      throw new InputError("There is a ] without a [. Write \\] for the sign itself.");
    else if (letter === "[" ? depth++ === 0 : letter === "]" ? --depth === 0 : letter === "#" && depth === 0)
      signs.push(at);
  }
  if (depth > 0) throw new InputError("A [ is never closed. Write \\[ for the sign itself.");
  return signs;
}

/**
 * The stretches between and within the outermost marks. Escapes are kept, for as long as text may be read again.
 * A `#` that opens no tag is text, as in "Waltz #3 by #composer#": no tag begins or ends with a space, and no
 * symbol has a brace in it, so the `#` of a plural is text too.
 */
function stretchesOf(rule: string): Stretch[] {
  const signs = outerSigns(rule);
  const found: Stretch[] = [];
  let start = 0;
  for (let i = 0; i < signs.length; i++) {
    const mark = rule[signs[i]] === "#" ? "#" : "[";
    let end = i + 1;
    while (mark === "#" && end < signs.length && rule[signs[end]] !== "#") end++;
    const text = rule.slice(signs[i] + 1, signs[end]);
    if (mark === "#" && (end === signs.length || text !== text.trim() || /^[^[(]*[{}]/.test(text))) continue;
    if (signs[i] > start) found.push({ mark: "", text: rule.slice(start, signs[i]) });
    found.push({ mark, text });
    start = signs[end] + 1;
    i = end;
  }
  return start < rule.length ? [...found, { mark: "", text: rule.slice(start) }] : found;
}

/** Splits at a sign, except within a tag or an action. */
function splitAt(sign: string, text: string): string[] {
  const parts = [""];
  for (const { mark, text: inner } of stretchesOf(text)) {
    const [first, ...rest] = mark ? [mark + inner + (mark === "[" ? "]" : mark)] : inner.split(sign);
    parts[parts.length - 1] += first;
    parts.push(...rest);
  }
  return parts;
}

function actionOf(text: string): Action {
  const [key, ...rest] = splitAt(":", text);
  return rest.length === 0 ? { rules: [text], text } : { key, rules: splitAt(",", rest.join(":")), text };
}

function tagOf(text: string): Tag {
  const stretches = stretchesOf(text);
  const [symbol, ...modifiers] = stretches
    .flatMap(({ mark, text: inner }) => (mark ? [] : inner))
    .join("")
    .split(".");
  return {
    symbol,
    modifiers: modifiers.map((modifier) => {
      const [, name = modifier, args] = /^([^(]+)\((.*)\)$/.exec(modifier) ?? [];
      return { name, args: args?.split(",") ?? [] };
    }),
    actions: stretches.flatMap(({ mark, text: inner }) => (mark ? actionOf(inner) : [])),
  };
}

const MOST_REMEMBERED = 20_000;
const remembered = new Map<string, Piece[]>();

export function piecesOf(rule: string): Piece[] {
  const pieces =
    remembered.get(rule) ??
    stretchesOf(rule).map(({ mark, text }) => (mark === "#" ? tagOf(text) : mark ? actionOf(text) : text));
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(rule, pieces);
  return pieces;
}

export const isPop = ({ key, rules }: Action): boolean => key !== undefined && rules.join() === "POP";

/** The rule with another name for a symbol, and otherwise as it was written. One that cannot be read stays. */
export function withSymbolRenamed(rule: string, from: string, to: string): string {
  const written = (text: string, plain: (stretch: string) => string): string =>
    stretchesOf(text)
      .map(({ mark, text: inner }) => (mark === "#" ? `#${inTag(inner)}#` : mark ? `[${inRule(inner)}]` : plain(inner)))
      .join("");
  const inRule = (text: string): string => written(text, (stretch) => stretch);
  const inTag = (text: string): string =>
    written(text, (stretch) => (stretch.split(".")[0] === from ? to + stretch.slice(from.length) : stretch));
  return readable(rule) ? inRule(rule) : rule;
}

/** The tags of a rule, those within its actions too, and the keys that it sets. */
export function partsOf(rule: string, depth = 0): { tags: Tag[]; keys: string[] } {
  if (depth > LIMITS.grammarDepth) throw new InputError(`Actions are nested more than ${LIMITS.grammarDepth} deep.`);
  const pieces = piecesOf(rule).filter((piece) => typeof piece !== "string");
  const actions = pieces.flatMap((piece) => ("symbol" in piece ? piece.actions : piece));
  const inner = actions.flatMap(({ rules }) => rules.map((each) => partsOf(each, depth + 1)));
  return {
    tags: [...pieces.filter((piece) => "symbol" in piece), ...inner.flatMap(({ tags }) => tags)],
    keys: [...actions.flatMap(({ key }) => key ?? []), ...inner.flatMap(({ keys }) => keys)],
  };
}

/** The symbols that some texts may come to expand. */
export function symbolsUsedBy(grammar: Grammar, texts: string[]): Set<string> {
  const symbols = new Set<string>();
  const rules = new Set(texts);
  for (const rule of rules)
    for (const { symbol } of readable(rule)?.tags ?? []) {
      symbols.add(symbol);
      for (const each of lookup(grammar, symbol) ?? []) rules.add(each);
    }
  return symbols;
}

const readable = (rule: string): ReturnType<typeof partsOf> | undefined => unlessFaulty(() => partsOf(rule));

/** The names that follow a `#` which opens no tag. One that is a symbol's was probably meant to be closed. */
export const namesAfterLoneHashes = (rule: string): string[] =>
  (readable(rule) ? piecesOf(rule) : []).flatMap((piece) =>
    typeof piece === "string" ? (piece.match(/(?<=(?<!\\)#)[\p{L}\p{N}_-]+/gu) ?? []) : [],
  );
