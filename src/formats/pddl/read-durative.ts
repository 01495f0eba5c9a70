/**
 * A durative action as one event, during which nothing else happens. Where what it does at its start matters to its
 * later conditions or effects, it gets a tree, from which the engine works out what it needs and does as a whole.
 */
import { calculate, constant } from "../../engine/logic/arithmetic";
import { printCondition } from "../../engine/logic/print";
import { readingsIn } from "../../engine/logic/readings";
import type { Amount, Condition } from "../../engine/logic/syntax";
import { type Id, lookup } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import type { Behavior, StoryEvent } from "../../engine/model/project";
import { type Expression, fail, headOf, itemsOf, operandsOf } from "./expressions";
import { asCall, CHANGES } from "./fluents";
import { type Measured, readAmount } from "./read-amounts";
import { readEffect } from "./read-effects";
import type { Symbols } from "./symbols";
import { allOf, partsOf, textsOf, type Translator } from "./translate";

const MOMENTS = ["at start", "over all", "at end"] as const;
type Moment = (typeof MOMENTS)[number];

export interface Phase {
  needs: Condition[];
  effects: Condition[];
}

export interface Durative {
  event: Id;
  place: Expression;
  /** Its start, its middle and its end. */
  phases: Phase[];
  /** Its end reads something as it was earlier. */
  looksBack: boolean;
}

function momentOf({ items = [] }: Expression): Moment | undefined {
  const words = `${items.at(0)?.word} ${items.at(1)?.word}`;
  return items.length === 3 && items[2].items ? MOMENTS.find((moment) => moment === words) : undefined;
}

const wordsIn = (expression: Expression): Expression[] => expression.items?.flatMap(wordsIn) ?? [expression];

/** The condition of a `when`, without its times. Those that were given for the start are also put in `early`. */
function untimed(test: Expression, moment: Moment, early: Expression[]): Expression {
  const own = momentOf(test);
  if (!own) return test.items ? { ...test, items: test.items.map((part) => untimed(part, moment, early)) } : test;
  const [, inner] = operandsOf(test, 2);
  if (moment === "at start" && own !== moment) fail(test, "An effect at the start cannot depend on what holds later.");
  if (own === "at start" && own !== moment) early.push(inner);
  return inner;
}

/** What a condition or an effect says of one moment, without its times. */
function partAt(moment: Moment, expression: Expression, early: Expression[]): Expression {
  const [head, ...rest] = itemsOf(expression, "a condition or an effect");
  const nothing = { ...expression, items: [] };
  const own = momentOf(expression);
  if (!head || own) return own === moment ? rest[1] : nothing;
  if (head.word === "preference") fail(expression, "Preferences (preference) are not supported.");
  if (head.word === "and") {
    const parts = rest.map((part) => partAt(moment, part, early)).filter(({ items }) => items?.length);
    return parts.length > 0 ? { ...expression, items: [head, ...parts] } : nothing;
  }
  if (head.word !== "forall" && head.word !== "when")
    fail(expression, 'In a durative action, this needs "at start", "over all" or "at end" around it.');
  const [first, body] = operandsOf(expression, 2);
  const part = partAt(moment, body, early);
  if (part.items?.length === 0) return nothing;
  return { ...expression, items: [head, head.word === "when" ? untimed(first, moment, early) : first, part] };
}

interface Bound extends Measured {
  sign: string;
  place: Expression;
}

function boundsOf(translator: Translator, constraint: Expression): Bound[] {
  const [head, ...rest] = itemsOf(constraint, "a duration");
  if (!head) return [];
  if (head.word === "and") return rest.flatMap((part) => boundsOf(translator, part));
  if (momentOf(constraint) === "at start") return boundsOf(translator, rest[1]);
  if (momentOf(constraint)) fail(constraint, "A duration that is measured at the end is not supported.");
  if (!["=", "<=", ">="].includes(head.word) || rest.at(0)?.word !== "?duration")
    fail(constraint, "Expected a duration, such as (= ?duration 5).");
  const [, place] = operandsOf(constraint, 2);
  return [{ ...readAmount(translator, place), sign: head.word, place }];
}

/** That some duration is within all the bounds, and is not negative. */
function needsOfDuration(bounds: Bound[]): Condition[] {
  const lower = [constant(0), ...bounds.filter(({ sign }) => sign !== "<=").map(({ amount }) => amount)];
  const upper = bounds.filter(({ sign }) => sign !== ">=").map(({ amount }) => amount);
  const orders = upper.flatMap((left) =>
    lower.flatMap((right): Condition[] =>
      left === right || Number(numberIn(left)) >= Number(numberIn(right))
        ? []
        : [{ op: "compare", left, sign: ">=", right }],
    ),
  );
  return [...bounds.flatMap(({ needs }) => needs), ...orders];
}

/** Undefined if it reads any function. */
function numberIn(amount: Amount): number | undefined {
  if (amount.op === "constant") return Number(amount.value);
  if (!("left" in amount)) return undefined;
  const left = numberIn(amount.left);
  const right = numberIn(amount.right);
  return left === undefined || right === undefined ? undefined : Number(calculate(amount.op, left, right));
}

/** The least that it may last, or where that is 0, the most. */
function secondsOf(symbols: Symbols, bounds: Bound[]): number | undefined {
  const varying = bounds.find(({ amount }) => numberIn(amount) === undefined);
  const known = (without: string): number[] =>
    bounds.flatMap(({ sign, amount }) => (sign === without ? [] : (numberIn(amount) ?? [])));
  const seconds = Math.max(0, ...known("<=")) || Math.min(...known(">="));
  if (varying)
    symbols.note(varying.place, "Not carried over: this duration. An event always lasts as long, whoever is in it.");
  if (seconds === Infinity || seconds < 0) return undefined;
  if (seconds > LIMITS.seconds)
    symbols.note(bounds[0].place, `This is taken as ${LIMITS.seconds}, the longest that an event lasts.`);
  return Math.min(seconds, LIMITS.seconds);
}

/** What some effects set, and with `value`, only those that they make true or make false. */
function setBy(effects: Condition[], value?: boolean): Id[] {
  return effects.flatMap((effect): Id[] => {
    if (effect.op === "atom") return value === false ? [] : [effect.fact];
    if (effect.op === "not") return value === true ? [] : setBy([effect.of]);
    if (effect.op === "compare") return value === undefined && effect.left.op === "reading" ? [effect.left.fact] : [];
    return setBy(
      effect.op === "if" ? [effect.then] : "of" in effect ? [effect.of] : "parts" in effect ? effect.parts : [],
      value,
    );
  });
}

/** The predicates and functions that an effect sets, as the file names them. */
function namesSetBy(effect: Expression): string[] {
  const [head, ...rest] = effect.items ?? [];
  if (!head) return [];
  if (CHANGES.includes(head.word)) return [head.word, ...rest.slice(0, 1).map((term) => headOf(asCall(term)))];
  if (head.word === "when" || head.word === "forall") return rest.slice(1).flatMap(namesSetBy);
  return head.word === "and" || head.word === "not" ? rest.flatMap(namesSetBy) : [head.word];
}

/** Whether its end takes back something that its start made true. */
export function lendsAnything({ phases: [start, , end] }: Pick<Durative, "phases">): boolean {
  const takenBack = setBy(end.effects, false);
  return setBy(start.effects, true).some((fact) => takenBack.includes(fact));
}

/** The conditions and amounts within some effects. */
function readBy(effects: Condition[]): Condition[] {
  return effects.flatMap((effect): Condition[] => {
    if (effect.op === "compare") return [{ ...effect, left: constant(0) }];
    if (effect.op === "if") return [effect.when, ...readBy([effect.then])];
    return readBy("of" in effect ? [effect.of] : "parts" in effect ? effect.parts : []);
  });
}

export function readDurative(
  translator: Translator,
  fields: Map<string, Expression>,
  action: Expression,
): Pick<Durative, "phases" | "looksBack"> & { parts: Pick<StoryEvent, "needs" | "effects" | "duration" | "tree"> } {
  const { symbols, fluents } = translator;
  const continuous = wordsIn(action).find(({ word }) => word === "#t");
  if (continuous) fail(continuous, "Continuous effects (#t) are not supported.");
  const given = (key: string): Expression => fields.get(key) ?? { ...action, items: [] };
  if (!fields.has(":duration")) fail(action, "A durative action needs a :duration, such as (= ?duration 5).");
  const bounds = boundsOf(translator, given(":duration"));
  const early: Expression[] = [];
  const phases = MOMENTS.map((moment): Phase => {
    translator.duration = (place) => {
      const exact = bounds.find(({ sign }) => sign === "=");
      if (!exact)
        fail(place, "A duration that the planner chooses, and that conditions or effects read, is not supported.");
      if (moment !== "at start") early.push(exact.place);
      return { amount: exact.amount, needs: [] };
    };
    const written = partAt(moment, given(":effect"), early);
    if (moment === "over all" && written.items?.length) fail(written, 'An effect happens "at start" or "at end".');
    const condition = translator.condition(partAt(moment, given(":condition"), []));
    const { effect, need } = readEffect(translator, written);
    return { needs: [...partsOf(condition), ...partsOf(need)], effects: partsOf(effect) };
  });
  const [start, middle, end] = phases;
  start.needs.push(...needsOfDuration(bounds));

  const { facts } = symbols.project;
  const changed = new Set(setBy(start.effects));
  const isAffected = (condition: Condition): boolean =>
    changed.size > 0 && readingsIn(condition).some(({ fact }) => changed.has(fact) || facts[fact].means !== undefined);
  const startWords = new Set(namesSetBy(partAt("at start", given(":effect"), [])));
  const isStale = ({ word }: Expression): boolean =>
    startWords.has(word) || (changed.size > 0 && lookup(facts, word)?.means !== undefined);
  const stale = early.find((part) => wordsIn(part).some(isStale));
  if (stale)
    fail(stale, "Reading at the end how something was before the action's own start changed it is not supported.");

  const duration = secondsOf(symbols, bounds);
  const later = [...middle.needs, ...end.needs];
  const tested = later.filter(isAffected);
  const needs = textsOf([...start.needs, ...later.filter((need) => !isAffected(need))]);
  const isInOrder = tested.length > 0 || readBy(end.effects).some(isAffected) || lendsAnything({ phases });
  const effects = end.effects.map(printCondition);
  const whole = { needs, ...(duration !== undefined && { duration }) };
  const mayChange = (word: Expression): boolean => fluents.changes(asCall(word)) || symbols.hasFact(word.word);
  const looksBack =
    early.flatMap(wordsIn).some(mayChange) || wordsIn(given(":effect")).some(({ word }) => word === "over");
  if (!isInOrder) {
    const lasting = start.effects.filter((each) => each.op !== "not" || !effects.includes(printCondition(each.of)));
    return { phases, looksBack, parts: { ...whole, effects: [...lasting.map(printCondition), ...effects] } };
  }
  const children: Behavior[] = [
    { type: "set", effect: printCondition(allOf(start.effects)) },
    ...textsOf(tested).map((test) => ({ type: "condition" as const, test })),
  ];
  return { phases, looksBack, parts: { ...whole, effects, tree: { type: "sequence", children } } };
}
