import { type ReactFlowProps, SelectionMode, useReactFlow, useViewportStore, ViewportPortal } from "@xyflow/react";
import { MousePointerClick } from "lucide-react";
import {
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type WheelEvent,
} from "react";
import { useShallow } from "zustand/shallow";
import type { Box } from "../../../layout/chart";
import { ChartCanvas } from "../../chart/chart-canvas";
import { useEdgeScrolling } from "../../chart/use-edge-scrolling";
import { type Framing, useFraming, useRoom } from "../../chart/use-framing";
import { commands } from "../../commands/commands";
import { useDocument } from "../../document/document";
import { useChosenRoute } from "../../forms/route-choices";
import { usePlanning } from "../../jobs/planning";
import { useShape } from "../../jobs/story";
import { usePlayback } from "../../run/playback";
import { CommandButton } from "../../ui/command-button";
import { select, selectedCards, useView } from "../../view/view";
import { BoardTools } from "./board-tools";
import "./board.css";
import { CardNode, ConditionNode } from "./card-node";
import "./card-zoom.css";
import "./card.css";
import { DropMarker } from "./drop-marker";
import "./lines.css";
import { type BoardNode, nodesOf, useSteadyNodes, type Visible, visibleIn } from "./nodes";
import { PanelNode } from "./panel-node";
import { boxOf, panelWith, type Scene, useScene } from "./scene";
import { StoryLines } from "./story-lines";
import { FrameNode, NoteNode } from "./stuck-nodes";
import "./stuck.css";
import { TieLines } from "./tie-lines";
import { useChoosing } from "./use-choosing";
import { useDropping } from "./use-dropping";
import { selectedId, useKeys } from "./use-keys";
import { useMoving } from "./use-moving";
import { useLitRoutes } from "./use-routes";
import { WayNode } from "./way-node";

const NODE_TYPES = {
  panel: PanelNode,
  card: CardNode,
  condition: ConditionNode,
  way: WayNode,
  note: NoteNode,
  frame: FrameNode,
};
const ADDING_KEYS = ["Shift", "Control", "Meta"];
const PAN_BUTTONS = [1, 2];
const NOTHING: Visible = { panels: [], lines: [] };
/** Sight moves by whole strides of this much of the board. */
const STRIDE = 200;
const NOTICE_DELAY_MS = 500;

/** The part of the board that is on screen, and a little more. */
function useSight(): Box {
  return useViewportStore(
    useShallow(({ transform: [across, down, zoom], width, height }) => {
      const start = (offset: number): number => Math.floor(-offset / zoom / STRIDE - 0.5) * STRIDE;
      const length = (room: number): number => Math.ceil(room / zoom / STRIDE + 2) * STRIDE;
      return { x: start(across), y: start(down), width: length(width), height: length(height) };
    }),
  );
}

/** Scrolls to what is asked for, playing or stuck, as soon as it has been laid out. */
function useFollowing(scene: Scene | undefined, isReady: boolean, { show }: Framing): void {
  const reveal = useView((view) => view.reveal);
  const playing = usePlayback(({ followed }) => followed);
  const stuck = usePlanning(({ answer }) =>
    answer?.status === "impossible" ? (answer.cards.at(0) ?? answer.beat) : undefined,
  );
  const goTo = useEffectEvent((id: string | undefined, toRead = false): boolean => {
    const box = scene && id !== undefined ? boxOf(scene, id) : undefined;
    if (box) show(box, toRead);
    return box !== undefined;
  });
  // It may have to wait for a fold to open.
  const revealed = useRef<{ reveal?: unknown; box?: Box }>({});
  useEffect(() => {
    if (!isReady || !scene || !reveal || revealed.current.reveal === reveal) return;
    const panel = panelWith(scene, reveal.id);
    if (goTo(reveal.id, reveal.toRead) && (!panel?.fold || panel.id === reveal.id)) revealed.current.reveal = reveal;
  }, [scene, reveal, isReady]);
  useEffect(() => void goTo(playing), [playing]);
  useEffect(() => void goTo(stuck, true), [stuck]);
}

/** Most layouts come before this shows, or is read out. */
function SlowLayoutNotice(): ReactNode {
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), NOTICE_DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    isLate && (
      <p className="popup laying-out" role="status">
        Laying out the story…
      </p>
    )
  );
}

function Invitation(): ReactNode {
  return (
    <div className="empty board-empty">
      <MousePointerClick size={28} aria-hidden />
      <strong>Drag the moments that matter here</strong>
      <p>
        Take an event or two from the list on the left. Drop a portrait on a slot, or leave it open. Complete fills in
        the rest.
      </p>
      <p>Or begin with a conversation.</p>
      <CommandButton command={commands.text} look="outlined" />
    </div>
  );
}

/** It follows the arc's shape alone. What is on a card, and what is said of it, are followed by the card's node. */
export function Board(): ReactNode {
  const shape = useShape();
  const element = useRef<HTMLDivElement>(null);
  const name = `${useDocument(({ key }) => key)} ${shape.id}`;
  const { scene, isBusy } = useScene(shape, name, useRoom());
  const framing = useFraming(name, scene?.bounds, scene?.edition);
  useFollowing(scene, framing.isFramed && !isBusy, framing);
  useEdgeScrolling(element);

  const latest = useRef(NOTHING);
  const { held, handlers } = useMoving(element, scene, latest, isBusy);
  const sight = useSight();
  const chosen = useView(({ selection }) =>
    selection.type === "way" && selection.lead.type !== "start" ? selection.lead.beat : selectedId(selection),
  );
  const isEmpty = shape.arc.beats.length === 0 && !scene?.notes.size;
  const shown = framing.isFramed && !isEmpty ? scene : undefined;
  const kept = useMemo(() => shown && chosen && panelWith(shown, chosen)?.id, [shown, chosen]);
  const visible = useMemo(() => (shown ? visibleIn(shown, sight, [held, kept]) : NOTHING), [shown, sight, held, kept]);
  useLayoutEffect(() => void (latest.current = visible));

  const selected = useView(selectedCards);
  const lit = useLitRoutes();
  const route = useChosenRoute(useView((view) => view.keepsRoute));
  const nodes = useSteadyNodes(
    useMemo(
      () => (shown ? nodesOf(shape.id, shown, visible, selected, lit) : []),
      [shape.id, shown, visible, selected, lit],
    ),
  );

  const flow = useReactFlow();
  /** During a drag the board is covered, so React Flow does not hear of the wheel. */
  function scrollUnderDrag({ deltaX, deltaY }: WheelEvent): void {
    const { x, y, zoom } = flow.getViewport();
    void flow.setViewport({ x: x - deltaX, y: y - deltaY, zoom });
  }
  const zone = useDropping(scene, visible);
  const choosing = useChoosing(nodes);
  const onKey = useKeys(element, scene, framing.fit);
  const onNodesChange: ReactFlowProps<BoardNode>["onNodesChange"] = (changes) =>
    choosing.apply([...changes].filter((change) => change.type === "select"));

  return (
    <div
      className="board"
      ref={element}
      tabIndex={-1}
      aria-busy={isBusy}
      data-holding={held !== undefined || undefined}
      data-loading={isBusy || undefined}
      onWheel={held === undefined ? undefined : scrollUnderDrag}
      onPointerDownCapture={choosing.onPress}
      onKeyDownCapture={(press) => [choosing.onPress(press), onKey(press)]}
    >
      <div className="pane" ref={zone}>
        <ChartCanvas<BoardNode>
          aria-label="Storyboard"
          layout={shown}
          framing={framing}
          nodes={nodes}
          nodeTypes={NODE_TYPES}
          onNodesChange={onNodesChange}
          {...handlers}
          onPaneClick={() => select()}
          panOnDrag={PAN_BUTTONS}
          selectionOnDrag
          selectionMode={SelectionMode.Partial}
          selectionKeyCode={null}
          multiSelectionKeyCode={ADDING_KEYS}
          nodeDragThreshold={4}
        >
          <ViewportPortal>
            {shown && <StoryLines scene={shown} visible={visible} lit={lit} route={route} />}
            {shown && <TieLines scene={shown} visible={visible} />}
            <DropMarker />
          </ViewportPortal>
        </ChartCanvas>
      </div>
      {isEmpty ? <Invitation /> : <BoardTools />}
      {isBusy && <SlowLayoutNotice />}
    </div>
  );
}
