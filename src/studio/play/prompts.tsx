/** What the story says to the player, over the scene. */
import { Bug, History, Info, OctagonAlert, RotateCcw, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../engine/logic/describe";
import { biomesOf } from "../../engine/model/generation";
import type { Prompt } from "../../engine/play/offers";
import { directionOf } from "../../engine/writing/writing-systems";
import { openOnBoard } from "../commands/navigation";
import { performedProject } from "../document/derived";
import { useDocument } from "../document/document";
import { generate } from "../jobs/generation";
import { useIsPlayed } from "../run/hooks";
import { usePlayback } from "../run/playback";
import { restart } from "../run/run";
import { EndingWords } from "../stage/ending";
import { counted } from "../ui/counted";
import { pick, showLens } from "../view/view";
import { give, useGame } from "./game";
import { explanationOf, headOf } from "./refusals";

/** How long a repair or a refusal stays over the scene. */
const NOTICE_SECONDS = 8;
const COUNTDOWN_SECONDS = 600;

function showSettings(): void {
  pick([]);
  showLens("map");
}

export function Notices(): ReactNode {
  const report = useGame((game) => game.report);
  const isPlayed = useIsPlayed();
  const seconds = usePlayback((playback) => playback.seconds);
  const latest = report?.journal.findLast(({ type }) => type === "repair" || type === "refusal");
  const isUnmade = useDocument(
    ({ project }) => Object.keys(project.areas).length === 0 && biomesOf(project).length > 0,
  );
  if (!report) return null;
  const isRecent = seconds - (latest?.time ?? 0) / 1000 < NOTICE_SECONDS && report.standing.type !== "ended";
  return (
    <div className="notices" role="status">
      {isUnmade ? (
        <p className="note">
          <Info size={14} aria-hidden />
          <span>
            There is no world to play in yet.{" "}
            <button className="way" onClick={() => void generate({ type: "enter" })}>
              Generate its first area
            </button>
          </span>
        </p>
      ) : !isPlayed ? (
        <p className="note">
          <Info size={14} aria-hidden />
          <span>
            Nobody is the player yet, so you can make its choices, and do nothing else.{" "}
            <button className="way" onClick={showSettings}>
              Choose the player
            </button>
          </span>
        </p>
      ) : report.upcoming > 0 ? (
        <p className="note">
          <History size={14} aria-hidden /> A replay, with {counted(report.upcoming, "move")} to come. Do anything to
          take over.
        </p>
      ) : (
        seconds === 0 && <p>Click the ground to walk. Click anyone or anything to see what you can do.</p>
      )}
      {latest && isRecent && (
        <p className="note">
          {latest.type === "repair" ? <Wrench size={14} aria-hidden /> : <Info size={14} aria-hidden />}{" "}
          <span
            className={latest.line === undefined ? undefined : "refusal-line"}
            dir={directionOf(latest.line ?? latest.text)}
          >
            {headOf(latest)}
          </span>
        </p>
      )}
      {latest && isRecent && explanationOf(latest) && (
        <p className="note muted">
          <Bug size={14} aria-label="For the author" /> {explanationOf(latest)}
        </p>
      )}
    </div>
  );
}

function Question({ offers, deadline }: Prompt): ReactNode {
  const seconds = usePlayback((playback) => playback.seconds);
  const left = deadline === undefined ? undefined : Math.max(0, Math.ceil(deadline / 1000) - seconds);
  return (
    <div className="popup prompt row wrap" role="group" aria-label="The story waits for you">
      {offers.map(({ label, order }, i) => (
        <button key={i} className="button primary" dir={directionOf(label)} onClick={() => give(order)}>
          {label}
        </button>
      ))}
      {left !== undefined && left <= COUNTDOWN_SECONDS && (
        <span className="muted clock">The story goes on in {left} s</span>
      )}
    </div>
  );
}

function Outcome(): ReactNode {
  const standing = useGame(({ report }) => report?.standing);
  if (standing?.type !== "ended" && standing?.type !== "stuck") return null;
  return (
    <div className="popup outcome" role="alert">
      {standing.type === "ended" ? (
        <EndingWords id={standing.ending} />
      ) : (
        <>
          <h2 className="row">
            <OctagonAlert size={16} className="mark-error" aria-hidden /> The story is stuck
          </h2>
          <p>{standing.reason}</p>
        </>
      )}
      <div className="row">
        {standing.type === "stuck" && (
          <button className="button outlined" onClick={() => openOnBoard(standing)}>
            Show it on the board
          </button>
        )}
        <button className="button outlined" onClick={restart}>
          <RotateCcw size={14} aria-hidden /> Play again
        </button>
      </div>
    </div>
  );
}

export function Prompts({ hasCaptions }: { hasCaptions: boolean }): ReactNode {
  const report = useGame((game) => game.report);
  const isPlayed = useIsPlayed();
  const running = usePlayback((playback) => playback.running);
  return (
    <div className="captions">
      {hasCaptions && (
        <div className="section" role="log" aria-label="What is happening">
          {running
            .filter(({ caption }) => caption !== "")
            .map(({ caption }, i) => (
              <p key={i} dir={directionOf(caption)}>
                {capitalise(caption, performedProject().writtenIn)}
              </p>
            ))}
          {report?.standing.type === "lull" && isPlayed && (
            <p>No arc is under way. What the player does may begin one.</p>
          )}
        </div>
      )}
      {report?.prompts.map((prompt) => (
        <Question key={prompt.arc} {...prompt} />
      ))}
      <Outcome />
    </div>
  );
}
