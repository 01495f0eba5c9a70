import { expose, transfer } from "comlink";
import { playbookOf } from "../engine/interaction/playbook";
import type { Viewing } from "../engine/detail/observability";
import type { Script } from "../engine/logic/script";
import type { World } from "../engine/logic/world";
import type { Id, Table } from "../engine/model/ids";
import { InputError } from "../engine/model/problem";
import type { Arc } from "../engine/model/project";
import type { Ref } from "../engine/model/tables";
import type { Order } from "../engine/play/inputs";
import type { Offer } from "../engine/play/offers";
import { background } from "../engine/simulation/background";
import { type Frame, frameOf } from "../engine/simulation/frame";
import { type Insight, insightOf } from "../engine/simulation/insight";
import { Reel, type Schedule, scheduleOf } from "../engine/simulation/schedule";
import { Simulation, type SimulationOptions } from "../engine/simulation/simulation";
import { pastOf } from "../engine/simulation/snapshot";
import { trialOf } from "../engine/simulation/trial";
import { canBePlayed } from "../engine/story/analysis";
import { playedScript } from "../engine/story/routes";
import { navigatorFor } from "../navigation/nav-meshes";
import { type Cost, CostMeter } from "./cost-meter";
import { type Beginning, type GameReport, GameRun } from "./game-run";
import { project, update, world } from "./mirrored-world";
import { type Resident, type TownReport, TownRun } from "./town-run";

export type TrialReport = { cast: Table<Id>; arranged: string[] } | { refusal: string };

export interface Extent {
  people: number[];
  copies: number;
  size: number;
}

/** An arc of the project, unless it is given. */
interface Played {
  id: Id;
  arc?: Arc;
  through?: Id;
  /** It may have gaps or errors, and then nothing is played. */
  isUnchecked?: boolean;
}

function scriptOf(story: Played | undefined): Script {
  if (!story) return { beats: [] };
  const { id, arc = project().arcs[id], through, isUnchecked } = story;
  if (isUnchecked && !canBePlayed(world(), id, arc)) return { beats: [] };
  return playedScript(world(), id, arc, { through });
}

let reel: Reel | undefined;
let meter: CostMeter | undefined;
/** It is kept while other things are played, so that its day can go on afterwards. */
let town: TownRun | undefined;
let game: GameRun | undefined;
let shown: "reel" | "town" | "game" = "reel";

/** How long the studio is left alone after a load. */
const SETTLING_MS = 400;
/** How much of the story is run through between the studio's requests. */
const STRETCH_MS = 2000;
const WARMING_MS = 12_000;
let runThrough: ReturnType<typeof setTimeout> | undefined;

/** Plays a copy of the story while nothing else is asked, so that the meshes and paths are there for the first long seek. */
function runAhead(ahead: Reel, time: number, length: number): void {
  ahead.at(time);
  if (time < length) runThrough = setTimeout(() => runAhead(ahead, time + STRETCH_MS, length));
}

/** The options that cannot be sent from another thread. */
const meansFor = (stage: World): Partial<SimulationOptions> => ({ background, navigator: navigatorFor(stage) });

const simulator = {
  update,
  /** Without a story, the world just stands as it starts, unless it is endless. */
  load(story: Played | undefined, options: SimulationOptions, isMetered = false): Schedule {
    const script = scriptOf(story);
    const stage = world();
    const schedule = scheduleOf(world(), script, options);
    const newReel = (detail = options.detail): Reel =>
      new Reel(stage, script, { ...options, detail, ...meansFor(stage) });
    reel = newReel();
    shown = "reel";
    // Otherwise whichever ran first would pay for compiling the code and building the meshes.
    if (isMetered) for (const detail of ["full", "lowest"] as const) newReel(detail).at(WARMING_MS).catchUp();
    meter = isMetered ? new CostMeter(newReel("full")) : undefined;
    clearTimeout(runThrough);
    if (story && !isMetered) runThrough = setTimeout(() => runAhead(newReel(), 0, schedule.length), SETTLING_MS);
    return schedule;
  },
  /** Answers with the people of one copy and how many copies there are, or else with why it cannot run. */
  loadTown(story: Played | undefined, options: SimulationOptions, goesOn: boolean): Extent | string {
    const stage = world();
    const earlier = goesOn ? town?.simulation : undefined;
    const script = scriptOf(story);
    reel = undefined;
    meter = undefined;
    shown = "reel";
    if (!goesOn) town = undefined;
    clearTimeout(runThrough);
    try {
      town = new TownRun(
        new Simulation(
          stage,
          earlier ? { beats: [] } : script,
          { ...options, ...meansFor(stage) },
          { past: earlier && pastOf(earlier, stage) },
        ),
      );
    } catch (error) {
      if (error instanceof InputError) return error.reason;
      throw error;
    }
    shown = "town";
    const { life } = town.simulation;
    return { people: life?.town.people ?? [], copies: life?.homes.length ?? 1, size: life?.size ?? 0 };
  },
  /** Answers with what a saved game names that the story no longer has. */
  loadGame(options: SimulationOptions, from: Beginning): string[] {
    reel = undefined;
    meter = undefined;
    shown = "game";
    clearTimeout(runThrough);
    if (from.type === "same" && game) return [];
    game = new GameRun(playbookOf(project(), world()), { ...options, ...meansFor(world()) }, from);
    return game.lost;
  },
  order: (order: Order): void => game?.order(order),
  offers: (about?: Id): Offer[] => game?.offers(about) ?? [],
  saveGame: (): string | undefined => game && `${JSON.stringify(game.save(), undefined, 1)}\n`,
  gameReport: (known?: string): GameReport | undefined => game?.report(known),
  townDots(copies: number[]): Float32Array | undefined {
    const dots = town?.dots(copies);
    return dots && transfer(dots, [dots.buffer]);
  },
  townReport: (copy: number, chosen?: Resident): TownReport | undefined => town?.report(copy, chosen),
  loadTrial(ref: Ref<"events" | "affordances">, cast: Table<Id>, options: SimulationOptions): TrialReport {
    const trial = trialOf(world(), ref, cast);
    meter = undefined;
    shown = "reel";
    reel =
      "refusal" in trial
        ? undefined
        : new Reel(world(), trial.script, {
            ...options,
            detail: "full",
            start: trial.start,
            ...meansFor(world()),
          });
    return "refusal" in trial ? trial : { cast: trial.cast, arranged: trial.arranged };
  },
  frameAt(time: number, viewing?: Viewing, copy = 0): Frame | undefined {
    function advance(playing: Reel): Simulation {
      const step = (): Simulation => {
        if (viewing) playing.watch(viewing);
        return playing.at(time);
      };
      return meter ? meter.measure(time, step) : step();
    }
    const simulation =
      shown === "town" ? town?.advance(time, viewing) : shown === "game" ? game?.advance(time) : reel && advance(reel);
    const frame = simulation && frameOf(simulation, copy);
    return frame && transfer(frame, [frame.poses.buffer]);
  },
  interrupt: (entity: number): void => reel?.simulation.interrupt(entity),
  insight: (logVersion: number): (Insight & { cost: Cost }) | undefined =>
    reel && meter && { ...insightOf(reel.simulation, logVersion), cost: meter.cost },
};

export type SimulatorApi = typeof simulator;
expose(simulator);
