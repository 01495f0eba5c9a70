/** Looking ahead from some point of an arc: what will fail, and whether that can be repaired. */
import { describeEvent, describeFormula, namesOf } from "../logic/describe";
import { type Formula, TRUE } from "../logic/formula";
import { isPlayersDeed } from "../logic/player";
import { eventsIn, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { type Doings, withoutForestalled } from "../story/achieved";
import { type Flow, isPlayed, openWays, type Stop, stretchFrom, type Way } from "../story/flow";
import { Exploration } from "../story/graph/explore";
import { routeTo } from "../story/graph/history";
import type { Route } from "../story/graph/route";
import { DOUBTFUL } from "../story/graph/state-space";
import type { Stumble } from "../story/graph/stepping";
import { applySteps, playThrough } from "../story/play-through";
import { factsReadAfter } from "../story/reads";
import { afterWaiting } from "../story/waits";
import { getOrAdd } from "../structures/cached";
import { lenient } from "./repairer";

/** The beats that are sure to come next, and the row by whose ways the arc goes on from them. */
export interface Position {
  flow: Flow;
  queue: ScriptBeat[];
  last: number;
}

export function positionAt(flow: Flow, row: number, state: State): Position {
  const rows = stretchFrom(flow, row);
  const queue = rows.flatMap((each, i) => {
    const stop = flow.stops[each];
    return [...(i > 0 || isPlayed(stop, state) ? stop.steps : []), ...(i < rows.length - 1 ? stop.ways[0].steps : [])];
  });
  return { flow, queue, last: rows[rows.length - 1] };
}

/** Where an arc stands once a way has been chosen, with what the way sets still to come. */
export function positionBy(flow: Flow, { to, steps }: Way, state: State): Position {
  const { queue, last } = positionAt(flow, to, steps.length > 0 ? applySteps(state.copy(), steps) : state);
  return { flow, queue: [...steps, ...queue], last };
}

export interface Trouble {
  /** The same for the same failure, whatever the state. */
  key: string;
  fault: Stumble;
  beat?: Id;
  /** All that is to be played up to it, and on to the next fork. */
  line: ScriptBeat[];
  /** The row by whose ways the arc goes on from there. */
  last: number;
  /** It is in the queue, and not beyond a fork. */
  isNear: boolean;
}

/** Those that were not there before, or only on a later round of a loop. */
export const newAmong = (troubles: Trouble[], old: Trouble[]): Trouble[] =>
  troubles.filter(({ key, isNear }) => !old.some((known) => known.key === key && (known.isNear || !isNear)));

const openings = new WeakMap<Stop | Way, Formula>();

/** The condition for a way to be taken, or without one, for some way to be open. */
export function opening(stop: Stop, way?: Way): ScriptBeat[] {
  const until = getOrAdd(
    openings,
    way ?? stop,
    (): Formula => way?.condition ?? { op: "or", parts: stop.ways.map(({ when = TRUE }) => when) },
  );
  return until.op === "and" && until.parts.length === 0 ? [] : [{ id: stop.beat.id, events: [], until }];
}

const troubleOf = (
  fault: Stumble,
  beat: Id | undefined,
  line: ScriptBeat[],
  last: number,
  isNear: boolean,
): Trouble => ({
  key: `${beat} ${fault.type} ${"event" in fault ? `${fault.event?.card} ${fault.event?.operator.id}` : ""}`,
  fault,
  beat,
  line,
  last,
  isNear,
});

/** All that is played on a route that leaves by a way, and on from its fault to the next fork. */
function lineAlong(world: World, flow: Flow, route: Route, fault: Stumble, start: State, doings: Doings): ScriptBeat[] {
  const line: ScriptBeat[] = [];
  let state = start;
  for (const [at, { row, way }] of route.entries()) {
    const stop = flow.stops[row];
    if (!way)
      return [...line, ...positionAt(flow, row, state).queue, ...(fault.type === "closed" ? opening(stop) : [])];
    const steps = [...(at > 0 && isPlayed(stop, state) ? stop.steps : []), ...opening(stop, way), ...way.steps];
    line.push(...steps);
    ({ state } = playThrough(world, flow.id, steps, state, doings));
  }
  return line;
}

export interface Outlook {
  /** One for each failure, on whichever route. */
  troubles: Trouble[];
  /** Some routes had too many states to follow. */
  isUndecided: boolean;
}

/** With `work` 0 it looks only at what is sure to come, and otherwise down every route from there. */
export function lookAhead(whole: World, position: Position, start: State, doings: Doings, work?: number): Outlook {
  const world = lenient(whole, start);
  const { flow, last } = position;
  const queue = withoutForestalled(world, position.queue, start, doings, factsReadAfter(flow, last));
  const { state: played, fault, beat } = playThrough(world, flow.id, queue, start, doings);
  if (fault) return { troubles: [troubleOf(fault, beat?.id, queue, last, true)], isUndecided: false };
  const stop = flow.stops[last];
  const state = afterWaiting(world, opening(stop), played);
  const ways = openWays(stop, state);
  if (ways.length === 0 && stop.ways.length > 0)
    return {
      troubles: [troubleOf({ type: "closed" }, stop.beat.id, [...queue, ...opening(stop)], last, false)],
      isUndecided: false,
    };
  const from = ways.filter(({ to }) => to < flow.stops.length);
  if (from.length === 0 || work === 0) return { troubles: [], isUndecided: from.length > 0 };
  const exploration = new Exploration(world, flow, {
    start: state,
    from,
    doings,
    stopsAtFaults: true,
    concern: "play",
    work,
  });
  const troubles = new Map<string, Trouble>();
  for (const { row, fault: own, states } of exploration.findings.sort((a, b) => a.states.weight - b.states.weight)) {
    const trouble = troubleOf(own, flow.stops[row].beat.id, queue, stretchFrom(flow, row).at(-1) ?? row, false);
    if (troubles.has(trouble.key) || states.weight >= DOUBTFUL) continue;
    const line = lineAlong(world, flow, routeTo(exploration.space, states, row), own, state, doings);
    troubles.set(trouble.key, { ...trouble, line: [...queue, ...line] });
  }
  return { troubles: [...troubles.values()], isUndecided: exploration.undecided.size > 0 };
}

export const needsPlayer = (world: World, beats: ScriptBeat[]): boolean =>
  eventsIn(beats).some((event) => isPlayersDeed(world, event));

/** What is amiss, in a sentence that starts in lower case. */
export function describeStumble(world: World, fault: Stumble, until?: Formula): string {
  if (fault.type === "closed") return "none of its ways is open";
  if (fault.type === "endless") return "it is in a loop that can never be left";
  if (fault.type === "until")
    return until ? `the story can only go on if ${describeFormula(world, until, [])}` : "its condition does not hold";
  const { event } = fault;
  const name = event ? `“${describeEvent(world, event.operator, event.cast)}”` : "the state";
  if (fault.type === "rule" || fault.type === "breach") return `${name} goes against the rule “${fault.label}”`;
  if (fault.type === "need")
    return `${name} can only happen if ${describeFormula(world, fault.need, namesOf(world, fault.event.operator, fault.event.cast))}`;
  if (fault.type === "open") return `${name} has an open slot`;
  return fault.type === "misfit" || fault.type === "repeated"
    ? `${name} is miscast`
    : `${name} clashes with another event of its beat`;
}

export const describeTrouble = (world: World, { fault, beat, line }: Trouble): string =>
  describeStumble(world, fault, line.find(({ id, until }) => id === beat && until)?.until);
