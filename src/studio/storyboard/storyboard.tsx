import { ReactFlowProvider } from "@xyflow/react";
import { ChevronDown, CircleCheck, CircleX, TriangleAlert } from "lucide-react";
import { lazy, memo, type ReactNode, Suspense } from "react";
import type { Problem } from "../../engine/model/problem";
import { commands } from "../commands/commands";
import { useChecks } from "../jobs/checks";
import { useReview } from "../jobs/reviews";
import { useOfStory } from "../jobs/story";
import { CommandButton, CommandMenu } from "../ui/command-button";
import { counted } from "../ui/counted";
import { showGenerateView, useView } from "../view/view";
import { AnswerBanner } from "./answer-banner";
import { ArcNote } from "./arc-note";
import { Board } from "./board/board";
import { PlanningDialogs } from "./planning/planning-dialogs";
import "./storyboard.css";
import { Outline } from "./writing/outline";

const TextView = lazy(async () => ({ default: (await import("./text/text-view")).TextView }));

/** The errors that Problems lists in this arc, but for its dead ends. Only the checks read its words, such as a line's braces. */
function useCheckedErrors(): number {
  const within = `arcs.${useOfStory(({ id }) => id)}.`;
  const errorsAmong = (problems: Problem[]): number =>
    problems.filter(({ severity, place }) => severity === "error" && place.startsWith(within)).length;
  return useChecks(({ problems, deadEnds }) => errorsAmong(problems) - errorsAmong(deadEnds));
}

const Verdict = memo(function Verdict(): ReactNode {
  const count = useOfStory(({ arc }) => arc.beats.length);
  const isRead = useReview(({ edition }) => edition !== undefined);
  const isPlayable = useReview((review) => review.isPlayable);
  const checked = useCheckedErrors();
  if (count === 0) return <span className="muted">An empty story</span>;
  if (!isRead) return <span className="muted">Reading the story…</span>;
  if (isPlayable && checked === 0) {
    return (
      <span className="note good">
        <CircleCheck size={14} aria-hidden /> <span className="clip">{counted(count, "beat")}, ready to play</span>
      </span>
    );
  }
  return <Gaps />;
});

const Gaps = memo(function Gaps(): ReactNode {
  const cards = useReview((review) => review.cards);
  const beats = useReview((review) => review.beats);
  const parts = [...cards.values(), ...beats.values()];
  const reviewed = parts.reduce((sum, part) => sum + part.errors.length, 0);
  const errors = Math.max(reviewed, useCheckedErrors());
  const unmet = parts.reduce((sum, part) => sum + part.unmet.length, 0);
  const hasOpenSlots = [...cards.values()].some((card) => card.hasOpenSlots);
  const arc = useOfStory(({ id }) => id);
  const deadEnd = useChecks(({ deadEnds }) => deadEnds.find(({ about }) => about.arc === arc)?.severity);
  const gaps = [
    deadEnd && (deadEnd === "error" ? "A dead end" : "Perhaps a dead end"),
    errors > 0 && counted(errors, "error"),
    unmet > 0 && counted(unmet, "unmet need"),
    hasOpenSlots && "open slots",
  ].filter(Boolean);
  return (
    <span className={`note ${errors > 0 || deadEnd === "error" ? "error" : "need"}`}>
      {errors > 0 || deadEnd === "error" ? <CircleX size={14} aria-hidden /> : <TriangleAlert size={14} aria-hidden />}
      <span className="clip">{gaps.join(", ").replace(/^o/, "O") || "Not complete"}</span>
    </span>
  );
});

function Standing(): ReactNode {
  const isPending = useReview((review) => review.isPending);
  return (
    <div className="grow standing" role="status" aria-label="State of the story" aria-busy={isPending}>
      <Verdict />
    </div>
  );
}

const Tools = memo(function Tools(): ReactNode {
  const showsStills = useView((view) => view.showsStills);
  const storyView = useView((view) => view.storyView);
  const showsStage = useView((view) => view.showsStage);
  const showsLinks = useView((view) => view.showsLinks);
  return (
    <>
      {" "}
      <CommandButton command={commands.text} pressed={storyView === "text"} />
      <CommandButton command={commands.outline} pressed={storyView === "outline"} />
      {storyView === "board" && <CommandButton command={commands.stills} pressed={showsStills} />}
      {storyView === "board" && <CommandButton command={commands.links} pressed={showsLinks} />}
      {storyView === "text" && <CommandButton command={commands.stage} pressed={showsStage} />}
      <CommandButton command={commands.steering} />
      <CommandButton command={commands.alternatives} />
      <div className="split-button">
        <CommandButton command={commands.complete} look="primary" />
        <CommandMenu
          groups={[
            [commands.alternatives, commands.steering, commands.knowledge, commands.trace],
            [commands.links, commands.clear],
          ]}
        >
          <button className="button primary" aria-label="More planning">
            <ChevronDown size={14} aria-hidden />
          </button>
        </CommandMenu>
      </div>
    </>
  );
});

export function Storyboard(): ReactNode {
  const id = useOfStory((story) => story.id);
  const isTemplate = useOfStory(({ arc }) => arc.template !== undefined);
  const storyView = useView((view) => view.storyView);
  return (
    <section className="pane" aria-label="Story">
      <div className="bar">
        <Standing />
        <Tools />
      </div>
      {isTemplate && (
        <p className="note arc-note">
          <span className="grow">A quest template. Stand-ins play its roles, and each quest is completed afresh.</span>
          <button className="way" onClick={() => showGenerateView("quests", [{ table: "arcs", id }])}>
            Sites and roles
          </button>
        </p>
      )}
      <ArcNote />
      <AnswerBanner />
      {storyView === "text" && (
        <Suspense fallback={<div data-loading />}>
          <TextView />
        </Suspense>
      )}
      {storyView === "outline" && <Outline key={id} />}
      {storyView === "board" && (
        <ReactFlowProvider key={id}>
          <Board />
        </ReactFlowProvider>
      )}
      <PlanningDialogs />
    </section>
  );
}
