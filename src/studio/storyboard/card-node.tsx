import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { PencilLine, Play, Sparkles } from "lucide-react";
import { memo, type ReactNode } from "react";
import { hasBraces } from "../../engine/dialogue/braces";
import { fullCast } from "../../engine/model/arcs";
import { type Id, lookup } from "../../engine/model/ids";
import type { Card } from "../../engine/model/project";
import { castRole } from "../commands/board-edits";
import { editEventOf } from "../commands/navigation";
import { beginTyping } from "../commands/writing";
import { useShownWorld } from "../document/shown-world";
import { useCard } from "../document/use-record";
import { BraceFault } from "../forms/brace-fault";
import { usePlanning } from "../jobs/planning";
import { usePlayback } from "../run/playback";
import { useDropZone, type Verdict } from "../ui/drag";
import { NamedIcon } from "../ui/named-icon";
import { useView } from "../view/view";
import { CardNotes } from "./notes";
import { Slot, type SlotProps, verdictOn } from "./slot";
import { Still } from "./still";
import { FailsBadge, NeededBadge, Remark, Said, SetsNote, StatusBadge, wordsOn } from "./writing/card-words";

export type CardNodeType = Node<{ arc: Id }, "card">;

/** The element that names a card's node. */
export const sentenceId = (card: Id): string => `sentence-${card}`;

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
  const isAside = useView(
    ({ selection }) => selection.type === "entity" && !Object.values(fullCast(card)).includes(selection.id),
  );
  const blame = useBlame(card.id);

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
      className="card"
      data-origin={card.origin ?? "author"}
      data-playing={isPlaying}
      data-aside={isAside}
      data-blame={blame}
      data-draft={isDraft}
      data-fails={card.fails}
    >
      <header
        className="row"
        title={isDraft ? undefined : "Double-click to edit the event"}
        onDoubleClick={() => editEventOf(card.id)}
      >
        {isDraft ? <PencilLine size={16} aria-hidden /> : <NamedIcon name={operator?.event.icon} />}
        <strong className="grow">
          {lookup(world.source.events, card.event ?? "")?.label ?? card.event ?? "Draft"}
        </strong>
        {isPlaying && <Play size={13} className="playing-mark" aria-label="Playing now" />}
      </header>
      <div className="marks">
        {blame && <span className="badge blame">{blame === "stuck" ? "Stuck" : "Cause"}</span>}
        <FailsBadge fails={card.fails} />
        <NeededBadge needed={card.needed} />
        <StatusBadge status={card.status} />
        {card.origin && (
          <span className="badge planner">
            <Sparkles size={10} aria-hidden /> Added
          </span>
        )}
      </div>
      {!isDraft && <Still card={card.id} />}
      <div className="slots">
        {slots.map((slot) => (
          <Slot key={slot.slot} {...slot} />
        ))}
      </div>
      <div
        id={caption ? undefined : sentenceId(card.id)}
        className="words"
        title="Double-click to write"
        onDoubleClick={() => beginTyping(card.id)}
      >
        {caption && (
          <p id={sentenceId(card.id)} className="sentence" dir="auto">
            {caption}
          </p>
        )}
        {(card.lines ?? operator?.event.lines) && (
          <Said lines={said} isOwn={card.lines !== undefined} most={caption ? 2 : 5} />
        )}
        <SetsNote sets={sets} />
      </div>
      {texts.some(hasBraces) && <BraceFault texts={texts} event={card.event} />}
      <Remark note={card.note} />
      <CardNotes card={card.id} mostNeeds={2} />
    </article>
  );
}

const HANDLES = (
  <>
    <Handle id="top" type="target" position={Position.Top} className="landing" isConnectableStart={false} />
    <Handle id="left" type="target" position={Position.Left} className="landing" isConnectableStart={false} />
    <Handle id="after" type="source" position={Position.Bottom} title="Drag to a card that must come later" />
    <Handle
      id="ends"
      type="source"
      position={Position.Right}
      title="Drag to a card in this beat that stops when this one finishes"
    />
  </>
);

/** React Flow draws a node again whenever it moves or is selected, which leaves all this as it was. */
const CardWithHandles = memo(function CardWithHandles({ arc, id }: { arc: Id; id: Id }): ReactNode {
  const card = useCard(arc, id);
  return (
    <>
      {card && <CardFace card={card} />}
      {HANDLES}
    </>
  );
});

export const CardNode = ({ id, data }: NodeProps<CardNodeType>): ReactNode => (
  <CardWithHandles arc={data.arc} id={id} />
);
