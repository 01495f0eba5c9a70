/**
 * The task as it would be if nothing were ever lost: once a literal is true it stays true, even beside its negation.
 *
 * Its propositions are the task's literals, followed by one for each stage, which says that the stage has been passed.
 * Its actions are the ops, their conditional effects, and the ways of making each gate true, which are free.
 * A negated gate is taken to hold. A comparison is made true by an action for each update that could help it.
 */
import { type Change, type GroundOp, negative, positive, type Task } from "../logic/grounding/task";
import { IntList, invert, type Lists } from "../structures/int-list";
import { isPause, type Work } from "../structures/work";
import { type Comparison, comparisonsOf } from "./helpers";

export interface RelaxedGraph {
  propositions: number;
  firstStageProposition: number;
  /** By action. */
  needs: Lists;
  effects: Lists;
  needCounts: Int32Array;
  weights: Int32Array;
  /** The op that each action is part of, or -1 for a gate. */
  owners: Int32Array;
  /** Each op's action for its plain effects. */
  mainActions: Int32Array;
  /** By proposition: the actions that need it. */
  users: Lists;
  /** The actions with no needs. */
  unconditional: number[];
  /** The literals of atoms that anything needs. */
  neededLiterals: Int32Array;
  /** The actions of a comparison's helpers come one after another, from `firstAction`. */
  comparisons: (Comparison & { firstAction: number })[];
  /** Some need was left out, so an op that is free here may not be possible. */
  isLoose: boolean;
}

/** Costs as small whole numbers, none of them zero. */
export const weightOf = (cost: number): number => Math.min(100, Math.max(1, Math.round(cost)));

export function* relaxing(task: Task, ignoresCosts = false): Work<RelaxedGraph> {
  const atomLiterals = task.atoms.length * 2;
  const firstStageProposition = atomLiterals + task.gates.length * 2;
  const propositions = firstStageProposition + task.stages.length;
  const isNeeded = new Uint8Array(propositions);
  for (const literal of task.invariants) isNeeded[literal] = 1;
  for (const gate of task.gates) for (const part of gate.parts) isNeeded[part] = 1;
  for (const op of task.ops) {
    for (const need of op.needs) isNeeded[need] = 1;
    for (const { when } of op.conditional) for (const need of when) isNeeded[need] = 1;
    for (const { when } of op.updates) for (const need of when) isNeeded[need] = 1;
  }

  const [needStarts, needs, effectStarts, effects, weights, owners] = Array.from({ length: 6 }, () => new IntList());
  const unconditional: number[] = [];
  let isLoose = task.gates.some(({ belief }) => belief);
  needStarts.push(0);
  effectStarts.push(0);

  function addNeeds(literals: number[]): void {
    for (const literal of literals) {
      if (literal >= atomLiterals && literal & 1) isLoose = true;
      else needs.push(literal);
    }
  }
  function addEffects({ adds, deletes }: Change): void {
    for (const atom of adds) if (isNeeded[positive(atom)]) effects.push(positive(atom));
    for (const atom of deletes) if (isNeeded[negative(atom)]) effects.push(negative(atom));
  }
  function endAction(weight: number, owner: number): number {
    if (needs.length === needStarts.data[weights.length]) unconditional.push(weights.length);
    needStarts.push(needs.length);
    effectStarts.push(effects.length);
    owners.push(owner);
    weights.push(weight);
    return weights.length - 1;
  }

  const weightFor = ({ stage, cost }: GroundOp): number => (ignoresCosts ? 1 : weightOf(stage < 0 ? cost : cost + 1));
  const mainActions = new Int32Array(task.ops.length);
  for (const [index, op] of task.ops.entries()) {
    const weight = weightFor(op);
    if (isPause(index)) yield;
    for (let i = -1; i < op.conditional.length; i++) {
      const before = effects.length;
      addEffects(i < 0 ? op : op.conditional[i]);
      if (i >= 0 && effects.length === before) continue;
      addNeeds(op.needs);
      if (i >= 0) addNeeds(op.conditional[i].when);
      if (op.stage >= 0) needs.push(firstStageProposition + op.stage);
      const action = endAction(weight, index);
      if (i < 0) mainActions[index] = action;
    }
  }
  for (const [index, { all, parts }] of task.gates.entries()) {
    if (isPause(index)) yield;
    for (const way of all ? [parts] : parts.map((part) => [part])) {
      addNeeds(way);
      effects.push(atomLiterals + index * 2);
      endAction(0, -1);
    }
  }

  const comparisons = comparisonsOf(task).map((comparison) => {
    const { literal, helpers, readsFacts } = comparison;
    const firstAction = weights.length;
    for (const { op, update } of helpers) {
      const { needs: own, stage } = task.ops[op];
      addNeeds(own);
      addNeeds(update.when);
      if (stage >= 0) needs.push(firstStageProposition + stage);
      effects.push(literal);
      endAction(weightFor(task.ops[op]), op);
    }
    if (readsFacts) {
      effects.push(literal);
      endAction(1, -1);
    }
    return { ...comparison, firstAction };
  });

  yield;
  const needLists = { starts: needStarts.toArray(), items: needs.toArray() };
  const neededLiterals = new IntList();
  for (let literal = 0; literal < atomLiterals; literal++) if (isNeeded[literal]) neededLiterals.push(literal);
  return {
    propositions,
    firstStageProposition,
    needs: needLists,
    effects: { starts: effectStarts.toArray(), items: effects.toArray() },
    needCounts: needLists.starts.slice(1).map((end, action) => end - needLists.starts[action]),
    weights: weights.toArray(),
    owners: owners.toArray(),
    mainActions,
    users: invert(needLists, propositions),
    unconditional,
    neededLiterals: neededLiterals.toArray(),
    comparisons,
    isLoose,
  };
}
