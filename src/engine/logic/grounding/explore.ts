/**
 * Finds every cast in which an event might ever happen, by letting events add facts and never take any away.
 *
 * Each atom, when first reached, sets off the joins of the needs that it matches, against the atoms reached before it.
 * Needs that are not plain atoms are assumed to hold unless they can never change.
 */
import type { Work } from "../../structures/work";
import { depthOf, truthOf } from "../beliefs";
import { could } from "../evaluate";
import { type Effect, type Env, forEachChoice, type Formula, isFixed, OPEN, type Predicate } from "../formula";
import { mustDiffer } from "../script";
import type { Facts, State } from "../state";
import type { Operator, World } from "../world";
import { Atoms } from "./atoms";
import type { Budget } from "./budget";
import { isStoredAtom, type JoinStep, planJoin } from "./join-order";
import { NONE, snug } from "./task";

/** An event to ground: one that the planner may insert, or one of the author's. */
export interface Pattern {
  operator: Operator;
  candidates: Set<number>[];
  needs: Formula[];
  instances: Instance[];
  /** It does not build on what other such patterns hand over. This finds fewer casts, and not all. */
  firstHand: boolean;
}

export interface Instance {
  cast: Env;
  /** Each is `atom * 2`, plus 1 for a delete. */
  effects: number[];
  conditional?: { effect: number; when: Formula; env: Env }[];
}

interface Join {
  pattern: Pattern;
  steps: JoinStep[];
  env: Env;
}

/** Generous estimates of what each of these costs by the time that the task is searched. */
const BYTES_AN_INSTANCE = 900;
const BYTES_AN_EFFECT = 300;
const BYTES_AN_ATOM = 500;
const WORK_AN_INSTANCE = 30;

class Exploration {
  readonly atoms: Atoms;
  /** Those that some event may change. */
  readonly values: Atoms;
  private readonly queue: number[] = [];
  /** By predicate: all its reached atoms, and by position and entity, those with that entity there. */
  private readonly all: number[][];
  private readonly byArgument: Map<number, number[]>[][];
  private readonly indexed: boolean[] = [];
  private readonly secondHand = new Set<number>();
  private readonly triggers: Join[][];
  private readonly anyTime: Facts;
  private readonly effects: number[] = [];
  private bytes = 0;
  private trigger = -1;

  constructor(
    private readonly world: World,
    private readonly start: State,
    private readonly budget: Budget,
  ) {
    const { predicates } = world;
    this.atoms = new Atoms(predicates, world.entities.length);
    this.values = new Atoms(predicates, world.entities.length);
    this.all = predicates.map(() => []);
    this.byArgument = predicates.map(({ domains }) => domains.map(() => new Map()));
    this.triggers = predicates.map(() => []);
    this.anyTime = {
      may: (predicate, args, value) => predicate.changes || start.may(predicate, args, value),
      read: (predicate, args) => (predicate.changes ? undefined : start.read(predicate, args)),
    };
  }

  *run(patterns: Pattern[]): Work<void> {
    for (const predicate of this.world.predicates) {
      for (const args of predicate.range ? NONE : this.start.rows(predicate)) {
        const atom = this.atoms.intern(predicate, args, NONE);
        this.atoms.reached[atom] = true;
        if (predicate.changes) this.queue.push(atom);
        else this.index(atom);
      }
    }
    for (const pattern of patterns) {
      const sizes = pattern.candidates.map((set) => set.size);
      if (sizes.includes(0)) continue;
      const env = sizes.map(() => OPEN);
      const changing = pattern.needs.filter(isStoredAtom).filter((need) => need.predicate.changes);
      if (changing.length === 0) this.extend({ pattern, env, steps: planJoin(pattern.needs, sizes) }, 1);
      for (const need of changing) {
        this.triggers[need.predicate.index].push({ pattern, env, steps: planJoin(pattern.needs, sizes, need) });
      }
      if (this.budget.isTimeToPause()) yield;
    }
    for (const atom of this.queue) {
      this.index(atom);
      this.trigger = atom;
      for (const join of this.triggers[this.atoms.list[atom].predicate.index]) this.match(join, 0, atom);
      if (this.budget.isTimeToPause()) yield;
    }
  }

  private index(atom: number): void {
    const { predicate, args } = this.atoms.list[atom];
    this.indexed[atom] = true;
    this.all[predicate.index].push(atom);
    for (let i = 0; i < args.length; i++) {
      const lists = this.byArgument[predicate.index][i];
      const list = lists.get(args[i]);
      if (list) list.push(atom);
      else lists.set(args[i], [atom]);
    }
  }

  private fits({ pattern, env }: Join, slot: number, entity: number): boolean {
    const { operator, candidates } = pattern;
    if (!candidates[slot].has(entity)) return false;
    for (let other = 0; other < candidates.length; other++) {
      if (env[other] === entity && mustDiffer(operator, slot, other)) return false;
    }
    return true;
  }

  private isHiddenFrom({ pattern }: Join, atom: number): boolean {
    return pattern.firstHand && this.secondHand.has(atom);
  }

  /** Fills a step's roles from one atom, goes on if that works, and opens them again. */
  private match(join: Join, depth: number, atom: number): void {
    if (this.isHiddenFrom(join, atom)) return;
    const { env } = join;
    const step = join.steps[depth];
    const terms = step.atom?.args ?? NONE;
    const { args } = this.atoms.list[atom];
    let agrees = true;
    for (let i = 0; agrees && i < terms.length; i++) {
      const known = terms[i] >= 0 ? terms[i] : env[~terms[i]];
      agrees = known === OPEN ? this.fits(join, ~terms[i], args[i]) : known === args[i];
      if (agrees && known === OPEN) env[~terms[i]] = args[i];
    }
    if (agrees) this.extend(join, depth + 1);
    for (const slot of step.binds) env[slot] = OPEN;
  }

  /** Carries on from the step at `depth`, once the filters of the one before it pass. */
  private extend(join: Join, depth: number): void {
    const { steps, env, pattern } = join;
    for (const filter of steps[depth - 1].filters) if (!could(filter, true, env, this.start)) return;
    if (depth === steps.length) return this.record(pattern, env);
    const { atom: need, binds, avoidsTrigger } = steps[depth];
    if (!need) {
      this.refuseIfHopeless(join, depth);
      const [slot] = binds;
      this.budget.spend(pattern.candidates[slot].size * 4);
      for (const entity of pattern.candidates[slot]) {
        if (!this.fits(join, slot, entity)) continue;
        env[slot] = entity;
        this.extend(join, depth + 1);
        env[slot] = OPEN;
      }
    } else if (binds.length === 0) {
      const atom = this.atoms.find(need.predicate, need.args, env);
      const isKnown = atom >= 0 && this.indexed[atom] && !this.isHiddenFrom(join, atom);
      if (isKnown && !(avoidsTrigger && atom === this.trigger)) this.extend(join, depth + 1);
    } else {
      const options = this.fewestOptions(need.predicate, need.args, env);
      this.budget.spend(options.length * 4);
      for (const atom of options) if (!(avoidsTrigger && atom === this.trigger)) this.match(join, depth, atom);
    }
  }

  private fewestOptions(predicate: Predicate, terms: number[], env: Env): number[] {
    let options = this.all[predicate.index];
    for (let i = 0; i < terms.length; i++) {
      const known = terms[i] >= 0 ? terms[i] : env[~terms[i]];
      if (known === OPEN) continue;
      const list = this.byArgument[predicate.index][i].get(known) ?? NONE;
      if (list.length < options.length) options = list;
    }
    return options;
  }

  /** Where nothing narrows the remaining roles, their casts can be counted without making them. */
  private refuseIfHopeless({ steps, pattern }: Join, depth: number): void {
    const { candidates, operator } = pattern;
    let casts = 1;
    for (let i = depth; i < steps.length; i++) {
      if (steps[i].atom || steps[i].filters.some((filter) => filter.op !== "not" || filter.of.op !== "equal")) return;
      casts *= Math.max(1, candidates[steps[i].binds[0]].size - candidates.length);
    }
    this.claim(0, operator, casts * BYTES_AN_INSTANCE);
  }

  private claim(bytes: number, operator: Operator, more = 0): void {
    this.bytes += bytes;
    if (this.bytes + more > this.budget.memoryBytes) {
      this.budget.outOfMemory(`The event "${operator.id}" can be cast in too many ways to list`);
    }
  }

  private record({ operator, instances, firstHand }: Pattern, env: Env): void {
    this.budget.spend(WORK_AN_INSTANCE);
    const known = this.queue.length;
    const atomsBefore = this.atoms.list.length;
    const instance: Instance = {
      cast: env.slice(0, operator.roles.length),
      effects: this.effects,
      conditional: undefined,
    };
    this.effects.length = 0;
    for (const effect of operator.effects) {
      if (effect.each.length === 0 && !effect.change) this.recordEffect(instance, effect, env);
      else {
        forEachChoice(effect.each, env, () => {
          this.budget.spend(4);
          if (this.recordEffect(instance, effect, env)) this.claim(BYTES_AN_EFFECT, operator);
        });
      }
    }
    for (let i = known; firstHand && i < this.queue.length; i++) {
      const { predicate } = this.atoms.list[this.queue[i]];
      if (predicate.single >= 0 && predicate !== this.world.builtIn.location) this.secondHand.add(this.queue[i]);
    }
    instance.effects = snug(this.effects);
    instances.push(instance);
    this.claim(BYTES_AN_INSTANCE + (this.atoms.list.length - atomsBefore) * BYTES_AN_ATOM, operator);
  }

  /** An effect on a belief is not the instance's. It only shows that the fact may be so in some mind. */
  private recordEffect(instance: Instance, written: Effect, env: Env): boolean {
    const { value, when, change } = written;
    const predicate = truthOf(written.predicate);
    const isBelief = predicate !== written.predicate;
    const args = isBelief ? written.args.slice(depthOf(written.predicate)) : written.args;
    if (when && !could(when, true, env, this.anyTime)) return false;
    if (change) return this.values.intern(predicate, args, env) >= 0;
    const { atoms } = this;
    const atom = atoms.intern(predicate, args, env);
    if (!value) atoms.deleted[atom] = true;
    else if (!atoms.reached[atom]) {
      atoms.reached[atom] = true;
      this.queue.push(atom);
    }
    if (isBelief) return true;
    const effect = atom * 2 + (value ? 0 : 1);
    if (when && !isFixed(when)) (instance.conditional ??= []).push({ effect, when, env: env.slice() });
    else instance.effects.push(effect);
    return true;
  }
}

export type Met = Pick<Exploration, "atoms" | "values">;

/** Fills in each pattern's instances, and returns the atoms and values that were met. */
export function* explore(world: World, start: State, patterns: Pattern[], budget: Budget): Work<Met> {
  const exploration = new Exploration(world, start, budget);
  yield* exploration.run(patterns);
  return { atoms: exploration.atoms, values: exploration.values };
}
