import { expose } from "comlink";
import type { Limits, Progress } from "../engine/logic/grounding/budget";
import { authoredPart } from "../engine/model/arcs";
import { withLastingIds } from "../engine/model/board-ids";
import type { Id } from "../engine/model/ids";
import type { Arc } from "../engine/model/project";
import { alternativesFor } from "../engine/story/alternatives";
import { completeArc, type Completion } from "../engine/story/complete";
import type { Explanation } from "../engine/story/explain";
import { fixesFor } from "../engine/story/find-fixes";
import type { Fix } from "../engine/story/fix";
import { worldFor } from "../engine/story/flow";
import { waysToMotivate } from "../engine/story/motives/give-reason";
import { type KnowledgeChart, whoKnowsWhat } from "../engine/story/motives/outlook";
import { lineScript, ownScript, type RouteWish } from "../engine/story/routes";
import { type Trace, traceArc } from "../engine/story/trace";
import { writeOutline } from "../formats/outline/write-outline";
import { type Exported, writePddl } from "../formats/pddl/write-pddl";
import { project, update, world } from "./mirrored-world";

export type Answer = Completion & { ms: number };

export type Report = (progress: Progress) => void;

const REPORT_EVERY_MS = 100;
const WARM_UP_MS = 500;
const WARM_UP_ROUNDS = 6;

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

const lastingIn =
  (arc: Arc) =>
  (fix: Fix): Fix =>
    "arc" in fix && fix.arc ? { ...fix, arc: withLastingIds(arc, fix.arc) } : fix;

/** There is no way to cancel from here: the studio ends the worker and starts another. */
const planner = {
  update,
  /** Completes an arc for a moment and throws the answers away, so that the first real one meets compiled code. */
  warmUp(id: Id): void {
    const until = performance.now() + WARM_UP_MS;
    const isOver = (): boolean => performance.now() > until;
    for (let round = 0; round < WARM_UP_ROUNDS && !isOver(); round++)
      completeArc(world(), id, authoredPart(project().arcs[id]), { onProgress: isOver });
  },
  complete(id: Id, arc: Arc, report: Report): Answer {
    const start = performance.now();
    const answer = completeArc(world(), id, arc, reportingTo(report));
    const ms = performance.now() - start;
    return answer.status === "complete" ? { ...answer, arc: withLastingIds(arc, answer.arc), ms } : { ...answer, ms };
  },
  fixes: (id: Id, arc: Arc, why: Explanation, report: Report): Fix[] =>
    fixesFor(world(), id, arc, why, reportingTo(report)).map(lastingIn(arc)),

  motivate: (id: Id, who: Id, card: Id | undefined, report: Report): Fix[] =>
    waysToMotivate(project(), world(), id, who, card, reportingTo(report)).map(lastingIn(project().arcs[id])),

  knowledge: (id: Id, arc: Arc, wish: RouteWish): KnowledgeChart => whoKnowsWhat(world(), id, arc, wish),

  alternatives: (id: Id, arc: Arc, report: Report): Arc[] =>
    alternativesFor(world(), id, arc, reportingTo(report)).map((each) => withLastingIds(arc, each)),

  trace: (id: Id, arc: Arc, wish: RouteWish | undefined, report: Report): Trace =>
    traceArc(world(), id, arc, reportingTo(report), wish),

  outline: (id: Id, arc: Arc, wish: RouteWish): string =>
    writeOutline(world(), arc, lineScript(world(), id, arc, wish)),

  pddl: (id: Id, arc: Arc, wish: RouteWish, title: string): Exported =>
    writePddl(worldFor(world(), id, arc), ownScript(lineScript(world(), id, arc, wish, true)), title),
};

export type PlannerApi = typeof planner;
expose(planner);
