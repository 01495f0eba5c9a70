import type { Node } from "@xyflow/react";
import type { Box } from "../../layout/chart";

/** A node for React Flow that has its size from the layout, so that it is never measured. */
export function nodeAt(id: string, box: Box | undefined): Omit<Node, "data" | "type"> {
  const { x = 0, y = 0, width, height } = box ?? {};
  return { id, position: { x, y }, width, height, measured: { width, height }, handles: [] };
}
