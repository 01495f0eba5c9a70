/**
 * Follows every route of an arc at once. The parts of the arc are taken in order, and a loop is run until it brings no new
 * state. Whatever asks about an arc's routes, on the board, in a check, in Complete or in play, asks this.
 */
import type { Budget } from "../../logic/grounding/budget";
import type { State } from "../../logic/state";
import type { World } from "../../logic/world";
import { LIMITS } from "../../model/limits";
import { type Flow, rowsAfter, type Way } from "../flow";
import { Cells } from "./cells";
import { type Audience, type Finding, Passer, type Passing, type Suppositions } from "./passing";
import { settle } from "./settle";
import { type Part, type Shape, shapeOf } from "./shape";
import { DOUBTFUL, type States, StateSpace } from "./state-space";
import { type Manner, Stepper, type Watcher } from "./stepping";
import { type Concern, usesOf } from "./uses";

export interface Options extends Manner {
  concern?: Concern;
  target?: number;
  budget?: Budget;
  /** In place of the arc's opening: ways, or beats, and the states that come by them. */
  start?: State;
  from?: (Way | number)[];
  states?: States;
  space?: StateSpace;
  /** The last part of the arc that is wanted. */
  lastPart?: number;
  supposed?: Suppositions;
  /** Is asked about each part, until it adds no more to `supposed`. */
  suppose?: (exploration: Exploration, part: Part) => boolean;
  audience?: Audience;
  /** An exploration in the same space that is right up to a part, so that this one need only go on from there. */
  resumes?: [earlier: Exploration, part: number];
  /** It ends after the first part that has a fault. */
  endsAtFault?: boolean;
  watch?: (row: number, space: StateSpace) => Omit<Watcher, "fails">;
  /** The most work before it gives up: in all, and on one part. */
  work?: number;
  partWork?: number;
}

/** One beat may read every cell, and is none the more intricate for that. */
const WORK_A_CELL = 150;

/** Ends the work from however deep. */
class TooIntricate extends Error {}

/** Does some work on a state space, or answers undefined if that takes more than its limit. */
export function withinLimit<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooIntricate) return undefined;
    throw error;
  }
}

export class Exploration {
  readonly space: StateSpace;
  readonly stepper: Stepper;
  readonly shape: Shape;
  /** By row. A beat that no route reaches has none. */
  readonly passings: (Passing | undefined)[] = [];
  readonly supposed: Suppositions;
  /** The rows at and after a part that was too intricate. */
  undecided = new Set<number>();
  private readonly passer: Passer;
  private readonly inflow: States[][] = [];
  private work = 0;
  private mostWork: number;
  /** Whoever asks questions of it later has a budget of their own. */
  private budget?: Budget;

  constructor(
    readonly world: World,
    readonly flow: Flow,
    private readonly options: Options = {},
  ) {
    const { start = flow.entry, concern = "arc", budget, work = LIMITS.analysis } = options;
    this.mostWork = work;
    this.shape = shapeOf(flow);
    this.supposed = options.supposed ?? new Map();
    this.space =
      options.space ??
      new StateSpace(new Cells(start, usesOf(flow, concern, options.target)), (spent) => {
        this.budget?.spend(spent);
        if ((this.work += spent) > this.mostWork) throw new TooIntricate();
      });
    this.stepper = new Stepper(world, flow, this.space, options);
    this.passer = new Passer(flow, this.space, this.stepper, this.supposed, options.audience);
    this.budget = budget;
    this.run();
    this.mostWork = Math.max(work, LIMITS.analysis);
    this.budget = options.space || options.audience ? budget : undefined;
  }

  /** In the order of the story. */
  get findings(): Finding[] {
    return this.shape.parts.flatMap(({ rows }) => rows.flatMap((row) => this.passings[row]?.findings ?? []));
  }

  /** Each question that is put to it afterwards may take as much work again. */
  refresh(): void {
    this.work = 0;
  }

  private run(): void {
    const { flow, shape, options, space, inflow, passings } = this;
    const [earlier, firstNew = 0] = options.resumes ?? [];
    const { from = [flow.opening], states = space.start(), lastPart = Infinity, partWork = Infinity } = options;
    const { mostWork } = this;
    for (const each of from) {
      const arrived = typeof each === "number" ? states : this.passer.travel(each, states);
      if (arrived) (inflow[typeof each === "number" ? each : each.to] ??= []).push(arrived);
    }
    for (const [number, part] of shape.parts.entries()) {
      if (number > lastPart) break;
      if (!part.rows.some((row) => inflow[row])) continue;
      this.mostWork = Math.min(mostWork, this.work + partWork + WORK_A_CELL * space.cells.all.length);
      const isKnown = earlier && number < firstNew;
      if (isKnown) for (const row of part.rows) passings[row] = earlier.passings[row];
      if (isKnown || withinLimit(() => this.cover(part))) {
        this.passOn(part);
        if (
          options.endsAtFault &&
          part.rows.some((row) => passings[row]?.findings.some(({ states }) => states.weight < DOUBTFUL))
        )
          break;
        continue;
      }
      const waiting = shape.parts.slice(number).flatMap(({ rows }) => rows.filter((row) => inflow[row]));
      this.undecided = rowsAfter(flow, waiting);
      for (const row of part.rows) passings[row] = undefined;
      break;
    }
    this.refresh();
  }

  private pass(row: number, arrived: States | undefined): Passing | undefined {
    const { watch, from } = this.options;
    return (this.passings[row] =
      arrived && this.passer.pass(row, arrived, watch?.(row, this.space), row === 0 && !from));
  }

  private coverLoop({ rows }: Part): void {
    const { flow, space, passer, inflow } = this;
    const arrivals = new Map(rows.map((row) => [row, space.union(inflow[row] ?? [])]));
    settle(flow, space, passer, arrivals, (row) => this.isAnchor(row));
    for (const row of rows)
      for (const [{ to }, states] of this.pass(row, arrivals.get(row))?.onward ?? [])
        if (arrivals.has(to) && !this.isAnchor(to)) arrivals.set(to, states);
  }

  private cover(part: Part): true {
    const [row] = part.rows;
    do {
      if (part.isLoop) this.coverLoop(part);
      else this.pass(row, this.space.union(this.inflow[row]));
    } while (this.options.suppose?.(this, part));
    return true;
  }

  private passOn({ rows }: Part): void {
    const { shape, passings, inflow } = this;
    for (const row of rows)
      passings[row]?.onward.forEach(
        (states, { to }) => shape.partOf[to] === shape.partOf[row] || (inflow[to] ??= []).push(states),
      );
  }

  /** Every way round a loop goes through one of these, so only they need keep all the states that have come by. */
  private isAnchor(row: number): boolean {
    return row === 0 || this.shape.waysTo[row].length > 1 || this.inflow[row] !== undefined;
  }
}
