/** For slow work that a button starts: pressing again before it has ended joins it, and does not start it again. */
export function oneAtATime<Args extends unknown[], T>(
  work: (...args: Args) => Promise<T>,
): (...args: Args) => Promise<T> {
  let running: Promise<T> | undefined;
  return (...args) => (running ??= work(...args).finally(() => (running = undefined)));
}
