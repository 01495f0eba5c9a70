import { Footprints, Hand, X } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useRef, useState } from "react";
import { capitalise } from "../../engine/logic/describe";
import type { Setting, World } from "../../engine/logic/world";
import type { Id } from "../../engine/model/ids";
import type { Point } from "../../engine/model/project";
import { distance, headingTo, stepFrom } from "../../engine/space/geometry";
import { placeAt } from "../../engine/space/space";
import { extentOf } from "../../scenery/diorama";
import { currentProject, useProject } from "../document/derived";
import { Chooser, type Option } from "../forms/chooser";
import { IconButton } from "../forms/fields";
import { useTopLevel } from "../forms/level-picker";
import { hasCauses, Whys } from "../forms/why";
import { Anchored } from "../stage/anchored";
import { AreaLabels } from "../stage/area-labels";
import { CameraRig, type Goal } from "../stage/camera-rig";
import { above, Performance, whereIs } from "../stage/performance";
import { Speech } from "../stage/speech";
import { NoStage, Stage } from "../stage/stage";
import { Viewpoint } from "../stage/viewpoint";
import { canDraw } from "../ui/webgl";
import { give, playerPosition, useGame, useOffers } from "./game";
import { Notices, Prompts } from "./prompts";

const ARROWS: Partial<Record<string, Point>> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
/** In metres. */
const STRIDE = 2.2;
const CLOSE_SHOT = 15;
const WIDE_SHOT = 44;
/** A key that is held down gives an order this often. */
const REPEAT_MS = 350;

function isNear(entity: number): boolean {
  const here = playerPosition();
  const there = whereIs(entity);
  return here !== undefined && there !== undefined && distance(here, there) < WIDE_SHOT;
}

/** Everything that the player can do, for a keyboard or a screen reader. */
export function DoSomething({ world }: { world: World }): ReactNode {
  const offers = useOffers() ?? [];
  const options = (): Option[] => [
    ...offers.map(({ label, order }) => ({ label, group: "Do", choose: () => give(order) })),
    ...Object.values(currentProject().causes)
      .flatMap(({ hint }) => world.entityById.get(hint?.who ?? "") ?? [])
      .filter((entity, i, all) => all.indexOf(entity) === i && isNear(entity.index))
      .map(({ id, label }) => ({
        label: `Talk to ${label}`,
        group: "Talk",
        choose: () => useGame.setState({ aimed: id }),
      })),
    ...world.space.places.map(({ area, centre }) => ({
      label: `Walk to ${area.label}`,
      group: "Go",
      icon: () => <Footprints size={14} aria-hidden />,
      choose: () => give({ type: "walk", to: centre }),
    })),
  ];
  return (
    <Chooser label="Do something" options={options}>
      <Hand size={15} aria-hidden /> Do something…
    </Chooser>
  );
}

function Offers({ world, id, viewpoint }: { world: World; id: Id; viewpoint: Viewpoint }): ReactNode {
  const offers = useOffers(id);
  const entity = world.entityById.get(id);
  // It stays where it was opened, or its buttons would walk away from the pointer.
  const [at] = useState(() => entity && above(entity.index, 0));
  const isGenerated = hasCauses(useProject(), id);
  if (!entity || !offers) return null;
  return (
    <Anchored viewpoint={viewpoint} at={() => at}>
      <div className="popup offers" role="group" aria-label={`What ${entity.label} affords`}>
        <div className="row">
          <strong className="grow">{capitalise(entity.label)}</strong>
          <IconButton label="Close" onClick={() => useGame.setState({ aimed: undefined })}>
            <X size={14} aria-hidden />
          </IconButton>
        </div>
        {offers.map(({ label, order }, i) => (
          <button key={i} className="offer" onClick={() => give(order)}>
            {label}
          </button>
        ))}
        {isGenerated && (
          <div className="section asking">
            <Whys id={id} />
          </div>
        )}
        {offers.length === 0 && !isGenerated && (
          <p className="muted">There is nothing to do with {entity.label} just now.</p>
        )}
      </div>
    </Anchored>
  );
}

const around = (): Point[] => [playerPosition()].filter((point) => point !== undefined);

function View({ world, setting }: { world: World; setting: Setting }): ReactNode {
  const [viewpoint] = useState(() => new Viewpoint());
  const top = useTopLevel();
  const aimed = useGame((game) => game.aimed);
  const lastStep = useRef(0);
  const { player, space } = world;

  // A generated map is too wide to be played from above.
  const [goal, setGoal] = useState<Goal | undefined>(() =>
    space.places.some(({ area }) => area.tile) ? { points: around, span: WIDE_SHOT, stays: true } : undefined,
  );

  function walk(to: Point | undefined): void {
    if (to && player !== undefined && (placeAt(space, to) !== undefined || space.places.length === 0))
      give({ type: "walk", to });
    else useGame.setState({ aimed: undefined });
  }
  function point(id: Id, { clientX: x, clientY: y }: Pick<MouseEvent, "clientX" | "clientY">): void {
    const entity = world.entityById.get(id);
    if (entity?.object && player !== undefined) useGame.setState({ aimed: id });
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
  return (
    <div className="game-view" tabIndex={0} role="group" aria-label="The scene. Arrow keys walk." onKeyDown={step}>
      <Stage viewpoint={viewpoint}>
        <CameraRig extent={() => extentOf(world)} framing={0} margin={1} goal={goal} />
        <Performance setting={setting} topLevel={top} onPick={point} />
      </Stage>
      <div className="overlay">
        <AreaLabels world={world} viewpoint={viewpoint} topLevel={top} />
        {player !== undefined && (
          <Anchored viewpoint={viewpoint} at={() => above(player, 2)}>
            <span className="tag" data-selected>
              You
            </span>
          </Anchored>
        )}
      </div>
      <Speech viewpoint={viewpoint} />
      <div className="overlay">{aimed && <Offers key={aimed} world={world} id={aimed} viewpoint={viewpoint} />}</div>
      <div className="segments zooms above" role="group" aria-label="Zoom to">
        <button onClick={() => setGoal({ points: () => extentOf(world), span: 10 })}>Whole map</button>
        {player !== undefined && (
          <button onClick={() => setGoal({ points: around, span: CLOSE_SHOT, stays: true })}>Follow the player</button>
        )}
      </div>
    </div>
  );
}

export function Scene(): ReactNode {
  const world = useGame(({ playbook }) => playbook?.world);
  const setting = useGame((game) => game.setting);
  return (
    <section className="pane" aria-label="The game">
      <div className="stage">
        {canDraw() ? (
          world && setting && <View world={world} setting={setting} />
        ) : (
          <>
            <NoStage>“Do something” still plays the game.</NoStage>
            <Speech />
          </>
        )}
        <Notices />
        <Prompts />
      </div>
    </section>
  );
}
