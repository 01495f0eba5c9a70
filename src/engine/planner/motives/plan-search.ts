/**
 * Looks for a character's plan that begins with a given step. It is a lazy best-first search over pairs of minds: the one
 * that the plan leads to, and the one that its other steps would lead to by themselves. Where those two meet, the first
 * step has come to nothing.
 */
import type { Budget } from "../../logic/grounding/budget";
import { Heap } from "../../structures/heap";
import { pairKey } from "../../structures/pair-key";
import type { Work } from "../../structures/work";
import { advantage, type Goal } from "./goals";
import { isReaction } from "./ground-motives";
import type { Hopes } from "./hopes";
import type { Minds } from "./minds";

export interface Explorer<Found> {
  minds: Minds;
  budget: Budget;
  hopes: Hopes;
  /** Any one will do. */
  goals: Goal[];
  start: number;
  isHopeful: boolean;
  isThorough: boolean;
  /** The estimate can tell what the first step is good for, and which other steps are of any use. */
  seesAll: boolean;
  isPossible: (op: number, mind: number) => boolean;
  /** Nobody else has to agree to it. */
  isOwn: (op: number) => boolean;
  takesPart: (op: number) => boolean;
  agrees: (op: number, mind: number) => Work<unknown>;
  accept: (goal: Goal, plan: number[]) => Work<Found | undefined>;
}

interface Node {
  mind: number;
  without: number;
  op: number;
  length: number;
  parent?: Node;
  /** The steps of its relaxed plans that someone has had no reason for. */
  refused: number[];
}

/** What counts against a way that owes nothing to the first step, against a step outside the relaxed plan, and against one that is also someone else's. */
const PENALTY = { unrelated: 4, unlikely: 3, others: 8 };
const GREED = 2;
/** How often one state looks for a way round a step that is refused. */
const REFUSALS = 3;

const planOf = ({ parent, op }: Node): number[] => (parent ? [...planOf(parent), op] : [op]);
const hasPassed = (node: Node | undefined, mind: number): boolean =>
  node !== undefined && (node.mind === mind || hasPassed(node.parent, mind));

/** Whether a plan has a needless step depends on the way that it took, so one that merges ways can miss a plan. */
export function* searchPlans<Found>(
  explorer: Explorer<Found>,
  first: number,
  states: number,
  merges = true,
): Work<Found | "gave-up" | undefined> {
  const { minds, budget, hopes, goals, start, isHopeful, seesAll, isPossible } = explorer;
  const { ops } = minds.task;
  const heap = new Heap();
  const waiting: { node: Node; ops: Iterator<number>; isPlan?: boolean }[] = [];
  const seen = new Set<number | string>();
  const wait = (key: number, node: Node, list: Iterable<number>, isPlan?: boolean): void =>
    heap.push(key, waiting.push({ node, ops: list[Symbol.iterator](), isPlan }) - 1);
  /** Has the steps of its relaxed plan wait, and answers with their key. */
  function planFrom(node: Node): number {
    const { mind, without, length, refused } = node;
    const key = length + GREED * hopes.estimate(goals, mind, without, seesAll ? Infinity : PENALTY.unrelated, refused);
    if (key < Infinity)
      wait(
        key,
        node,
        [...hopes.plan].filter((op) => !refused.includes(op)),
        true,
      );
    return key;
  }

  const own = seesAll ? hopes.useful : hopes.ops.filter(explorer.takesPart);
  let count = 0;

  function* nextNode(): Work<Node | undefined> {
    while (heap.size > 0) {
      const { node, ops: left, isPlan } = waiting[heap.top];
      const taken = left.next();
      budget.spend(8);
      if (taken.done) heap.pop();
      if (taken.done || isReaction(ops[taken.value]) || !isPossible(taken.value, node.mind)) continue;
      const op = taken.value;
      const isOwn = explorer.isOwn(op);
      if (!isOwn && ++count > states) return undefined;
      if (!isOwn && (node.refused.includes(op) || !(yield* explorer.agrees(op, node.mind)))) {
        if (isPlan && !node.refused.includes(op) && node.refused.push(op) <= REFUSALS) planFrom(node);
        continue;
      }
      const mind = minds.after(node.mind, ops[op]);
      const without = isOwn && isPossible(op, node.without) ? minds.after(node.without, ops[op]) : node.without;
      const key = merges ? pairKey(mind, without) : `${node.length} ${planOf(node)} ${op}`;
      if (seen.has(key) || (!isHopeful && hasPassed(node, mind))) continue;
      seen.add(key);
      return { mind, without, op, length: node.length + 1, parent: node, refused: [] };
    }
    return undefined;
  }

  let hasRefused = false;
  let node: Node | undefined = {
    mind: minds.after(start, ops[first]),
    without: start,
    op: first,
    length: 1,
    refused: [],
  };
  for (; node; node = yield* nextNode()) {
    const { mind, without } = node;
    if (!isHopeful && (mind === without || mind === start)) continue;
    if (++count > states) return "gave-up";
    budget.nodes++;
    if (budget.isTimeToPause()) yield;
    for (const goal of goals) {
      if (!(advantage(minds, goal, mind, start) > 0) || advantage(minds, goal, without, mind) >= 0) continue;
      const found = yield* explorer.accept(goal, planOf(node));
      if (found) return found;
      hasRefused = true;
    }
    const key = planFrom(node);
    if (key === Infinity) continue;
    wait(key + PENALTY.unlikely, node, own);
    if (!seesAll) wait(key + PENALTY.others, node, hopes.ops);
  }
  if (count > states) return "gave-up";
  return hasRefused && merges && explorer.isThorough ? yield* searchPlans(explorer, first, states, false) : undefined;
}
