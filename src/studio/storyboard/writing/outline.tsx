/** The whole arc as a text, for the keyboard and for screen readers. It shares the board's selection and its commands. */
import { Flag, PencilLine, Plus, Sparkles } from "lucide-react";
import { type KeyboardEvent, memo, type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import { capitalise, describeText } from "../../../engine/logic/describe";
import type { World } from "../../../engine/logic/world";
import { isJunction } from "../../../engine/model/arcs";
import type { Beat, Card } from "../../../engine/model/project";
import type { CardReview } from "../../../engine/story/reading";
import { addEvent } from "../../commands/board-edits";
import { commands } from "../../commands/commands";
import { addDraft, beginTyping } from "../../commands/writing";
import { BeatForm } from "../../forms/beat-form";
import { Chooser, type Option } from "../../forms/chooser";
import { type Story, useStory } from "../../jobs/story";
import { usePlayback } from "../../run/playback";
import { CommandButton } from "../../ui/command-button";
import { NamedIcon } from "../../ui/named-icon";
import { select, selectedCards, useView } from "../../view/view";
import { UNREAD } from "../graph";
import { Junction } from "../junction-node";
import { Notes } from "../notes";
import { Slot } from "../slot";
import { ActHeading, useActs } from "./acts";
import { CardEditor } from "./card-editor";
import { Remark, Said, StatusBadge, wordsOn } from "./card-words";

const STOP = "[data-stop]";

const stopAt = (id = ""): HTMLElement | null => document.querySelector(`.outline [data-stop="${CSS.escape(id)}"]`);

const Entry = memo(
  function Entry({ world, card, review }: { world: World; card: Card; review: CardReview }): ReactNode {
    const isSelected = useView((view) => selectedCards(view).includes(card.id));
    const isOpen = useView((view) => isSelected && selectedCards(view).length === 1);
    const isPlaying = usePlayback(({ running }) => running.some((event) => event.card === card.id));
    const operator = world.operators.get(card.event ?? "");
    const { caption, said } = wordsOn(world, card);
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
            {caption}
          </span>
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
              <Remark note={card.note} />
            </>
          )}
          <Notes {...review} />
        </div>
      </li>
    );
  },
  (a, b) =>
    a.world === b.world &&
    a.card === b.card &&
    (a.review === b.review || JSON.stringify(a.review) === JSON.stringify(b.review)),
);

interface RowProps {
  story: Story;
  beat: Beat;
  row: number;
}

/** A junction names other beats, so it depends on the whole arc. */
const isSameRow = (a: RowProps, b: RowProps): boolean =>
  a.beat === b.beat &&
  a.row === b.row &&
  a.story.world === b.story.world &&
  a.story.review.cards === b.story.review.cards &&
  !isJunction(a.beat) &&
  a.beat.when === undefined;

const Row = memo(function Row({ story: { world, id, arc, review }, beat, row }: RowProps): ReactNode {
  const isSelected = useView(({ selection }) => selection.type === "beat" && selection.id === beat.id);
  const own = review.beats.get(beat.id);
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
        {beat.when !== undefined && <p className="muted">Only if {describeText(world, beat.when)}</p>}
        <ul>
          {beat.cards.map((card) => (
            <Entry key={card.id} world={world} card={card} review={review.cards.get(card.id) ?? UNREAD} />
          ))}
        </ul>
        {beat.until !== undefined && (
          <div className="entry">
            <p className="note entry-head">
              <Flag size={15} aria-hidden /> By now: {capitalise(describeText(world, beat.until))}
            </p>
            {own && <Notes {...own} />}
          </div>
        )}
        {isJunction(beat) && (
          <Junction world={world} arc={arc} beat={beat} review={beat.until === undefined ? own : undefined} />
        )}
        {isSelected && (isJunction(beat) || beat.when !== undefined) && <BeatForm id={id} arc={arc} beat={beat} />}
      </div>
    </div>
  );
}, isSameRow);

/** The arrows go from card to card, and Escape comes back out of one. */
function onKey(press: KeyboardEvent<HTMLElement>): void {
  const { key, target, currentTarget, altKey } = press;
  if (!(target instanceof HTMLElement) || !currentTarget.contains(target)) return;
  if (key === "Escape") target.closest(".entry, .outline-beat")?.querySelector<HTMLElement>(STOP)?.focus();
  if (!target.matches(STOP) || altKey) return;
  const stops = [...currentTarget.querySelectorAll<HTMLElement>(STOP)].filter(
    (stop) =>
      stop === target || !("beat" in stop.dataset) || !stop.closest(".outline-beat")?.querySelector(`.entry ${STOP}`),
  );
  const at = stops.indexOf(target);
  const next = stops[{ ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: stops.length - 1 }[key] ?? -1];
  if (!next) return;
  press.preventDefault();
  const id = next.dataset.stop ?? "";
  select("beat" in next.dataset ? { type: "beat", id } : { type: "cards", ids: [id] });
  next.focus();
}

export function Outline(): ReactNode {
  const story = useStory();
  const reveal = useView((view) => view.reveal);
  const acts = useActs(story);
  const { beats } = story.arc;
  const playing = usePlayback(({ running }) => running.at(0)?.card);
  // Never on a timer, which a busy browser runs after later keys, when the focus has moved on.
  const revealed = useRef<typeof reveal>(undefined);
  useLayoutEffect(() => {
    // It may have to wait for its act to unfold.
    const stop = reveal === revealed.current ? null : stopAt(reveal?.id);
    if (!stop) return;
    revealed.current = reveal;
    stop.closest(".outline-beat")?.scrollIntoView({ block: "nearest" });
    if (!document.activeElement?.closest('textarea, input, [role="dialog"]')) stop.focus();
  }, [reveal, acts]);
  useEffect(() => void stopAt(playing)?.scrollIntoView({ block: "nearest" }), [playing]);
  const rowsIn = (from: number, to: number): ReactNode =>
    beats.slice(from, to).map((beat, i) => <Row key={beat.id} story={story} beat={beat} row={from + i} />);
  const events = (): Option[] =>
    [...story.world.operators.values()]
      .map(({ id, event }) => ({
        label: event.label,
        icon: () => <NamedIcon name={event.icon} />,
        choose: () => addEvent(id),
      }))
      .sort((a, b) => a.label.localeCompare(b.label));
  return (
    <>
      <div className="scroll outline" role="group" aria-label="Outline" tabIndex={-1} onKeyDown={onKey}>
        {rowsIn(0, acts.at(0)?.from ?? beats.length)}
        {acts.map((act) => (
          <div key={act.id} role="group" aria-label={act.label}>
            <h2 className="visually-hidden">{act.label}</h2>
            <ActHeading arc={story.id} act={act} />
            {!act.isFolded && rowsIn(act.from, act.to)}
          </div>
        ))}
        {beats.length === 0 && (
          <div className="empty">
            <PencilLine aria-hidden />
            <strong>Write the story down, a beat at a time</strong>
            <p>A draft is plain words, and can be made into an event later. Enter begins the next one.</p>
          </div>
        )}
      </div>
      <div className="bar outline-bar">
        <button className="button outlined" onClick={() => addDraft()}>
          <PencilLine size={15} aria-hidden /> Draft <kbd aria-hidden>N</kbd>
        </button>
        <Chooser label="Add an event" options={events}>
          <Plus size={15} aria-hidden /> Event…
        </Chooser>
        <CommandButton command={commands.beginAct} />
        <span className="grow" />
        <CommandButton command={commands.search} />
        <CommandButton command={commands.words} />
        <CommandButton command={commands.export} look="plain" />
      </div>
    </>
  );
}
