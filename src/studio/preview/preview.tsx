import { Maximize, Video } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { detailOf, topLevel } from "../../engine/lod/observability";
import type { World } from "../../engine/logic/world";
import type { Point } from "../../engine/model/project";
import { CameraRig } from "../stage/camera-rig";
import { extentOf, Performance, whereIs } from "../stage/performance";
import { canDraw, NoStage, Stage } from "../stage/stage";
import { useWorld } from "../store/derived";
import { useDocument } from "../store/document";
import { followDocument, usePlayback } from "../store/playback";
import { select } from "../store/view";
import { Hint } from "../ui/hint";
import { Captions } from "./captions";
import { AreaLabels, LevelPips, Tags } from "./labels";
import { ObserverHandles } from "./observer-handles";
import { ViewCone } from "./view-cone";
import { Transport } from "./transport";
import { Viewpoint } from "../stage/viewpoint";
import "./preview.css";

function Legend({ top }: { top: number }): ReactNode {
  const meaning = (level: number): string =>
    level === 1 ? "outcomes only" : level === top ? "everything" : "acted out";
  return (
    <Hint text="An area's level of detail follows from how near the observer is, and how much of it the observer can see. The story is the same at every level.">
      <p className="legend" tabIndex={0}>
        {[...new Set([1, Math.min(2, top), top])].map((level) => (
          <span key={level}>
            <LevelPips level={level} topLevel={top} /> <b>{level}</b> {meaning(level)}
          </span>
        ))}
      </p>
    </Hint>
  );
}

/** Where the characters of the running events are. */
function actors({ entities }: World): Point[] {
  const cast = usePlayback.getState().running.flatMap((event) => event.cast);
  return cast
    .map((entity) => (entities[entity].character ? whereIs(entity) : undefined))
    .filter((point) => point !== undefined);
}

export function Preview(): ReactNode {
  const world = useWorld();
  const detail = useDocument(({ project }) => project.detail);
  const settings = useMemo(() => detailOf({ detail }), [detail]);
  useEffect(followDocument, []);
  const [viewpoint] = useState(() => new Viewpoint());
  const [follows, setFollows] = useState(false);
  const [framing, setFraming] = useState(0);

  function showAll(): void {
    setFollows(false);
    setFraming(framing + 1);
  }

  return (
    <section className="pane" aria-label="Preview">
      <Transport>
        <Hint text="Keep the camera close to whoever is acting">
          <button
            className="button plain"
            aria-pressed={follows}
            disabled={!canDraw()}
            onClick={() => setFollows(!follows)}
          >
            <Video size={16} aria-hidden /> Follow
          </button>
        </Hint>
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
              <CameraRig
                extent={() => extentOf(world)}
                framing={framing}
                follow={follows ? () => actors(world) : undefined}
              />
              <Performance
                setting={world}
                topLevel={topLevel(settings)}
                onPick={(id) => select({ type: "entity", id })}
              />
              <ViewCone world={world} settings={settings} />
            </Stage>
            <div className="overlay">
              <AreaLabels world={world} viewpoint={viewpoint} topLevel={topLevel(settings)} />
              <Tags world={world} viewpoint={viewpoint} />
              <ObserverHandles viewpoint={viewpoint} />
            </div>
            <Legend top={topLevel(settings)} />
          </>
        ) : (
          <NoStage>The board still works, and Play still runs the story with captions.</NoStage>
        )}
        <Captions />
      </div>
    </section>
  );
}
