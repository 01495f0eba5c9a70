/** The story as a controller: whom it wants, and what it does when one of its activities ends. */
import type { Status } from "../../behavior/tree";
import type { Demand } from "../../detail/switcher";
import type { Literal } from "../../logic/formula";
import type { DetailSettings } from "../../model/viewing";
import { type Activity, type ControllerName, type Ending, isPlanned } from "../../world/activity";
import type { Cause, Controller } from "../../world/control";
import type { RunningWorld } from "../../world/running-world";
import type { Fetching } from "./fetching";
import type { Sharing } from "./sharing";
import type { Telling } from "./telling";

/** Some beats of a script, up to but not including `to`. */
export type Stretch = [from: number, to: number];

export abstract class Storyteller implements Controller {
  readonly name = "story";
  readonly fetching?: Fetching;
  /** The events that have been told, and how many of them were seen in any part. */
  readonly counts = { told: 0, seen: 0 };
  abstract readonly status: Status;
  abstract readonly tellings: Telling[];
  /** The parts of the simulation's script that may still be played. */
  abstract readonly ahead: Stretch[];

  constructor(
    readonly running: RunningWorld,
    readonly sharing?: Sharing,
  ) {
    this.fetching = sharing?.fetching;
  }

  /** Whether an event that is still to come makes it busy. */
  abstract awaits(entity: number): boolean;

  /** Does whatever can be done now. */
  abstract proceed(): void;

  begin(): void {
    this.proceed();
  }

  wants(entity: number, over: ControllerName): boolean {
    return this.sharing?.wants(this, entity, over) ?? false;
  }

  review(): void {
    this.fetching?.review();
  }

  ended(activity: Activity, ending: Ending): void {
    if (!isPlanned(activity)) this.fetching?.walks.delete(activity.actor);
    else {
      this.counts.told += Number(ending === "success");
      this.counts.seen += Number(ending === "success" && activity.wasSeen);
      this.tellings.find((telling) => telling.tells(activity.plan.event))?.ended(activity, ending);
    }
    if (ending !== "withdrawn") this.proceed();
  }

  changed(changes: Literal[], by: Cause): void {
    if (by !== "routine") this.fetching?.follow(changes);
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
