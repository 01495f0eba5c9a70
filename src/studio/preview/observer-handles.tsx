import { Eye, RotateCw } from "lucide-react";
import type { KeyboardEvent, PointerEvent, ReactNode } from "react";
import type { Observer, Point } from "../../engine/model/project";
import { headingTo, radians, stepFrom } from "../../engine/space/geometry";
import { dragObserver, live, placeObserver } from "../store/playback";
import { Anchored } from "../stage/anchored";
import type { Triple } from "../../scenery/batch";
import type { Viewpoint } from "../stage/viewpoint";

const KNOB_METRES = 2.3;
const TURN_DEGREES = 15;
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
  at: () => Point;
  /** The observer if the handle were at a point on the ground, and after an arrow key. */
  dragged: (point: Point) => Observer;
  stepped: (direction: Point) => Observer;
  children: ReactNode;
}

/** A whole drag is one edit. */
function Handle({ viewpoint, className, label, at, dragged, stepped, children }: HandleProps): ReactNode {
  function grab(press: PointerEvent<HTMLButtonElement>): void {
    const { currentTarget: button } = press;
    const before = live.observer;
    const listening = new AbortController();
    button.setPointerCapture(press.pointerId);
    const move = (event: globalThis.PointerEvent): void => {
      const point = viewpoint.groundAt(event);
      if (point) dragObserver(dragged(point));
    };
    const release = (): void => {
      listening.abort();
      if (live.observer !== before) placeObserver(live.observer);
    };
    button.addEventListener("pointermove", move, { signal: listening.signal });
    button.addEventListener("lostpointercapture", release, { signal: listening.signal });
  }

  function step(event: KeyboardEvent): void {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    placeObserver(stepped(direction));
  }

  const onGround = (): Triple => [at()[0], 0, at()[1]];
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

export function ObserverHandles({ viewpoint }: { viewpoint: Viewpoint }): ReactNode {
  return (
    <>
      <Handle
        viewpoint={viewpoint}
        className="observer-handle turn"
        label="Turn the observer"
        at={() => stepFrom(live.observer.position, radians(live.observer.heading), KNOB_METRES)}
        dragged={(point) => ({ ...live.observer, heading: (headingTo(live.observer.position, point) * 180) / Math.PI })}
        stepped={([x, z]) => ({ ...live.observer, heading: live.observer.heading - (x + z) * TURN_DEGREES })}
      >
        <RotateCw size={10} strokeWidth={3} aria-hidden />
      </Handle>
      <Handle
        viewpoint={viewpoint}
        className="observer-handle"
        label="Move the observer"
        at={() => live.observer.position}
        dragged={(position) => ({ ...live.observer, position })}
        stepped={([x, z]) => ({
          ...live.observer,
          position: [live.observer.position[0] + x, live.observer.position[1] + z],
        })}
      >
        <Eye size={16} aria-hidden />
      </Handle>
    </>
  );
}
