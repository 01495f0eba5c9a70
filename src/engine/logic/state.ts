import { LayeredMap } from "../structures/layered-map";
import { pairKey } from "../structures/pair-key";
import type { Literal, Predicate } from "./formula";

/** What conditions are tested against. Where a fact is unknown, it may be true and it may be false. */
export interface Facts {
  may(predicate: Predicate, args: number[], value: boolean): boolean;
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
  private tables: (LayeredMap<Cell, number[]> | undefined)[] = [];
  private owned: boolean[] = [];

  has(predicate: Predicate, args: number[]): boolean {
    const row = this.tables[predicate.index]?.get(cellOf(predicate, args));
    return row !== undefined && (predicate.single < 0 || row[predicate.single] === args[predicate.single]);
  }

  may(predicate: Predicate, args: number[], value: boolean): boolean {
    return this.has(predicate, args) === value;
  }

  /** The atom that holds in the same cell: for a single-valued fact, the one with the present value. */
  occupant(predicate: Predicate, args: number[]): number[] | undefined {
    return this.tables[predicate.index]?.get(cellOf(predicate, args));
  }

  rows(predicate: Predicate): Iterable<number[]> {
    return this.tables[predicate.index]?.values() ?? [];
  }

  set({ predicate, args, value }: Literal): void {
    if (this.has(predicate, args) === value) return;
    const shared = this.tables[predicate.index];
    const table = shared && this.owned[predicate.index] ? shared : (shared?.copy() ?? new LayeredMap<Cell, number[]>());
    this.tables[predicate.index] = table;
    this.owned[predicate.index] = true;
    if (value) table.set(cellOf(predicate, args), args);
    else table.delete(cellOf(predicate, args));
  }

  /** Deletes first, then adds. */
  apply(effects: Literal[]): this {
    for (const effect of effects) if (!effect.value) this.set(effect);
    for (const effect of effects) if (effect.value) this.set(effect);
    return this;
  }

  copy(): State {
    const copy = new State();
    copy.tables = this.tables.slice();
    this.owned = [];
    return copy;
  }

  /** What is true here and was not in `before`, and the reverse. */
  changesSince(before: State, predicates: Predicate[]): Literal[] {
    const changes: Literal[] = [];
    for (const predicate of predicates) {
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
}
