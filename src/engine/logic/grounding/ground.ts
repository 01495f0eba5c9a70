import { invariantsOf, type Script } from "../script";
import { cellOf, type State } from "../state";
import type { World } from "../world";
import type { Atoms } from "./atoms";
import type { Budget } from "./budget";
import { CaseJoiner } from "./cases";
import { ALWAYS, Circuit, NEVER } from "./circuit";
import { explore, type Instance } from "./explore";
import { patternsFor, type Scope, type StoryPattern } from "./patterns";
import { type Change, type GroundOp, positive, type Stage, type Task } from "./task";

/** For each reached atom of a single-valued fact, all the reached atoms of its cell. */
function rivalsOf({ list, reached }: Atoms): Map<number, number[]> {
  const cells = new Map<string, number[]>();
  const rivals = new Map<number, number[]>();
  for (const [atom, { predicate, args }] of list.entries()) {
    if (predicate.single < 0 || !reached[atom]) continue;
    const key = `${predicate.index}:${cellOf(predicate, args)}`;
    const cell = cells.get(key) ?? [];
    cell.push(atom);
    cells.set(key, cell);
    rivals.set(atom, cell);
  }
  return rivals;
}

class OpBuilder {
  readonly ops: GroundOp[] = [];
  readonly circuit: Circuit;
  readonly start: number[] = [];
  private readonly cases: CaseJoiner;
  private readonly values: number[];
  private readonly rivals: Map<number, number[]>;

  constructor(atoms: Atoms, start: State, budget: Budget) {
    this.rivals = rivalsOf(atoms);
    this.values = atoms.list.map(({ predicate, args }, atom) => {
      if (!atoms.reached[atom]) return NEVER;
      if (!start.has(predicate, args)) return positive(atom);
      this.start.push(atom);
      return atoms.deleted[atom] || (this.rivals.get(atom)?.length ?? 1) > 1 ? positive(atom) : ALWAYS;
    });
    this.circuit = new Circuit(atoms, this.values, budget);
    this.cases = new CaseJoiner(this.circuit, this.rivals);
  }

  /** Within one change the add wins, and of two values for a single-valued fact, the later. */
  private changeOf(effects: number[]): Change {
    let adds: number[] = [];
    const deletes: number[] = [];
    for (const effect of effects) {
      const atom = effect >> 1;
      if (this.values[atom] < 0) continue;
      const rivals = effect & 1 ? undefined : this.rivals.get(atom);
      if (rivals) {
        adds = adds.filter((other) => !rivals.includes(other));
        for (const rival of rivals) deletes.push(rival);
      }
      (effect & 1 ? deletes : adds).push(atom);
    }
    return { adds, deletes: deletes.filter((atom) => !adds.includes(atom)) };
  }

  private add(pattern: StoryPattern, { cast, effects, conditional: guarded }: Instance, stage: number): void {
    const { circuit, ops } = this;
    const { operator } = pattern;
    const env = cast.slice();
    const needs: number[] = [];
    for (const need of pattern.needs) if (!circuit.require(need, true, env, needs)) return;
    if (!this.cases.joinAll(needs)) return;

    const conditional: GroundOp["conditional"] = [];
    for (const each of guarded ?? []) {
      const when: number[] = [];
      if (!circuit.require(each.when, true, each.env, when)) continue;
      if (when.length === 0) effects.push(each.effect);
      else conditional.push({ when, ...this.changeOf([each.effect]) });
    }
    const { adds, deletes } = this.changeOf(effects);

    // Reluctance that depends on the state gives a second, cheaper op for when none of it applies.
    let cost = stage < 0 ? operator.cost : 0;
    let mayCost = 0;
    const willing: number[] = [];
    for (const { when, cost: extra = 0 } of pattern.reluctances) {
      const unless: number[] = [];
      if (!circuit.require(when, false, env, unless)) cost += extra;
      else if (unless.length > 0) mayCost += extra;
      willing.push(...unless);
    }
    if (mayCost > 0) {
      ops.push({
        operator,
        cast,
        needs: [...new Set([...needs, ...willing])],
        adds,
        deletes,
        conditional,
        cost,
        stage,
      });
    }
    ops.push({ operator, cast, needs, adds, deletes, conditional, cost: cost + mayCost, stage });
  }

  /** Returns the numbers of the ops that it added. */
  addAll(pattern: StoryPattern, stage: number): number[] {
    const first = this.ops.length;
    for (const instance of pattern.instances) this.add(pattern, instance, stage);
    pattern.instances = [];
    return Array.from({ length: this.ops.length - first }, (_, i) => first + i);
  }
}

/** Grounds a script and the events that could complete it, from any state. The task is exact for its scope. */
export function ground(world: World, script: Script, start: State, budget: Budget, scope: Scope = {}): Task {
  const { insertable, authored } = patternsFor(world, script, scope);
  const atoms = explore(world, start, [...insertable, ...authored.flat()], budget);
  const builder = new OpBuilder(atoms, start, budget);
  const { ops, circuit } = builder;
  for (const pattern of insertable) builder.addAll(pattern, -1);

  const stages: Stage[] = [];
  for (const [beat, { until }] of script.beats.entries()) {
    for (const [place, pattern] of authored[beat].entries()) {
      stages.push({ ops: builder.addAll(pattern, stages.length), beat, place, isCondition: false });
    }
    if (!until) continue;
    const op: GroundOp = {
      operator: undefined,
      cast: [],
      needs: [],
      adds: [],
      deletes: [],
      conditional: [],
      cost: 0,
      stage: stages.length,
    };
    const ways = circuit.require(until, true, [], op.needs) ? [ops.push(op) - 1] : [];
    stages.push({ ops: ways, beat, place: authored[beat].length, isCondition: true });
  }

  const invariants: number[] = [];
  const rules = invariantsOf(world, script).filter(({ rule }) => !scope.waived?.has(rule));
  if (!rules.every(({ formula }) => circuit.require(formula, true, [], invariants))) {
    for (const stage of stages) stage.ops = [];
  }
  return { atoms: atoms.list, gates: circuit.gates, start: builder.start, invariants, ops, stages };
}
