/**
 * Committing what activities do as they go. Each keeps account of how much of its sums has been committed, by itself or
 * by anything within it. So however often its level changes, it is neither counted twice nor lost.
 */
import { rounded } from "../logic/arithmetic";
import { holds, outcomeOf } from "../logic/evaluate";
import { type Literal, type Predicate, valueOf, valuesOf } from "../logic/formula";
import { allowedBy } from "../logic/intervals";
import type { Activity } from "./activity";
import type { Change, Sum } from "./breakdown";
import type { Scene } from "./scene";

/** Hears of all that activities do, so that outcomes can be estimated. `by` is what a sum has added. */
export interface Probe {
  wrote(activity: Activity, literal: Literal, by?: number): void;
  ended(activity: Activity, ms: number, isWhole: boolean): void;
}

const isOf = (sum: Sum, cast: number[], predicate: Predicate, args: number[]): boolean =>
  sum.predicate === predicate && sum.args.every((term, i) => valueOf(term, cast) === args[i]);

export class Accounts {
  probe?: Probe;

  constructor(private readonly running: Scene) {}

  /** What a number comes to with an amount added, but no more than is left of the sums of whatever began at another level. */
  private added(activity: Activity, predicate: Predicate, args: number[], amount: number): Literal {
    let by = amount;
    for (let pass = 0; pass < 2; pass++) {
      const isBooking = pass > 0;
      for (let each: Activity | undefined = activity; each; each = each.outer) {
        const { sums, treeMs } = each.breakdown;
        for (let k = 0; k < sums.length; k++) {
          if (!isOf(sums[k], each.cast, predicate, args)) continue;
          const left = sums[k].total - each.paid[k];
          if (isBooking) each.paid = each.paid.with(k, rounded(each.paid[k] + by));
          else if (each.isMixed && treeMs < Infinity && by * sums[k].total > 0)
            by = by > 0 ? Math.min(by, Math.max(0, left)) : Math.max(by, Math.min(0, left));
        }
      }
    }
    const [least, most] = allowedBy(predicate.range);
    const value = Math.max(least, Math.min(most, rounded(Number(this.running.state.read(predicate, args)) + by)));
    const literal = { predicate, args, value };
    this.probe?.wrote(activity, literal, by);
    return literal;
  }

  /** Commits an activity's sums up to a share of it. Nothing is ever taken back. */
  pay(activity: Activity, share: number): void {
    const { running } = this;
    const { cast, breakdown, controller } = activity;
    for (const [k, { predicate, args, total }] of breakdown.sums.entries()) {
      const owed = rounded(total * Math.min(1, share) - activity.paid[k]);
      const changes = owed * total > 0 ? [this.added(activity, predicate, valuesOf(args, cast), owed)] : [];
      if (changes.length > 0 && running.control.permits(controller, changes)) running.apply(changes, controller);
    }
  }

  /** What a change would set. Undefined if it would leave a range, or break what a higher controller relies on. */
  outcomeOf({ effects, fits }: Change, cast: number[], controller: Activity["controller"]): Literal[] | undefined {
    const { state, control } = this.running;
    const env = [...cast];
    const outcome = holds(fits, env, state) ? outcomeOf(effects, env, state) : undefined;
    return outcome && control.permits(controller, outcome) ? outcome : undefined;
  }

  /** False, with nothing set, if it cannot be made. */
  commit(activity: Activity, change: Change | undefined): boolean {
    const { running } = this;
    const outcome = change && this.outcomeOf(change, activity.cast, activity.controller);
    if (!outcome) return !change;
    const changes = outcome.map((literal) => {
      const { predicate, args, value } = literal;
      if (change.adds.has(predicate))
        return this.added(
          activity,
          predicate,
          args,
          rounded(Number(value) - Number(running.state.read(predicate, args))),
        );
      this.probe?.wrote(activity, literal);
      return literal;
    });
    running.apply(changes, activity.controller);
    return true;
  }
}
