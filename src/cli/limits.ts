import type { Limits } from "../engine/logic/grounding/budget";

export interface SearchOptions {
  timeLimit?: number;
  memoryLimit?: number;
}

const REPORT_EVERY_MS = 2000;

/** The engine has no clock, so the time limit and the progress messages are kept here. Time counts from the start. */
export function limitsFrom({ timeLimit = Infinity, memoryLimit }: SearchOptions): Limits {
  let nextReport = performance.now() + REPORT_EVERY_MS;
  return {
    memoryBytes: memoryLimit === undefined ? undefined : memoryLimit * 2 ** 20,
    onProgress({ phase, nodes }) {
      const now = performance.now();
      if (now > nextReport) {
        nextReport = now + REPORT_EVERY_MS;
        console.error(`${phase}: ${nodes} possibilities so far`);
      }
      return now > timeLimit * 1000;
    },
  };
}

/** To a tenth of a millisecond. */
export const msSince = (start: number): number => Math.round((performance.now() - start) * 10) / 10;
