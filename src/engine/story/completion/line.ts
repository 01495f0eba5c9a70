/** A part of a route as a script of the author's own beats, which is what the planner takes. */
import { type Formula, TRUE } from "../../logic/formula";
import { reopened, type Script, type ScriptBeat } from "../../logic/script";
import { allOf, anyOf, not } from "../../logic/simplify";
import type { World } from "../../logic/world";
import { isPlanners } from "../../model/arcs";
import type { Id } from "../../model/ids";
import { type Flow, isFork, stretchFrom, worldFrom } from "../flow";
import type { Route } from "../graph/route";
import { waitBefore, waysAwaited } from "../waits";
import { stateOn, walk } from "../walk";

export interface Line {
  /** It starts as the route finds it. */
  world: World;
  script: Script;
  /** For each of the script's beats: the beat of the arc before which whatever leads up to it is put. */
  anchors: (Id | undefined)[];
  /** The parts of its beats' conditions that only keep the route the same route. */
  tests: Map<ScriptBeat, Formula>;
}

/** With the beats that are sure to follow, so that a slot is not filled in a way that strands the next. */
export function withSequel(flow: Flow, route: Route): Route {
  const last = route[route.length - 1];
  const stretch = stretchFrom(flow, last.row);
  // No event can be planned for what a later beat waits for.
  const wait = stretch.findIndex((row, i) => i > 0 && waitBefore(flow.world, flow.stops[row]));
  const rows = wait < 0 ? stretch : stretch.slice(0, wait);
  const visits = rows.map((row, i) => ({
    ...(i === 0 && last),
    row,
    way: i < rows.length - 1 ? flow.stops[row].ways[0] : undefined,
  }));
  return [...route.slice(0, -1), ...visits];
}

/** The places from which a route that fails at `at` may be planned, nearest first: after each fork, back to what was last supposed. */
export function startsFor(flow: Flow, route: Route, at: number): number[] {
  const starts: number[] = [];
  for (let start = at; start >= 0; start--) {
    const earlier = route[start - 1];
    const isFirst = !earlier || earlier.after !== undefined || route[start].before !== undefined;
    if (isFirst || isFork(flow.stops[earlier.row])) starts.push(start);
    if (isFirst) break;
  }
  return starts;
}

/** From the visit `start` on. With `reopens`, the slots that the planner has filled are open again. */
export function lineOf(world: World, flow: Flow, route: Route, start: number, reopens: boolean): Line {
  const state = stateOn(flow, route, start);
  const beats: ScriptBeat[] = [];
  const anchors: (Id | undefined)[] = [];
  const tests = new Map<ScriptBeat, Formula>();
  let unanchored = 0;
  for (const { visit, stop, isOn } of walk(flow, route.slice(start), state.copy())) {
    const { beat, when, ways } = stop;
    const own: ScriptBeat[] = [];
    if (!isPlanners(beat)) {
      const gate = when && (isOn ? when : not(when));
      if (gate) tests.set(own[own.push({ id: beat.id, events: [], until: gate }) - 1], gate);
      for (const step of isOn ? stop.steps : []) {
        const events = step.events
          .filter(({ inserted }) => !inserted)
          .map((event) => (reopens ? reopened(event) : { ...event }));
        if (events.length > 0 || step.until) own.push({ ...step, events });
      }
      const onward =
        visit.way?.condition ??
        (ways.length > 0 && waysAwaited(world, stop).length === 0 ? anyOf(ways.map((way) => way.when ?? TRUE)) : TRUE);
      if (onward !== TRUE) {
        // Nothing can be put between a beat's cards and its ways, so they are one step.
        const last = own.at(-1) ?? own[own.push({ id: beat.id, events: [] }) - 1];
        last.until = allOf([last.until ?? TRUE, onward]);
        if (visit.way) tests.set(last, allOf([tests.get(last) ?? TRUE, onward]));
      }
      beats.push(...own, ...(visit.way?.steps ?? []));
      for (; unanchored < beats.length; unanchored++) anchors[unanchored] = beat.id;
    } else beats.push(...(visit.way?.steps ?? []));
  }
  return { world: worldFrom(world, state), script: { arc: flow.id, beats }, anchors, tests };
}
