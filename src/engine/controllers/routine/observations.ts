/** What affordances are seen to do when their trees run, and how that compares with what is written of them as one step. */
import { clausesOf } from "../../detail/operators-at";
import { constant } from "../../logic/arithmetic";
import type { Literal } from "../../logic/formula";
import { tryParsing } from "../../logic/parse";
import { printCondition } from "../../logic/print";
import { effectFor, relativeChangeOf } from "../../logic/relative-change";
import { statementOf } from "../../logic/start";
import type { Reading } from "../../logic/syntax";
import type { Operator } from "../../logic/world";
import { rangeOf } from "../../model/facts";
import { lookup, type Table } from "../../model/ids";
import type { Affordance, Fact } from "../../model/project";
import type { Probe } from "../../world/accounts";
import type { Activity } from "../../world/activity";

export interface Estimate {
  /** How many times it was seen, and how many of those ran to their end. */
  runs: number;
  whole: number;
  /** Seconds. Where most runs were cut short, it is the written duration, and the amounts are what that would give. */
  duration: number;
  /** What numbers gain, by their readings as they are written. */
  sums: Record<string, number>;
  /** What else it nearly always leaves so. */
  outcome: string[];
}

/** Further off than this, what is written has drifted. */
export const TOLERANCE = 0.1;
const NEARLY_ALWAYS = 0.9;

interface Tally {
  sums: Map<string, number>;
  /** By what was set: the last effect on it. */
  last: Map<string, string>;
}

interface Totals {
  runs: number;
  whole: number;
  ms: number;
  wholeMs: number;
  sums: Map<string, number>;
  outcomes: Map<string, number>;
}

const bump = <Key>(counts: Map<Key, number>, key: Key, by: number): unknown =>
  counts.set(key, (counts.get(key) ?? 0) + by);
const nameOf = (reading: Reading): string => printCondition({ op: "atom", fact: reading.fact, args: reading.args });
const rounded = (value: number): number => Number(value.toPrecision(3));

export class Observations implements Probe {
  private readonly tallies = new WeakMap<Activity, Tally>();
  private readonly totals = new Map<Operator, Totals>();

  /** An activity can only be credited with what can be said in its own roles. */
  wrote(inner: Activity, { predicate, args: entities, value }: Literal, by?: number): void {
    for (let activity: Activity | undefined = inner; activity; activity = activity.outer) {
      const { operator, cast } = activity;
      const args = entities.flatMap((entity) => operator.roles[cast.indexOf(entity)]?.id ?? []);
      if (args.length < entities.length) continue;
      const tally = this.tallies.get(activity) ?? { sums: new Map(), last: new Map() };
      this.tallies.set(activity, tally);
      const reading = { fact: predicate.id, args };
      const name: string = nameOf(reading);
      if (by === undefined) {
        tally.sums.delete(name);
        tally.last.set(
          name,
          printCondition(statementOf({ ...reading, value: typeof value === "number" ? rounded(value) : value })),
        );
      } else if (!tally.last.has(name)) bump(tally.sums, name, by);
      else tally.last.set(name, "");
    }
  }

  ended(activity: Activity, ms: number, isWhole: boolean): void {
    if (activity.isMixed || activity.phase !== "open" || !activity.choice) return;
    const totals = this.totals.get(activity.operator) ?? {
      runs: 0,
      whole: 0,
      ms: 0,
      wholeMs: 0,
      sums: new Map(),
      outcomes: new Map(),
    };
    this.totals.set(activity.operator, totals);
    const { sums = [], last = [] } = this.tallies.get(activity) ?? {};
    totals.runs++;
    totals.ms += ms;
    for (const [name, by] of sums) bump(totals.sums, name, by);
    if (!isWhole) return;
    totals.whole++;
    totals.wholeMs += ms;
    for (const [, effect] of last) if (effect) bump(totals.outcomes, effect, 1);
  }

  /** By the affordance's id. */
  get estimates(): Record<string, Estimate> {
    const entries = [...this.totals].map(
      ([offer, { runs, whole, ms, wholeMs, sums, outcomes }]): [string, Estimate] => {
        const length = whole * 2 >= runs ? wholeMs / whole : offer.ms;
        const amounts = [...sums].map(([name, by]) => [name, rounded(ms > 0 ? (by / ms) * length : by / runs)]);
        const outcome = [...outcomes].flatMap(([effect, count]) => (count >= whole * NEARLY_ALWAYS ? effect : []));
        return [
          offer.id,
          {
            runs,
            whole,
            duration: rounded(length / 1000),
            sums: Object.fromEntries(amounts.filter(([, by]) => by !== 0)),
            outcome,
          },
        ];
      },
    );
    return Object.fromEntries(entries);
  }
}

/** Where a number has an end on that side, its sum stops there, so that the step can always be made. */
export function effectsOf({ sums, outcome }: Estimate, facts: Table<Fact>): string[] {
  const changes = Object.entries(sums).map(([name, by]) => {
    const reading = tryParsing(name);
    if (reading?.op !== "atom") return name;
    const change = { amount: constant(Math.abs(by)), sign: by < 0 ? -1 : 1, stops: true } as const;
    return printCondition(effectFor({ ...reading, op: "reading" }, change, rangeOf(lookup(facts, reading.fact)) ?? {}));
  });
  return [...changes, ...outcome];
}

export interface Comparison {
  what: string;
  /** Seconds, an amount, or whether it comes about. */
  written: number | boolean;
  seen: number | boolean;
  hasDrifted: boolean;
}

const differs = (a: number, b: number): boolean => Math.abs(a - b) > TOLERANCE * Math.abs(b);

/** The duration comes first. An amount is judged by how fast it builds up. */
export function compare({ duration = 0, atomic }: Affordance, estimate: Estimate, facts: Table<Fact>): Comparison[] {
  const sums = new Map<string, number>();
  const outcome = new Set<string>();
  for (const effect of (atomic?.effects ?? []).flatMap(clausesOf).flatMap((text) => tryParsing(text) ?? [])) {
    const reading = effect.op === "compare" && effect.left.op === "reading" ? effect.left : undefined;
    const range = reading && rangeOf(lookup(facts, reading.fact));
    const change = range && effect.op === "compare" ? relativeChangeOf(effect, range) : undefined;
    if (reading && change?.amount.op === "constant")
      bump(sums, nameOf(reading), change.sign * Number(change.amount.value));
    else outcome.add(printCondition(effect));
  }
  const scale = duration > 0 && estimate.duration > 0 ? duration / estimate.duration : 1;
  return [
    { what: "duration", written: duration, seen: estimate.duration, hasDrifted: differs(duration, estimate.duration) },
    ...[...new Set([...sums.keys(), ...Object.keys(estimate.sums)])].map((what) => {
      const written = sums.get(what) ?? 0;
      const seen = Object.hasOwn(estimate.sums, what) ? estimate.sums[what] : 0;
      return { what, written, seen, hasDrifted: differs(written, seen * scale) };
    }),
    ...[...new Set([...outcome, ...estimate.outcome])].map((what) => {
      const written = outcome.has(what);
      const seen = estimate.outcome.includes(what);
      return { what, written, seen, hasDrifted: written !== seen && estimate.whole > 0 };
    }),
  ];
}
