/** The tree that the director ticks, with the beats that each arc is telling, and how every node stands. */
import type { Status } from "../../engine/behavior/tree";
import type { BeatsTree, Telling } from "../../engine/controllers/story/telling";
import { childrenOf } from "../../engine/interaction/arc-tree";
import { labelOf } from "../../engine/interaction/story-labels";
import type { Part, StoryNode } from "../../engine/interaction/story-tree";
import { capitalise, describeFormula } from "../../engine/logic/describe";
import type { World } from "../../engine/logic/world";
import type { Id } from "../../engine/model/ids";
import { eventLabelOf } from "./event-label";
import type { GameTake } from "./game-take";

export interface RunningNode {
  name: string;
  type: StoryNode["type"];
  part: Pick<Part, "sort" | "arc" | "card"> & { label: string };
  /** How it stood when it was last ticked. None if it never was, or the game ended while it ran. */
  status?: Status;
  isInserted?: boolean;
  children: RunningNode[];
}

/** How many beats are shown, from the present one. */
const MOST_BEATS = 8;

function partOf(world: World, node: BeatsTree): Pick<RunningNode, "part" | "isInserted"> {
  if (node.type === "condition")
    return { part: { sort: "holds", label: capitalise(describeFormula(world, node.test, [])) } };
  if (node.type !== "leaf") return { part: { sort: "beat", label: node.type === "parallel" ? "At once" : "A beat" } };
  if (!("event" in node.leaf))
    return {
      part: { sort: "part", label: "gathers" in node.leaf ? "Fetch its cast" : "Take what it assumes to hold" },
    };
  const { event } = node.leaf;
  const label = eventLabelOf(world, event);
  return { part: { sort: "event", label, card: event.card }, isInserted: event.inserted };
}

function beatsIn(world: World, arc: Id, { tree, nodes, beat }: Telling): RunningNode[] {
  function nodeOf(node: BeatsTree): RunningNode {
    const { part, isInserted } = partOf(world, node);
    return {
      name: `${arc}/beats/${node.name}`,
      type: node.type === "wait" ? "leaf" : node.type,
      part: { ...part, arc },
      status: nodes.get(node.name ?? ""),
      isInserted,
      children: "children" in node ? node.children.map(nodeOf) : [],
    };
  }
  return "children" in tree ? tree.children.slice(beat, beat + MOST_BEATS).map(nodeOf) : [];
}

export function runningTreeOf({ playthrough: { playbook, board, director }, nodes }: GameTake): RunningNode {
  const isOver = board.ending !== undefined;
  /** A sequence does not tick again what it has passed, which may have been before the tree was watched. */
  function nodeOf(node: StoryNode, isPassed = false): RunningNode {
    const { name, type, part } = node;
    const { sort, arc } = part;
    const status = isPassed ? "success" : nodes.get(name);
    const children = childrenOf(node);
    const passed = type === "sequence" ? children.findIndex((child) => nodes.get(child.name) === "running") : 0;
    const telling = sort === "narrate" && !isOver ? board.threadOf(arc)?.telling : undefined;
    return {
      name,
      type: telling ? "sequence" : type,
      part: { sort, label: labelOf(playbook, node), arc },
      status: isOver && status === "running" ? undefined : status,
      children: telling
        ? beatsIn(playbook.world, arc ?? "", telling)
        : children.map((child, i) => nodeOf(child, i < passed)),
    };
  }
  return nodeOf(director.tree);
}
