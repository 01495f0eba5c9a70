/** Dragging what is on the board. On a beat or a line it changes the story, and anywhere else only where things lie. */
import { type ReactFlowProps, useReactFlow, type XYPosition } from "@xyflow/react";
import { type RefObject, useEffect, useRef, useState } from "react";
import { distanceTo, middleOf } from "../../../layout/boxes";
import type { Corner } from "../../../layout/path";
import { moveNote, place } from "../../commands/arranging";
import { moveBeatTo, moveCardsTo } from "../../commands/ways";
import { selectedCards } from "../../view/view";
import { showMark } from "./drop-marker";
import { type BoardNode, nodeId, type Visible } from "./nodes";
import type { Panel } from "./panels";
import { cardBoxes, type Scene } from "./scene";
import { type Target, targetAt } from "./targets";
import { useCarrying } from "./use-carrying";
import { markTarget, whereOn } from "./use-dropping";

type Handlers = Required<Pick<ReactFlowProps<BoardNode>, "onNodeDragStart" | "onNodeDrag" | "onNodeDragStop">>;

export const GRID = 10;
/** A shorter drag, in pixels of the screen, was a click with an unsteady hand. */
const SLIP = 12;

/** What a drag has hold of. */
interface Load {
  node: BoardNode;
  from: XYPosition;
  cards: string[];
  /** Those that move whole. */
  panels: Panel[];
}

const snapped = (value: number): number => Math.round(value / GRID) * GRID;

export function placeBy(scene: Scene, panels: Panel[], [across, down]: Corner): void {
  const places = panels.flatMap(({ id }): [string, Corner][] => {
    const box = scene.boxes.get(id);
    return box ? [[id, [box.x + across, box.y + down]]] : [];
  });
  if (places.length > 0) place(Object.fromEntries(places), scene.columns);
}

/** It then goes with the nearest beat. */
export function moveNoteBy(scene: Scene, note: string, [across, down]: Corner): void {
  const old = scene.notes.get(note);
  if (!old) return;
  const box = { ...old, x: old.x + across, y: old.y + down };
  const [nearest] = scene.chart.nodes
    .flatMap((panel) => {
      const own = panel.fold || panel.id !== (panel.beat?.id ?? panel.id) ? undefined : scene.boxes.get(panel.id);
      return own ? { panel, own, distance: distanceTo(own, middleOf(box)) } : [];
    })
    .sort((a, b) => a.distance - b.distance);
  moveNote(note, nearest.panel.beat?.id, [box.x - nearest.own.x, box.y - nearest.own.y]);
}

function loadOf(scene: Scene, node: BoardNode, dragged: BoardNode[]): Load {
  const load = { node, from: node.position, cards: [], panels: [] };
  if (node.type === "panel") return { ...load, panels: [node.data.panel] };
  if (node.type === "frame")
    return { ...load, panels: scene.frames.find(({ frame }) => frame.id === node.data.frame)?.panels ?? [] };
  if (node.type !== "card") return load;
  const cards = selectedCards().includes(node.id) ? selectedCards() : dragged.map(({ id }) => id);
  const held = new Set(cards);
  const isWhole = ({ sort, beat }: Panel): boolean =>
    sort === "beat" && beat?.cards.length !== 0 && beat?.cards.every(({ id }) => held.has(id)) === true;
  return { ...load, cards, panels: scene.chart.nodes.filter(isWhole) };
}

export function useMoving(
  board: RefObject<HTMLElement | null>,
  scene: Scene | undefined,
  visible: RefObject<Visible>,
  isBusy: boolean,
): { held?: string; handlers: Handlers } {
  const flow = useReactFlow();
  const load = useRef<Load & { elements: string[] }>(undefined);
  const [held, setHeld] = useState<string>();
  const carry = useCarrying(board, held !== undefined, isBusy);

  useEffect(() => {
    if (held === undefined) return;
    function cancel({ key }: KeyboardEvent): void {
      if (key !== "Escape") return;
      load.current = undefined;
      showMark();
      setHeld(undefined);
    }
    addEventListener("keydown", cancel);
    return () => removeEventListener("keydown", cancel);
  }, [held]);

  function targetOf(event: MouseEvent | TouchEvent, { node, panels }: Load): Target | undefined {
    const isBeat = node.type === "panel" && node.data.panel.sort === "beat";
    if (!scene || !(isBeat || node.type === "card")) return undefined;
    const { clientX, clientY } = "changedTouches" in event ? event.changedTouches[0] : event;
    const { x, y } = flow.screenToFlowPosition({ x: clientX, y: clientY });
    return targetAt(scene, visible.current, [x, y], { isWhole: isBeat, own: panels.map(({ id }) => id) });
  }
  const shiftOf = ({ position }: BoardNode, { from }: Load): Corner => [position.x - from.x, position.y - from.y];

  const handlers: Handlers = {
    onNodeDragStart(_, node, dragged) {
      if (!scene) return;
      const own = loadOf(scene, { ...node, position: flow.getNode(node.id)?.position ?? node.position }, dragged);
      // Cards leave their bands behind, since each element that is carried costs every frame.
      const within = (node.type === "card" ? [] : own.panels).flatMap((panel) => [
        nodeId("panel", panel.id),
        ...cardBoxes(scene, panel).map(([id]) => (id === panel.id ? nodeId("condition", id) : id)),
      ]);
      load.current = { ...own, elements: [...new Set([node.id, ...own.cards, ...within])] };
      setHeld(node.type === "card" ? node.data.panel : (own.panels.at(0)?.id ?? node.id));
    },
    onNodeDrag(event, node) {
      if (!load.current) return;
      carry(load.current.elements, shiftOf(node, load.current));
      markTarget(targetOf(event, load.current));
    },
    onNodeDragStop(event, node) {
      const own = load.current;
      load.current = undefined;
      showMark();
      setHeld(undefined);
      if (!own || !scene) return;
      const target = targetOf(event, own);
      const [across, down] = shiftOf(node, own);
      if (Math.hypot(across, down) * flow.getZoom() < SLIP) return;
      if (node.type === "note") moveNoteBy(scene, node.data.note, [snapped(across), snapped(down)]);
      else if (target && node.type === "card") moveCardsTo(own.cards, whereOn(target));
      else if (target?.type === "line") moveBeatTo(own.panels[0].id, target.lead);
      else if (own.panels.length > 0) placeBy(scene, own.panels, [snapped(across), snapped(down)]);
      // One of a beat's cards that is let go in the open leaves that beat, for one of its own after it.
      else if (node.type === "card") moveCardsTo(own.cards, { type: "after", beat: node.data.panel });
    },
  };
  return { held, handlers };
}
