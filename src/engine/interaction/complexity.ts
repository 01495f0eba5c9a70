/** Cyclomatic complexity, as a measure of how much there is to author. The numbers are those of the published equations. */
import type { Tree } from "../behavior/tree";
import { conjuncts } from "../logic/formula";
import type { Id } from "../model/ids";
import { arcTreeOf } from "./arc-tree";
import type { Playbook } from "./playbook";
import type { Part } from "./story-tree";

/** A control-flow graph's decision points and its exits. */
export interface Paths {
  decisions: number;
  exits: number;
}

/** One that takes time has a decision to go on or not, and one that can fail has another. */
export const leafPaths = (takesTime: boolean, canFail: boolean): Paths => ({
  decisions: Number(takesTime) + Number(canFail),
  exits: 1 + Number(canFail),
});

/** Equations 3 to 7. A loop that never ends counts as its child does. */
export function pathsOf<Leaf, Test>(tree: Tree<Leaf, Test>, ofLeaf: (leaf: Leaf) => Paths): Paths {
  if (tree.type === "leaf") return ofLeaf(tree.leaf);
  if (tree.type === "condition" || tree.type === "wait")
    return leafPaths(tree.type === "wait", tree.type === "condition");
  if (tree.type === "loop") {
    const child = pathsOf(tree.child, ofLeaf);
    return tree.until === "forever"
      ? child
      : { decisions: 1 + child.decisions, exits: typeof tree.until === "number" ? 2 : 1 };
  }
  const sum = tree.children.reduce((total, child) => total + pathsOf(child, ofLeaf).decisions, 0);
  return { decisions: tree.type === "parallel" ? 2 * sum : sum, exits: 2 };
}

/** Equation 2. */
export const complexityOf = ({ decisions, exits }: Paths): number => decisions - exits + 2;

export interface Complexity {
  arcs: { id: Id; beats: number; decisions: number; clauses: number }[];
  interactions: number;
  /** How many arcs can end the story, and at least one. */
  exits: number;
  /** Equation 8: a graph with a branch for every interaction at every beat. */
  storyGraph: number;
  /** Equation 9, with every part of the tree made by hand, and with only the arcs. */
  byHand: number;
  automated: number;
}

/** An event takes time, but the author has no failure of it to provide for, since that goes to conflict resolution. */
const ofPart = ({ sort }: Part): Paths => leafPaths(sort === "event" || sort === "choice", sort === "choice");

export function storyComplexity(playbook: Playbook): Complexity {
  const { triggered, world } = playbook;
  const arcs = triggered.map((flow) => ({
    id: flow.id,
    beats: flow.stops.filter(({ steps }) => steps.length > 0).length,
    decisions: pathsOf(arcTreeOf(playbook, flow), ofPart).decisions,
    clauses: conjuncts(flow.trigger).length,
  }));
  const sum = (field: "beats" | "decisions" | "clauses"): number => arcs.reduce((total, arc) => total + arc[field], 0);
  const exits = Math.max(1, triggered.filter(({ arc }) => arc.beats.some(({ ending }) => ending !== undefined)).length);
  const interactions = world.interactions.size;
  return {
    arcs,
    interactions,
    exits,
    storyGraph: Math.max(1, interactions * sum("beats") - exits + 2),
    byHand: 1 + 4 * arcs.length + 2 * sum("decisions") + sum("clauses"),
    automated: 2 * sum("decisions"),
  };
}
