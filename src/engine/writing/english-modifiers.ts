/** A grammar's `.a`, `.s` and `.ed` make English words, so they are never used on another language's. */
import { partsOf, symbolsUsedBy, withSymbolRenamed } from "../generation/grammar-syntax";
import type { Grammar } from "../model/generation";
import { lookup } from "../model/ids";
import { unlessFaulty } from "../model/problem";

const ENGLISH = new Set(["a", "s", "firstS", "ed"]);

/** The tags of a text that have such a modifier, each with the first of those. */
export function englishTagsIn(text: string): { symbol: string; modifier: string }[] {
  return (unlessFaulty(() => partsOf(text).tags) ?? []).flatMap(({ symbol, modifiers }) =>
    modifiers
      .filter(({ name }) => ENGLISH.has(name))
      .slice(0, 1)
      .map(({ name }) => ({ symbol, modifier: name })),
  );
}

const untranslated = (symbol: string): string => `${symbol} as written`;

/** An untranslated text that has such a modifier is to draw on untranslated rules, which this adds to `copies`. */
export function keptInEnglish(text: string, grammar: Grammar, copies: Map<string, string[]>): string {
  if (englishTagsIn(text).length === 0) return text;
  const symbols = [...symbolsUsedBy(grammar, [text])].filter((symbol) => lookup(grammar, symbol));
  const renamed = (rule: string): string =>
    symbols.reduce((own, symbol) => withSymbolRenamed(own, symbol, untranslated(symbol)), rule);
  for (const symbol of symbols) copies.set(untranslated(symbol), grammar[symbol].map(renamed));
  return renamed(text);
}
