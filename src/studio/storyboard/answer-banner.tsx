import {
  ArrowUpDown,
  CircleHelp,
  CircleX,
  Flag,
  GitBranch,
  LoaderCircle,
  Plus,
  SlidersHorizontal,
  Trash,
  UserRoundPen,
  X,
} from "lucide-react";
import { createElement, type ReactNode } from "react";
import { stopPlanning, takeFix, usePlanning } from "../jobs/planning";
import { useView } from "../view/view";
import { Working } from "./planning/working";

const FIX_ICONS = {
  add: Plus,
  branch: GitBranch,
  reorder: ArrowUpDown,
  recast: UserRoundPen,
  start: Flag,
  rules: SlidersHorizontal,
  remove: Trash,
};

const TITLES = {
  impossible: "This story is impossible",
  undecided: "The planner could not decide",
  invalid: "Some cards have errors",
};

function Fixes(): ReactNode {
  const { fixes, progress } = usePlanning();
  if (!fixes) {
    return (
      progress && (
        <p className="fixes">
          <span className="note muted">
            <LoaderCircle size={14} className="spin" aria-hidden /> Trying out fixes…
          </span>
        </p>
      )
    );
  }
  return (
    <div className="fixes" role="group" aria-label="Fixes">
      <span className="muted">
        {fixes.length > 0 ? "Each of these was checked to work:" : "No single change was found that mends it."}
      </span>
      {fixes.map((fix) => (
        <button key={fix.label} className="note" onClick={() => takeFix(fix)}>
          {createElement(FIX_ICONS[fix.type], { size: 14, "aria-hidden": true })} {fix.label}
        </button>
      ))}
    </div>
  );
}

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
        {answer.status === "impossible" && <Fixes />}
      </div>
      <button className="button icon" aria-label="Dismiss" onClick={stopPlanning}>
        <X size={15} aria-hidden />
      </button>
    </div>
  );
}
