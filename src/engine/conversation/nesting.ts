/**
 * Which beats the text shows under which way. The text keeps the order of the beats, so each way's body is a stretch of
 * rows, and the bodies follow their fork one after another. Any such layout reads back as the same arc, since a way that
 * has no body is written as a jump. This finds the one that a writer would have typed.
 */
import type { Id } from "../model/ids";
import { LIMITS } from "../model/limits";
import type { Exit } from "../model/play";
import type { Beat } from "../model/project";
import { runsOn, steeringOf } from "../model/steering";

/** Beats that were laid out on the board, and so have no `indent`, are nested no deeper. */
const MOST_GUESSED_DEPTH = 6;

export const isHeaded = ({ label, act }: Beat): boolean => (label ?? act) !== undefined;

export const hasContent = (beat: Beat): boolean => isHeaded(beat) || beat.cards.length > 0 || beat.until !== undefined;

/** The beat to which the ways lead that run off the end of the text. It has no row. */
export function isUnwrittenEnd(beats: Beat[], row: number): boolean {
  const beat = beats[row];
  const isLast = row === beats.length - 1;
  return isLast && steeringOf(beat) === "stop" && !hasContent(beat) && !beat.note && beat.indent === undefined;
}

export interface Nesting {
  /** For each way that has a body, its first row and the one after its last. */
  bodies: Map<Exit, [number, number]>;
  /** The row after them all. */
  after: number;
}

/** For the fork at `row`, which is `depth` deep in a stretch that ends before `end`. */
export function nestingAt(beats: Beat[], rowOf: Map<Id, number>, row: number, end: number, depth: number): Nesting {
  const { exits = [], indent: level = depth } = beats[row];
  const targets = exits.map(({ to }) => rowOf.get(to) ?? -1);
  const bodies: Nesting["bodies"] = new Map();
  /** The rows that earlier bodies lead out to. */
  const ledTo = new Set<number>();
  let last: [number, number] | undefined;
  for (const [i, target] of targets.entries()) {
    const from = last?.[0] ?? row;
    const isNext = last ? target > from && !runsOn(beats[target - 1]) : target === row + 1;
    if (!isNext || target >= end || depth >= LIMITS.indent) continue;
    const { indent, label } = beats[target];
    const isSure = indent !== undefined && label === undefined;
    if (!isSure && targets.some((other, k) => k > i && other > from && other < target)) continue;
    const onward = beats.slice(last ? from : target, target).flatMap((beat) => beat.exits ?? []);
    const isOwn = (): boolean =>
      depth < MOST_GUESSED_DEPTH &&
      !isHeaded(beats[target]) &&
      !isUnwrittenEnd(beats, target) &&
      !ledTo.has(target) &&
      !onward.some(({ to }) => to === beats[target].id) &&
      targets.indexOf(target) === targets.lastIndexOf(target);
    if (indent === undefined ? !isOwn() : indent <= level) continue;
    for (const { to } of onward) ledTo.add(rowOf.get(to) ?? -1);
    if (last) last[1] = target;
    last = [target, end];
    bodies.set(exits[i], last);
  }
  if (!last) return { bodies, after: row + 1 };
  function isOutside(at: number): boolean {
    const { indent } = beats[at];
    if (indent !== undefined) return indent <= level;
    return isHeaded(beats[at]) || isUnwrittenEnd(beats, at) || ledTo.has(at) || targets.includes(at);
  }
  let after = last[0] + 1;
  while (after < end && !isOutside(after)) after++;
  last[1] = after;
  return { bodies, after };
}
