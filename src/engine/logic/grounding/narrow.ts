/** Drops the events, atoms, values and gates that cannot matter to the author's beats, and numbers the rest afresh. */
import { IntList, invert } from "../../structures/int-list";
import { finish, isPause, type Work } from "../../structures/work";
import { eachCompared, eachInput, type Slope } from "../arithmetic";
import { type Inputs, movesValue, renumbered } from "./quantities";
import {
  type Change,
  type GroundOp,
  negative,
  NONE,
  positive,
  type Quantity,
  startsBeat,
  type Task,
  type Update,
} from "./task";

/** Keeping an op, mostly for the second time, is so much quicker than listing its effects. */
const VISITS_AN_OP = 8;

interface Relevance {
  ops: Uint8Array;
  variables: Uint8Array;
  values: Uint8Array;
}

function breaksInvariant(op: GroundOp, invariants: Set<number>): boolean {
  if (op.adds.some((atom) => invariants.has(negative(atom)))) return true;
  return op.conditional.length === 0 && op.deletes.some((atom) => invariants.has(positive(atom)));
}

function* findRelevant(task: Task, isAllowed: (op: GroundOp) => boolean): Work<Relevance> {
  const { atoms, gates, ops, values } = task;
  const relevant = {
    ops: new Uint8Array(ops.length),
    variables: new Uint8Array(atoms.length + gates.length),
    values: new Uint8Array(values.length),
  };
  const wanted = new Uint8Array(relevant.variables.length * 2);
  const queue: number[] = [];
  const effectStarts = new Int32Array(ops.length + 1);
  const effects = new IntList();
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
  /** By value, for raising it and then for lowering it: the ops that can, until that is wanted. */
  const movers = Array.from({ length: values.length * 2 }, (): number[] => []);
  let updates: Update[] = [];
  function wantValue({ index }: { index: number }, slope: Slope): void {
    relevant.values[index] = 1;
    if (slope >= 0) movers[index * 2].splice(0).forEach(keep);
    if (slope <= 0) movers[index * 2 + 1].splice(0).forEach(keep);
  }
  const inputs: Inputs = { value: wantValue, when: (literals) => literals.forEach(wantEitherWay) };
  function keep(op: number): void {
    if (relevant.ops[op]) return;
    relevant.ops[op] = 1;
    for (const need of ops[op].needs) want(need);
    for (const effect of ops[op].conditional) undecided.push(effect);
    for (const update of ops[op].updates) updates.push(update);
  }
  function register({ adds, deletes }: Change): void {
    for (const atom of adds) effects.push(positive(atom));
    for (const atom of deletes) effects.push(negative(atom));
  }

  const invariants = new Set(task.invariants);
  const simultaneous: Update[] = [];
  task.invariants.forEach(want);
  for (let index = 0; index < ops.length; index++) {
    const op = ops[index];
    if (isPause(index)) yield;
    effectStarts[index] = effects.length;
    if (!isAllowed(op) || (invariants.size > 0 && breaksInvariant(op, invariants))) continue;
    if (op.stage < 0) {
      register(op);
      for (const effect of op.conditional) register(effect);
      for (const update of op.updates) {
        if (movesValue(task, update, true)) movers[update.index * 2].push(index);
        if (movesValue(task, update, false)) movers[update.index * 2 + 1].push(index);
      }
      continue;
    }
    keep(index);
    if (startsBeat(task, op.stage) && startsBeat(task, op.stage + 1)) continue;
    // Simultaneous events may not depend on their order, even in facts that nothing else cares about.
    for (const atom of [...op.adds, ...op.deletes]) relevant.variables[atom] = 1;
    for (const { adds, deletes } of op.conditional) [...adds, ...deletes].map(positive).forEach(wantEitherWay);
    simultaneous.push(...op.updates);
  }
  for (const update of simultaneous) wantValue(update, 0);

  effectStarts[ops.length] = effects.length;
  yield;
  const achievers = invert({ starts: effectStarts, items: effects.toArray() }, atoms.length * 2);

  const matters = (atom: number): boolean => relevant.variables[atom] === 1;
  let isGrowing: boolean;
  let visits = 0;
  do {
    for (let literal = queue.pop(); literal !== undefined; literal = queue.pop()) {
      const gate = (literal >> 1) - atoms.length;
      const test = gate >= 0 ? gates[gate].test : undefined;
      if (test) eachCompared(test, (literal & 1) === 0, inputs);
      else if (gate >= 0) for (const part of gates[gate].parts) want(part ^ (literal & 1));
      else
        for (let i = achievers.starts[literal]; i < achievers.starts[literal + 1]; i++) {
          keep(achievers.items[i]);
          if (isPause(++visits / VISITS_AN_OP)) yield;
        }
    }
    undecided = undecided.filter((effect) => {
      const touches = effect.adds.some(matters) || effect.deletes.some(matters);
      if (touches) effect.when.forEach(wantEitherWay);
      return !touches;
    });
    const deciding = updates.filter(({ index }) => relevant.values[index]);
    updates = updates.filter(({ index }) => !relevant.values[index]);
    for (const { amount, when } of deciding) {
      when.forEach(wantEitherWay);
      eachInput(amount, 0, inputs);
    }
    isGrowing = queue.length > 0 || deciding.length > 0;
  } while (isGrowing);
  return relevant;
}

function renumbering(kept: Uint8Array): Int32Array {
  const numbers = new Int32Array(kept.length);
  for (let i = 0, next = 0; i < kept.length; i++) numbers[i] = kept[i] ? next++ : -1;
  return numbers;
}

/** Renumbers a list, leaving out what has no number. */
function renumber(list: number[], numbers: Int32Array): number[] {
  let kept = 0;
  for (const item of list) if (numbers[item] >= 0) kept++;
  if (kept === 0) return NONE;
  const renumbered = list.slice(0, kept);
  kept = 0;
  for (const item of list) if (numbers[item] >= 0) renumbered[kept++] = numbers[item];
  return renumbered;
}

const countOf = (flags: Uint8Array): number => flags.reduce((sum, flag) => sum + flag, 0);

/** Renumbering a large task is not worth it for dropping less than this share of it. */
const WORTH_DROPPING = 0.1;
const LARGE = 2000;

/** With every op allowed, the result has a story exactly when the task has. */
export function* narrowing(task: Task, isAllowed: (op: GroundOp) => boolean = () => true): Work<Task> {
  const relevant = yield* findRelevant(task, isAllowed);
  const opAt = renumbering(relevant.ops);
  const stages = task.stages.map((stage) => ({ ...stage, ops: renumber(stage.ops, opAt) }));
  const kept = task.ops.filter((_, op) => relevant.ops[op]);
  // A value that nothing reads could still grow for ever, and keep a search from ending.
  const needsAllValues = countOf(relevant.values) === task.values.length;
  if (
    needsAllValues &&
    kept.length > LARGE &&
    countOf(relevant.variables) > relevant.variables.length * (1 - WORTH_DROPPING)
  ) {
    return { ...task, ops: kept, stages };
  }

  const variableAt = renumbering(relevant.variables);
  const moveLiteral = (literal: number): number => variableAt[literal >> 1] * 2 + (literal & 1);
  const valueAt = renumbering(relevant.values);
  const moveQuantity = (quantity: Quantity): Quantity => renumbered(quantity, valueAt, moveLiteral);
  const moveUpdate = ({ index, sign, amount, when }: Update): Update[] =>
    valueAt[index] < 0
      ? NONE
      : [{ index: valueAt[index], sign, amount: moveQuantity(amount), when: when.map(moveLiteral) }];
  const moveOp = (op: GroundOp): GroundOp => {
    const { operator, cast, cost, stage, needs, adds, deletes, conditional: effects, updates } = op;
    const conditional: GroundOp["conditional"] = effects.length > 0 ? [] : NONE;
    for (const effect of effects) {
      const change = {
        when: effect.when.map(moveLiteral),
        adds: renumber(effect.adds, variableAt),
        deletes: renumber(effect.deletes, variableAt),
      };
      if (change.adds.length + change.deletes.length > 0) conditional.push(change);
    }
    return {
      operator,
      cast,
      needs: needs.map(moveLiteral),
      adds: renumber(adds, variableAt),
      deletes: renumber(deletes, variableAt),
      conditional,
      updates: updates.length > 0 ? updates.flatMap(moveUpdate) : NONE,
      cost,
      stage,
    };
  };
  const ops: GroundOp[] = [];
  for (const op of kept) if (isPause(ops.push(moveOp(op)))) yield;
  return {
    atoms: task.atoms.filter((_, atom) => relevant.variables[atom]),
    gates: task.gates
      .filter((_, gate) => relevant.variables[task.atoms.length + gate])
      .map(({ all, parts, circular, meaning, test }) => ({
        all,
        parts: parts.map(moveLiteral),
        circular,
        meaning,
        test: test && { sign: test.sign, left: moveQuantity(test.left), right: moveQuantity(test.right) },
      })),
    values: task.values.filter((_, index) => relevant.values[index]),
    texts: task.texts,
    start: renumber(task.start, variableAt),
    invariants: task.invariants.map(moveLiteral),
    ops,
    stages,
  };
}

export const narrow = (...given: Parameters<typeof narrowing>): Task => finish(narrowing(...given));
