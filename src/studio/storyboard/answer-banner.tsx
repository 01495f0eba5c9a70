import { CircleHelp, CircleX, X } from "lucide-react";
import type { ReactNode } from "react";
import { stopPlanning, usePlanning } from "../jobs/planning";
import { useView } from "../view/view";
import { FixList } from "./fix-list";
import { Working } from "./planning/working";

const TITLES = {
  impossible: "This story is impossible",
  undecided: "The planner could not decide",
  invalid: "Some cards have errors",
};

/** The planner at work, or its answer when that is not a story. */
export function AnswerBanner(): ReactNode {
  const { progress, answer } = usePlanning();
  const hasDialog = useView(({ dialog }) => dialog !== undefined);
  if (progress && !answer && !hasDialog) return <Working className="popup working" onCancel={stopPlanning} />;
  if (!answer || answer.status === "complete") return null;
  return (
    <div className={`banner ${answer.status}`}>
      {answer.status === "undecided" ? <CircleHelp size={16} aria-hidden /> : <CircleX size={16} aria-hidden />}
      <div className="grow">
        <div role="alert">
          <strong>{TITLES[answer.status]}</strong>
          <p>{answer.status === "invalid" ? answer.problems[0].message : answer.reason}</p>
        </div>
        <FixList />
      </div>
      <button className="button icon" aria-label="Dismiss" onClick={stopPlanning}>
        <X size={15} aria-hidden />
      </button>
    </div>
  );
}
