/** Tracery's JSON: an object with a rule, or a list of rules, for each symbol. */
import type { Grammar } from "../engine/model/generation";
import { parseJson } from "../engine/model/parse-json";
import { InputError } from "../engine/model/problem";
import { LOST_LETTER, refuseLostLetters } from "./text";

export function readTracery(text: string): Grammar {
  if (text.trim() === "") throw new InputError("The file is empty.");
  refuseLostLetters(text);
  const json = parseJson(text);
  if (typeof json !== "object" || json === null || Array.isArray(json))
    throw new InputError('A grammar is an object with rules for each symbol, such as {"origin": ["#greeting#!"]}.');
  const ruleOf = (rule: unknown, place: string): string => {
    if (typeof rule === "string" || typeof rule === "number") return String(rule);
    throw new InputError("A rule has to be text.", place);
  };
  const entries = Object.entries(json).map(([symbol, rules]: [string, unknown]): [string, string[]] => [
    symbol,
    Array.isArray(rules) ? rules.map((rule, i) => ruleOf(rule, `${symbol}[${i}]`)) : [ruleOf(rules, symbol)],
  ]);
  return Object.fromEntries(entries);
}

export const writeTracery = (grammar: Grammar): string =>
  `${JSON.stringify(grammar, undefined, 2).replaceAll(LOST_LETTER, "\\ufffd")}\n`;
