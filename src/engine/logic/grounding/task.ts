/**
 * A story problem with every role filled in and every fact numbered: what the searches work on.
 *
 * Variables are the atoms, which a state stores as bits, followed by the gates, which are worked out from them.
 * Values are numbered apart. A comparison of them is a gate with no parts.
 * A literal is `variable * 2`, plus 1 if it is negated. Progress through the author's beats is a stage number.
 */
import type { Assignment, Calculation, Compared } from "../arithmetic";
import type { Env, Literal, Predicate, Value } from "../formula";
import { cellOf } from "../state";
import type { Operator } from "../world";

export interface GroundAtom {
  predicate: Predicate;
  args: number[];
}

export interface GroundValue extends GroundAtom {
  start: Value;
}

export interface ValueRead {
  index: number;
  /** It is read as the first of these believes that the next believes it, and so on. */
  believers?: number[];
}

/** An expression over the task's values. Its conditions are lists of literals. */
export type Quantity = Calculation<ValueRead, number[]>;
export type Test = Compared<ValueRead, number[]>;

export interface Update {
  index: number;
  sign: Assignment;
  amount: Quantity;
  when: number[];
}

/** Numbers the texts that values come to hold, so that a packed state can hold them. */
export class Texts {
  readonly list: string[] = [];
  bytes = 0;
  private readonly numbers = new Map<string, number>();

  numberOf(text: string): number {
    let number = this.numbers.get(text);
    if (number === undefined) {
      this.numbers.set(text, (number = this.list.push(text) - 1));
      this.bytes += text.length * 2 + 80;
    }
    return number;
  }
}

export interface Gate {
  all: boolean;
  parts: number[];
  /** It can be reached from itself, as those of routes and recursive facts can. Such a gate holds only if something outside the circle makes it. */
  circular?: boolean;
  /** The worked-out facts that it stands for, where it stands for any. */
  meaning?: Literal[];
  test?: Test;
  /** It asks about a mind. It needs all of no parts, so that whatever knows nothing of minds takes it to hold. */
  belief?: { who: number; literal: number } | Test;
}

export interface Change {
  adds: number[];
  deletes: number[];
}

export interface GroundOp extends Change {
  /** Absent from the op that stands for a beat's condition. */
  operator?: Operator;
  cast: Env;
  needs: number[];
  conditional: (Change & { when: number[] })[];
  /** Made in order. Their amounts and conditions read the state before the op. */
  updates: Update[];
  cost: number;
  /** The stage that it passes, or -1 for an event that the planner may insert. */
  stage: number;
}

/** One authored event, or one beat's condition. */
export interface Stage {
  /** The ways of passing it: one for each cast. */
  ops: number[];
  beat: number;
  /** How many events of its beat come before it. */
  place: number;
  isCondition: boolean;
}

export interface Task {
  atoms: GroundAtom[];
  gates: Gate[];
  values: GroundValue[];
  texts: Texts;
  /** The atoms that are true at the start. */
  start: number[];
  /** Literals that must hold in every state. */
  invariants: number[];
  ops: GroundOp[];
  stages: Stage[];
}

/** Shared by all that have none. There can be a million ops, so their lists are never changed, and have no spare room. */
export const NONE: never[] = [];

export const snug = <T>(list: T[]): T[] => (list.length === 0 ? NONE : list.slice());

export const positive = (variable: number): number => variable * 2;
export const negative = (variable: number): number => variable * 2 + 1;

/** What an op makes true, as literals. */
export const literalsOf = ({ adds, deletes }: Change): number[] => [...adds.map(positive), ...deletes.map(negative)];

/** Whether an inserted event may come just before this stage. It may not come in the middle of a beat. */
export const startsBeat = (task: Task, stage: number): boolean =>
  stage >= task.stages.length || task.stages[stage].place === 0;

/** For each atom of a single-valued fact, all the atoms of its cell, of which at most one is ever true. */
export function rivalsOf(atoms: GroundAtom[], counts: (atom: number) => boolean = () => true): Map<number, number[]> {
  const cells = new Map<string, number[]>();
  const rivals = new Map<number, number[]>();
  for (const [atom, { predicate, args }] of atoms.entries()) {
    if (predicate.single < 0 || !counts(atom)) continue;
    const key = `${predicate.index}:${cellOf(predicate, args)}`;
    const cell = cells.get(key) ?? [];
    cell.push(atom);
    cells.set(key, cell);
    rivals.set(atom, cell);
  }
  return rivals;
}
