/**
 * Counters, compiled to plain facts so that every planner understands them.
 *
 * "At least 300" is one fact, so the usual test is a single atom, and a relaxed plan sees that earning comes before
 * paying. A change is one conditional effect for each mark. One that would leave the bounds cannot happen.
 */
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import type { Fact, Range } from "../model/project";
import {
  type Count,
  type Counter,
  type Effect,
  FALSE,
  type Formula,
  type Predicate,
  type Tally,
  TRUE,
} from "./formula";
import { allOf, anyOf, not } from "./simplify";
import type { State } from "./state";

export const AMOUNT = "{amount}";

export const sentenceWith = ({ sentence }: Fact, amount: string): string =>
  sentence.includes(AMOUNT) ? sentence.replace(AMOUNT, amount) : `${sentence}: ${amount}`;

/** Its marks are numbered from the index of `predicate`, which they stand in for. */
export function counterOf({ index, id, fact, domains }: Predicate, { least, most, step = 1 }: Range): Counter {
  const steps = (most - least) / step;
  if (steps <= 0) throw new InputError("Its most must be above its least.");
  if (!Number.isInteger(steps)) throw new InputError(`Steps of ${step} do not lead from ${least} to ${most}.`);
  if (steps > LIMITS.counterSteps) {
    throw new InputError(
      `A counter may have at most ${LIMITS.counterSteps} steps, and this has ${steps}. Make them larger.`,
    );
  }
  const counter: Counter = { id, fact, domains, least, most, step, marks: [] };
  counter.marks = valuesOf(counter)
    .slice(1)
    .map((value, i) => ({
      index: index + i,
      id: `${id}-at-least-${value}`,
      fact: {
        sentence: sentenceWith(fact, `at least ${value}`),
        opposite: sentenceWith(fact, `less than ${value}`),
        roles: fact.roles,
      },
      domains,
      single: -1,
      changes: false,
      mark: { counter, value },
    }));
  return counter;
}

function valuesOf({ least, most, step }: Counter): number[] {
  return Array.from({ length: (most - least) / step + 1 }, (_, i) => least + i * step);
}

export function valueIn(state: State, { marks, least }: Counter, args: number[]): number {
  return marks.findLast((mark) => state.has(mark, args))?.mark?.value ?? least;
}

function atLeast({ counter: { least, most, step, marks }, args }: Tally, value: number): Formula {
  if (value <= least || value > most) return value <= least ? TRUE : FALSE;
  return { op: "atom", predicate: marks[Math.ceil((value - least) / step) - 1], args };
}

/** That `left` is at least `right` plus `more`. */
function exceeds(left: Tally, right: Count["amount"], more: number): Formula {
  if (typeof right === "number") return atLeast(left, right + more);
  return allOf(
    valuesOf(right.counter).map((value) => anyOf([not(atLeast(right, value)), atLeast(left, value + more)])),
  );
}

const exactly = (left: Tally, right: Count["amount"]): Formula =>
  allOf([exceeds(left, right, 0), not(exceeds(left, right, 1))]);

export function comparisonOf(count: Count): Formula {
  const { sign, amount } = count;
  if (sign === "+=" || sign === "-=") throw new InputError(`"${sign}" changes a counter, so it belongs in an effect.`);
  const isEquality = sign === "=" || sign === "!=";
  const positive = isEquality ? exactly(count, amount) : exceeds(count, amount, sign === ">" || sign === "<=" ? 1 : 0);
  const formula = sign === "!=" || sign.startsWith("<") ? not(positive) : positive;
  const speaksForItself = !isEquality && typeof amount === "number" && positive.op === "atom";
  return speaksForItself ? formula : { op: "or", parts: [formula], count };
}

/** The amounts that a change may have, each with the condition for it. */
function amountsOf({ counter, sign, amount }: Count): [number, Formula][] {
  const isFixed = typeof amount === "number";
  if (!isFixed && counter.marks.length * amount.counter.marks.length > LIMITS.counterPairs) {
    throw new InputError(`"${counter.id}" and "${amount.counter.id}" have too many steps to change one by the other.`);
  }
  const values = isFixed ? [amount] : valuesOf(amount.counter);
  const stray = values.find((value) => (value - (sign === "=" ? counter.least : 0)) % counter.step !== 0);
  if (stray !== undefined)
    throw new InputError(`"${counter.id}" goes in steps of ${counter.step}, and ${stray} is not one of them.`);
  if (isFixed && sign === "=" && (amount < counter.least || amount > counter.most)) {
    throw new InputError(`"${counter.id}" stays between ${counter.least} and ${counter.most}.`);
  }
  return values.map((value) => [value, isFixed ? TRUE : exactly(amount, value)]);
}

export function changeOf(count: Count, { each, when }: Pick<Effect, "each" | "when">): Effect[] {
  const { counter, args, sign, amount } = count;
  if (sign !== "=" && sign !== "+=" && sign !== "-=")
    throw new InputError('A counter is changed with "+=", "-=" or "=".');
  const amounts = amountsOf(count);
  /** That the counter will be at least `mark` afterwards. */
  const reaches = (mark: number, by: number): Formula =>
    sign === "=" ? (by >= mark ? TRUE : FALSE) : atLeast(count, sign === "+=" ? mark - by : mark + by);
  const fits = anyOf(
    amounts.map(([by, isThat]) => allOf([isThat, reaches(counter.least, by), not(reaches(counter.most + 1, by))])),
  );
  const told: Count | undefined =
    sign === "-=" && counter.least === 0 && typeof amount !== "number" ? { ...count, sign: ">=" } : undefined;
  const change = { ...count, when, possible: told ? { op: "or" as const, parts: [fits], count: told } : fits };
  return valuesOf(counter)
    .slice(1)
    .flatMap((mark, i) =>
      [true, false].flatMap((value): Effect[] => {
        const ways = amounts
          .filter(([by]) => sign === "=" || (by !== 0 && (by > 0 === (sign === "+=")) === value))
          .map(([by, isThat]) => allOf([isThat, value ? reaches(mark, by) : not(reaches(mark, by))]));
        const guard = allOf([when ?? TRUE, anyOf(ways)]);
        return guard === FALSE
          ? []
          : [{ predicate: counter.marks[i], args, value, each, when: guard === TRUE ? undefined : guard, change }];
      }),
    );
}

/** That no counter would be taken out of its bounds. */
export function withinBounds(effects: Effect[]): Formula {
  if (!effects.some(({ change }) => change)) return TRUE;
  const changes = new Map(effects.flatMap(({ change, each }) => (change ? [[change, each] as const] : [])));
  return allOf(
    [...changes].map(([{ when = TRUE, possible }, each]) =>
      each.reduceRight<Formula>(
        (of, variable) => (of === TRUE ? of : { op: "every", ...variable, of }),
        anyOf([not(when), possible]),
      ),
    ),
  );
}
