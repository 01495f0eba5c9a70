import { Maximize, MonitorOff, Video } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { detailOf, topLevel } from "../../engine/lod/observability";
import { useWorld } from "../store/derived";
import { useDocument } from "../store/document";
import { Hint } from "../ui/hint";
import { Captions } from "./captions";
import { AreaLabels, LevelPips, Tags } from "./labels";
import { ObserverHandles } from "./observer-handles";
import { Stage } from "./stage";
import { Transport } from "./transport";
import { Viewpoint } from "./viewpoint";
import "./preview.css";

function hasWebGL(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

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

export function Preview(): ReactNode {
  const world = useWorld();
  const detail = useDocument(({ project }) => project.detail);
  const settings = useMemo(() => detailOf({ detail }), [detail]);
  const [canDraw] = useState(hasWebGL);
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
            disabled={!canDraw}
            onClick={() => setFollows(!follows)}
          >
            <Video size={16} aria-hidden /> Follow
          </button>
        </Hint>
        <Hint text="Show the whole world">
          <button className="button icon" aria-label="Show the whole world" disabled={!canDraw} onClick={showAll}>
            <Maximize size={15} aria-hidden />
          </button>
        </Hint>
      </Transport>
      <div className="stage">
        {canDraw ? (
          <>
            <Stage world={world} settings={settings} viewpoint={viewpoint} follows={follows} framing={framing} />
            <div className="overlay">
              <AreaLabels world={world} viewpoint={viewpoint} topLevel={topLevel(settings)} />
              <Tags world={world} viewpoint={viewpoint} />
              <ObserverHandles viewpoint={viewpoint} />
            </div>
            <Legend top={topLevel(settings)} />
          </>
        ) : (
          <div className="empty">
            <MonitorOff aria-hidden />
            <strong>This browser cannot draw in 3D</strong>
            <p>
              WebGL is switched off or unavailable. The board still works, and Play still runs the story with captions.
            </p>
          </div>
        )}
        <Captions />
      </div>
    </section>
  );
}
