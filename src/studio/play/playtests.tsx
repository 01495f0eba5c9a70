import { Bot, CircleCheck, CircleX, EyeOff, History, LoaderCircle, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { beatName } from "../../engine/conversation/directions";
import type { Playbook } from "../../engine/interaction/playbook";
import { capitalise } from "../../engine/logic/describe";
import type { Finding, PlaytestReport } from "../../engine/play/playtest";
import { openOnBoard } from "../commands/navigation";
import { EndingName } from "../forms/beat-form";
import { NumberField, Section } from "../forms/fields";
import { runPlaytests, stopPlaytests, useIsStale, usePlaytests } from "../jobs/analyst";
import { counted } from "../ui/counted";
import { openInPlay } from "./game";

const MOST_RUNS = 1_000_000;

function Row({ finding, of, children }: { finding: Finding; of: number; children: ReactNode }): ReactNode {
  const seed = usePlaytests((playtests) => playtests.playedSeed ?? 0);
  const { runs, replay, arc } = finding;
  return (
    <li className="row finding">
      <span className="row grow">{children}</span>
      {arc !== undefined && (
        <button className="way" onClick={() => openOnBoard(finding)}>
          On the board
        </button>
      )}
      <meter max={of} value={runs} aria-label="Its share of the runs" />
      <span className="tally">{counted(runs, "run")}</span>
      <button
        className="button outlined"
        onClick={() => openInPlay({ type: "replay", replay: { inputs: replay, seed } })}
      >
        <History size={14} aria-hidden /> Replay, {counted(replay.length, "move")}
      </button>
    </li>
  );
}

function Faults({ title, findings, of }: { title: string; findings: Finding[]; of: number }): ReactNode {
  return (
    findings.length > 0 && (
      <Section title={title}>
        <ul>
          {findings.map((finding) => (
            <Row key={finding.id} finding={finding} of={of}>
              <CircleX size={15} className="mark-error" aria-hidden /> {finding.text}
            </Row>
          ))}
        </ul>
      </Section>
    )
  );
}

function Report({ report, playbook }: { report: PlaytestReport; playbook: Playbook }): ReactNode {
  const { runs, stuck, endings, finished, unreached, unseen, brokenRules, stuckRuns } = report;
  const isStale = useIsStale();
  const faults = [
    stuck > 0 ? `${stuck.toLocaleString("en")} stuck` : "none stuck",
    ...(unreached.length > 0 ? [`${counted(unreached.length, "ending")} never reached`] : []),
    ...(unreached.length === 0 && endings.length > 0 ? ["every ending reached"] : []),
    unseen.length > 0 ? `${counted(unseen.length, "beat")} never seen` : "every beat seen",
    brokenRules.length > 0 ? `${counted(brokenRules.length, "story rule")} broken` : "no story rule broken",
  ];
  const isClean = stuck + unreached.length + unseen.length + brokenRules.length === 0;
  return (
    <>
      <div className="section" role="status">
        <h2 className="row verdict">
          {isClean ? (
            <CircleCheck className="mark-good" aria-hidden />
          ) : (
            <TriangleAlert className={stuck > 0 ? "mark-error" : "mark-warning"} aria-hidden />
          )}
          {counted(runs, "run")}: {faults.join(", ")}
        </h2>
        {isStale && <p className="note need">The story has changed since, so a replay may go another way.</p>}
      </div>
      <Faults title="Stuck runs" findings={stuckRuns} of={runs} />
      <Faults title="Broken story rules" findings={brokenRules} of={runs} />
      <Section title="Endings">
        <ul>
          {endings.map((finding) => (
            <Row key={finding.id} finding={finding} of={runs}>
              <EndingName id={finding.id} />
            </Row>
          ))}
          {unreached.map((id) => (
            <li key={id} className="row finding">
              <span className="row grow">
                <EndingName id={id} />
              </span>
              <span className="note need">Never reached</span>
            </li>
          ))}
        </ul>
        {finished > 0 && (
          <p>The story has no endings. In {counted(finished, "run")}, every arc that could be played was.</p>
        )}
      </Section>
      {unseen.length > 0 && (
        <Section title="Beats never seen">
          {unseen.map((place) => {
            const arc = playbook.flows.get(place.arc)?.arc;
            const card = arc?.beats.find(({ id }) => id === place.beat)?.cards.at(0);
            return (
              <button key={`${place.arc} ${place.beat}`} className="note way" onClick={() => openOnBoard(place)}>
                <EyeOff size={14} aria-hidden /> {arc?.label}, {arc && beatName(arc, place.beat)}:{" "}
                {capitalise(playbook.world.operators.get(card?.event ?? "")?.event.label ?? "")}
              </button>
            );
          })}
        </Section>
      )}
    </>
  );
}

export function PlaytestControls(): ReactNode {
  const { runs, seed, done } = usePlaytests();
  return done === undefined ? (
    <>
      <button className="button primary" onClick={() => void runPlaytests()}>
        <Bot size={15} aria-hidden /> Run playtests
      </button>
      <span className="muted caption">Runs</span>
      <NumberField
        label="Runs"
        value={runs}
        least={1}
        most={MOST_RUNS}
        step={100}
        isWhole
        onChange={(next) => usePlaytests.setState({ runs: next })}
      />
      <span className="muted caption">Seed</span>
      <NumberField
        label="Seed"
        value={seed}
        least={0}
        isWhole
        onChange={(next) => usePlaytests.setState({ seed: next })}
      />
    </>
  ) : (
    <div className="row" role="status">
      <LoaderCircle size={15} className="spin" aria-hidden />
      <progress max={runs} value={done} aria-label="Runs played" />
      {done < runs ? `${done.toLocaleString("en")} of ${counted(runs, "run")}` : "Shortening the replays"}
      <button className="button outlined" onClick={stopPlaytests}>
        Cancel
      </button>
    </div>
  );
}

export function Playtests(): ReactNode {
  const found = usePlaytests((each) => each.found);
  const playbook = usePlaytests((each) => each.playbook);
  return (
    <section className="pane" aria-label="Playtests">
      {found && playbook ? (
        <div className="scroll">
          <div className="page sheet-of-paper">
            <Report report={found} playbook={playbook} />
          </div>
        </div>
      ) : (
        <div className="empty">
          <Bot aria-hidden />
          <strong>Let automatic players try the story</strong>
          <p>
            They idle, wander and sabotage. You get the endings that they reach, the beats that nobody sees, the rules
            that break and the runs that get stuck, each with a short replay.
          </p>
        </div>
      )}
    </section>
  );
}
