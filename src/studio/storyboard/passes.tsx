import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { type Id, lookup } from "../../engine/model/ids";
import { useIsStale, usePlaytests } from "../jobs/analyst";

/** How often the last playtests passed a beat, or came to an ending. Nothing where they did not play this arc. */
export function Passes({ arc, beat = "", ending }: { arc: Id; beat?: Id; ending?: Id }): ReactNode {
  const report = usePlaytests(({ found }) => found);
  const own = lookup(report?.passed, arc);
  const count =
    ending === undefined ? lookup(own, beat) : own && (report?.endings.find(({ id }) => id === ending)?.runs ?? 0);
  return (
    report &&
    count !== undefined && (
      <Share count={count} runs={report.runs} verb={ending === undefined ? "passed here" : "came to this ending"} />
    )
  );
}

function Share({ count, runs, verb }: { count: number; runs: number; verb: string }): ReactNode {
  const isStale = useIsStale();
  const percent =
    count === 0 || count === runs ? (100 * count) / runs : Math.min(99, Math.max(1, Math.round((100 * count) / runs)));
  const title = `${count} of ${runs} playtests ${verb}${isStale ? ", before the last edits" : ""}`;
  return (
    <span className="passes" role="img" aria-label={title} title={title} data-never={count === 0} data-stale={isStale}>
      <Bot size={12} aria-hidden /> {percent}%
    </span>
  );
}
