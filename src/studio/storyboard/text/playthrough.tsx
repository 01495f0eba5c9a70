/** The arc played as words, beside its text. */
import { CirclePlay, SkipBack, StepBack, TriangleAlert } from "lucide-react";
import { memo, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { create } from "zustand";
import type { Entry, Move, ReadThrough, Start } from "../../../engine/conversation/read-through";
import type { Origin } from "../../../engine/conversation/statement";
import type { Id } from "../../../engine/model/ids";
import { useDocument } from "../../document/document";
import { EndingName } from "../../forms/beat-form";
import { askReadThrough, useReview } from "../../jobs/reviews";
import { useOfStory } from "../../jobs/story";
import { reportFailure } from "../../view/notices";
import { useView } from "../../view/view";
import { useCaretRow } from "./caret-row";
import { Variables } from "./variables";
import "./playthrough.css";

const MOST_SHOWN = 300;

interface Reading {
  start: Start;
  moves: Move[];
}

const FRESH: Reading = { start: {}, moves: [] };

/** By arc. It outlasts a visit to the board. */
const useReadings = create<ReadonlyMap<Id, Reading>>(() => new Map());
useDocument.subscribe(({ store }, before) => store !== before.store && useReadings.setState(new Map(), true));

/** It follows each edit once that has been reviewed, so that a long arc is not read twice at once. */
function useReadThrough(id: Id, reading: Reading): (ReadThrough & { of: Reading }) | undefined {
  const edition = useReview((review) => (review.isPending ? undefined : review.edition));
  const [answer, setAnswer] = useState<ReadThrough & { of: Reading; id: Id }>();
  useEffect(() => {
    let isWanted = edition !== undefined && id !== "";
    if (isWanted)
      askReadThrough(id, reading.start, reading.moves).then(
        (found) => isWanted && setAnswer({ ...found, of: reading, id }),
        (error: unknown) => isWanted && reportFailure("The story could not be played", error),
      );
    return () => void (isWanted = false);
  }, [id, reading, edition]);
  return answer?.id === id ? answer : undefined;
}

const placeOf = ({ beat, card, line, exit }: Origin): Start["place"] => ({
  beat: beat.id,
  card: card?.id,
  line: line?.id,
  isAtWays: exit !== undefined,
});

const Told = memo(function Told({
  sort,
  beat,
  card,
  line,
  name,
  text,
  tags,
}: Omit<Entry, "tags"> & { tags?: string }): ReactNode {
  const selection =
    card === undefined ? ({ type: "beat", id: beat } as const) : { type: "cards" as const, ids: [card] };
  return (
    <li
      data-sort={sort}
      data-narration={name === undefined}
      dir="auto"
      onClick={() => useView.setState({ selection, reveal: { id: card ?? beat, line } })}
    >
      {sort === "fault" && <TriangleAlert size={13} aria-hidden />}
      {name !== undefined && <b>{name}: </b>}
      {text}
      {tags && <small className="muted"> {tags}</small>}
    </li>
  );
});

function Onward({ answer, move }: { answer: ReadThrough; move: (move: Move) => void }): ReactNode {
  const { standing, options, ending } = answer;
  return (
    <div className="onward" role="group" aria-label="What next">
      {options.map(({ way, text, isDefault, after }) => (
        <button key={way} className="button outlined" onClick={() => move({ way })}>
          <span className="grow" dir="auto">
            {text}
          </span>
          {(after !== undefined || isDefault) && (
            <small className="muted">{after === undefined ? "default" : `after ${after} s`}</small>
          )}
        </button>
      ))}
      {standing === "paused" && (
        <button className="button outlined" onClick={() => move({ goesOn: true })}>
          Go on
        </button>
      )}
      {standing === "stuck" && (
        <p className="note error">
          <TriangleAlert size={13} aria-hidden /> Stuck: no way is open.
        </p>
      )}
      {standing === "over" && (
        <p className="row">
          {ending === undefined ? <span className="muted">The arc is over.</span> : <EndingName id={ending} />}
        </p>
      )}
    </div>
  );
}

export function Playthrough(): ReactNode {
  const id = useOfStory((story) => story.id);
  const isEmpty = useOfStory(({ arc }) => arc.beats.length === 0);
  const reading = useReadings((readings) => readings.get(id) ?? FRESH);
  const answer = useReadThrough(id, reading);
  const set = (next: Reading): void => useReadings.setState((readings) => new Map(readings).set(id, next), true);
  const { start } = reading;
  /** Those that an edit has made impossible are kept until the next, in case it is undone. */
  const moves = answer?.of === reading ? reading.moves.slice(0, answer.moves) : reading.moves;
  const scroller = useRef<HTMLDivElement>(null);
  const hadFocus = useRef(false);
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    if (hadFocus.current) (scroller.current?.querySelector<HTMLElement>(".onward button") ?? scroller.current)?.focus();
    hadFocus.current = false;
  }, [answer?.of, answer?.entries.length]);
  function choose(move: Move): void {
    hadFocus.current = true;
    // What is on screen is what was chosen from, even if a click before this one is still being played.
    if (answer) set({ start, moves: [...answer.of.moves.slice(0, answer.moves), move] });
  }
  function playFromCaret(): void {
    const { origin } = useCaretRow.getState();
    set({ start: { place: origin && placeOf(origin) }, moves: [] });
  }
  const hidden = Math.max(0, (answer?.entries.length ?? 0) - MOST_SHOWN);
  return (
    <section className="pane playthrough" aria-label="Playthrough">
      <div className="bar">
        <button className="button" onClick={() => set(FRESH)}>
          <SkipBack size={16} aria-hidden /> From the top
        </button>
        <button className="button" onClick={playFromCaret}>
          <CirclePlay size={16} aria-hidden /> From the caret
        </button>
        <button
          className="button"
          data-repeats
          aria-disabled={moves.length === 0}
          onClick={() => set({ start, moves: moves.slice(0, -1) })}
        >
          <StepBack size={16} aria-hidden /> Step back
        </button>
      </div>
      {isEmpty && <p className="empty muted">What you write is played here, as you write it.</p>}
      {answer && !isEmpty && (
        <>
          <div className="scroll transcript" ref={scroller} role="group" aria-label="The story so far" tabIndex={0}>
            {hidden > 0 && <p className="muted">{hidden} earlier rows are left out.</p>}
            <ol>
              {answer.entries.slice(hidden).map(({ tags, ...entry }, i) => (
                <Told key={hidden + i} {...entry} tags={tags?.map((tag) => `#${tag}`).join(" ")} />
              ))}
            </ol>
            <Onward answer={answer} move={choose} />
          </div>
          <Variables
            variables={answer.variables}
            onFirst={(key, value) => set({ start: { ...start, values: { ...start.values, [key]: value } }, moves })}
            onNow={(key, value) => set({ start, moves: [...moves, { key, value }] })}
          />
        </>
      )}
    </section>
  );
}
