/** The route that is played where there is no player, and the routes that an author asks for. */
import { labelOf } from "../dialogue/said";
import { conjuncts, eachStoredFact, type Effect, type Formula, type Literal } from "../logic/formula";
import { DRAFT, keepingEvents, type Occurrence, reopened, type Script } from "../logic/script";
import { allOf } from "../logic/simplify";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { InputError } from "../model/problem";
import type { Arc } from "../model/project";
import { analysisAt } from "./analysis";
import { defaultAmong, type Flow, flowOf, hasOneRoute, isPlayed, openWays, type Way } from "./flow";
import { Exploration } from "./graph/explore";
import { routeTo } from "./graph/history";
import type { Route, Visit } from "./graph/route";
import { applySteps } from "./play-through";
import { waitBefore, waitingFor, waysAwaited } from "./waits";
import { scriptAlong, stateOn } from "./walk";

export interface RouteWish {
  /** A beat to come through, by the shortest route, before any of the choices. */
  through?: Id;
  /** Each is made when it is next offered. It is a choice's words, or its way's id. */
  choices?: string[];
}

/** A choice that a route comes to. */
export interface Crossing {
  beat: Id;
  options: Way[];
  taken: Way;
}

/** The shortest route on which a beat is played, or failing that, reached. */
export function shortestRoute(world: World, flow: Flow, row: number): Route | undefined {
  const analysis = analysisAt(world, flow, row);
  const passing = analysis.passings[row];
  return passing && analysis.routeTo(row, passing.played ?? passing.arrived);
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

const isCalled = ({ choice, id }: Way, name: string, label: string): boolean =>
  id === name ||
  (choice !== undefined && [choice, label].some((words) => words.trim().toLowerCase() === name.trim().toLowerCase()));

/**
 * At each choice: the next of those wished for, if it is offered; or else the default, or the first option, passing over
 * those already taken. Where every way has been taken before, it goes on by the shortest route to an ending.
 */
export function routeFor(
  world: World,
  flow: Flow,
  { through, choices = [] }: RouteWish = {},
): { route: Route; crossings: Crossing[]; unmade: string[] } {
  const { stops } = flow;
  const target = stops.findIndex(({ beat }) => beat.id === through);
  const lead = target > 0 && !hasOneRoute(flow) ? shortestRoute(world, flow, target) : undefined;
  const route: Route = lead ?? (stops.length > 0 ? [{ row: 0 }] : []);
  const state = stateOn(flow, route, route.length - 1);
  const taken = new Set(route.map(({ way }) => way));
  const unmade = [...choices];
  const crossings: Crossing[] = [];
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
    const wished =
      isChoice && unmade.length > 0
        ? open.find((way) => isCalled(way, unmade[0], labelOf(world, way, state)))
        : undefined;
    const fresh = open.filter((way) => !taken.has(way));
    if (wished) unmade.shift();
    if (wished ?? fresh.length > 0) idle = 0;
    if (wished) planned = [];
    // A whole round of the arc with nothing new is a loop that will not end by itself.
    const isLost = (isChoice && fresh.length === 0) || idle++ > stops.length;
    if (!wished && planned.length === 0 && isLost) planned = routeToEnd(world, flow, open, state.copy()) ?? [];
    const way =
      wished ?? planned.shift()?.way ?? (isLost ? undefined : (defaultAmong(fresh) ?? fresh.at(0) ?? open.at(0)));
    if (!way) return { route: withoutLastLaps(route, stop.ways.length > 0 && isLost), crossings, unmade };
    if (isChoice) crossings.push({ beat: stop.beat.id, options: open, taken: way });
    visit.way = way;
    taken.add(way);
    applySteps(state, way.steps);
    visit = way.to < stops.length ? { row: way.to } : undefined;
    if (visit) route.push(visit);
  }
  return { route, crossings, unmade };
}

/** A story that never ends is told up to the last beat that is new. */
function withoutLastLaps(route: Route, isEndless: boolean): Route {
  const firsts = new Map(route.map(({ row }, at) => [row, at] as const).reverse());
  return isEndless ? route.slice(0, Math.max(...firsts.values()) + 1) : route;
}

/** What is played of an arc where there is no player. Throws an InputError for a choice that the route is never offered. */
export function playedScript(world: World, id: Id, arc: Arc, wish: RouteWish = {}): Script {
  const flow = flowOf(world, id, arc);
  const { route, crossings, unmade } = routeFor(world, flow, wish);
  const offered = new Set(
    crossings.flatMap(({ options }) => options.flatMap(({ choice }) => (choice === undefined ? [] : `"${choice}"`))),
  );
  if (unmade.length > 0)
    throw new InputError(
      `The route is not offered "${unmade[0]}" in its turn. ${offered.size > 0 ? `It meets ${[...offered].slice(0, 30).join(", ")}.` : "It has no choices."}`,
    );
  return scriptAlong(world, flow, route);
}

function readsTallies({ tallies }: World, formula: Formula | undefined): boolean {
  let reads = false;
  if (formula) eachStoredFact(formula, (predicate) => (reads ||= predicate === tallies.predicate));
  return reads;
}

/** Without what an arc counts about itself. With `keepsDrafts`, the drafts and ways that change the world stay. */
export function withoutTallies(world: World, script: Script, keepsDrafts: boolean): Script {
  const isWorldly = ({ predicate, when }: Effect): boolean =>
    predicate !== world.tallies.predicate && !readsTallies(world, when);
  const plain = (event: Occurrence): Occurrence =>
    event.operator.effects.every(isWorldly)
      ? event
      : { ...event, operator: { ...event.operator, effects: event.operator.effects.filter(isWorldly) } };
  function worldlyPart(until: Formula): Formula | undefined {
    const parts = conjuncts(until).filter((part) => !readsTallies(world, part));
    return parts.length > 0 ? allOf(parts) : undefined;
  }
  const beats = script.beats.map(({ id, events, until }) => ({
    id,
    events: events.map(plain),
    until: until && readsTallies(world, until) ? worldlyPart(until) : until,
  }));
  return {
    arc: script.arc,
    beats: keepingEvents(
      beats,
      ({ operator }) => operator.id !== DRAFT || (keepsDrafts && operator.effects.length > 0),
    ),
  };
}

/** The route that is played, for the formats that know only of the world. */
export const lineScript = (world: World, id: Id, arc: Arc, wish?: RouteWish, keepsDrafts = false): Script =>
  withoutTallies(world, playedScript(world, id, arc, wish), keepsDrafts);

/** Without the planner's events and participants. */
export function ownScript(script: Script): Script {
  const beats = keepingEvents(script.beats, ({ inserted }) => !inserted);
  return { ...script, beats: beats.map((beat) => ({ ...beat, events: beat.events.map(reopened) })) };
}
