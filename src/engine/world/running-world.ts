/** A world as it runs: its scene, and the executor that acts on that. Controllers meet only here. */
import type { Accounts } from "./accounts";
import type { Acting } from "./acting";
import type { Activity } from "./activity";
import { Executor, type Performer, type Trees } from "./executor";
import { Scene, type SceneCommons, type SceneOptions } from "./scene";

export interface WorldOptions extends SceneOptions {
  /** Without one, events are acted by their own trees. */
  performer?: Performer;
}

/** What the routines and crowds ask of the executor's trees. */
export interface Pacing extends Trees {
  readonly accounts: Accounts;
  /**
   * Sets out for an activity, by itself or within another. With a giant step, its actor is taken to be there already.
   * False if there is no way to it.
   */
  begin(activity: Activity, outer?: Activity, isGiant?: boolean): boolean;
}

export interface Commons extends SceneCommons, WorldOptions {
  /** Without it, no tree is acted and nobody walks by themselves. */
  background?: SceneCommons["background"] & {
    acting(running: RunningWorld): Acting;
    pacing(running: RunningWorld): Pacing;
  };
}

export class RunningWorld extends Scene {
  readonly executor: Executor;
  readonly acting?: Acting;
  private readonly trees?: Pacing;

  constructor(commons: Commons, copy: number, levels: number[]) {
    super(commons, copy, levels);
    this.executor = new Executor(this, commons.performer);
    this.executor.trees = this.trees = commons.background?.pacing(this);
    this.acting = commons.background?.acting(this);
  }

  /** For those who came with the background themselves. */
  get pacing(): Pacing {
    if (!this.trees) throw new Error("No tree can run without the background.");
    return this.trees;
  }
}
