/** The parts of an arc that can be folded into one card. What is folded is the view's, and never the document's. */
import { actsOf } from "../../engine/model/arcs";
import { type Id, lookup, type Table } from "../../engine/model/ids";
import { isOnlySteering } from "../../engine/model/part-beat";
import type { Arc, Beat, Frame } from "../../engine/model/project";
import { isOnlyName, runsOn, steeringOf } from "../../engine/model/steering";
import { cached } from "../../engine/structures/cached";

export type FoldSort = "act" | "branch" | "conversation" | "frame";

/** It goes by its frame, or else by its first beat. */
export interface Fold {
  sort: FoldSort;
  id: Id;
  label: string;
  rows: number[];
}

export const foldKey = (arc: Id, { sort, id }: Pick<Fold, "sort" | "id">): string => `${arc} ${sort} ${id}`;

/** By row, the rows that it leads to and those that lead to it, whatever the conditions. */
const linksOf = cached(({ beats }: Arc): { rowOf: Map<Id, number>; next: number[][]; before: number[][] } => {
  const rowOf = new Map(beats.map(({ id }, row) => [id, row]));
  const before = beats.map((): number[] => []);
  const next = beats.map((beat, row) => {
    const named =
      steeringOf(beat) === "call" ? [beat.calls] : beat.ending === undefined ? beat.exits?.map(({ to }) => to) : [];
    const rows = (named ?? []).flatMap((id = "") => rowOf.get(id) ?? []);
    if (runsOn(beat) && row + 1 < beats.length) rows.push(row + 1);
    for (const to of rows) before[to].push(row);
    return rows;
  });
  return { rowOf, next, before };
});

function spreadFrom(row: number, neighbours: (row: number) => number[]): Set<number> {
  const found = new Set([row]);
  for (const each of found) for (const other of neighbours(each)) found.add(other);
  return found;
}

const inOrder = (rows: Iterable<number>): number[] => [...rows].sort((a, b) => a - b);
const rowsBetween = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, i) => from + i);

/** All that the story can only come to through that beat. */
function branchFrom(arc: Arc, row: number): Fold {
  const { next, before } = linksOf(arc);
  const otherwise = spreadFrom(0, (each) => next[each].filter((to) => to !== row));
  const rows = spreadFrom(row, (each) => next[each].filter((to) => !otherwise.has(to)));
  const { id, label } = arc.beats[row];
  const choice = before[row].flatMap((from) => arc.beats[from].exits ?? []).find(({ to }) => to === id)?.choice;
  return { sort: "branch", id, label: label || (choice ?? "A branch"), rows: inOrder(rows) };
}

const isTalk = ({ cards, until, ending }: Beat): boolean =>
  (until ?? ending) === undefined && cards.every(({ lines }) => lines?.length);

/** The lines and options that hang together with that beat, within its act. */
function conversationAt(arc: Arc, row: number): Fold | undefined {
  const { beats } = arc;
  const { next, before } = linksOf(arc);
  if (!isTalk(beats[row])) return undefined;
  const neighbours = (each: number): number[] => [
    ...next[each].filter((to) => beats[to].act === undefined),
    ...(beats[each].act === undefined ? before[each] : []),
  ];
  const rows = inOrder(spreadFrom(row, (each) => neighbours(each).filter((other) => isTalk(beats[other]))));
  const [opening] = rows.flatMap((each) => beats[each].cards.flatMap(({ lines = [] }) => lines));
  const label = beats[rows[0]].label || `“${opening?.text}”`;
  return opening && { sort: "conversation", id: beats[rows[0]].id, label, rows };
}

/** A frame holds its beats, and whatever the story passes on its way from one of them to another. */
export function framed(arc: Arc, id: Id, { label, beats }: Frame): Fold {
  const { rowOf, next, before } = linksOf(arc);
  const own = inOrder(beats.flatMap((beat) => rowOf.get(beat) ?? []));
  function reached(neighbours: number[][], isOnward: (from: number, to: number) => boolean): Set<number> {
    const found = new Set(own);
    const isWithin = (row: number): boolean => row >= own[0] && row <= own[own.length - 1];
    for (const row of found)
      for (const other of neighbours[row]) if (isWithin(other) && isOnward(row, other)) found.add(other);
    return found;
  }
  const earlier = reached(before, (from, to) => to < from);
  const rows = new Set([...reached(next, (from, to) => to > from)].filter((row) => earlier.has(row)));
  // The jump after a beat, and the name before it, are shown as part of it.
  for (const row of [...rows]) {
    const follows = (at: number): boolean =>
      at > 0 && before.at(at)?.length === 1 && before[at][0] === at - 1 && runsOn(arc.beats[at - 1]);
    if (
      follows(row + 1) &&
      isOnlySteering(arc.beats[row + 1]) &&
      ["jump", "stop"].includes(steeringOf(arc.beats[row + 1]))
    )
      rows.add(row + 1);
    if (follows(row) && isOnlyName(arc.beats[row - 1])) rows.add(row - 1);
  }
  return { sort: "frame", id, label, rows: inOrder(rows) };
}

/** The innermost part of that sort which holds a row. */
export function foldAround(arc: Arc, sort: Exclude<FoldSort, "frame">, row: number): Fold | undefined {
  if (sort === "conversation") return conversationAt(arc, row);
  if (sort === "act") {
    const act = actsOf(arc).find(({ from, to }) => from <= row && row < to);
    return act && { sort, id: act.id, label: act.label, rows: rowsBetween(act.from, act.to) };
  }
  const { next, before } = linksOf(arc);
  for (const head of spreadFrom(row, (each) => before[each])) {
    const branch = head > 0 && before[head].some((from) => next[from].length > 1) ? branchFrom(arc, head) : undefined;
    const entries = before[head].filter((from) => !branch?.rows.includes(from));
    if (branch?.rows.includes(row) && entries.length === 1) return branch;
  }
  return undefined;
}

/** Those that are folded, largest first. */
export function foldsOf(id: Id, arc: Arc, frames: Table<Frame> | undefined, keys: string[]): Fold[] {
  const folds = keys.flatMap((key): Fold | [] => {
    const [owner, sort, own] = key.split(" ");
    if (owner !== id) return [];
    const frame = sort === "frame" ? lookup(frames, own) : undefined;
    const row = linksOf(arc).rowOf.get(own);
    if (frame || row === undefined) return frame ? framed(arc, own, frame) : [];
    if (sort === "branch") return row > 0 ? branchFrom(arc, row) : [];
    const fold = sort === "act" || sort === "conversation" ? foldAround(arc, sort, row) : undefined;
    return fold?.id === own ? fold : [];
  });
  return folds.filter(({ rows }) => rows.length > 0).sort((a, b) => b.rows.length - a.rows.length);
}

/** Of those that hold each row, the first. */
export function foldsByRow(folds: Fold[]): (Fold | undefined)[] {
  const found: (Fold | undefined)[] = [];
  for (const fold of folds) for (const row of fold.rows) found[row] ??= fold;
  return found;
}
