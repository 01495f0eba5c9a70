/** What the running world says of its levels. It is asked a few times a second, and only when there are new frames. */
import { create } from "zustand";
import type { Observability } from "../../engine/detail/observability";
import { detourersIn, type Switch } from "../../engine/detail/switch-log";
import type { Insight } from "../../engine/simulation/insight";
import type { Cost } from "../../workers/cost-meter";
import { live, onFrame, simulator } from "../run/playback";

interface Insights extends Omit<Insight, "log"> {
  log: Switch[];
  observability: Observability[];
  costs: Cost[];
  /** The switch that the designer has chosen, and one of its steps. Without a choice, the latest refinement is shown. */
  chosen?: number;
  step?: number;
  /** The area whose rays are drawn. */
  focus?: number;
  tab: "refinement" | "matrix" | "check";
}

const PAUSE_MS = 150;
const MOST_COSTS = 240;
const APPROACH_MS = 4000;

export const useInsight = create<Insights>(() => ({
  wanted: [],
  counts: { computed: 0, delayed: 0, avoided: 0 },
  idlers: [],
  logVersion: -1,
  log: [],
  observability: [],
  costs: [],
  tab: "refinement",
}));

/** A quick approach passes several thresholds, and a detour is what is most worth seeing of it. */
export function shownSwitch({ log, chosen }: Insights): Switch | undefined {
  const latest = log.findLast(({ steps }) => steps.length > 0);
  const hasDetour = ({ steps, time }: Switch): boolean =>
    time > (latest?.time ?? 0) - APPROACH_MS && steps.some((step) => detourersIn(step).length > 0);
  return log.find(({ id }) => id === chosen) ?? log.findLast(hasDetour) ?? latest;
}

let runs = 0;

/** Call when the world has been started again. */
export function forgetRun(): void {
  runs++;
  useInsight.setState({ ...useInsight.getInitialState(), tab: useInsight.getState().tab }, true);
}

function withCost(costs: Cost[], cost: Cost): Cost[] {
  const earlier = costs.filter(([time]) => time < cost[0]);
  return [...(earlier.length < MOST_COSTS ? earlier : earlier.filter((_, i) => i % 2 === 0)), cost];
}

async function ask(): Promise<void> {
  const run = runs;
  const { logVersion } = useInsight.getState();
  // A failure of the worker is reported by whoever asked it for a frame.
  const answer = await simulator.call((remote) => remote.insight(logVersion)).catch(() => undefined);
  if (!answer || run !== runs) return;
  const { cost, log, ...rest } = answer;
  const observability = live.frame?.observability ?? [];
  useInsight.setState((known) => ({
    ...rest,
    observability,
    log: log ?? known.log,
    costs: withCost(known.costs, cost),
  }));
}

/** Keeps asking until the returned function is called. */
export function followInsight(): () => void {
  let timer: number | undefined;
  const stop = onFrame(() => {
    timer ??= window.setTimeout(() => {
      timer = undefined;
      void ask();
    }, PAUSE_MS);
  });
  return () => {
    stop();
    clearTimeout(timer);
    forgetRun();
  };
}
