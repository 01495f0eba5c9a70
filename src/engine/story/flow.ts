/** An arc as a graph of beats, with names looked up. A chain is such a graph with one route. */
import { holds, outcomeOf } from "../logic/evaluate";
import { type Effect, type Formula, TRUE } from "../logic/formula";
import { tallyChange } from "../logic/picking";
import { readCondition, readEffects, reporting, scopeOf } from "../logic/resolve";
import type { ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import type { Problem } from "../model/problem";
import type { Arc, Beat } from "../model/project";
import { type ArcProblem, scriptOf } from "./arc-script";
import type { CalledParts } from "./called-parts";
import { silentEvent } from "./card-operator";
import { Counts } from "./counts";
import { supposing } from "./interactions";
import { type BareWay, conditionsOf, WayReader } from "./ways";

export interface Way extends Omit<BareWay, "effects"> {
  /** It can be taken just when this holds, which depends on the ways before it too. */
  condition: Formula;
  /** What taking it sets, if anything, as an event that nobody sees. */
  steps: ScriptBeat[];
}

export interface Stop {
  beat: Beat;
  /** Its moves, and then itself. A junction has none. */
  steps: ScriptBeat[];
  when?: Formula;
  /** None at an ending. */
  ways: Way[];
}

export interface Flow {
  world: World;
  id: Id;
  arc: Arc;
  stops: Stop[];
  /** The way into its first beat. */
  opening: Way;
  trigger: Formula;
  /** What the arc is analysed and completed from. In play, it begins in whatever state there is. */
  entry: State;
  counts: Counts;
  called: CalledParts;
  /** With an empty `beat` where the fault is the whole arc's. */
  problems: ArcProblem[];
}

function readFlow(world: World, id: Id, arc: Arc): Flow {
  const counts = new Counts(world, id, arc);
  const { beats, problems } = scriptOf(world, id, arc, counts);
  function attempt<T>(row: number, field: string, read: () => T): T | undefined {
    const found: Problem[] = [];
    const result = reporting(found, `arcs.${id}.${row < 0 ? "" : `beats[${row}].`}${field}`, read);
    for (const problem of found) problems.push({ ...problem, beat: arc.beats[row]?.id ?? "" });
    return result;
  }
  const reader = new WayReader(arc.beats, counts, attempt);
  const conditions = arc.beats.map(({ when }, row) => reader.condition(row, "when", when));
  const { ways: bare, called } = reader.all();
  // Only now is it known whose visits are read.
  function wayOf(bare: BareWay, condition: Formula): Way {
    const { from, to, exit, choice, label, taken, own, when, effects } = bare;
    const visits = counts.visited.get(arc.beats[to]?.id);
    const all: Effect[] = visits ? [...effects, tallyChange(visits, "+=", 1)] : effects;
    const beat = arc.beats[Math.max(0, from)]?.id;
    const key = `${from < 0 ? "" : beat}/${bare.id}`;
    const steps = all.length > 0 ? [{ id: beat, events: [silentEvent(world, key, all, choice)] }] : [];
    return { id: bare.id, from, to, exit, choice, label, taken, own, when, condition, steps };
  }
  const stops = arc.beats.map((beat, row): Stop => {
    const ways = conditionsOf(bare[row], beat.picks ?? false).map((condition, i) => wayOf(bare[row][i], condition));
    return { beat, steps: [], when: conditions[row], ways };
  });
  const byId = new Map(stops.map((stop) => [stop.beat.id, stop]));
  for (const step of beats) if (step.events.length > 0 || step.until) byId.get(step.id ?? "")?.steps.push(step);

  const scope = scopeOf(world, []);
  const { trigger: text = "", assumes = [] } = arc;
  const trigger = (text.trim() ? attempt(-1, "trigger", () => readCondition(text, scope)) : undefined) ?? TRUE;
  const assumed = world.start.copy();
  for (const [i, effect] of assumes.entries())
    assumed.apply(outcomeOf(attempt(-1, `assumes[${i}]`, () => readEffects(effect, scope)) ?? [], [], assumed));
  const opening = wayOf({ id: "", from: -1, to: 0, effects: [] }, TRUE);
  return {
    world,
    id,
    arc,
    stops,
    opening,
    trigger,
    entry: supposing(world, trigger, assumed) ?? assumed,
    counts,
    called,
    problems,
  };
}

const known = new WeakMap<Arc, Flow>();

/** The arc must not be changed afterwards, since the answer is kept. */
export function flowOf(world: World, id: Id, arc: Arc): Flow {
  const last = known.get(arc);
  const flow = last?.world === world && last.id === id ? last : readFlow(world, id, arc);
  known.set(arc, flow);
  return flow;
}

/** The same world, as if it started in another state. */
export const worldFrom = (world: World, start: State): World => ({ ...world, start });

/** The world as an arc finds it. */
export const worldFor = (world: World, id: Id, arc: Arc): World =>
  arc.trigger || arc.assumes ? worldFrom(world, flowOf(world, id, arc).entry) : world;

export const isPlayed = ({ when }: Stop, state: State): boolean => !when || holds(when, [], state);

/** The ways that can be taken: one that is no choice, or else choices and perhaps a way that is taken after a time. */
export const openWays = ({ ways }: Stop, state: State): Way[] =>
  ways.filter(({ condition }) => holds(condition, [], state));

/** Of the open ways, the one that the author has marked for where nobody chooses. */
export const defaultAmong = (ways: Way[]): Way | undefined =>
  ways.find(({ exit }) => exit?.default) ?? ways.find(({ exit }) => exit?.after !== undefined);

/** Where it leads depends on the state or on the player. */
export const isFork = ({ ways }: Stop): boolean => ways.length > 1 || ways.some(({ choice, when }) => choice ?? when);

/** It has no fork, and no beat of it is ever skipped or played twice. */
export const hasOneRoute = ({ stops }: Flow): boolean =>
  stops.every((stop, row) => !stop.when && !isFork(stop) && stop.ways.every(({ to }) => to > row));

/** The rows from `row` on that are sure to follow each other: up to a fork, a beat that may be skipped, or the end. */
export function stretchFrom({ stops }: Flow, row: number): number[] {
  const rows = new Set([row]);
  for (const each of rows) {
    const next = isFork(stops[each]) ? undefined : stops[each].ways.at(0)?.to;
    if (next !== undefined && next < stops.length && !stops[next].when) rows.add(next);
  }
  return [...rows];
}

/** The rows that some way leads to from any of `from`, whatever the conditions, and those themselves. */
export function rowsAfter({ stops }: Flow, from: Iterable<number>): Set<number> {
  const rows = new Set([...from].filter((row) => row < stops.length));
  for (const row of rows) for (const { to } of stops[row].ways) if (to < stops.length) rows.add(to);
  return rows;
}
