/** Tracery's grammars, with a seed, limits, and errors that name the symbol. */
import type { Grammar } from "../model/generation";
import { lookup } from "../model/ids";
import { LIMITS } from "../model/limits";
import { errorAt, InputError, type Problem } from "../model/problem";
import {
  type Action,
  isPop,
  namesAfterLoneHashes,
  partsOf,
  type Piece,
  piecesOf,
  symbolsUsedBy,
  type Tag,
} from "./grammar-syntax";
import { MODIFIERS } from "./modifiers";

const ESCAPE = /\\([^\p{L}\p{N}_])/gu;
const ESCAPE_OUTSIDE_BRACES = /\\+[{|}]|\\([^\p{L}\p{N}_])/gu;

/** Texts that are expanded one after another share what their actions have set. */
export class Expander {
  private readonly pushed = new Map<string, string[][]>();
  private readonly open: string[] = [];
  private count = 0;

  /** While a line is being said: whether anything can read a key. */
  private isRead?: (key: string) => boolean;

  /** `draw` gives numbers from 0 up to 1. */
  constructor(
    private readonly grammar: Grammar,
    private readonly draw: () => number,
  ) {}

  private fail(reason: string): never {
    const symbol = this.open.findLast((each) => lookup(this.grammar, each));
    throw new InputError(reason, symbol === undefined ? "" : `grammar.${symbol}`);
  }

  /** Brackets that would do nothing as an action are the writer's own: "[sighs]", "[Note: the tide is out]". */
  private isAside(action: Action): boolean {
    const { key, text } = action;
    if (key === undefined) return piecesOf(text).some((piece) => typeof piece === "string" && piece.trim() !== "");
    const looksSet = this.open.length > 0 && /^\p{L}\S*:\S/u.test(text);
    return !looksSet && !isPop(action) && this.isRead?.(key) === false;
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
      else if (this.isAside(piece)) text += `[${this.rule(piece.text)}]`;
      else this.act(piece);
      if (text.length > LIMITS.expandedText)
        this.fail(`One text comes to more than ${LIMITS.expandedText} characters.`);
    }
    return text;
  }

  /** Throws an InputError whose place is the symbol at fault, or empty if that is the text itself. */
  expand(text: string): string {
    return this.whole(text).replace(ESCAPE, "$1");
  }

  private whole(text: string): string {
    this.count = 0;
    this.open.length = 0;
    return this.rule(text);
  }

  /** The same for a line of dialogue, which shares its keys with no other text. Its braces are yet to be read. */
  say(line: string): string {
    let read: Set<string> | undefined;
    this.isRead = (key) => (read ??= symbolsUsedBy(this.grammar, [line])).has(key);
    return this.whole(line).replace(ESCAPE_OUTSIDE_BRACES, (all, sign?: string) => sign ?? all);
  }
}

/** Faults that can be seen without expanding, in a grammar and in other texts that use it, each by its place. */
export function checkGrammar(grammar: Grammar, others: [place: string, text: string][] = []): Problem[] {
  const problems: Problem[] = [];
  const report = (place: string, message: string): unknown => problems.push(errorAt(place, message));
  function read(place: string, rule: string): ReturnType<typeof partsOf> & { place: string } {
    for (const name of namesAfterLoneHashes(rule).filter((each) => lookup(grammar, each)))
      problems.push({
        severity: "warning",
        place,
        message: `“#${name}” is never closed, so it is read as text. Write #${name}# for the symbol, or \\# for the sign.`,
      });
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
