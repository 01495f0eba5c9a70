/** Tracery's JSON: an object with a rule, or a list of rules, for each symbol. */
import type { Grammar } from "../engine/model/generation";
import { parseJson } from "../engine/model/parse-json";
import { InputError } from "../engine/model/problem";
import { LOST_LETTER, refuseLostLetters } from "./text";

const isObject = (json: unknown): json is object => typeof json === "object" && json !== null && !Array.isArray(json);

/** Bots and editors keep the grammar under a key, beside settings of their own. */
function unwrapped(json: object): object {
  const inner = Object.entries(json).filter((entry): entry is [string, object] => isObject(entry[1]));
  const named = inner.filter(([key]) => /^(grammar|rules|tracery)$/i.test(key));
  const grammars = named.length > 0 || "origin" in json ? named : inner.filter(([, each]) => "origin" in each);
  if (grammars.length > 1)
    throw new InputError(`It holds several grammars: "${grammars[0][0]}" and "${grammars[1][0]}". Keep one.`);
  return grammars[0]?.[1] ?? json;
}

export function readTracery(text: string): Grammar {
  if (text.trim() === "") throw new InputError("The file is empty.");
  refuseLostLetters(text);
  const json = parseJson(text);
  if (!isObject(json))
    throw new InputError('A grammar is an object with rules for each symbol, such as {"origin": ["#greeting#!"]}.');
  const ruleOf = (rule: unknown, place: string): string => {
    if (typeof rule === "string" || typeof rule === "number") return String(rule);
    throw new InputError("A rule has to be text.", place);
  };
  const entries = Object.entries(unwrapped(json)).map(([symbol, rules]: [string, unknown]): [string, string[]] => [
    symbol,
    Array.isArray(rules) ? rules.map((rule, i) => ruleOf(rule, `${symbol}[${i}]`)) : [ruleOf(rules, symbol)],
  ]);
  return Object.fromEntries(entries);
}

export const writeTracery = (grammar: Grammar): string =>
  `${JSON.stringify(grammar, undefined, 2).replaceAll(LOST_LETTER, "\\ufffd")}\n`;
