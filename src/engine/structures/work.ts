/** Work that pauses now and then, so that it can be spread over time. */
export type Work<T> = Generator<void, T>;

export function finish<T>(work: Work<T>): T {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

/** Whether a loop over a long list should pause at an item. */
export const isPause = (index: number): boolean => index % 500 === 499;

interface Meter {
  readonly work: number;
  spend(work: number): void;
}

/** An answer, with what each stretch of finding it cost. */
export interface Recorded<T> {
  value: T;
  costs: number[];
}

export function* recorded<T>(work: Work<T>, meter: Meter): Work<Recorded<T>> {
  const costs: number[] = [];
  for (;;) {
    const before = meter.work;
    const { done, value } = work.next();
    costs.push(meter.work - before);
    if (done) return { value, costs };
    yield;
  }
}

/** A remembered answer comes no sooner than it did at first, so that a run never depends on what is remembered. */
export function* replayed<T>({ value, costs }: Recorded<T>, meter: Meter): Work<T> {
  for (const [stretch, cost] of costs.entries()) {
    if (stretch > 0) yield;
    meter.spend(cost);
  }
  return value;
}

/** Work of which some stretches were done before it was saved. They are done again when it goes on, and cost nothing. */
export function* skipping<T>(stretches: number, work: Work<T>, meter: Meter): Work<T> {
  const before = meter.work;
  for (let stretch = 0; stretch < stretches; stretch++) {
    const { done, value } = work.next();
    if (done) return value;
  }
  meter.spend(before - meter.work);
  return yield* work;
}
