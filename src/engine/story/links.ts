/** Causal links: which earlier event gave each event what it needs. */
import { holds, supportOf } from "../logic/evaluate";
import {
  atomKey,
  dependingOn,
  type Env,
  forEachChoice,
  type Formula,
  freeSlots,
  isFixed,
  type Literal,
  OPEN,
} from "../logic/formula";
import type { Occurrence, ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";

export interface CausalLink {
  /** Absent when the fact has held from the start. */
  from?: Occurrence;
  /** Absent when it is the beat's own condition that needs the fact. */
  to?: Occurrence;
  beat: ScriptBeat;
  literal: Literal;
  /** The need that the literal helps to meet. Absent when it decides one of the event's effects instead. */
  need?: Formula;
}

/** Follows a story as it is played, remembering which event last changed each fact. */
export class LinkFinder {
  readonly links: CausalLink[] = [];
  private readonly changers = new Map<string, Occurrence>();

  private link(
    formula: Formula,
    wanted: boolean,
    env: Env,
    state: State,
    { beat, to, need }: Omit<CausalLink, "literal">,
  ): void {
    for (const literal of supportOf(formula, wanted, env, state)) {
      this.links.push({ beat, to, need, literal, from: this.changers.get(atomKey(literal)) });
    }
  }

  /** Links the needs that hold, leaving out those that depend on an open slot. */
  before(beat: ScriptBeat, to: Occurrence, state: State): void {
    const { operator, cast } = to;
    const isKnown = (formula: Formula): boolean =>
      !isFixed(formula) && freeSlots(formula).every((slot) => cast[slot] !== OPEN);
    const env = [...cast];
    for (const need of operator.needs) {
      if (isKnown(need) && holds(need, env, state)) this.link(need, true, env, state, { beat, to, need });
    }
    for (const { predicate, args, when, each, change } of operator.effects) {
      const builtOn =
        change?.sign === "=" || each.length > 0 ? undefined : change && dependingOn({ op: "value", predicate, args });
      if (builtOn && isKnown(builtOn)) this.link(builtOn, true, env, state, { beat, to });
      if (!when || !isKnown(when)) continue;
      forEachChoice(each, env, () => {
        const fires = holds(when, env, state);
        if (fires || each.length === 0) this.link(when, fires, env, state, { beat, to });
      });
    }
  }

  condition(beat: ScriptBeat, need: Formula, state: State): void {
    if (holds(need, [], state)) this.link(need, true, [], state, { beat, need });
  }

  /** `state` is the one before the effects. */
  happened(event: Occurrence, effects: Literal[], state: State): void {
    for (const { predicate, args, value } of effects) {
      if (state.valueAt(predicate, args) === value) continue;
      const displaced = state.occupant(predicate, args);
      if (displaced) this.changers.set(atomKey({ predicate, args: displaced }), event);
      this.changers.set(atomKey({ predicate, args }), event);
    }
  }
}
