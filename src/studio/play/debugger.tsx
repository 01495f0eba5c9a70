import {
  Clapperboard,
  FastForward,
  FlagTriangleRight,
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
import { createElement, type ReactNode, useMemo, useState } from "react";
import type { Playbook } from "../../engine/interaction/playbook";
import { type StoryNode, storyTreeOf } from "../../engine/interaction/story-tree";
import type { Entry } from "../../engine/play/journal";
import type { ArcReport, GameReport } from "../../workers/game-run";
import { openOnBoard } from "../commands/navigation";
import { Segments } from "../forms/fields";
import { clock } from "../stage/clock";
import { matches, SearchField } from "../ui/search-field";
import { type Part, Split } from "../ui/split";
import { useGame } from "./game";
import { childrenOf, runningIn } from "./live-tree";
import { PartIcon } from "./part-icon";

const STATES: Record<ArcReport["state"], string> = {
  playing: "Playing",
  waiting: "Waits for the player",
  suspended: "Interrupted",
  stuck: "Stuck",
};

function ActiveArc({ report, playbook }: { report: ArcReport; playbook: Playbook }): ReactNode {
  const { arc, beat, state, repair, steps } = report;
  return (
    <div className="section" data-state={state}>
      <div className="row">
        <button className="grow clip way" onClick={() => openOnBoard({ arc, beat })}>
          <strong>{playbook.flows.get(arc)?.arc.label}</strong>
        </button>
        <span className="badge">{STATES[state]}</span>
      </div>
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
  const { playbook, report } = useGame();
  return (
    <section className="pane" aria-label="Active arcs">
      <div className="bar">
        <h2 className="eyebrow">Active arcs</h2>
      </div>
      <div className="scroll page" tabIndex={0}>
        {playbook && report?.arcs.map((each) => <ActiveArc key={each.arc} report={each} playbook={playbook} />)}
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
              entry.text
            ) : (
              <button title="Show it on the board" onClick={() => openOnBoard(entry)}>
                {entry.text}
              </button>
            )}
            {entry.steps && (
              <p>{entry.steps.length > 0 ? `So: ${entry.steps.join(". ")}.` : "So the story goes on without it."}</p>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}

function Blackboard({ facts }: Pick<GameReport, "facts">): ReactNode {
  const [query, setQuery] = useState("");
  return (
    <div className="section blackboard">
      <SearchField label="Search the blackboard" value={query} onChange={setQuery} />
      <ul>
        {facts
          .filter(({ text }) => matches(text, query))
          .map(({ text, isChanged, isPlayers }) => (
            <li key={text} className="row">
              <span className="grow">{text}</span>
              {isChanged && <span className="badge">{isPlayers ? "The player's doing" : "Changed"}</span>}
            </li>
          ))}
      </ul>
    </div>
  );
}

/** Only what is running is opened. */
function Branch({ node, running, report }: { node: StoryNode; running: Set<string>; report: GameReport }): ReactNode {
  const isRunning = running.has(node.name);
  const repairs = node.part.sort === "replan" ? report.arcs.filter(({ repair }) => repair !== undefined) : [];
  const isIdlePart = node.type === "loop" && node.part.sort === "part" && !running.has(node.child.name);
  return (
    <li>
      <div className="note" data-running={isRunning}>
        <PartIcon node={node} size={13} />
        <span className="grow">{node.part.label}</span>
        {isRunning && childrenOf(node).length === 0 && <Play size={11} aria-label="Running" />}
      </div>
      {isRunning && !isIdlePart && (
        <ul>
          {childrenOf(node).map((child) => (
            <Branch key={child.name} node={child} running={running} report={report} />
          ))}
          {repairs
            .flatMap(({ steps }) => steps.filter(({ isInserted }) => isInserted))
            .map((step, i) => (
              <li key={i} className="note" data-running={step.isRunning}>
                <Sparkles size={13} aria-hidden /> {step.text}
              </li>
            ))}
        </ul>
      )}
    </li>
  );
}

function LiveTree({ playbook, report }: { playbook: Playbook; report: GameReport }): ReactNode {
  const tree = useMemo(() => storyTreeOf(playbook), [playbook]);
  const running = runningIn(tree, report);
  return (
    <ul className="live-tree" aria-label="The tree as it runs">
      {childrenOf(tree).map((part) => (
        <Branch key={part.name} node={part} running={running} report={report} />
      ))}
    </ul>
  );
}

const TABS = [
  ["journal", "Journal"],
  ["blackboard", "Blackboard"],
  ["tree", "Live tree"],
] as const;

function Insides(): ReactNode {
  const { playbook, report } = useGame();
  const [tab, setTab] = useState<(typeof TABS)[number][0]>("journal");
  return (
    <section className="pane" aria-label="Debugger">
      <div className="bar">
        <Segments label="What to show" value={tab} options={TABS} onChange={setTab} />
      </div>
      <div className="scroll page" tabIndex={0}>
        {report && tab === "journal" && <Journal entries={report.journal} />}
        {report && tab === "blackboard" && <Blackboard facts={report.facts} />}
        {report && playbook && tab === "tree" && <LiveTree playbook={playbook} report={report} />}
      </div>
    </section>
  );
}

const PARTS: Part[] = [
  { name: "active arcs", size: "36%", least: 120, content: <ActiveArcs /> },
  { name: "insides", least: 160, content: <Insides /> },
];

export const Debugger = (): ReactNode => <Split id="debugger" orientation="vertical" parts={PARTS} />;
