/** An affordance as daily life uses it, and the intention that it serves. */
import type { Tree } from "../behavior/tree";
import type { Domain, Term } from "../logic/formula";
import type { Step } from "../logic/world";
import type { Id } from "../model/ids";
import type { Gesture } from "../model/look";
import type { Affordance } from "../model/project";
import type { Cell, Change, Test, Value } from "./formulas";

/** A step that only acts. A `pass` puts a thing in someone's hands, or else down where `who` is or on a support. */
export type Act =
  | Exclude<Step, { type: "set" }>
  | { type: "pass"; who: Term; item: Term; holder?: Term; support?: Term }
  | { type: "wait"; ms: number };

export type Deed = (
  | Act
  | { type: "set"; change: Change }
  | { type: "achieve"; intent: Intent; given: Term[] }
  | { type: "call"; offer: Offer; cast: Term[] }
) & {
  /** The level from which it is seen. */
  level: number;
  /** It is part of handling something, so beginning in the middle of a tree never lands in it. */
  isIncidental?: boolean;
};

export type Breakdown = Tree<Deed, Test>;

export interface Intent {
  id: Id;
  label: string;
  offers: Offer[];
}

/** An amount that builds up evenly while a task runs as one step. */
export interface Sum extends Cell {
  total: number;
}

export interface Levelled<T> {
  level: number;
  of: T;
}

export interface Offer {
  index: number;
  id: Id;
  affordance: Affordance;
  intent?: Intent;
  /** The slot of whoever uses it. */
  actor: number;
  roles: { domain: Domain; isShared: boolean }[];
  /** By slot: the needs that can be tested once the slots up to it are filled. */
  needs: Levelled<Test>[][];
  suitability?: Value;
  /** The level from which it is on offer, and that from which its tree runs. */
  level: number;
  opensAt: number;
  tree?: Breakdown;
  ms: number;
  /** As one step it has the sums and the outcome. The effects follow either way. */
  sums: Sum[];
  outcome: Levelled<Change>[];
  effects: Levelled<Change>[];
  /** All of those as changes, if one of them could take a number out of its range. It is on offer only while none would. */
  limited?: Levelled<Change>[];
  /** How long its tree takes if each step takes its usual time. It may be Infinity. */
  treeMs: number;
  /** The steps of its tree that leave someone or something somewhere, with their times. They happen at every level. */
  placings: { deed: Act; at: number }[];
  /** What it is seen as while it runs as one step. */
  posture?: Gesture;
}

const usualLength = ({ offers }: Intent): number =>
  offers.reduce((sum, { ms }) => sum + ms, 0) / Math.max(1, offers.length);

export function lengthOfDeed(deed: Deed): number {
  if (deed.type === "achieve") return usualLength(deed.intent);
  return deed.type === "call" ? deed.offer.ms : "ms" in deed && !deed.isIncidental ? deed.ms : 0;
}

/** The time in its tree that answers to so much of its duration. */
export const treeTime = ({ treeMs, ms }: Offer, done: number): number =>
  treeMs < Infinity && ms > 0 ? (done / ms) * treeMs : done;
