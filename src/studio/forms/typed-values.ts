/** What a field accepts. Each check answers with the reason why not, or with nothing. */
import { idFromLabel } from "../../engine/model/ids";

export interface NumberRange {
  least: number;
  most: number;
  isWhole?: boolean;
}

/** It may have a decimal comma, or an input method's wide digits. NaN if it is no number, or could be two, as 1,000 can. */
export function readNumber(text: string): number {
  const plain = text
    .normalize("NFKC")
    .trim()
    .replace(/^[−ー]/, "-")
    .replace("。", ".");
  const isNumber = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(plain) && !/^[-+]?[1-9]\d{0,2},\d{3}$/.test(plain);
  return isNumber ? Number(plain.replace(",", ".")) + 0 : NaN;
}

export function faultInNumber(text: string, { least, most, isWhole }: NumberRange): string | undefined {
  const number = readNumber(text);
  const fits = number >= least && number <= most && (!isWhole || Number.isInteger(number));
  if (Number.isNaN(number) && /^\s*[-+]?\d{1,3}(,\d{3})+(\.\d*)?\s*$/.test(text))
    return "Write it without commas, or with a point for a fraction.";
  return fits ? undefined : `It has to be a ${isWhole ? "whole " : ""}number from ${least} to ${most}.`;
}

export const faultInId = (text: string): string | undefined =>
  idFromLabel(text, "") === "" ? "It needs a letter or a digit." : undefined;
