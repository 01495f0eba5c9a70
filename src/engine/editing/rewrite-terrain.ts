/** The references in a grammar: the biomes that it chooses among, and the kinds and facts in their terrains. */
import { symbolsUsedBy } from "../generation/grammar-syntax";
import { ANY_BIOME } from "../generation/terrain";
import { biomesOf, HERE } from "../model/generation";
import { type GrammarRule, rulesOf, type WithGrammar, withRules } from "../model/grammar-rules";
import type { Id } from "../model/ids";
import type { Project } from "../model/project";
import { each, NO_NAMES, type TextRewriter, unlessGone, withWords } from "./rewrite-text";

const STATEMENT = /(?:"[^"]*"|[^;])+;?/g;
/** The tags that come before a statement, the statement, and what ends it. */
const PARTS = /^((?:\s*#[^#]*#)*\s*)(.*?)(\s*;?)$/s;
const MAKING = /^(new\s+(?:(?:\d+|#[^#]*#)\s+(?=[^\s"]))?)([^\s"]+)(.*)$/is;

const tag = (symbol: string): string => `#${symbol}#`;
const isPlain = (text: string): boolean => text.trim() !== "" && !/[#[]/.test(text);
const statementsIn = (rule: string): string[][] =>
  (rule.match(STATEMENT) ?? []).map((text) => PARTS.exec(text)?.slice(1) ?? ["", text, ""]);

/** The symbols that a kind has by its id, if it is a biome. */
export const symbolsOfBiome = (id: Id): string[] => [id, `${id}-name`, `${id}-neighbour`];

/** The symbols whose rules are statements, and those whose rules are the ids of kinds. The rest are only words. */
function sortsOfSymbol(project: Project): { terrains: Set<string>; kinds: Set<string> } {
  const { grammar = {} } = project;
  const biomes = biomesOf(project);
  const withoutMakings = (rule: string): string =>
    statementsIn(rule)
      .map(([tags, statement]) => (MAKING.test(statement) ? tags : tags + statement))
      .join(" ");
  const bare = Object.entries(grammar).map(([symbol, rules]) => [symbol, rules.map(withoutMakings)]);
  const terrains = symbolsUsedBy(Object.fromEntries(bare), biomes.map(tag));
  const made = Object.entries(grammar)
    .flatMap(([symbol, rules]) => (terrains.has(symbol) ? rules.flatMap(statementsIn) : []))
    .flatMap(([, statement]) => MAKING.exec(statement)?.[2] ?? []);
  const choosers = biomes.length > 0 ? [ANY_BIOME, ...biomes.map((id) => `${id}-neighbour`)] : [];
  return { terrains, kinds: symbolsUsedBy(grammar, [...choosers.map(tag), ...made]) };
}

/** Answers with nothing if nothing in it changes. A statement about what is gone is left out. */
export function rewriteTerrain(project: Project, rewriter: TextRewriter): WithGrammar {
  const { grammar, ruleIds } = project;
  if (!grammar) return {};
  const before = rewriter.changes;
  const { terrains, kinds } = sortsOfSymbol(project);
  function kind(text: string): string {
    const id = text.trim().toLowerCase();
    const next = isPlain(text) ? rewriter.to("kinds")(id) : id;
    return next === id ? text : next;
  }
  function statement(text: string): string {
    const making = MAKING.exec(text);
    return making
      ? making[1] + kind(making[2]) + making[3]
      : rewriter.text(withWords(NO_NAMES, HERE), "statement")(text);
  }
  function terrain(rule: string): string {
    const known = rewriter.changes;
    const parts = statementsIn(rule).map(([tags, text, end]) => tags + (unlessGone(() => statement(text) + end) ?? ""));
    return rewriter.changes > known ? parts.join("").trim() : rule;
  }
  function rewritten(symbol: string, rules: GrammarRule[]): GrammarRule[] {
    if (terrains.has(symbol)) return rules.map(({ id, text }) => ({ id, text: terrain(text) }));
    const left = kinds.has(symbol) ? each(rules, ({ id, text }) => ({ id, text: kind(text) })) : rules;
    // A biome whose only neighbours are gone may lie beside any.
    const isStranded = left.length === 0 && rules.length > 0 && symbol.endsWith("-neighbour");
    return isStranded ? [{ id: rules[0].id, text: tag(ANY_BIOME) }] : left;
  }
  const symbols = Object.keys(grammar).map((symbol): [string, GrammarRule[]] => [
    symbol,
    rewritten(symbol, rulesOf(project, symbol)),
  ]);
  return rewriter.changes > before ? withRules({ grammar, ruleIds }, symbols) : {};
}
