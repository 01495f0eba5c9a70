/** Asking the simulation's worker about the run, beside its frames. */
import type { Remote } from "comlink";
import type { SimulatorApi } from "../../workers/simulation.worker";
import { onFrame, simulator, whileLoaded } from "./playback";

/** Asks now, and again a while after any new frame, until the returned function is called. */
export function keepAsking(pauseMs: number, ask: () => unknown): () => void {
  let timer: number | undefined;
  const stop = onFrame(() => {
    timer ??= window.setTimeout(() => {
      timer = undefined;
      ask();
    }, pauseMs);
  });
  ask();
  return () => {
    stop();
    clearTimeout(timer);
  };
}

/** Undefined if something else has been loaded meanwhile. A failure of the worker is reported by whoever asked it for a frame. */
export async function askSimulator<T>(ask: (remote: Remote<SimulatorApi>) => Promise<T>): Promise<T | undefined> {
  const isLatest = whileLoaded();
  const answer = await simulator.call(ask).catch(() => undefined);
  return isLatest() ? answer : undefined;
}
