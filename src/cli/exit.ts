import { printJson } from "./print";

export const EXIT = { done: 0, impossible: 1, badInput: 2, undecided: 3, fault: 70 } as const;

/** Reports an answer that is not a result: as JSON if that was asked for, and always as a message. */
export function refuse(
  answer: { status: "impossible" | "undecided"; reason: string },
  json: boolean | undefined,
): number {
  if (json) printJson(answer);
  console.error(`${answer.status === "impossible" ? "Impossible" : "Undecided"}. ${answer.reason}`);
  return EXIT[answer.status];
}
