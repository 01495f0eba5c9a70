/** Completing again: holds on to as much of the planner's earlier work as still fits, so that a late edit changes little. */
import { OPEN } from "../logic/formula";
import type { Budget } from "../logic/grounding/budget";
import { type Occurrence, reopened, type Script } from "../logic/script";
import type { World } from "../logic/world";
import { solve } from "../planner/solve";
import { fewest } from "../structures/fewest";

const isAuthored = ({ inserted }: Occurrence): boolean => !inserted;

/**
 * The script with the earlier insertions and choices as fixed parts, less the fewest that stand in the way.
 * Undefined if none can be kept. Moves and series are always planned afresh.
 */
export function withEarlierWork(world: World, board: Script, budget: Budget): Script | undefined {
  const lastAuthored = board.beats.findLastIndex(({ events, until }) => until ?? events.some(isAuthored));
  const beats = board.beats.slice(0, lastAuthored + 1).map((beat, i) => ({
    ...beat,
    events: beat.events.filter(
      (event) =>
        !event.folded && !(event.inserted && event.operator.repeats) && (i < lastAuthored || isAuthored(event)),
    ),
  }));
  const earlier = beats.flatMap(({ events }) =>
    events.filter(({ inserted, chosen, cast }) => inserted || chosen.some((slot) => cast[slot] !== OPEN)),
  );

  function without(dropped: Occurrence[]): Script {
    const undo = (event: Occurrence): Occurrence[] => {
      if (!dropped.includes(event)) return [event];
      return event.inserted ? [] : [reopened(event)];
    };
    const kept = beats.map((beat) => ({ ...beat, events: beat.events.flatMap(undo) }));
    return { arc: board.arc, beats: kept.filter(({ events, until }) => events.length > 0 || until) };
  }

  const works = (dropped: Occurrence[]): boolean =>
    solve(world, without(dropped), budget, { isProbe: true, isQuick: true, work: 3e6 }).status === "found";
  if (earlier.length === 0) return undefined;
  if (works([])) return without([]);
  const dropped = works(earlier) ? fewest(earlier, works) : earlier;
  return dropped.length < earlier.length ? without(dropped) : undefined;
}
