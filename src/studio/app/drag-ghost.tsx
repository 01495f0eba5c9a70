import { Ban, Check } from "lucide-react";
import type { ReactNode } from "react";
import { useDrag } from "../ui/drag";
import { usePageMark } from "../ui/page-mark";

/** What is being dragged, and what dropping it here would do or why it cannot be done. */
export function DragGhost(): ReactNode {
  const { ghost, pointer, verdict } = useDrag();
  usePageMark("is-dragging", pointer !== undefined);
  if (!pointer) return null;
  return (
    <div className="popup drag-ghost" style={{ translate: `${pointer.x + 14}px ${pointer.y + 16}px` }}>
      <strong className="row">{ghost}</strong>
      {verdict && (
        <p className={`note ${verdict.fits ? "good" : "error"}`}>
          {verdict.fits ? <Check size={13} aria-hidden /> : <Ban size={13} aria-hidden />}
          {verdict.text}
        </p>
      )}
    </div>
  );
}
