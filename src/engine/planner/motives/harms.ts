/** Which steps are out of character. Those may still have reasons, so this only makes them a last resort. */
import { movesValue } from "../../logic/grounding/quantities";
import { type GroundOp, literalsOf, negative, positive, type Task } from "../../logic/grounding/task";
import type { World } from "../../logic/world";
import { actingIn, agreeingIn } from "../../model/roles";
import { cached, getOrAdd } from "../../structures/cached";
import { goalOfWants, moveOf } from "./goals";
import type { MotiveTask } from "./ground-motives";

/** An accident is a worse way for a story to go on than anything done for a reason. */
export const LUCK = 1.25;
/** Worse still, since it makes no sense at all. */
export const UNDOING = 1.5;

/** The literals of stored facts, and the moves of values, that can help to make some others. */
function leavesOf({ atoms, gates }: Task, literals: number[]): Set<number> {
  const all = new Set(literals);
  for (const literal of all)
    for (const part of gates[(literal >> 1) - atoms.length]?.parts ?? []) all.add(part ^ (literal & 1));
  return all;
}

/** By literal or move, as things stand: the strongest want that it could spoil, and the strongest unmet one that it could help. */
interface Stakes {
  losses: Map<number, number>;
  gains: Map<number, number>;
}

function stakesOf(problem: MotiveTask, who: number, holds: (literal: number) => boolean): Stakes {
  const { ranks = [] } = goalOfWants(problem, who);
  const stakes: Stakes = { losses: new Map(), gains: new Map() };
  for (const [rank, wanted] of [...ranks.entries()].reverse()) {
    const weight = 1 - rank / ranks.length;
    const isUnmet = wanted.some((gain) => gain < 0 || !holds(gain));
    for (const leaf of leavesOf(problem.task, wanted)) {
      if (leaf < 0 || holds(leaf)) stakes.losses.set(leaf ^ 1, weight);
      if (isUnmet && (leaf < 0 || !holds(leaf))) stakes.gains.set(leaf, weight);
    }
  }
  return stakes;
}

function changesBy(task: Task, op: GroundOp): number[] {
  const changes = literalsOf(op);
  for (const effect of op.conditional) changes.push(...literalsOf(effect));
  for (const update of op.updates)
    for (const isUp of [true, false]) if (movesValue(task, update, isUp)) changes.push(moveOf(update.index, isUp));
  return changes;
}

/** The facts that can come to hold of someone by more than their own choice. Hiding in order to come out is no undoing. */
const sharedIn = cached(
  ({ operators }: World) =>
    new Set(
      [...operators.values()].flatMap((operator) =>
        operator.effects.flatMap(({ predicate, args, value }) =>
          value && !slotsOf(operator).some((slot) => args.includes(~slot)) ? predicate : [],
        ),
      ),
    ),
);

const slotsOf = cached(agreeingIn);

/** An inserted accident is nobody's doing. */
export const doersOf = ({ operator, cast, stage }: GroundOp): number[] =>
  operator ? (stage < 0 ? slotsOf : actingIn)(operator).map((slot) => cast[slot]) : [];

/**
 * How far an op goes against someone who takes it, or below 0 if it serves them. Either it spoils a want for the sake of no stronger one,
 * or it takes from them what a card of theirs is about to give back, as in handing over a purse in order to steal it.
 */
export function harmsIn(problem: MotiveTask, holds: (literal: number) => boolean): (op: GroundOp) => number {
  const { task, world } = problem;
  const stakes = new Map<number, Stakes>();
  const aims = new Map<number, Set<number>>();
  const isShared = (atom: number): boolean => sharedIn(world).has(task.atoms[atom].predicate);
  for (const card of task.stages.flatMap(({ ops }) => ops.map((op) => task.ops[op]))) {
    if (card.operator?.event.move) continue;
    const gist = card.adds.length > 0 ? card.adds.map(positive) : card.deletes.filter(isShared).map(negative);
    for (const who of doersOf(card)) for (const literal of gist) getOrAdd(aims, who, () => new Set()).add(literal);
  }
  function harmTo(who: number, op: GroundOp): number {
    const { losses, gains } = getOrAdd(stakes, who, () => stakesOf(problem, who, holds));
    const own = op.stage < 0 ? aims.get(who) : undefined;
    const mayUndo = own && !op.adds.some((atom) => own.has(positive(atom)));
    let gain = 0;
    let loss = 0;
    let undoes = false;
    for (const change of changesBy(task, op)) {
      gain = Math.max(gain, gains.get(change) ?? 0);
      loss = Math.max(loss, losses.get(change) ?? 0);
      if (mayUndo && own.has(change ^ 1)) undoes ||= holds(change ^ 1) || op.needs.includes(change ^ 1);
    }
    if (undoes && gain === 0) return UNDOING;
    return loss > gain ? loss : -gain;
  }
  return (op) =>
    op.stage < 0 && op.operator?.event.happens === "by-accident"
      ? LUCK
      : Math.max(...doersOf(op).map((who) => (world.wants.has(who) ? harmTo(who, op) : 0)));
}
