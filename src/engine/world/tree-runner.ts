/** Ticks an activity's tree: its facts go to the accounts, its subtasks to its controller, and the rest to staging. */
import { nextWake } from "../behavior/runs";
import { halt, type Host, type Status, tick } from "../behavior/tree";
import { holds } from "../logic/evaluate";
import type { Formula } from "../logic/formula";
import type { Acting } from "./acting";
import type { Activity } from "./activity";
import { type Leaf, lengthOfLeaf } from "./breakdown";
import type { RunningWorld } from "./running-world";

/** The world's time, at some time on the clock of an activity's tree. */
const worldTimeOf = ({ plan, showing }: Activity, own: number): number =>
  plan && showing ? plan.start + own * showing.tempo : own;

export class TreeRunner implements Host<Leaf, Formula> {
  /** `now` is on the tree's own clock. */
  constructor(
    private readonly running: RunningWorld,
    private readonly activity: Activity,
    readonly now: number,
    private readonly acting: Pick<Acting, "act" | "halt"> | undefined = running.acting,
  ) {}

  watch(name: string, status: Status): void {
    this.activity.showing?.nodes.set(name, status);
  }

  tick(): Status {
    const { tree, run } = this.activity;
    return tree && run ? tick(tree, run, this) : "failure";
  }

  stop(): void {
    const { tree, run } = this.activity;
    if (tree && run) halt(tree, run, this);
  }

  holds(test: Formula): boolean {
    const { cast, showing } = this.activity;
    return holds(test, [...cast], showing?.state ?? this.running.state);
  }

  start(leaf: Leaf): Status | number {
    const { running, activity } = this;
    if (leaf.type === "commit") return running.pacing.accounts.commit(activity, leaf.change) ? "success" : "failure";
    const usual = activity.lead > 0 ? lengthOfLeaf(leaf) : 0;
    const share = usual > 0 ? (activity.lead % usual) / usual : 0;
    if (usual > 0) activity.lead = 0;
    if (leaf.type === "achieve" || leaf.type === "call") {
      activity.answer = undefined;
      return running.control.byName[activity.controller]?.beginSubtask?.(activity, leaf, share) ? "running" : "failure";
    }
    const ms = this.acting?.act(activity, leaf, worldTimeOf(activity, this.now), activity.lead > 0) ?? 0;
    return ms === "failure" || share === 0 ? ms : Math.round(ms * (1 - share));
  }

  poll(): Status {
    return this.activity.answer ?? "running";
  }

  halt(leaf: Leaf): void {
    const { running, activity } = this;
    if (leaf.type !== "achieve" && leaf.type !== "call")
      this.acting?.halt(activity, leaf, worldTimeOf(activity, this.now));
    else if (activity.inner) running.executor.withdraw(activity.inner);
  }
}

/** Acts everything in a planned activity that is due by `time`, and returns when there will be more, or Infinity. */
export function showUpTo(
  running: RunningWorld,
  activity: Activity,
  time: number,
  acting: Pick<Acting, "act" | "halt"> | undefined = running.acting,
  mostTicks = Infinity,
): number {
  const { plan, showing } = activity;
  for (let ticks = 0; plan && showing && activity.run; ticks++) {
    const wake = activity.run.since === undefined ? 0 : nextWake(activity.run);
    if (wake === Infinity) break;
    if (worldTimeOf(activity, wake) > time || ticks >= mostTicks) return worldTimeOf(activity, wake);
    activity.done = wake;
    const status = new TreeRunner(running, activity, wake, acting).tick();
    if (status !== "running") activity.run = undefined;
    if (status === "success") showing.changes.push(plan.outcome);
  }
  return Infinity;
}
