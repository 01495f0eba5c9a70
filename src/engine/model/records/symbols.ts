/** As records, a grammar is a table of symbols, each with a list of rules that have their ids on them. */
import { type GrammarRule, rulesOf, type WithGrammar, withRules } from "../grammar-rules";
import { lookup } from "../ids";

export type Symbols = Record<string, { rules: GrammarRule[] }>;

/** A symbol that is as it was in `before` is taken from `known`, which are the symbols of that. */
export function symbolsIn(project: WithGrammar, before: WithGrammar, known: Symbols): Symbols {
  if (project.grammar === before.grammar && project.ruleIds === before.ruleIds) return known;
  const isKept = (symbol: string): boolean =>
    lookup(project.grammar, symbol) === lookup(before.grammar, symbol) &&
    lookup(project.ruleIds, symbol) === lookup(before.ruleIds, symbol);
  return Object.fromEntries(
    Object.keys(project.grammar ?? {}).map((symbol) => [
      symbol,
      isKept(symbol) ? known[symbol] : { rules: rulesOf(project, symbol) },
    ]),
  );
}

/** The project's fields for `symbols`, where it has those for `known`. */
export function grammarOf(symbols: Symbols, { grammar, ruleIds }: WithGrammar, known: Symbols): WithGrammar {
  if (Object.keys(symbols).length === 0) return { grammar: undefined, ruleIds: undefined };
  const changed = Object.keys({ ...known, ...symbols }).filter((name) => lookup(known, name) !== lookup(symbols, name));
  return withRules(
    { grammar, ruleIds },
    changed.map((name) => [name, lookup(symbols, name)?.rules]),
  );
}
