import { LayeredMap } from "../structures/layered-map";
import { pairKey } from "../structures/pair-key";
import type { Effect, Env, Literal, Predicate, Value } from "./formula";
import type { Interval } from "./intervals";

/** What conditions are tested against. Where a fact is unknown, it may be true and it may be false. */
export interface Facts {
  may(predicate: Predicate, args: number[], value: boolean): boolean;
  /** Undefined where it is unknown, and a comparison could then come out either way. */
  read(predicate: Predicate, args: number[]): Value | undefined;
  /** Narrows that, for a number that is unknown. */
  interval?(predicate: Predicate, args: number[]): Interval;
  /** As a State has it, where that is known. */
  occupant?(predicate: Predicate, args: number[]): number[] | undefined;
}

/** An event in one cast. */
interface Deed {
  operator: { effects: Effect[] };
  cast: Env;
}

/** What follows from the events that led to a state: beliefs and reactions. */
export interface Memory {
  beliefsIn(state: State): Required<Pick<Facts, "may" | "occupant">> & Pick<State, "read">;
  happen(state: State, deed: Deed, outcome: Literal[]): void;
}

type Cell = number | string;

/** Where an atom is kept. All the values of a single-valued fact share a cell, so that one displaces another. */
export function cellOf({ single }: Predicate, args: number[]): Cell {
  const count = args.length - (single < 0 ? 0 : 1);
  if (count > 2) return args.filter((_, i) => i !== single).join();
  const first = count === 0 ? 0 : args[single === 0 ? 1 : 0];
  return count < 2 ? first : pairKey(first, args[single === 0 || single === 1 ? 2 : 1]);
}

/**
 * The facts that hold, in one table for each predicate, keyed by the objects concerned, so new objects and new
 * predicates need no room made for them. A copy shares each table with its original until one of them writes to it.
 */
export class State implements Facts {
  memory?: Memory;
  private tables: (LayeredMap<Cell, number[]> | undefined)[] = [];
  /** Only the values that are not their initial ones. */
  private values: (LayeredMap<Cell, { args: number[]; value: Value }> | undefined)[] = [];
  private owned: boolean[] = [];

  has(predicate: Predicate, args: number[]): boolean {
    if (predicate.believed) return this.memory?.beliefsIn(this).may(predicate, args, true) ?? false;
    const row = this.tables[predicate.index]?.get(cellOf(predicate, args));
    return row !== undefined && (predicate.single < 0 || row[predicate.single] === args[predicate.single]);
  }

  may(predicate: Predicate, args: number[], value: boolean): boolean {
    return this.has(predicate, args) === value;
  }

  read(predicate: Predicate, args: number[]): Value {
    if (predicate.believed && this.memory) return this.memory.beliefsIn(this).read(predicate, args);
    return this.values[predicate.index]?.get(cellOf(predicate, args))?.value ?? predicate.range?.initial ?? 0;
  }

  /** Whether a fact holds, or what a value is. */
  valueAt(predicate: Predicate, args: number[]): Literal["value"] {
    return predicate.range ? this.read(predicate, args) : this.has(predicate, args);
  }

  /** The atom that holds in the same cell: for a single-valued fact, the one with the present value. */
  occupant(predicate: Predicate, args: number[]): number[] | undefined {
    if (predicate.believed) return this.memory?.beliefsIn(this).occupant(predicate, args);
    return this.tables[predicate.index]?.get(cellOf(predicate, args));
  }

  /** The participants for which a fact holds, or for which a value is not its initial one. */
  rows({ index, range }: Predicate): Iterable<number[]> {
    if (range) return Array.from(this.values[index]?.values() ?? [], ({ args }) => args);
    return this.tables[index]?.values() ?? [];
  }

  private toWrite<Row>(tables: (LayeredMap<Cell, Row> | undefined)[], index: number): LayeredMap<Cell, Row> {
    const shared = tables[index];
    const table = shared && this.owned[index] ? shared : (shared?.copy() ?? new LayeredMap<Cell, Row>());
    this.owned[index] = true;
    return (tables[index] = table);
  }

  set({ predicate, args, value }: Literal): void {
    if (predicate.believed ?? this.valueAt(predicate, args) === value) return;
    const { index, range } = predicate;
    const cell = cellOf(predicate, args);
    if (value === true) this.toWrite(this.tables, index).set(cell, args);
    else if (value === false) this.toWrite(this.tables, index).delete(cell);
    else if (value === range?.initial) this.toWrite(this.values, index).delete(cell);
    else this.toWrite(this.values, index).set(cell, { args, value });
  }

  /** Deletes first, then adds. */
  apply(effects: Literal[]): this {
    for (const effect of effects) if (effect.value === false) this.set(effect);
    for (const effect of effects) if (effect.value !== false) this.set(effect);
    return this;
  }

  /** Applies an event's outcome, and then the reactions to it. Its witnesses remember it. */
  happen(deed: Deed, outcome: Literal[]): this {
    if (this.memory) this.memory.happen(this, deed, outcome);
    else this.apply(outcome);
    return this;
  }

  copy(): State {
    const copy = new State();
    copy.memory = this.memory;
    copy.tables = this.tables.slice();
    copy.values = this.values.slice();
    this.owned = [];
    return copy;
  }

  /** Itself, unless it works some of its facts out as they are read. */
  protected inTables(): State {
    return this;
  }

  /** What is true here and was not in `earlier`, and the reverse, and each value that differs as it is here. */
  changesSince(earlier: State, predicates: Predicate[]): Literal[] {
    const before = earlier.inTables();
    const changes: Literal[] = [];
    for (const predicate of predicates) {
      if (predicate.range) this.addChangedValues(before, predicate, changes);
      const mine = this.tables[predicate.index];
      const theirs = before.tables[predicate.index];
      if (mine === theirs) continue;
      for (const args of mine?.valuesBeside(theirs) ?? []) {
        if (!before.has(predicate, args)) changes.push({ predicate, args, value: true });
      }
      for (const args of theirs?.valuesBeside(mine) ?? []) {
        if (!this.has(predicate, args)) changes.push({ predicate, args, value: false });
      }
    }
    return changes;
  }

  private addChangedValues(before: State, predicate: Predicate, changes: Literal[]): void {
    const mine = this.values[predicate.index];
    const theirs = before.values[predicate.index];
    if (mine === theirs) return;
    for (const { args, value } of mine?.valuesBeside(theirs) ?? [])
      if (before.read(predicate, args) !== value) changes.push({ predicate, args, value });
    for (const { args } of theirs?.valuesBeside(mine) ?? [])
      if (!mine?.get(cellOf(predicate, args))) changes.push({ predicate, args, value: this.read(predicate, args) });
  }
}
