/** What logic makes of an event: its length and its outcome, which are the same at every level of detail. */
import { hasLines, type Spoken, talkIn } from "../dialogue/said";
import { findRoute, outcomeOf, type Route } from "../logic/evaluate";
import type { Effect, Literal } from "../logic/formula";
import type { Occurrence } from "../logic/script";
import type { State } from "../logic/state";
import { holderOf, placeOf } from "../logic/whereabouts";
import type { World } from "../logic/world";
import { between } from "../space/geometry";
import { placeAt } from "../space/space";

/** Metres a second. */
export const WALKING_SPEED = 3;

/** The time that an event has for people to turn to each other, before its first line. */
const LEAD_MS = 800;

/** A character whom the event takes to another area. It has no route where no passages lead there. */
export interface Journey {
  who: number;
  to: number;
  route?: Route;
}

/** A thing that the event moves between hands. Where there is no holder, it is on the ground. */
export interface Transfer {
  item: number;
  from?: number;
  to?: number;
}

type TimedLine = Spoken & { at: number };

export interface EventPlan {
  event: Occurrence;
  /** The state in which it began. */
  before: State;
  start: number;
  /** When it ends unless another event ends it sooner. */
  end: number;
  /** What it will have changed by then. */
  outcome: Literal[];
  journeys: Journey[];
  transfers: Transfer[];
  /** Its dialogue, with when each line begins, from the start. Where it has this, its tree says nothing. */
  lines?: TimedLine[];
  /** What its words count. */
  counts: Effect[];
  /** Every area that it touches. */
  places: number[];
}

export const itemsIn = ({ builtIn }: World, literals: Literal[]): number[] => [
  ...new Set(literals.flatMap(({ predicate, args }) => (predicate === builtIn.carrying ? args[1] : []))),
];

function transfersIn(world: World, outcome: Literal[], before: State): Transfer[] {
  const items = itemsIn(world, outcome);
  const after = items.length > 0 ? before.copy().apply(outcome) : before;
  return items
    .map((item) => ({ item, from: holderOf(world, before, item), to: holderOf(world, after, item) }))
    .filter(({ from, to }) => from !== to);
}

const LOOKS_A_CROSSING = 12;

/** The areas on the straight way from one to another. */
function crossed({ space }: World, from: number, to: number): number[] {
  const start = space.places.at(from)?.centre;
  const end = space.places[to].centre;
  const shares = Array.from({ length: start ? LOOKS_A_CROSSING : 0 }, (_, i) => i / LOOKS_A_CROSSING);
  return [...shares.flatMap((share) => placeAt(space, between(start ?? end, end, share)) ?? []), to];
}

export function planEvent(world: World, event: Occurrence, state: State, start: number): EventPlan {
  const { location } = world.builtIn;
  const journeys: Journey[] = [];
  const outcome = outcomeOf(event.operator.effects, [...event.cast], state);
  for (const { predicate, args, value } of outcome) {
    const [who, to] = args;
    if (predicate !== location || !value || !world.entities[who].character || state.has(location, args)) continue;
    if (to < world.ways.length)
      journeys.push({ who, to, route: findRoute({ location, ways: world.ways }, who, to, state) });
  }
  const metres = journeys.reduce((longest, { route }) => Math.max(longest, route?.length ?? 0), 0);
  const places = [
    ...event.cast.flatMap((entity) => (world.entities[entity].area ? entity : (placeOf(world, state, entity) ?? []))),
    ...journeys.flatMap(
      ({ who, route, to }) => route?.ways.map((way) => way.to) ?? crossed(world, placeOf(world, state, who) ?? to, to),
    ),
  ];
  let talk = LEAD_MS;
  const said = event.speech || hasLines(event) ? talkIn(world, event, state) : undefined;
  const lines = hasLines(event) ? said?.lines.map((line) => ({ ...line, at: (talk += line.ms) - line.ms })) : undefined;
  const end =
    start + Math.max(event.operator.ms, lines?.length ? talk : 0) + Math.round((metres / WALKING_SPEED) * 1000);
  const transfers = transfersIn(world, outcome, state);
  return {
    event,
    before: state.copy(),
    start,
    end,
    outcome,
    journeys,
    transfers,
    lines,
    counts: said?.counts ?? [],
    places: [...new Set(places)],
  };
}

/** The line that is being said. */
export const lineAt = ({ lines, start }: EventPlan, time: number): TimedLine | undefined =>
  lines?.find(({ at, ms }) => time >= start + at && time < start + at + ms);
