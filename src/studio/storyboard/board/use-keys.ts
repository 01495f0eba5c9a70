/** The board by keyboard. Left and right follow the reading order, and up and down go to what is nearest that way. */
import { useReactFlow } from "@xyflow/react";
import type { KeyboardEvent, RefObject } from "react";
import { flushSync } from "react-dom";
import { middleOf } from "../../../layout/boxes";
import type { Box } from "../../../layout/chart";
import type { Corner } from "../../../layout/path";
import { selectedCards, type Selection, useView } from "../../view/view";
import { nodeId } from "./nodes";
import { lineId, type Panel } from "./panels";
import { cardBoxes, panelWith, type Scene } from "./scene";
import { elementOf } from "./use-carrying";
import { GRID, moveNoteBy, placeBy } from "./use-moving";

const DIRECTIONS: Partial<Record<string, Corner>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Something that the arrows go to. `shown` is the id by which it is scrolled to. */
interface Stop {
  node: string;
  shown: string;
  box: Box;
  selection: Selection;
}

function stopsIn(scene: Scene): Stop[] {
  const ways = new Map<string, Stop[]>();
  for (const { id, from, lead } of scene.chart.lines) {
    const box = scene.courses.get(id)?.label;
    if (box)
      ways.set(from, [
        ...(ways.get(from) ?? []),
        { node: nodeId("way", id), shown: id, box, selection: { type: "way", lead } },
      ]);
  }
  const panels = scene.chart.nodes.flatMap((panel): Stop[] => {
    const { id, sort, beat } = panel;
    const box = scene.boxes.get(id);
    if (!beat || !box || sort === "act") return [];
    const cards = cardBoxes(scene, panel).flatMap(([card, cell]): Stop[] =>
      card === id ? [] : [{ node: card, shown: card, box: cell, selection: { type: "cards", ids: [card] } }],
    );
    // Nothing is selected in a fold, where an edit would not be seen.
    const selection: Selection = panel.fold ? { type: "none" } : { type: "beat", id: beat.id };
    const whole: Stop = { node: nodeId("panel", id), shown: id, box, selection };
    return [...(cards.length > 0 ? cards : [whole]), ...(ways.get(id) ?? [])];
  });
  const notes = [...scene.notes].map(([id, box]): Stop => ({
    node: nodeId("note", id),
    shown: id,
    box,
    selection: { type: "note", id },
  }));
  return [...panels, ...notes];
}

/** The id of what is selected, or of the first such thing. */
export function selectedId(selection: Selection): string | undefined {
  if (selection.type === "way") return lineId(selection.lead);
  return selection.type === "cards" ? selection.ids[0] : "id" in selection ? selection.id : undefined;
}

function nextStop(scene: Scene, focused: string | undefined, key: string): Stop | undefined {
  const stops = stopsIn(scene);
  if (key === "Home" || key === "End") return stops.at(key === "Home" ? 0 : -1);
  const id = selectedId(useView.getState().selection) ?? "";
  const panel = panelWith(scene, id);
  const names = [
    focused,
    id,
    nodeId("way", id),
    nodeId("note", id),
    panel && nodeId("panel", panel.id),
    panel?.beat?.cards.at(0)?.id,
  ];
  const at = names.map((name) => stops.findIndex(({ node }) => node === name)).find((index) => index >= 0);
  const [across, down] = DIRECTIONS[key] ?? [0, 0];
  if (at === undefined) return stops.at(0);
  if (across !== 0) return at + across >= 0 ? stops.at(at + across) : undefined;
  const own = stops[at].box;
  const gap = ({ box }: Stop): number => (down > 0 ? box.y - own.y - own.height : own.y - box.y - box.height);
  const cost = (stop: Stop): number => gap(stop) * 4 + Math.abs(middleOf(stop.box)[0] - middleOf(own)[0]);
  return stops.filter((stop) => gap(stop) >= 0).sort((a, b) => cost(a) - cost(b))[0];
}

function shiftSelection(scene: Scene, by: Corner): void {
  const { selection } = useView.getState();
  if (selection.type === "note") return moveNoteBy(scene, selection.id, by);
  const ids = selection.type === "beat" ? [selection.id] : selectedCards();
  const framed =
    selection.type === "frame" ? scene.frames.find(({ frame }) => frame.id === selection.id)?.panels : undefined;
  placeBy(scene, framed ?? ids.flatMap((id): Panel | [] => panelWith(scene, id) ?? []), by);
}

export function useKeys(
  board: RefObject<HTMLElement | null>,
  scene: Scene | undefined,
  fit: () => void,
): (press: KeyboardEvent) => void {
  const flow = useReactFlow();
  return (press) => {
    const { key, target, shiftKey, ctrlKey, metaKey, altKey } = press;
    const isHere =
      target instanceof Element && board.current?.contains(target) && !target.closest("input, textarea, select");
    if (!scene || !isHere || ctrlKey || metaKey || altKey) return;
    const direction = DIRECTIONS[key];
    if (key === "+" || key === "=") void flow.zoomIn();
    else if (key === "-") void flow.zoomOut();
    else if (key === "0") fit();
    else if (direction && shiftKey) shiftSelection(scene, [direction[0] * GRID * 2, direction[1] * GRID * 2]);
    else if (direction ?? (key === "Home" || key === "End")) {
      const next = nextStop(scene, target.closest<HTMLElement>(".react-flow__node")?.dataset.id, key);
      if (next) flushSync(() => useView.setState({ selection: next.selection, reveal: { id: next.shown } }));
      const element = next && elementOf(board.current, next.node);
      (element?.querySelector<HTMLElement>("[data-stop]") ?? element)?.focus({ preventScroll: true });
    } else return;
    press.preventDefault();
    press.stopPropagation();
  };
}
