/** Following sets of states back to where they came from: along one shortest route, or all at once. */
import { Heap } from "../../structures/heap";
import type { Cell } from "./cells";
import { codeOf, hasLighter, keysOf } from "./diagram";
import type { Route } from "./route";
import { lightestIn, type States, type StateSpace } from "./state-space";

/** The shortest route to any of the states, which are at the beat `row`. */
export function routeTo(space: StateSpace, states: States, row: number): Route {
  const keys = lightestIn(states);
  const route: Route = [{ row }];
  function note(cell: Cell, code: number): void {
    for (const [i, key] of keysOf(cell.levels ?? [], code).entries()) if (cell.levels) keys.set(cell.levels[i], key);
  }
  for (let { origin, settled } = states; origin.type !== "start";) {
    for (const [cell, code] of settled ?? []) note(cell, code);
    if (origin.type === "change" && typeof origin.earlier !== "number") {
      const { cell, earlier } = origin;
      note(cell, earlier.get(codeOf(space.cells.levelsOf(cell), keys)) ?? 0);
    } else if (origin.type === "part" && origin.mark) {
      if (origin.mark.way) route.push({ ...origin.mark });
      else Object.assign(route[route.length - 1], origin.mark);
    }
    ({ origin, settled } =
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
    else if (origin.type !== "change") want(from, part);
    else if (part === whole) want(from, from);
    else if (typeof origin.earlier === "number")
      want(from, space.set(part, origin.cell, origin.cell.contents[origin.earlier]));
    else {
      const { cell, earlier } = origin;
      const codes = space.codesIn(part, cell).map((code) => [code, earlier.get(code) ?? code] as const);
      want(from, space.recoded(part, cell, new Map(codes)));
    }
  }
  return undefined;
}
