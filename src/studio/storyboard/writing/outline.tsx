/** The whole arc as a text, for the keyboard and for screen readers. It shares the board's selection and its commands. */
import { ChevronRight, PencilLine, Plus } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useMemo, useRef } from "react";
import type { Id } from "../../../engine/model/ids";
import { capitalise } from "../../../engine/writing/letter-case";
import { addDraft, addEvent } from "../../commands/adding";
import { commands } from "../../commands/commands";
import { foldKey } from "../../document/folds";
import { useAtPause } from "../../document/pause";
import { useShownWorld } from "../../document/shown-world";
import { Chooser, type Option } from "../../forms/chooser";
import { currentStory, useShape } from "../../jobs/story";
import { usePlayback } from "../../run/playback";
import { CommandButton } from "../../ui/command-button";
import { counted } from "../../ui/counted";
import { NamedIcon } from "../../ui/named-icon";
import { selectedCards, type Selection, toggleFold, useView } from "../../view/view";
import { StickyNotes } from "../sticky-notes";
import { useFolds } from "../use-folds";
import { ActHeading } from "./acts";
import { type Item, itemsOf, type ShownItem, type Stretch, useShownItems } from "./outline-items";
import { Row } from "./outline-row";
import { OutlineText } from "./outline-text";

const STOP = "[data-stop]";

const stopAt = (id = ""): HTMLElement | null => document.querySelector(`.outline [data-stop="${CSS.escape(id)}"]`);

/** The arrows go from card to card, and to a beat that has none. */
function stopAfter(items: Item[], from: Id, key: string): { id: Id; selection: Selection } | undefined {
  const stops = items.flatMap(({ beat }) => {
    if (!beat) return [];
    const cards = beat.cards.map(({ id }) => ({ id, isBeat: false }));
    return beat.id === from || cards.length === 0 ? [{ id: beat.id, isBeat: true }, ...cards] : cards;
  });
  const at = stops.findIndex(({ id }) => id === from);
  const next = stops[{ ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: stops.length - 1 }[key] ?? -1];
  if (!next) return undefined;
  const { id, isBeat } = next;
  return { id, selection: isBeat ? { type: "beat", id } : { type: "cards", ids: [id] } };
}

const MOVING_KEYS = ["ArrowUp", "ArrowDown", "Home", "End"];

/** Escape comes back out of a card. */
function onKey(press: KeyboardEvent<HTMLElement>, items: Item[]): void {
  const { key, target, currentTarget, altKey } = press;
  if (!(target instanceof HTMLElement) || !currentTarget.contains(target)) return;
  if (key === "Escape") target.closest(".entry, .outline-beat")?.querySelector<HTMLElement>(STOP)?.focus();
  if (!target.matches(STOP) || altKey || !MOVING_KEYS.includes(key)) return;
  const next = stopAfter(items, target.dataset.stop ?? "", key);
  if (!next) return;
  press.preventDefault();
  useView.setState({ selection: next.selection, reveal: { id: next.id } });
}

const eventOptions = (): Option[] =>
  [...currentStory().world.operators.values()]
    .map(({ id, event }) => ({
      label: event.label,
      icon: () => <NamedIcon name={event.icon} />,
      choose: () => addEvent(id),
    }))
    .sort((a, b) => a.label.localeCompare(b.label));

function Items(): ReactNode {
  const shape = useShape();
  const reveal = useView((view) => view.reveal);
  const selected = useView((view) => (view.selection.type === "beat" ? view.selection.id : selectedCards(view).at(0)));
  const playing = usePlayback(({ followed }) => followed);
  const folds = useFolds(shape);
  const items = useMemo(() => itemsOf(shape.arc, folds), [shape, folds]);
  const scroller = useRef<HTMLDivElement>(null);
  const world = useShownWorld();
  const reading = useAtPause(useMemo(() => ({ arc: shape.id, shape: shape.arc, world, items }), [shape, world, items]));
  const { parts, measure } = useShownItems(scroller, items, [selected, reveal?.id, playing]);
  // Never on a timer, which a busy browser runs after later keys, when the focus has moved on.
  const revealed = useRef<typeof reveal>(undefined);
  useLayoutEffect(() => {
    // It may have to wait for a fold to open.
    const stop = reveal === revealed.current ? null : stopAt(reveal?.id);
    if (!stop) return;
    revealed.current = reveal;
    stop.closest(".outline-beat")?.scrollIntoView({ block: "nearest" });
    if (!document.activeElement?.closest('textarea, input, [role="dialog"]')) stop.focus();
  }, [reveal, folds]);
  useEffect(() => void stopAt(playing)?.scrollIntoView({ block: "nearest" }), [playing]);

  const drawStretch = ({ key, from, to, height }: Stretch): ReactNode => (
    <div key={key} className="outline-stretch" style={{ height }}>
      {reading && <OutlineText reading={reading} from={from} to={to} />}
    </div>
  );
  const drawItem = ({ key, index, act, beat, fold, row }: ShownItem): ReactNode => (
    <div key={key} ref={measure} className="outline-item" data-index={index}>
      {beat && <Row arc={shape.id} beat={beat} row={row} />}
      {fold && (
        <button
          className="note entry-head outline-fold"
          aria-expanded={false}
          onClick={() => toggleFold(foldKey(shape.id, fold), false)}
        >
          <ChevronRight size={15} aria-hidden /> <strong dir="auto">{fold.label}</strong>{" "}
          <span className="muted">
            {capitalise(fold.sort)}, {counted(fold.rows.length, "beat")}
          </span>
        </button>
      )}
      {!beat && !fold && act && (
        <>
          <h2 className="visually-hidden">{act.label}</h2>
          <ActHeading arc={shape.id} id={act.id} label={act.label}>
            <span className="muted">{counted(act.to - act.from, "beat")}</span>
          </ActHeading>
        </>
      )}
    </div>
  );
  const itemsIn = (act: Item["act"]): ReactNode =>
    parts.filter((part) => part.act === act).map((part) => ("index" in part ? drawItem(part) : drawStretch(part)));
  return (
    <div
      ref={scroller}
      className="scroll outline"
      role="group"
      aria-label="Outline"
      tabIndex={-1}
      onKeyDown={(press) => onKey(press, items)}
    >
      <StickyNotes arc={shape.id} />
      {itemsIn(undefined)}
      {[...new Set(parts.flatMap(({ act }) => act ?? []))].map((act) => (
        <div key={act.id} role="group" aria-label={act.label}>
          {itemsIn(act)}
        </div>
      ))}
      {items.length === 0 && (
        <div className="empty">
          <PencilLine aria-hidden />
          <strong>Write the story down, a beat at a time</strong>
          <p>A draft is plain words, and can be made into an event later. Enter begins the next one.</p>
        </div>
      )}
    </div>
  );
}

export function Outline(): ReactNode {
  return (
    <>
      <Items />
      <div className="bar outline-bar">
        <button className="button outlined" onClick={() => addDraft()}>
          <PencilLine size={15} aria-hidden /> Draft <kbd aria-hidden>N</kbd>
        </button>
        <Chooser label="Add an event" options={eventOptions}>
          <Plus size={15} aria-hidden /> Event…
        </Chooser>
        <CommandButton command={commands.beginAct} />
        <CommandButton command={commands.addNote} />
        <CommandButton command={commands.fold} />
        <span className="grow" />
        <CommandButton command={commands.search} />
        <CommandButton command={commands.words} />
        <CommandButton command={commands.export} look="plain" />
      </div>
    </>
  );
}
