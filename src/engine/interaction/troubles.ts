/** Looking ahead from some point of an arc: what will fail, and whether that can be repaired. */
import { describeEvent, describeFormula, namesOf } from "../logic/describe";
import { type Formula, TRUE } from "../logic/formula";
import { isPlayersDeed } from "../logic/player";
import { eventsIn, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { type Doings, withoutForestalled } from "../story/achieved";
import { type Belief, explore, playThrough, type Stumble } from "../story/beliefs";
import { conditionFor, type Flow, isPlayed, openWays, type Stop, stretchFrom, type Way } from "../story/flow";
import { routeTo } from "../story/routes";
import { type Playbook, responseTo } from "./playbook";
import { beatsOf, lenient } from "./repairer";

/** The beats that are sure to come next, and the row by whose ways the arc goes on from them. */
export interface Position {
  flow: Flow;
  queue: ScriptBeat[];
  last: number;
}

export function positionAt(flow: Flow, row: number, state: State): Position {
  const rows = stretchFrom(flow, row);
  const queue = rows.flatMap((each) =>
    each !== row || isPlayed(flow.stops[row], state) ? flow.stops[each].steps : [],
  );
  return { flow, queue, last: rows[rows.length - 1] };
}

export interface Trouble {
  /** The same for the same failure, whatever the state. */
  key: string;
  fault: Stumble;
  beat?: Id;
  /** All that is to be played up to it, and on to the next fork. */
  line: ScriptBeat[];
  /** It is in the queue, and not beyond a fork. */
  isNear: boolean;
}

const openings = new WeakMap<Stop | Way, Formula>();

/** The condition for a way to be taken, or without one, for some way to be open. */
export function opening(stop: Stop, way?: Way): ScriptBeat[] {
  const until =
    openings.get(way ?? stop) ??
    (way ? conditionFor(stop, way) : { op: "or" as const, parts: stop.ways.map(({ when = TRUE }) => when) });
  openings.set(way ?? stop, until);
  return until.op === "and" && until.parts.length === 0 ? [] : [{ id: stop.beat.id, events: [], until }];
}

const troubleOf = (fault: Stumble, beat: Id | undefined, line: ScriptBeat[], isNear: boolean): Trouble => ({
  key: `${beat} ${fault.type} ${"event" in fault ? `${fault.event?.card} ${fault.event?.operator.id}` : ""}`,
  fault,
  beat,
  line,
  isNear,
});

function lineTo(flow: Flow, belief: Belief): ScriptBeat[] {
  const { stops } = flow;
  const line = routeTo(belief).flatMap(({ row, state, from, way }) => [
    ...(from && way ? opening(stops[from.row], way) : []),
    ...(row === belief.row && state === belief.state
      ? positionAt(flow, row, state).queue
      : isPlayed(stops[row], state)
        ? stops[row].steps
        : []),
  ]);
  return belief.fault?.type === "closed" ? [...line, ...opening(stops[belief.row])] : line;
}

export interface Outlook {
  /** One for each failure, on whichever route. */
  troubles: Trouble[];
  /** Some routes had too many states to follow. */
  isUndecided: boolean;
}

export function lookAhead(whole: World, position: Position, start: State, doings: Doings, limit?: number): Outlook {
  const world = lenient(whole, start);
  const { flow, last } = position;
  const queue = withoutForestalled(world, position.queue, start, doings);
  const { state, fault, beat } = playThrough(world, flow.id, queue, start, doings);
  if (fault) return { troubles: [troubleOf(fault, beat?.id, queue, true)], isUndecided: false };
  const stop = flow.stops[last];
  const ways = openWays(stop, state);
  if (ways.length === 0 && stop.ways.length > 0)
    return {
      troubles: [troubleOf({ type: "closed" }, stop.beat.id, [...queue, ...opening(stop)], false)],
      isUndecided: false,
    };
  const { faults, undecided } = explore(world, flow, {
    from: ways.map(({ to }) => ({ row: to, state })),
    doings,
    limit,
  });
  const troubles = new Map<string, Trouble>();
  for (const belief of faults.toReversed()) {
    const first = ways.find(({ to }) => to === routeTo(belief)[0].row);
    const line = [...queue, ...(first ? opening(stop, first) : []), ...lineTo(flow, belief)];
    const trouble = troubleOf(belief.fault ?? { type: "closed" }, flow.stops[belief.row].beat.id, line, false);
    troubles.set(trouble.key, trouble);
  }
  return { troubles: [...troubles.values()].reverse(), isUndecided: undecided.size > 0 };
}

export const needsPlayer = (world: World, beats: ScriptBeat[]): boolean =>
  eventsIn(beats).some((event) => isPlayersDeed(world, event));

/** Whether the arc can be got through, even by a player who does nothing more. */
export function canGoOn(
  { world, repairer }: Playbook,
  { flow, queue }: Position,
  troubles: Trouble[],
  state: State,
  doings: Doings,
): boolean {
  const hasLastWord = (beats: ScriptBeat[]): boolean =>
    responseTo(world, flow, beats.find((beat) => needsPlayer(world, [beat]))?.id)?.ending !== undefined;
  const plan = (beats: ScriptBeat[], isAlone: boolean): ScriptBeat[] | undefined => {
    const rows = repairer.plan({ arc: flow.id, beats, state, doings, isAlone });
    return rows && beatsOf(rows);
  };
  const plans = troubles.length > 0 ? troubles.map(({ line }) => [line, plan(line, false)]) : [[queue, queue]];
  return plans.every(
    ([line, mended]) => line && mended && (!needsPlayer(world, mended) || hasLastWord(mended) || plan(line, true)),
  );
}

/** What is amiss, in a sentence that starts in lower case. */
export function describeStumble(world: World, fault: Stumble, until?: Formula): string {
  if (fault.type === "closed") return "none of its ways is open";
  if (fault.type === "until")
    return until ? `the story can only go on if ${describeFormula(world, until, [])}` : "its condition does not hold";
  const { event } = fault;
  const name = event ? `“${describeEvent(world, event.operator, event.cast)}”` : "the state";
  if (fault.type === "rule") return `${name} goes against the rule “${fault.label}”`;
  if (fault.type === "need")
    return `${name} can only happen if ${describeFormula(world, fault.need, namesOf(world, fault.event.operator, fault.event.cast))}`;
  if (fault.type === "open") return `${name} has an open slot`;
  return fault.type === "misfit" || fault.type === "repeated"
    ? `${name} is miscast`
    : `${name} clashes with another event of its beat`;
}

export const describeTrouble = (world: World, { fault, beat, line }: Trouble): string =>
  describeStumble(world, fault, line.find(({ id, until }) => id === beat && until)?.until);
