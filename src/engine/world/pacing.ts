/** Runs the trees of activities that set their own pace, and those that show a plan. */
import { nextWake } from "../behavior/runs";
import { Accounts } from "./accounts";
import type { Activity, Planned } from "./activity";
import type { Agenda } from "./calendar";
import type { Executor } from "./executor";
import { bank, complete, engage, goOn, needsHold } from "./progress";
import type { Pacing, RunningWorld } from "./running-world";
import type { SaveReader } from "./save-reader";
import { restoreShowing } from "./saved-tree";
import { Spots } from "./spots";
import { showUpTo, TreeRunner } from "./tree-runner";

export class TreePacing implements Pacing {
  readonly accounts: Accounts;
  readonly spots: Spots;
  private readonly executor: Executor;
  /** What only shows a plan has an agenda of its own, so that it cannot change the order of activities. */
  private readonly shows: Agenda;

  constructor(private readonly running: RunningWorld) {
    this.executor = running.executor;
    this.accounts = new Accounts(running);
    this.spots = new Spots(running.world);
    this.shows = running.agenda("showing", (id) => this.show(this.executor.activities.get(id)));
  }

  begin(activity: Activity, outer?: Activity, isGiant = false): boolean {
    const { running, executor } = this;
    const { operator, breakdown, done } = activity;
    if (breakdown.sums.length > 0)
      activity.paid = breakdown.sums.map(({ total }) => done && (total * done) / operator.ms);
    activity.isMixed = done > 0;
    executor.add(activity, outer);
    const ms = activity.choice ? running.acting?.approach(activity, isGiant) : 0;
    activity.wake = running.time + (ms ?? 0);
    if (ms === undefined) executor.withdraw(activity);
    else executor.announce(activity);
    if (!outer) executor.book(activity);
    return ms !== undefined;
  }

  step(activity: Activity): void {
    const { running, executor } = this;
    if (activity.phase === "approach") {
      if (needsHold(running, activity.breakdown, activity.cast)) engage(running, activity);
      else executor.end(activity, "failure");
      return;
    }
    const status = new TreeRunner(running, activity, running.time).tick();
    if (status !== "running") activity.run = undefined;
    if (status !== "running" || !activity.run) return executor.end(activity, status === "success" ? status : "failure");
    activity.wake = nextWake(activity.run);
    // Only a loop whose round took no time waits for nothing.
    if (activity.wake === Infinity && !activity.inner) activity.wake = running.time;
  }

  restoreShowing(activity: Planned, reader: SaveReader, data: unknown): void {
    restoreShowing(this.running, reader, data, activity);
  }

  goOn(root: Activity): void {
    goOn(this.running, root);
  }

  finish(activity: Activity, isWhole: boolean): void {
    const { running } = this;
    if (!activity.outermost.pause) new TreeRunner(running, activity, running.time).stop();
    if (isWhole) complete(running, activity);
    else bank(running, activity);
    if (!isWhole) this.accounts.probe?.ended(activity, activity.done, false);
    running.acting?.close(activity, isWhole);
  }

  restage(activity: Planned): void {
    const { acting, bodies } = this.running;
    if (activity.announcement === 0) this.stopShowing(activity);
    else if (acting && !this.executor.performer && !activity.showing) {
      for (const [entity, body] of activity.firstBodies ?? []) bodies.all[entity] = body;
      acting.open(activity);
      this.show(activity);
    }
  }

  private show(activity: Activity | undefined): void {
    if (!activity?.plan) return;
    const next = Math.ceil(showUpTo(this.running, activity, this.running.time));
    this.shows.set(next < activity.plan.end ? next : Infinity, activity.id);
  }

  stopShowing(activity: Planned): void {
    const { running } = this;
    const { plan, showing } = activity;
    if (!showing) return;
    showUpTo(running, activity, running.time);
    new TreeRunner(running, activity, showing.tempo > 0 ? (running.time - plan.start) / showing.tempo : 0).stop();
    running.acting?.close(activity, true);
    activity.showing = activity.run = activity.tree = undefined;
    this.shows.set(Infinity, activity.id);
  }
}
