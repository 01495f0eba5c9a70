/** What the running world says of its levels. It is asked a few times a second, and only when there are new frames. */
import { create } from "zustand";
import type { Observability } from "../../../engine/detail/observability";
import { detourersIn, type Switch } from "../../../engine/detail/switch-log";
import type { Insight } from "../../../engine/simulation/insight";
import type { Cost } from "../../../workers/run/cost-meter";
import { askSimulator, keepAsking } from "../../run/asking";
import { live, refresh } from "../../run/playback";
import { useRun } from "../../run/run";

interface Insights extends Omit<Insight, "log"> {
  log: Switch[];
  observability: Observability[];
  costs: Cost[];
  /** The switch that the designer has chosen, and one of its steps. Without a choice, the latest refinement is shown. */
  chosen?: number;
  step?: number;
  /** The area whose rays are drawn. */
  focus?: number;
  tab: "refinement" | "areas" | "matrix" | "check";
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

function forgetRun(): void {
  useInsight.setState({ ...useInsight.getInitialState(), tab: useInsight.getState().tab }, true);
}

function withCost(costs: Cost[], cost: Cost): Cost[] {
  const earlier = costs.filter(([time]) => time < cost[0]);
  return [...(earlier.length < MOST_COSTS ? earlier : earlier.filter((_, i) => i % 2 === 0)), cost];
}

async function ask(): Promise<void> {
  const { logVersion } = useInsight.getState();
  const answer = await askSimulator((remote) => remote.insight(logVersion));
  if (!answer) return;
  const { cost, log, ...rest } = answer;
  const observability = live.frame?.observability ?? [];
  useInsight.setState((known) => ({
    ...rest,
    observability,
    log: log ?? known.log,
    costs: cost ? withCost(known.costs, cost) : [],
  }));
}

/** Keeps asking, and has the run's cost measured, until the returned function is called. */
export function followInsight(): () => void {
  live.isMetered = true;
  void refresh();
  const stops = [
    keepAsking(PAUSE_MS, ask),
    useRun.subscribe(({ loads }, before) => loads !== before.loads && forgetRun()),
  ];
  return () => {
    live.isMetered = false;
    stops.forEach((stop) => stop());
    forgetRun();
  };
}
