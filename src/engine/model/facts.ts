import { type Id, lookup, type Table } from "./ids";
import { LIMITS } from "./limits";
import type { Fact, Meaning } from "./project";

/** It follows from other facts, and is never set. */
export const isWorkedOut = ({ means, builtIn }: Fact): boolean =>
  means !== undefined || builtIn === "together" || builtIn === "route";

/** It is plainly true or false, and events can change it, so it may be one that lasts for a while. */
export const canLast = ({ counter, text, means, fixed, builtIn }: Fact): boolean =>
  !(counter ?? text ?? builtIn ?? fixed) && means === undefined;

export type Value = number | string;

/** What a fact that is a value can hold. */
export interface ValueRange {
  type: "number" | "text";
  least?: number;
  most?: number;
  step?: number;
  initial: Value;
}

/** Undefined for a fact that is true or false. */
export function rangeOf(fact: Pick<Fact, "counter" | "text"> | undefined): ValueRange | undefined {
  if (!fact?.counter) return fact?.text && { type: "text", initial: fact.text.initial ?? "" };
  const { least, most, step, initial = least ?? Math.min(0, most ?? 0) } = fact.counter;
  return { type: "number", least, most, step, initial };
}

/** One that is not its initial value, for a form to begin with. */
export function someValueIn({ initial, least = -Infinity, most = Infinity, step = 1 }: ValueRange): Value {
  if (typeof initial === "string") return `${initial}…`;
  return Number(
    (initial < most ? Math.min(most, initial + step) : Math.max(least, initial - step)).toFixed(LIMITS.decimals),
  );
}

/** Where a gauge or a meter begins and ends. A number with no end on a side is shown over this much. */
const USUAL_SPAN = 100;

export function shownRange({ least, most }: Pick<ValueRange, "least" | "most"> = {}): [least: number, most: number] {
  const from = least ?? Math.min(0, (most ?? USUAL_SPAN) - USUAL_SPAN);
  return [from, most ?? from + USUAL_SPAN];
}

/** How full a number is, from 0 to 1. */
export function shareOf(range: ValueRange | undefined, value: number): number {
  const [least, most] = shownRange(range);
  return Math.max(0, Math.min(1, (value - least) / (most - least)));
}

export const AMOUNT = "{amount}";

export const sentenceWith = ({ sentence }: Fact, amount: string): string =>
  sentence.includes(AMOUNT) ? sentence.replace(AMOUNT, () => amount) : `${sentence}: ${amount}`;

export const factMeaning = (facts: Table<Fact>, meaning: Meaning): Id | undefined =>
  Object.keys(facts).find((id) => facts[id].builtIn === meaning);

const STAND_INS = { amount: "…", who: "someone", other: "another" };

/** Its sentence with nobody in particular in it: "someone trusts another". */
export const plainSentence = ({ sentence }: Fact): string =>
  sentence.replace(/\{([^{}]*)\}/g, (_, role: string) => lookup(STAND_INS, role) ?? role);

/** How to say that it does not hold. Without the author's words for that, a "not" goes after an English "is". */
export function oppositeOf({ sentence, opposite }: Fact): string {
  const negated = sentence.replace(/^(\{[^{}]*\}|it) (is|are|was|will) (?!not\b)/, "$1 $2 not ");
  return opposite ?? (negated === sentence ? `it is not true that ${sentence}` : negated);
}
