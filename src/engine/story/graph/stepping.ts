/** Plays the steps of one beat or way on a set of states, and notes in which of them each thing fails. */
import { conjuncts, type Formula, freeSlots, OPEN } from "../../logic/formula";
import { busyIn, invariantsOf, type Occurrence, restraintsOn, type ScriptBeat } from "../../logic/script";
import type { Invariant, World } from "../../logic/world";
import { type Fault, faultInCast, playBeat } from "../../planner/validate";
import type { Doings } from "../achieved";
import { mayBeMet } from "../fit";
import type { Flow } from "../flow";
import { playThrough } from "../play-through";
import { Effects, type Writes } from "./effects";
import { ProbedState } from "./probe";
import { type Shape, shapeOf } from "./shape";
import type { States, StateSpace } from "./state-space";
import { Filter } from "./where";

/** Besides the validator's: a fork at which no way is open, a loop that cannot be left, and a rule that an event breaks. */
export type Stumble =
  | Exclude<Fault, { type: "until" }>
  | { type: "until"; need?: Formula }
  | { type: "breach"; event?: Occurrence; label: string }
  | { type: "closed" }
  | { type: "endless" };

/** Is told of what happens. */
export interface Watcher {
  fails(fault: Stumble, states: States): void;
  /** An event, or else a beat's condition, is about to be tried. */
  reads?(step: ScriptBeat, event: Occurrence | undefined, states: States): void;
  writes?(event: Occurrence, writes: Writes, before: States): void;
}

export interface Manner {
  /** Otherwise a route goes on as if what failed had happened, so that one gap does not hide the next. */
  stopsAtFaults?: boolean;
  /** As in play. A route stops at its fault. */
  doings?: Doings;
}

export class Stepper {
  /** The one counts what an open slot leaves unknown as so, and the other does not. */
  readonly possibly: Filter;
  readonly surely: Filter;
  private readonly effects: Effects;
  private readonly rules: Invariant[];
  private readonly shape: Shape;

  constructor(
    private readonly world: World,
    private readonly flow: Flow,
    private readonly space: StateSpace,
    private readonly manner: Manner,
  ) {
    this.possibly = new Filter(space, false);
    this.surely = new Filter(space, true);
    this.effects = new Effects(space);
    this.rules = invariantsOf(world, { arc: flow.id });
    this.shape = shapeOf(flow);
  }

  /** The states that go on, of those in which the formula has to be `wanted`. */
  private require(
    states: States | undefined,
    formula: Formula,
    wanted: boolean,
    env: number[],
    fails: (failing: States) => void,
  ): States | undefined {
    const failing = this.surely.where(states, formula, !wanted, [...env]);
    if (failing) fails(failing);
    return failing && this.manner.stopsAtFaults ? this.possibly.where(states, formula, wanted, [...env]) : states;
  }

  /** A rule that is broken before the story begins. */
  checkRules(states: States, watcher: Watcher): void {
    for (const { formula, label } of this.rules)
      this.require(states, formula, true, [], (failing) => watcher.fails({ type: "breach", label }, failing));
  }

  private tried(start: States, step: ScriptBeat, event: Occurrence, watcher: Watcher): States | undefined {
    const { space, flow } = this;
    const { operator, cast } = event;
    const earlier = step.events.slice(0, step.events.indexOf(event));
    const entity =
      earlier.length > 0
        ? busyIn(event).find((each) => earlier.some((other) => busyIn(other).includes(each)))
        : undefined;
    const miscast = faultInCast(event);
    let states: States | undefined = start;
    if (miscast) watcher.fails(miscast, start);
    if (entity !== undefined) watcher.fails({ type: "busy", event, entity }, start);
    for (const need of !miscast || miscast.type === "open" ? operator.needs : []) {
      const fails = (failing: States | undefined): unknown =>
        failing && watcher.fails({ type: "need", event, need }, failing);
      if (!miscast || freeSlots(need).every((slot) => cast[slot] !== OPEN))
        states = this.require(states, need, true, cast, fails);
      else
        fails(
          space.union(
            [...space.cases(start, (probe) => mayBeMet(event, need, probe))].map(([part, isMet]) =>
              isMet ? undefined : part,
            ),
          ),
        );
    }
    for (const { when, cost, label } of miscast ? [] : restraintsOn(event, { arc: flow.id }))
      if (cost === undefined)
        states = this.require(states, when, false, cast, (failing) =>
          watcher.fails({ type: "rule", event, label }, failing),
        );
    return this.manner.stopsAtFaults && (miscast ?? entity) !== undefined ? undefined : states;
  }

  private inAnyOrder(states: States, step: ScriptBeat, watcher: Watcher): States | undefined {
    const { space, world, flow } = this;
    const settled = { events: step.events.filter(({ cast }) => !cast.includes(OPEN)) };
    const cases = [
      ...space.cases(states, (probe) => playBeat(world, { arc: flow.id }, settled, new ProbedState(probe)).fault),
    ];
    const sound = cases.filter(([part, fault, probe]) => {
      if (fault?.type !== "order" || probe.isFoggy) return true;
      watcher.fails(fault, part);
      return false;
    });
    return this.manner.stopsAtFaults && sound.length < cases.length ? space.union(sound.map(([part]) => part)) : states;
  }

  private happened(before: States, event: Occurrence, row: number, watcher?: Watcher): States | undefined {
    const part = Math.max(0, this.shape.partOf[row] ?? 0);
    const { isLoop = false } = this.shape.parts[part] ?? {};
    const onWrite =
      watcher?.writes && ((writes: Writes, states: States): void => watcher.writes?.(event, writes, states));
    const after = this.effects.after(before, event, part, isLoop, onWrite);
    let states: States | undefined = after;
    for (const { formula, label } of watcher && after !== before ? this.rules : [])
      states = this.require(states, formula, true, [], () => {
        // It is not to blame where the rule was broken already.
        const kept = this.possibly.where(before, formula);
        const broken = kept && this.surely.where(this.effects.after(kept, event, part, isLoop), formula, false);
        if (broken) watcher?.fails({ type: "breach", event, label }, broken);
      });
    return states;
  }

  private asWritten(start: States, step: ScriptBeat, row: number, watcher?: Watcher): States | undefined {
    let states: States | undefined = start;
    for (const event of watcher ? step.events : []) {
      if (states) watcher?.reads?.(step, event, states);
      states &&= watcher && this.tried(states, step, event, watcher);
    }
    if (states && watcher && step.events.length > 1) states = this.inAnyOrder(states, step, watcher);
    for (const event of step.events) states &&= this.happened(states, event, row, watcher);
    if (states && step.until) watcher?.reads?.(step, undefined, states);
    for (const need of step.until && watcher ? conjuncts(step.until) : [])
      states = this.require(states, need, true, [], (failing) => watcher?.fails({ type: "until", need }, failing));
    return states;
  }

  private asInPlay(
    states: States,
    step: ScriptBeat,
    row: number,
    doings: Doings,
    watcher?: Watcher,
  ): States | undefined {
    const { space, world, flow, shape } = this;
    const part = shape.partOf[row];
    const cases = space.cases(states, (probe) => playThrough(world, flow.id, [step], new ProbedState(probe), doings));
    return space.union(
      [...cases].map(([each, { state, fault }]) => {
        if (fault) return void watcher?.fails(fault, each);
        return state instanceof ProbedState
          ? this.effects.written(each, state.written, part, shape.parts[part].isLoop)
          : each;
      }),
    );
  }

  /** Without a watcher, nothing is checked unless a fault would stop a route. */
  play(start: States | undefined, steps: ScriptBeat[], row: number, given?: Watcher): States | undefined {
    const { doings, stopsAtFaults } = this.manner;
    const watcher = given ?? (stopsAtFaults ? { fails: () => undefined } : undefined);
    let states = start;
    for (const step of steps)
      states &&=
        doings && !step.events.at(0)?.isSilent
          ? this.asInPlay(states, step, row, doings, watcher)
          : this.asWritten(states, step, row, watcher);
    return states;
  }
}
