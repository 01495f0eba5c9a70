/** A beat of the outline, and its cards. The buttons with `data-stop` are those that the arrow keys go to. */
import { Flag, PencilLine, Sparkles } from "lucide-react";
import { memo, type ReactNode } from "react";
import { goalInWords, guardInWords } from "../../../engine/conversation/directions";
import { isJunction } from "../../../engine/model/arcs";
import type { Id } from "../../../engine/model/ids";
import type { Beat, Card } from "../../../engine/model/project";
import { useShownWorld } from "../../document/shown-world";
import { useCard } from "../../document/use-record";
import { BeatForm } from "../../forms/beat-form";
import { useStory } from "../../jobs/story";
import { usePlayback } from "../../run/playback";
import { NamedIcon } from "../../ui/named-icon";
import { beginTyping } from "../../view/caret";
import { select, selectedCards, useView } from "../../view/view";
import { BeatNotes, CardNotes, hasJunction } from "../notes";
import { Passes } from "../passes";
import { Slot } from "../slot";
import { StickyNotes } from "../sticky-notes";
import { CardEditor } from "./card-editor";
import { FailsBadge, NeededBadge, Remark, Said, SetsNote, StatusBadge, wordsOn } from "./card-words";
import { BranchName, isOnlyJunction, Junction } from "./junction";

function CardEntry({ card }: { card: Card }): ReactNode {
  const world = useShownWorld();
  const isSelected = useView((view) => selectedCards(view).includes(card.id));
  const isOpen = useView((view) => isSelected && selectedCards(view).length === 1);
  const isPlaying = usePlayback(({ running }) => running.some((event) => event.card === card.id));
  const operator = world.operators.get(card.event ?? "");
  const { caption, said, sets } = wordsOn(world, card);
  return (
    <li className="entry" data-selected={isSelected} data-playing={isPlaying} data-origin={card.origin ?? "author"}>
      <button
        className="note entry-head"
        data-stop={card.id}
        aria-expanded={isOpen}
        onClick={({ detail }) => (detail === 0 ? beginTyping(card.id) : select({ type: "cards", ids: [card.id] }))}
      >
        {card.event === undefined ? (
          <PencilLine size={15} aria-label="Draft" />
        ) : (
          <NamedIcon name={operator?.event.icon} size={15} />
        )}
        <span className="grow" dir="auto">
          {caption || "Draft"}
        </span>
        <FailsBadge fails={card.fails} />
        <NeededBadge needed={card.needed} />
        {card.origin && (
          <span className="badge planner">
            <Sparkles size={10} aria-hidden /> Added
          </span>
        )}
        <StatusBadge status={card.status} />
      </button>
      <div className="section entry-body">
        {isOpen ? (
          <>
            <div className="slots">
              {operator?.roles.map((_, slot) => (
                <Slot key={slot} world={world} card={card} operator={operator} slot={slot} />
              ))}
            </div>
            <CardEditor world={world} card={card} />
          </>
        ) : (
          <>
            <Said lines={said} isOwn={card.lines !== undefined} />
            <SetsNote sets={sets} />
            <Remark note={card.note} />
          </>
        )}
        <CardNotes card={card.id} />
      </div>
    </li>
  );
}

const Entry = memo(function Entry({ arc, id }: { arc: Id; id: Id }): ReactNode {
  const card = useCard(arc, id);
  return card && <CardEntry card={card} />;
});

function Steering({ beat }: { beat: Beat }): ReactNode {
  const { id, arc } = useStory();
  return <BeatForm id={id} arc={arc} beat={arc.beats.find((each) => each.id === beat.id) ?? beat} />;
}

export const Row = memo(function Row({ arc, beat, row }: { arc: Id; beat: Beat; row: number }): ReactNode {
  const world = useShownWorld();
  const isSelected = useView(({ selection }) => selection.type === "beat" && selection.id === beat.id);
  return (
    <div className="outline-beat" data-selected={isSelected}>
      <h3>
        <button
          data-stop={beat.id}
          data-beat
          aria-label={`Beat ${row + 1}`}
          aria-pressed={isSelected}
          onClick={() => select({ type: "beat", id: beat.id })}
        >
          {row + 1}
        </button>
      </h3>
      <div className="grow">
        {beat.label !== undefined && !isOnlyJunction(beat) && <BranchName beat={beat} />}
        {beat.when !== undefined && <p className="muted">{guardInWords(world, beat.when)}</p>}
        <ul>
          {beat.cards.map((card) => (
            <Entry key={card.id} arc={arc} id={card.id} />
          ))}
        </ul>
        {beat.until !== undefined && (
          <div className="entry">
            <p className="note entry-head">
              <Flag size={15} aria-hidden /> {goalInWords(world, beat.until)}
            </p>
            <BeatNotes beat={beat.id} />
          </div>
        )}
        {hasJunction(beat) && <Junction id={beat.id} />}
        <StickyNotes arc={arc} beside={beat.id} />
        {isSelected && (isJunction(beat) || beat.when !== undefined) && <Steering beat={beat} />}
      </div>
      <Passes arc={arc} beat={beat.id} ending={beat.ending} />
    </div>
  );
});
