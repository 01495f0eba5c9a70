/** Playing something other than the arc on the board: one event on trial, the world by itself, or a game. */
import type { Remote } from "comlink";
import { lifeOptionsOf, oneTown } from "../../engine/controllers/routine/options";
import { PLAY_PARTS } from "../../engine/logic/world";
import type { Id, Table } from "../../engine/model/ids";
import type { Arc } from "../../engine/model/project";
import type { Ref } from "../../engine/model/tables";
import type { SimulationOptions } from "../../engine/simulation/simulation";
import type { Extent, SimulatorApi, TrialReport } from "../../workers/simulation.worker";
import { currentProject, settingOf } from "../document/derived";
import type { Story } from "../jobs/story";
import { fail, live, pause, prepare, refresh, resume, simulator, usePlayback } from "./playback";

/** Loads one event or affordance to be played alone, in full detail. */
export async function loadTrial(ref: Ref<"events" | "affordances">, cast: Table<Id>): Promise<TrialReport | undefined> {
  const isLatest = prepare(settingOf(currentProject()));
  const report = await simulator.call<TrialReport>((remote) => remote.loadTrial(ref, cast, live.viewing)).catch(fail);
  void refresh();
  return (isLatest() && report) || undefined;
}

/**
 * Loads the world to live on without end: in full detail, or else as the observers have it, with its cost measured. If
 * it was playing, it goes on playing.
 */
export function loadLife(detail: "full" | "auto", story?: Story): void {
  const { phase } = usePlayback.getState();
  prepare(settingOf(currentProject()));
  const options = { ...live.viewing, detail, life: oneTown(currentProject()), isEndless: true };
  simulator.call((remote) => remote.load(story && { id: story.id }, options, detail === "auto")).catch(fail);
  if (phase === "playing") resume();
  else void refresh();
}

/** Loads the world with its whole population. If it `goesOn`, that is from where it had got to. */
export function loadTown(story: Story | undefined, goesOn: boolean): Promise<Extent | string | undefined> {
  const { phase } = usePlayback.getState();
  const project = currentProject();
  prepare(settingOf(project));
  const options = { ...live.viewing, life: lifeOptionsOf(project), isEndless: true };
  const answer = simulator.call<Extent | string>((remote) =>
    remote.loadTown(story && { id: story.id }, options, goesOn),
  );
  if (phase === "playing") resume();
  else void refresh();
  return answer.catch((error: unknown) => void fail(error));
}

/** Plays an arc that is not on the board, in full detail. */
export function playArc(id: Id, arc: Arc): void {
  prepare(settingOf(currentProject()));
  const options = { ...live.viewing, detail: "full", life: oneTown(currentProject()) } as const;
  simulator.call((remote) => remote.load({ id, arc }, options)).catch(fail);
  resume();
}

/** Has the worker load a game in some way. It is left paused. */
export function loadGame<T>(
  load: (remote: Remote<SimulatorApi>, options: SimulationOptions) => Promise<T>,
): Promise<T | undefined> {
  const project = currentProject();
  prepare(settingOf(project), undefined, PLAY_PARTS);
  const answer = simulator.call((remote) => load(remote, { ...live.viewing, life: oneTown(project) }));
  pause();
  void refresh();
  return answer.catch((error: unknown) => void fail(error));
}
