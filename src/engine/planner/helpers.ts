/** Which of a task's updates could make each of its comparisons true. It errs only towards "could". */
import { eachCompared } from "../logic/arithmetic";
import { movesValue, possibleAmounts, rangeOfValue } from "../logic/grounding/quantities";
import type { Task, Test, Update } from "../logic/grounding/task";
import { couldCompare, type Interval, intervalOf } from "../logic/intervals";

export interface Helper {
  op: number;
  update: Update;
}

export interface Comparison {
  literal: number;
  test: Test;
  helpers: Helper[];
  /** It reads a fact too, so it may come true with no update at all. */
  readsFacts: boolean;
}

/** Setting a value outright is of no help where the comparison must then fail. */
function couldPassAfter(task: Task, { sign, left, right }: Test, { index, amount }: Update): boolean {
  if (amount.op === "constant" && left.op === "value" && right.op === "constant" && typeof right.value === "string")
    return (amount.value === right.value) === (sign === "=");
  const ofValue = (leaf: { index: number }): Interval =>
    leaf.index === index ? possibleAmounts(task, amount) : rangeOfValue(task.values[leaf.index]);
  return couldCompare(sign, intervalOf(left, ofValue), intervalOf(right, ofValue));
}

export function comparisonsOf(task: Task): Comparison[] {
  if (!task.gates.some(({ test }) => test)) return [];
  const changers = task.values.map((): Helper[] => []);
  for (const [op, { updates }] of task.ops.entries())
    for (const update of updates) changers[update.index].push({ op, update });
  return task.gates.flatMap(({ test }, gate): Comparison[] => {
    if (!test) return [];
    const helpers = new Set<Helper>();
    let readsFacts = false;
    eachCompared(test, true, {
      when: () => (readsFacts = true),
      value({ index }, slope) {
        for (const helper of changers[index]) {
          const { update } = helper;
          const helps =
            update.sign === "="
              ? couldPassAfter(task, test, update)
              : (slope >= 0 && movesValue(task, update, true)) || (slope <= 0 && movesValue(task, update, false));
          if (helps) helpers.add(helper);
        }
      },
    });
    return [{ literal: (task.atoms.length + gate) * 2, test, helpers: [...helpers], readsFacts }];
  });
}
