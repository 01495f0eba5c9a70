/** React Flow's nodes for what is in sight.  */
import type { Node } from "@xyflow/react";
import { useEffect, useMemo, useRef, useState } from "react";
import { isEqual } from "../../../engine/model/equal";
import type { Id } from "../../../engine/model/ids";
import type { Passed } from "../../../engine/story/route-report";
import { around, overlap } from "../../../layout/boxes";
import type { Box } from "../../../layout/chart";
import { nodeAt } from "../../chart/node-at";
import { GLIDE_MS } from "../../ui/motion";
import type { Line, Panel } from "./panels";
import { cardBoxes, type Scene } from "./scene";

export type PanelNodeType = Node<{ arc: Id; panel: Panel }, "panel">;
export type CardNodeType = Node<{ arc: Id; panel: string }, "card">;
export type ConditionNodeType = Node<{ beat: Id; until: string }, "condition">;
export type WayNodeType = Node<{ line: Line; isBack?: boolean }, "way">;
export type NoteNodeType = Node<{ arc: Id; note: Id }, "note">;
export type FrameNodeType = Node<{ arc: Id; frame: Id }, "frame">;
export type BoardNode = PanelNodeType | CardNodeType | ConditionNodeType | WayNodeType | NoteNodeType | FrameNodeType;

/** A card's node has the card's id. The others need ids that no card has. */
export const nodeId = (type: BoardNode["type"], id: string): string => `${type} ${id}`;

/** The element that names a card's node. */
export const sentenceId = (card: Id): string => `sentence-${card}`;

const INERT = { selectable: false, focusable: false };

/** Beyond this many panels, only what is in or near sight is rendered. */
const MANY = 50;

export interface Visible {
  panels: Panel[];
  lines: Line[];
}

/** `kept` are panels that have the focus or are being dragged, and so stay. */
export function visibleIn({ chart, boxes, courses }: Scene, sight: Box, kept: (string | undefined)[]): Visible {
  if (chart.nodes.length <= MANY) return { panels: chart.nodes, lines: chart.lines };
  const isIn = (box: Box | undefined): boolean => box !== undefined && overlap(box, sight);
  return {
    panels: chart.nodes.filter(({ id }) => isIn(boxes.get(id)) || kept.includes(id)),
    lines: chart.lines.filter(({ id, from }) => isIn(around([], courses.get(id)?.corners)) || kept.includes(from)),
  };
}

export const isOn = ({ beats, ways }: Passed, { lead, target }: Line): boolean =>
  lead.type === "after" && lead.way !== undefined
    ? ways.has(`${lead.beat} ${lead.way}`)
    : beats.has(target) && (lead.type === "start" || beats.has(lead.beat));

const placed = (id: string, box: Box | undefined, isDim = false): ReturnType<typeof nodeAt> => ({
  ...nodeAt(id, box),
  className: isDim ? "dim" : undefined,
});

/** In reading order, which is that of Tab. With `lit`, whatever is not among it is dim. */
export function nodesOf(arc: Id, scene: Scene, { panels, lines }: Visible, selected: Id[], lit?: Passed): BoardNode[] {
  const nodes: BoardNode[] = scene.frames.map(({ frame: { id }, box }) => ({
    ...placed(nodeId("frame", id), box),
    ...INERT,
    type: "frame",
    data: { arc, frame: id },
    zIndex: -1,
    dragHandle: ".frame-title",
  }));
  const labels = new Map<string, WayNodeType[]>();
  for (const line of lines) {
    const { label, isBack } = scene.courses.get(line.id) ?? {};
    if (!label) continue;
    const box = placed(nodeId("way", line.id), label, lit && !isOn(lit, line));
    labels.set(line.from, [
      ...(labels.get(line.from) ?? []),
      { ...box, ...INERT, draggable: false, type: "way", data: { line, isBack } },
    ]);
  }
  for (const panel of panels) {
    const { id, sort, beat, beats } = panel;
    const isDim = lit && sort !== "start" && !beats.some((each) => lit.beats.has(each.id));
    const box = placed(nodeId("panel", id), scene.boxes.get(id), isDim);
    nodes.push({ ...box, ...INERT, type: "panel", data: { arc, panel }, zIndex: -1, dragHandle: ".board-grip" });
    for (const [own, cell] of cardBoxes(scene, panel)) {
      if (own === beat?.id) {
        const data = { beat: own, until: beat.until ?? "" };
        nodes.push({
          ...placed(nodeId("condition", own), cell, isDim),
          ...INERT,
          draggable: false,
          type: "condition",
          data,
        });
      } else {
        const domAttributes = { "aria-labelledby": sentenceId(own) };
        nodes.push({
          ...placed(own, cell, isDim),
          type: "card",
          data: { arc, panel: id },
          selected: selected.includes(own),
          domAttributes,
        });
      }
    }
    nodes.push(...(labels.get(id) ?? []));
    labels.delete(id);
  }
  for (const [note, box] of scene.notes)
    nodes.push({
      ...placed(nodeId("note", note), box),
      ...INERT,
      type: "note",
      data: { arc, note },
      dragHandle: ".board-grip",
    });
  return [...nodes, ...[...labels.values()].flat()];
}

/** React Flow goes by identity, so each that is as it was stays the same object, and so does the list if all do. */
function useSteady(fresh: BoardNode[]): BoardNode[] {
  const last = useRef<BoardNode[]>([]);
  return useMemo(() => {
    const before = last.current;
    const known = new Map(before.map((each) => [each.id, each]));
    const steady = fresh.map((each) => {
      const old = known.get(each.id);
      return old && isEqual(old, each) ? old : each;
    });
    if (steady.length !== before.length || steady.some((each, i) => each !== before[i])) last.current = steady;
    return last.current;
  }, [fresh]);
}

/**
 * The order of the elements is for Tab and for screen readers, and shows nothing. Changing it takes the focus away and cuts
 * a glide short, so it follows once the move is over.
 */
function useLateOrder(nodes: BoardNode[]): BoardNode[] {
  const wanted = nodes.map(({ id }) => id).join("\n");
  const [order, setOrder] = useState(wanted);
  useEffect(() => {
    const timer = setTimeout(() => setOrder(wanted), GLIDE_MS);
    return () => clearTimeout(timer);
  }, [wanted]);
  return useMemo(() => {
    const ranks = new Map(order.split("\n").map((id, rank) => [id, rank]));
    const known = nodes.filter(({ id }) => ranks.has(id));
    known.sort((a, b) => (ranks.get(a.id) ?? 0) - (ranks.get(b.id) ?? 0));
    let next = 0;
    return nodes.map((node) => (ranks.has(node.id) ? known[next++] : node));
  }, [nodes, order]);
}

export const useSteadyNodes = (nodes: BoardNode[]): BoardNode[] => useSteady(useLateOrder(nodes));
