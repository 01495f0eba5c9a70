/** The story as a controller: whom it wants, and what it does when one of its activities ends. */
import type { Status } from "../../behavior/tree";
import type { Demand } from "../../detail/switcher";
import type { Literal, Predicate } from "../../logic/formula";
import { eventsIn, type Script } from "../../logic/script";
import type { State } from "../../logic/state";
import type { DetailSettings } from "../../model/viewing";
import { playThrough } from "../../story/play-through";
import { conditionsIn, factsIn } from "../../story/reads";
import { type Activity, type ControllerName, type Ending, isPlanned } from "../../world/activity";
import type { Cause, Controller } from "../../world/control";
import type { RunningWorld } from "../../world/running-world";
import { Fetching } from "./fetching";
import { Telling } from "./telling";

/** Some beats of a script, up to but not including `to`. */
export type Stretch = [from: number, to: number];

export abstract class Storyteller implements Controller {
  readonly name = "story";
  readonly fetching: Fetching;
  /** The events that have been told, and how many of them were seen in any part. */
  readonly counts = { told: 0, seen: 0 };
  abstract readonly status: Status;
  abstract readonly tellings: Telling[];
  /** The parts of the simulation's script that may still be played. */
  abstract readonly ahead: Stretch[];

  constructor(readonly running: RunningWorld) {
    this.fetching = new Fetching(running);
  }

  /** Whether an event that is still to come makes it busy. */
  abstract awaits(entity: number): boolean;

  /** Does whatever can be done now. */
  abstract proceed(): void;

  begin(): void {
    this.proceed();
  }

  /** Crowds give up only those who are in the middle of the story, routines also those whom it needs next, and agents all its cast. */
  wants(entity: number, over: ControllerName): boolean {
    const { running, tellings } = this;
    if (this.status !== "running" && over !== "crowd") return false;
    const isKept = this.fetching.walks.has(entity) || tellings.some(({ claims }) => claims.has(entity));
    if (over === "crowd") return isKept;
    if (over === "goals") return isKept || this.awaits(entity);
    if (!running.world.entities[entity].character) return !running.isFixture(entity) && (isKept || this.awaits(entity));
    const isCalled = (telling: Telling): boolean =>
      telling.coming().some((event) => event.cast.includes(entity) && !telling.finished.has(event));
    return isKept || tellings.some(isCalled);
  }

  review(): void {
    const { control, executor } = this.running;
    for (const [who, walk] of this.fetching.walks) if (!control.isFreeFor(this.name, who)) executor.withdraw(walk);
  }

  ended(activity: Activity, ending: Ending): void {
    if (!isPlanned(activity)) this.fetching.walks.delete(activity.actor);
    else {
      this.counts.told += Number(ending === "success");
      this.counts.seen += Number(ending === "success" && activity.wasSeen);
      this.tellings.find((telling) => telling.tells(activity.plan.event))?.ended(activity, ending);
    }
    if (ending !== "withdrawn") this.proceed();
  }

  changed(changes: Literal[], by: Cause): void {
    if (by !== "routine") this.fetching.follow(changes);
  }

  demands({ storyLevel: level }: DetailSettings): Demand[] {
    const { running } = this;
    const told =
      level > 1 ? [...running.executor.planned.values()].filter(({ controller }) => controller === this.name) : [];
    return told.flatMap(({ plan }) => plan.places.map((area) => ({ area, level })));
  }

  /** The lower controllers and the levels follow. */
  protected moved(): void {
    const { control, commons, copy } = this.running;
    control.reviewBelow(this.name);
    commons.review(copy, true);
  }
}

/** Tells one line of beats, with no player. */
export class ScriptTeller extends Storyteller {
  readonly tellings: Telling[];
  private readonly telling: Telling;
  private readonly needed: Set<Predicate>;

  constructor(
    running: RunningWorld,
    private readonly script: Script,
  ) {
    super(running);
    this.telling = new Telling(script.beats, running, this.fetching);
    this.tellings = [this.telling];
    this.needed = factsIn(conditionsIn(script.beats));
  }

  get status(): Status {
    return this.telling.status;
  }

  get ahead(): Stretch[] {
    return [[this.telling.beat, Infinity]];
  }

  awaits(entity: number): boolean {
    return this.telling.claims.awaits(entity);
  }

  override begin(): void {
    this.fetching.expect(
      eventsIn(this.script.beats).flatMap(({ cast }) => cast),
      this.running.state,
    );
    this.proceed();
  }

  proceed(): void {
    this.telling.tick();
    this.moved();
  }

  permits(changes: Literal[]): boolean {
    if (this.status !== "running" || !changes.some(({ predicate }) => this.needed.has(predicate))) return true;
    const fails = (state: State): boolean =>
      playThrough(this.running.world, this.script.arc ?? "", this.telling.rest(), state).fault !== undefined;
    const { state } = this.fetching;
    return !fails(state.copy().apply(changes)) || fails(state.copy());
  }
}
