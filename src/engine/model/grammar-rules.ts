/**
 * A grammar is Tracery's lists of texts, so its rules' ids stand apart, in `ruleIds`. A symbol that has none there
 * numbers its rules from 1. Whatever adds, removes or reorders rules does so here, and each keeps its id.
 */
import type { Grammar } from "./generation";
import { freeId, type Id, lookup } from "./ids";
import { claimId } from "./new-ids";
import type { Project } from "./project";

export interface GrammarRule {
  id: Id;
  text: string;
}

export type WithGrammar = Pick<Project, "grammar" | "ruleIds">;

export function rulesOf({ grammar, ruleIds }: WithGrammar, symbol: string): GrammarRule[] {
  const given = lookup(ruleIds, symbol) ?? [];
  const seen = new Set<Id>();
  return (lookup(grammar, symbol) ?? []).map((text, i) => {
    const id = freeId(given[i] ?? `${i + 1}`, (each) => seen.has(each));
    seen.add(id);
    return { id, text };
  });
}

/** Sets the rules of some symbols. One that is given no list is deleted. */
export function withRules<T extends WithGrammar>(project: T, symbols: [string, GrammarRule[]?][]): T {
  const grammar = { ...project.grammar };
  const ruleIds = { ...project.ruleIds };
  for (const [symbol, rules] of symbols) {
    if (rules) grammar[symbol] = rules.map(({ text }) => text);
    else delete grammar[symbol];
    if (rules?.some(({ id }, i) => id !== `${i + 1}`)) ruleIds[symbol] = rules.map(({ id }) => id);
    else delete ruleIds[symbol];
  }
  return { ...project, grammar, ruleIds: Object.keys(ruleIds).length > 0 ? ruleIds : undefined };
}

/** Sets symbols from their texts alone. A rule that a symbol has already keeps its id, and any other gets a new one. */
export function withRuleTexts<T extends WithGrammar>(project: T, texts: Grammar): T {
  const symbols = Object.entries(texts).map(([symbol, wanted]): [string, GrammarRule[]] => {
    if (!lookup(project.grammar, symbol)) return [symbol, rulesOf({ grammar: texts }, symbol)];
    const old = rulesOf(project, symbol);
    const taken = new Set(old.map(({ id }) => id));
    const spare = new Map<string, Id[]>();
    for (const { id, text } of old) spare.set(text, [...(spare.get(text) ?? []), id]);
    return [symbol, wanted.map((text) => ({ id: spare.get(text)?.shift() ?? claimId(text, taken), text }))];
  });
  return withRules(project, symbols);
}
