import { expose } from "comlink";
import type { Limits, Progress } from "../engine/logic/grounding/budget";
import { authoredPart } from "../engine/model/arcs";
import type { Id } from "../engine/model/ids";
import type { Arc } from "../engine/model/project";
import { alternativesFor } from "../engine/story/alternatives";
import { scriptOf } from "../engine/story/arc-script";
import { completeArc, type Completion } from "../engine/story/complete";
import type { Explanation } from "../engine/story/explain";
import { fixesFor } from "../engine/story/find-fixes";
import type { Fix } from "../engine/story/fix";
import { type Trace, traceArc } from "../engine/story/trace";
import { type Exported, writePddl } from "../formats/pddl/write-pddl";
import { update } from "./mirror";
import { world } from "./mirrored-world";

export type Answer = Completion & { ms: number };

export type Report = (progress: Progress) => void;

const REPORT_EVERY_MS = 100;
const [WARM_UP_MS, WARM_UP_ROUNDS] = [500, 6];

function reportingTo(report: Report): Limits {
  let nextReport = 0;
  return {
    onProgress(progress) {
      if (performance.now() < nextReport) return false;
      nextReport = performance.now() + REPORT_EVERY_MS;
      report(progress);
      return false;
    },
  };
}

/** There is no way to cancel from here: the studio ends the worker and starts another. */
const planner = {
  update,
  /** Completes an arc for a moment and throws the answers away, so that the first real one meets compiled code. */
  warmUp(id: Id, arc: Arc): void {
    const until = performance.now() + WARM_UP_MS;
    const isOver = (): boolean => performance.now() > until;
    for (let round = 0; round < WARM_UP_ROUNDS && !isOver(); round++)
      completeArc(world(), id, authoredPart(arc), { onProgress: isOver });
  },
  complete(id: Id, arc: Arc, report: Report): Answer {
    const start = performance.now();
    return { ...completeArc(world(), id, arc, reportingTo(report)), ms: performance.now() - start };
  },
  fixes: (id: Id, arc: Arc, why: Explanation, report: Report): Fix[] =>
    fixesFor(world(), id, arc, why, reportingTo(report)),
  alternatives: (id: Id, arc: Arc, report: Report): Arc[] => alternativesFor(world(), id, arc, reportingTo(report)),
  trace: (id: Id, arc: Arc, report: Report): Trace => traceArc(world(), id, arc, reportingTo(report)),
  pddl: (id: Id, arc: Arc, title: string): Exported =>
    writePddl(world(), scriptOf(world(), id, authoredPart(arc)), title),
};

export type PlannerApi = typeof planner;
expose(planner);
