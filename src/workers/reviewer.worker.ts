/** Reads the arc on the board, where that would hold up the page. */
import { expose } from "comlink";
import type { World } from "../engine/logic/world";
import type { Id } from "../engine/model/ids";
import type { Arc } from "../engine/model/project";
import {
  type Aftermath,
  aftermathOf,
  type Amendment,
  amendmentOf,
  type Remarks,
  remarksOn,
} from "../engine/story/remarks";
import { type ArcReview, reviewArc } from "../engine/story/review";
import { project, type ShownUpdate, update, world } from "./mirrored-world";

let last: { world: World; arc: Arc; review: ArcReview } | undefined;
let sent: Remarks | undefined;

function reviewOf(changes: ShownUpdate, id: Id): ArcReview {
  update(changes);
  const arc = project().arcs[id];
  if (last?.world !== world() || last.arc !== arc) last = { world: world(), arc, review: reviewArc(world(), id, arc) };
  return last.review;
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
    const review = reviewOf(changes, id).beats.get(beat);
    return review && aftermathOf(world(), review, withFixed);
  },
};

export type ReviewerApi = typeof reviewer;
expose(reviewer);
