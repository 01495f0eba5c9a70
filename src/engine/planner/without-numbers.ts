import { narrow } from "../logic/grounding/narrow";
import { NONE, type Task } from "../logic/grounding/task";

/**
 * The task as it would be if every comparison held. It has finitely many states, so a search of it ends, and if it has
 * no story then nor has the task. Undefined where a comparison's holding could also stand in a story's way.
 */
export function withoutNumbers(task: Task): Task | undefined {
  const { atoms, gates, ops, invariants } = task;
  const deciding = new Set([
    ...ops.flatMap(({ conditional }) => conditional.flatMap(({ when }) => when)),
    ...[...invariants, ...ops.flatMap(({ needs }) => needs), ...gates.flatMap(({ parts }) => parts)].filter(
      (literal) => literal & 1,
    ),
  ]);
  for (const literal of deciding) {
    if (literal < atoms.length * 2) continue;
    const { test, parts } = gates[(literal >> 1) - atoms.length];
    if (test) return undefined;
    for (const part of parts) deciding.add(part);
  }
  return narrow({
    ...task,
    values: [],
    gates: gates.map((gate) => (gate.test ? { all: true, parts: NONE } : gate)),
    ops: ops.map((op) => ({ ...op, updates: NONE })),
  });
}
