import { unlessFaulty } from "../model/problem";
import { describeFormula, wordingFor } from "./describe";
import { Telling } from "./describe-values";
import { tryParsing } from "./parse";
import { amountWanted, readWant } from "./wants";
import type { Setting } from "./world";

/** What a want is for, as a clause: "the vault is locked", "Ann has more coins". One that cannot be read stays as it is. */
export function describeWant(setting: Setting, text: string, self: string): string {
  const score = unlessFaulty(() => readWant(text, setting));
  const { direction } = amountWanted(text) ?? {};
  if (!score) return text;
  const [, condition, aim] = /^\s*if\s(.+?)\sthen\s(.+)$/is.exec(text) ?? [];
  if (condition && [condition, aim].every(tryParsing))
    return `${describeWant(setting, aim, self)}, if ${describeWant(setting, condition, self)}`;
  if (direction === undefined) return score.op === "if" ? describeFormula(setting, score.when, [self]) : text;
  const amount = direction === "less" && score.op === "-" ? score.right : score;
  const wording = wordingFor(setting, [self]);
  if (amount.op === "value") return wording.sentence(amount, direction);
  const telling = new Telling(wording);
  return telling.finish(`there is ${direction} of ${telling.words(amount)}`);
}
