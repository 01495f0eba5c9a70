import type { Predicate } from "../../logic/formula";
import { cellOf } from "../../logic/state";
import { getOrAdd } from "../../structures/cached";

/** Notes about cells, by patterns in which OPEN stands for anything. */
export class Patterns<T> {
  private readonly exact: Map<number | string, T>[] = [];
  private readonly loose: Map<string, { args: number[]; note: T }>[] = [];

  private isExact = ({ single }: Predicate, args: number[]): boolean =>
    args.every((arg, i) => arg >= 0 || i === single);

  /** The one that the pattern has already, or else `note`. */
  add(predicate: Predicate, args: number[], note: T): T {
    if (this.isExact(predicate, args)) {
      const notes = (this.exact[predicate.index] ??= new Map());
      return getOrAdd(notes, cellOf(predicate, args), () => note);
    }
    const notes = (this.loose[predicate.index] ??= new Map());
    return getOrAdd(notes, args.join(), () => ({ args, note })).note;
  }

  /** Those of every pattern that may share a cell with this one. */
  matching(predicate: Predicate, args: number[]): T[] {
    const exact = this.exact[predicate.index];
    const own = this.isExact(predicate, args) ? [exact?.get(cellOf(predicate, args))] : [...(exact?.values() ?? [])];
    const found: T[] = own.filter((note) => note !== undefined);
    for (const other of this.loose[predicate.index]?.values() ?? [])
      if (other.args.every((arg, i) => arg < 0 || args[i] < 0 || arg === args[i] || i === predicate.single))
        found.push(other.note);
    return found;
  }
}
