import { useReactFlow, type XYPosition } from "@xyflow/react";
import { type RefObject, useLayoutEffect, useRef } from "react";

/**
 * Returns what shows a dragged node at a position. Its element is shifted, and put back once nothing is `held`. The node
 * itself keeps its place until the drop edits the arc, so a move of the pointer draws nothing through React.
 */
export function useCarrying(
  panel: RefObject<HTMLElement | null>,
  held: string[],
): (id: string, to: XYPosition) => void {
  const flow = useReactFlow();
  const carried = useRef(new Map<string, HTMLElement>());
  useLayoutEffect(() => {
    if (held.length > 0) return;
    for (const element of carried.current.values()) element.style.translate = "";
    carried.current.clear();
  }, [held]);
  return (id, to) => {
    const from = flow.getNode(id)?.position;
    const element =
      carried.current.get(id) ??
      panel.current?.querySelector<HTMLElement>(`.react-flow__node[data-id="${CSS.escape(id)}"]`);
    if (!from || !element) return;
    carried.current.set(id, element);
    element.style.translate = `${to.x - from.x}px ${to.y - from.y}px`;
  };
}
