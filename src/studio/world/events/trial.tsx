/** Plays the open event or affordance alone. */
import { CircleX, Play, Wand } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { listOf } from "../../../engine/logic/describe";
import type { Setting } from "../../../engine/logic/world";
import { type Id, lookup, type Table } from "../../../engine/model/ids";
import type { Point } from "../../../engine/model/project";
import { extentOf } from "../../../scenery/diorama";
import type { TrialReport } from "../../../workers/simulation.worker";
import { Participant } from "../../forms/statement";
import { loadTrial } from "../../run/asides";
import { resume, stopPlayback } from "../../run/playback";
import { CameraRig } from "../../stage/camera-rig";
import { Performance, whereIs } from "../../stage/performance";
import { Speech } from "../../stage/speech";
import { NoStage, Stage } from "../../stage/stage";
import { Viewpoint } from "../../stage/viewpoint";
import { canDraw } from "../../ui/webgl";
import { type OpenAction, useField } from "./open-action";

function Picture({ setting, cast }: { setting: Setting; cast: Id[] }): ReactNode {
  const [viewpoint] = useState(() => new Viewpoint());
  const indexes = cast.flatMap((id) => setting.entityById.get(id)?.index ?? []);
  const near = (): Point[] => indexes.map(whereIs).filter((point) => point !== undefined);
  if (!canDraw()) return <NoStage>The tree still lights up as it runs.</NoStage>;
  return (
    <>
      <Stage viewpoint={viewpoint}>
        <CameraRig
          extent={() => (near().length > 0 ? near() : extentOf(setting))}
          framing={cast.join()}
          margin={4}
          leastShot={5.5}
          follow={near}
        />
        <Performance setting={setting} topLevel={1} />
      </Stage>
      <Speech viewpoint={viewpoint} />
    </>
  );
}

export function Trial({ open: { row, context } }: { open: OpenAction }): ReactNode {
  const [given, setGiven] = useState<Table<Id>>({});
  const [shown, setShown] = useState<{ report: TrialReport; setting: Setting }>();
  // What is lit belongs to the tree as it was tried.
  const tree = useField(row, "tree");
  useEffect(() => stopPlayback, [tree]);

  async function run(cast: Table<Id>): Promise<void> {
    setGiven(cast);
    const report = await loadTrial(row, cast);
    setShown(report && { report, setting: context.setting });
    if (report && "cast" in report) resume();
  }

  const report = shown?.report;
  const cast = report && "cast" in report ? report.cast : undefined;
  return (
    <section className="pane trial" aria-label="Try it">
      <div className="bar">
        <button className="button primary" onClick={() => void run(given)}>
          <Play size={15} aria-hidden /> Try it
        </button>
        <div className="row grow trial-cast">
          {cast &&
            context.names.map(({ id, kind }) => (
              <Participant
                key={id}
                context={{ ...context, names: [] }}
                label={id}
                kind={kind}
                value={lookup(cast, id)}
                onChange={(name) => void run({ ...given, [id]: name })}
              />
            ))}
        </div>
      </div>
      <div className="stage">
        {shown && cast && <Picture setting={shown.setting} cast={Object.values(cast)} />}
        {!report && (
          <div className="empty">
            <p>Plays it alone, and lights each step as it runs.</p>
          </div>
        )}
        {report && "refusal" in report && (
          <div className="empty" role="alert">
            <CircleX className="mark-error" aria-hidden />
            <p>{report.refusal}</p>
          </div>
        )}
      </div>
      {report && "arranged" in report && report.arranged.length > 0 && (
        <p className="note muted arranged">
          <Wand size={13} aria-hidden /> Arranged for this trial: {listOf(report.arranged)}.
        </p>
      )}
    </section>
  );
}
