/** Drops the events, atoms and gates that cannot matter to the author's beats, and numbers the rest afresh. */
import { type Change, type GroundOp, negative, positive, startsBeat, type Task } from "./task";

interface Relevance {
  ops: Uint8Array;
  variables: Uint8Array;
}

function breaksInvariant(op: GroundOp, invariants: Set<number>): boolean {
  if (op.adds.some((atom) => invariants.has(negative(atom)))) return true;
  return op.conditional.length === 0 && op.deletes.some((atom) => invariants.has(positive(atom)));
}

function findRelevant(task: Task, isAllowed: (op: GroundOp) => boolean): Relevance {
  const { atoms, gates, ops } = task;
  const relevant = { ops: new Uint8Array(ops.length), variables: new Uint8Array(atoms.length + gates.length) };
  const wanted = new Uint8Array(relevant.variables.length * 2);
  const queue: number[] = [];
  const achievers: (number[] | undefined)[] = new Array<undefined>(atoms.length * 2).fill(undefined);
  let undecided: GroundOp["conditional"] = [];

  function want(literal: number): void {
    if (wanted[literal]) return;
    wanted[literal] = 1;
    relevant.variables[literal >> 1] = 1;
    queue.push(literal);
  }
  function wantEitherWay(literal: number): void {
    want(literal);
    want(literal ^ 1);
  }
  function keep(op: number): void {
    if (relevant.ops[op]) return;
    relevant.ops[op] = 1;
    for (const need of ops[op].needs) want(need);
    for (const effect of ops[op].conditional) undecided.push(effect);
  }
  function register({ adds, deletes }: Change, op: number): void {
    for (const atom of adds) (achievers[positive(atom)] ??= []).push(op);
    for (const atom of deletes) (achievers[negative(atom)] ??= []).push(op);
  }

  const invariants = new Set(task.invariants);
  task.invariants.forEach(want);
  for (const [index, op] of ops.entries()) {
    if (!isAllowed(op) || (invariants.size > 0 && breaksInvariant(op, invariants))) continue;
    if (op.stage < 0) {
      register(op, index);
      for (const effect of op.conditional) register(effect, index);
      continue;
    }
    keep(index);
    if (startsBeat(task, op.stage) && startsBeat(task, op.stage + 1)) continue;
    // Simultaneous events may not depend on their order, even in facts that nothing else cares about.
    for (const atom of [...op.adds, ...op.deletes]) relevant.variables[atom] = 1;
    for (const { adds, deletes } of op.conditional) [...adds, ...deletes].map(positive).forEach(wantEitherWay);
  }

  const matters = (atom: number): boolean => relevant.variables[atom] === 1;
  do {
    for (let literal = queue.pop(); literal !== undefined; literal = queue.pop()) {
      const gate = (literal >> 1) - atoms.length;
      if (gate >= 0) for (const part of gates[gate].parts) want(part ^ (literal & 1));
      else for (const op of achievers[literal] ?? []) keep(op);
    }
    undecided = undecided.filter((effect) => {
      const touches = effect.adds.some(matters) || effect.deletes.some(matters);
      if (touches) effect.when.forEach(wantEitherWay);
      return !touches;
    });
  } while (queue.length > 0);
  return relevant;
}

function renumbering(kept: Uint8Array): Int32Array {
  let next = 0;
  return Int32Array.from(kept, (isKept) => (isKept ? next++ : -1));
}

/** With every op allowed, the result has a story exactly when the task has. */
export function narrow(task: Task, isAllowed: (op: GroundOp) => boolean = () => true): Task {
  const relevant = findRelevant(task, isAllowed);
  const [variableAt, opAt] = [renumbering(relevant.variables), renumbering(relevant.ops)];
  const literals = (list: number[]): number[] => list.map((literal) => variableAt[literal >> 1] * 2 + (literal & 1));
  function renumber(list: number[], numbers: Int32Array): number[] {
    const kept: number[] = [];
    for (const item of list) if (numbers[item] >= 0) kept.push(numbers[item]);
    return kept;
  }

  const ops: GroundOp[] = [];
  for (const [index, op] of task.ops.entries()) {
    if (!relevant.ops[index]) continue;
    const conditional: GroundOp["conditional"] = [];
    for (const effect of op.conditional) {
      const [adds, deletes] = [renumber(effect.adds, variableAt), renumber(effect.deletes, variableAt)];
      if (adds.length + deletes.length > 0) conditional.push({ when: literals(effect.when), adds, deletes });
    }
    const { operator, cast, cost, stage } = op;
    const [adds, deletes] = [renumber(op.adds, variableAt), renumber(op.deletes, variableAt)];
    ops.push({ operator, cast, needs: literals(op.needs), adds, deletes, conditional, cost, stage });
  }
  return {
    atoms: task.atoms.filter((_, atom) => relevant.variables[atom]),
    gates: task.gates
      .filter((_, gate) => relevant.variables[task.atoms.length + gate])
      .map((gate) => ({ ...gate, parts: literals(gate.parts) })),
    start: renumber(task.start, variableAt),
    invariants: literals(task.invariants),
    ops,
    stages: task.stages.map((stage) => ({ ...stage, ops: renumber(stage.ops, opAt) })),
  };
}
