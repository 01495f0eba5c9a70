import { expose } from "comlink";
import { checkDeadEnds, checkReach, type SlowProblem } from "../engine/checks/arcs";
import { checkProject } from "../engine/checks/check";
import { type Note, notesOn } from "../engine/checks/notes";
import type { Estimate } from "../engine/controllers/routine/observations";
import { checkLevels, type Verdict } from "../engine/detail/consistency";
import { viewingOf } from "../engine/detail/observability";
import { Budget, type Progress } from "../engine/logic/grounding/budget";
import { lifeOptionsOf } from "../engine/model/life-options";
import type { Problem } from "../engine/model/problem";
import { estimateAll } from "../engine/simulation/estimate";
import { project, type ShownUpdate, update, world } from "./mirrored-world";

export interface Findings {
  /** Errors first. Only so many for each table are listed. */
  problems: Problem[];
  notes: Note[];
  unlisted: number;
}

const MOST_A_TABLE = 200;
const REPORT_MS = 150;

const checker = {
  check(changes: ShownUpdate): Findings {
    update(changes);
    const all = checkProject(project(), world()).sort(
      (a, b) => Number(b.severity === "error") - Number(a.severity === "error"),
    );
    const counts = new Map<string, number>();
    const problems = all.filter(({ place }) => {
      // Each arc counts as a table, so that none looks whole for want of room.
      const table = place.split(".", place.startsWith("arcs.") ? 2 : 1).join();
      return (counts.set(table, (counts.get(table) ?? 0) + 1).get(table) ?? 0) <= MOST_A_TABLE;
    });
    return { problems, notes: notesOn(project(), world()), unlisted: all.length - problems.length };
  },
  deadEnds(changes: ShownUpdate): SlowProblem[] {
    update(changes);
    return checkDeadEnds(project(), world());
  },
  unreached(changes: ShownUpdate): SlowProblem[] {
    update(changes);
    return checkReach(project(), world());
  },
  estimate(changes: ShownUpdate, report: (share: number) => void): Record<string, Estimate> {
    update(changes);
    return estimateAll(world(), { ...viewingOf(project(), world().space), life: lifeOptionsOf(project()) }, report);
  },
  checkLevels(changes: ShownUpdate, bound: number, report: (progress: Progress) => void): Verdict[] {
    update(changes);
    let nextReport = 0;
    function onProgress(progress: Progress): undefined {
      if (performance.now() < nextReport) return;
      nextReport = performance.now() + REPORT_MS;
      report(progress);
    }
    return checkLevels(world(), bound, new Budget({ onProgress }));
  },
};

export type CheckerApi = typeof checker;
expose(checker);
