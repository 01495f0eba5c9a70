import { type Env, type Predicate, type Term, valuesOf } from "../formula";
import type { GroundAtom } from "./task";

/** Numbers the atoms that grounding meets. */
export class Atoms {
  readonly list: GroundAtom[] = [];
  /** Whether each can ever be true, as far as is known so far. */
  readonly reached: boolean[] = [];
  /** Whether some event deletes it outright. */
  readonly deleted: boolean[] = [];
  private readonly ids: Map<number | string, number>[];
  private readonly longestNumericKey: number;

  constructor(
    predicates: Predicate[],
    private readonly entityCount: number,
  ) {
    this.ids = predicates.map(() => new Map());
    this.longestNumericKey = Math.floor(52 / Math.log2(Math.max(2, entityCount)));
  }

  keyOf(args: Term[], env: Env): number | string {
    if (args.length > this.longestNumericKey) return valuesOf(args, env).join();
    let key = 0;
    for (let i = 0; i < args.length; i++) key = key * this.entityCount + (args[i] >= 0 ? args[i] : env[~args[i]]);
    return key;
  }

  /** The atom's number, or -1. */
  find(predicate: Predicate, args: Term[], env: Env): number {
    return this.ids[predicate.index].get(this.keyOf(args, env)) ?? -1;
  }

  intern(predicate: Predicate, args: Term[], env: Env): number {
    const key = this.keyOf(args, env);
    let id = this.ids[predicate.index].get(key);
    if (id === undefined) {
      id = this.list.push({ predicate, args: valuesOf(args, env) }) - 1;
      this.reached.push(false);
      this.deleted.push(false);
      this.ids[predicate.index].set(key, id);
    }
    return id;
  }
}
