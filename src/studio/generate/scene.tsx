import { type ReactNode, useEffect } from "react";
import { type Id, lookup } from "../../engine/model/ids";
import type { Point } from "../../engine/model/project";
import { entityRef } from "../../engine/model/tables";
import { currentProject } from "../document/derived";
import { useDocument } from "../document/document";
import { fogAt, generate, tilesOf, useGeneration } from "../jobs/generation";
import { live, onFrame } from "../run/playback";
import { flyTo, keepRunning, useTown } from "../run/town";
import { TownClock, TownStage } from "../stage/town-stage";
import { pick, pickedRows } from "../view/view";
import { NoWorld } from "./map";

/** An observer who is moved into the fog enters it, until the returned function is called. Undo leaves it undefined. */
function followObservers(): () => void {
  const positions = (): Point[] => live.viewing.observers.map(({ position }) => position);
  let last = `${positions()}`;
  return onFrame(() => {
    if (last === `${positions()}`) return;
    last = `${positions()}`;
    const { jobs } = useGeneration.getState();
    for (const at of positions().map(fogAt))
      if (
        at &&
        useDocument.getState().future.length === 0 &&
        !jobs.some((job) => job.type === "enter" && `${job.at}` === `${at}`)
      )
        void generate({ type: "enter", at });
  });
}

function lookAtPicked(): void {
  const area = lookup(currentProject().areas, pickedRows().at(-1)?.id ?? "");
  flyTo(area && { points: () => area.outline, span: 10 });
}

const choose = (id: Id): void => pick(id ? [entityRef(currentProject(), id)] : []);

function Living(): ReactNode {
  const refusal = useTown((town) => town.refusal);
  useEffect(keepRunning, []);
  useEffect(followObservers, []);
  useEffect(lookAtPicked, []);
  return (
    <>
      <div className="bar">
        <TownClock />
        <span className="muted clip caption">
          Drag the observer into the fog, or double-click there, and the world grows.
        </span>
      </div>
      <TownStage onPick={choose}>{refusal && <p className="note error">{refusal}</p>}</TownStage>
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
