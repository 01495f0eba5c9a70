/** Long enough for the edit's own frame to be drawn first. */
const LEAST_PAUSE_MS = 30;
const MOST_PAUSE_MS = 300;

/**
 * Work that follows the edits, one run at a time. It waits for a pause as long as its last run took, so quick work keeps
 * up with typing, and slow work does not pile up. `work` returns nothing if there is nothing to do.
 */
export class PacedJob {
  private pauseMs = LEAST_PAUSE_MS;
  private timer?: ReturnType<typeof setTimeout>;
  private queue = Promise.resolve();
  /** A run that has yet to begin, and so will see every edit made meanwhile. */
  private waiting?: Promise<void>;

  constructor(private readonly work: () => Promise<void> | undefined) {}

  private async run(): Promise<void> {
    this.waiting = undefined;
    const start = performance.now();
    const working = this.work();
    if (!working) return;
    await working;
    this.pauseMs = Math.min(MOST_PAUSE_MS, Math.max(LEAST_PAUSE_MS, performance.now() - start));
  }

  now(): Promise<void> {
    this.cancel();
    this.waiting ??= this.queue.then(() => this.run());
    this.queue = this.waiting.catch(() => undefined);
    return this.waiting;
  }

  soon(): void {
    this.cancel();
    this.timer = setTimeout(() => void this.now(), this.pauseMs);
  }

  cancel(): void {
    clearTimeout(this.timer);
  }
}
