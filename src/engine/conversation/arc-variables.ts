/** The facts and values that an arc reads or sets, each for particular participants. */
import { runsOf } from "../dialogue/said";
import type { Words } from "../dialogue/words";
import {
  type Atom,
  dependingOn,
  type Effect,
  type Env,
  type Formula,
  inputsOf,
  type Literal,
  valuesOf,
} from "../logic/formula";
import { eventsIn, type ScriptBeat } from "../logic/script";
import { isTally } from "../logic/tallies";
import type { Flow } from "../story/flow";

export type Variable = Pick<Literal, "predicate" | "args">;

class Gatherer {
  readonly found = new Map<string, Variable>();
  private readonly seen = new Set<string>();

  constructor(private readonly flow: Flow) {}

  /** One that is about whoever fills an open slot, or about "some" or "every", is left out. */
  private atom({ predicate, args: terms }: Atom, cast: Env): void {
    const args = valuesOf(terms, cast);
    const key = `${predicate.index} ${args}`;
    if (this.seen.has(key) || !args.every((entity) => entity >= 0)) return;
    this.seen.add(key);
    if (predicate.definition) this.formula(predicate.definition, args);
    else if (!isTally(predicate) && !predicate.fact.fixed) this.found.set(key, { predicate, args });
  }

  formula(formula: Formula | undefined, cast: Env = []): void {
    if (!formula) return;
    if (formula.op === "atom") this.atom(formula, cast);
    else if (formula.op === "compare") {
      const { values, conditions } = inputsOf(formula.left, formula.right);
      for (const value of values) this.atom(value, cast);
      for (const condition of conditions) this.formula(condition, cast);
    } else if ("of" in formula) this.formula(formula.of, cast);
    else if ("parts" in formula) for (const part of formula.parts) this.formula(part, cast);
  }

  private effect(effect: Effect, cast: Env): void {
    this.atom(effect, cast);
    this.formula(effect.when, cast);
    this.formula(effect.change && dependingOn(effect.change.amount), cast);
  }

  words(words: Words = [], cast: Env = []): void {
    for (const part of words) {
      if (typeof part === "string") continue;
      if ("value" in part) this.formula(dependingOn(part.value), cast);
      if (part.type === "if") this.formula(part.when, cast);
      const branches =
        part.type === "if" ? [part.then, part.otherwise] : part.type === "variation" ? part.branches : [];
      for (const branch of "cases" in part ? part.cases.values() : branches) this.words(branch, cast);
    }
  }

  steps(steps: ScriptBeat[]): void {
    for (const event of eventsIn(steps)) {
      const { operator, cast, speech } = event;
      this.words(speech?.caption?.words, cast);
      for (const { when, words } of runsOf(this.flow.world, event).flat()) {
        this.formula(when, cast);
        this.words(words, cast);
      }
      for (const need of operator.needs) this.formula(need, cast);
      for (const effect of operator.effects) this.effect(effect, cast);
    }
    for (const { until } of steps) this.formula(until);
  }
}

const known = new WeakMap<Flow, Variable[]>();

/** In the order in which the arc names them, and then the counts of visits that it reads. */
export function variablesOf(flow: Flow): Variable[] {
  const kept = known.get(flow);
  if (kept) return kept;
  const gatherer = new Gatherer(flow);
  for (const { when, steps, ways } of flow.stops) {
    gatherer.formula(when);
    gatherer.steps(steps);
    for (const way of ways) {
      gatherer.formula(way.when);
      gatherer.words(way.label?.words);
      gatherer.steps(way.steps);
    }
  }
  const variables = [...gatherer.found.values(), ...flow.counts.visited.values()];
  known.set(flow, variables);
  return variables;
}
