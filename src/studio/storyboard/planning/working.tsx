import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { usePlanning } from "../../jobs/planning";
import { counted } from "../../ui/counted";

export function Working({ className, onCancel }: { className: string; onCancel: () => void }): ReactNode {
  const progress = usePlanning((planning) => planning.progress);
  return (
    progress && (
      <div className={className} role="status">
        <LoaderCircle size={16} className="spin" aria-hidden />
        <span className="grow">
          {progress.phase}…{" "}
          <span className="muted">{counted(progress.nodes, "possibility", "possibilities")} tried</span>
        </span>
        <button className="button outlined" onClick={onCancel}>
          Cancel
        </button>
      </div>
    )
  );
}
