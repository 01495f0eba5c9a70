import type { PointerEvent as ReactPointerEvent } from "react";
import { Gesture } from "../../document/gesture";
import type { Pointer } from "../../ui/drag";

const DRAG_THRESHOLD = 4;

export const pointerOf = ({ clientX: x, clientY: y }: { clientX: number; clientY: number }): Pointer => ({ x, y });

interface Following {
  move: (event: PointerEvent) => void;
  /** `outcome` is "click" if the pointer hardly moved. */
  end?: (outcome: "click" | "drag" | "cancel", event: PointerEvent) => void;
}

/** Follows a press until it is let go. All that it edits is one undo step, and Escape takes it back. */
export function follow(press: ReactPointerEvent, { move, end }: Following): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const gesture = new Gesture();
  let hasMoved = false;

  function stop(isCancelled: boolean, event: PointerEvent): void {
    listening.abort();
    if (isCancelled) gesture.cancel();
    gesture.run(() => end?.(isCancelled ? "cancel" : hasMoved ? "drag" : "click", event));
  }

  function onMove(event: PointerEvent): void {
    hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= DRAG_THRESHOLD;
    if (hasMoved) gesture.run(() => move(event));
  }

  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", (event) => stop(false, event), options);
  addEventListener("pointercancel", (event) => stop(true, event), options);
  addEventListener("keydown", ({ key }) => key === "Escape" && stop(true, press.nativeEvent), options);
}
