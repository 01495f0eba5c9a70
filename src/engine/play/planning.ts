/** Spreads a game's planning over the world's time, so that no step is long. The pace counts work, and never the clock. */
import { Budget } from "../logic/grounding/budget";
import type { State } from "../logic/state";
import { skipping, type Work } from "../structures/work";
import type { Agenda } from "../world/calendar";
import type { RunningWorld } from "../world/running-world";

/** A little over a frame, so that a game at 60 steps a second never has two in one. */
const SLICE_MS = 17;
const WORK_A_SLICE = 20_000;

/** One question. Its answer depends only on the state that it was asked in, and on a story that stands still meanwhile. */
export interface Job<T> {
  state: State;
  /** How many stretches of it are done. */
  steps: number;
  work?: Work<T>;
}

export class Planning {
  /** When the present slice ends, and how much of its work is spent. */
  slice = { end: 0, spent: 0 };
  /** While a game is being started, nobody is waiting for a frame. */
  isUnhurried = false;
  private readonly budget = new Budget();
  private readonly turn: Agenda;

  constructor(
    private readonly running: RunningWorld,
    goOn: () => void,
  ) {
    this.turn = running.agenda("planning", goOn);
  }

  /** Works at a job for what is left of the slice. A first stretch is always done, so that an easy answer comes at once. */
  run<T>(job: Job<T>, begin: (state: State, budget: Budget) => Work<T>): { answer: T } | undefined {
    const { budget } = this;
    const { time } = this.running;
    if (time >= this.slice.end) this.slice = { end: time + SLICE_MS, spent: 0 };
    const { slice } = this;
    for (; job.steps === 0 || this.isUnhurried || slice.spent < WORK_A_SLICE; job.steps++) {
      const before = budget.work;
      job.work ??= skipping(job.steps, begin(job.state, budget), budget);
      const { done, value } = job.work.next();
      if (!this.isUnhurried) slice.spent += budget.work - before;
      if (done) return { answer: value };
    }
    this.turn.by(slice.end);
    return undefined;
  }
}
