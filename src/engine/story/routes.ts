/** Single routes through an arc that branches. */
import { describeFormula, listOf } from "../logic/describe";
import { DRAFT, keepingEvents, type Script, type ScriptBeat } from "../logic/script";
import type { World } from "../logic/world";
import { isChain } from "../model/arcs";
import type { Id } from "../model/ids";
import type { Arc } from "../model/project";
import { scriptOf } from "./arc-script";
import { type Belief, type Beliefs, explore } from "./beliefs";
import { type Flow, flowOf, isFork, isPlayed } from "./flow";

/** From the arc's beginning, up to and with this one. */
export function routeTo(belief: Belief): Belief[] {
  const route: Belief[] = [];
  for (let each: Belief | undefined = belief; each; each = each.from) route.push(each);
  return route.reverse();
}

/** The route to a belief, and on from there by the first way to a beat that it has not been through. */
export function routeThrough(world: World, flow: Flow, belief: Belief): Belief[] {
  const route = routeTo(belief);
  const start = { row: belief.row, state: belief.state };
  const onward = explore(world, flow, { from: [start], limit: 1, supposesNothing: true }).all;
  const visited = new Set(route.map(({ row }) => row));
  for (let last: Belief | undefined = onward[0]; last;) {
    const parent: Belief = last;
    last = onward.find(({ from, row }) => from === parent && !visited.has(row));
    if (last) route.push(last);
  }
  return route;
}

/** Each event is a fresh occurrence, since a loop may play one twice. */
export function scriptAlong(world: World, flow: Flow, route: Belief[]): Script {
  const beats = route.flatMap(({ row, state, from, supposed }, i): ScriptBeat[] => {
    const stop = flow.stops[row];
    const changes = i === 0 ? state.changesSince(world.start, world.predicates) : from && supposed?.changes;
    const steps = isPlayed(stop, state) ? stop.steps : [];
    return [
      ...(changes?.length || steps.length === 0 ? [{ id: stop.beat.id, events: [], supposed: changes }] : []),
      ...steps.map((step) => ({ ...step, events: step.events.map((event) => ({ ...event })) })),
    ];
  });
  const last = route.at(-1);
  return { arc: flow.id, beats, ending: last && flow.stops[last.row].beat.ending };
}

/** The turns that a route takes, such as `“Bribe”` and `if the door is open`. */
export function turnsOf(world: World, { stops }: Flow, route: Belief[]): string[] {
  return route.flatMap(({ from, way, supposed, row }) => {
    if (way?.choice !== undefined) return `“${way.choice}”`;
    const condition = supposed && !way?.when ? supposed.condition : way?.when;
    if (condition) return `if ${describeFormula(world, condition, [])}`;
    return from && isFork(stops[from.row]) ? `“${stops[row].beat.label ?? "otherwise"}”` : [];
  });
}

/** Nothing for a route that takes no turn. */
export function byWayOf(world: World, flow: Flow, route: Belief[]): string {
  const turns = turnsOf(world, flow, route);
  return turns.length > 0 ? `by way of ${listOf(turns.slice(-3))}` : "";
}

/** The soundest and shortest route that plays a beat. */
export function beliefAt({ stops }: Flow, { at }: Beliefs, beat: Id | undefined): Belief | undefined {
  const row = Math.max(
    0,
    stops.findIndex((stop) => stop.beat.id === beat),
  );
  const playing = at.at(row)?.filter(({ state }) => isPlayed(stops[row], state)) ?? [];
  return playing.find(({ isMoot }) => !isMoot) ?? playing.at(0) ?? at.at(0)?.at(0);
}

/** What is played of an arc where there is no player: the route through a beat, and otherwise the first. */
export function playedScript(world: World, id: Id, arc: Arc, through?: Id): Script {
  if (isChain(arc) && !arc.trigger && !arc.assumes) return scriptOf(world, id, arc);
  const flow = flowOf(world, id, arc);
  const beliefs = explore(world, flow);
  const belief = through === undefined ? beliefs.all.at(0) : beliefAt(flow, beliefs, through);
  return belief ? scriptAlong(world, flow, routeThrough(world, flow, belief)) : { arc: id, beats: [] };
}

/** The first route's events and conditions alone, without drafts, for the formats that cannot branch. */
export function lineScript(world: World, id: Id, arc: Arc): Script {
  return {
    arc: id,
    beats: keepingEvents(playedScript(world, id, arc).beats, ({ operator }) => operator.id !== DRAFT).map(
      ({ supposed, ...beat }) => beat,
    ),
  };
}
