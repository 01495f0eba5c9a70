import {
  Clapperboard,
  FastForward,
  FlagTriangleRight,
  Gamepad2,
  Hand,
  type LucideIcon,
  MessageSquareX,
  OctagonAlert,
  Play,
  ShieldAlert,
  Sparkles,
  Wrench,
  Zap,
} from "lucide-react";
import { createElement, type ReactNode, useState } from "react";
import { lookup } from "../../engine/model/ids";
import type { Entry } from "../../engine/play/journal";
import type { ArcReport } from "../../workers/run/game-report";
import { openOnBoard } from "../commands/navigation";
import { useDocument } from "../document/document";
import { Segments } from "../forms/fields";
import { useIsGame } from "../run/hooks";
import { tell } from "../run/run";
import { clock } from "../stage/clock";
import { matches, SearchField } from "../ui/search-field";
import { type Part, Split } from "../ui/split";
import { useGame, useInspection } from "./game";
import type { Panels } from "./panels";
import { explanationOf, headOf } from "./refusals";
import { RunningTree } from "./running-tree";

const STATES: Record<ArcReport["state"], string> = {
  playing: "Playing",
  waiting: "Waits for the player",
  delayed: "Waits",
  queued: "Waits its turn",
  suspended: "Interrupted",
  stuck: "Stuck",
};

function ActiveArc({ report }: { report: ArcReport }): ReactNode {
  const { arc, beat, state, reason, repair, steps } = report;
  const label = useDocument(({ project }) => lookup(project.arcs, arc)?.label);
  return (
    <div className="section" data-state={state}>
      <div className="row">
        <button className="grow clip way" onClick={() => openOnBoard({ arc, beat })}>
          <strong>{label}</strong>
        </button>
        <span className="badge">{STATES[state]}</span>
      </div>
      {state === "delayed" && <p className="muted">{reason}</p>}
      {repair !== undefined && (
        <p className="note planner">
          <Wrench size={14} aria-label="Repaired, because" /> {repair}
        </p>
      )}
      <ol className="coming">
        {(state === "suspended" ? [] : steps).map(({ text, isInserted, isRunning }, i) => (
          <li key={i} className="note" data-running={isRunning}>
            <i>{isRunning && <Play size={11} aria-label="Now" />}</i>
            <span className="grow">{text}</span>
            {isInserted && <Sparkles size={12} className="mark-planner" aria-label="Added by the planner" />}
          </li>
        ))}
      </ol>
    </div>
  );
}

function ActiveArcs(): ReactNode {
  const report = useGame((game) => game.report);
  return (
    <section className="pane" aria-label="Active arcs">
      <div className="bar">
        <h2 className="eyebrow">Active arcs</h2>
      </div>
      <div className="scroll page" tabIndex={0}>
        {report?.arcs.map((each) => (
          <ActiveArc key={each.arc} report={each} />
        ))}
        {report?.arcs.length === 0 && <p className="section muted">None is under way.</p>}
      </div>
    </section>
  );
}

const ENTRIES: Record<Entry["type"], [LucideIcon, string]> = {
  arc: [Zap, "Arc"],
  event: [Clapperboard, "Event"],
  player: [Hand, "Player"],
  skip: [FastForward, "Skipped"],
  repair: [Wrench, "Repair"],
  refusal: [MessageSquareX, "Refused"],
  rule: [ShieldAlert, "Rule"],
  stuck: [OctagonAlert, "Stuck"],
  ending: [FlagTriangleRight, "Ending"],
};

function Journal({ entries }: { entries: Entry[] }): ReactNode {
  return (
    <ol className="journal" aria-label="What has happened, latest first">
      {entries.toReversed().map((entry, i) => (
        <li key={entries.length - i} className="note" data-type={entry.type}>
          <time className="muted">{clock(Math.floor(entry.time / 1000))}</time>
          {createElement(ENTRIES[entry.type][0], { size: 14, "aria-label": ENTRIES[entry.type][1] })}
          <div className="grow">
            {entry.arc === undefined ? (
              headOf(entry)
            ) : (
              <button title="Show it on the board" onClick={() => openOnBoard(entry)}>
                {headOf(entry)}
              </button>
            )}
            {explanationOf(entry) && <p className="explanation">{explanationOf(entry)}</p>}
            {entry.steps && (
              <p>
                {entry.steps.length > 0
                  ? `So: ${entry.steps.join(". ")}.`
                  : "So the rest was planned again, with nothing added."}
              </p>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}

function Blackboard(): ReactNode {
  const facts = useInspection((remote) => remote.blackboard()) ?? [];
  const [query, setQuery] = useState("");
  return (
    <div className="section blackboard">
      <SearchField label="Search the blackboard" value={query} onChange={setQuery} />
      <ul>
        {facts
          .filter(({ text }) => matches(text, query))
          .map(({ text, isChanged, isPlayers, isBehind, secondsLeft }) => (
            <li key={text} className="row">
              <span className="grow">{text}</span>
              {secondsLeft !== undefined && <span className="badge">{clock(secondsLeft)} left</span>}
              {isBehind && (
                <span
                  className="badge"
                  title="Its area is at a coarse level. This is how it stood when it was last worked out."
                >
                  May be behind
                </span>
              )}
              {isChanged && <span className="badge">{isPlayers ? "The player's doing" : "Changed"}</span>}
            </li>
          ))}
      </ul>
    </div>
  );
}

const TABS = [
  ["journal", "Journal"],
  ["blackboard", "Blackboard"],
  ["tree", "Live tree"],
] as const;

function Insides(): ReactNode {
  const report = useGame((game) => game.report);
  const [tab, setTab] = useState<(typeof TABS)[number][0]>("journal");
  return (
    <section className="pane" aria-label="Debugger">
      <div className="bar">
        <Segments label="What to show" value={tab} options={TABS} onChange={setTab} />
      </div>
      <div className="scroll page" tabIndex={0}>
        {report && tab === "journal" && <Journal entries={report.journal} />}
        {report && tab === "blackboard" && <Blackboard />}
        {report && tab === "tree" && <RunningTree />}
      </div>
    </section>
  );
}

const PARTS: Part[] = [
  { name: "active arcs", size: "36%", least: 120, content: <ActiveArcs /> },
  { name: "insides", least: 160, content: <Insides /> },
];

function Debugger(): ReactNode {
  return useIsGame() ? (
    <Split id="debugger" orientation="vertical" parts={PARTS} />
  ) : (
    <section className="pane" aria-label="Debugger">
      <div className="empty">
        <Gamepad2 aria-hidden />
        <p>This run is no game: nobody plays, and no arc is triggered or repaired.</p>
        <button className="button outlined" onClick={() => tell({ type: "game" })}>
          Start the game
        </button>
      </div>
    </section>
  );
}

export const GAME: Panels = { right: { name: "debugger", size: "26%", least: 300, content: <Debugger /> } };
