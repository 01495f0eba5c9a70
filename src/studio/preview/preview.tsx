import { Maximize } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { detailOf, topLevel } from "../../engine/detail/observability";
import { useStaged } from "../document/derived";
import { useDocument } from "../document/document";
import { uses } from "../document/features";
import { Select } from "../forms/fields";
import { useOfStory } from "../jobs/story";
import { useIsPlayed } from "../run/hooks";
import { usePlayback } from "../run/playback";
import { setCamera, showPreview, usePlayedWorld, useTellsBoard } from "../run/preview";
import { AreaLabels, LevelPips } from "../stage/area-labels";
import { LanguagePicker } from "../stage/language-picker";
import { Performance } from "../stage/performance";
import { Refusal } from "../stage/run-notes";
import { Speech } from "../stage/speech";
import { NoStage, Stage } from "../stage/stage";
import { ViewCones } from "../stage/view-cone";
import { ViewingHandles } from "../stage/viewing-handles";
import { Viewpoint } from "../stage/viewpoint";
import { Hint } from "../ui/hint";
import { canDraw } from "../ui/webgl";
import { select } from "../view/view";
import { Captions } from "./captions";
import { Exports } from "./exports";
import { Tags } from "./labels";
import { Lens } from "./lens";
import { OtherRun } from "./other-run";
import "./preview.css";
import { Timeline } from "./timeline";
import { Transport } from "./transport";

const ABOUT_LEVELS =
  "An area's level of detail follows from how near the observer is, and how much of it the observer can see. " +
  "A story is the same at every level, unless it reads what routines or agents do.";

function Legend({ top }: { top: number }): ReactNode {
  const meaning = (level: number): string =>
    level === 1 ? "outcomes only" : level === top ? "everything" : "acted out";
  return (
    <Hint text={ABOUT_LEVELS}>
      <p className="legend" tabIndex={0}>
        <strong>Detail</strong>
        {[...new Set([1, Math.min(2, top), top])].map((level) => (
          <span key={level}>
            <LevelPips level={level} topLevel={top} /> <b>{level}</b> {meaning(level)}
          </span>
        ))}
      </p>
    </Hint>
  );
}

const CAMERAS = [
  ["orbit", "Orbit"],
  ["follow", "Follow"],
  ["observer", "Observer's eyes"],
  ["director", "Director"],
] as const;

export function Preview(): ReactNode {
  const world = usePlayedWorld();
  const detail = useStaged(({ detail: own }) => own);
  const settings = useMemo(() => detailOf({ detail }), [detail]);
  const showsLevels = useDocument(({ project }) => uses(project, "levels of detail"));
  useEffect(showPreview, []);
  const [viewpoint] = useState(() => new Viewpoint());
  const camera = usePlayback((playback) => playback.camera);
  const isFromAbove = camera === "orbit" || camera === "follow";
  const [framing, setFraming] = useState(0);
  const isTemplate = useOfStory(({ arc }) => arc.template !== undefined);
  const isPlayed = useIsPlayed();
  const isWatched = isFromAbove && !isTemplate;
  const tellsBoard = useTellsBoard();

  function showAll(): void {
    setCamera("orbit");
    setFraming(framing + 1);
  }

  return (
    <section className="pane" aria-label="Preview">
      <Transport>
        {canDraw() && <Select label="Camera" value={camera} options={CAMERAS} onChange={setCamera} />}
        <Hint text="Show the whole world">
          <button className="button icon" aria-label="Show the whole world" disabled={!canDraw()} onClick={showAll}>
            <Maximize size={15} aria-hidden />
          </button>
        </Hint>
      </Transport>
      <div className="stage">
        {canDraw() ? (
          <>
            <Stage viewpoint={viewpoint} onMiss={select}>
              <Lens settings={settings} framing={framing} />
              <Performance
                setting={world}
                topLevel={topLevel(settings)}
                onPick={(id) => select(id ? { type: "entity", id } : undefined)}
              />
              {isWatched && <ViewCones world={world} />}
            </Stage>
            <div className="overlay">
              {isFromAbove && (
                <AreaLabels
                  world={world}
                  viewpoint={viewpoint}
                  topLevel={topLevel(settings)}
                  showsLevels={showsLevels}
                />
              )}
              {isFromAbove && <Tags world={world} viewpoint={viewpoint} />}
              {isWatched && !isPlayed && <ViewingHandles viewpoint={viewpoint} />}
            </div>
            {isWatched && showsLevels && <Legend top={topLevel(settings)} />}
          </>
        ) : (
          <NoStage>The board still works, and Play still runs the story with captions.</NoStage>
        )}
        <Speech viewpoint={canDraw() ? viewpoint : undefined} />
        <Captions />
        <div className="stage-notes below-legend">
          <Refusal />
        </div>
        <LanguagePicker />
      </div>
      {tellsBoard ? <Timeline /> : <OtherRun />}
      <Exports />
    </section>
  );
}
