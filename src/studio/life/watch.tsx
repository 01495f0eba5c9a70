/** The world with no story in it, in full detail. It begins again after each edit. */
import { Pause, Play } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { groupsIn } from "../../engine/editing/groups";
import type { Setting } from "../../engine/logic/world";
import type { Point } from "../../engine/model/project";
import { placeAt } from "../../engine/space/space";
import { extentOf } from "../../scenery/diorama";
import { currentProject, settingOf, useProject } from "../document/derived";
import { pause, resume, stopPlayback, usePlayback } from "../run/playback";
import { loadLife } from "../run/world-playback";
import { CameraRig } from "../stage/camera-rig";
import { Clock } from "../stage/clock";
import { Performance } from "../stage/performance";
import { Speech } from "../stage/speech";
import { NoStage, Stage } from "../stage/stage";
import { Viewpoint } from "../stage/viewpoint";
import { canDraw } from "../ui/webgl";
import { useView } from "../view/view";

const SETTLING_MS = 250;

/** The areas that a group's members start in. */
function hauntsOf(setting: Setting, group: string): Point[] {
  const { entityById, space } = setting;
  const positions = (groupsIn(setting).get(group) ?? []).map((id) => entityById.get(id)?.object?.position);
  const areas = new Set(positions.flatMap((position) => (position && placeAt(space, position)) ?? []));
  return areas.size > 0 ? [...areas].flatMap((area) => space.places[area].area.outline) : extentOf(setting);
}

export function Watch(): ReactNode {
  const project = useProject();
  const group = useView((view) => view.picked.life.at(-1)?.id ?? "");
  const isPlaying = usePlayback(({ phase }) => phase === "playing");
  const [viewpoint] = useState(() => new Viewpoint());
  const [setting, setSetting] = useState<Setting>();
  const isFirst = setting === undefined;
  useEffect(() => {
    const timer = setTimeout(() => [loadLife("full"), setSetting(settingOf(currentProject()))], SETTLING_MS);
    return () => clearTimeout(timer);
  }, [project]);
  useEffect(() => stopPlayback, []);
  return (
    <section className="pane" aria-label="Ambient life">
      <div className="bar">
        <button className="button primary" disabled={isFirst} onClick={isPlaying ? pause : resume}>
          {isPlaying ? <Pause size={15} aria-hidden /> : <Play size={15} aria-hidden />} {isPlaying ? "Pause" : "Watch"}
        </button>
        <Clock />
        <span className="muted clip">The world without a story</span>
      </div>
      <div className="stage">
        {!canDraw() && <NoStage>Watch still counts what the members do.</NoStage>}
        {canDraw() && setting && (
          <>
            <Stage viewpoint={viewpoint}>
              <CameraRig extent={() => hauntsOf(setting, group)} framing={group} margin={3} />
              <Performance setting={setting} topLevel={1} />
            </Stage>
            <Speech viewpoint={viewpoint} />
          </>
        )}
      </div>
    </section>
  );
}
