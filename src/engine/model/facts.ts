import { type Id, lookup, type Table } from "./ids";
import type { Fact, Meaning } from "./project";

/** It follows from other facts, and is never set. */
export const isWorkedOut = ({ means, builtIn }: Fact): boolean =>
  means !== undefined || builtIn === "together" || builtIn === "route";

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
