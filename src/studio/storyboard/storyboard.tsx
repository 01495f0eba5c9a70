import { ReactFlowProvider } from "@xyflow/react";
import { ChevronDown, CircleCheck, CircleX, TriangleAlert } from "lucide-react";
import { memo, type ReactNode } from "react";
import { commands } from "../commands/commands";
import { type Story, useStory } from "../jobs/story";
import { CommandButton, CommandMenu } from "../ui/command-button";
import { counted } from "../ui/counted";
import { showGenerateView, useView } from "../view/view";
import { AnswerBanner } from "./answer-banner";
import { Board } from "./board";
import { PlanningDialogs } from "./planning/planning-dialogs";
import "./board.css";
import "./card.css";
import { Outline } from "./writing/outline";

function Standing({ story: { arc, review } }: { story: Story }): ReactNode {
  if (arc.beats.length === 0) return <span className="muted">An empty story</span>;
  if (review.isPending && review.cards.size === 0) return <span className="muted">Reading the story…</span>;
  if (review.isPlayable) {
    return (
      <span className="note good">
        <CircleCheck size={14} aria-hidden />{" "}
        <span className="clip">{counted(arc.beats.length, "beat")}, ready to play</span>
      </span>
    );
  }
  const parts = [...review.cards.values(), ...review.beats.values()];
  const errors = parts.reduce((sum, part) => sum + part.errors.length, 0);
  const unmet = parts.reduce((sum, part) => sum + part.unmet.length, 0);
  const hasOpenSlots = [...review.cards.values()].some((card) => card.hasOpenSlots);
  const gaps = [
    errors > 0 && counted(errors, "error"),
    unmet > 0 && counted(unmet, "unmet need"),
    hasOpenSlots && "open slots",
  ].filter(Boolean);
  return (
    <span className={`note ${errors > 0 ? "error" : "need"}`}>
      {errors > 0 ? <CircleX size={14} aria-hidden /> : <TriangleAlert size={14} aria-hidden />}
      <span className="clip">{gaps.join(", ").replace(/^o/, "O") || "Not complete"}</span>
    </span>
  );
}

const Tools = memo(function Tools(): ReactNode {
  const showsStills = useView((view) => view.showsStills);
  const showsOutline = useView((view) => view.showsOutline);
  const showsLinks = useView((view) => view.showsLinks);
  return (
    <>
      {" "}
      <CommandButton command={commands.outline} pressed={showsOutline} />
      {!showsOutline && <CommandButton command={commands.stills} pressed={showsStills} />}
      {!showsOutline && <CommandButton command={commands.links} pressed={showsLinks} />}
      <CommandButton command={commands.steering} />
      <CommandButton command={commands.alternatives} />
      <div className="split-button">
        <CommandButton command={commands.complete} look="primary" />
        <CommandMenu
          groups={[
            [commands.alternatives, commands.steering, commands.trace],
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
  const story = useStory();
  const showsOutline = useView((view) => view.showsOutline);
  return (
    <section className="pane" aria-label="Story">
      <div className="bar">
        <div className="grow standing" role="status" aria-label="State of the story" aria-busy={story.review.isPending}>
          <Standing story={story} />
        </div>
        <Tools />
      </div>
      {story.arc.template && (
        <p className="note template-note">
          <span className="grow">A quest template. Stand-ins play its roles, and each quest is completed afresh.</span>
          <button className="way" onClick={() => showGenerateView("quests", [{ table: "arcs", id: story.id }])}>
            Sites and roles
          </button>
        </p>
      )}
      <AnswerBanner />
      {showsOutline ? (
        <Outline />
      ) : (
        <ReactFlowProvider key={story.id}>
          <Board />
        </ReactFlowProvider>
      )}
      <PlanningDialogs />
    </section>
  );
}
