/** What an event does to a set of states, whether or not its needs hold. */
import { changed } from "../../logic/arithmetic";
import { could, evaluate, outcomeOf } from "../../logic/evaluate";
import {
  dependingOn,
  type Effect,
  type Env,
  factsIn,
  forEachChoice,
  type Formula,
  freeSlots,
  type Literal,
  OPEN,
  type Predicate,
  TRUE,
  valuesOf,
} from "../../logic/formula";
import { afterChange, ANYTHING, hull, intervalOf } from "../../logic/intervals";
import type { Occurrence } from "../../logic/script";
import { someCast } from "../fit";
import { withinRange } from "../play-through";
import { type Cell, type Content, isSpan, type Known, NOBODY, spanOf } from "./cells";
import { Probe, ProbedState } from "./probe";
import { widened } from "./spans";
import type { States, StateSpace } from "./state-space";

export type Writes = Map<Cell, Content>;

/** All that an effect reads, besides the value that it changes. */
const readBy = ({ when = TRUE, change }: Effect): Formula => ({
  op: "and",
  parts: change ? [when, dependingOn(change.amount)] : [when],
});

/** None reads what one writes, or sets what another adds to, so they come to the same one after another as all at once. */
function areIndependent(effects: Effect[]): boolean {
  const read = factsIn(effects.map(readBy));
  return effects.every(
    ({ predicate, change }) =>
      !read.has(predicate) &&
      (change?.sign !== "=" || effects.filter((other) => other.predicate === predicate).length === 1),
  );
}

/** The one or the other. */
function either(a: Content, b: Content, isFog: boolean): Content {
  if (a === b) return a;
  const optionsOf = (content: Content): Known[] | undefined =>
    typeof content !== "object" ? [content] : isSpan(content) ? undefined : content.options;
  if (!isFog) return hull(spanOf(a), spanOf(b));
  const ours = optionsOf(a);
  const theirs = optionsOf(b);
  return ours && theirs ? { options: [...new Set([...ours, ...theirs])].sort() } : {};
}

export class Effects {
  constructor(private readonly space: StateSpace) {}

  private isRead(predicate: Predicate, args: number[], part: number): boolean {
    const { cells } = this.space;
    const cell = args.includes(OPEN) ? undefined : cells.find(predicate, args);
    return (cell?.lastPart ?? cells.uses.lastPart(predicate, args)) >= part;
  }

  /** What some literals write, where every fact is known. */
  writesOf(literals: Literal[], probe: Probe): Writes {
    const isDisplaced = ({ predicate, args, value }: Literal): boolean =>
      predicate.single >= 0 &&
      !value &&
      literals.some(
        (other) =>
          other.value && this.space.cells.of(predicate, args) === this.space.cells.find(other.predicate, other.args),
      );
    const state = new ProbedState(probe);
    state.apply(literals.filter((literal) => !isDisplaced(literal)));
    return state.written;
  }

  /** What one effect would leave in its cell, which now has `old`. */
  private contentAfter({ predicate, args, value, change }: Effect, env: Env, old: Content, probe: Probe): Content {
    if (!change) {
      const own = predicate.single < 0 ? value : valuesOf(args, env)[predicate.single];
      if (predicate.single < 0 || value) return own;
      return old === own ? NOBODY : typeof old === "object" ? either(old, NOBODY, true) : old;
    }
    const known = evaluate(change.amount, env, probe);
    if (known !== undefined && change.sign === "=") return known;
    if (known !== undefined && typeof old !== "object" && typeof old !== "boolean")
      return changed(old, change.sign, known);
    if (probe.isFoggy || (typeof old === "object" && !isSpan(old))) return {};
    const amount = intervalOf(change.amount, (read) => probe.interval(read.predicate, valuesOf(read.args, env)));
    return predicate.range?.type === "text" ? ANYTHING : afterChange(spanOf(old), change.sign, amount);
  }

  /** Where a slot is open, or an effect reads something in doubt. */
  private doubtfulWrites({ operator, cast }: Occurrence, effects: Effect[], probe: Probe): Writes {
    const { cells } = this.space;
    const writes: Writes = new Map();
    for (const effect of effects.toSorted((a, b) => Number(a.value) - Number(b.value))) {
      const { predicate, args, each, when } = effect;
      const slots = [...args.filter((term) => term < 0).map((term) => ~term), ...freeSlots(readBy(effect))];
      const roles = [...new Set(slots)].filter((slot) => slot < operator.roles.length);
      const isOpen = roles.some((slot) => cast[slot] === OPEN);
      const consider = (env: Env): boolean => {
        forEachChoice(each, env, () => {
          if (when && !could(when, true, env, probe)) return;
          const cell = cells.of(predicate, valuesOf(args, env));
          const old = writes.get(cell) ?? probe.content(predicate, cell.args);
          const content = this.contentAfter(effect, env, old, probe);
          const isSure = !isOpen && !(when && could(when, false, env, probe));
          writes.set(cell, isSure ? content : either(old, content, isOpen || probe.isFoggy || !predicate.range));
        });
        return false;
      };
      if (someCast(operator, cast, roles, consider) !== undefined) continue;
      const members = args.map((term, i) => (term >= 0 ? [term] : predicate.domains[i].members));
      const atoms = members.reduce(
        (rows: number[][], options) => rows.flatMap((row) => options.map((entity) => [...row, entity])),
        [[]],
      );
      this.space.spend(atoms.length);
      for (const atom of atoms) writes.set(cells.of(predicate, atom), {});
    }
    return writes;
  }

  /** An event whose needs fail is still played, and a loop may go on for ever. */
  private kept(cell: Cell, content: Content, isLoop: boolean): Content {
    const { predicate } = cell;
    const within = typeof content === "object" ? content : withinRange(predicate, content);
    return isLoop && predicate.range ? widened(cell, within, this.space.cells.uses) : within;
  }

  /** Leaves out what nothing from that part of the arc on can read. */
  written(states: States, writes: Writes, part: number, isLoop: boolean): States {
    let after = states;
    for (const [cell, content] of writes)
      if (cell.lastPart >= part) after = this.space.set(after, cell, this.kept(cell, content, isLoop));
    return after;
  }

  private writesBy(event: Occurrence, effects: Effect[], probe: Probe): Writes {
    if (this.space.cells.uses.minds && !event.cast.includes(OPEN)) {
      const { written } = new ProbedState(probe).happen(event, []);
      return probe.isExact ? written : new Map([...written, ...this.doubtfulWrites(event, effects, probe)]);
    }
    const exact = event.cast.includes(OPEN)
      ? undefined
      : this.writesOf(outcomeOf(effects, [...event.cast], probe), probe);
    return exact && probe.isExact ? exact : this.doubtfulWrites(event, effects, probe);
  }

  /** A number that is only added to is changed in all the states at once. Nothing if the effects do more than that. */
  private shifted(
    states: States,
    event: Occurrence,
    effects: Effect[],
    cell: Cell,
    isLoop: boolean,
  ): States | undefined {
    const { space } = this;
    const codes = new Map<number, number>();
    for (const code of space.codesIn(states, cell)) {
      const probe = new Probe(space.cells, states.codes, cell, code);
      const writes = this.writesBy(event, effects, probe);
      const content = writes.get(cell);
      if (probe.varied ?? (writes.size > 1 || content === undefined)) return undefined;
      codes.set(code, cell.codeOf(this.kept(cell, content ?? {}, isLoop)));
    }
    return space.recoded(states, cell, codes);
  }

  after(
    states: States,
    event: Occurrence,
    part: number,
    isLoop: boolean,
    onWrite?: (writes: Writes, before: States) => void,
  ): States {
    const { operator, cast } = event;
    const hasMinds = this.space.cells.uses.minds !== undefined && !cast.includes(OPEN);
    const effects = operator.effects.filter(({ predicate, args }) =>
      this.isRead(
        predicate,
        args.map((term) => (term >= 0 ? term : (cast[~term] ?? OPEN))),
        part,
      ),
    );
    const apply = (before: States, own: Occurrence, some: Effect[]): States => {
      const probe = new Probe(this.space.cells, before.codes);
      const first = this.writesBy(own, some, probe);
      const shifted =
        !hasMinds && probe.varied?.predicate.range && this.shifted(before, own, some, probe.varied, isLoop);
      const cases =
        probe.varied && !shifted
          ? this.space.cases(before, (each) => this.writesBy(own, some, each))
          : [[before, first] as const];
      const parts = [...cases].map(([each, writes]) => {
        onWrite?.(writes, each);
        return shifted || this.written(each, writes, part, isLoop);
      });
      return this.space.union(parts) ?? before;
    };
    if (hasMinds) return apply(states, event, effects);
    if (effects.length === 0) return states;
    const probe = new Probe(this.space.cells, states.codes);
    const isSeveral = effects.length > 1 || effects[0].each.length > 0;
    if (isSeveral && states.factors.length > 0 && !cast.includes(OPEN)) outcomeOf(effects, [...cast], probe);
    if (!probe.varied || !areIndependent(effects)) return apply(states, event, effects);
    // Thirty effects that each turn on another fact would be 2 to the power of 30 cases at once.
    let after = states;
    for (const effect of effects.toSorted((a, b) => Number(a.value) - Number(b.value))) {
      const env = [...cast];
      forEachChoice(
        effect.each,
        env,
        () => (after = apply(after, { ...event, cast: [...env] }, [{ ...effect, each: [] }])),
      );
    }
    return after;
  }
}
