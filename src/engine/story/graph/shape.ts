/** The order in which an arc's beats are analysed: each loop as one part, after all the parts that lead to it. */
import { TRUE } from "../../logic/formula";
import { cached } from "../../structures/cached";
import type { Flow, Way } from "../flow";

export interface Part {
  /** Each comes after those that lead to it, but for the ways back. */
  rows: number[];
  isLoop: boolean;
}

export interface Shape {
  /** Only of the rows that some way leads to from the first, whatever its condition. */
  parts: Part[];
  /** By row: the number of its part, and its own place in the whole order. The arc's end comes after all. */
  partOf: number[];
  rankOf: number[];
  /** By row: the ways that lead to it. */
  waysTo: Way[][];
}

/** A depth-first order in which a fork's first way comes first. */
function forwardOrder({ stops }: Flow): number[] {
  const finished: number[] = [];
  const waysLeft: number[] = [];
  const path = stops.length > 0 ? [0] : [];
  while (path.length > 0) {
    const row = path[path.length - 1];
    const { ways } = stops[row];
    waysLeft[row] ??= ways.length;
    if (waysLeft[row] === 0) {
      finished.push(row);
      path.pop();
      continue;
    }
    const { to } = ways[--waysLeft[row]];
    if (to < stops.length && waysLeft[to] === undefined) path.push(to);
  }
  return finished.reverse();
}

export const shapeOf = cached((flow: Flow): Shape => {
  const { stops } = flow;
  const order = forwardOrder(flow);
  const waysTo = Array.from({ length: stops.length + 1 }, (): Way[] => []);
  for (const row of order) for (const way of stops[row].ways) waysTo[way.to].push(way);
  const partOf = new Array<number>(stops.length + 1).fill(-1);
  const parts: Part[] = [];
  // Kosaraju's second pass: whatever leads to a row, and has no part yet, is in a loop with it.
  for (const row of order) {
    if (partOf[row] < 0) {
      const found = [row];
      partOf[row] = parts.length;
      for (const each of found)
        for (const { from } of waysTo[each]) {
          if (partOf[from] < 0) found.push(from);
          if (partOf[from] < 0) partOf[from] = parts.length;
        }
      parts.push({ rows: [], isLoop: found.length > 1 || stops[row].ways.some(({ to }) => to === row) });
    }
    parts[partOf[row]].rows.push(row);
  }
  partOf[stops.length] = parts.length;
  const rankOf = partOf.map(() => Infinity);
  let rank = 0;
  for (const { rows } of parts) for (const row of rows) rankOf[row] = rank++;
  return { parts, partOf, rankOf, waysTo };
});

/**
 * Whether a loop has a way out, and might yet keep a route from it, as far as can be told without its conditions. A beat
 * is sure to lead out if it has a way that is always open and does, or if all its ways do that are not used up in time.
 */
export function canTrap(flow: Flow, { rows, isLoop }: Part): boolean {
  const held = new Set(isLoop ? rows : []);
  const leadsOut = ({ to }: Way): boolean => !held.has(to);
  if (!isLoop || !rows.some((row) => flow.stops[row].ways.some(leadsOut))) return false;
  for (let size = Infinity; held.size < size;) {
    size = held.size;
    for (const row of [...held].reverse()) {
      const { ways } = flow.stops[row];
      if (
        ways.some((way) => way.condition === TRUE && leadsOut(way)) ||
        ways.every((way) => way.exit?.once === true || leadsOut(way))
      )
        held.delete(row);
    }
  }
  return held.size > 0;
}
