/**
 * Committing what tasks do. Each task keeps account of how much of its sums has been committed, by itself or by anything
 * within it. So however often its level changes, it is neither counted twice nor lost.
 */
import { type Change, staysInRange, type Write } from "./formulas";
import { argsOf, type Column } from "./layout";
import type { Levelled } from "./offer";
import type { Person, Task } from "./person";

/** Hears of all that tasks do, so that outcomes can be estimated. `tasks` runs from the outermost to the one concerned. */
export interface Probe {
  began(task: Task): void;
  wrote(tasks: Task[], write: Write): void;
  ended(task: Task, ms: number, isWhole: boolean): void;
}

export class Accounts {
  /** The things about which something has changed that another's task may have needed. -1 stands for the world. */
  readonly stirred: number[] = [];
  probe?: Probe;

  /** Adds to a cell for `tasks[depth]`, but no more than is left of the sums of any task that began at another level. */
  private add(
    { home, entity }: Person,
    tasks: Task[],
    depth: number,
    column: Column,
    cell: number,
    amount: number,
  ): void {
    let by = amount;
    for (let pass = 0; pass < 2; pass++) {
      for (let i = 0; i <= depth; i++) {
        const { offer, cast, paid, isMixed } = tasks[i];
        for (let k = 0; k < offer.sums.length; k++) {
          const sum = offer.sums[k];
          if (sum.column !== column || sum.at(cast) !== cell) continue;
          const left = sum.total - paid[k];
          if (pass === 1) paid[k] += by;
          else if (isMixed && offer.treeMs < Infinity && by * sum.total > 0)
            by = by > 0 ? Math.min(by, Math.max(0, left)) : Math.max(by, Math.min(0, left));
        }
      }
    }
    const before = home.amountAt(column, cell);
    const after = before + by;
    home.write(column, cell, after);
    const { least, most } = column;
    if (
      cell >= 0 &&
      ((after <= least && before > least) || (after >= most && before < most)) &&
      home.layout.needed.has(column)
    )
      this.stir(argsOf(column, cell), entity);
    this.probe?.wrote(tasks.slice(0, depth + 1), { column, cell, by, isAbsolute: false });
  }

  private stir(args: number[], actor: number): void {
    if (args[0] !== actor || args.length > 1) this.stirred.push(args.at(0) ?? -1);
  }

  /** Commits a task's sums up to a share of it. Nothing is ever taken back. */
  pay(person: Person, tasks: Task[], depth: number, share: number): void {
    const { offer, cast, paid } = tasks[depth];
    for (let k = 0; k < offer.sums.length; k++) {
      const { column, at, total } = offer.sums[k];
      const owed = total * Math.min(1, share) - paid[k];
      if (owed * total > 0) this.add(person, tasks, depth, column, at(cast), owed);
    }
  }

  /** The changes all read the state before them. Deletes apply first. False, with none made, if one would leave its range. */
  commit(person: Person, tasks: Task[], depth: number, changes: Change | Levelled<Change>[]): boolean {
    const { home } = person;
    const { cast } = tasks[depth];
    const writes: Write[] = [];
    if (typeof changes === "function") changes(home, cast, writes);
    else for (const { level, of } of changes) if (level === 1 || level <= home.levelAt(cast[0])) of(home, cast, writes);
    if (!staysInRange(home, writes)) return false;
    for (const write of writes) if ("predicate" in write && write.value === false) home.set(write);
    for (const write of writes) {
      if ("column" in write && !write.isAbsolute) {
        this.add(person, tasks, depth, write.column, write.cell, write.by);
        continue;
      }
      if ("column" in write) home.write(write.column, write.cell, write.by);
      else if (write.value !== false) home.set(write);
      if (home.layout.needed.has("column" in write ? write.column : write.predicate))
        this.stir("column" in write ? argsOf(write.column, write.cell) : write.args, person.entity);
      this.probe?.wrote(tasks.slice(0, depth + 1), write);
    }
    return true;
  }
}
