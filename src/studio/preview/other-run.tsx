import type { ReactNode } from "react";
import { lookup } from "../../engine/model/ids";
import { useDocument } from "../document/document";
import { rewind } from "../run/preview";
import { useRun } from "../run/run";
import { showWorkspace } from "../view/view";

/** In place of the timeline, while the run is something other than the arc on the board. */
export function OtherRun(): ReactNode {
  const told = useRun(({ subject }) => subject?.told);
  const arc = useDocument(({ project }) => (told?.type === "arc" ? lookup(project.arcs, told.id)?.label : undefined));
  const name =
    told?.type === "game" ? "The game" : arc === undefined ? "The world without a story" : `The world of “${arc}”`;
  return (
    <div className="bar other-run" role="group" aria-label="The run">
      <span className="grow clip muted">{name} is under way.</span>
      <button className="button" onClick={() => showWorkspace("play")}>
        Go to it in Play
      </button>
      <button className="button outlined" title="This ends the run that is under way" onClick={rewind}>
        Preview this arc
      </button>
    </div>
  );
}
