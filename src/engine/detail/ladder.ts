/**
 * All that some subjects could do, at every level, grounded together. The levels share one numbering of atoms, so a
 * packed state serves them all, and abstracting it is a mask.
 */
import { eachCompared, eachInput } from "../logic/arithmetic";
import { atomKey, eachStoredFact, type Formula, type Literal, type Predicate } from "../logic/formula";
import type { Budget } from "../logic/grounding/budget";
import { ground } from "../logic/grounding/ground";
import type { Inputs } from "../logic/grounding/quantities";
import { type GroundAtom, type GroundOp, rivalsOf, type Task } from "../logic/grounding/task";
import type { Occurrence, Script } from "../logic/script";
import type { Operator, World } from "../logic/world";
import { doerIn } from "../model/roles";
import { hasAtom, type Packed, Stepper } from "../planner/stepper";
import { atomsIn, type Bits, bitsOf, flipped, type Footprint, joined } from "./bits";
import { operatorsAt } from "./operators-at";
import { type Move, Repertoire } from "./repertoire";
import { type Strata, strataOf } from "./strata";

export type { Move, Repertoire };

export interface LadderOptions {
  /** Anyone and anything, if absent. */
  subjects?: Set<number>;
  /** A story that changes the same world. */
  script?: Script;
  goals?: Formula[];
  /** Whatever else may happen, so that all that it can change has a place in the state. */
  others?: Occurrence[];
  subjectOf?: (operator: Operator) => number;
}

export class Ladder {
  readonly task: Task;
  readonly stepper: Stepper;
  readonly strata: Strata;
  /** For each of the goals, its literals, unless it can never hold. */
  readonly goals: (number[] | undefined)[];
  /** By beat of the story. */
  readonly beats: Footprint[];
  readonly moves: Move[];
  private readonly masks = new Map<number, Bits>();
  private readonly repertoires = new Map<string, Repertoire>();
  private readonly footprints = new WeakMap<GroundOp, Footprint>();
  private readonly atomByKey: Map<string, number>;
  private readonly valueByKey: Map<string, number>;
  private readonly rivals: Map<number, number[]>;

  constructor(
    readonly world: World,
    budget: Budget,
    options: LadderOptions = {},
  ) {
    const { subjects, script = { beats: [] }, goals = [], others = [] } = options;
    const { subjectOf = ({ roles }) => doerIn(roles) } = options;
    const strata = (this.strata = strataOf(world));
    const levels = Array.from({ length: strata.deepest }, (_, i) => [...operatorsAt(strata, i + 1).values()]);
    const operators = levels
      .flat()
      .filter(({ event, effects, roles }) => effects.length > 0 && (!subjects || (roles.length > 0 && !event.happens)));
    const beats = [
      ...script.beats,
      ...goals.map((until) => ({ events: [], until })),
      ...others.map((event) => ({ events: [event] })),
    ];
    const task = (this.task = ground(world, { ...script, beats }, world.start, budget, { operators, doers: subjects }));
    this.stepper = new Stepper(task);
    this.atomByKey = new Map(task.atoms.map((atom, i) => [atomKey(atom), i]));
    this.valueByKey = new Map(task.values.map((value, i) => [atomKey(value), i]));
    this.rivals = rivalsOf(task.atoms);
    this.moves = task.ops.flatMap(({ operator, ...op }) =>
      operator && op.stage < 0 ? { ...op, operator, subject: op.cast.at(subjectOf(operator)) ?? -1 } : [],
    );
    const opsOfBeat = beats.map((): GroundOp[] => []);
    for (const { beat, ops } of task.stages) opsOfBeat[beat].push(...ops.map((op) => task.ops[op]));
    // How long a walk takes depends on which doors are passable, whether or not its event needs any to be.
    const doorFacts = new Set<Predicate>();
    for (const { passable } of world.ways.flat()) eachStoredFact(passable, (predicate) => doorFacts.add(predicate));
    const doors = { reads: this.where(({ predicate }) => doorFacts.has(predicate)), writes: this.stepper.blank() };
    const isWalk = ({ adds }: GroundOp): boolean =>
      adds.some((atom) => task.atoms[atom].predicate === world.builtIn.location);
    this.beats = opsOfBeat
      .slice(0, script.beats.length)
      .map((ops) => (ops.some(isWalk) ? joined(doors, this.footprintOfAll(ops)) : this.footprintOfAll(ops)));
    this.goals = opsOfBeat
      .slice(script.beats.length, script.beats.length + goals.length)
      .map((ops) => ops.at(0)?.needs);
  }

  get top(): number {
    return this.strata.deepest;
  }

  private bitsOf(atoms: number[], values: Iterable<number>): Bits {
    const { width, values: packed } = this.stepper;
    const bits = bitsOf(width, atoms);
    for (const index of values) bits.fill(-1, packed.first + index * 2, packed.first + index * 2 + 2);
    return bits;
  }

  where(test: (atom: GroundAtom) => boolean): Bits {
    const passing = (list: GroundAtom[]): number[] => [...list.keys()].filter((i) => test(list[i]));
    return this.bitsOf(passing(this.task.atoms), passing(this.task.values));
  }

  atomsIn(bits: Bits): number[] {
    return atomsIn(bits, this.stepper.values.first);
  }

  valuesIn(bits: Bits): number[] {
    const values: number[] = [];
    for (let i = this.stepper.values.first, index = 0; i < bits.length; i += 2, index++)
      if (bits[i] | bits[i + 1]) values.push(index);
    return values;
  }

  /** The state with some values set. One that nothing here changes is left out. */
  withValues(state: Packed, literals: Literal[]): Packed {
    const next = state.slice();
    for (const literal of literals) {
      const index = this.valueByKey.get(atomKey(literal));
      if (index !== undefined && typeof literal.value !== "boolean")
        this.stepper.values.write(index, literal.value, next);
    }
    return next;
  }

  /** The atoms that exist at a level. */
  maskAt(level: number): Bits {
    const mask = this.masks.get(level) ?? this.where((atom) => this.strata.ofAtom(atom) <= level);
    this.masks.set(level, mask);
    return mask;
  }

  /** Undefined for one that never holds and is never set. */
  atomOf(atom: GroundAtom): number | undefined {
    return this.atomByKey.get(atomKey(atom));
  }

  /** The atoms that setting one may change: itself, and for a single-valued fact, the others of its cell. */
  displacedBy(literal: GroundAtom): number[] {
    const atom = this.atomOf(literal);
    return atom === undefined ? [] : (this.rivals.get(atom) ?? [atom]);
  }

  /** The atoms that a move would turn over. Its needs are not looked at. */
  flipsOf(move: Move, state: Packed): Bits {
    const next = this.stepper.blank();
    this.stepper.apply(move, state, next);
    return flipped(state, next);
  }

  /** What some atoms and values are in a state. */
  literalsOf(bits: Bits, state: Packed): Literal[] {
    const { task, stepper } = this;
    return [
      ...this.atomsIn(bits).map((atom) => ({ ...task.atoms[atom], value: hasAtom(state, atom) })),
      ...this.valuesIn(bits).map((index) => {
        const { predicate, args } = task.values[index];
        return { predicate, args, value: stepper.values.read(index, state) };
      }),
    ];
  }

  repertoireOf(level: number, subjects?: number[]): Repertoire {
    const name = `${level} ${subjects ?? "all"}`;
    let repertoire = this.repertoires.get(name);
    if (!repertoire) {
      const operators = operatorsAt(this.strata, level);
      const moves = this.moves.filter(
        ({ operator, subject }) => operators.get(operator.id) === operator && (subjects?.includes(subject) ?? true),
      );
      this.repertoires.set(name, (repertoire = new Repertoire(this.task, name, moves)));
    }
    return repertoire;
  }

  footprintOf(op: GroundOp): Footprint {
    const known = this.footprints.get(op);
    if (known) return known;
    const { atoms, gates } = this.task;
    const read = new Set<number>();
    const values = new Set<number>();
    const inputs: Inputs = {
      value: ({ index }) => values.add(index),
      when: (literals) => literals.forEach((literal) => read.add(literal >> 1)),
    };
    inputs.when(op.needs);
    for (const { when } of [...op.conditional, ...op.updates]) inputs.when(when);
    for (const { index, sign, amount } of op.updates) {
      if (sign !== "=") values.add(index);
      eachInput(amount, 0, inputs);
    }
    for (const variable of read) {
      if (variable < atoms.length) continue;
      const { parts, test } = gates[variable - atoms.length];
      if (test) eachCompared(test, true, inputs);
      else inputs.when(parts);
    }
    const footprint = {
      reads: this.bitsOf(
        [...read].filter((variable) => variable < atoms.length),
        values,
      ),
      writes: this.bitsOf(
        [op, ...op.conditional].flatMap(({ adds, deletes }) => [...adds, ...deletes]),
        op.updates.map(({ index }) => index),
      ),
    };
    this.footprints.set(op, footprint);
    return footprint;
  }

  footprintOfAll(ops: GroundOp[]): Footprint {
    const nothing = this.stepper.blank();
    return ops.reduce((all, op) => joined(all, this.footprintOf(op)), { reads: nothing, writes: nothing });
  }

  /** Undefined if it is not possible. */
  after(move: Move, state: Packed): Packed | undefined {
    if (!this.stepper.allHold(move.needs, state)) return undefined;
    const next = this.stepper.blank();
    return this.stepper.step(move, state, next) ? next : undefined;
  }
}
