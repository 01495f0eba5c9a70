import { CircleHelp, CircleX, LoaderCircle, X } from "lucide-react";
import type { ReactNode } from "react";
import { stopPlanning, usePlanning } from "../store/planning";
import { counted } from "../ui/counted";

/** The planner at work, or its answer when that is not a story. */
export function AnswerBanner(): ReactNode {
  const { progress, answer } = usePlanning();
  if (progress) {
    return (
      <div className="popup working" role="status">
        <LoaderCircle size={16} className="spin" aria-hidden />
        <span className="grow">
          {progress.phase}…{" "}
          <span className="muted">{counted(progress.nodes, "possibility", "possibilities")} tried</span>
        </span>
        <button className="button outlined" onClick={stopPlanning}>
          Cancel
        </button>
      </div>
    );
  }
  if (!answer || answer.status === "complete") return null;
  const title = {
    impossible: "This story is impossible",
    undecided: "The planner could not decide",
    invalid: "Some cards have errors",
  }[answer.status];
  return (
    <div className={`banner ${answer.status}`} role="alert">
      {answer.status === "undecided" ? <CircleHelp size={16} aria-hidden /> : <CircleX size={16} aria-hidden />}
      <div className="grow">
        <strong>{title}</strong>
        <p>{answer.status === "invalid" ? answer.problems[0].message : answer.reason}</p>
      </div>
      <button className="button icon" aria-label="Dismiss" onClick={stopPlanning}>
        <X size={15} aria-hidden />
      </button>
    </div>
  );
}
