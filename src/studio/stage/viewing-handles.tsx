import { Eye, Flag, Move, RotateCw } from "lucide-react";
import type { KeyboardEvent, PointerEvent, ReactNode } from "react";
import type { Viewing } from "../../engine/detail/observability";
import type { Point } from "../../engine/model/project";
import type { Observer } from "../../engine/model/viewing";
import { headingTo, radians, stepFrom } from "../../engine/space/geometry";
import type { Triple } from "../../scenery/batch";
import { placeViewing, useViewing } from "../commands/viewing";
import { live, showViewing } from "../run/playback";
import { Anchored } from "./anchored";
import type { Viewpoint } from "./viewpoint";

const KNOB_METRES = 2.3;
const TURN_DEGREES = 15;
/** A handle stays this many pixels inside the view, where it can be taken again. */
const EDGE = 20;
const ARROWS: Partial<Record<string, Point>> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

interface HandleProps {
  viewpoint: Viewpoint;
  className: string;
  label: string;
  at: () => Point | undefined;
  /** What would change if the handle were at a point on the ground, and after an arrow key. */
  dragged: (point: Point) => Partial<Viewing>;
  stepped?: (direction: Point) => Partial<Viewing>;
  children: ReactNode;
}

/** A whole drag is one edit. */
function Handle({ viewpoint, className, label, at, dragged, stepped, children }: HandleProps): ReactNode {
  function grab(press: PointerEvent<HTMLButtonElement>): void {
    const { currentTarget: button } = press;
    let changes: Partial<Viewing> | undefined;
    const listening = new AbortController();
    button.setPointerCapture(press.pointerId);
    const move = (event: globalThis.PointerEvent): void => {
      const { left, right, top, bottom } = (button.closest(".stage") ?? document.body).getBoundingClientRect();
      const within = (at: number, least: number, most: number): number =>
        Math.max(least + EDGE, Math.min(most - EDGE, at));
      const point = viewpoint.groundAt({
        x: within(event.clientX, left, right),
        y: within(event.clientY, top, bottom),
      });
      if (point) showViewing((changes = dragged(point)));
    };
    const release = (): void => {
      listening.abort();
      if (changes) placeViewing(label, changes);
    };
    button.addEventListener("pointermove", move, { signal: listening.signal });
    button.addEventListener("lostpointercapture", release, { signal: listening.signal });
  }

  function step(event: KeyboardEvent): void {
    const direction = ARROWS[event.key];
    const from = at();
    if (!direction || !from) return;
    event.preventDefault();
    placeViewing(label, stepped?.(direction) ?? dragged([from[0] + direction[0], from[1] + direction[1]]));
  }

  function onGround(): Triple | undefined {
    const point = at();
    return point && [point[0], 0, point[1]];
  }
  return (
    <Anchored viewpoint={viewpoint} at={onGround}>
      <button
        className={className}
        aria-label={label}
        title={`${label}: drag, or use the arrow keys`}
        onPointerDown={grab}
        onKeyDown={step}
      >
        {children}
      </button>
    </Anchored>
  );
}

/** "the observer" where there is only one, and otherwise "observer 2". */
export const nameAmong = (noun: string, index: number, count: number): string =>
  count > 1 ? `${noun} ${index + 1}` : `the ${noun}`;

function ObserverHandles({
  viewpoint,
  index,
  count,
  canTurn,
}: {
  viewpoint: Viewpoint;
  index: number;
  count: number;
  canTurn: boolean;
}): ReactNode {
  const name = nameAmong("observer", index, count);
  const own = (): Observer => live.viewing.observers.at(index) ?? live.viewing.observers[0];
  const changed = (fields: Partial<Observer>): Partial<Viewing> => ({
    observers: live.viewing.observers.with(index, { ...own(), ...fields }),
  });
  return (
    <>
      {canTurn && (
        <Handle
          viewpoint={viewpoint}
          className="observer-handle turn"
          label={`Turn ${name}`}
          at={() => stepFrom(own().position, radians(own().heading), KNOB_METRES)}
          dragged={(point) => changed({ heading: (headingTo(own().position, point) * 180) / Math.PI })}
          stepped={([x, z]) => changed({ heading: own().heading - (x + z) * TURN_DEGREES })}
        >
          <RotateCw size={10} strokeWidth={3} aria-hidden />
        </Handle>
      )}
      <Handle
        viewpoint={viewpoint}
        className="observer-handle"
        label={`Move ${name}`}
        at={() => own().position}
        dragged={(position) => changed({ position })}
      >
        {count > 1 ? <b>{index + 1}</b> : <Eye size={16} aria-hidden />}
      </Handle>
    </>
  );
}

export function ViewingHandles({ viewpoint, canTurn = true }: { viewpoint: Viewpoint; canTurn?: boolean }): ReactNode {
  const { observers, occluders, markers } = useViewing();
  return (
    <>
      {markers.map((marker, i) => (
        <Handle
          key={`flag ${i}`}
          viewpoint={viewpoint}
          className="observer-handle flag"
          label={`Move ${nameAmong("flag", i, markers.length)}`}
          at={() => live.viewing.markers.at(i)?.position}
          dragged={(position) => ({ markers: markers.with(i, { ...marker, position }) })}
        >
          <Flag size={12} aria-hidden /> <b>{marker.level}</b>
        </Handle>
      ))}
      {occluders.map((occluder, i) => (
        <Handle
          key={i}
          viewpoint={viewpoint}
          className="observer-handle occluder"
          label={`Move ${nameAmong("boulder", i, occluders.length)}`}
          at={() => live.viewing.occluders.at(i)?.position}
          dragged={(position) => ({ occluders: occluders.with(i, { ...occluder, position }) })}
        >
          <Move size={13} aria-hidden />
        </Handle>
      ))}
      {observers.map((_, i) => (
        <ObserverHandles key={i} viewpoint={viewpoint} index={i} count={observers.length} canTurn={canTurn} />
      ))}
    </>
  );
}
