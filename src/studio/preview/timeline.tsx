/** A track for each character, under the beats. Pressing anywhere on it goes to that time. */
import {
  type KeyboardEvent,
  memo,
  type PointerEvent,
  type ReactNode,
  type Ref,
  useDeferredValue,
  useEffect,
  useRef,
  useState,
} from "react";
import { capitalise } from "../../engine/logic/describe";
import type { Entity, Setting } from "../../engine/logic/world";
import type { Id } from "../../engine/model/ids";
import type { Schedule, Span } from "../../engine/simulation/schedule";
import { currentStory, useOfStory } from "../jobs/story";
import { live, onFrame, usePlayback } from "../run/playback";
import { beatStarts, usePlayedWorld } from "../run/preview";
import { seek } from "../run/run";
import { clock } from "../stage/clock";
import { NamedIcon } from "../ui/named-icon";
import { Portrait } from "../ui/portrait";
import { select, selectedCards, useView } from "../view/view";

const MOST_TRACKS = 40;
const MOST_MARKS = 60;
/** Beyond this many events, each is too narrow to read or to press, and a track is one drawing. */
const MOST_BLOCKS = 150;

const shareOf = (ms: number, length: number): string => `${(ms / length) * 100}%`;

/** The events of the first characters to appear. */
function tracksOf({ entities }: Setting, spans: Span[]): Map<Entity, Span[]> {
  const tracks = new Map<Entity, Span[]>();
  for (const span of spans) {
    for (const index of span.cast) {
      const entity = entities.at(index);
      if (!entity?.character) continue;
      const own = tracks.get(entity);
      if (own && own.at(-1) !== span) own.push(span);
      else if (!own && tracks.size < MOST_TRACKS) tracks.set(entity, [span]);
    }
  }
  return tracks;
}

function Block({ span, length }: { span: Span; length: number }): ReactNode {
  const { start, end, card = "", isMove, label, icon, caption } = span;
  const isSelected = useView((view) => selectedCards(view).includes(card));
  return (
    <span
      className="span"
      title={capitalise(caption || label)}
      data-move={isMove}
      data-selected={isSelected}
      style={{ left: shareOf(start, length), width: shareOf(end - start, length) }}
      onPointerDown={() => select({ type: "cards", ids: [card] })}
    >
      {!isMove && (
        <>
          <NamedIcon name={icon} size={11} />
          <span className="clip">{label}</span>
        </>
      )}
    </span>
  );
}

const Tracks = memo(function Tracks({
  world,
  length,
  spans,
  ruler,
}: {
  world: Setting;
  length: number;
  spans: Span[];
  ruler: Ref<HTMLDivElement>;
}): ReactNode {
  const numbers = new Map(currentStory().arc.beats.map(({ id }, row) => [id, row + 1]));
  const marks = [...beatStarts()].filter(
    (_, i, all) => all.length <= MOST_MARKS || i % Math.ceil(all.length / 12) === 0,
  );
  const percent = (ms: number): string => shareOf(ms, length);
  const tracks = tracksOf(world, spans);
  function trackOf(own: Span[]): ReactNode {
    if (spans.length <= MOST_BLOCKS) return own.map((span, i) => <Block key={i} span={span} length={length} />);
    return (
      <svg viewBox={`0 0 ${length} 1`} preserveAspectRatio="none">
        <path d={own.map(({ start, end }) => `M${start} 0H${end}V1H${start}`).join("")} />
      </svg>
    );
  }
  return (
    <>
      <div className="track ruler">
        <span className="row muted">
          <span className="grow">Beats</span>
          <span title="The length of the story">{clock(Math.floor(length / 1000))}</span>
        </span>
        <div ref={ruler}>
          {marks.map(([beat, start], i, starts) => (
            <b key={beat} style={{ left: percent(start), width: percent((starts[i + 1]?.[1] ?? length) - start) }}>
              <span>{numbers.get(beat ?? "")}</span>
            </b>
          ))}
        </div>
      </div>
      {[...tracks].map(([entity, own]) => (
        <div key={entity.id} className="track">
          <span className="row">
            <Portrait world={world} entity={entity} size={16} />
            <span className="clip">{capitalise(entity.label.replace(/^the /i, ""))}</span>
          </span>
          <div>{trackOf(own)}</div>
        </div>
      ))}
    </>
  );
});

interface Shown {
  arc: Id;
  world: Setting;
  schedule: Schedule;
}

/** While the story is being loaded or has gaps, the last schedule stays. Without it the view above would change size and be drawn again. */
function useShown(): Partial<Shown> & { isStale: boolean } {
  const arc = useOfStory(({ id, arc: { beats } }) => (beats.length > 0 ? id : undefined));
  const world = usePlayedWorld();
  const schedule = usePlayback((playback) => playback.schedule);
  const [last, keep] = useState<Shown>();
  if (arc !== undefined && schedule?.length && schedule !== last?.schedule) keep({ arc, world, schedule });
  // Many tracks take longer than a frame to draw, so they are drawn in the background.
  const shown = useDeferredValue(last);
  return { ...(shown?.arc === arc && shown), isStale: schedule?.length === 0 };
}

export function Timeline(): ReactNode {
  const { world, schedule, isStale } = useShown();
  const seconds = usePlayback((playback) => playback.seconds);
  const ruler = useRef<HTMLDivElement>(null);
  const head = useRef<HTMLDivElement>(null);
  const { length = 0, spans = [] } = schedule ?? {};

  useEffect(() => {
    const place = (): unknown =>
      head.current?.style.setProperty("translate", `${Math.min(1, (live.frame?.time ?? 0) / length) * 100}%`);
    place();
    return onFrame(place);
  }, [head, length]);
  if (!world) return null;

  function scrub(press: PointerEvent<HTMLElement>): void {
    const { left = 0, width = 1 } = ruler.current?.getBoundingClientRect() ?? {};
    if (press.type === "pointerdown" && press.button === 0 && press.clientX >= left)
      press.currentTarget.setPointerCapture(press.pointerId);
    if (press.currentTarget.hasPointerCapture(press.pointerId)) seek(((press.clientX - left) / width) * length);
  }
  function step(event: KeyboardEvent): void {
    const now = live.frame?.time ?? 0;
    const stride = event.shiftKey ? 100 : 1000;
    const times: Partial<Record<string, number>> = {
      ArrowLeft: now - stride,
      ArrowRight: now + stride,
      Home: 0,
      End: length,
    };
    const time = times[event.key];
    if (time !== undefined) seek(time);
  }

  return (
    <div
      className="timeline"
      inert={isStale}
      aria-hidden={isStale}
      role="slider"
      tabIndex={0}
      aria-label="Time in the story"
      aria-valuemin={0}
      aria-valuemax={Math.floor(length / 1000)}
      aria-valuenow={Math.min(seconds, Math.floor(length / 1000))}
      aria-valuetext={clock(seconds)}
      onPointerDown={scrub}
      onPointerMove={scrub}
      onKeyDown={step}
    >
      <div className="tracks">
        <Tracks world={world} length={length} spans={spans} ruler={ruler} />
        <div className="playhead">
          <div ref={head} />
        </div>
      </div>
    </div>
  );
}
