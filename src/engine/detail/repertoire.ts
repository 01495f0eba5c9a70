import type { Gate, GroundOp, Task } from "../logic/grounding/task";
import type { Operator } from "../logic/world";
import { RelaxedPlanner } from "../planner/relaxed-plan";
import type { Packed } from "../planner/stepper";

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

  /** Its states have each value twice: as it is, and then as it is wanted. */
  get heuristic(): RelaxedPlanner {
    if (this.relaxed) return this.relaxed;
    const { task, moves } = this;
    // Any atom may be wanted either way, and the relaxed graph keeps only the literals that something needs.
    const invariants = task.atoms.flatMap((_, atom) => [atom * 2, atom * 2 + 1]);
    const values = [...task.values, ...task.values];
    const asWanted = task.values.flatMap(({ start }, index) =>
      (typeof start === "number" ? ([">=", "<="] as const) : (["=", "="] as const)).map((sign): Gate => ({
        all: false,
        parts: [],
        test: { sign, left: { op: "value", index }, right: { op: "value", index: task.values.length + index } },
      })),
    );
    const gates = [...task.gates, ...asWanted];
    return (this.relaxed = new RelaxedPlanner({ ...task, values, gates, ops: moves, stages: [], invariants }));
  }

  /** The cost of a relaxed plan that makes some literals hold, and some values what they are in `target`. */
  distanceTo(literals: number[], values: number[], state: Packed, target: Packed): number {
    const { atoms, gates, values: all } = this.task;
    if (all.length === 0) return this.heuristic.distanceTo(literals, state);
    const doubled = new Int32Array(state.length + all.length * 2);
    doubled.set(target, all.length * 2);
    doubled.set(state);
    const matched = values.flatMap((index) =>
      [0, 1].map((side) => (atoms.length + gates.length + index * 2 + side) * 2),
    );
    return this.heuristic.distanceTo([...literals, ...matched], doubled);
  }
}
