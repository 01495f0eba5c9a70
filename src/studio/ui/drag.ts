/**
 * Dragging events and portraits onto the board, and kinds into the scene. It follows the pointer itself, because the browser's own drag and drop
 * cannot say why a drop would be refused, and does not work by touch.
 */
import {
  type ReactNode,
  type PointerEvent as ReactPointerEvent,
  type RefCallback,
  useCallback,
  useEffect,
  useRef,
} from "react";
import { create } from "zustand";
import type { Id, Table } from "../../engine/model/ids";
import { toast } from "../view/notices";

export interface Cargo {
  /** A piece is a choice, an ending or the like. The last three are lines: a new way, the end of one, and a tie between cards. */
  type: "event" | "piece" | "entity" | "kind" | "template" | "arc" | "link" | "end" | "tie";
  id: Id;
  /** Of an event, the roles that it comes with. */
  cast?: Table<Id>;
}

export interface Pointer {
  x: number;
  y: number;
}

export interface Verdict {
  fits: boolean;
  text: string;
}

export interface DropZone {
  accepts: Cargo["type"][];
  over(id: Id, pointer: Pointer, cargo: Cargo): Verdict;
  leave?(): void;
  drop(id: Id, pointer: Pointer, cargo: Cargo): void;
}

export const useDrag = create<{ cargo?: Cargo; ghost?: ReactNode; pointer?: Pointer; verdict?: Verdict }>(() => ({}));

const DRAG_THRESHOLD = 4;
const zones = new WeakMap<Element, { current: DropZone }>();

export function useDropZone(zone: DropZone): RefCallback<Element> {
  const latest = useRef(zone);
  useEffect(() => void (latest.current = zone));
  return useCallback((element) => void (element && zones.set(element, latest)), []);
}

function zoneAt({ x, y }: Pointer, { type }: Cargo): { current: DropZone } | undefined {
  for (let element = document.elementFromPoint(x, y); element; element = element.parentElement) {
    if (zones.get(element)?.current.accepts.includes(type)) return zones.get(element);
  }
  return undefined;
}

/** Call on pointer down. If the pointer hardly moves, nothing happens and the element gets its click. `ghost` follows the pointer. */
export function beginDrag(press: ReactPointerEvent, cargo: Cargo, ghost: ReactNode): void {
  if (press.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let zone: { current: DropZone } | undefined;

  function move({ clientX: x, clientY: y }: PointerEvent): void {
    if (!useDrag.getState().cargo && Math.hypot(x - press.clientX, y - press.clientY) < DRAG_THRESHOLD) return;
    const pointer = { x, y };
    const next = zoneAt(pointer, cargo);
    if (next !== zone) zone?.current.leave?.();
    zone = next;
    useDrag.setState({ cargo, ghost, pointer, verdict: zone?.current.over(cargo.id, pointer, cargo) });
  }

  function end(drops: boolean): void {
    const { pointer, verdict } = useDrag.getState();
    listening.abort();
    zone?.current.leave?.();
    useDrag.setState({}, true);
    if (!pointer) return;
    // A drag that ends where it began must not also count as a click.
    addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(0) });
    if (drops && verdict?.fits) zone?.current.drop(cargo.id, pointer, cargo);
    else if (drops && verdict) toast(verdict.text);
  }

  addEventListener("pointermove", move, options);
  addEventListener("pointerup", () => end(true), options);
  addEventListener("pointercancel", () => end(false), options);
  addEventListener("keydown", (event) => event.key === "Escape" && end(false), options);
}
