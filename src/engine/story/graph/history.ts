/** Following sets of states back to where they came from: along one shortest route, or all at once. */
import { Heap } from "../../structures/heap";
import { keysOf } from "./cells";
import { hasLighter, lightest } from "./diagram";
import type { Route } from "./route";
import type { States, StateSpace } from "./state-space";

/** The shortest route to any of the states, which are at the beat `row`. */
export function routeTo(space: StateSpace, states: States, row: number): Route {
  const keys = lightest(states);
  const route: Route = [{ row }];
  for (let { origin } = states; origin.type !== "start";) {
    if (origin.type === "split") {
      const levels = space.cells.levelsOf(origin.cell);
      for (const [i, key] of keysOf(levels, origin.code).entries()) keys.set(levels[i], key);
    } else if (origin.type === "part" && origin.mark) {
      if (origin.mark.way) route.push({ ...origin.mark });
      else Object.assign(route[route.length - 1], origin.mark);
    }
    ({ origin } =
      origin.type === "union" && !hasLighter(origin.ours, origin.theirs, keys) ? origin.other : origin.from);
  }
  return route.reverse();
}

/** For each of some sets that were made from `root`, some of its states. Answers with the states of `root` that lead to those. */
export function leadingTo(
  space: StateSpace,
  root: States,
  targets: [States, States | undefined][],
): States | undefined {
  const wanted = new Map<number, { whole: States; parts: States[] }>();
  const latest = new Heap();
  function want(whole: States, part: States | undefined): void {
    if (!part) return;
    const entry = wanted.get(whole.serial) ?? { whole, parts: [] };
    if (entry.parts.push(part) === 1) latest.push(-whole.serial, whole.serial);
    wanted.set(whole.serial, entry);
  }
  for (const [whole, part] of targets) want(whole, part);
  for (let entry; latest.size > 0 && (entry = wanted.get(latest.pop()));) {
    const { whole, parts } = entry;
    const part = parts.includes(whole) ? whole : space.union(parts);
    const { origin } = whole;
    if (whole === root) return part;
    if (!part || origin.type === "start") continue;
    const { from } = origin;
    if (origin.type === "union")
      for (const side of [from, origin.other]) want(side, part === whole ? side : space.both(side, part));
    else if (origin.type !== "set") want(from, part);
    else want(from, part === whole ? from : space.set(part, origin.cell, space.contentOf(from, origin.cell) ?? {}));
  }
  return undefined;
}
