import { type RefObject, useLayoutEffect, useRef } from "react";
import type { Corner } from "../../layout/path";

export const elementOf = (board: HTMLElement | null, node: string): HTMLElement | null | undefined =>
  board?.querySelector<HTMLElement>(`.react-flow__node[data-id="${CSS.escape(node)}"]`);

/**
 * Returns what shows dragged nodes away from their places. Their elements are shifted, and glide back once nothing is
 * `held`. The nodes keep their places until the drop edits the arc, so a move of the pointer draws nothing through React.
 */
export function useCarrying(
  board: RefObject<HTMLElement | null>,
  held: string | undefined,
): (nodes: string[], by: Corner) => void {
  const carried = useRef<HTMLElement[]>(undefined);
  useLayoutEffect(() => {
    if (held !== undefined) return;
    for (const element of carried.current ?? []) {
      element.style.translate = "";
      element.removeAttribute("data-carried");
    }
    carried.current = undefined;
  }, [held]);
  return (nodes, [across, down]) => {
    carried.current ??= nodes.flatMap((id) => elementOf(board.current, id) ?? []);
    for (const element of carried.current) {
      element.toggleAttribute("data-carried", true);
      element.style.translate = `${across}px ${down}px`;
    }
  };
}
