/** What could be so by the time that an impossible story gets stuck, and how far a condition then is from holding. */
import { could } from "../logic/evaluate";
import {
  atomKey,
  canMake,
  casesOf,
  type Effect,
  type Env,
  type Formula,
  freeSlots,
  isCompound,
  isFixed,
  type Literal,
  needsAll,
  OPEN,
  type Predicate,
  valuesOf,
} from "../logic/formula";
import type { Budget } from "../logic/grounding/budget";
import { surveying } from "../logic/grounding/ground";
import { negative, positive } from "../logic/grounding/task";
import { ANYTHING } from "../logic/intervals";
import { mustDiffer, type Script } from "../logic/script";
import type { Facts } from "../logic/state";
import type { Operator, World } from "../logic/world";
import { couldBeWhenStuck } from "../planner/refute";
import { RelaxedPlanner } from "../planner/relaxed-plan";
import { faultInCast } from "../planner/validate";
import { finish } from "../structures/work";

/** Beyond this many ground events, following pairs of facts takes longer than an explanation is worth. */
const MOST_OPS_FOR_PAIRS = 5000;

/**
 * It errs only towards "may". No rule applies, and the player may be given any part, so that what it rules out is
 * ruled out by the world itself. It answers only for what the script's needs lead back to. Undefined where the story
 * cannot be shown to be stuck without a search.
 */
export function prospectsOf(world: World, script: Script, budget: Budget): Facts | undefined {
  const scope = { waived: new Set(Object.keys(world.source.rules)), castsPlayer: true, isForSearch: true };
  const { task, whenStuck } = finish(surveying(world, script, world.start, budget, scope));
  if (whenStuck) return whenStuck;
  const relaxed = new RelaxedPlanner(task);
  const outlook =
    couldBeWhenStuck(relaxed, budget, "quickly") ??
    (task.ops.length <= MOST_OPS_FOR_PAIRS ? couldBeWhenStuck(relaxed, budget, "thoroughly") : undefined);
  if (!outlook) return undefined;
  const atoms = new Map(task.atoms.map((atom, index) => [atomKey(atom), index]));
  const values = new Map(task.values.map((value, index) => [atomKey(value), outlook.intervals[index]]));
  return {
    may(predicate, args, value) {
      const atom = atoms.get(atomKey({ predicate, args }));
      if (atom === undefined) return world.start.may(predicate, args, value);
      return outlook.couldBe(value ? positive(atom) : negative(atom));
    },
    read: (predicate, args) =>
      values.has(atomKey({ predicate, args })) ? undefined : world.start.read(predicate, args),
    interval: (predicate, args) => values.get(atomKey({ predicate, args })) ?? ANYTHING,
  };
}

/** An event in one cast, with its needs and the condition of the effect that is wanted of it. */
export interface Attempt {
  operator: Operator;
  env: Env;
  needs: Formula[];
  distance: number;
}

/** What one unmet fact adds to a distance: in general, if it only repeats what is being explained, and if it never changes. */
const DISTANCES = { unmet: 1, repeated: 3, fixed: 100 };
const MOST_STEPS = 20_000;

/** Whether an effect can bring a literal about, outright or by displacing the one value that a fact can have. Of a number, true means higher. */
const serves = (effect: Effect, { predicate, value }: Literal): boolean =>
  effect.predicate === predicate && (canMake(effect, value === true) || (effect.value && predicate.single >= 0));

export const canServe = ({ effects }: Operator, literal: Literal): boolean =>
  effects.some((effect) => serves(effect, literal));

/** Picks, of all the ways that fail, the one that comes nearest to working, since that is what the author had in mind. */
export class NearestWay {
  /** The facts that the explanation has passed through. */
  readonly explained = new Set<Predicate>();
  private steps = 0;

  constructor(
    private readonly facts: Facts,
    private readonly budget: Budget,
  ) {}

  /** 0 if the formula could be `wanted`. */
  distanceOf(formula: Formula, wanted: boolean, env: Env): number {
    this.budget.spend(20);
    if (could(formula, wanted, env, this.facts)) return 0;
    if (isFixed(formula)) return DISTANCES.fixed;
    if (formula.op === "atom") {
      const { definition, fact } = formula.predicate;
      if (definition && !fact.builtIn) return this.distanceOf(definition, wanted, valuesOf(formula.args, env));
      return this.explained.has(formula.predicate) ? DISTANCES.repeated : DISTANCES.unmet;
    }
    const parts = this.partsOf(formula, wanted, env);
    if (parts.length === 0) return DISTANCES.unmet;
    const distances = parts.map((part) => this.distanceOf(part.formula, part.wanted, part.env));

    return distances.reduce((a, b) => (needsAll(formula, wanted) ? a + b : Math.min(a, b)));
  }

  /** The parts of a connective or the cases of a quantifier. */
  partsOf(formula: Formula, wanted: boolean, env: Env): { formula: Formula; wanted: boolean; env: Env }[] {
    if (formula.op === "not") return [{ formula: formula.of, wanted: !wanted, env }];
    return isCompound(formula) ? casesOf(formula, env).map(([part, own]) => ({ formula: part, wanted, env: own })) : [];
  }

  /** The best way of filling the open slots of `given`. Undefined if there is none, or none that beats `toBeat`. */
  cast(
    operator: Operator,
    given: Env,
    needs: Formula[],
    toBeat = Infinity,
    accepts: (env: Env) => boolean = () => true,
  ): Attempt | undefined {
    const { roles } = operator;
    const open = [...roles.keys()].filter((slot) => given[slot] === OPEN);
    const depths = needs.map((need) => Math.max(0, ...freeSlots(need).map((slot) => open.indexOf(slot) + 1)));
    const env = [...given];
    let best: Attempt | undefined;
    const fill = (depth: number, before: number): void => {
      const due = needs.filter((_, i) => depths[i] === depth);
      const distance = due.reduce((sum, need) => sum + this.distanceOf(need, true, env), before);
      if (distance >= (best?.distance ?? toBeat) || (best && ++this.steps > MOST_STEPS)) return;
      if (depth === open.length) {
        if (accepts(env)) best = { operator, env: [...env], needs, distance };
        return;
      }
      const slot = open[depth];
      for (const entity of roles[slot].domain.members) {
        if (roles.some((_, other) => env[other] === entity && mustDiffer(operator, slot, other))) continue;
        env[slot] = entity;
        fill(depth + 1, distance);
        env[slot] = OPEN;
      }
    };
    const { type = "open" } = faultInCast({ operator, cast: given, inserted: true, chosen: [] }) ?? {};
    this.steps = 0;
    if (type === "open") fill(0, 0);
    return best;
  }

  /** The event that comes nearest to bringing a literal about. */
  attemptAt(literal: Literal, operators: Iterable<Operator>): Attempt | undefined {
    let best: Attempt | undefined;
    for (const operator of operators) {
      for (const effect of operator.effects.filter((each) => serves(each, literal))) {
        const displaced = effect.value === literal.value || effect.change ? -1 : literal.predicate.single;
        const env = operator.roles.map(() => OPEN);
        const agrees = effect.args.every((term, i) => {
          if (i === displaced) return true;
          if (term < 0 && (env[~term] ?? OPEN) === OPEN) env[~term] = literal.args[i];
          return (term < 0 ? env[~term] : term) === literal.args[i];
        });
        if (!agrees || effect.each.some(({ slot, domain }) => !domain.has.has((env[slot] ??= domain.members[0]))))
          continue;
        const needs = effect.when ? [...operator.needs, effect.when] : operator.needs;
        const differs = (cast: Env): boolean =>
          displaced < 0 || valuesOf(effect.args, cast)[displaced] !== literal.args[displaced];
        best = this.cast(operator, env, needs, best?.distance, differs) ?? best;
      }
    }
    return best;
  }
}
