/** The routes that an author asks for, and what is played on them. */
import { labelOf } from "../dialogue/said";
import { conjuncts, eachStoredFact, type Effect, type Formula } from "../logic/formula";
import { DRAFT, keepingEvents, type Occurrence, reopened, type Script } from "../logic/script";
import { allOf } from "../logic/simplify";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { InputError } from "../model/problem";
import type { Arc } from "../model/project";
import { analysisAt } from "./analysis";
import { type Crossing, defaultRoute } from "./default-route";
import { type Flow, flowOf, hasOneRoute, type Way } from "./flow";
import type { Route } from "./graph/route";
import { scriptAlong } from "./walk";

export interface RouteWish {
  /** A beat to come through, by the shortest route, before any of the choices. */
  through?: Id;
  /** Each is made when it is next offered. It is a choice's words, or its way's id. */
  choices?: string[];
}

/** The shortest route on which a beat is played, or failing that, reached. */
export function shortestRoute(world: World, flow: Flow, row: number): Route | undefined {
  const analysis = analysisAt(world, flow, row);
  const passing = analysis.passings[row];
  return passing && analysis.routeTo(row, passing.played ?? passing.arrived);
}

const isCalled = ({ choice, id }: Way, name: string, label: string): boolean =>
  id === name ||
  (choice !== undefined && [choice, label].some((words) => words.trim().toLowerCase() === name.trim().toLowerCase()));

/** At each choice: the next of those wished for, if it is offered, or else what the default route would take. */
export function routeFor(
  world: World,
  flow: Flow,
  { through, choices = [] }: RouteWish = {},
): { route: Route; crossings: Crossing[]; unmade: string[] } {
  const target = flow.stops.findIndex(({ beat }) => beat.id === through);
  const lead = target > 0 && !hasOneRoute(flow) ? shortestRoute(world, flow, target) : undefined;
  const unmade = [...choices];
  const crossings: Crossing[] = [];
  function choose(open: Way[], state: State): Way | undefined {
    const wished =
      unmade.length > 0 ? open.find((way) => isCalled(way, unmade[0], labelOf(world, way, state))) : undefined;
    if (wished) unmade.shift();
    return wished;
  }
  const route = defaultRoute(world, flow, { lead, choose, onChoice: (crossing) => crossings.push(crossing) });
  return { route, crossings, unmade };
}

/** What is played on the route that comes nearest to a wish, which an edit may have put out of reach. */
export function scriptNearest(world: World, id: Id, arc: Arc, wish?: RouteWish): Script {
  const flow = flowOf(world, id, arc);
  return scriptAlong(world, flow, routeFor(world, flow, wish).route);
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
