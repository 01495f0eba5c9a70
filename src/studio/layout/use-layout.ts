/** Keeps a chart laid out. Until the worker has spread a section of a new shape, the last chart stays, with its layout. */
import { useEffect, useMemo, useReducer, useRef } from "react";
import type { LayouterApi } from "../../workers/layout.worker";
import type { Spread } from "../../workers/layout/spread";
import { WorkerLink, WorkerStopped } from "../jobs/worker-link";
import { reportFailure } from "../view/notices";
import type { Chart, Layout } from "./chart";
import { bestColumns } from "./columns";
import { Draft } from "./lay-out";
import type { Room } from "./room";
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
  columns: number;
}

interface Options {
  /** In place of as many as suit the chart and its panel. */
  columns?: number;
  /** Rows are filled afresh when this changes. */
  tidyings?: string;
}

/** An edit that adds or takes away more nodes than this has the rows chosen afresh. */
const FEW_NODES = 4;

/** Nothing is laid out until the panel has been measured. Only a change in its width lays the chart out again. */
export function useLayout<T extends Chart>(
  chart: T,
  room: Room,
  { columns: fixed, tidyings = "" }: Options = {},
): { shown?: LaidOut<T>; isBusy: boolean } {
  const last = useRef<{ shown?: LaidOut<T>; starts?: RowStarts; setting?: string }>({});
  const height = useRef(0);
  height.current = room.height;
  const { width } = room;
  const [answers, noteAnswer] = useReducer((count: number) => count + 1, 0);
  const attempt = useMemo(() => {
    if (width === 0) return undefined;
    const setting = `${tidyings} ${width}`;
    const { shown: before, starts } = last.current;
    const isKept =
      last.current.setting === setting &&
      before !== undefined &&
      Math.abs(before.chart.nodes.length - chart.nodes.length) <= FEW_NODES;
    const columns = fixed ?? (isKept ? before.columns : bestColumns(chart, { width, height: height.current }));
    const draft = new Draft(chart, columns, isKept ? starts : undefined);
    const known = draft.sections.flatMap(({ key }) => spreads.get(key) ?? []);
    const shown = known.length === draft.sections.length ? { chart, columns, layout: draft.finish(known) } : undefined;
    return { draft, shown, setting, answers };
  }, [chart, fixed, width, tidyings, answers]);
  useEffect(() => {
    if (!attempt) return;
    if (attempt.shown) return void (last.current = { ...attempt, starts: attempt.draft.starts });
    const wanted = new AbortController();
    void spreadAll(attempt.draft.sections, wanted.signal).then(
      (isKnown) => isKnown && !wanted.signal.aborted && noteAnswer(),
    );
    return () => wanted.abort();
  }, [attempt]);
  return { shown: attempt?.shown ?? last.current.shown, isBusy: !attempt?.shown };
}
