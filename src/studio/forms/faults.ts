import { readFact } from "../../engine/generation/patterns";
import { readCondition, readEffects, scopeOf } from "../../engine/logic/resolve";
import { readClaim } from "../../engine/logic/starting-beliefs";
import { readSuitability } from "../../engine/logic/suitability";
import { readWant } from "../../engine/logic/wants";
import { InputError } from "../../engine/model/problem";
import type { Context } from "./fitting";

export interface Fault {
  message: string;
  /** Offsets into the text. */
  from: number;
  to: number;
}

/** What is wrong with a condition's text, if anything, and which words it is about. */
export function faultIn(
  { setting, names, isEffect, isStart, isClaim, isWant, isLife, amounts, visits }: Context,
  text: string,
  isAmount = false,
): Fault | undefined {
  try {
    if (isLife && isAmount) readSuitability(text, scopeOf(setting, names), ~0);
    else if (isWant) readWant(text, setting);
    else if (isClaim) readClaim(text, scopeOf(setting, names));
    else if (isStart) readFact(text, scopeOf(setting, names));
    else (isEffect ? readEffects : readCondition)(text, { ...scopeOf(setting, names), amounts, visits });
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const column = /column (\d+)/.exec(error.place)?.[1];
    const name = /"([^"]+)"/.exec(error.reason)?.[1] ?? "";
    const word = [...text.toLowerCase().matchAll(/[^\s(),:]+/g)].find((match) =>
      column ? match.index >= Number(column) - 1 : match[0] === name,
    );
    if (word) return { message: error.reason, from: word.index, to: word.index + word[0].length };
    return {
      message: error.reason,
      from: column ? Math.max(0, Math.min(text.length, Number(column)) - 1) : 0,
      to: text.length,
    };
  }
}
