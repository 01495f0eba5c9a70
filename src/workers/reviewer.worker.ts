/** Reads the arc on the board, where that would hold up the page. */
import { expose } from "comlink";
import { type Move, type ReadThrough, readThrough, type Start } from "../engine/conversation/read-through";
import type { Id } from "../engine/model/ids";
import { type Aftermath, aftermathOf } from "../engine/story/aftermath";
import { factsChangedBeside } from "../engine/story/elsewhere";
import { flowOf } from "../engine/story/flow";
import { type Amendment, amendmentOf, type Remarks, remarksOn } from "../engine/story/remarks";
import { type ArcReview, reviewArc } from "../engine/story/review";
import { type Passed, reportOnRoute, type RouteReport, routesTo } from "../engine/story/route-report";
import type { RouteWish } from "../engine/story/routes";
import { project, type ShownUpdate, update, world } from "./mirrored-world";

let sent: Remarks | undefined;

function reviewOf(changes: ShownUpdate, id: Id): ArcReview {
  update(changes);
  const arc = project().arcs[id];
  return reviewArc(world(), id, arc, factsChangedBeside(project(), world(), id));
}

const reviewer = {
  /** What has changed since its last answer. */
  remarks(changes: ShownUpdate, id: Id): Amendment {
    const before = sent;
    const remarks = remarksOn(reviewOf(changes, id));
    sent = remarks;
    return amendmentOf(before, remarks);
  },
  aftermath(changes: ShownUpdate, id: Id, beat: Id, withFixed: boolean): Aftermath | undefined {
    update(changes);
    return aftermathOf(flowOf(world(), id, project().arcs[id]), beat, withFixed);
  },
  route(changes: ShownUpdate, id: Id, wish: RouteWish): RouteReport {
    update(changes);
    return reportOnRoute(flowOf(world(), id, project().arcs[id]), wish);
  },
  routesTo(changes: ShownUpdate, id: Id, beat: Id): Passed | undefined {
    update(changes);
    return routesTo(flowOf(world(), id, project().arcs[id]), beat);
  },
  readThrough(changes: ShownUpdate, id: Id, start: Start, moves: Move[]): ReadThrough {
    update(changes);
    return readThrough(flowOf(world(), id, project().arcs[id]), start, moves);
  },
};

export type ReviewerApi = typeof reviewer;
expose(reviewer);
