/** Why a trace has come to no plan, and what Complete makes of the same story, in words. */
import { cardsOf } from "../model/arcs";
import type { Completion } from "./complete";

const DEAD_ENDS = ["unsettled", "unmet", "too-long", "unplayable"];

const METHODS = {
  "plan-space": "with this same planner, by trying the shortest plans first",
  "state-space": "with state-space search instead, which plays events forwards from the start",
  "route-by-route": "route by route, and turns to state-space search wherever this planner gives up",
};

/** Undefined if it has met none. */
export function commonestDeadEnd(entries: { type: string; text: string }[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { type, text } of entries) if (DEAD_ENDS.includes(type)) counts.set(text, (counts.get(text) ?? 0) + 1);
  const most = [...counts].sort((a, b) => b[1] - a[1]).at(0);
  return most && `${most[1] > 1 ? `Its commonest dead end, met ${most[1]} times` : "Its first dead end"}: ${most[0]}`;
}

export function describeCompletion(completion: Completion): string {
  switch (completion.status) {
    case "complete": {
      const added = cardsOf(completion.arc).filter(({ origin }) => origin).length;
      return `Complete finds a story ${METHODS[completion.method]}. It adds ${added} ${added === 1 ? "event" : "events"}.`;
    }
    case "impossible":
      return `Complete proves that the story is impossible. ${completion.reason}`;
    case "undecided":
      return `Complete goes on with state-space search, and cannot decide either. ${completion.reason}`;
    case "invalid":
      return `Complete stops at an error. ${completion.problems[0].message}`;
  }
}
