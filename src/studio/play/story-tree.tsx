import { ReactFlowProvider } from "@xyflow/react";
import { ChevronDown, ChevronRight, Network } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { create } from "zustand";
import { arcTreeOf, childrenOf } from "../../engine/interaction/arc-tree";
import { labelOf } from "../../engine/interaction/story-labels";
import { type StoryNode, storyTreeOf } from "../../engine/interaction/story-tree";
import { moveCards } from "../../engine/model/card-edits";
import type { Id } from "../../engine/model/ids";
import type { RunningNode } from "../../workers/run/running-tree";
import { editBoard } from "../commands/board-edits";
import { Select } from "../forms/fields";
import { StatusMark, TreeCanvas } from "../forms/tree-canvas";
import { layOut } from "../forms/tree-layout";
import { usePlaybook } from "../jobs/playbook";
import { type Part, Split } from "../ui/split";
import { useGame, useInspection } from "./game";
import { NodePage } from "./node-page";
import { nounOf, PartIcon } from "./part-icon";

/** Nodes go by their own names here, which outlast an edit, and not by their places in the tree. */
const useTreeView = create<{ arc?: Id; chosen?: string; folds: Record<string, boolean> }>(() => ({ folds: {} }));

function useTree(): StoryNode {
  const playbook = usePlaybook();
  return useMemo(() => storyTreeOf(playbook, (flow) => arcTreeOf(playbook, flow)), [playbook]);
}

/** An arc's beats are shown by themselves, as the whole tree would be too deep to read. */
const isBeats = ({ name, part }: StoryNode): boolean => name === `${part.arc}/beats`;

const allOf = (node: StoryNode): StoryNode[] => [node, ...childrenOf(node).flatMap(allOf)];

/** A running event goes by its arc and its card, as it does in the arc as it is written. */
function runningNames({ name, part, status, children }: RunningNode): string[] {
  if (status !== "running") return [];
  const below = children.flatMap(runningNames);
  // A loop runs also while it has nothing to do.
  return children.length > 0 && below.length === 0 ? [] : [name, `${part.arc}/${part.card}`, ...below];
}

/** As the game's own tree has it. In an arc as it is written, that is the present event or choice, and all above it. */
function useIsRunning(): (node: StoryNode) => boolean {
  const tree = useInspection((remote) => remote.tree());
  const arcs = useGame(({ report }) => report?.arcs) ?? [];
  const names = new Set(
    tree?.children.flatMap((part) => (part.status === "running" ? [part.name, ...runningNames(part)] : [])),
  );
  const isOffered = ({ part }: StoryNode): boolean =>
    part.sort === "choice" &&
    arcs.some(({ arc, beat, state }) => arc === part.arc && beat === part.beat && state === "waiting");
  const isRunning = (node: StoryNode): boolean =>
    names.has(node.name) || isOffered(node) || childrenOf(node).some(isRunning);
  return isRunning;
}

function Face({ node, isRunning, isFolded }: { node: StoryNode; isRunning: boolean; isFolded: boolean }): ReactNode {
  const label = labelOf(usePlaybook(), node);
  const isControl = node.type !== "leaf" && node.type !== "condition";
  const fold = (): void =>
    useTreeView.setState(({ folds }) =>
      isBeats(node) ? { arc: isFolded ? node.part.arc : undefined } : { folds: { ...folds, [node.name]: !isFolded } },
    );
  return (
    <div
      className="tree-step"
      data-group={isControl ? "Control" : node.type === "condition" ? "Logic" : ""}
      data-status={isRunning ? "running" : undefined}
      title={label}
    >
      <PartIcon node={node} size={16} />
      <div className="grow">
        <strong className="row">
          <span className="clip">{label}</span>
        </strong>
        <p className="clip">{nounOf(node)}</p>
      </div>
      <StatusMark status={isRunning ? "running" : undefined} />
      {childrenOf(node).length > 0 && (
        <button
          className="button icon small nodrag nokey"
          aria-label={`${isFolded ? "Unfold" : "Fold"} ${label}`}
          onClick={fold}
        >
          {isFolded ? <ChevronRight size={14} aria-hidden /> : <ChevronDown size={14} aria-hidden />}
        </button>
      )}
    </div>
  );
}

function Canvas({ root }: { root: StoryNode }): ReactNode {
  const { chosen, folds } = useTreeView();
  const isRunning = useIsRunning();
  const isFolded = (node: StoryNode): boolean =>
    isBeats(node) ? node !== root : (folds[node.name] ?? node.name === ":input");
  const boxes = layOut(root, { isFolded, hasAdders: false, controlWidth: 196 });
  const nodeAt = (place: string | undefined): StoryNode | undefined => boxes.find(({ name }) => name === place)?.node;
  function move(from: string, before: string): void {
    const moved = nodeAt(from)?.part;
    const target = nodeAt(before)?.part;
    if (!moved?.card || !target || moved === target || moved.arc !== target.arc) return;
    const { card, arc } = moved;
    editBoard(
      "Move",
      (board) => {
        const row = board.arc.beats.findIndex(({ id }) => id === target.beat);
        if (row >= 0) moveCards(board, [card], { row });
      },
      arc,
    );
  }
  return (
    <TreeCanvas
      label="The story's behaviour tree"
      boxes={boxes}
      contentOf={({ node }) => node && <Face node={node} isRunning={isRunning(node)} isFolded={isFolded(node)} />}
      chosen={boxes.find(({ node }) => node?.name === chosen)?.name}
      onChoose={(place) => useTreeView.setState({ chosen: nodeAt(place)?.name })}
      canMove={({ part }) => part.sort === "event"}
      onMove={move}
    />
  );
}

function Details(): ReactNode {
  const chosen = useTreeView((view) => view.chosen);
  const node = allOf(useTree()).find(({ name }) => name === chosen);
  return (
    <section className="pane" aria-label="Details">
      {node ? (
        <NodePage node={node} />
      ) : (
        <div className="empty">
          <Network aria-hidden />
          <p>
            This tree is built from your arcs. Choose a node to edit it, or drag an event to another place. The board
            follows.
          </p>
        </div>
      )}
    </section>
  );
}

function Tree(): ReactNode {
  const tree = useTree();
  const { flows } = usePlaybook();
  const arc = useTreeView((view) => view.arc);
  const root = allOf(tree).find((node) => isBeats(node) && node.part.arc === arc) ?? tree;
  return (
    <section className="pane tree" aria-label="Tree">
      <div className="bar">
        <Select
          label="Part of the tree"
          value={root.part.arc}
          options={[
            [undefined, "The whole story"],
            ...[...flows].map(([id, flow]) => [id, `The beats of “${flow.arc.label}”`] as const),
          ]}
          onChange={(next) => useTreeView.setState({ arc: next })}
        />
      </div>
      <div className="workspace">
        <ReactFlowProvider key={root.name}>
          <Canvas root={root} />
        </ReactFlowProvider>
      </div>
    </section>
  );
}

const COLUMNS: Part[] = [
  { name: "tree", least: 480, content: <Tree /> },
  { name: "details", size: "26%", least: 330, content: <Details /> },
];

export const StoryTree = (): ReactNode => <Split id="story-tree" orientation="horizontal" parts={COLUMNS} />;
