/**
 * The story's events and the agents' deeds that are under way. The level decides only whether one is also handed to the
 * stage. One that is not is a single entry on the calendar.
 */
import { outcomeOf } from "../logic/evaluate";
import type { Literal } from "../logic/formula";
import { STAGED_LEVEL } from "../logic/routine";
import type { Occurrence } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { LIMITS } from "../model/limits";
import { placeAt } from "../space/space";
import type { Blocking } from "./blocking";
import type { Body } from "./bodies";
import type { Calendar } from "./calendar";
import { Performance } from "./performance";
import type { Stage } from "./stage";
import { itemsIn, type Task } from "./task";

/** One that is withdrawn is given up by the simulation itself. */
export type Ending = "success" | "failure" | "withdrawn";

export interface Running extends Task {
  /** The bodies of those who take part, as they were when it began. */
  firstBodies: [number, Body][];
  isStaged: boolean;
  wasStaged: boolean;
  /** The stage has yet to report on it. */
  isAwaited: boolean;
  isDue: boolean;
  ticket?: number;
  /** Asked at the last moment. If it answers false, the task fails. */
  mayEnd?: () => boolean;
  onEnd: (ending: Ending, outcome: Literal[]) => void;
}

export class Tasks {
  readonly running = new Map<Occurrence, Running>();
  /** Goes up whenever a task ends or a fact changes. */
  version = 0;
  onApply?: (changes: Literal[]) => void;

  constructor(
    private readonly world: World,
    private readonly state: State,
    private readonly blocking: Blocking,
    private readonly calendar: Calendar,
    private readonly stage: Stage,
    private readonly levels: number[],
  ) {}

  /** Its cast, with each group's members in its place, and whoever and whatever else it moves. */
  performersOf({ event, journeys, transfers }: Task): number[] {
    return [
      ...event.cast.flatMap((entity) => this.blocking.performers(entity, this.state)),
      ...journeys.map(({ who }) => who),
      ...transfers.map(({ item }) => item),
    ];
  }

  /** The area that an entity's body is in. */
  placeOfBody(entity: number): number | undefined {
    const position = this.blocking.positionOf(entity, this.state);
    return position && placeAt(this.world.space, position);
  }

  /** Its words are counted at once, so that another who speaks at the same time takes the next bark. `isResumed` says that they have been. */
  begin(plan: Task, onEnd: Running["onEnd"], isResumed = false): Running {
    const { event, end } = plan;
    if (!isResumed) this.state.apply(outcomeOf(plan.counts, [], this.state));
    const places =
      plan.places.length > 0 ? plan.places : event.cast.flatMap((entity) => this.placeOfBody(entity) ?? []);
    const firstBodies = this.performersOf(plan).map((entity): [number, Body] => [entity, this.blocking.bodies[entity]]);
    const task: Running = {
      ...plan,
      places,
      firstBodies,
      isStaged: false,
      wasStaged: false,
      isAwaited: false,
      isDue: false,
      onEnd,
    };
    task.ticket = this.calendar.book(end, () => {
      task.isDue = true;
      if (!task.isAwaited) this.succeed(task);
    });
    this.running.set(event, task);
    this.restage(task);
    return task;
  }

  /** A task is as detailed as the most detailed area that it touches. One that comes into view is caught up to now. */
  restage(task: Running): void {
    // A world without areas has nowhere to be out of sight.
    const least = this.levels.length === 0 ? LIMITS.levels : 1;
    const level = task.places.reduce((highest, area) => Math.max(highest, this.levels[area] ?? 1), least);
    if (level < STAGED_LEVEL) {
      this.unstage(task);
      this.report(task, true);
    } else if (task.isStaged) this.stage.adjust?.(task, level);
    else {
      for (const [entity, body] of task.firstBodies) this.blocking.bodies[entity] = body;
      task.isStaged = task.wasStaged = task.isAwaited = true;
      this.stage.perform(task, level, (succeeded) => this.report(task, succeeded));
    }
  }

  /** A report may come at any moment, even from within `perform`, so what follows from it goes on the calendar. */
  private report(task: Running, succeeded: boolean): void {
    if (!task.isAwaited) return;
    task.isAwaited = false;
    if (succeeded && !task.isDue) return;
    this.calendar.cancel(task.ticket);
    task.ticket = this.calendar.book(this.calendar.time, () => (succeeded ? this.succeed(task) : this.fail(task)));
  }

  private unstage(task: Running): void {
    if (task.isStaged) this.stage.halt(task);
    task.isStaged = false;
  }

  private release(task: Running): boolean {
    if (!this.running.delete(task.event)) return false;
    task.isAwaited = false;
    this.version++;
    this.unstage(task);
    this.calendar.cancel(task.ticket);
    return true;
  }

  /** Ends it without its effects, and puts back whoever and whatever it had begun to move. */
  private rollBack(task: Running, ending: Ending): void {
    if (!this.release(task)) return;
    const { world, blocking, state, calendar } = this;
    for (const { predicate, args, when, change } of task.counts) {
      const isCount = !when && change?.sign === "+=";
      state.set({
        predicate,
        args,
        value: isCount ? Number(state.read(predicate, args)) - 1 : task.before.read(predicate, args),
      });
    }
    for (const [entity, body] of task.firstBodies)
      if (task.journeys.some(({ who }) => who === entity)) blocking.bodies[entity] = body;
    blocking.settle(itemsIn(world, task.outcome), state, calendar.time);
    task.onEnd(ending, []);
  }

  fail(task: Running): void {
    this.rollBack(task, "failure");
  }

  withdraw(task: Running): void {
    this.rollBack(task, "withdrawn");
  }

  /** Sets some facts, and brings the bodies into line with them. */
  apply(changes: Literal[]): void {
    const { world, state } = this;
    state.apply(changes);
    this.version++;
    const moved = changes.flatMap(({ predicate, args }) => (predicate === world.builtIn.location ? args[0] : []));
    this.blocking.settle([...moved, ...itemsIn(world, changes)], state, this.calendar.time);
    this.onApply?.(changes);
  }

  succeed(task: Running): void {
    if (task.mayEnd && !task.mayEnd()) return this.fail(task);
    if (!this.release(task)) return;
    const { world, blocking, state } = this;
    const { bodies } = blocking;
    const { event } = task;
    const outcome = outcomeOf(event.operator.effects, [...event.cast], state);
    Performance.leaveLooks(world, task, blocking);
    for (const journey of task.journeys) {
      if (this.placeOfBody(journey.who) === journey.to) continue;
      bodies[journey.who] = { position: blocking.travel(journey).at(-1), heading: bodies[journey.who].heading };
    }
    this.apply(outcome);
    blocking.settle(itemsIn(world, task.outcome), state, this.calendar.time);
    task.onEnd("success", outcome);
  }
}
