import type { Task } from "../logic/grounding/task";
import type { Lists } from "../structures/int-list";
import type { CouldBothHold } from "./refute";
import type { RelaxedGraph } from "./relaxed-graph";

/** With more goals than this, comparing every pair costs more than it saves. */
const MOST_GOALS = 200;

/**
 * Pairs of goals where the first cannot be reached without undoing the second, by Koehler and Hoffmann's test: whatever
 * reaches the second always deletes something that the first, or one of its needs, cannot do without.
 * That looks only two steps back. Given which literals exclude each other, it sees through a chain of any length.
 */
export function goalOrders(
  task: Task,
  graph: RelaxedGraph,
  achievers: Lists,
  goals: number[],
  couldBothHold?: CouldBothHold,
): [first: number, second: number][] {
  const { needs, owners } = graph;
  if (goals.length > MOST_GOALS) return [];
  function someAchiever(literal: number, test: (action: number) => boolean): boolean {
    for (let i = achievers.starts[literal]; i < achievers.starts[literal + 1]; i++)
      if (test(achievers.items[i])) return true;
    return false;
  }
  function everyNeed(action: number, test: (need: number) => boolean): boolean {
    for (let i = needs.starts[action]; i < needs.starts[action + 1]; i++) if (!test(needs.items[i])) return false;
    return true;
  }
  const deletesOf = (action: number): number[] => (owners[action] < 0 ? [] : task.ops[owners[action]].deletes);

  const orders: [number, number][] = [];
  const later = new Map(goals.map((goal) => [goal, new Set([goal])]));
  for (const second of goals.filter((goal) => (goal & 1) === 0)) {
    let lost: number[] | undefined;
    someAchiever(
      second,
      (action) => (lost = (lost ?? deletesOf(action)).filter((atom) => deletesOf(action).includes(atom))).length === 0,
    );
    const spares = (action: number): boolean => !deletesOf(action).includes(second >> 1);
    const isLeft = (need: number): boolean =>
      ((need & 1) === 1 || !lost?.includes(need >> 1)) && couldBothHold?.(need, second) !== false;
    const isUsable = (action: number): boolean => spares(action) && everyNeed(action, isLeft);

    const canHave = (need: number): boolean =>
      couldBothHold !== undefined ||
      achievers.starts[need] === achievers.starts[need + 1] ||
      someAchiever(need, isUsable);
    for (const first of goals) {
      if (later.get(second)?.has(first) || !someAchiever(first, () => true)) continue;
      if (someAchiever(first, (action) => isUsable(action) && everyNeed(action, canHave))) continue;
      orders.push([first, second]);
      for (const set of later.values()) if (set.has(first)) later.get(second)?.forEach((goal) => set.add(goal));
    }
  }
  return orders;
}
