/** An event that happens many times in a row, as one operator: "works 900 times". */
import { InputError } from "../model/problem";
import { cached, getOrAdd } from "../structures/cached";
import { constant } from "./arithmetic";
import { dependingOn, type Expression, factsIn, type Formula, type Predicate, TRUE } from "./formula";
import { Regression, type Write } from "./regress";
import type { ScriptBeat } from "./script";
import { operation } from "./simplify";
import type { Operator } from "./world";

/** Beyond the roles and variables of any event. */
const SPARE_SLOTS = 20_000;

const reads = (formula: Formula, predicates: Set<Predicate>): boolean =>
  [...factsIn([formula])].some((predicate) => predicates.has(predicate));

/** Whether it holds all the way between two states in which it holds, while the `moving` values change evenly. */
function holdsBetween(need: Formula, moving: Set<Predicate>): boolean {
  const isSteady = (part: Expression): boolean => !reads(dependingOn(part), moving);
  function isLinear(part: Expression): boolean {
    if (part.op === "value" || isSteady(part)) return true;
    if (part.op === "+" || part.op === "-") return isLinear(part.left) && isLinear(part.right);
    if (part.op !== "*") return false;
    return isSteady(part.left) ? isLinear(part.right) : isLinear(part.left) && isSteady(part.right);
  }
  if (!reads(need, moving)) return true;
  if (need.op === "every") return holdsBetween(need.of, moving);
  if (need.op === "and") return need.parts.every((part) => holdsBetween(part, moving));
  if (need.op === "compare") return need.sign !== "!=" && isLinear(need.left) && isLinear(need.right);
  const varying = need.op === "or" ? need.parts.filter((part) => reads(part, moving)) : [];
  return varying.length === 1 && holdsBetween(varying[0], moving);
}

const movedBy = ({ effects }: Operator): Set<Predicate> =>
  new Set(effects.flatMap(({ predicate, change }) => (change && change.sign !== "=" ? predicate : [])));

/** Whether it does the same each time, so that any number of times can be worked out at once. */
export function canRepeat(operator: Operator): boolean {
  const { effects, needs, repeats } = operator;
  const written = new Set(effects.map(({ predicate }) => predicate));
  const moving = movedBy(operator);
  const isEven = effects.every(({ predicate, when = TRUE, change }) => {
    if (reads(when, written) || (change && reads(dependingOn(change.amount), written))) return false;
    return !moving.has(predicate) || (change?.sign !== "=" && predicate.range?.type === "number");
  });
  return !repeats && isEven && needs.every((need) => holdsBetween(need, moving));
}

function effectsAfter({ effects }: Operator, times: number): Write[] {
  const writes = effects.map(({ change, ...effect }) => ({
    ...effect,
    change:
      change && change.sign !== "=" ? { ...change, amount: operation("*", change.amount, constant(times)) } : change,
    batch: 0,
  }));
  return [...writes.filter(({ value }) => !value), ...writes.filter(({ value }) => value)];
}

function seriesOf(once: Operator, times: number): Operator {
  if (!canRepeat(once))
    throw new InputError(`“${once.event.label}” does not do the same each time, so each time needs a card of its own.`);
  const regression = new Regression(once, { next: SPARE_SLOTS });
  const needsAfter = (count: number): Formula[] =>
    once.needs.map((need) => regression.before(need, true, effectsAfter(once, count)));
  // The first time may also set things outright, so the even stretch begins after it.
  const isSteady = once.effects.every(({ change }) => change && change.sign !== "=");
  const needs = [...once.needs, ...(isSteady || times === 2 ? [] : needsAfter(1)), ...needsAfter(times - 1)];
  return {
    ...once,
    needs: [...new Set(needs)].filter((need) => need !== TRUE),
    effects: effectsAfter(once, times).map(({ batch, ...effect }) => effect),
    routine: once.routine && { type: "loop", until: times, child: once.routine },
    cost: once.cost * times,
    ms: once.ms * times,
    repeats: { once, times },
  };
}

const knownOf = cached<Operator, Map<number, Operator>>(() => new Map());

/** Throws an InputError for an event that cannot be repeated as one. */
export const repeated = (once: Operator, times = 1): Operator =>
  times === 1 ? once : getOrAdd(knownOf(once), times, () => seriesOf(once, times));

/** The events that one stands for, in order. */
export function oneByOne<T extends { operator: Operator }>(event: T): T[] {
  const { repeats } = event.operator;
  return repeats ? Array<T>(repeats.times).fill({ ...event, operator: repeats.once }) : [event];
}

/** The beats with each series written out. What shares a beat with one happens beside its last event. */
export function writtenOut(beats: ScriptBeat[]): ScriptBeat[] {
  return beats.flatMap((beat) => {
    if (!beat.events.some(({ operator }) => operator.repeats)) return [beat];
    const series = beat.events.map(oneByOne);
    const earlier = series.flatMap((events) => events.slice(1)).map((event) => ({ id: beat.id, events: [event] }));
    return [...earlier, { ...beat, events: series.map(([event]) => event) }];
  });
}
