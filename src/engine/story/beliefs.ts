/** Belief states: every state in which each beat of an arc can be reached, and what fails in which. */
import { stateKey } from "../logic/changes";
import { holds } from "../logic/evaluate";
import { type Formula, type Literal, OPEN } from "../logic/formula";
import { isPlayersDeed } from "../logic/player";
import type { ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { LIMITS } from "../model/limits";
import { after, type Fault, playBeat } from "../planner/validate";
import { type Doings, isAchieved } from "./achieved";
import { conditionFor, type Flow, isPlayed, openWays, rowsAfter, type Way } from "./flow";
import { FoggyState } from "./foggy-state";
import { onArrival, supposing } from "./interactions";

/** A closed fault is a fork at which no way is open. */
export type Stumble = Fault | { type: "closed" };

/** One state in which a beat is reached, with the first route that was found to it. */
export interface Belief {
  row: number;
  state: State;
  from?: Belief;
  way?: Way;
  /** The changes that had to be supposed for the story to come this way, and the condition that called for them. */
  supposed?: { changes: Literal[]; condition: Formula };
  fault?: Stumble;
  /** The state once the beat is over. */
  end: State;
  /** The route to it has a fault already. */
  isMoot: boolean;
}

export interface Beliefs {
  /** By row, and then in the order found, so that the shortest routes come first. */
  at: Belief[][];
  all: Belief[];
  /** The first fault of each route that has one. */
  faults: Belief[];
  /** The rows that passed the limit, and all that come after them. */
  undecided: Set<number>;
}

/**
 * Plays beats to their end whatever fails, and gives the first fault. With `doings` it is as in play:
 * what is achieved is left out, and the player walks to their own deeds.
 */
export function playThrough(
  world: World,
  arc: string,
  beats: ScriptBeat[],
  start: State,
  doings?: Doings,
): { state: State; fault?: Fault; beat?: ScriptBeat } {
  let state: State = start;
  let first: { fault: Fault; beat: ScriptBeat } | undefined;
  for (const beat of beats) {
    const deed = doings && beat.events.find((event) => isPlayersDeed(world, event) && !event.cast.includes(OPEN));
    const before = (deed && !deed.operator.event.move && onArrival(world, deed, state)) || state;
    const events = doings ? beat.events.filter((event) => !isAchieved(world, event, before, doings)) : beat.events;
    const played = playBeat(world, { arc }, { ...beat, events }, before);
    if (played.fault) first ??= { fault: played.fault, beat };
    state = played.fault
      ? events.reduce(
          (so, event) => (event.cast.includes(OPEN) ? new FoggyState(so).after(event).state.known : after(event, so)),
          before,
        )
      : played.state;
  }
  return { state, ...first };
}

export interface Exploration {
  from?: { row: number; state: State }[];
  /** As in play: achieved events are left out, a route stops at its fault, and nothing is supposed. */
  doings?: Doings;
  limit?: number;
  /** Leaves out what the arc never comes to by itself, which is costly to find. */
  supposesNothing?: boolean;
}

export function explore(world: World, flow: Flow, options: Exploration = {}): Beliefs {
  const { from = [{ row: 0, state: flow.entry }], doings, supposesNothing, limit = LIMITS.beliefs } = options;
  const { stops } = flow;
  const at = stops.map((): Belief[] => []);
  const all = new Array<Belief>();
  const seen = new Set<string>();
  const full = new Set<number>();
  const used = new Set<Way | number>();
  let visited = 0;

  function reach(belief: Omit<Belief, "end">): void {
    const { row, state, isMoot } = belief;
    if (row >= stops.length) return;
    const key = `${row} ${isMoot} ${stateKey(world, state)}`;
    if (seen.has(key)) return;
    seen.add(key);
    if (at[row].length >= limit) return void full.add(row);
    const reached = { ...belief, end: state };
    at[row].push(reached);
    all.push(reached);
  }

  function leave(belief: Belief, way: Way, state: State, supposed?: Belief["supposed"]): void {
    used.add(way);
    reach({ row: way.to, state, from: belief, way, supposed, isMoot: belief.isMoot || belief.fault !== undefined });
  }

  function spread(): void {
    for (; visited < all.length; visited++) {
      const belief = all[visited];
      const stop = stops[belief.row];
      if (isPlayed(stop, belief.state)) {
        used.add(belief.row);
        ({ state: belief.end, fault: belief.fault } = playThrough(world, flow.id, stop.steps, belief.state, doings));
      }
      const ways = openWays(stop, belief.end);
      if (ways.length === 0 && stop.ways.length > 0) belief.fault ??= { type: "closed" };
      if (!(doings && belief.fault)) for (const way of ways) leave(belief, way, belief.end);
    }
  }

  function suppose(condition: Formula, before: State): [State, Belief["supposed"]] | undefined {
    const state = holds(condition, [], before) ? undefined : supposing(world, condition, before);
    return state && [state, { changes: state.changesSince(before, world.predicates), condition }];
  }

  for (const start of from) reach({ ...start, isMoot: false });
  spread();
  // What the arc never comes to by itself is there for a player who has done something.
  const settled = new Set<number>();
  for (const belief of doings || supposesNothing ? [] : all) {
    const { row } = belief;
    if (settled.has(row)) continue;
    settled.add(row);
    const stop = stops[row];
    const guarded = stop.when && !used.has(row) && suppose(stop.when, belief.state);
    if (guarded) reach({ ...belief, fault: undefined, state: guarded[0], supposed: guarded[1] });
    for (const way of stop.ways) {
      const opened = !used.has(way) && suppose(conditionFor(stop, way), belief.end);
      if (opened) leave(belief.fault?.type === "closed" ? { ...belief, fault: undefined } : belief, way, ...opened);
    }
    spread();
  }
  return { at, all, faults: all.filter(({ fault, isMoot }) => fault && !isMoot), undecided: rowsAfter(flow, full) };
}
