/** Tracery's grammars, with a seed, limits, and errors that name the symbol. */
import type { Grammar } from "../model/generation";
import { lookup } from "../model/ids";
import { LIMITS } from "../model/limits";
import { InputError, type Problem } from "../model/problem";
import { MODIFIERS } from "./modifiers";

interface Tag {
  symbol: string;
  modifiers: { name: string; args: string[] }[];
  /** They last only until the tag has been expanded. */
  actions: Action[];
}

/** Without a key, its one rule is expanded for the actions in it. */
interface Action {
  key?: string;
  rules: string[];
}

type Piece = string | Tag | Action;

/** The stretches between and within the outermost marks. Escapes are kept, for as long as text may be read again. */
function stretchesOf(rule: string): { mark: "" | "#" | "["; text: string }[] {
  const found: ReturnType<typeof stretchesOf> = [];
  let start = 0;
  let depth = 0;
  let isInTag = false;
  function close(mark: "" | "#" | "[", at: number): void {
    if (at > start || mark) found.push({ mark, text: rule.slice(start, at) });
    start = at + 1;
  }
  for (let at = 0; at < rule.length; at++) {
    const letter = rule[at];
    if (letter === "\\") at++;
    else if (letter === "[" && depth++ === 0 && !isInTag) close("", at);
    else if (letter === "]" && depth === 0)
      throw new InputError("There is a ] without a [. Write \\] for the sign itself.");
    else if (letter === "]" && --depth === 0 && !isInTag) close("[", at);
    else if (letter === "#" && depth === 0) {
      close(isInTag ? "#" : "", at);
      isInTag = !isInTag;
    }
  }
  if (depth > 0) throw new InputError("A [ is never closed. Write \\[ for the sign itself.");
  if (isInTag) throw new InputError("A # is never closed. Write \\# for the sign itself.");
  close("", rule.length);
  return found;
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
  return rest.length === 0 ? { rules: [text] } : { key, rules: splitAt(",", rest.join(":")) };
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

function piecesOf(rule: string): Piece[] {
  const pieces =
    remembered.get(rule) ??
    stretchesOf(rule).map(({ mark, text }) => (mark === "#" ? tagOf(text) : mark ? actionOf(text) : text));
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(rule, pieces);
  return pieces;
}

const isPop = ({ key, rules }: Action): boolean => key !== undefined && rules.join() === "POP";

/** Texts that are expanded one after another share what their actions have set. */
export class Expander {
  private readonly pushed = new Map<string, string[][]>();
  private readonly open: string[] = [];
  private count = 0;

  /** `draw` gives numbers from 0 up to 1. */
  constructor(
    private readonly grammar: Grammar,
    private readonly draw: () => number,
  ) {}

  private fail(reason: string): never {
    const symbol = this.open.findLast((each) => lookup(this.grammar, each));
    throw new InputError(reason, symbol === undefined ? "" : `grammar.${symbol}`);
  }

  private act(action: Action): void {
    const { key, rules } = action;
    if (key !== undefined && isPop(action)) {
      if (!this.pushed.get(key)?.pop()) this.fail(`[${key}:POP] has nothing to take back.`);
      return;
    }
    const texts = rules.map((rule) => this.rule(rule));
    if (key !== undefined) this.pushed.set(key, [...(this.pushed.get(key) ?? []), texts]);
  }

  private tag({ symbol, modifiers, actions }: Tag): string {
    for (const action of actions) this.act(action);
    // A tag may have actions alone.
    const rules = this.pushed.get(symbol)?.at(-1) ?? lookup(this.grammar, symbol) ?? (symbol === "" ? [""] : undefined);
    if (!rules) this.fail(`There is no symbol called "${symbol}".`);
    if (rules.length === 0) this.fail(`The symbol "${symbol}" has no rules.`);
    if (this.open.push(symbol) > LIMITS.grammarDepth)
      this.fail(`"${symbol}" goes on expanding, more than ${LIMITS.grammarDepth} symbols deep.`);
    if (++this.count > LIMITS.expansions) this.fail(`One text expands more than ${LIMITS.expansions} symbols.`);
    let text = this.rule(rules[Math.floor(this.draw() * rules.length)]);
    this.open.pop();
    for (const { name, args } of modifiers) {
      const modify = lookup(MODIFIERS, name) ?? this.fail(`There is no modifier called "${name}".`);
      text = modify(text, args);
    }
    for (const action of actions) if (action.key !== undefined && !isPop(action)) this.pushed.get(action.key)?.pop();
    return text;
  }

  private rule(rule: string): string {
    let text: string = "";
    let pieces: Piece[] = [];
    try {
      pieces = piecesOf(rule);
    } catch (error) {
      this.fail(error instanceof InputError ? error.reason : String(error));
    }
    for (const piece of pieces) {
      if (typeof piece === "string") text += piece;
      else if ("symbol" in piece) text += this.tag(piece);
      else this.act(piece);
      if (text.length > LIMITS.expandedText)
        this.fail(`One text comes to more than ${LIMITS.expandedText} characters.`);
    }
    return text;
  }

  /** Throws an InputError whose place is the symbol at fault, or empty if that is the text itself. */
  expand(text: string): string {
    this.count = 0;
    this.open.length = 0;
    return this.rule(text).replace(/\\([^])/g, "$1");
  }
}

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
function partsOf(rule: string, depth = 0): { tags: Tag[]; keys: string[] } {
  if (depth > LIMITS.grammarDepth) throw new InputError(`Actions are nested more than ${LIMITS.grammarDepth} deep.`);
  const pieces = piecesOf(rule).filter((piece) => typeof piece !== "string");
  const actions = pieces.flatMap((piece) => ("symbol" in piece ? piece.actions : piece));
  const inner = actions.flatMap(({ rules }) => rules.map((each) => partsOf(each, depth + 1)));
  return {
    tags: [...pieces.filter((piece) => "symbol" in piece), ...inner.flatMap(({ tags }) => tags)],
    keys: [...actions.flatMap(({ key }) => key ?? []), ...inner.flatMap(({ keys }) => keys)],
  };
}

/** Faults that can be seen without expanding, in a grammar and in other texts that use it, each by its place. */
export function checkGrammar(grammar: Grammar, others: [place: string, text: string][] = []): Problem[] {
  const problems: Problem[] = [];
  const report = (place: string, message: string): unknown => problems.push({ severity: "error", place, message });
  function read(place: string, rule: string): ReturnType<typeof partsOf> & { place: string } {
    try {
      return { place, ...partsOf(rule) };
    } catch (error) {
      report(place, error instanceof InputError ? error.reason : String(error));
      return { place, tags: [], keys: [] };
    }
  }
  const own = Object.entries(grammar).map(([symbol, rules]) => ({
    symbol,
    rules: rules.map((rule, i) => read(`grammar.${symbol}[${i}]`, rule)),
  }));
  const all = [...own.flatMap(({ rules }) => rules), ...others.map(([place, text]) => read(place, text))];
  const set = new Set(["", ...all.flatMap(({ keys }) => keys)]);
  for (const { place, tags } of all)
    for (const { symbol, modifiers } of tags) {
      if (!set.has(symbol) && !lookup(grammar, symbol)) report(place, `There is no symbol called "${symbol}".`);
      for (const { name } of modifiers)
        if (!lookup(MODIFIERS, name)) report(place, `There is no modifier called "${name}".`);
    }
  const endless = new Set(
    own.filter(({ symbol, rules }) => rules.length > 0 && !set.has(symbol)).map(({ symbol }) => symbol),
  );
  for (let size = Infinity; endless.size < size;) {
    size = endless.size;
    for (const { symbol, rules } of own)
      if (endless.has(symbol) && rules.some(({ tags }) => tags.every((tag) => !endless.has(tag.symbol))))
        endless.delete(symbol);
  }
  for (const symbol of endless)
    report(`grammar.${symbol}`, `"${symbol}" can never finish expanding: each of its rules leads round in a circle.`);
  return problems;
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

function readable(rule: string): ReturnType<typeof partsOf> | undefined {
  try {
    return partsOf(rule);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
