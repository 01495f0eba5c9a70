/**
 * All that some subjects could do, at every level, grounded together. The levels share one numbering of atoms, so a
 * packed state serves them all, and abstracting it is a mask.
 */
import { atomKey, eachStoredFact, type Formula, type Literal, type Predicate } from "../logic/formula";
import type { Budget } from "../logic/grounding/budget";
import { ground } from "../logic/grounding/ground";
import { type GroundAtom, type GroundOp, rivalsOf, type Task } from "../logic/grounding/task";
import { doerIn } from "../logic/operators";
import type { Script } from "../logic/script";
import type { Operator, World } from "../logic/world";
import { RelaxedPlanner } from "../planner/relaxed-plan";
import { hasAtom, type Packed, Stepper } from "../planner/stepper";
import { atomsIn, type Bits, bitsOf, flipped, type Footprint, joined } from "./bits";
import { operatorsAt } from "./operators-at";
import { type Strata, strataOf } from "./strata";

export interface Move extends GroundOp {
  operator: Operator;
  /** Who does it, or -1 for an event with no roles. */
  subject: number;
}

/** What some subjects can do at one level. */
export class Repertoire {
  private relaxed?: RelaxedPlanner;

  constructor(
    private readonly task: Task,
    readonly name: string,
    readonly moves: Move[],
  ) {}

  get heuristic(): RelaxedPlanner {
    if (this.relaxed) return this.relaxed;
    const { task, moves } = this;
    // Any atom may be wanted either way, and the relaxed graph keeps only the literals that something needs.
    const invariants = task.atoms.flatMap((_, atom) => [atom * 2, atom * 2 + 1]);
    return (this.relaxed = new RelaxedPlanner({ ...task, ops: moves, stages: [], invariants }));
  }
}

export interface LadderOptions {
  /** Anyone and anything, if absent. */
  subjects?: Set<number>;
  /** A story that changes the same world. */
  script?: Script;
  goals?: Formula[];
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
  private readonly moves: Move[];
  private readonly masks = new Map<number, Bits>();
  private readonly repertoires = new Map<string, Repertoire>();
  private readonly footprints = new WeakMap<GroundOp, Footprint>();
  private readonly atomByKey: Map<string, number>;
  private readonly rivals: Map<number, number[]>;

  constructor(
    readonly world: World,
    budget: Budget,
    options: LadderOptions = {},
  ) {
    const { subjects, script = { beats: [] }, goals = [] } = options;
    const { subjectOf = ({ roles }) => doerIn(roles) } = options;
    const strata = (this.strata = strataOf(world));
    const levels = Array.from({ length: strata.deepest }, (_, i) => [...operatorsAt(strata, i + 1).values()]);
    const operators = levels
      .flat()
      .filter(({ effects, roles }) => effects.length > 0 && (!subjects || roles.length > 0));
    const beats = [...script.beats, ...goals.map((until) => ({ events: [], until }))];
    const task = (this.task = ground(world, { ...script, beats }, world.start, budget, { operators, doers: subjects }));
    this.stepper = new Stepper(task);
    this.atomByKey = new Map(task.atoms.map((atom, i) => [atomKey(atom), i]));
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
    this.goals = opsOfBeat.slice(script.beats.length).map((ops) => ops.at(0)?.needs);
  }

  get top(): number {
    return this.strata.deepest;
  }

  where(test: (atom: GroundAtom) => boolean): Bits {
    const { atoms } = this.task;
    return bitsOf(
      this.stepper.width,
      [...atoms.keys()].filter((atom) => test(atoms[atom])),
    );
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

  /** What some atoms are in a state. */
  literalsOf(atoms: Bits, state: Packed): Literal[] {
    return atomsIn(atoms).map((atom) => ({ ...this.task.atoms[atom], value: hasAtom(state, atom) }));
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
    const { width } = this.stepper;
    const read = new Set([...op.needs, ...op.conditional.flatMap(({ when }) => when)].map((literal) => literal >> 1));
    for (const variable of read)
      if (variable >= atoms.length) for (const part of gates[variable - atoms.length].parts) read.add(part >> 1);
    const footprint = {
      reads: bitsOf(
        width,
        [...read].filter((variable) => variable < atoms.length),
      ),
      writes: bitsOf(
        width,
        [op, ...op.conditional].flatMap(({ adds, deletes }) => [...adds, ...deletes]),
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
