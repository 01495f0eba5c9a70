import { type NodeProps } from "@xyflow/react";
import { Flag, Link2, PencilLine, Play, Sparkles } from "lucide-react";
import { memo, type ReactNode } from "react";
import { conditionInWords } from "../../../engine/conversation/directions";
import { hasBraces } from "../../../engine/dialogue/braces";
import { type Id, lookup } from "../../../engine/model/ids";
import type { Card } from "../../../engine/model/project";
import { capitalise } from "../../../engine/writing/letter-case";
import { useDetail } from "../../chart/zoom";
import { castRole } from "../../commands/board-edits";
import { commands } from "../../commands/commands";
import { editEventOf } from "../../commands/navigation";
import { useShownWorld } from "../../document/shown-world";
import { useCard } from "../../document/use-record";
import { BraceFault } from "../../forms/brace-fault";
import { usePlanning } from "../../jobs/planning";
import { useCardRemarks } from "../../jobs/reviews";
import { usePlayback } from "../../run/playback";
import { beginDrag, useDropZone, type Verdict } from "../../ui/drag";
import { NamedIcon } from "../../ui/named-icon";
import { beginTyping } from "../../view/caret";
import { select, useView } from "../../view/view";
import { BeatNotes, CardNotes } from "../notes";
import { Slot, type SlotProps, verdictOn } from "../slot";
import { FailsBadge, NeededBadge, Remark, Said, SetsNote, StatusBadge, wordsOn } from "../writing/card-words";
import { type CardNodeType, type ConditionNodeType, sentenceId } from "./nodes";
import { Still } from "./still";
import { isOnCard } from "./ties";

const MOST_LINES = 12;

/** Whether the card is part of why the story is impossible. */
function useBlame(id: string): "stuck" | "cause" | undefined {
  return usePlanning(({ answer }) => {
    if (answer?.status !== "impossible") return undefined;
    return answer.cards.includes(id) ? "stuck" : answer.causes.includes(id) ? "cause" : undefined;
  });
}

function CardFace({ card }: { card: Card }): ReactNode {
  const world = useShownWorld();
  const operator = world.operators.get(card.event ?? "");
  const { caption, said, sets } = wordsOn(world, card);
  const texts = [card.text ?? "", ...(card.lines ?? []).map(({ text }) => text)];
  const isDraft = card.event === undefined;
  const slots = operator?.roles.map((_, slot): SlotProps => ({ world, card, operator, slot })) ?? [];
  const isPlaying = usePlayback(({ running }) => running.some((event) => event.card === card.id));
  const isAside = useView(({ selection }) => selection.type === "entity" && !isOnCard(card, selection.id));
  const blame = useBlame(card.id);
  const detail = useDetail();
  const { isIdle } = useCardRemarks(card.id);

  // A portrait dropped on the card at large goes to its first open slot that fits.
  const roleOf = ({ operator: { roles }, slot }: SlotProps): string => roles[slot].id;
  const slotFor = (id: string): SlotProps | undefined =>
    slots.find((slot) => !lookup(card.cast, roleOf(slot)) && verdictOn(slot, id).fits);
  const zone = useDropZone({
    accepts: ["entity"],
    over(id): Verdict {
      const slot = slotFor(id);
      return slot ? verdictOn(slot, id) : { fits: false, text: "No open slot on this card fits." };
    },
    drop(id) {
      const slot = slotFor(id);
      if (slot) castRole(card.id, roleOf(slot), id);
    },
  });

  return (
    <article
      ref={zone}
      className="card zoom-face"
      data-origin={card.origin ?? "author"}
      data-playing={isPlaying}
      data-aside={isAside}
      data-blame={blame}
      data-draft={isDraft}
      data-idle={isIdle}
      data-fails={card.fails}
      title={
        detail === "everything"
          ? undefined
          : [caption, ...said.map(({ name, text }) => (name ? `${name}: ${text}` : text))].join("\n").trim()
      }
    >
      <div className="marks">
        {blame && <span className="badge blame">{blame === "stuck" ? "Stuck" : "Cause"}</span>}
        <FailsBadge fails={card.fails} />
        <NeededBadge needed={card.needed} />
        <StatusBadge status={card.status} />
        {card.origin && (
          <span className="badge planner">
            <Sparkles size={10} aria-hidden /> <span>Added</span>
          </span>
        )}
      </div>
      {/* On a small card, the focus scrolls to a slot that does not fit. */}
      <div className="picture" onBlur={({ currentTarget }) => currentTarget.scrollTo(0, 0)}>
        {!isDraft && detail !== "shape" && <Still card={card.id} />}
        <header
          className="row"
          title={isDraft || detail !== "everything" ? undefined : "Double-click to edit the event"}
          onDoubleClick={() => editEventOf(card.id)}
        >
          {isDraft ? <PencilLine size={14} aria-hidden /> : <NamedIcon name={operator?.event.icon} size={14} />}
          <strong>{lookup(world.source.events, card.event ?? "")?.label ?? card.event ?? "Draft"}</strong>
          {isPlaying && <Play size={12} className="playing-mark" aria-label="Playing now" />}
        </header>
        <div className="slots">{detail !== "shape" && slots.map((slot) => <Slot key={slot.slot} {...slot} />)}</div>
      </div>
      <div id={caption ? undefined : sentenceId(card.id)} className="words" onDoubleClick={() => beginTyping(card.id)}>
        {caption && (
          <p id={sentenceId(card.id)} className="sentence" dir="auto">
            {caption}
          </p>
        )}
        {(card.lines ?? operator?.event.lines) && (
          <Said lines={said} isOwn={card.lines !== undefined} most={MOST_LINES} />
        )}
        <SetsNote sets={sets} />
        <Remark note={card.note} />
      </div>
      {texts.some(hasBraces) && <BraceFault texts={texts} event={card.event} />}
      <CardNotes card={card.id} mostNeeds={2} />
    </article>
  );
}

const GHOST = (
  <>
    <Link2 size={16} aria-hidden /> Tie it to another card
  </>
);

/** React Flow draws a node again whenever it moves or is selected, which leaves all this as it was. */
const CardWithHandle = memo(function CardWithHandle({ arc, id }: { arc: Id; id: Id }): ReactNode {
  const card = useCard(arc, id);
  return (
    <>
      {card && <CardFace card={card} />}
      <span
        className="tie-handle nodrag nopan"
        title="Drag to a card that must come later, or to one in this beat that stops with this one"
        onPointerDown={(press) => beginDrag(press, { type: "tie", id }, GHOST)}
      />
    </>
  );
});

/** A beat's condition: what must be so, however it comes about. */
export function ConditionNode({ data: { beat, until } }: NodeProps<ConditionNodeType>): ReactNode {
  const sentence = capitalise(conditionInWords(useShownWorld(), until));
  const isStuck = usePlanning(
    ({ answer }) => answer?.status === "impossible" && answer.beat === beat && answer.cards.length === 0,
  );
  return (
    <article
      className="card condition zoom-face nopan"
      title={sentence}
      data-blame={isStuck ? "stuck" : undefined}
      onClick={() => select({ type: "beat", id: beat })}
      onDoubleClick={commands.editCondition.run}
    >
      <div className="marks">{isStuck && <span className="badge blame">Stuck</span>}</div>
      <div className="picture">
        <header className="row">
          <Flag size={14} aria-hidden />
          <strong>By now</strong>
        </header>
      </div>
      <div className="words">
        <p className="sentence">{sentence}</p>
      </div>
      <BeatNotes beat={beat} mostNeeds={2} />
    </article>
  );
}

export const CardNode = ({ id, data }: NodeProps<CardNodeType>): ReactNode => <CardWithHandle arc={data.arc} id={id} />;
