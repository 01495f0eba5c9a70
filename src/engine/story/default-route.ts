/** The route that is played where there is no player. */
import type { Formula, Literal } from "../logic/formula";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { defaultAmong, type Flow, isPlayed, openWays, type Way } from "./flow";
import { Exploration } from "./graph/explore";
import { routeTo } from "./graph/history";
import type { Route, Visit } from "./graph/route";
import { applySteps } from "./play-through";
import { waitBefore, waitingFor, waysAwaited } from "./waits";
import { stateOn } from "./walk";

/** A choice that a route comes to. */
export interface Crossing {
  beat: Id;
  options: Way[];
  taken: Way;
}

/** A say in where a route goes. */
interface Steering {
  /** What it begins with, up to a beat that is still to be played. */
  lead?: Route;
  /** Of the open ways at a choice, one to take in place of the usual. */
  choose?: (open: Way[], state: State) => Way | undefined;
  onChoice?: (crossing: Crossing) => void;
}

/** The shortest route by these ways to an ending, or else to the arc's end. */
function routeToEnd(world: World, flow: Flow, from: Way[], start: State): Route | undefined {
  const { space, passings } = new Exploration(world, flow, { start, from });
  const ends = flow.stops.flatMap(({ ways }, row) => {
    const states = ways.length === 0 ? passings[row]?.arrived : undefined;
    const over = [...(passings[row]?.onward ?? [])].filter(([{ to }]) => to === flow.stops.length);
    return [
      ...(states ? [{ row, states, rank: 0 }] : []),
      ...over.map(([{ to }, each]) => ({ row: to, states: each, rank: 1 })),
    ];
  });
  const [end] = ends.sort((a, b) => a.rank - b.rank || a.states.weight - b.states.weight);
  const direct = from.find(({ to }) => to === flow.stops.length);
  if (!end) return direct && [{ row: direct.from, way: direct }];
  return routeTo(space, end.states, end.row).filter(({ row }) => row < flow.stops.length);
}

/** A story that never ends is told up to the last beat that is new. */
function withoutLastLaps(route: Route, isEndless: boolean): Route {
  const firsts = new Map(route.map(({ row }, at) => [row, at] as const).reverse());
  return isEndless ? route.slice(0, Math.max(...firsts.values()) + 1) : route;
}

/**
 * At each choice it takes the default, or else the first option, passing over those already taken. Where every way has
 * been taken before, it goes on by the shortest route to an ending.
 */
export function defaultRoute(world: World, flow: Flow, { lead, choose, onChoice }: Steering = {}): Route {
  const { stops } = flow;
  const route: Route = lead ?? (stops.length > 0 ? [{ row: 0 }] : []);
  const state = stateOn(flow, route, route.length - 1);
  const taken = new Set(route.map(({ way }) => way));
  let planned: Route = [];
  let idle = 0;
  function waitAt(visit: Visit, when: "before" | "after", condition: Formula | undefined): Literal[] {
    const waiting = waitingFor(world, condition, state);
    if (waiting) visit[when] = waiting;
    return waiting?.changes ?? [];
  }
  for (let visit = route.at(-1); visit;) {
    const stop = stops[visit.row];
    const isOn = isPlayed(stop, state);
    if (isOn && !visit.before) state.apply(waitAt(visit, "before", waitBefore(world, stop)));
    applySteps(state, isOn ? stop.steps : []);
    for (const { condition } of waysAwaited(world, stop))
      if (!visit.after && openWays(stop, state).length === 0) state.apply(waitAt(visit, "after", condition));
    const open = openWays(stop, state);
    const isChoice = open.some(({ choice }) => choice !== undefined);
    const wished = isChoice ? choose?.(open, state) : undefined;
    const fresh = open.filter((way) => !taken.has(way));

    if (wished ?? fresh.length > 0) idle = 0;
    if (wished) planned = [];
    // A whole round of the arc with nothing new is a loop that will not end by itself.
    const isLost = (isChoice && fresh.length === 0) || idle++ > stops.length;
    if (!wished && planned.length === 0 && isLost) planned = routeToEnd(world, flow, open, state.copy()) ?? [];
    const way =
      wished ?? planned.shift()?.way ?? (isLost ? undefined : (defaultAmong(fresh) ?? fresh.at(0) ?? open.at(0)));
    if (!way) return withoutLastLaps(route, stop.ways.length > 0 && isLost);
    if (isChoice) onChoice?.({ beat: stop.beat.id, options: open, taken: way });
    visit.way = way;
    taken.add(way);
    applySteps(state, way.steps);
    visit = way.to < stops.length ? { row: way.to } : undefined;
    if (visit) route.push(visit);
  }
  return route;
}
