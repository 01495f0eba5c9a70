/** A running world with its story and its inhabitants, on a calendar of whole logical milliseconds. */
import type { Status } from "../behavior/tree";
import type { Sharing } from "../controllers/story/sharing";
import type { Storyteller } from "../controllers/story/storyteller";
import type { Focus } from "../detail/focus";
import { Membrane } from "../detail/membrane";
import { topLevel, type Viewing } from "../detail/observability";
import { strataOf } from "../detail/strata";
import type { Script } from "../logic/script";
import type { World } from "../logic/world";
import type { LifeOptions } from "../model/life-options";
import { Calendar } from "../world/calendar";
import { type Commons, RunningWorld, type WorldOptions } from "../world/running-world";
import { HOUR_MS, type WorldState } from "../world/world-state";
import type { Background, Inhabitants } from "./background";
import { LevelKeeper } from "./level-keeper";

/** A number is one level everywhere. */
export type DetailMode = "auto" | "full" | "lowest" | number;

export interface SimulationOptions extends Viewing, WorldOptions {
  detail?: DetailMode;
  /** Without it, nothing happens but the story, and nothing is acted out. */
  background?: Background;
  /** Without it, nobody has a routine. */
  life?: LifeOptions;
  /** The world lives on after the story's end. */
  isEndless?: boolean;
}

/** How a simulation comes by its story, and by its past. */
export interface Origin {
  storyteller: (running: RunningWorld, sharing?: Sharing) => Storyteller;
  /** The time that it goes on from, and what puts everything as it was then. That answers whether the story goes on exactly. */
  past?: { time: number; restore: (simulation: Simulation) => boolean };
}

export class Simulation {
  readonly calendar = new Calendar();
  readonly levelKeeper: LevelKeeper;
  /** The first copy of the world, which is where the story is. */
  readonly running: RunningWorld;
  readonly story: Storyteller;
  readonly life: Inhabitants["life"];
  readonly crowds: Inhabitants["crowds"];
  readonly agents: Inhabitants["agents"];
  readonly trouble: Inhabitants["trouble"];

  /** `script` says what the story may use. */
  constructor(
    readonly world: World,
    script: Script,
    readonly options: SimulationOptions,
    { storyteller, past }: Origin,
  ) {
    const { calendar } = this;
    const { detail = "auto", background, settings, start, seed, navigator, performer } = options;
    const life = start ? undefined : options.life;
    const membrane = new Membrane(world.space, world.source.kinds);
    const fixed = { auto: undefined, lowest: 1, full: Math.max(topLevel(settings), strataOf(world).deepest) };

    calendar.time = past?.time ?? 0;
    const levels = new LevelKeeper(
      world,
      calendar,
      membrane,
      background?.tilingOf(world, life),
      options,
      typeof detail === "number" ? detail : fixed[detail],
    );
    const commons: Commons = {
      world,
      calendar,
      membrane,
      start,
      seed,
      navigator,
      performer,
      dawn: Math.round((life?.hour ?? 0) * HOUR_MS),
      topLevel: topLevel(settings),
      background,
      review: (copy, atOnce) => levels.review(copy, atOnce),
    };
    levels.copies.push(
      ...levels.focus.switchers.map((switcher, copy) => new RunningWorld(commons, copy, switcher.levels)),
    );
    this.levelKeeper = levels;
    [this.running] = levels.copies;
    this.running.existence.include(script.beats);
    this.story = this.running.control.add(storyteller(this.running, background?.sharing(this.running)));
    const inhabitants = background?.inhabit(levels, script, () => this.story.ahead, life);
    this.life = inhabitants?.life;
    this.crowds = inhabitants?.crowds;
    this.agents = inhabitants?.agents;
    this.trouble = inhabitants?.trouble;
    const isExact = past?.restore(this) ?? false;
    if (!isExact) levels.look();
    for (const { copy, timers, control } of levels.copies) {
      if (!isExact) levels.focus.show(copy);
      timers.begin();
      for (const controller of control.controllers) if (!isExact || controller !== this.story) controller.begin?.();
    }
  }

  get time(): number {
    return this.calendar.time;
  }

  get state(): WorldState {
    return this.running.state;
  }

  get focus(): Focus {
    return this.levelKeeper.focus;
  }

  /** By area. */
  get levels(): number[] {
    return this.running.levels;
  }

  get status(): Status {
    return this.story.status;
  }

  get isOver(): boolean {
    return !this.options.isEndless && this.status !== "running";
  }

  /** It stops short when `isOutOfTime`, which is asked now and then, says so. */
  advanceTo(time: number, isOutOfTime?: () => boolean): void {
    const { calendar } = this;
    while (!this.isOver && calendar.runNext(time)) if (calendar.handled % 128 === 0 && isOutOfTime?.()) return;
  }

  /** The observers, the occluders or the settings have changed. */
  watch(changes: Partial<Viewing>): void {
    this.levelKeeper.watch(changes);
  }

  /** Refines all that agents have done, so that every fact is up to date. */
  catchUp(): void {
    this.agents?.refine(Infinity);
  }
}
