/** Holds the studio's one run. A trial or a rehearsal is played aside, and leaves it as it was. */
import { expose, transfer } from "comlink";
import type { Viewing } from "../engine/detail/observability";
import { playbookOf } from "../engine/interaction/playbook";
import type { Script } from "../engine/logic/script";
import type { Id, Table } from "../engine/model/ids";
import { unlessFaulty } from "../engine/model/problem";
import type { Arc } from "../engine/model/project";
import type { Ref } from "../engine/model/tables";
import type { Order } from "../engine/play/inputs";
import type { Offer } from "../engine/play/offers";
import { writeReplay } from "../engine/play/saved-replay";
import { saveGame } from "../engine/play/saving";
import { background } from "../engine/simulation/background";
import { type Frame, frameOf } from "../engine/simulation/frame";
import { type Insight, insightOf } from "../engine/simulation/insight";
import { type Schedule, scheduleOf } from "../engine/simulation/schedule";
import type { SimulationOptions } from "../engine/simulation/simulation";
import { trialOf } from "../engine/simulation/trial";
import { canBePlayed } from "../engine/story/analysis";
import { playedScript, type RouteWish, scriptNearest } from "../engine/story/routes";
import { navigatorFor } from "../navigation/nav-meshes";
import * as mirror from "./mirror";
import { project, update, world } from "./mirrored-world";
import { blackboardOf, type ShownFact } from "./run/blackboard";
import { type Cost, CostMeter } from "./run/cost-meter";
import { type GameReport, gameReportOf } from "./run/game-report";
import { type Beginning, type Production, Run } from "./run/run";
import { type RunningNode, runningTreeOf } from "./run/running-tree";
import { dotsIn, type Resident, type TownReport, townReportOf } from "./run/town-report";

export type TrialReport = { cast: Table<Id>; arranged: string[] } | { refusal: string };

/** What is told in the run: the whole game, one route of one arc, or nothing. */
export type Told = { type: "game" } | { type: "arc"; id: Id; route?: RouteWish } | { type: "none" };

export interface LoadReport {
  /** Those of one copy who have a routine, and how many copies there are. */
  people: number[];
  copies: number;
  /** In a game. */
  player?: number;
  /** Of an arc, unless it has been left behind. One with gaps or errors has no length. */
  schedule?: Schedule;
  /** What a saved game names that the story no longer has. */
  lost: string[];
}

export interface Moment {
  frame: Frame;
  viewing: Viewing;
  /** The times that can be gone between. */
  start: number;
  end: number;
  /** It has not come to the time that was asked for. */
  isBehind: boolean;
}

let run: Run | undefined;
/** The run, or what is played aside. After a load that was refused there is none, and the run waits for the next. */
let shown: Run | undefined;
let meter: CostMeter | undefined;

/** The run falls behind rather than keep the studio waiting for longer. */
const LONGEST_MS = 60;
/** How long the studio is left alone after a load. */
const SETTLING_MS = 400;
/** How much of the story is run through between the studio's requests. */
const STRETCH_MS = 2000;
let runThrough: ReturnType<typeof setTimeout> | undefined;

/** Plays a copy of the story while nothing else is asked, so that the meshes and paths are there for the first long seek. */
function runAhead(ahead: Run, time: number, length: number): void {
  ahead.reel.at(time);
  if (time < length) runThrough = setTimeout(() => runAhead(ahead, time + STRETCH_MS, length));
}

function show(next: Run | undefined): void {
  shown = next;
  meter = undefined;
  clearTimeout(runThrough);
}

/** With the options that cannot be sent from another thread. */
const productionOf = (story: Production["story"], options: SimulationOptions): Production => ({
  world: world(),
  story,
  options: { ...options, background, navigator: navigatorFor(world()) },
});

function scriptOf(told: Told): Script {
  if (told.type !== "arc") return { beats: [] };
  const { id, route } = told;
  const arc = project().arcs[id];
  const isPlayable = arc?.beats.length > 0 && canBePlayed(world(), id, arc);
  return isPlayable ? scriptNearest(world(), id, arc, route) : { beats: [] };
}

function load(told: Told, options: SimulationOptions, from: Beginning | { type: "present" }): LoadReport {
  const script = scriptOf(told);
  const production = productionOf(
    told.type === "game" ? playbookOf(project(), world(), mirror.project()) : script,
    options,
  );
  const start = { type: "start" } as const;
  run =
    from.type === "present"
      ? (run?.carriedInto(production) ?? Run.from(production, start))
      : Run.from(production, from);
  show(run);
  const { life } = run.simulation;
  const schedule = told.type === "arc" && run.reel.start === 0 ? scheduleOf(world(), script, options) : undefined;
  if (schedule?.length && !options.isEndless)
    runThrough = setTimeout(() => runAhead(Run.from(production, start), 0, schedule.length), SETTLING_MS);
  return {
    people: life?.town.people ?? [],
    copies: life?.homes.length ?? 1,
    player: run.game?.playthrough.player?.who,
    schedule,
    lost: run.game?.lost ?? [],
  };
}

function playAside(script: Script, options: SimulationOptions): void {
  show(Run.from(productionOf(script, { ...options, detail: "full" }), { type: "start" }));
}

const fromNow = (): (() => boolean) => {
  const end = performance.now() + LONGEST_MS;
  return () => performance.now() > end;
};

const simulator = {
  update,
  /** Or else answers with why it cannot be done, and keeps the run as it was. */
  load(
    told: Told,
    options: SimulationOptions,
    from: Beginning | { type: "present" },
  ): LoadReport | { refusal: string } {
    return unlessFaulty(
      () => load(told, options, from),
      ({ reason }) => {
        show(undefined);
        return { refusal: reason };
      },
    );
  },
  showRun: (): void => show(run),
  loadTrial(ref: Ref<"events" | "affordances">, cast: Table<Id>, options: SimulationOptions): TrialReport {
    const trial = trialOf(world(), ref, cast);
    if ("refusal" in trial) {
      show(undefined);
      return trial;
    }
    playAside(trial.script, { ...options, start: trial.start });
    return { cast: trial.cast, arranged: trial.arranged };
  },
  loadRehearsal: (arc: Arc, options: SimulationOptions): void => playAside(playedScript(world(), "", arc, {}), options),
  /** `changes` are made at the time that it has come to, before it goes on. A repeated world is too large to be metered. */
  momentAt(
    wanted: number,
    changes: Partial<Viewing> | undefined,
    copy: number,
    isMetered: boolean,
  ): Moment | undefined {
    if (!shown) return undefined;
    const { reel, simulation: before } = shown;
    if (!isMetered || wanted < before.time || before.levelKeeper.copies.length > 1) meter = undefined;
    else meter ??= new CostMeter(shown);
    const time = meter?.advance(wanted, fromNow()) ?? wanted;
    const began = performance.now();
    if (changes) reel.watch(changes);
    const simulation = reel.at(time, fromNow());
    shown.ms += performance.now() - began;
    const frame = frameOf(simulation, copy);
    const isBehind = simulation.time < wanted && !simulation.isOver;
    return transfer({ frame, viewing: shown.viewing, start: reel.start, end: reel.end, isBehind }, [
      frame.poses.buffer,
    ]);
  },
  interrupt: (entity: Id): void => shown?.reel.interrupt(entity),
  order(order: Order): void {
    if (run?.isFull) show((run = run.carriedInto(run.production)));
    run?.order(order);
    meter?.order(order);
  },
  offers: (about?: Id): Offer[] => run?.game?.offers(about) ?? [],
  /** As the texts of two files. */
  saveGame(): { text: string; replay: string } | undefined {
    const game = run?.game?.playthrough;
    const replay = run?.replay();
    return game && replay && { text: `${JSON.stringify(saveGame(game), undefined, 1)}\n`, replay: writeReplay(replay) };
  },
  gameReport: (known?: string): GameReport | undefined => run?.game && gameReportOf(run.game, known),
  blackboard: (): ShownFact[] | undefined => run?.game && blackboardOf(run.game.playthrough),
  tree: (): RunningNode | undefined => run?.game && runningTreeOf(run.game),
  townDots(copies: number[]): Float32Array | undefined {
    const dots = run && dotsIn(run.simulation, copies);
    return dots && transfer(dots, [dots.buffer]);
  },
  townReport: (copy: number, chosen?: Resident): TownReport | undefined => run && townReportOf(run, copy, chosen),
  insight: (logVersion: number): (Insight & { cost?: Cost }) | undefined =>
    run && { ...insightOf(run.simulation, logVersion), cost: meter?.cost },
};

export type SimulatorApi = typeof simulator;
expose(simulator);
