import { CircleDashed, CircleHelp, CircleX, CornerDownRight, Footprints, TriangleAlert } from "lucide-react";
import { memo, type ReactNode } from "react";
import { capitalise } from "../../engine/logic/describe";
import type { Id } from "../../engine/model/ids";
import type { Problem } from "../../engine/model/problem";
import type { Arc, Beat } from "../../engine/model/project";
import type { CardReview } from "../../engine/story/review";
import { useDeadEndAt, useLateWarningsAt } from "../jobs/checks";
import { useBeatRemarks, useCardRemarks } from "../jobs/reviews";
import { currentStory, useOfShape } from "../jobs/story";
import { hasJunction } from "./layout";

interface Props
  extends Partial<Pick<CardReview, "moves" | "why" | "warnings" | "isIdle">>, Pick<CardReview, "unmet" | "errors"> {
  mostNeeds?: number;
  deadEnd?: Problem;
}

export const IDLE = "No route plays this.";

/** What there is to say about a card, besides what happens on it. */
export function Notes({
  moves = [],
  why,
  unmet,
  errors,
  warnings = [],
  isIdle,
  deadEnd,
  mostNeeds = Infinity,
}: Props): ReactNode {
  const hidden = unmet.length > mostNeeds + 1 ? unmet.length - mostNeeds : 0;
  return (
    <ul className="notes">
      {moves.map((move, i) => (
        <li key={i} className="note muted">
          <Footprints size={13} aria-label="A move that the planner added" /> First {move}
        </li>
      ))}
      {why && (
        <li className="note planner">
          <CornerDownRight size={13} aria-hidden /> {capitalise(why)}
        </li>
      )}
      {deadEnd && (
        <li className={`note ${deadEnd.sort === "undecided" ? "need" : "error"}`} title={deadEnd.message}>
          {deadEnd.sort === "undecided" ? <CircleHelp size={13} aria-hidden /> : <CircleX size={13} aria-hidden />}{" "}
          {deadEnd.sort === "undecided"
            ? "Undecided: this may be a dead end."
            : "A dead end. Complete says why, and offers fixes."}
        </li>
      )}
      {isIdle && (
        <li className="note need">
          <CircleDashed size={13} aria-hidden /> {IDLE}
        </li>
      )}
      {warnings.map((warning, i) => (
        <li key={`warning ${i}`} className="note need">
          <TriangleAlert size={13} aria-hidden /> {warning}
        </li>
      ))}
      {errors.map((error, i) => (
        <li key={`error ${i}`} className="note error">
          <CircleX size={13} aria-hidden /> {error}
        </li>
      ))}
      {unmet.slice(0, unmet.length - hidden).map((need, i) => (
        <li key={`need ${i}`} className="note need">
          <TriangleAlert size={13} aria-hidden /> Needs: {need}
        </li>
      ))}
      {hidden > 0 && <li className="note need more">and {hidden} more needs</li>}
    </ul>
  );
}

const hosted = new WeakMap<Arc, Map<Id, Id>>();

/** A beat that has no box of its own has its remarks on its first card. */
function beatHostedBy(arc: Arc, card: Id): Id | undefined {
  const isHosted = (beat: Beat): boolean => beat.cards.length > 0 && beat.until === undefined && !hasJunction(beat);
  const beats = hosted.get(arc) ?? new Map(arc.beats.filter(isHosted).map(({ id, cards }) => [cards[0].id, id]));
  hosted.set(arc, beats);
  return beats.get(card);
}

function useBeatNotes(beat: Id): Props & { warnings: string[] } {
  const { id } = currentStory();
  const remarks = useBeatRemarks(beat);
  const ofWays = remarks.ofWays.map(({ message }) => message);
  const warnings = [...new Set([...remarks.warnings, ...ofWays, ...useLateWarningsAt(id, beat)])];
  return { ...remarks, warnings, deadEnd: useDeadEndAt(id, beat) };
}

export const CardNotes = memo(function CardNotes({ card, mostNeeds }: { card: Id; mostNeeds?: number }): ReactNode {
  const own = useCardRemarks(card);
  const deadEnd = useDeadEndAt(currentStory().id, card);
  const beat = useBeatNotes(useOfShape(({ arc }) => beatHostedBy(arc, card)) ?? "");
  return (
    <Notes
      {...own}
      isIdle={own.isIdle && beat.warnings.length === 0}
      unmet={[...own.unmet, ...beat.unmet]}
      errors={[...own.errors, ...beat.errors]}
      warnings={[...own.warnings, ...beat.warnings]}
      deadEnd={deadEnd ?? beat.deadEnd}
      mostNeeds={mostNeeds}
    />
  );
});

export function BeatNotes({ beat, mostNeeds }: { beat: Id; mostNeeds?: number }): ReactNode {
  return <Notes {...useBeatNotes(beat)} mostNeeds={mostNeeds} />;
}
