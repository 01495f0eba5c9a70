/** Which of a route's turns are the reason that something fails on it. */
import { describeFormula, listOf } from "../logic/describe";
import { could, supportOf } from "../logic/evaluate";
import { type Env, type Formula, freeSlots, type Literal, OPEN, type Predicate } from "../logic/formula";
import type { ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { type Flow, isFork, type Way } from "./flow";
import type { Route, Visit } from "./graph/route";
import { shapeOf } from "./graph/shape";
import type { Stumble } from "./graph/stepping";
import { applySteps } from "./play-through";
import { stateOn } from "./walk";

export interface Blame {
  /** The visits at which it took a turn that matters, and the ways of a hub that it did not take. */
  turns: Visit[];
  missed: Way[];
}

/** Such as `“Bribe”` or `if the door is open`. Nothing where the route had no other way to go. */
export function describeTurn(world: World, { stops }: Flow, { row, way, before, after }: Visit): string[] {
  const told = (condition: Formula | undefined): string[] =>
    condition ? [`if ${describeFormula(world, condition, [])}`] : [];
  if (!way?.exit) return told(before?.condition);
  if (way.choice !== undefined) return [...told(before?.condition), `“${way.choice}”`];
  const { beat } = stops[row];
  const condition = way.exit.when && !beat.picks ? way.when : after?.condition;
  const name = isFork(stops[row]) ? [`“${stops.at(way.to)?.beat.label ?? "otherwise"}”`] : [];
  return [...told(before?.condition), ...(condition ? told(condition) : name)];
}

export const turnsOf = (world: World, flow: Flow, route: Route): string[] =>
  route.flatMap((visit) => describeTurn(world, flow, visit));

/** The formulas that a fault says are not as they should be. */
export function amissIn(flow: Flow, row: number, fault: Stumble): [Formula, Env][] {
  if (fault.type === "need") return [[fault.need, fault.event.cast]];
  if (fault.type === "until") return fault.need ? [[fault.need, []]] : [];
  if (fault.type === "rule")
    return fault.event?.operator.restraints.map(({ when }) => [when, fault.event?.cast ?? []]) ?? [];
  const ways = fault.type === "closed" || fault.type === "endless" ? flow.stops[row].ways : [];
  return ways.flatMap(({ when }): [Formula, Env][] => (when ? [[when, []]] : []));
}

function factsBehind(formulas: [Formula, Env][], state: State): Literal[] {
  return formulas.flatMap(([formula, env]) =>
    freeSlots(formula).some((slot) => env[slot] === OPEN)
      ? []
      : supportOf(formula, could(formula, true, [...env], state), [...env], state),
  );
}

function writesAny(steps: ScriptBeat[], facts: Map<Predicate, Literal[]>): boolean {
  return steps.some(({ events }) =>
    events.some(({ operator, cast }) =>
      operator.effects.some(({ predicate, args: terms }) => {
        const args = terms.map((term) => (term >= 0 ? term : (cast[~term] ?? OPEN)));
        return facts
          .get(predicate)
          ?.some((fact) => args.every((arg, i) => arg === OPEN || arg === fact.args[i] || i === predicate.single));
      }),
    ),
  );
}

/** Beyond this many beats in all, the branches that a route did not take are not looked into. */
const MOST_BEATS = 50_000;

/**
 * A turn matters if its branch, or another branch of the same fork, sets one of the facts that the fault rests on, or has
 * one of the cards that are known to be its `causes`. The fault is at the route's last beat.
 */
export function blameFor(flow: Flow, route: Route, faults: Stumble[], causes: string[] = []): Blame {
  const { stops } = flow;
  const { partOf } = shapeOf(flow);
  const { row: last } = route[route.length - 1];
  const state = stateOn(flow, route, route.length - 1);
  const afterwards = applySteps(state.copy(), stops[last].steps);
  const facts = new Map<Predicate, Literal[]>();
  for (const fault of faults)
    for (const fact of factsBehind(amissIn(flow, last, fault), "event" in fault ? state : afterwards))
      if (!facts.get(fact.predicate)?.push(fact)) facts.set(fact.predicate, [fact]);
  const matters = ({ steps, to }: Way, isWithin: boolean): boolean =>
    writesAny(steps, facts) ||
    (isWithin && (writesAny(stops[to].steps, facts) || stops[to].beat.cards.some(({ id }) => causes.includes(id))));
  const taken = new Set(route.map(({ way }) => way));
  const later = new Map<number, number>();
  const blame: Blame = { turns: [], missed: [] };
  let looked = 0;
  for (let at = route.length - 2; at >= 0; at--) {
    later.set(route[at + 1].row, at + 1);
    const { row, way } = route[at];
    if (!way || !isFork(stops[row])) continue;
    const isHub = stops[row].ways.some(({ to }) => partOf[to] === partOf[row]);
    let rejoins = isHub ? (later.get(row) ?? at + 1) : -1;
    const others = stops[row].ways.filter((other) => {
      const ways = new Set(other === way ? [] : [other]);
      let isMaterial = false;
      let meets = -1;
      for (const each of ways) {
        const isWithin = each.to < stops.length && each.to !== row && !later.has(each.to) && looked++ < MOST_BEATS;
        isMaterial ||= matters(each, isWithin);
        meets = Math.max(meets, each.to === row ? at : (later.get(each.to) ?? -1));
        if (isWithin) for (const next of stops[each.to].ways) ways.add(next);
      }
      if (!isHub) rejoins = Math.max(rejoins, meets);
      return isMaterial && meets >= 0;
    });
    const own = route.slice(at, Math.max(at, rejoins));
    if (own.some((visit, i) => visit.way && matters(visit.way, i < own.length - 1)) || (!isHub && others.length > 0))
      blame.turns.unshift(route[at]);
    if (isHub)
      blame.missed.push(
        ...others.filter((other) => other.choice !== undefined && !taken.has(other) && !blame.missed.includes(other)),
      );
  }
  return blame;
}

const MOST_NAMED = 6;

function some(names: string[], joint: string): string {
  const distinct = [...new Set(names)];
  return listOf(
    distinct.length > MOST_NAMED
      ? [...distinct.slice(0, MOST_NAMED - 1), `${distinct.length - MOST_NAMED + 1} more`]
      : distinct,
    joint,
  );
}

/** Where no turn is to blame, the last that the route took say where it is. Nothing for a route that takes none. */
export function byWayOf(world: World, flow: Flow, route: Route, { turns, missed }: Blame): string {
  const named = turns.length + missed.length > 0 ? turnsOf(world, flow, turns) : turnsOf(world, flow, route).slice(-3);
  const without = some(
    missed.map(({ choice }) => `“${choice}”`),
    "or",
  );
  return [named.length > 0 && `by way of ${some(named, "and")}`, without && `without ${without}`]
    .filter(Boolean)
    .join(", ");
}
