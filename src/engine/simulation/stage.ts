/** Whoever acts tasks out: the built-in players, or a game. */
import type { Status } from "../behavior/tree";
import type { Literal } from "../logic/formula";
import type { World } from "../logic/world";
import type { Blocking } from "./blocking";
import type { Calendar } from "./calendar";
import { Performance } from "./performance";
import type { Task } from "./task";

export interface Stage {
  /**
   * Act out a task, which may be under way already. It takes effect once its time is up and `report` has been told
   * that it succeeded. If it is told that it failed, none of it has happened.
   */
  perform(task: Task, level: number, report: (succeeded: boolean) => void): void;
  /** The level that it is seen at has changed. */
  adjust?(task: Task, level: number): void;
  /** It is over, or nobody sees it any longer. No report is awaited. */
  halt(task: Task): void;
}

/** The built-in stage. It moves the simulation's own bodies, and fits every task to its time, so none fails. */
export class Players implements Stage {
  /** How the nodes of the tree that was last acted stand. */
  nodes: ReadonlyMap<string, Status> = new Map();
  private readonly acts = new Map<Task, { performance: Performance; ticket?: number }>();

  constructor(
    private readonly world: World,
    private readonly blocking: Blocking,
    private readonly calendar: Calendar,
  ) {}

  /** What each task has been seen to change so far. */
  get changes(): Literal[][][] {
    return [...this.acts.values()].map(({ performance }) => performance.changes);
  }

  perform(task: Task, level: number, report: (succeeded: boolean) => void): void {
    const performance = Performance.rehearsed(this.world, task, this.blocking, level);
    this.nodes = performance.nodes;
    this.step(task, performance);
    report(true);
  }

  private step(task: Task, performance: Performance): void {
    const { calendar } = this;
    const next = Math.ceil(performance.advanceTo(calendar.time));
    const ticket = next < task.end ? calendar.book(next, () => this.step(task, performance)) : undefined;
    this.acts.set(task, { performance, ticket });
  }

  adjust(task: Task, level: number): void {
    const act = this.acts.get(task);
    if (act) act.performance.level = level;
  }

  halt(task: Task): void {
    const act = this.acts.get(task);
    act?.performance.stop(this.calendar.time);
    this.calendar.cancel(act?.ticket);
    this.acts.delete(task);
  }
}
