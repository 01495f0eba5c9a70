/** Comparisons and changes of values in the author's words: "Ann has at least N gold, where the mule costs N gold". */
import type { Assignment, Comparison } from "./arithmetic";
import type { Atom, Expression, Formula, Value } from "./formula";

export const COMPARED: Record<Comparison, string> = {
  ">=": "at least",
  ">": "more than",
  "=": "exactly",
  "!=": "anything but",
  "<": "less than",
  "<=": "at most",
};

const SYMBOLS: Record<string, string> = { "+": "+", "-": "−", "*": "×", "/": "÷", "%": "modulo" };
const LETTERS = "NMPQRSTUVW";

export const valueInWords = (value: Value): string => (typeof value === "number" ? String(value) : `“${value}”`);

export interface Wording {
  /** A value's sentence, with these words for its amount. */
  sentence(atom: Atom, amount: string): string;
  condition(formula: Formula): string;
}

/** Each value within an expression is given a letter, which the end of the sentence explains. */
export class Telling {
  private readonly letters = new Map<string, string>();
  private readonly glosses: string[] = [];

  constructor(private readonly wording: Wording) {}

  private letterFor(atom: Atom): string {
    const { letters } = this;
    const key = `${atom.predicate.index}:${atom.args.join()}`;
    const letter = letters.get(key) ?? LETTERS.at(letters.size) ?? `N${letters.size}`;
    if (!letters.has(key)) this.glosses.push(this.wording.sentence(atom, letter));
    letters.set(key, letter);
    return letter;
  }

  words(whole: Expression, isInner = false): string {
    if (whole.op === "constant") return valueInWords(whole.value);
    if (whole.op === "value") return this.letterFor(whole);
    if (whole.op === "if")
      return `(${this.words(whole.then)} if ${this.wording.condition(whole.when)}, or else ${this.words(whole.otherwise)})`;
    const { op, left, right } = whole;
    if (op === "min" || op === "max")
      return `(the ${op === "min" ? "lesser" : "greater"} of ${this.words(left)} and ${this.words(right)})`;
    const isSum = (part: Expression): boolean => part.op === "+" || part.op === "-";
    const text = `${this.words(left, !isSum(whole) && isSum(left))} ${SYMBOLS[op]} ${this.words(right, !isSum(whole) || isSum(right))}`;
    return isInner ? `(${text})` : text;
  }

  finish(sentence: string): string {
    return this.glosses.length === 0 ? sentence : `${sentence}, where ${this.glosses.join(" and ")}`;
  }
}

export function describeComparison(left: Expression, sign: Comparison, right: Expression, wording: Wording): string {
  const telling = new Telling(wording);
  const subject = left.op === "value" ? "" : telling.words(left);
  const isText = left.op === "value" && left.predicate.range?.type === "text";
  const amount = `${isText && sign === "=" ? "" : `${COMPARED[sign]} `}${telling.words(right)}`;
  const sentence = left.op === "value" ? wording.sentence(left, amount) : `${subject} is ${amount}`;
  return telling.finish(sentence.replace(/\bat (?=at (least|most) )/, ""));
}

export function describeChange(atom: Atom, sign: Assignment, amount: Expression, wording: Wording): string {
  const telling = new Telling(wording);
  const size = telling.words(amount, sign !== "=");
  if (sign === "=") return telling.finish(wording.sentence(atom, size));
  const isText = atom.predicate.range?.type === "text";
  return telling.finish(wording.sentence(atom, isText ? `… + ${size}` : `${size} ${sign === "+=" ? "more" : "less"}`));
}
