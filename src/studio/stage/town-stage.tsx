import { LoaderCircle } from "lucide-react";
import { type MouseEvent, type ReactNode, useMemo, useState } from "react";
import type { Id } from "../../engine/model/ids";
import type { Point } from "../../engine/model/project";
import { isInside, placeAt } from "../../engine/space/space";
import { Tiling } from "../../engine/space/tiling";
import { extentOf } from "../../scenery/diorama";
import { placeViewing, useViewing } from "../commands/viewing";
import { useTopLevel } from "../forms/level-picker";
import { live, usePlayback } from "../run/playback";
import { flyTo, type Loaded, startTown, useTown } from "../run/town";
import { canDraw } from "../ui/webgl";
import { pickedRows, useView } from "../view/view";
import { Anchored } from "./anchored";
import { AreaLabels } from "./area-labels";
import { CameraRig } from "./camera-rig";
import { Clock, RunButtons, timeOfDay } from "./clock";
import { FarCopies } from "./far-copies";
import { above, Performance } from "./performance";
import { Speech } from "./speech";
import { NoStage, Stage } from "./stage";
import { ViewingHandles } from "./viewing-handles";
import { Viewpoint } from "./viewpoint";

const observed = (): Point => live.viewing.observers[0].position;

/** The outermost area around the observer, or else the copy of the world that they are in. */
function neighbourhood({ setting }: Loaded, tiling: Tiling): Point[] {
  const { space } = setting;
  const copy = tiling.copyAt(observed());
  const area = placeAt(space, tiling.within(copy, observed())) ?? -1;
  const [east, south] = tiling.offsetOf(copy);
  const outer = space.places.find(({ depth }, index) => depth === 0 && isInside(space, area, index));
  return (outer?.area.outline ?? extentOf(setting)).map(([x, z]) => [x + east, z + south]);
}

function ChosenTag({ loaded: { setting }, viewpoint }: { loaded: Loaded; viewpoint: Viewpoint }): ReactNode {
  const picked = useView((view) => pickedRows(view).at(-1));
  const isHere = useTown((town) => town.copy) === usePlayback((playback) => playback.copy);
  const entity = picked?.table === "objects" && isHere ? setting.entityById.get(picked.id) : undefined;
  return (
    entity && (
      <Anchored viewpoint={viewpoint} at={() => above(entity.index, 2.1)}>
        <span className="tag" data-selected>
          {entity.label}
        </span>
      </Anchored>
    )
  );
}

function View({ loaded, onPick }: { loaded: Loaded; onPick: (id: Id) => void }): ReactNode {
  const [viewpoint] = useState(() => new Viewpoint());
  const top = useTopLevel();
  const goal = useTown((town) => town.goal);
  const { observers, settings } = useViewing();
  const { setting, people, copies } = loaded;
  const tiling = useMemo(() => new Tiling(setting.space, copies), [setting.space, copies]);
  const whole = useMemo(() => (setting.space.places.length > 0 ? tiling.extent : extentOf(setting)), [setting, tiling]);
  function bringObserver({ clientX: x, clientY: y, target }: MouseEvent): void {
    const position = target instanceof HTMLCanvasElement ? viewpoint.groundAt({ x, y }) : undefined;
    if (position) placeViewing("Move the observer", { observers: observers.with(0, { ...observers[0], position }) });
  }
  return (
    <div className="town-view" onDoubleClick={bringObserver}>
      <Stage viewpoint={viewpoint}>
        <CameraRig extent={() => neighbourhood(loaded, tiling)} framing={0} margin={1} goal={goal} widest={whole} />
        <Performance setting={setting} topLevel={top} onPick={onPick} />
        <FarCopies setting={setting} tiling={tiling} people={people} viewpoint={viewpoint} />
      </Stage>
      <div className="overlay">
        <AreaLabels world={setting} viewpoint={viewpoint} topLevel={top} />
        <ChosenTag loaded={loaded} viewpoint={viewpoint} />
        <ViewingHandles viewpoint={viewpoint} canTurn={settings.proximityWeight < 1} />
      </div>
      <Speech viewpoint={viewpoint} />
      <div className="segments zooms" role="group" aria-label="Zoom to">
        <button onClick={() => flyTo({ points: () => whole, span: 10 })}>Whole map</button>
        <button onClick={() => flyTo({ points: () => neighbourhood(loaded, tiling), span: 10 })}>Surroundings</button>
        <button onClick={() => flyTo({ points: () => [observed()], span: 16 })}>Observer</button>
      </div>
    </div>
  );
}

/** The world as it lives by itself. `children` are notes to show over it. */
export function TownStage({ onPick, children }: { onPick: (id: Id) => void; children?: ReactNode }): ReactNode {
  const loaded = useTown((town) => town.loaded);
  const isLoading = useTown((town) => town.isLoading);
  return (
    <div className="stage">
      {canDraw() ? (
        loaded && <View loaded={loaded} onPick={onPick} />
      ) : (
        <NoStage>The world still runs, and its people can be chosen from the lists.</NoStage>
      )}
      <div className="stage-notes">
        {isLoading && (
          <p className="note" role="status">
            <LoaderCircle size={14} className="spin" aria-hidden /> Settling everyone in…
          </p>
        )}
        {children}
      </div>
    </div>
  );
}

const SPEEDS = [1, 4, 15, 60, 300, 900, 3600];

export function TownClock(): ReactNode {
  const loaded = useTown((town) => town.loaded);
  function dayAndTime(seconds: number): string {
    const hours = (loaded?.hour ?? 0) + seconds / 3600;
    return `Day ${Math.floor(hours / 24) + 1}, ${timeOfDay(hours)}`;
  }
  return (
    <>
      <RunButtons onRestart={() => void startTown(false)} />
      <Clock speeds={SPEEDS} wording={dayAndTime} />
    </>
  );
}
