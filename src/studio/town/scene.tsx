import { LoaderCircle } from "lucide-react";
import { type MouseEvent, type ReactNode, useMemo, useState } from "react";
import { lifeOptionsOf } from "../../engine/life/options";
import type { Id } from "../../engine/model/ids";
import type { Point } from "../../engine/model/project";
import { isInside, placeAt } from "../../engine/space/space";
import { Tiling } from "../../engine/space/tiling";
import { extentOf } from "../../scenery/diorama";
import { Check, Select } from "../forms/fields";
import { useTopLevel } from "../forms/level-picker";
import { Anchored } from "../stage/anchored";
import { AreaLabels } from "../stage/area-labels";
import { CameraRig } from "../stage/camera-rig";
import { Clock, RunButtons, timeOfDay } from "../stage/clock";
import { above, Performance } from "../stage/performance";
import { Speech } from "../stage/speech";
import { NoStage, Stage } from "../stage/stage";
import { ViewingHandles } from "../stage/viewing-handles";
import { Viewpoint } from "../stage/viewpoint";
import { useStory } from "../store/derived";
import { useDocument } from "../store/document";
import { live, usePlayback } from "../store/playback";
import { pick, useView } from "../store/view";
import { placeViewing, useViewing } from "../store/viewing";
import { counted } from "../ui/counted";
import { canDraw } from "../ui/webgl";
import { FarCopies } from "./far-copies";
import { canTell, flyTo, type Loaded, startTown, useTown } from "./running";
import { setLife, Troubles } from "./town-page";

const SPEEDS = [1, 4, 15, 60, 300, 900, 3600];
const POPULATIONS = [1000, 10_000, 100_000];

const observed = (): Point => live.viewing.observers[0].position;

/** The outermost area around the observer, or else the copy of the world that they are in. */
function neighbourhood({ setting }: Loaded, tiling: Tiling): Point[] {
  const [{ space }, copy] = [setting, tiling.copyAt(observed())];
  const [area = -1, [east, south]] = [placeAt(space, tiling.within(copy, observed())), tiling.offsetOf(copy)];
  const outer = space.places.find(({ depth }, index) => depth === 0 && isInside(space, area, index));
  return (outer?.area.outline ?? extentOf(setting)).map(([x, z]) => [x + east, z + south]);
}

function ChosenTag({ loaded: { setting }, viewpoint }: { loaded: Loaded; viewpoint: Viewpoint }): ReactNode {
  const picked = useView((view) => view.picked.town.at(-1));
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

function View({ loaded }: { loaded: Loaded }): ReactNode {
  const [[viewpoint], top, goal] = [useState(() => new Viewpoint()), useTopLevel(), useTown((town) => town.goal)];
  const { observers, settings } = useViewing();
  const { setting, people, copies } = loaded;
  const tiling = useMemo(() => new Tiling(setting.space, copies), [setting.space, copies]);
  const whole = useMemo(() => (setting.space.places.length > 0 ? tiling.extent : extentOf(setting)), [setting, tiling]);
  function choose(id: Id): void {
    if (!people.includes(setting.entityById.get(id)?.index ?? -1)) return;
    useTown.setState({ copy: usePlayback.getState().copy });
    pick([{ table: "objects", id }]);
  }
  function bringObserver({ clientX: x, clientY: y, target }: MouseEvent): void {
    const position = target instanceof HTMLCanvasElement ? viewpoint.groundAt({ x, y }) : undefined;
    if (position) placeViewing("Move the observer", { observers: observers.with(0, { ...observers[0], position }) });
  }
  return (
    <div className="town-view" onDoubleClick={bringObserver}>
      <Stage viewpoint={viewpoint}>
        <CameraRig extent={() => neighbourhood(loaded, tiling)} framing={0} margin={1} goal={goal} widest={whole} />
        <Performance setting={setting} topLevel={top} onPick={choose} />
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

export function Scene(): ReactNode {
  const [loaded, isLoading, hasStory] = [
    useTown((town) => town.loaded),
    useTown((town) => town.isLoading),
    useTown((town) => town.hasStory),
  ];
  const [population, { arc }] = [useDocument(({ project }) => lifeOptionsOf(project).population), useStory()];
  const sizes = [...new Set([...POPULATIONS, ...(population ? [population] : [])])].sort((a, b) => a - b);
  function dayAndTime(seconds: number): string {
    const hours = (loaded?.hour ?? 0) + seconds / 3600;
    return `Day ${Math.floor(hours / 24) + 1}, ${timeOfDay(hours)}`;
  }
  function tell(next: boolean): void {
    useTown.setState({ hasStory: next });
    void startTown(false);
  }
  return (
    <section className="pane" aria-label="The running town">
      <div className="bar">
        <RunButtons onRestart={() => void startTown(false)} />
        <Clock speeds={SPEEDS} wording={dayAndTime} />
        {canTell() && <Check label={`With “${arc.label}”`} value={hasStory} onChange={tell} />}
        {Boolean(loaded?.people.length) && (
          <Select
            label="How many people"
            className="population"
            value={population}
            options={[
              [undefined, `${counted(loaded?.people.length ?? 0, "person", "people")}, as built`],
              ...sizes.map((size) => [size, `${size.toLocaleString("en")} people`] as const),
            ]}
            onChange={(next) => setLife({ population: next })}
          />
        )}
      </div>
      <div className="stage">
        {canDraw() ? (
          loaded && <View loaded={loaded} />
        ) : (
          <NoStage>The town still runs, and its people can be chosen on the left.</NoStage>
        )}
        <div className="stage-notes">
          {isLoading && (
            <p className="note" role="status">
              <LoaderCircle size={14} className="spin" aria-hidden /> Settling everyone in…
            </p>
          )}
          <Troubles />
        </div>
      </div>
    </section>
  );
}
