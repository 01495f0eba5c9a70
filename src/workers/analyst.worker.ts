/** Analyses and playtests the interactive story. To cancel, the studio ends the worker. */
import { expose } from "comlink";
import { analyse, type ArcAnalysis } from "../engine/interaction/analysis";
import { playbookOf } from "../engine/interaction/playbook";
import { playtest, type PlaytestReport } from "../engine/play/playtest";
import { project, type ShownUpdate, update, world } from "./mirrored-world";

const REPORT_MS = 120;

const analyst = {
  analyse(changes: ShownUpdate, report: (phase: string) => void): { arcs: ArcAnalysis[]; ms: number } {
    update(changes);
    const start = performance.now();
    return { arcs: analyse(playbookOf(project(), world()), { onPhase: report }), ms: performance.now() - start };
  },
  playtest(changes: ShownUpdate, runs: number, seed: number, report: (done: number) => void): PlaytestReport {
    update(changes);
    let nextReport = 0;
    return playtest(playbookOf(project(), world()), runs, seed, (done): undefined => {
      if (performance.now() < nextReport) return;
      nextReport = performance.now() + REPORT_MS;
      report(done);
    });
  },
};

export type AnalystApi = typeof analyst;
expose(analyst);
