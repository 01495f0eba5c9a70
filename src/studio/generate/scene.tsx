import { type ReactNode, useEffect, useState } from "react";
import { type Id, lookup } from "../../engine/model/ids";
import { entityRef } from "../../engine/model/tables";
import { currentProject } from "../document/derived";
import { useDocument } from "../document/document";
import { tilesOf } from "../jobs/generation";
import { showRun, useRun } from "../run/run";
import { Refusal, Waiting } from "../stage/run-notes";
import { flyTo, RunStage } from "../stage/run-stage";
import { RunTransport } from "../stage/run-transport";
import { NoStage } from "../stage/stage";
import { Viewpoint } from "../stage/viewpoint";
import { canDraw } from "../ui/webgl";
import { pick, pickedRows } from "../view/view";
import { NoWorld } from "./map";

function lookAtPicked(): void {
  const area = lookup(currentProject().areas, pickedRows().at(-1)?.id ?? "");
  flyTo(area && { points: () => area.outline, span: 10 });
}

const choose = (id: Id): void => pick(id ? [entityRef(currentProject(), id)] : []);

function Living(): ReactNode {
  const [viewpoint] = useState(() => new Viewpoint());
  const loaded = useRun((run) => run.loaded);
  useEffect(() => showRun("generate"), []);
  useEffect(lookAtPicked, []);
  return (
    <>
      <div className="bar">
        <RunTransport />
        <span className="muted clip caption">
          {loaded?.player === undefined
            ? "Drag the observer into the fog, or double-click there, and the world grows."
            : "The game is under way, and the world grows round the player. Start again to move the observer yourself."}
        </span>
      </div>
      <div className="stage">
        {canDraw() ? (
          loaded && <RunStage loaded={loaded} viewpoint={viewpoint} onPick={choose} />
        ) : (
          <NoStage>The world still runs, and its people can be chosen from the lists.</NoStage>
        )}
        <div className="stage-notes">
          <Waiting />
          <Refusal />
        </div>
      </div>
    </>
  );
}

export function Scene(): ReactNode {
  const hasMap = useDocument(({ project }) => tilesOf(project).size > 0);
  return (
    <section className="pane" aria-label="The generated world">
      {hasMap ? <Living /> : <NoWorld />}
    </section>
  );
}
