import { proxy } from "comlink";
import { CircleCheck, CircleHelp, CircleX, LoaderCircle } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Counterexample, Verdict } from "../../../engine/detail/consistency";
import type { Progress } from "../../../engine/logic/grounding/budget";
import { WORLD_PARTS } from "../../../engine/logic/world";
import type { CheckerApi } from "../../../workers/checker.worker";
import { useWorld } from "../../document/derived";
import { NumberField } from "../../forms/fields";
import { RowLink } from "../../forms/row-link";
import { WorkerLink, WorkerStopped } from "../../jobs/worker-link";
import { counted } from "../../ui/counted";
import { reportFailure } from "../../view/notices";

const USUAL_BOUND = 2000;
const HIGHEST_BOUND = 1_000_000;

/** A worker of its own, so that it can be stopped without holding up the list of problems. */
const checker = new WorkerLink<CheckerApi>(
  () => new Worker(new URL("../../../workers/checker.worker.ts", import.meta.url), { type: "module" }),
);

function Example({
  level,
  example: { path, step, event, unmet },
}: {
  level: number;
  example: Counterexample;
}): ReactNode {
  return (
    <div className="counterexample">
      <ol aria-label="Counterexample">
        {path.map((caption, i) => (
          <li key={i}>{caption}</li>
        ))}
        <li>
          <strong>{step}</strong>
        </li>
      </ol>
      <p>
        {path.length > 0 ? `Once the others have happened at level ${level + 1}, level` : "From the start, level"}{" "}
        {level} allows the last, but no series of events at level {level + 1} has its outcome.
        {unmet !== undefined && ` There it needs that ${unmet}.`}
        {path.length > 0 &&
          " A refinement can avoid this only by changing the earlier steps, and so only if they were not seen."}
      </p>
      <RowLink row={{ table: "events", id: event }} />
    </div>
  );
}

function textOf(verdict: Verdict): string {
  const states = counted(verdict.states, "state");
  switch (verdict.status) {
    case "consistent":
      return verdict.states === 0
        ? "They differ in no event that both have."
        : `Every step can be reproduced, in all ${states}.`;
    case "bounded":
      return `No counterexample was found in the ${states} nearest to the start. Beyond those, there may be one.`;
    case "inconsistent":
      return "A step cannot be reproduced.";
    case "undecided":
      return verdict.reason;
  }
}

export function CheckPanel(): ReactNode {
  const world = useWorld();
  const [bound, setBound] = useState(USUAL_BOUND);
  const [progress, setProgress] = useState<Progress>();
  const [answer, setAnswer] = useState<{ world: typeof world; verdicts: Verdict[] }>();
  useEffect(() => () => checker.stop(), []);

  async function check(): Promise<void> {
    let isRunning = true;
    setAnswer(undefined);
    setProgress({ phase: "Starting", nodes: 0 });
    const report = proxy((next: Progress) => void (isRunning && setProgress(next)));
    try {
      const changes = checker.updateFor(WORLD_PARTS);
      setAnswer({
        world,
        verdicts: await checker.call<Verdict[]>((remote) => remote.checkLevels(changes, bound, report)),
      });
    } catch (error) {
      if (!(error instanceof WorkerStopped)) reportFailure("The levels could not be checked", error);
    }
    isRunning = false;
    setProgress(undefined);
  }

  const verdicts = answer?.world === world ? answer.verdicts : undefined;
  return (
    <div className="scroll lanes-pane">
      <p className="muted">
        A level is a fair abstraction if whatever can happen in it can also be brought about at the next.
      </p>
      <div className="row wrap">
        <button className="button outlined" onClick={progress ? () => checker.stop() : () => void check()}>
          {progress ? "Cancel" : "Check the levels"}
        </button>
        in the nearest
        <NumberField
          label="States to search"
          value={bound}
          least={1}
          most={HIGHEST_BOUND}
          step={500}
          isWhole
          onChange={setBound}
        />
        states
        {progress && (
          <span className="row muted" role="status">
            <LoaderCircle size={14} className="spin" aria-hidden /> {progress.phase}: {counted(progress.nodes, "state")}
          </span>
        )}
      </div>
      {verdicts?.length === 0 && (
        <p role="status">Everything in this world exists at every level, so there is nothing to check.</p>
      )}
      {verdicts?.map((verdict) => {
        const { level, status } = verdict;
        const Icon = status === "inconsistent" ? CircleX : status === "consistent" ? CircleCheck : CircleHelp;
        return (
          <div key={level} className="level-verdict" data-status={status} role="status">
            <Icon size={15} aria-hidden />
            <div>
              <strong>
                Level {level} against level {level + 1}.
              </strong>{" "}
              {textOf(verdict)}
              {verdict.status === "inconsistent" && <Example level={level} example={verdict.counterexample} />}
            </div>
          </div>
        );
      })}
    </div>
  );
}
