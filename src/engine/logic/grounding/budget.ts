import type { Work } from "../../structures/work";

const DEFAULT_MEMORY_BYTES = 2 ** 30;

export interface Progress {
  phase: string;
  /** States or partial plans looked at so far. */
  nodes: number;
}

export interface Limits {
  memoryBytes?: number;
  /** Called now and then. Returning true ends the work as undecided. The engine has no clock of its own. */
  onProgress?: (progress: Progress) => boolean | undefined;
  onPhase?: (phase: string) => void;
  /** Any story will do, and the lack of one is not explained. */
  isBrief?: boolean;
}

/** Ends the work from however deep. It is caught where the work began, and becomes an "undecided" answer. */
class OutOfBudget extends Error {}

/** Does the work, or if a limit is reached first, gives what `otherwise` makes of the reason. */
export function withinBudget<T>(work: () => T, otherwise: (reason: string) => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof OutOfBudget) return otherwise(error.message);
    throw error;
  }
}

/** Likewise, for work that pauses. */
export function* pausingWithinBudget<T>(work: Work<T>, otherwise: T): Work<T> {
  try {
    return yield* work;
  } catch (error) {
    if (error instanceof OutOfBudget) return otherwise;
    throw error;
  }
}

const WORK_BETWEEN_PAUSES = 5000;
const WORK_BETWEEN_REPORTS = 200_000;

/** Counts work, in units of about one pass through an inner loop, so that answers do not depend on the machine. */
export class Budget {
  work = 0;
  nodes = 0;
  readonly memoryBytes: number;
  private phase = "";
  private nextReport = 0;
  private nextPause = 0;

  constructor(private readonly limits: Limits = {}) {
    this.memoryBytes = limits.memoryBytes ?? DEFAULT_MEMORY_BYTES;
  }

  begin(phase: string): void {
    this.phase = phase;
    this.limits.onPhase?.(phase);
  }

  get isBrief(): boolean {
    return this.limits.isBrief ?? false;
  }

  spend(work: number): void {
    this.work += work;
    if (this.work < this.nextReport) return;
    this.nextReport = this.work + WORK_BETWEEN_REPORTS;
    if (this.limits.onProgress?.({ phase: this.phase, nodes: this.nodes })) {
      throw new OutOfBudget("The time limit was reached before the search could finish.");
    }
  }

  /** True once in a while, when work that can pause should. */
  isTimeToPause(): boolean {
    if (this.work < this.nextPause) return false;
    this.nextPause = this.work + WORK_BETWEEN_PAUSES;
    return true;
  }

  outOfMemory(cause: string): never {
    throw new OutOfBudget(`${cause} within the memory limit of ${Math.round(this.memoryBytes / 2 ** 20)} MB.`);
  }
}
