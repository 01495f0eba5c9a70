import { finish, type Work } from "../../structures/work";
import { type Env, forEachChoice, type Formula } from "../formula";
import { invariantsOf, type Script } from "../script";
import type { Facts, State } from "../state";
import type { Operator, World } from "../world";
import type { Atoms } from "./atoms";
import type { Budget } from "./budget";
import { CaseJoiner } from "./cases";
import { ALWAYS, Circuit, NEVER } from "./circuit";
import { explore, type Instance, type Met } from "./explore";
import { factsWhenHopeless } from "./hopeless";
import { type Patterns, patternsFor, type Scope, type StoryPattern } from "./patterns";
import {
  type Change,
  type GroundOp,
  NONE,
  positive,
  rivalsOf,
  snug,
  type Stage,
  type Task,
  Texts,
  type Update,
} from "./task";

const WORK_AN_OP = 50;

export class OpBuilder {
  readonly ops: GroundOp[] = [];
  readonly circuit: Circuit;
  readonly start: number[] = [];
  private readonly cases: CaseJoiner;
  private readonly draft: Record<"adds" | "deletes" | "literals" | "env", number[]> = {
    adds: [],
    deletes: [],
    literals: [],
    env: [],
  };
  /** For each atom: ALWAYS, NEVER, or if it can change, its literal. */
  readonly values: number[];
  readonly rivals: Map<number, number[]>;

  private readonly changing: Atoms;

  constructor({ atoms, values: changing }: Met, start: State, budget: Budget) {
    this.changing = changing;
    this.rivals = rivalsOf(atoms.list, (atom) => atoms.reached[atom]);
    this.values = atoms.list.map(({ predicate, args }, atom) => {
      if (!atoms.reached[atom]) return NEVER;
      if (!start.has(predicate, args)) return positive(atom);
      this.start.push(atom);
      return atoms.deleted[atom] || (this.rivals.get(atom)?.length ?? 1) > 1 ? positive(atom) : ALWAYS;
    });
    this.circuit = new Circuit(atoms, this.values, budget, changing, start);
    this.cases = new CaseJoiner(this.circuit, this.rivals);
  }

  get gates(): Task["gates"] {
    return this.circuit.gates;
  }

  /** Within one change the add wins, and of two values for a single-valued fact, the later. */
  private changeOf(effects: number[]): Change {
    const { adds, deletes } = this.draft;
    adds.length = deletes.length = 0;
    for (let i = effects.length - 1; i >= 0; i--) {
      const atom = effects[i] >> 1;
      if (effects[i] & 1 || this.values[atom] < 0 || deletes.includes(atom)) continue;
      adds.push(atom);
      for (const rival of this.rivals.get(atom) ?? NONE) if (rival !== atom) deletes.push(rival);
    }
    for (const effect of effects) {
      if (effect & 1 && this.values[effect >> 1] >= 0 && !adds.includes(effect >> 1)) deletes.push(effect >> 1);
    }
    return { adds: snug(adds), deletes: snug(deletes) };
  }

  /** The literals that say all the formulas hold, or undefined if they never can. */
  literalsFor(formulas: Formula[], env: Env): number[] | undefined {
    const { literals } = this.draft;
    literals.length = 0;
    for (const formula of formulas) if (!this.circuit.require(formula, true, env, literals)) return undefined;
    return this.cases.joinAll(literals) ? snug(literals) : undefined;
  }

  private updatesOf({ effects }: Operator, env: Env): Update[] {
    if (this.changing.list.length === 0) return NONE;
    const updates: Update[] = [];
    for (const { predicate, args, each, when: guard, change } of effects) {
      if (!change || predicate.believed) continue;
      forEachChoice(each, env, () => {
        const index = this.changing.find(predicate, args, env);
        const when = guard ? this.literalsFor([guard], env) : NONE;
        if (index >= 0 && when)
          updates.push({ index, sign: change.sign, amount: this.circuit.quantity(change.amount, env), when });
      });
    }
    return snug(updates);
  }

  private add(pattern: StoryPattern, instance: Instance, stage: number): void {
    const { circuit, ops } = this;
    const { env } = this.draft;
    const { operator } = pattern;
    const { cast } = instance;
    for (let role = 0; role < cast.length; role++) env[role] = cast[role];
    const needs = this.literalsFor(pattern.needs, env);
    if (!needs) return;

    let { effects } = instance;
    const conditional: GroundOp["conditional"] = instance.conditional ? [] : NONE;
    for (const each of instance.conditional ?? NONE) {
      const when = this.literalsFor([each.when], each.env);
      if (when?.length === 0) effects = [...effects, each.effect];
      else if (when) {
        const { adds, deletes } = this.changeOf([each.effect]);
        conditional.push({ when, adds, deletes });
      }
    }
    const { adds, deletes } = this.changeOf(effects);
    const updates = this.updatesOf(operator, env);

    // Reluctance that depends on the state gives a second, cheaper op for when none of it applies.
    let cost = stage < 0 ? operator.cost : 0;
    let mayCost = 0;
    let willing = needs;
    for (const { when, cost: extra = 0 } of pattern.reluctances) {
      const unless: number[] = [];
      if (!circuit.require(when, false, env, unless)) cost += extra;
      else if (unless.length > 0) {
        mayCost += extra;
        willing = [...new Set([...willing, ...unless])];
      }
    }
    if (mayCost > 0) ops.push({ operator, cast, needs: willing, adds, deletes, conditional, updates, cost, stage });
    ops.push({ operator, cast, needs, adds, deletes, conditional, updates, cost: cost + mayCost, stage });
  }

  /** Returns the numbers of the ops that it added. */
  *addAll(pattern: StoryPattern, stage: number, budget: Budget): Work<number[]> {
    const first = this.ops.length;
    for (const instance of pattern.instances) {
      this.add(pattern, instance, stage);
      budget.spend(WORK_AN_OP);
      if (budget.isTimeToPause()) yield;
    }
    pattern.instances = [];
    return Array.from({ length: this.ops.length - first }, (_, i) => first + i);
  }
}

/** The task, once its patterns have been explored from `start`. The builder can go on to ground more conditions. */
export function* building(
  world: World,
  script: Script,
  { insertable, authored }: Patterns,
  { met, start, waived }: { met: Met; start: State } & Pick<Scope, "waived">,
  budget: Budget,
): Work<{ task: Task; builder: OpBuilder }> {
  const builder = new OpBuilder(met, start, budget);
  const { ops } = builder;

  for (const pattern of insertable) yield* builder.addAll(pattern, -1, budget);

  const stages: Stage[] = [];
  for (const [beat, { until }] of script.beats.entries()) {
    for (const [place, pattern] of authored[beat].entries()) {
      stages.push({ ops: yield* builder.addAll(pattern, stages.length, budget), beat, place, isCondition: false });
    }
    if (!until) continue;
    const needs = builder.literalsFor([until], []);
    const nothing = { adds: NONE, deletes: NONE, conditional: NONE, updates: NONE, cost: 0 };
    const ways = needs
      ? [ops.push({ operator: undefined, cast: NONE, needs, ...nothing, stage: stages.length }) - 1]
      : [];
    stages.push({ ops: ways, beat, place: authored[beat].length, isCondition: true });
  }

  const rules = invariantsOf(world, script).filter(({ rule }) => !waived?.has(rule));
  const invariants = builder.literalsFor(
    rules.map(({ formula }) => formula),
    [],
  );
  if (!invariants) for (const stage of stages) stage.ops = [];
  const values = met.values.list.map((atom) => ({ ...atom, start: start.read(atom.predicate, atom.args) }));
  const task = {
    atoms: met.atoms.list,
    gates: builder.gates,
    values,
    texts: new Texts(),
    start: builder.start,
    invariants: invariants ?? [],
    ops,
    stages,
  };
  return { task, builder };
}

/** Below this many casts, it saves nothing to look for a hopeless beat first. */
const MANY_CASTS = 5000;

/** With `isForSearch`, where the script is plainly hopeless, it also says what could be so when it gets stuck. */
export function* surveying(
  world: World,
  script: Script,
  start: State,
  budget: Budget,
  scope: Scope,
  manyCasts = MANY_CASTS,
): Work<{ task: Task; whenStuck?: Facts }> {
  const { insertable, authored } = patternsFor(world, script, scope);
  const met = yield* explore(world, start, [...insertable, ...authored.flat()], budget);
  let trial: OpBuilder | undefined;
  const canAllHold = (needs: Formula[], cast: Env): boolean =>
    (trial ??= new OpBuilder(met, start, budget)).literalsFor(needs, [...cast]) !== undefined;
  const casts = insertable.reduce((sum, { instances }) => sum + instances.length, 0);
  const whenStuck =
    scope.isForSearch && casts >= manyCasts
      ? yield* factsWhenHopeless(script, { insertable, authored, met, start, canAllHold }, budget)
      : undefined;
  const patterns = { insertable: whenStuck ? [] : insertable, authored };
  return { task: (yield* building(world, script, patterns, { ...scope, met, start }, budget)).task, whenStuck };
}

/** Grounds a script and the events that could complete it, from any state. The task is exact for its scope. */
export function* grounding(world: World, script: Script, start: State, budget: Budget, scope: Scope = {}): Work<Task> {
  return (yield* surveying(world, script, start, budget, scope)).task;
}

export const ground = (...given: Parameters<typeof grounding>): Task => finish(grounding(...given));
