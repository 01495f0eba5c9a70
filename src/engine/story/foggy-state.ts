import { could } from "../logic/evaluate";
import { type Env, forEachChoice, freeSlots, type Literal, OPEN, type Predicate, valuesOf } from "../logic/formula";
import type { Occurrence } from "../logic/script";
import { cellOf, type Facts, type State } from "../logic/state";
import { someCast } from "./fit";

const keyOf = (predicate: Predicate, args: number[]): string => `${predicate.index}:${cellOf(predicate, args)}`;

/** The state partway through an unfinished story, where the facts that depend on an open slot are unknown. */
export class FoggyState implements Facts {
  constructor(
    readonly known: State,
    private readonly unknown: ReadonlySet<string> = new Set(),
    /** Predicates of which nothing is known. */
    private readonly lost: ReadonlySet<Predicate> = new Set(),
  ) {}

  get isClear(): boolean {
    return this.unknown.size === 0 && this.lost.size === 0;
  }

  may(predicate: Predicate, args: number[], value: boolean): boolean {
    if (this.known.may(predicate, args, value)) return true;
    return !this.isClear && (this.lost.has(predicate) || this.unknown.has(keyOf(predicate, args)));
  }

  supposing(changes: Literal[]): FoggyState {
    return new FoggyState(this.known.copy().apply(changes), this.unknown, this.lost);
  }

  /** The state after an event, whether or not its needs hold, and the effects that are sure. */
  after({ operator, cast }: Occurrence): { state: FoggyState; effects: Literal[] } {
    const effects: Literal[] = [];
    const doubts: string[] = [];
    const lost: Predicate[] = [];
    for (const { predicate, args, value, each, when } of operator.effects) {
      const slots = [...args.filter((term) => term < 0).map((term) => ~term), ...(when ? freeSlots(when) : [])];
      const roles = [...new Set(slots)].filter((slot) => slot < operator.roles.length);
      const isOpen = roles.some((slot) => cast[slot] === OPEN);
      const consider = (env: Env): boolean => {
        forEachChoice(each, env, () => {
          if (when && !could(when, true, env, this)) return;
          const literal = { predicate, args: valuesOf(args, env), value };
          if (!isOpen && !(when && could(when, false, env, this))) effects.push(literal);
          else if (!this.known.may(predicate, literal.args, value)) doubts.push(keyOf(predicate, literal.args));
        });
        return false;
      };
      if (someCast(operator, cast, roles, consider) === undefined) lost.push(predicate);
    }
    let { unknown } = this;
    if (unknown.size + doubts.length > 0) {
      const next = new Set(unknown);
      for (const { predicate, args, value } of effects)
        if (value || predicate.single < 0) next.delete(keyOf(predicate, args));
      for (const doubt of doubts) next.add(doubt);
      unknown = next;
    }
    const state = new FoggyState(
      this.known.copy().apply(effects),
      unknown,
      lost.length > 0 ? new Set([...this.lost, ...lost]) : this.lost,
    );
    return { state, effects };
  }
}
