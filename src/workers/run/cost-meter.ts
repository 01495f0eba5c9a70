import type { Order } from "../../engine/play/inputs";
import { type Production, Run } from "./run";

/** The time that has been measured, and the milliseconds of processor time that it took: as the levels have it, and always in full. */
export type Cost = [time: number, actual: number, full: number];

const WARMING_MS = 12_000;

/** Runs a twin in full detail beside a run, from where that is now, and times them both. */
export class CostMeter {
  private readonly twin: Run;
  private readonly first: { time: number; ms: number };
  private fullMs = 0;

  constructor(private readonly run: Run) {
    const { production, simulation } = run;
    const at = (detail: "full" | "lowest"): Production => ({
      ...production,
      options: { ...production.options, detail },
    });
    // Otherwise whichever ran first would pay for compiling the code and building the meshes.
    for (const detail of ["full", "lowest"] as const)
      Run.from(at(detail), { type: "start" }).reel.at(WARMING_MS).catchUp();
    this.twin = run.carriedInto(at("full"));
    this.twin.reel.at(simulation.time);
    this.first = { time: simulation.time, ms: run.ms };
  }

  get cost(): Cost {
    const { run, first } = this;
    return [run.simulation.time - first.time, run.ms - first.ms, this.fullMs];
  }

  order(order: Order): void {
    this.twin.order(order);
  }

  /** Answers with the time that the run may go on to, which is less if the twin has not kept up. */
  advance(time: number, isOutOfTime: () => boolean): number {
    const began = performance.now();
    const simulation = this.twin.reel.at(time, isOutOfTime);
    this.fullMs += performance.now() - began;
    return simulation.isOver ? time : simulation.time;
  }
}
