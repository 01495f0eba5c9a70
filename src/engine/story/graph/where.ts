/** The states of a set in which a condition holds. */
import { rounded } from "../../logic/arithmetic";
import { could, evaluate } from "../../logic/evaluate";
import {
  casesOf,
  type Env,
  type Formula,
  isCompound,
  needsAll,
  type Predicate,
  TRUE,
  valuesOf,
} from "../../logic/formula";
import type { Interval } from "../../logic/intervals";
import { type Cell, spanOf } from "./cells";
import { Probe } from "./probe";
import { HAIR } from "./spans";
import { DOUBTFUL, type States, type StateSpace } from "./state-space";

type Comparison = Extract<Formula, { op: "compare" }>;

/** Cuts the span that a comparison read where its two sides meet, as far as a straight line tells. */
function cutFor(space: StateSpace, states: States, { left, right }: Comparison, env: Env, probe: Probe): States[] {
  const { spanned: cell } = probe;
  if (!cell) return [states];
  const gapAt = (value: number): number => {
    const read = (predicate: Predicate, args: number[]): ReturnType<Probe["read"]> =>
      space.cells.find(predicate, args) === cell ? value : probe.read(predicate, args);
    return Number(evaluate({ op: "-", left, right }, env, { may: (...about) => probe.may(...about), read }));
  };
  const meeting = gapAt(0) / (gapAt(0) - gapAt(1));
  const cut = rounded(meeting);
  const [least, most] = spanOf(space.contentOf(states, cell) ?? {});
  if (!(Number.isFinite(meeting) && cut >= least && cut <= most)) return [states];
  const pieces: Interval[] = [
    [least, rounded(cut - HAIR)],
    [cut, cut],
    [rounded(cut + HAIR), most],
  ];
  return pieces.filter(([from, to]) => from <= to).map((piece) => space.set(states, cell, piece));
}

export class Filter {
  /** `isSure` leaves out the states in which an open slot leaves it unknown. */
  constructor(
    private readonly space: StateSpace,
    private readonly isSure: boolean,
  ) {}

  private ask(formula: Formula, wanted: boolean, env: Env, probe: Probe): boolean {
    const isPossible = could(formula, wanted, env, probe);
    if (probe.isExact) return isPossible;
    const mayFail = could(formula, !wanted, env, probe);
    return this.isSure ? !mayFail : isPossible;
  }

  /** Each part of a condition is taken by itself, since asking the whole of every case could take 2 to the power of its parts. */
  where(states: States | undefined, formula: Formula, wanted = true, env: Env = []): States | undefined {
    if (!states || formula === TRUE) return wanted ? states : undefined;
    const { space } = this;
    const probe = new Probe(space.cells, states.codes);
    const passes = this.ask(formula, wanted, env, probe);
    if (!probe.varied && !probe.spanned) return passes ? states : undefined;
    const simple = probe.varied && this.byOneCell(states, probe.varied, formula, wanted, env);
    if (simple) return simple.states;
    if (formula.op === "not") return this.where(states, formula.of, !wanted, env);
    if (formula.op === "atom" && formula.predicate.definition && !formula.predicate.fact.builtIn)
      return this.where(states, formula.predicate.definition, wanted, valuesOf(formula.args, env));
    if (!isCompound(formula)) return this.leaf(states, formula, wanted, env);
    const parts = casesOf(formula, env);
    if (needsAll(formula, wanted))
      return parts.reduce((left: States | undefined, [part, own]) => this.where(left, part, wanted, own), states);
    const found = parts.map(([part, own]) => this.where(states, part, wanted, own));
    return found.includes(states) ? states : space.union(found);
  }

  /** Most conditions turn on one cell, and then no set need be taken apart. Nothing if this one turns on more. */
  private byOneCell(
    states: States,
    cell: Cell,
    formula: Formula,
    wanted: boolean,
    env: Env,
  ): { states?: States } | undefined {
    const { space } = this;
    const all = space.codesIn(states, cell);
    const kept: number[] = [];
    for (const code of all) {
      const probe = new Probe(space.cells, states.codes, cell, code);
      const passes = this.ask(formula, wanted, env, probe);
      if (probe.varied ?? (probe.spanned && could(formula, true, env, probe) && could(formula, false, env, probe)))
        return undefined;
      if (passes) kept.push(code);
    }
    return { states: kept.length === all.length ? states : space.keeping(states, cell, kept) };
  }

  private leaf(states: States, formula: Formula, wanted: boolean, env: Env): States | undefined {
    const { space } = this;
    const cases = [...space.cases(states, (probe) => this.ask(formula, wanted, env, probe))];
    if (cases.every(([, passes, probe]) => passes && !probe.spanned)) return states;
    return space.union(
      cases.flatMap(([part, passes, probe]) => {
        if (!probe.spanned || probe.isFoggy) return passes ? part : [];
        if (!could(formula, wanted, env, probe)) return [];
        if (!could(formula, !wanted, env, probe)) return part;
        return (formula.op === "compare" ? cutFor(space, part, formula, env, probe) : [part])
          .filter((piece) => could(formula, wanted, env, new Probe(space.cells, piece.codes)))
          .map((piece) => space.marked(piece, DOUBTFUL));
      }),
    );
  }
}
