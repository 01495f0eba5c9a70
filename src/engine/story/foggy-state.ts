import { could, outcomeOf } from "../logic/evaluate";
import {
  atomKey,
  dependingOn,
  type Effect,
  type Env,
  forEachChoice,
  freeSlots,
  type Literal,
  OPEN,
  type Predicate,
  type Value,
  valuesOf,
} from "../logic/formula";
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

  read(predicate: Predicate, args: number[]): Value | undefined {
    const isUnknown = !this.isClear && (this.lost.has(predicate) || this.unknown.has(keyOf(predicate, args)));
    return isUnknown ? undefined : this.known.read(predicate, args);
  }

  supposing(changes: Literal[]): FoggyState {
    return new FoggyState(this.known.copy().apply(changes), this.unknown, this.lost);
  }

  /** The state after an event, whether or not its needs hold, and the effects that are sure. */
  after({ operator, cast }: Occurrence): { state: FoggyState; effects: Literal[] } {
    const effects: Literal[] = [];
    const doubts: string[] = [];
    const lost: Predicate[] = [];
    const changes: Effect[] = [];
    const changed: Literal[] = [];
    for (const effect of operator.effects) {
      const { predicate, args, value, each, when, change } = effect;
      const slots = [
        ...args.filter((term) => term < 0).map((term) => ~term),
        ...(when ? freeSlots(when) : []),
        ...(change ? freeSlots(dependingOn(change.amount)) : []),
      ];
      const roles = [...new Set(slots)].filter((slot) => slot < operator.roles.length);
      const isOpen = roles.some((slot) => cast[slot] === OPEN);
      if (change && !isOpen) changes.push(effect);
      const consider = (env: Env): boolean => {
        forEachChoice(each, env, () => {
          if (when && !could(when, true, env, this)) return;
          const literal = { predicate, args: valuesOf(args, env), value };
          if (!isOpen && !(when && could(when, false, env, this))) (change ? changed : effects).push(literal);
          else if (change || !this.known.may(predicate, literal.args, value))
            doubts.push(keyOf(predicate, literal.args));
        });
        return false;
      };
      if (someCast(operator, cast, roles, consider) === undefined) lost.push(predicate);
    }
    const results = new Map(outcomeOf(changes, [...cast], this).map((literal) => [atomKey(literal), literal]));
    for (const literal of changed)
      if (!results.has(atomKey(literal))) doubts.push(keyOf(literal.predicate, literal.args));
    effects.push(...[...results.values()].filter(({ predicate, args }) => !doubts.includes(keyOf(predicate, args))));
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
