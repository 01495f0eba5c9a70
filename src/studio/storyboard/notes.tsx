import {
  CircleDashed,
  CircleHelp,
  CircleX,
  CornerDownRight,
  Footprints,
  Lightbulb,
  type LucideIcon,
  TriangleAlert,
} from "lucide-react";
import { memo, type ReactNode } from "react";
import { capitalise } from "../../engine/logic/describe";
import { isJunction } from "../../engine/model/arcs";
import type { Id } from "../../engine/model/ids";
import type { Problem } from "../../engine/model/problem";
import type { Arc, Beat } from "../../engine/model/project";
import type { CardReview } from "../../engine/story/review";
import { useDeadEndAt, useLateWarningsAt } from "../jobs/checks";
import { useIgnorance, useReasons } from "../jobs/motives";
import { useBeatRemarks, useCardRemarks } from "../jobs/reviews";
import { currentStory, useOfShape } from "../jobs/story";

interface Props
  extends Partial<Pick<CardReview, "moves" | "why" | "warnings" | "isIdle">>, Pick<CardReview, "unmet" | "errors"> {
  mostNeeds?: number;
  deadEnd?: Problem;
  /** Remarks on motives, which are no fault. */
  doubts?: string[];
  because?: string[];
}

/** It says where the story goes, or has a note, and so has its remarks with those. */
export const hasJunction = (beat: Beat): boolean => isJunction(beat) || Boolean(beat.note);

export const noReasonFor = (name: string, isInserted: boolean): string =>
  isInserted
    ? `${name} seems to have no reason for this now. Complete again.`
    : `No reason was found for ${name} to do this.`;

export const IDLE = "No route plays this.";

function Item({
  tone,
  icon: Icon,
  text,
  title = text,
}: {
  tone: string;
  icon: LucideIcon;
  text: string;
  title?: string;
}): ReactNode {
  return (
    <li className={`note ${tone}`} title={title}>
      <Icon size={13} aria-hidden /> <span>{text}</span>
    </li>
  );
}

/** What there is to say about a card, besides what happens on it. The gravest comes first, for where only one fits. */
export function Notes({
  moves = [],
  why,
  unmet,
  errors,
  warnings = [],
  isIdle,
  deadEnd,
  doubts = [],
  because = [],
  mostNeeds = Infinity,
}: Props): ReactNode {
  const hidden = unmet.length > mostNeeds + 1 ? unmet.length - mostNeeds : 0;
  return (
    <ul className="notes">
      {deadEnd?.sort === "undecided" && (
        <Item tone="need" icon={CircleHelp} text="Undecided: this may be a dead end." title={deadEnd.message} />
      )}
      {deadEnd && deadEnd.sort !== "undecided" && (
        <Item
          tone="error"
          icon={CircleX}
          text="A dead end. Complete says why, and offers fixes."
          title={deadEnd.message}
        />
      )}
      {errors.map((error, i) => (
        <Item key={`error ${i}`} tone="error" icon={CircleX} text={error} />
      ))}
      {isIdle && <Item tone="need" icon={CircleDashed} text={IDLE} />}
      {warnings.map((warning, i) => (
        <Item key={`warning ${i}`} tone="need" icon={TriangleAlert} text={warning} />
      ))}
      {unmet.slice(0, unmet.length - hidden).map((need, i) => (
        <Item key={`need ${i}`} tone="need" icon={TriangleAlert} text={`Needs: ${need}`} />
      ))}
      {hidden > 0 && <li className="note need more">and {hidden} more needs</li>}
      {doubts.map((doubt) => (
        <Item key={doubt} tone="muted" icon={CircleHelp} text={capitalise(doubt)} />
      ))}
      {why && <Item tone="planner" icon={CornerDownRight} text={capitalise(why)} />}
      {because.map((text) => (
        <Item key={text} tone="planner" icon={Lightbulb} text={text} />
      ))}
      {moves.map((move, i) => (
        <Item key={i} tone="muted" icon={Footprints} text={`First ${move}`} />
      ))}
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
  const reasons = useReasons(card);
  const flags = useIgnorance(card);
  const isInserted = own.why !== undefined;
  return (
    <Notes
      {...own}
      isIdle={own.isIdle && beat.warnings.length === 0}
      unmet={[...own.unmet, ...beat.unmet]}
      errors={[...own.errors, ...beat.errors]}
      warnings={[...own.warnings, ...beat.warnings, ...flags]}
      because={isInserted ? reasons.flatMap(({ because }) => because ?? []) : []}
      doubts={reasons.flatMap(({ name, because }) => (because ? [] : noReasonFor(name, isInserted)))}
      deadEnd={deadEnd ?? beat.deadEnd}
      mostNeeds={mostNeeds}
    />
  );
});

export function BeatNotes({ beat, mostNeeds }: { beat: Id; mostNeeds?: number }): ReactNode {
  return <Notes {...useBeatNotes(beat)} mostNeeds={mostNeeds} />;
}
