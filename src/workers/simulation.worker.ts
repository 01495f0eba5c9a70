import { expose, transfer } from "comlink";
import type { Id, Table } from "../engine/model/ids";
import type { Arc, Observer } from "../engine/model/project";
import type { Ref } from "../engine/model/tables";
import { type Frame, frameOf } from "../engine/simulation/frame";
import { Reel, type Schedule, scheduleOf } from "../engine/simulation/schedule";
import type { SimulationOptions } from "../engine/simulation/simulation";
import { trialOf } from "../engine/simulation/trial";
import { scriptOf } from "../engine/story/arc-script";
import { navigatorFor } from "../navigation/nav-meshes";
import { update } from "./mirror";
import { world } from "./mirrored-world";

export type TrialReport = { cast: Table<Id>; arranged: string[] } | { refusal: string };

let reel: Reel | undefined;

/** How long the studio is left alone after a load, and how much of the story is run through between its requests. */
const [SETTLING_MS, STRETCH_MS] = [400, 2000];
let runThrough: ReturnType<typeof setTimeout> | undefined;

/** Plays a copy of the story while nothing else is asked, so that the meshes and paths are there for the first long seek. */
function runAhead(ahead: Reel, time: number, length: number): void {
  ahead.at(time);
  if (time < length) runThrough = setTimeout(() => runAhead(ahead, time + STRETCH_MS, length));
}

const simulator = {
  update,
  /** Without a story, the world just stands as it starts. */
  load(story: { id: Id; arc: Arc } | undefined, options: SimulationOptions): Schedule {
    const script = story ? scriptOf(world(), story.id, story.arc) : { beats: [] };
    const [stage, schedule] = [world(), scheduleOf(world(), script, options)];
    const newReel = (): Reel => new Reel(stage, script, { ...options, navigator: navigatorFor(stage) });
    reel = newReel();
    clearTimeout(runThrough);
    if (story) runThrough = setTimeout(() => runAhead(newReel(), 0, schedule.length), SETTLING_MS);
    return schedule;
  },
  loadTrial(ref: Ref<"events" | "affordances">, cast: Table<Id>, options: SimulationOptions): TrialReport {
    const trial = trialOf(world(), ref, cast);
    reel =
      "refusal" in trial
        ? undefined
        : new Reel(world(), trial.script, {
            ...options,
            detail: "full",
            start: trial.start,
            navigator: navigatorFor(world()),
          });
    return "refusal" in trial ? trial : { cast: trial.cast, arranged: trial.arranged };
  },
  frameAt(time: number, observer: Observer | undefined): Frame | undefined {
    if (!reel) return undefined;
    if (observer) reel.moveObserver(observer);
    const frame = frameOf(reel.at(time));
    return transfer(frame, [frame.poses.buffer]);
  },
};

export type SimulatorApi = typeof simulator;
expose(simulator);
