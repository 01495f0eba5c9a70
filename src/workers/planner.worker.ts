import { expose } from "comlink";
import { compileWorld } from "../engine/logic/compile";
import type { Limits, Progress } from "../engine/logic/grounding/budget";
import type { World, WorldSource } from "../engine/logic/world";
import type { Id } from "../engine/model/ids";
import { type Arc, emptyProject } from "../engine/model/project";
import { completeArc, type Completion } from "../engine/story/complete";

export type Answer = Completion & { ms: number };

const REPORT_EVERY_MS = 100;

let world: World = compileWorld(emptyProject(""));

function reportingTo(report: (progress: Progress) => void): Limits {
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
  setWorld(source: WorldSource): void {
    world = compileWorld(source);
  },
  complete(id: Id, arc: Arc, report: (progress: Progress) => void): Answer {
    const start = performance.now();
    return { ...completeArc(world, id, arc, reportingTo(report)), ms: performance.now() - start };
  },
};

export type PlannerApi = typeof planner;
expose(planner);
