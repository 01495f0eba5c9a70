import { Eye, LocateFixed, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Portrait as Mind } from "../../../engine/controllers/routine/portrait";
import { capitalise } from "../../../engine/logic/describe";
import { type Id, lookup } from "../../../engine/model/ids";
import { placeViewing } from "../../commands/viewing";
import { useProject } from "../../document/derived";
import { colorOf } from "../../forms/colors";
import { DayStrip } from "../../forms/day-strip";
import { IconButton, Section } from "../../forms/fields";
import { useTopLevel } from "../../forms/level-picker";
import { RowIcon } from "../../forms/row-link";
import { live, usePlayback } from "../../run/playback";
import { useRun } from "../../run/run";
import { LevelPips } from "../../stage/area-labels";
import { timeOfDay } from "../../stage/clock";
import { whereIs } from "../../stage/performance";
import { flyTo, useSight } from "../../stage/run-stage";
import { pick } from "../../view/view";
import { useCensus } from "./census";
import { IntentionTree, Options } from "./intention-tree";

const keeperText = (keeper: NonNullable<Mind["keeper"]>): string =>
  keeper === "story"
    ? "The story has them. They will go on with their day afterwards."
    : keeper === "nobody"
      ? "They do not exist at this level, and are kept as they were."
      : typeof keeper === "object"
        ? `They are helping ${keeper.label}.`
        : keeper === "player"
          ? "The player has them."
          : "They are pursuing their goals.";

/** `hoursAt` gives the hours since the first midnight. */
function Day({ day, now, hoursAt }: { day: Mind["day"]; now: number; hoursAt: (time: number) => number }): ReactNode {
  const project = useProject();
  const midnight = Math.floor(hoursAt(now) / 24) * 24;
  const lines = day.filter(({ end = now }) => hoursAt(end) >= midnight);
  const stretches = lines.map(({ start, end = now, intention, label }) => ({
    from: Math.max(0, hoursAt(start) - midnight),
    to: Math.min(hoursAt(now), Math.max(hoursAt(start), hoursAt(end))) - midnight,
    color: colorOf(project, intention),
    title: label,
  }));
  return (
    <Section title="The day so far">
      <DayStrip label="The day so far" stretches={stretches} now={hoursAt(now) - midnight} />
      <ol className="diary">
        {lines.toReversed().map(({ start, intention, label, owner }, i) => (
          <li key={i} className="row">
            <time className="muted">{timeOfDay(hoursAt(start))}</time>
            <i className="swatch" style={{ background: colorOf(project, intention) }} />
            <span className="grow clip">
              {label} <span className="muted">{owner}</span>
            </span>
          </li>
        ))}
      </ol>
    </Section>
  );
}

export function PersonPage({ id }: { id: Id }): ReactNode {
  const { objects, kinds } = useProject();
  const top = useTopLevel();
  const report = useCensus((census) => census.report);
  const loaded = useRun((run) => run.loaded);
  const copy = useSight((sight) => sight.copy);
  const isInView = usePlayback((playback) => playback.copy) === copy;
  const { label, kind } = objects[id];
  const mind = report?.portrait;
  const entity = loaded?.setting.entityById.get(id)?.index ?? -1;
  const hoursAt = (time: number): number => (loaded?.hour ?? 0) + time / 3_600_000;
  function observe(): void {
    const { observers } = live.viewing;
    const position = whereIs(entity);
    if (position) placeViewing("Move the observer", { observers: observers.with(0, { ...observers[0], position }) });
  }
  return (
    <>
      <div className="bar page-bar">
        <RowIcon row={{ table: "objects", id }} size={24} />
        <h2 className="grow clip">
          {capitalise(label)} {copy > 0 && <span className="muted">of copy {copy + 1}</span>}
        </h2>
        {isInView && (
          <>
            <IconButton
              label="Follow with the camera"
              onClick={() =>
                flyTo({ points: () => [whereIs(entity)].filter((each) => each !== undefined), span: 7, stays: true })
              }
            >
              <LocateFixed size={15} aria-hidden />
            </IconButton>
            {loaded?.player === undefined && (
              <IconButton label="Bring the observer here" onClick={observe}>
                <Eye size={15} aria-hidden />
              </IconButton>
            )}
          </>
        )}
        <IconButton label="Close" onClick={() => pick([])}>
          <X size={15} aria-hidden />
        </IconButton>
      </div>
      {report && mind ? (
        <div className="scroll page">
          <div className="section">
            <p className="row">
              <span className="grow">
                <button
                  className="way"
                  title="Edit the routine"
                  onClick={() => pick([{ table: "kinds", id: kind }], "routines")}
                >
                  {lookup(kinds, kind)?.label}
                </button>{" "}
                <span className="muted">
                  {mind.whereabouts.length > 0 ? `in ${mind.whereabouts.join(" › ")}` : "on open ground"}
                </span>
              </span>
              <LevelPips level={mind.level} topLevel={top} /> <span className="level">Level {mind.level}</span>
            </p>
            {mind.keeper && <p role="status">{keeperText(mind.keeper)}</p>}
          </div>
          <Section title="Drives and numbers">
            {mind.counters.map(({ id: counter, label: text, share, thresholds }) => (
              <div key={counter}>
                {capitalise(text)}
                {share !== undefined && (
                  <div className="drive" aria-hidden>
                    <i style={{ width: `${share * 100}%` }} />
                    {thresholds.map((at, i) => (
                      <b key={i} style={{ left: `${at * 100}%` }} />
                    ))}
                  </div>
                )}
              </div>
            ))}
            {mind.counters.length === 0 && <p className="muted">They go by the clock alone.</p>}
          </Section>
          <Section title="Intentions">
            {mind.aims.map(({ branch, genius, until, isAside }, i) => (
              <div key={i}>
                <small className="muted">
                  {capitalise(
                    [
                      isAside ? "put aside" : "now",
                      genius && `given by ${genius}`,
                      until && `until ${timeOfDay(hoursAt(until))}`,
                    ]
                      .filter(Boolean)
                      .join(", "),
                  )}
                </small>
                <ul className="intention-tree">
                  <IntentionTree branch={branch} />
                </ul>
              </div>
            ))}
            {mind.aims.length === 0 && <p className="muted">None just now.</p>}
          </Section>
          {mind.putOff.length > 0 && (
            <Section title="Put off">
              {mind.putOff.map(({ label: intention, until }, i) => (
                <p key={i}>
                  {intention} <span className="muted">not before {timeOfDay(hoursAt(until))}</span>
                </p>
              ))}
              <p className="muted small-print">
                A desire is put off when it has failed, or is done for the day. A drive is first heeded a little late,
                by the Spread.
              </p>
            </Section>
          )}
          {mind.aims.length > 0 && (
            <Section title="Options weighed">
              <Options branch={mind.aims[0].branch} />
            </Section>
          )}
          <Day day={mind.day} now={report.time} hoursAt={hoursAt} />
        </div>
      ) : (
        <div className="empty">
          <p>They are not among the town's people just now.</p>
        </div>
      )}
    </>
  );
}
