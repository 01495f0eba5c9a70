import { Maximize } from "lucide-react";
import { memo, type PointerEvent, type ReactNode, useRef, useState } from "react";
import { pointsOf } from "../../../engine/editing/arrange";
import type { Point } from "../../../engine/model/project";
import { type Ref, refsIn } from "../../../engine/model/tables";
import { Batch } from "../../../scenery/batch";
import { commands } from "../../commands/commands";
import { currentProject, settingOf } from "../../document/derived";
import { useDocument } from "../../document/document";
import { CameraRig } from "../../stage/camera-rig";
import { NoStage, Stage } from "../../stage/stage";
import { Viewpoint } from "../../stage/viewpoint";
import { CommandButton } from "../../ui/command-button";
import { type Pointer, useDropZone } from "../../ui/drag";
import { Hint } from "../../ui/hint";
import { canDraw } from "../../ui/webgl";
import { type Tool, useView } from "../../view/view";
import { placeThing, verdictOn } from "../placing";
import { Contents } from "./contents";
import { Handles } from "./handles";
import { AreaNames, DraftOverlay } from "./labels";
import { Marks } from "./marks";
import { isSnapping, onGrid } from "./snapping";
import { Tools, useDraft } from "./tools";

const DRAWING = "Drag a rectangle, or click each corner and then the first again. Enter adds a square one.";
const JOINING = "Click on the border between two areas.";
const ADVICE: Record<Tool, string> = {
  select: "Drag to move or select. The right button turns the view, the middle one pans it, and the wheel zooms.",
  room: DRAWING,
  outdoors: DRAWING,
  door: JOINING,
  passage: JOINING,
};

/** Everything in the scene, or in an empty one, room enough to begin. */
function extent(): Point[] {
  const project = currentProject();
  const points = refsIn(project, ["areas", "objects"]).flatMap((ref) => pointsOf(project, ref));
  return points.length > 0
    ? points
    : [
        [-12, -9],
        [12, 9],
      ];
}

function Toolbar({ onFrame }: { onFrame: () => void }): ReactNode {
  const tool = useView((view) => view.tool);
  const isTopDown = useView((view) => view.isTopDown);
  const snaps = useView((view) => view.snaps);
  return (
    <div className="bar scene-tools" role="toolbar" aria-label="Scene tools">
      {(["select", "room", "outdoors", "door", "passage"] as const).map((each) => (
        <CommandButton key={each} command={commands[`${each}Tool`]} look="plain" pressed={tool === each} />
      ))}
      <span className="grow" />
      <CommandButton command={commands.snap} pressed={snaps} />
      <CommandButton command={commands.topDown} pressed={isTopDown} />
      <Hint text="Show the whole world">
        <button className="button icon" aria-label="Show the whole world" onClick={onFrame}>
          <Maximize size={15} aria-hidden />
        </button>
      </Hint>
    </div>
  );
}

function Rig({ framing }: { framing: number }): ReactNode {
  return (
    <CameraRig extent={extent} framing={framing} margin={6} isEditor isTopDown={useView((view) => view.isTopDown)} />
  );
}

const Picture = memo(function Picture({
  viewpoint,
  batch,
  framing,
}: {
  viewpoint: Viewpoint;
  batch: Batch<Ref>;
  framing: number;
}): ReactNode {
  return (
    <Stage viewpoint={viewpoint}>
      <Rig framing={framing} />
      <Contents batch={batch} />
      <Marks />
    </Stage>
  );
});

export function Scene(): ReactNode {
  const tool = useView((view) => view.tool);
  const isTopDown = useView((view) => view.isTopDown);
  const isEmpty = useDocument(({ project }) => settingOf(project).entities.length === 0);
  const [[viewpoint, batch]] = useState(() => [new Viewpoint(), new Batch<Ref>()] as const);
  const [tools] = useState(() => new Tools(viewpoint, batch));
  const [framing, setFraming] = useState(0);
  const surface = useRef<HTMLDivElement>(null);

  function groundAt(pointer: Pointer): Point {
    const point = viewpoint.groundAt(pointer) ?? [0, 0];
    return isSnapping() ? onGrid(point) : point;
  }
  const zone = useDropZone({
    accepts: ["kind", "template"],
    over(_, pointer, cargo) {
      useDraft.setState({ cursor: groundAt(pointer) });
      return verdictOn(cargo, groundAt(pointer));
    },
    leave: () => useDraft.setState({ cursor: undefined }),
    drop(_, pointer, cargo) {
      placeThing(cargo, groundAt(pointer));
      surface.current?.focus();
    },
  });

  function press(event: PointerEvent): void {
    // First, so that a name that is being typed is finished before the selection changes.
    surface.current?.focus();
    if (event.button === 0) tools.press(event);
  }

  return (
    <section className="pane" aria-label="Scene" ref={zone}>
      <Toolbar onFrame={() => setFraming(framing + 1)} />
      <div
        className="stage scene"
        ref={surface}
        role="application"
        aria-label="The scene. Arrow keys move the selection."
        tabIndex={0}
        data-tool={tool}
        onPointerDown={press}
        onPointerMove={(event) => tools.hover(event)}
        onKeyDown={(event) => tools.key(event)}
      >
        {canDraw() ? (
          <>
            <Picture viewpoint={viewpoint} batch={batch} framing={framing} />
            <div className="overlay">
              <AreaNames viewpoint={viewpoint} />
              <Handles viewpoint={viewpoint} tools={tools} />
              <DraftOverlay viewpoint={viewpoint} />
            </div>
            {isEmpty && tool === "select" && (
              <div className="empty scene-empty">
                <strong>Draw a room to begin</strong>
                <p>Choose Room above, and drag on the ground. Then drag characters and things in from the library.</p>
              </div>
            )}
            <p className="advice">
              {isTopDown ? ADVICE[tool].replace("turns the view, the middle one pans it", "pans") : ADVICE[tool]}
            </p>
          </>
        ) : (
          <NoStage>Choose a tool and press Enter here to add an area, and place things by their numbers.</NoStage>
        )}
      </div>
    </section>
  );
}
