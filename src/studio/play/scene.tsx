/** The stage, which stays as it is from one lens to the next. */
import { type KeyboardEvent, type MouseEvent, type ReactNode, useRef, useState } from "react";
import type { Id } from "../../engine/model/ids";
import type { Point } from "../../engine/model/project";
import { headingTo, stepFrom } from "../../engine/space/geometry";
import { placeAt } from "../../engine/space/space";
import { playerPosition } from "../run/growth";
import { useIsPlayed } from "../run/hooks";
import { usePlayback } from "../run/playback";
import { type Loaded, setFullDetail, useRun } from "../run/run";
import { Refusal, Trouble, Waiting } from "../stage/run-notes";
import { RunStage, useSight } from "../stage/run-stage";
import { RunTransport } from "../stage/run-transport";
import { Speech } from "../stage/speech";
import { NoStage } from "../stage/stage";
import { ViewCones } from "../stage/view-cone";
import { Viewpoint } from "../stage/viewpoint";
import { canDraw } from "../ui/webgl";
import { type Lens, pick } from "../view/view";
import { give, useGame } from "./game";
import { useLens } from "./lenses";
import { Detours } from "./levels/detours";
import { Doings } from "./levels/doings";
import { Rays } from "./levels/rays";
import { DoSomething, Offers } from "./offers";
import { Population, Troubles } from "./people/overview";
import { Notices, Prompts } from "./prompts";

const ARROWS: Partial<Record<string, Point>> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
/** In metres. */
const STRIDE = 2.2;
/** A key that is held down gives an order this often. */
const REPEAT_MS = 350;

const useCanAct = (): boolean => {
  const isPlayed = useIsPlayed();
  return useGame(({ report }) => isPlayed && report?.standing.type !== "ended");
};

function View({ loaded, lens }: { loaded: Loaded; lens: Lens }): ReactNode {
  const [viewpoint] = useState(() => new Viewpoint());
  const aimed = useGame((game) => game.aimed);
  const canAct = useCanAct();
  const lastStep = useRef(0);
  const { setting, people, player } = loaded;
  const { space } = setting;

  function walk(to: Point | undefined): void {
    if (to && canAct && (placeAt(space, to) !== undefined || space.places.length === 0)) give({ type: "walk", to });
    else useGame.setState({ aimed: undefined });
  }
  function point(id: Id, { clientX: x, clientY: y }: Pick<MouseEvent, "clientX" | "clientY">): void {
    const entity = setting.entityById.get(id);
    if (entity && people.includes(entity.index) && (lens === "people" || !canAct)) {
      useSight.setState({ copy: usePlayback.getState().copy });
      pick([{ table: "objects", id }]);
    } else if (entity?.object && canAct) useGame.setState({ aimed: id });
    else walk(viewpoint.groundAt({ x, y }));
  }
  function step(press: KeyboardEvent): void {
    const way = ARROWS[press.key];
    const from = playerPosition();
    if (press.key === "Escape") useGame.setState({ aimed: undefined });
    if (!way || !from) return;
    press.preventDefault();
    if (press.repeat && press.timeStamp - lastStep.current < REPEAT_MS) return;
    lastStep.current = press.timeStamp;
    const { x, y } = viewpoint.projector()(from);
    const ahead = viewpoint.groundAt({ x: x + way[0] * 20, y: y + way[1] * 20 });
    walk(ahead && stepFrom(from, headingTo(from, ahead), STRIDE));
  }
  const keys = { tabIndex: 0, role: "group", "aria-label": "The scene. Arrow keys walk.", onKeyDown: step };
  return (
    <div className="game-view" {...(player !== undefined && keys)}>
      <RunStage loaded={loaded} viewpoint={viewpoint} onPick={point}>
        {lens === "levels" && (
          <>
            <ViewCones world={setting} />
            <Rays setting={setting} />
            <Detours setting={setting} />
          </>
        )}
      </RunStage>
      <div className="overlay">
        {aimed && canAct && <Offers key={aimed} world={setting} id={aimed} viewpoint={viewpoint} />}
      </div>
    </div>
  );
}

function Untold(): ReactNode {
  const isArc = useRun(
    ({ subject, chosen, isLoading }) => subject?.told.type === "arc" && chosen !== undefined && !isLoading,
  );
  const isEmpty = usePlayback(({ schedule }) => schedule?.length === 0);
  return isArc && isEmpty && <Trouble>The arc has gaps or errors, so the world runs without it.</Trouble>;
}

/** It is switched on in the Crowds lens, and would otherwise be a puzzle in the others. */
function FullDetail(): ReactNode {
  const isFull = useRun(({ isFullDetail, loaded }) => isFullDetail && loaded?.copies === 1);
  return (
    isFull && (
      <p>
        Every area is in full detail.{" "}
        <button className="way" onClick={() => setFullDetail(false)}>
          Go by the observers
        </button>
      </p>
    )
  );
}

export function Scene(): ReactNode {
  const loaded = useRun((run) => run.loaded);
  const lens = useLens();
  const canAct = useCanAct();
  return (
    <section className="pane" aria-label="The running world">
      <div className="bar run-bar">
        <RunTransport />
        {loaded && canAct && <DoSomething world={loaded.setting} />}
        {lens === "people" && <Population />}
      </div>
      <div className="stage">
        {canDraw() ? (
          loaded && <View loaded={loaded} lens={lens} />
        ) : (
          <>
            <NoStage>
              The world still runs: “Do something” plays the game, pins set the levels, and people can be chosen from
              the list.
            </NoStage>
            <Speech />
          </>
        )}
        <div className="stage-notes">
          <Waiting />
          <Refusal />
          <Untold />
          {lens !== "crowds" && <FullDetail />}
          <Troubles />
          <Notices />
          {lens === "levels" && loaded && <Doings setting={loaded.setting} />}
        </div>
        <Prompts hasCaptions={lens !== "levels"} />
      </div>
    </section>
  );
}
