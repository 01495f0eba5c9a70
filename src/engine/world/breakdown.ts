/** How an affordance of a routine runs at each level of detail: as one step, or broken down by its tree. */
import type { Tree } from "../behavior/tree";
import type { Atom, Effect, Expression, Formula, Predicate, Term } from "../logic/formula";
import type { Operator, Step } from "../logic/world";
import type { Id } from "../model/ids";
import type { Gesture } from "../model/look";
import type { Affordance } from "../model/project";
import type { Journey } from "./event-plan";

/** Effects that are made together, and only if they `fit` their ranges. */
export interface Change {
  effects: Effect[];
  fits: Formula;
  /** The numbers that they add to, as against setting them. */
  adds: Set<Predicate>;
}

export type Leaf = (
  | Step
  /** Sets facts there and then. A plain `set` only shows what its event will have done. */
  | { type: "commit"; change: Change }
  | { type: "achieve"; intent: Intent; given: Term[] }
  | { type: "call"; offer: Offer; cast: Term[] }
  /** Puts a thing in someone's hands, or else down where `who` is or on a support. */
  | { type: "pass"; who: Term; item: Term; holder?: Term; support?: Term }
  | { type: "wait"; ms: number }
  | { type: "travel"; journey: Journey }
  /** Walks to a place in a ring round the middle of all of them. */
  | { type: "meet"; all: number[] }
  /** Takes or keeps a place in the queue, for a moment. It fails when their turn has come. */
  | { type: "queue"; who: Term; to: Term; isSeat: boolean }
  /** Makes way, if they have been using something that others queue for. */
  | { type: "leave"; who: Term }
) & {
  /** The level from which it is seen. */
  level: number;
  /** It is part of handling something, so beginning in the middle of a tree never lands in it. */
  isIncidental?: boolean;
};

export type ActivityTree = Tree<Leaf, Formula>;
export type Subtask = Extract<Leaf, { type: "achieve" | "call" }>;

export interface Levelled<T> {
  level: number;
  of: T;
}

/** The last that there is at a level. Each includes those before it. */
export function atLevel<T>(all: Levelled<T>[], level: number): T | undefined {
  for (let i = all.length - 1; i >= 0; i--) if (all[i].level <= level) return all[i].of;
  return undefined;
}

/** An amount that builds up evenly while something runs as one step. */
export interface Sum extends Atom {
  total: number;
}

export interface Breakdown {
  /** By slot: the needs that can be tested once the slots up to it are filled. */
  checks: Levelled<Formula>[][];
  tree?: ActivityTree;
  /** The level from which its tree runs. */
  opensAt: number;
  /** As one step it has the sums and the outcome. What comes `afterwards` comes either way. */
  sums: Sum[];
  outcome: Levelled<Change>[];
  afterwards: Levelled<Change>[];
  /** How long its tree takes if each step takes its usual time. It may be Infinity. */
  treeMs: number;
  /** The steps of its tree that leave someone or something somewhere, with their times. They happen at every level. */
  placings: { leaf: Leaf; at: number }[];
  /** What it is seen as while it runs as one step. */
  posture?: Gesture;
}

/** An affordance that people choose by themselves. */
export interface Offer extends Operator, Breakdown {
  index: number;
  event: Affordance;
  intent?: Intent;
  /** The slot of whoever uses it. */
  user: number;
  suitability?: Expression;
  /** The level from which it is on offer. */
  level: number;
  /** All that it sets as one step. */
  whole: Levelled<Change>[];
}

export interface Intent {
  id: Id;
  label: string;
  offers: Offer[];
}

const usualLength = ({ offers }: Intent): number =>
  offers.reduce((sum, { ms }) => sum + ms, 0) / Math.max(1, offers.length);

export function lengthOfLeaf(leaf: Leaf): number {
  if (leaf.type === "achieve") return usualLength(leaf.intent);
  return leaf.type === "call" ? leaf.offer.ms : "ms" in leaf && !leaf.isIncidental ? leaf.ms : 0;
}
