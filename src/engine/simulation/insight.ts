/** What the levels of detail are doing, and what they have saved. */
import type { Agents } from "../controllers/goals/agents";
import type { Switch } from "../detail/switch-log";
import type { Simulation } from "./simulation";

export interface Insight {
  /** By area: the level that it is to have once its refinement is ready. */
  wanted: number[];
  /**
   * Actions known in full detail, those whose details are put off until someone looks, and those whose details will
   * never be worked out.
   */
  counts: { computed: number; delayed: number; avoided: number };
  idlers: ReturnType<Agents["idlers"]>;
  logVersion: number;
  /** Left out if it is still as it was at the version that the asker knows. */
  log?: Switch[];
  trouble?: string;
  hasStoryFailed?: boolean;
}

export function insightOf(
  { focus, agents, story, crowds, levelKeeper, trouble }: Simulation,
  knownVersion = -1,
): Insight {
  const { log } = levelKeeper;
  const { told, seen } = story.counts;
  return {
    wanted: [...focus.switchers[0].wanted],
    counts: {
      computed: seen + (crowds?.begun ?? 0) + (agents?.counts.computed ?? 0),
      delayed: agents?.histories.delayed ?? 0,
      avoided: told - seen + (agents?.histories.avoided ?? 0),
    },
    idlers: agents?.idlers() ?? [],
    logVersion: log?.version ?? 0,
    log: log?.version === knownVersion ? undefined : log?.entries,
    trouble,
    hasStoryFailed: story.status === "failure",
  };
}
