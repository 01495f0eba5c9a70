import type { Reel } from "../engine/simulation/schedule";

/** Milliseconds of processor time so far, as the levels have it and always in full, at a time in the story. */
export type Cost = [time: number, actual: number, full: number];

/** Runs a second simulation in full detail beside the one that is shown, and times them both. */
export class CostMeter {
  readonly cost: Cost = [0, 0, 0];

  constructor(private readonly twin: Reel) {}

  measure<T>(time: number, advance: () => T): T {
    const began = performance.now();
    this.twin.at(time);
    const between = performance.now();
    const result = advance();
    this.cost[0] = time;
    this.cost[1] += performance.now() - between;
    this.cost[2] += between - began;
    return result;
  }
}
