/** Keeps a chart laid out, in a worker. Until that answers, the last chart stays on screen, with its layout. */
import { useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Chart, Layout } from "../../layout/chart";
import type { Settings } from "../../layout/layouter";
import { unpacked } from "../../layout/packing";
import type { LayouterApi } from "../../workers/layout.worker";
import { WorkerLink, WorkerStopped } from "../jobs/worker-link";
import { reportFailure } from "../view/notices";

/** A question that is out of date is given up if it has taken this long, since the next has to wait for it. */
const PATIENCE_MS = 1500;

const layouter = new WorkerLink<LayouterApi>(
  () => new Worker(new URL("../../workers/layout.worker.ts", import.meta.url), { type: "module" }),
);

export interface LaidOut<T> {
  chart: T;
  layout: Layout;
  columns: number;
  /** It changes when the rows have been chosen afresh. */
  edition: string;
}

/** A chart's own nodes and lines may hold much else. */
const textOf = ({ nodes, lines }: Chart): string =>
  JSON.stringify({
    nodes: nodes.map(({ id, cells, cellHeight, head, alone, group }) => ({
      id,
      cells,
      cellHeight,
      head,
      alone,
      group,
    })),
    lines: lines.map(({ id, from, to, hasLabel }) => ({ id, from, to, hasLabel: hasLabel || undefined })),
  });

/**
 * Nothing is laid out until the panel has been measured, and a change in its height alone lays nothing out again. Nor does
 * an edit that leaves every node's size and every line as they were, which therefore shows at once.
 */
export function useLayout<T extends Chart>(
  chart: T,
  { name, room, columns, places }: Settings,
): { shown?: LaidOut<T>; isBusy: boolean } {
  const { width } = room;
  const text = useMemo(() => textOf(chart), [chart]);
  const question = useMemo(() => ({ text, name, width, columns, places }), [text, name, width, columns, places]);
  const [answer, setAnswer] = useState<{ question: unknown; laidOut?: LaidOut<T> }>();
  const ask = useEffectEvent(async (): Promise<LaidOut<T>> => {
    const found = await layouter.call((remote) => remote.layOut(text, { name, room, columns, places }));
    return {
      chart,
      edition: `${name} ${width} ${found.columns}`,
      columns: found.columns,
      layout: unpacked(chart, found.numbers),
    };
  });
  useLayoutEffect(() => {
    if (question.width === 0) return;
    const asked = performance.now();
    let isAwaited = true;
    function onFailure(error: unknown): void {
      if (!isAwaited || error instanceof WorkerStopped) return;
      reportFailure("The story could not be laid out. The outline shows all of it", error);
      setAnswer({ question });
    }
    void ask()
      .then((laidOut) => isAwaited && flushSync(() => setAnswer({ question, laidOut })), onFailure)
      .finally(() => (isAwaited = false));
    return () => {
      if (isAwaited && performance.now() - asked > PATIENCE_MS) layouter.stop();
      isAwaited = false;
    };
  }, [question]);

  const isBusy = answer?.question !== question;
  const last = useRef<LaidOut<T>>(undefined);
  const shown = useMemo(
    () => (isBusy ? last.current : answer.laidOut && { ...answer.laidOut, chart }),
    [isBusy, answer, chart],
  );
  useLayoutEffect(() => void (last.current = shown));
  return { shown, isBusy };
}
