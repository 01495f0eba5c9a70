/**
 * Works out facts that are defined through themselves. Such a fact holds only if a chain of reasons leads back to
 * something outside its circle. So every case starts false, and is tried again whenever one that it asked about turns true.
 */
import { getOrAdd } from "../structures/cached";
import { atomKey, type Env, FALSE, type Formula, type Predicate, type Value } from "./formula";
import { ANYTHING, type Interval } from "./intervals";
import type { Facts } from "./state";

type Could = (formula: Formula, wanted: boolean, env: Env, facts: Facts) => boolean;

/** One fact, for particular participants. */
interface Case {
  predicate: Predicate;
  args: number[];
  /** How many cases were found to hold before it. Infinity unless it holds. */
  rank: number;
  askers: Set<Case>;
}

/** The cases of one circle. With unknown facts, what could hold and what must hold are worked out apart. */
interface Table {
  cases: Map<string, Case>;
  toTry: Set<Case>;
  trying?: Case;
  /** While a case's reasons are listed, only cases of a lower rank hold, so that no reason is circular. */
  explaining?: { below: number; reached: Set<Case> };
}

/** Some facts, with what has been worked out from them so far. It is of no use once they change. */
export class Recursion implements Facts {
  private readonly tables = [new Map<unknown, Table>(), new Map<unknown, Table>()];
  private found = 0;

  private constructor(
    private readonly facts: Facts,
    private readonly couldBe: Could,
  ) {}

  static over(facts: Facts, could: Could): Recursion {
    return facts instanceof Recursion ? facts : new Recursion(facts, could);
  }

  may(predicate: Predicate, args: number[], value: boolean): boolean {
    return this.facts.may(predicate, args, value);
  }

  read(predicate: Predicate, args: number[]): Value | undefined {
    return this.facts.read(predicate, args);
  }

  interval(predicate: Predicate, args: number[]): Interval {
    return this.facts.interval?.(predicate, args) ?? ANYTHING;
  }

  private tableOf({ circle }: Predicate, wanted: boolean): Table {
    return getOrAdd(this.tables[Number(wanted)], circle, () => ({ cases: new Map(), toTry: new Set() }));
  }

  private caseOf({ cases, toTry }: Table, predicate: Predicate, args: number[]): Case {
    const key = atomKey({ predicate, args });
    let found = cases.get(key);
    if (!found) {
      cases.set(key, (found = { predicate, args, rank: Infinity, askers: new Set() }));
      toTry.add(found);
    }
    return found;
  }

  could(predicate: Predicate, args: number[], wanted: boolean): boolean {
    const table = this.tableOf(predicate, wanted);
    const asked = this.caseOf(table, predicate, args);
    if (table.trying) {
      asked.askers.add(table.trying);
      return asked.rank < Infinity === wanted;
    }
    for (const next of table.toTry) {
      if (asked.rank < Infinity) break;
      table.toTry.delete(next);
      table.trying = next;
      if (this.couldBe(next.predicate.definition ?? FALSE, wanted, [...next.args], this) !== wanted) continue;
      next.rank = this.found++;
      for (const asker of next.askers) if (asker.rank === Infinity) table.toTry.add(asker);
    }
    table.trying = undefined;
    return asked.rank < (table.explaining?.below ?? Infinity) === wanted;
  }

  /**
   * The reasons why a fact is `wanted`, which it must be. `reasonsFor` gives those for one definition. It tests
   * conditions against these facts, and comes back here for each fact of the circle that it relies on.
   */
  reasons<T>(
    predicate: Predicate,
    args: number[],
    wanted: boolean,
    reasonsFor: (definition: Formula, env: Env) => T[],
  ): T[] {
    this.could(predicate, args, wanted);
    const table = this.tableOf(predicate, wanted);
    const asked = this.caseOf(table, predicate, args);
    if (table.explaining) {
      table.explaining.reached.add(asked);
      return [];
    }
    const explaining = (table.explaining = { below: Infinity, reached: new Set([asked]) });
    const reasons: T[][] = [];
    for (const each of explaining.reached) {
      explaining.below = each.rank;
      reasons.push(reasonsFor(each.predicate.definition ?? FALSE, [...each.args]));
    }
    table.explaining = undefined;
    return reasons.flat();
  }
}
