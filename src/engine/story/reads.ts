/** The facts that the parts of an arc read. */
import { factsIn, type Formula, type Predicate } from "../logic/formula";
import { eventsIn, type ScriptBeat } from "../logic/script";
import { cached, getOrAdd } from "../structures/cached";
import { type Flow, rowsAfter } from "./flow";

/** What decides whether some beats can be played, and what they do. */
export function conditionsIn(beats: ScriptBeat[]): Formula[] {
  const operators = new Set(eventsIn(beats).map(({ operator }) => operator));
  return [
    ...[...operators].flatMap(({ needs, effects, restraints }) => [
      ...needs,
      ...[...effects, ...restraints].flatMap(({ when }) => when ?? []),
    ]),
    ...beats.flatMap(({ until }) => until ?? []),
  ];
}

export const stepsAt = ({ stops }: Flow, rows: number[]): ScriptBeat[] =>
  rows.flatMap((row) => [...stops[row].steps, ...stops[row].ways.flatMap((way) => way.steps)]);

/** The conditions of some beats and of their ways on. */
export const turnsAt = ({ stops }: Flow, rows = [...stops.keys()]): Formula[] =>
  rows.flatMap((row) => [stops[row], ...stops[row].ways].flatMap(({ when }) => when ?? []));

/** By row, and with Infinity for the whole arc. */
const knownOf = cached<Flow, Map<number, Set<Predicate>>>(() => new Map());

/** By the ways on from a row, and by all that can come after it. */
export const factsReadAfter = (flow: Flow, row: number): Set<Predicate> =>
  getOrAdd(knownOf(flow), row, () => {
    const ways = flow.stops[row]?.ways ?? [];
    const rows = [
      ...rowsAfter(
        flow,
        ways.map(({ to }) => to),
      ),
    ];
    return factsIn([
      ...ways.flatMap(({ when }) => when ?? []),
      ...turnsAt(flow, rows),
      ...conditionsIn(stepsAt(flow, rows)),
    ]);
  });

/** By any of it. What an event sets decides whether it is already achieved, and whether it can share a beat, so that counts. */
export const factsReadBy = (flow: Flow): Set<Predicate> =>
  getOrAdd(knownOf(flow), Infinity, () => {
    const steps = stepsAt(flow, [...flow.stops.keys()]);
    const read = factsIn([
      ...turnsAt(flow),
      ...conditionsIn(steps),
      ...flow.world.invariants.map(({ formula }) => formula),
    ]);
    for (const { operator } of eventsIn(steps)) for (const { predicate } of operator.effects) read.add(predicate);
    return read;
  });
