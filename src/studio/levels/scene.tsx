/** The world running as the observers have it. It begins again after an edit of the world, but not of its viewing. */
import { Ban } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { sameWorld } from "../../engine/logic/compile";
import { capitalise } from "../../engine/logic/describe";
import type { Setting } from "../../engine/logic/world";
import { extentOf } from "../../scenery/diorama";
import { currentProject, settingOf, useSetting } from "../document/derived";
import { useDocument } from "../document/document";
import { Check, IconButton } from "../forms/fields";
import { useTopLevel } from "../forms/level-picker";
import { canBePlayed, currentStory, useStory } from "../jobs/story";
import { followViewing, interrupt, live, stopPlayback, usePlayback } from "../run/playback";
import { loadLife } from "../run/world-playback";
import { AreaLabels } from "../stage/area-labels";
import { CameraRig } from "../stage/camera-rig";
import { Clock, RunButtons } from "../stage/clock";
import { Performance } from "../stage/performance";
import { Speech } from "../stage/speech";
import { NoStage, Stage } from "../stage/stage";
import { ViewCones } from "../stage/view-cone";
import { ViewingHandles } from "../stage/viewing-handles";
import { Viewpoint } from "../stage/viewpoint";
import { canDraw } from "../ui/webgl";
import { Detours } from "./detours";
import { followInsight, forgetRun, useInsight } from "./insight";
import { nameOf } from "./names";
import { Rays } from "./rays";

const MOST_DOINGS = 4;

const IDLE = { story: "waits on the story", done: "has no goals left", stuck: "can do nothing now" };

function Doings({ setting }: { setting: Setting }): ReactNode {
  const hasStoryFailed = useInsight((insight) => insight.hasStoryFailed);
  const idlers = useInsight((insight) => insight.idlers);
  const running = usePlayback((playback) => playback.running);
  const trouble = useInsight((insight) => insight.trouble);
  return (
    <ul className="doings" aria-label="What is happening">
      {trouble !== undefined && <li>The agents stand still. {trouble}</li>}
      {hasStoryFailed && (
        <li>
          The story has stopped <em>as one of its events failed</em>
        </li>
      )}
      {running.slice(0, MOST_DOINGS).map(({ caption, cast, isPerformed }, i) => (
        <li key={i}>
          {capitalise(caption)}
          {isPerformed ? (
            <IconButton label={`Interrupt: ${caption}`} onClick={() => interrupt(cast[0])}>
              <Ban size={12} aria-hidden />
            </IconButton>
          ) : (
            <em>unseen</em>
          )}
        </li>
      ))}
      {idlers
        .filter(({ who }) => !running.some(({ cast }) => cast.includes(who)))
        .slice(0, MOST_DOINGS)
        .map(({ who, why }) => (
          <li key={`idle ${who}`}>
            {nameOf(setting, who)} <em>{IDLE[why]}</em>
          </li>
        ))}
    </ul>
  );
}

export function Scene(): ReactNode {
  const [viewpoint] = useState(() => new Viewpoint());
  const top = useTopLevel();
  const story = useStory();
  const { arc } = story;
  const hasStory = canBePlayed(story);
  const [wantsStory, setWantsStory] = useState(true);
  const [starts, setStarts] = useState(0);
  const setting: Setting = useSetting();
  const playsStory = hasStory && wantsStory;

  useEffect(() => {
    function start(): void {
      forgetRun();
      loadLife("auto", playsStory ? currentStory() : undefined);
    }
    start();
    return useDocument.subscribe(({ project }, before) => {
      if (!sameWorld(project, before.project) || project.arcs !== before.project.arcs) start();
    });
  }, [playsStory, starts]);
  useEffect(() => {
    const stops = [followViewing(), followInsight(), stopPlayback];
    return () => stops.forEach((stop) => stop());
  }, []);

  const extent = (): ReturnType<typeof extentOf> => [
    ...extentOf(settingOf(currentProject())),
    ...live.viewing.observers.map(({ position }) => position),
  ];
  return (
    <section className="pane" aria-label="The running world">
      <div className="bar">
        <RunButtons onRestart={() => setStarts(starts + 1)} />
        <Clock />
        {hasStory && <Check label={`With “${arc.label}”`} value={wantsStory} onChange={setWantsStory} />}
      </div>
      <div className="stage">
        {canDraw() ? (
          <>
            <Stage viewpoint={viewpoint}>
              <CameraRig extent={extent} framing={0} margin={1} />
              <Performance setting={setting} topLevel={top} />
              <ViewCones world={setting} />
              <Rays setting={setting} />
              <Detours setting={setting} />
            </Stage>
            <div className="overlay">
              <AreaLabels world={setting} viewpoint={viewpoint} topLevel={top} />
              <ViewingHandles viewpoint={viewpoint} />
            </div>
            <Speech viewpoint={viewpoint} />
          </>
        ) : (
          <NoStage>The world still runs, and pins still set its levels.</NoStage>
        )}
        <Doings setting={setting} />
      </div>
    </section>
  );
}
