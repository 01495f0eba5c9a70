import { lookup } from "./ids";
import type { Fact } from "./project";

/** It follows from other facts, and is never set. */
export const isWorkedOut = ({ means, builtIn }: Fact): boolean =>
  means !== undefined || builtIn === "together" || builtIn === "route";

const STAND_INS = { amount: "…", who: "someone", other: "another" };

/** Its sentence with nobody in particular in it: "someone trusts another". */
export const plainSentence = ({ sentence }: Fact): string =>
  sentence.replace(/\{([^{}]*)\}/g, (_, role: string) => lookup(STAND_INS, role) ?? role);
