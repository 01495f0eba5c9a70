import {
  ArrowUpDown,
  Coins,
  Drama,
  Flag,
  GitBranch,
  Heart,
  LoaderCircle,
  Plus,
  SlidersHorizontal,
  Sword,
  Trash,
  UserRoundPen,
} from "lucide-react";
import { createElement, type ReactNode } from "react";
import { takeFix, usePlanning } from "../jobs/planning";

const FIX_ICONS = {
  add: Plus,
  branch: GitBranch,
  reorder: ArrowUpDown,
  recast: UserRoundPen,
  start: Flag,
  rules: SlidersHorizontal,
  remove: Trash,
  want: Heart,
  threat: Sword,
  bribe: Coins,
  lie: Drama,
};

/** The fixes that the planner last found, or is looking for. */
export function FixList(): ReactNode {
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
