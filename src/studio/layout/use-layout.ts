/** Keeps a chart laid out. Until the worker has spread a section of a new shape, the last chart stays, with its layout. */
import { useEffect, useMemo, useReducer, useRef } from "react";
import type { LayouterApi } from "../../workers/layout.worker";
import type { Spread } from "../../workers/layout/spread";
import { WorkerLink, WorkerStopped } from "../jobs/worker-link";
import { reportFailure } from "../view/notices";
import type { Chart, Layout } from "./chart";
import { Draft } from "./lay-out";
import type { RowStarts } from "./rows";
import type { Section } from "./sections";

const MOST_KEPT = 5000;
/** A question that is out of date is given up after this long, since the next has to wait for it. */
const PATIENCE_MS = 300;

const layouter = new WorkerLink<LayouterApi>(
  () => new Worker(new URL("../../workers/layout.worker.ts", import.meta.url), { type: "module" }),
);
const spreads = new Map<string, Spread>();

/** Answers whether they are now all known. */
async function spreadAll(sections: Section[], isWanted: AbortSignal): Promise<boolean> {
  if (spreads.size > MOST_KEPT + sections.length) spreads.clear();
  const missing = new Map(sections.flatMap(({ key, graph }) => (spreads.has(key) ? [] : [[key, graph] as const])));
  const asked = performance.now();
  const giveUp = (): unknown => performance.now() - asked > PATIENCE_MS && layouter.stop();
  isWanted.addEventListener("abort", giveUp);
  try {
    const answers = await layouter.call((remote) => remote.spread([...missing.values()]));
    [...missing.keys()].forEach((key, i) => spreads.set(key, answers[i]));
    return true;
  } catch (error) {
    if (!(error instanceof WorkerStopped))
      reportFailure("The story could not be laid out. The outline shows all of it", error);
    return false;
  } finally {
    isWanted.removeEventListener("abort", giveUp);
  }
}

export interface LaidOut<T> {
  chart: T;
  layout: Layout;
}

/** Rows are filled afresh when `tidyings` changes. Nothing is laid out while there are no `columns`. */
export function useLayout<T extends Chart>(
  chart: T,
  columns: number,
  tidyings = 0,
): { shown?: LaidOut<T>; isBusy: boolean } {
  const last = useRef<{ shown?: LaidOut<T>; starts?: RowStarts; tidyings?: number }>({});
  const [answers, noteAnswer] = useReducer((count: number) => count + 1, 0);
  const attempt = useMemo(() => {
    if (columns === 0) return undefined;
    const draft = new Draft(chart, columns, last.current.tidyings === tidyings ? last.current.starts : undefined);
    const known = draft.sections.flatMap(({ key }) => spreads.get(key) ?? []);
    const shown = known.length === draft.sections.length ? { chart, layout: draft.finish(known) } : undefined;
    return { draft, shown, answers };
  }, [chart, columns, tidyings, answers]);
  useEffect(() => {
    if (!attempt) return;
    if (attempt.shown) return void (last.current = { shown: attempt.shown, starts: attempt.draft.starts, tidyings });
    const wanted = new AbortController();
    void spreadAll(attempt.draft.sections, wanted.signal).then(
      (isKnown) => isKnown && !wanted.signal.aborted && noteAnswer(),
    );
    return () => wanted.abort();
  }, [attempt, tidyings]);
  return { shown: attempt?.shown ?? last.current.shown, isBusy: !attempt?.shown };
}
