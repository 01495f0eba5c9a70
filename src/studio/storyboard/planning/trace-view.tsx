import { ChevronLeft, ChevronRight, ChevronsRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { RouteWish } from "../../../engine/story/routes";
import type { Trace, TraceEntry } from "../../../engine/story/trace";
import type { Question } from "./asking-modal";
import { PlanGraph } from "./plan-graph";
import { RouteModal } from "./route-modal";

const question =
  (wish: RouteWish | undefined): Question<Trace> =>
  (remote, { id, arc }, report) =>
    remote.trace(id, arc, wish, report);

const routeOf = ({ choices }: Trace): RouteWish => ({ choices });

/** The planner's own terms, which appear nowhere else in the studio. */
const TERMS: Record<TraceEntry["type"], [name: string, tone?: "good" | "need" | "error" | "planner"]> = {
  begin: ["First plan"],
  cast: ["Binding"],
  reuse: ["Causal link"],
  insert: ["New event", "planner"],
  way: ["Disjunction"],
  threat: ["Threat", "need"],
  demote: ["Demotion", "need"],
  promote: ["Promotion", "need"],
  disarm: ["Confrontation", "need"],
  unsettled: ["Dead end", "error"],
  unmet: ["Dead end", "error"],
  "too-long": ["Too long", "error"],
  unplayable: ["Dead end", "error"],
  backtrack: ["Backtrack"],
  complete: ["Complete", "good"],
};

function Term({ type }: Pick<TraceEntry, "type">): ReactNode {
  return <span className={`badge term ${TERMS[type][1] ?? ""}`}>{TERMS[type][0]}</span>;
}

/** It comes before the steps, so that nobody goes through them all in search of a plan. */
function WithoutPlan({ why, deadEnd, instead }: NonNullable<Trace["withoutPlan"]>): ReactNode {
  return (
    <div className="section boxed" role="note" aria-label="Why there is no plan">
      <p>
        <strong>This planner reaches no plan here.</strong> {why} {deadEnd}
      </p>
      <p>{instead}</p>
    </div>
  );
}

function Stepper({ entries, isCutShort }: Trace): ReactNode {
  const [at, setAt] = useState(0);
  const current = useRef<HTMLButtonElement>(null);
  const next = useRef<HTMLButtonElement>(null);
  useEffect(() => void current.current?.scrollIntoView({ block: "nearest" }), [at]);
  useEffect(() => next.current?.focus(), []);
  const go = (index: number): void => setAt(Math.max(0, Math.min(entries.length - 1, index)));
  const nextOf = (type: TraceEntry["type"]): number => entries.findIndex((entry, i) => i > at && entry.type === type);
  function onKeyDown(event: KeyboardEvent): void {
    const step = /^Arrow(Down|Right)$/.test(event.key) ? 1 : /^Arrow(Up|Left)$/.test(event.key) ? -1 : 0;
    if (step === 0) return;
    event.preventDefault();
    go(at + step);
  }
  const entry = entries[at];
  return (
    <div className="trace" onKeyDown={onKeyDown}>
      <ol className="scroll" aria-label="The planner's steps">
        {entries.map(({ type, text }, i) => (
          <li key={i}>
            <button
              ref={i === at ? current : undefined}
              className="row"
              tabIndex={i === at ? 0 : -1}
              aria-current={i === at}
              onClick={() => go(i)}
            >
              <Term type={type} /> <span className="grow">{text}</span>
            </button>
          </li>
        ))}
        {isCutShort && <li className="muted">The search was stopped here, with choices left to try.</li>}
      </ol>
      <div className="pane">
        <div className="row wrap">
          <button className="button outlined" aria-disabled={at === 0} onClick={() => go(at - 1)}>
            <ChevronLeft size={16} aria-hidden /> Back
          </button>
          <button
            ref={next}
            className="button primary"
            aria-disabled={at === entries.length - 1}
            onClick={() => go(at + 1)}
          >
            Next <ChevronRight size={16} aria-hidden />
          </button>
          {(
            [
              ["threat", "Next threat"],
              ["complete", "Next complete plan"],
            ] as const
          ).map(([type, label]) => (
            <button
              key={type}
              className="button plain"
              aria-disabled={nextOf(type) < 0}
              onClick={() => nextOf(type) >= 0 && go(nextOf(type))}
            >
              <ChevronsRight size={16} aria-hidden /> {label}
            </button>
          ))}
          <span className="grow" />
          <span className="muted">
            Step {at + 1} of {entries.length}
          </span>
        </div>
        <p className="narration" role="status">
          <Term type={entry.type} /> {entry.text}
        </p>
        <PlanGraph entry={entry} />
        <p className="muted">
          A dashed circle is an open condition, and a tick a linked one. Solid arrows are causal links; dashed ones only
          put steps in order. Needs that no event can change are settled by the cast, and are not shown.
        </p>
      </div>
    </div>
  );
}

export function TraceView(): ReactNode {
  return (
    <RouteModal
      title="How the partial-order planner works on this story"
      className="full"
      question={question}
      routeOf={routeOf}
    >
      {(trace) => (
        <>
          {trace.withoutPlan && <WithoutPlan {...trace.withoutPlan} />}
          {trace.entries.length > 0 && <Stepper {...trace} />}
        </>
      )}
    </RouteModal>
  );
}
