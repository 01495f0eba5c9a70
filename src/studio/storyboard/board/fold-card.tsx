import { ChevronsUpDown, CircleX, StickyNote, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import type { Id } from "../../../engine/model/ids";
import type { Beat } from "../../../engine/model/project";
import { type Fold, foldKey } from "../../document/folds";
import { EndingName } from "../../forms/beat-form";
import { useChecks } from "../../jobs/checks";
import { useReview } from "../../jobs/reviews";
import { usePlayback } from "../../run/playback";
import { counted } from "../../ui/counted";
import { toggleFold } from "../../view/view";
import { useArranged } from "../use-folds";

/** What is wrong inside a fold still shows on it. */
export function FoldCard({ arc, fold, beats }: { arc: Id; fold: Fold; beats: Beat[] }): ReactNode {
  const cards = beats.flatMap((beat) => beat.cards.map(({ id }) => id));
  const ids = new Set([...cards, ...beats.map(({ id }) => id)]);
  const remarked = useReview(
    (review) =>
      [...ids].filter((id) => {
        const { unmet = [], errors = [], warnings = [] } = review.cards.get(id) ?? review.beats.get(id) ?? {};
        return unmet.length + errors.length + warnings.length > 0;
      }).length,
  );
  const hasDeadEnd = useChecks(({ deadEnds }) =>
    deadEnds.some(({ about }) => about.arc === arc && about.ids.some((id) => ids.has(id))),
  );
  const isPlaying = usePlayback(({ running }) => running.some(({ card = "" }) => ids.has(card)));
  const notes = Object.values(useArranged(arc, "notes") ?? {}).filter(({ beside = "" }) => ids.has(beside)).length;
  const unfold = (): void => toggleFold(foldKey(arc, fold), false);
  return (
    <div className="fold board-grip" data-playing={isPlaying} onDoubleClick={unfold}>
      <div className="zoom-face">
        <button className="row nokey" data-stop aria-expanded={false} title="Unfold" onClick={unfold}>
          <strong className="grow" dir="auto">
            {fold.label || capitalise(fold.sort)}
          </strong>
          <ChevronsUpDown size={14} aria-hidden />
        </button>
        <p className="muted">
          {capitalise(fold.sort)}, {counted(cards.length, "card")}
        </p>
        {notes > 0 && (
          <p className="note muted">
            <StickyNote size={13} aria-hidden /> {counted(notes, "sticky note")}
          </p>
        )}
        {hasDeadEnd && (
          <p className="note error">
            <CircleX size={13} aria-hidden /> A dead end
          </p>
        )}
        {remarked > 0 && (
          <p className="note need">
            <TriangleAlert size={13} aria-hidden /> {counted(remarked, "remark")}
          </p>
        )}
        {beats.map(
          ({ id, ending }) =>
            ending !== undefined && (
              <p key={id} className="row">
                <EndingName id={ending} />
              </p>
            ),
        )}
      </div>
    </div>
  );
}
