/** Names, values and readings, as the condition language writes them. */
import type { Value } from "../model/facts";
import { beliefIn, BELIEVES, KEYWORDS, type Reading, SUITABILITY_WORDS } from "./syntax";

export const printName = (name: string): string => (KEYWORDS.has(name) || /^\d+$/.test(name) ? `"${name}"` : name);

export function printReading({ fact, args }: Reading): string {
  const belief = beliefIn({ fact, args });
  if (belief) return `${printName(belief.who)} ${BELIEVES}${printValueOf(belief.about)}`;
  return printName(fact) + (args.length ? `(${args.map(printName).join(", ")})` : "");
}

/** A reading within an expression, where some ids would be taken for words of the language. */
export function printValueOf({ fact, args }: Reading, isSuitability = false): string {
  const isWord = isSuitability && SUITABILITY_WORDS.some((word) => word === fact);
  const isFunction = (fact === "min" || fact === "max") && args.length === 2;
  return printReading({ fact: isWord || isFunction ? `"${fact}"` : fact, args });
}

/** Never with an exponent, which the language lacks. */
const printNumber = (value: number): string => (/e-/.test(String(value)) ? value.toFixed(20) : String(value));

export const printValue = (value: Value): string =>
  typeof value === "number" ? printNumber(value) : `'${value.replace(/['’](?![\p{L}\p{N}])/gu, "$&$&")}'`;
