/** An arc as a graph of beats, with names looked up. */
import { holds, outcomeOf } from "../logic/evaluate";
import { type Formula, TRUE } from "../logic/formula";
import { readCondition, readEffects, reporting, scopeOf } from "../logic/resolve";
import type { ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { InputError, type Problem } from "../model/problem";
import type { Arc, Beat } from "../model/project";
import { type ArcProblem, scriptOf } from "./arc-script";
import { supposing } from "./interactions";

/** `to` is a row, or the number of rows for the arc's end. */
export interface Way {
  to: number;
  choice?: string;
  when?: Formula;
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
  id: Id;
  arc: Arc;
  stops: Stop[];
  trigger: Formula;
  /** What the arc is analysed and completed from. In play, it begins in whatever state there is. */
  entry: State;
  /** With an empty `beat` where the fault is the whole arc's. */
  problems: ArcProblem[];
}

function readFlow(world: World, id: Id, arc: Arc): Flow {
  const { beats, problems } = scriptOf(world, id, arc);
  const scope = scopeOf(world, []);
  function attempt<T>(field: string, beat: Id, read: () => T): T | undefined {
    const found: Problem[] = [];
    const result = reporting(found, `arcs.${id}.${field}`, read);
    problems.push(...found.map((problem) => ({ ...problem, beat })));
    return result;
  }
  const condition = (field: string, beat: Id, text = ""): Formula | undefined =>
    text.trim() === "" ? undefined : attempt(field, beat, () => readCondition(text, scope));

  const rows = new Map(arc.beats.map((beat, row) => [beat.id, row]));
  const stops = arc.beats.map((beat, row): Stop => {
    const exits = beat.exits?.flatMap((exit, i): Way[] => {
      const field = `beats[${row}].exits[${i}]`;
      const to = attempt(field, beat.id, () => {
        if (!rows.has(exit.to)) throw new InputError(`There is no beat called "${exit.to}" in this arc.`);
        return rows.get(exit.to);
      });
      return to === undefined
        ? []
        : [{ to, choice: exit.choice, when: condition(`${field}.when`, beat.id, exit.when) }];
    });
    const ways = beat.ending !== undefined ? [] : exits?.length ? exits : [{ to: exits ? rows.size : row + 1 }];
    return { beat, steps: [], when: condition(`beats[${row}].when`, beat.id, beat.when), ways };
  });
  for (const step of beats)
    if (step.events.length > 0 || step.until) stops[rows.get(step.id ?? "") ?? 0].steps.push(step);

  const trigger = condition("trigger", "", arc.trigger) ?? TRUE;
  const assumed = world.start.copy();
  for (const [i, text] of (arc.assumes ?? []).entries())
    assumed.apply(outcomeOf(attempt(`assumes[${i}]`, "", () => readEffects(text, scope)) ?? [], [], assumed));
  return { id, arc, stops, trigger, entry: supposing(world, trigger, assumed) ?? assumed, problems };
}

const known = new WeakMap<Arc, { world: World; flow: Flow }>();

/** The arc must not be changed afterwards, since the answer is kept. */
export function flowOf(world: World, id: Id, arc: Arc): Flow {
  const last = known.get(arc);
  const flow = last?.world === world && last.flow.id === id ? last.flow : readFlow(world, id, arc);
  known.set(arc, { world, flow });
  return flow;
}

/** The same world, as if it started in another state. */
export const worldFrom = (world: World, start: State): World => ({ ...world, start });

/** The world as an arc finds it. */
export const worldFor = (world: World, id: Id, arc: Arc): World =>
  arc.trigger || arc.assumes ? worldFrom(world, flowOf(world, id, arc).entry) : world;

export const isPlayed = ({ when }: Stop, state: State): boolean => !when || holds(when, [], state);

/**
 * The ways that can be taken. Where the first open one is a choice, they are all the open choices, and then the first
 * other way, which is for a player who does not choose.
 */
export function openWays({ ways }: Stop, state: State): Way[] {
  const open = ways.filter(({ when }) => !when || holds(when, [], state));
  const plain = open.filter(({ choice }) => choice === undefined).slice(0, 1);
  return open[0] === plain[0] ? plain : [...open.filter(({ choice }) => choice !== undefined), ...plain];
}

/** What must hold for a way to be among those. */
export function conditionFor({ ways }: Stop, way: Way): Formula {
  const rivals = ways.slice(0, ways.indexOf(way)).filter(({ choice }) => choice === undefined);
  const closed = rivals.map(({ when = TRUE }): Formula => ({ op: "not", of: when }));
  return { op: "and", parts: [...closed, ...(way.when ? [way.when] : [])] };
}

/** Where it leads depends on the state or on the player. */
export const isFork = ({ ways }: Stop): boolean => ways.length > 1 || ways.some(({ choice, when }) => choice ?? when);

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
