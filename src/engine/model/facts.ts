import { lookup } from "./ids";
import { LIMITS } from "./limits";
import type { Fact } from "./project";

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

export const AMOUNT = "{amount}";

export const sentenceWith = ({ sentence }: Fact, amount: string): string =>
  sentence.includes(AMOUNT) ? sentence.replace(AMOUNT, () => amount) : `${sentence}: ${amount}`;

const STAND_INS = { amount: "…", who: "someone", other: "another" };

/** Its sentence with nobody in particular in it: "someone trusts another". */
export const plainSentence = ({ sentence }: Fact): string =>
  sentence.replace(/\{([^{}]*)\}/g, (_, role: string) => lookup(STAND_INS, role) ?? role);

/** How to say that it does not hold. Without the author's words for that, a "not" goes after an English "is". */
export function oppositeOf({ sentence, opposite }: Fact): string {
  const negated = sentence.replace(/^(\{[^{}]*\}|it) (is|are|was|will) (?!not\b)/, "$1 $2 not ");
  return opposite ?? (negated === sentence ? `it is not true that ${sentence}` : negated);
}

/** Whether whoever is there sees how it stands, unless it says so itself. */
export const isUsuallyObvious = ({ builtIn, shows }: Fact): boolean => builtIn === "location" || shows !== undefined;
