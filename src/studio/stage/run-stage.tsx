/** The run in 3D, as Play and Generate show it. */
import { type MouseEvent, type ReactNode, useEffect, useMemo, useRef } from "react";
import { create } from "zustand";
import type { Id } from "../../engine/model/ids";
import type { Point } from "../../engine/model/project";
import { isInside, placeAt } from "../../engine/space/space";
import { Tiling } from "../../engine/space/tiling";
import { extentOf } from "../../scenery/diorama";
import { placeViewing, useViewing } from "../commands/viewing";
import { useDocument } from "../document/document";
import { useTopLevel } from "../forms/level-picker";
import { growOnEntering, playerPosition } from "../run/growth";
import { live, usePlayback } from "../run/playback";
import type { Loaded } from "../run/run";
import { pickedRows, useView } from "../view/view";
import { Anchored } from "./anchored";
import { AreaLabels } from "./area-labels";
import { CameraRig, type Goal } from "./camera-rig";
import { FarCopies } from "./far-copies";
import { above, Performance } from "./performance";
import { Speech } from "./speech";
import { Stage } from "./stage";
import { ViewingHandles } from "./viewing-handles";
import type { Viewpoint } from "./viewpoint";

/** In metres. */
const CLOSE_SHOT = 15;
export const WIDE_SHOT = 44;

/** Where the camera was last sent, and the copy of the world that the chosen person lives in. */
export const useSight = create<{ goal?: Goal; copy: number }>(() => ({ copy: 0 }));

useDocument.subscribe(({ key }, before) => key !== before.key && useSight.setState({ copy: 0 }, true));

export const flyTo = (goal: Goal | undefined): void => useSight.setState({ goal });

const atPlayer = (): Point[] => [playerPosition()].filter((point) => point !== undefined);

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
  const isHere = useSight((sight) => sight.copy) === usePlayback((playback) => playback.copy);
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

interface Props {
  loaded: Loaded;
  viewpoint: Viewpoint;
  onPick: (id: Id, click: globalThis.MouseEvent) => void;
  /** What a lens draws in the scene. */
  children?: ReactNode;
}

export function RunStage({ loaded, viewpoint, onPick, children }: Props): ReactNode {
  const top = useTopLevel();
  const goal = useSight((sight) => sight.goal);
  const { settings } = useViewing();
  const { setting, people, copies, player, hour } = loaded;
  const isPlayed = player !== undefined;
  const isGenerated = setting.space.places.some(({ area }) => area.tile);
  const isVast = isGenerated || hour !== undefined;
  const tiling = useMemo(() => new Tiling(setting.space, copies), [setting.space, copies]);
  const whole = useMemo(() => (setting.space.places.length > 0 ? tiling.extent : extentOf(setting)), [setting, tiling]);
  useEffect(growOnEntering, []);
  // A generated map is too wide to be played from above.
  useEffect(() => {
    if (isPlayed && isGenerated) flyTo({ points: atPlayer, span: WIDE_SHOT, stays: true });
  }, [isPlayed, isGenerated]);
  useEffect(() => () => flyTo(undefined), []);
  // With fewer copies, the one that was in sight may be gone or elsewhere, and the observer with it.
  const shownCopies = useRef(copies);
  useEffect(() => {
    if (copies < shownCopies.current && !isPlayed) flyTo({ points: () => neighbourhood(loaded, tiling), span: 10 });
    shownCopies.current = copies;
  }, [copies, isPlayed, loaded, tiling]);

  function extent(): Point[] {
    if (isVast) return neighbourhood(loaded, tiling);
    return [...extentOf(setting), ...(isPlayed ? [] : live.viewing.observers.map(({ position }) => position))];
  }
  function bringObserver({ clientX: x, clientY: y, target }: MouseEvent): void {
    const { observers } = live.viewing;
    const position = target instanceof HTMLCanvasElement && !isPlayed ? viewpoint.groundAt({ x, y }) : undefined;
    if (position) placeViewing("Move the observer", { observers: observers.with(0, { ...observers[0], position }) });
  }
  return (
    <div className="run-view" onDoubleClick={bringObserver}>
      <Stage viewpoint={viewpoint}>
        <CameraRig extent={extent} framing={0} margin={1} goal={goal} widest={isVast ? whole : undefined} />
        <Performance setting={setting} topLevel={top} onPick={onPick} />
        <FarCopies setting={setting} tiling={tiling} people={people} viewpoint={viewpoint} />
        {children}
      </Stage>
      <div className="overlay">
        <AreaLabels world={setting} viewpoint={viewpoint} topLevel={top} />
        <ChosenTag loaded={loaded} viewpoint={viewpoint} />
        {isPlayed ? (
          <Anchored viewpoint={viewpoint} at={() => above(player, 2)}>
            <span className="tag" data-selected>
              You
            </span>
          </Anchored>
        ) : (
          <ViewingHandles viewpoint={viewpoint} canTurn={settings.proximityWeight < 1} />
        )}
      </div>
      <Speech viewpoint={viewpoint} />
      <div className="segments zooms" role="group" aria-label="Zoom to">
        <button onClick={() => flyTo({ points: () => whole, span: 10 })}>Whole map</button>
        {isVast && (
          <button onClick={() => flyTo({ points: () => neighbourhood(loaded, tiling), span: 10 })}>Surroundings</button>
        )}
        {isPlayed ? (
          <button onClick={() => flyTo({ points: atPlayer, span: CLOSE_SHOT, stays: true })}>Follow the player</button>
        ) : (
          <button onClick={() => flyTo({ points: () => [observed()], span: 16 })}>Observer</button>
        )}
      </div>
    </div>
  );
}
