import { type RefObject, useLayoutEffect, useRef } from "react";
import type { Corner } from "../../../layout/path";

export const elementOf = (board: HTMLElement | null, node: string): HTMLElement | null | undefined =>
  board?.querySelector<HTMLElement>(`.react-flow__node[data-id="${CSS.escape(node)}"]`);

/**
 * Returns what shows dragged nodes away from their places. Their elements are shifted, and glide on once the drop has
 * been laid out. The nodes keep their places until then, so a move of the pointer draws nothing through React.
 */
export function useCarrying(
  board: RefObject<HTMLElement | null>,
  isHeld: boolean,
  isBusy: boolean,
): (nodes: string[], by: Corner) => void {
  const carried = useRef<HTMLElement[]>(undefined);
  useLayoutEffect(() => {
    if (isHeld || isBusy) return;
    for (const element of carried.current ?? []) {
      element.style.translate = "";
      element.removeAttribute("data-carried");
    }
    carried.current = undefined;
  }, [isHeld, isBusy]);
  return (nodes, [across, down]) => {
    carried.current ??= nodes.flatMap((id) => elementOf(board.current, id) ?? []);
    for (const element of carried.current) {
      if (!element.hasAttribute("data-carried")) element.toggleAttribute("data-carried");
      element.style.translate = `${across}px ${down}px`;
    }
  };
}
