/**
 * Plays a script on a calendar, in whole logical milliseconds.
 *
 * Every event begins, lasts and takes effect in the same way at every level of detail. The level only decides whether
 * it is also performed, which moves bodies and nothing else. An unperformed event is one entry on the calendar.
 */
import { type Host, type Run, type Status, tick, type Tree } from "../behavior/tree";
import { eyeOf, levelFor, type Observability, observe, topLevel } from "../lod/observability";
import { holds, outcomeOf } from "../logic/evaluate";
import type { Formula } from "../logic/formula";
import { STAGED_LEVEL } from "../logic/routine";
import type { Occurrence, Script } from "../logic/script";
import type { State } from "../logic/state";
import type { StagedLook, World } from "../logic/world";
import type { DetailSettings, Observer } from "../model/project";
import { occludersOf } from "../space/sight";
import { placeAt } from "../space/space";
import { AmbientLife, type Venue } from "./ambient";
import { type Appearance, appearancesIn } from "./appearances";
import { Blocking, type Navigator } from "./blocking";
import { type Body, startingBodies } from "./bodies";
import { Calendar } from "./calendar";
import { Claims } from "./claims";
import { Performance } from "./performance";
import { itemsIn, planTask, type Task } from "./task";

export type DetailMode = "auto" | "full" | "lowest";

export interface SimulationOptions {
  observer: Observer;
  settings: DetailSettings;
  detail?: DetailMode;
  /** The world's own start, by default. */
  start?: State;
  navigator?: Navigator;
  seed?: number;
  /** The world lives on after the story's end. */
  isEndless?: boolean;
}

interface Running extends Task {
  /** The bodies of those who take part, as they were when it began. */
  firstBodies: [number, Body][];
  performance?: Performance;
  endTicket: number;
  stepTicket?: number;
}

type Entry = { type: "end" | "step"; task: Running } | { type: "ambient"; who: number };

/** The facts as the picture has them. */
interface Shown {
  /** What it was worked out from. */
  key: string;
  appearances: Map<number, Appearance>;
  open: boolean[];
}

function treeOf({ beats }: Script): Tree<Occurrence, Formula> {
  const children = beats.flatMap(({ events, until }): Tree<Occurrence, Formula>[] => [
    { type: "parallel", until: "all", children: events.map((leaf) => ({ type: "leaf", leaf })) },
    ...(until ? [{ type: "condition" as const, test: until }] : []),
  ]);
  return { type: "sequence", children };
}

export class Simulation implements Venue {
  time = 0;
  /** Of the story. It fails at an event whose needs do not hold. */
  status: Status = "running";
  readonly state: State;
  readonly bodies: Body[];
  readonly stagedLooks = new Map<number, StagedLook>();
  /** How the nodes of the tree that was last acted stand. */
  nodes: ReadonlyMap<string, Status> = new Map();
  /** By area. */
  readonly levels: number[];
  observability: Observability[] = [];
  readonly running = new Map<Occurrence, Running>();
  /** With when each began and ended. */
  readonly finished = new Map<Occurrence, { start: number; end: number }>();
  /** The calendar entries handled, and how many events were performed in any part. */
  readonly cost = { entries: 0, performed: new Set<Occurrence>() };

  readonly blocking: Blocking;
  readonly ambient: AmbientLife;

  private readonly calendar = new Calendar<Entry>();
  private readonly ambientTickets = new Map<number, number>();
  private readonly claims: Claims;
  private lastShown?: Shown;
  private readonly tree: Tree<Occurrence, Formula>;
  private readonly run: Run = {};
  private observer: Observer;

  constructor(
    readonly world: World,
    script: Script,
    private readonly options: SimulationOptions,
  ) {
    this.state = (options.start ?? world.start).copy();
    this.bodies = startingBodies(world);
    this.blocking = new Blocking(world, this.bodies, options.navigator, this.stagedLooks);
    this.blocking.settle(world.entities.keys(), this.state);
    this.claims = new Claims(script);
    this.ambient = new AmbientLife(this, this.blocking, options.seed ?? 0);
    this.levels = world.space.places.map(() => 1);
    this.observer = options.observer;
    this.tree = treeOf(script);
    this.updateLevels();
    this.direct();
  }

  get isOver(): boolean {
    return this.status !== "running" && !this.options.isEndless;
  }

  advanceTo(time: number): void {
    while (!this.isOver) {
      const due = this.calendar.takeDue(time);
      if (!due) return void (this.time = Math.max(this.time, time));
      const { entry } = due;
      this.time = due.time;
      this.cost.entries++;
      if (entry.type === "ambient") this.ambient.attend(entry.who);
      else if (entry.type === "step") this.perform(entry.task);
      else {
        this.finish(entry.task);
        this.updateLevels();
        this.direct();
      }
    }
  }

  book(who: number, time?: number): void {
    this.calendar.cancel(this.ambientTickets.get(who) ?? 0);
    if (time !== undefined) this.ambientTickets.set(who, this.calendar.book(time, { type: "ambient", who }));
  }

  isFree(entity: number): boolean {
    const { posture, hidden } = this.shown().appearances.get(entity) ?? {};
    return !posture && !hidden && !this.claims.has(entity) && !this.stagedLooks.get(entity)?.isHidden;
  }

  /** With what running events have been seen to change, so that a button lights as it is pressed. */
  shown(): Shown {
    const changes = [...this.running.values()].map(({ performance }) => performance?.changes ?? []);
    const key = `${this.finished.size} ${changes.map(({ length }) => length)}`;
    if (this.lastShown?.key === key) return this.lastShown;
    const state = changes.flat().reduce((so, change) => so.apply(change), this.state.copy());
    return (this.lastShown = { key, appearances: appearancesIn(this.world, state), open: this.openDoorways(state) });
  }

  moveObserver(observer: Observer): void {
    this.observer = observer;
    this.updateLevels();
    this.ambient.review();
  }

  /** Whether the observer could pass through each doorway. A closed door also blocks the view. */
  openDoorways(state = this.state): boolean[] {
    const open = this.world.space.doorways.map(() => true);
    for (const { doorway, passable } of this.world.ways.flat()) open[doorway] = holds(passable, [0], state);
    return open;
  }

  /** Those who act an event out: its cast, with each group's members in its place. */
  performersOf(cast: number[]): number[] {
    return [...new Set(cast.flatMap((entity) => this.blocking.performers(entity, this.state)))];
  }

  /** The area that an entity's body is in. */
  placeOfBody(entity: number): number | undefined {
    const position = this.blocking.positionOf(entity, this.state);
    return position && placeAt(this.world.space, position);
  }

  private direct(): void {
    if (this.status !== "running") return;
    const director: Host<Occurrence, Formula> = {
      now: this.time,
      holds: (test) => holds(test, [], this.state),
      start: (event) => this.begin(event),
      poll: (event) => (this.finished.has(event) ? "success" : "running"),
      halt: (event) => this.release(this.running.get(event)),
    };
    this.status = tick(this.tree, this.run, director);
    this.ambient.review();
  }

  private begin(event: Occurrence): Status {
    const { world, state, bodies } = this;
    const { operator, cast } = event;
    if (cast.some((entity) => entity < 0) || !operator.needs.every((need) => holds(need, [...cast], state)))
      return "failure";
    const plan = planTask(world, event, state, this.time);
    const performers = [
      ...cast.flatMap((entity) => this.blocking.performers(entity, state)),
      ...plan.journeys.map(({ who }) => who),
      ...plan.transfers.map(({ item }) => item),
    ];
    this.claims.take(event, performers);
    this.ambient.review();
    const places = plan.places.length > 0 ? plan.places : cast.flatMap((entity) => this.placeOfBody(entity) ?? []);
    const task: Running = {
      ...plan,
      places,
      firstBodies: performers.map((entity) => [entity, bodies[entity]]),
      endTicket: 0,
    };
    task.endTicket = this.calendar.book(task.end, { type: "end", task });
    this.running.set(event, task);
    this.restage(task);
    return "running";
  }

  /** Ends a task without its effects. */
  private release(task: Running | undefined): void {
    if (!task) return;
    this.unstage(task);
    this.calendar.cancel(task.endTicket);
    this.running.delete(task.event);
    this.claims.giveBack(task.event);
    this.blocking.settle(itemsIn(this.world, task.outcome), this.state, this.time);
  }

  private finish(task: Running): void {
    const { world, state, bodies } = this;
    const { event } = task;
    const outcome = outcomeOf(event.operator.effects, [...event.cast], state);
    state.apply(outcome);
    this.release(task);
    this.finished.set(event, { start: task.start, end: this.time });
    Performance.leaveLooks(world, task, this.blocking);

    for (const journey of task.journeys) {
      if (this.placeOfBody(journey.who) === journey.to) continue;
      bodies[journey.who] = { position: this.blocking.travel(journey).at(-1), heading: bodies[journey.who].heading };
    }
    const moved = outcome.flatMap(({ predicate, args }) => (predicate === world.builtIn.location ? args[0] : []));
    this.blocking.settle([...moved, ...itemsIn(world, outcome)], state, this.time);
    for (const other of [...this.running.values()]) {
      const endsNow = event.card !== undefined && !event.folded && other.event.endsWith === event.card;
      if (endsNow && this.running.has(other.event)) this.finish(other);
    }
  }

  private updateLevels(): void {
    const { world, levels, options } = this;
    const { settings, detail = "auto" } = options;
    if (detail === "auto") {
      const [eye, occluders] = [eyeOf(this.observer, settings), occludersOf(world.space, this.openDoorways())];
      this.observability = world.space.places.map((place) => observe(place, eye, occluders, settings));
      this.observability.forEach(({ total }, area) => (levels[area] = levelFor(total, levels[area], settings)));
    } else levels.fill(detail === "full" ? topLevel(settings) : 1);
    for (const task of this.running.values()) this.restage(task);
  }

  /** A task is as detailed as the most detailed area that it touches. One that comes into view is caught up to now. */
  private restage(task: Running): void {
    const level = task.places.reduce((highest, area) => Math.max(highest, this.levels[area] ?? 1), 1);
    if (level < STAGED_LEVEL) this.unstage(task);
    else if (task.performance) task.performance.level = level;
    else {
      for (const [entity, body] of task.firstBodies) this.bodies[entity] = body;
      task.performance = Performance.rehearsed(this.world, task, this.blocking, level);
      this.nodes = task.performance.nodes;
      this.cost.performed.add(task.event);
      this.perform(task);
    }
  }

  private perform(task: Running): void {
    const next = Math.ceil(task.performance?.advanceTo(this.time) ?? Infinity);
    task.stepTicket = next < task.end ? this.calendar.book(next, { type: "step", task }) : undefined;
  }

  private unstage(task: Running): void {
    task.performance?.stop(this.time);
    task.performance = undefined;
    if (task.stepTicket !== undefined) this.calendar.cancel(task.stepTicket);
  }
}
