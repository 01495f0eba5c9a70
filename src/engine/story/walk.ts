/** One route through an arc, followed on one state. */
import type { Script, ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { type Flow, isPlayed, type Stop } from "./flow";
import type { Route, Visit } from "./graph/route";
import { shapeOf } from "./graph/shape";
import { applySteps } from "./play-through";

export interface Stage {
  visit: Visit;
  stop: Stop;
  /** As the beat is reached. It changes as the walk goes on, so copy it to keep it. */
  state: State;
  isOn: boolean;
}

/** The state in which the arc's first beat is reached. */
export const openingState = ({ entry, opening }: Flow): State => applySteps(entry.copy(), opening.steps);

/** Whatever fails is played all the same. Afterwards `state` is as the route leaves it. */
export function* walk(flow: Flow, route: Route, state = openingState(flow)): Generator<Stage> {
  for (const visit of route) {
    const stop = flow.stops[visit.row];
    state.apply(visit.before?.changes ?? []);
    const isOn = isPlayed(stop, state);
    yield { visit, stop, state, isOn };
    applySteps(state, isOn ? stop.steps : []).apply(visit.after?.changes ?? []);
    applySteps(state, visit.way?.steps ?? []);
  }
}

/** The state in which a route comes to one of its beats, or without `index`, the one in which it ends. */
export function stateOn(flow: Flow, route: Route, index = route.length): State {
  const state = openingState(flow);
  const stages = walk(flow, route, state);
  for (let at = 0; at <= index && !stages.next().done;) at++;
  return state;
}

/** Each event is a fresh occurrence, since a loop may play one twice. */
export function scriptAlong(world: World, flow: Flow, route: Route): Script {
  const beats: ScriptBeat[] = [];
  function suppose(id: string | undefined, supposed: ScriptBeat["supposed"]): void {
    if (supposed?.length) beats.push({ id, events: [], supposed });
  }
  function add(steps: ScriptBeat[]): void {
    for (const step of steps) beats.push({ ...step, events: step.events.map((event) => ({ ...event })) });
  }
  suppose(flow.arc.beats.at(0)?.id, flow.entry.changesSince(world.start, world.predicates));
  add(flow.opening.steps);
  for (const { visit, stop, isOn } of walk(flow, route)) {
    suppose(stop.beat.id, visit.before?.changes);
    add(isOn ? stop.steps : []);
    suppose(stop.beat.id, visit.after?.changes);
    add(visit.way?.steps ?? []);
  }
  const last = route.at(-1);
  return { arc: flow.id, beats, ending: last && flow.stops[last.row].beat.ending };
}

/** By row: how some way to each beat leaves things, whatever its conditions. That is enough to tell where a scene is set. */
export function statesAfter(flow: Flow): (State | undefined)[] {
  const { parts, waysTo } = shapeOf(flow);
  const states: State[] = [];
  for (const row of parts.flatMap(({ rows }) => rows)) {
    const way = waysTo[row].find(({ from }) => states[from]);
    const before = way ? applySteps(states[way.from].copy(), way.steps) : openingState(flow);
    states[row] = applySteps(before, flow.stops[row].steps);
  }
  return states;
}
