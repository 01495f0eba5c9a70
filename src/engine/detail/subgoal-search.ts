/**
 * Best-first search over (subgoals passed, state). One search covers the whole series, so a way of passing one subgoal
 * that strands a later one is backed out of. It pauses after each state, so that its work can be spread over time.
 */
import type { Budget } from "../logic/grounding/budget";
import { weightOf } from "../planner/relaxed-graph";
import { StatePool } from "../planner/state-pool";
import { hasAtom, type Packed } from "../planner/stepper";
import { Heap } from "../structures/heap";
import type { Work } from "../structures/work";
import { type Bits, both, flipped } from "./bits";
import type { Ladder, Move, Repertoire } from "./ladder";

export interface Subgoal {
  /** It is reached when the `exact` atoms are as in `target`, and the literals in `needs` hold. */
  target: Packed;
  exact: Bits;
  needs?: number[];
  /** On the way, these atoms may change only if they are exact, and only to their value in `target`. */
  watched?: Bits;
  /** Atoms that something else turns over before the first move. */
  given?: Bits;
}

export interface Effort {
  budget: Budget;
  /** The most states in one search. */
  mostStates: number;
  /** The actions that have been applied to a state. */
  expanded: number;
}

export interface Search {
  status: "found" | "impossible" | "undecided";
  /** For each subgoal, as far as any way got. */
  plans: Move[][];
}

interface Node {
  parent: number;
  move?: Move;
  cost: number;
  estimate: number;
  isReached: boolean;
  /** The moves of its relaxed plan. They are tried first, and the others only if the search comes back to it. */
  helpful: number[];
  untried: "all" | "others" | "none";
}

/** How much more a move that is still to come counts than one that has been made. At 1, plans are shortest. */
const HASTE = 3;
const BYTES_A_NODE = 220;

/** A number may go towards its target in several moves. */
function upsets(
  { stepper: { values } }: Ladder,
  { watched, exact, target }: Subgoal,
  from: Packed,
  to: Packed,
): boolean {
  if (!watched) return false;
  for (let i = 1; i < values.first; i++)
    if ((from[i] ^ to[i]) & watched[i] & (~exact[i] | (to[i] ^ target[i]))) return true;
  for (let i = values.first, index = 0; i < from.length; i += 2, index++) {
    if (!watched[i] || (from[i] === to[i] && from[i + 1] === to[i + 1])) continue;
    const [old, now, aim] = [from, to, target].map((state) => values.read(index, state));
    const isOnTheWay = now === aim || (typeof now === "number" && (now - Number(old)) * (Number(aim) - now) > 0);
    if (!exact[i] || !isOnTheWay) return true;
  }
  return false;
}

/** Undefined if the moves are not possible, or do not reach the subgoal. */
export function replay(ladder: Ladder, moves: Move[], start: Packed, goal: Subgoal): Packed | undefined {
  let state = goal.given ? flipped(start, goal.given) : start;
  for (const move of moves) {
    const next = ladder.after(move, state);
    if (!next || upsets(ladder, goal, state, next)) return undefined;
    state = next;
  }
  return lacking(ladder, goal, state) ? undefined : state;
}

/** The literals and the values that are not yet as they should be, or undefined if all are. */
function lacking(
  ladder: Ladder,
  { target, exact, needs = [] }: Subgoal,
  state: Packed,
): [number[], number[]] | undefined {
  const differing = both(flipped(state, target), exact);
  const wrong = ladder.atomsIn(differing).map((atom) => atom * 2 + (hasAtom(target, atom) ? 0 : 1));
  const literals = ladder.stepper.allHold(needs, state) ? wrong : [...wrong, ...needs];
  const values = ladder.valuesIn(differing);
  return literals.length + values.length > 0 ? [literals, values] : undefined;
}

export function* searchSubgoals(
  ladder: Ladder,
  repertoire: Repertoire,
  start: Packed,
  goals: Subgoal[],
  effort: Effort,
): Work<Search> {
  const { stepper } = ladder;
  const { moves, heuristic } = repertoire;
  const { budget } = effort;
  const pool = new StatePool(stepper.width);
  const open = new Heap();
  const nodes: Node[] = [];
  const state = stepper.blank();
  const next = stepper.blank();
  let furthest = { node: 0, passed: 0 };

  /** Word 0 of the state is the number of subgoals that it has passed. */
  function offer(reached: Packed, parent: number, move: Move | undefined, cost: number): void {
    const id = pool.intern(reached);
    const passed = reached[0];
    if (id === nodes.length) {
      const wanted = passed < goals.length ? lacking(ladder, goals[passed], reached) : undefined;
      const distance = wanted ? Math.max(1, repertoire.distanceTo(...wanted, reached, goals[passed].target)) : 0;
      budget.spend(wanted ? heuristic.work : 1);
      const estimate = distance + Math.max(0, goals.length - passed - 1);
      const helpful = distance > 0 ? [...heuristic.plan.toArray()] : [];
      const untried = distance === Infinity ? "none" : "all";
      nodes.push({ parent, move, cost, estimate, isReached: distance === 0, helpful, untried });
    } else if (cost < nodes[id].cost) Object.assign(nodes[id], { parent, move, cost });
    else return;
    if (passed > furthest.passed) furthest = { node: id, passed };
    if (nodes[id].untried === "all") open.push(cost + nodes[id].estimate * HASTE, id);
  }

  function enter(stage: number, from: Packed, parent: number, cost: number): void {
    const given = goals.at(stage)?.given;
    next.set(given ? flipped(from, given) : from);
    next[0] = stage;
    offer(next, parent, undefined, cost);
  }

  function answer(status: Search["status"]): Search {
    const plans = Array.from({ length: furthest.passed }, (): Move[] => []);
    for (let id = furthest.node, stage = furthest.passed; id > 0; id = nodes[id].parent) {
      const { move } = nodes[id];
      if (move) plans[stage].unshift(move);
      else stage--;
    }
    return { status, plans };
  }

  enter(0, start, -1, 0);
  while (furthest.passed < goals.length) {
    if (open.size === 0) return answer("impossible");
    if (nodes.length > effort.mostStates) return answer("undecided");
    if (pool.bytes + nodes.length * BYTES_A_NODE > budget.memoryBytes)
      budget.outOfMemory("The search could not finish");
    const id = open.pop();
    const node = nodes[id];
    if (node.untried === "none") continue;
    const isFirst = node.untried === "all";
    node.untried = isFirst ? "others" : "none";
    budget.nodes += Number(isFirst);
    pool.read(id, state);
    const goal = goals[state[0]];
    if (node.isReached && isFirst) {
      enter(state[0] + 1, state, id, node.cost);
      // Whatever could be done before passing can as well be done after, unless the next stretch is hemmed in.
      const following = goals.at(state[0] + 1);
      if (!following?.watched && !following?.given) continue;
    }
    if (isFirst) open.push(node.cost + 1 + node.estimate * HASTE, id);
    const tried = isFirst ? node.helpful.map((i) => moves[i]) : moves.filter((_, i) => !node.helpful.includes(i));
    budget.spend(tried.length);
    for (const move of tried) {
      if (!stepper.step(move, state, next)) continue;
      effort.expanded++;
      if (!upsets(ladder, goal, state, next)) offer(next, id, move, node.cost + weightOf(move.cost));
    }
    yield;
  }
  return answer("found");
}
