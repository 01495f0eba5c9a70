/**
 * Runs every activity, whoever chose it: by its tree or as one step, as the level has it. It commits what is done when the
 * level changes, and announces what can be seen.
 */
import type { Outcome } from "../behavior/tree";
import type { Literal } from "../logic/formula";
import { STAGED_LEVEL } from "../logic/routine";
import type { Occurrence } from "../logic/script";
import { LIMITS } from "../model/limits";
import { Activity, type ControllerName, type Ending, isPlanned, type Planned, plannedActivity, WALK } from "./activity";
import type { Agenda } from "./calendar";
import type { Controller } from "./control";
import { beginPlan, commitPlan, performersOf, rollBack } from "./event-effects";
import type { EventPlan } from "./event-plan";
import type { SaveReader } from "./save-reader";
import type { Scene } from "./scene";
import type { Spots } from "./spots";

/** Somebody else's game, which acts out what it is told of. */
export interface Performer {
  /** It can be seen, and may be under way already. If it has a plan, it takes effect only once it has been reported on. */
  perform(activity: Activity, level: number, running: Scene): void;
  /** It is over, or nobody sees it any longer. */
  halt(activity: Activity, running: Scene): void;
  /** Someone says something in one that has no plan. */
  say?(activity: Activity, speaker: number, text: string, ms: number, running: Scene): void;
}

/** The part of the executor that runs trees. It comes with the background, as does every activity that needs it. */
export interface Trees {
  readonly spots: Spots;
  /** An activity's actor has arrived, or its tree has something due. */
  step(activity: Activity): void;
  /** The actor of one that was put aside is back. */
  goOn(root: Activity): void;
  /** Commits as much as is done of one that has no plan. */
  finish(activity: Activity, isWhole: boolean): void;
  /** A planned activity that comes into view is caught up to now. */
  restage(activity: Planned): void;
  stopShowing(activity: Planned): void;
  /** Goes on showing one as a save has it. */
  restoreShowing(activity: Planned, reader: SaveReader, data: unknown): void;
}

/** How many things an activity may do at one instant before it counts as a loop. */
const MOST_AT_ONCE = 2000;

export class Executor {
  /** The outermost activities by their ids, and those of them that have a plan by their events. */
  readonly activities = new Map<number, Activity>();
  readonly planned = new Map<Occurrence, Planned>();
  /** How many activities and announcements there have been. */
  readonly counts = { begun: 0, announced: 0 };
  /** Goes up whenever a planned activity ends, or the levels change. */
  version = 0;
  trees?: Trees;
  /** Each outermost activity has one entry. */
  private readonly turns: Agenda;

  constructor(
    private readonly running: Scene,
    readonly performer?: Performer,
  ) {
    const { activities } = this;
    this.turns = running.agenda("activity", (id) => {
      const activity = activities.get(id);
      const { version } = running.state;
      if (activity && this.advance(activity))
        this.controllerOf(activity)?.stepped?.(activity, running.state.version !== version);
    });
  }

  private controllerOf({ controller }: Activity): Controller | undefined {
    return this.running.control.byName[controller];
  }

  /** Lists an activity that is new, or that comes from a saved game. */
  add(activity: Activity, outer?: Activity): void {
    activity.id ||= ++this.counts.begun;
    activity.outer = outer;
    activity.isUnderWay = true;
    if (outer) outer.inner = activity;
    else this.activities.set(activity.id, activity);
    if (isPlanned(activity)) this.planned.set(activity.plan.event, activity);
    this.trees?.spots.mark(activity.claims, true);
  }

  private remove(activity: Activity): void {
    activity.isUnderWay = false;
    if (activity.outer) activity.outer.inner = undefined;
    else this.activities.delete(activity.id);
    if (isPlanned(activity)) {
      this.planned.delete(activity.plan.event);
      this.version++;
    }
    this.trees?.spots.mark(activity.claims, false);
    this.announce(activity, true);
    if (!activity.outer) this.book(activity);
  }

  /** Begins an event, whose length and outcome are logic's. With `isResumed`, its words have been counted already. */
  beginEvent(controller: ControllerName, plan: EventPlan, isResumed = false): Planned {
    const { running } = this;
    const activity = plannedActivity(controller, plan);
    this.add(activity);
    running.control.reviewBelow(controller, performersOf(running, plan));
    beginPlan(running, activity, isResumed);
    this.book(activity);
    this.restage(activity);
    return activity;
  }

  /** Sees out the walk that someone has just set out on. */
  beginWalk(controller: ControllerName, who: number, end: number): Activity {
    const activity = new Activity(controller, WALK, [who], who);
    activity.phase = "atomic";
    activity.wake = end;
    this.add(activity);
    this.announce(activity);
    this.book(activity);
    return activity;
  }

  /** An event is as detailed as the most detailed area that it touches, and an affordance as its owner's. */
  levelOf({ plan, cast, actor, choice }: Activity): number {
    const { levels } = this.running;
    if (!plan) return this.running.levelAt(choice ? cast[0] : actor);
    // A world without areas has nowhere to be out of sight.
    return plan.places.reduce((most, area) => Math.max(most, levels[area] ?? 1), levels.length > 0 ? 1 : LIMITS.levels);
  }

  /** Tells the performer of one that has come into view, or gone out of it. */
  announce(activity: Activity, isOver = false): void {
    const { running, performer } = this;
    const { plan, actor } = activity;
    if (!performer && !plan) return;
    const level = isOver || activity.outermost.pause ? 1 : plan ? this.levelOf(activity) : running.levelAt(actor);
    const isSeen = level >= STAGED_LEVEL;
    if (isSeen && activity.announcement === 0) {
      activity.announcement = ++this.counts.announced;
      activity.wasSeen = true;
      if (plan && performer) activity.report ??= "awaited";
      performer?.perform(activity, level, running);
    } else if (!isSeen && activity.announcement > 0) {
      performer?.halt(activity, running);
      activity.announcement = 0;
      this.report(activity, true);
    }
  }

  /** Follows the level of a planned activity. */
  restage(activity: Planned): void {
    this.announce(activity);
    this.trees?.restage(activity);
  }

  /** A report may come at any moment, even from within `perform`, so what follows from it goes on the calendar. */
  report(activity: Activity, succeeded: boolean): void {
    if (activity.report !== "awaited") return;
    activity.report = succeeded ? undefined : "failure";
    if (succeeded && activity.wake < Infinity) return;
    activity.wake = this.running.time;
    this.book(activity);
  }

  /** Those that were held back may take effect now. */
  release(): void {
    for (const activity of this.planned.values()) {
      if (activity.wake < Infinity || activity.report) continue;
      activity.wake = this.running.time;
      this.book(activity);
    }
  }

  /** Call for an outermost activity whose times may have changed. */
  book(root: Activity): void {
    let next = root.pause?.backAt ?? Infinity;
    for (let each = root.pause ? undefined : root; each; each = each.inner) next = Math.min(next, each.wake);
    this.turns.set(root.isUnderWay ? next : Infinity, root.id);
  }

  /** Does all that is due in an outermost activity. Answers whether there was anything. */
  advance(root: Activity): boolean {
    let steps = 0;
    while (root.isUnderWay && this.step(root)) if (++steps % MOST_AT_ONCE === 0) this.controllerOf(root)?.spins?.(root);
    if (this.performer && !root.plan && root.isUnderWay) for (const each of root.chain) this.announce(each);
    this.book(root);
    return steps > 0;
  }

  private step(root: Activity): boolean {
    const { running } = this;
    let activity = root.pause ? undefined : root;
    while (activity && activity.wake > running.time) activity = activity.inner;
    if (root.pause && root.pause.backAt <= running.time) this.trees?.goOn(root);
    else if (!activity) return false;
    else if (activity.report === "failure") this.end(activity, "failure");
    else if (activity.plan && (activity.report ?? this.controllerOf(activity)?.holdsBack?.(activity)))
      activity.wake = Infinity;
    else if (activity.phase === "atomic") this.end(activity, "success");
    else this.trees?.step(activity);
    return true;
  }

  /** Ends it now. Unless its controller begins another in its place, the activity around it is told how it went. */
  end(activity: Activity, outcome: Outcome): void {
    const { outer } = activity;
    if (!activity.isUnderWay) return;
    this.finish(activity, outcome);
    if (!outer || outer.inner) return;
    outer.answer = outcome;
    outer.wake = this.running.time;
  }

  /** Gives it up, with all within it. An event has then not happened, and of anything else, what is done stands. */
  withdraw(activity: Activity): void {
    if (activity.isUnderWay) this.finish(activity, "withdrawn");
  }

  private finish(activity: Activity, ending: Ending): void {
    const { running } = this;
    const isWhole = ending === "success";
    let outcome: Literal[] = [];
    if (activity.inner) this.withdraw(activity.inner);
    this.remove(activity);
    if (isPlanned(activity)) {
      this.trees?.stopShowing(activity);
      if (isWhole) outcome = commitPlan(running, activity);
      else rollBack(running, activity);
    } else this.trees?.finish(activity, isWhole);
    this.controllerOf(activity)?.ended(activity, ending, outcome);
  }
}
