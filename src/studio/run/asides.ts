/** Playing one event on trial, or a repair, in full detail. The run waits meanwhile. */
import type { Id, Table } from "../../engine/model/ids";
import { oneTown } from "../../engine/model/life-options";
import type { Arc } from "../../engine/model/project";
import type { Ref } from "../../engine/model/tables";
import type { TrialReport } from "../../workers/simulation.worker";
import { currentProject, settingOf } from "../document/derived";
import { fail, live, prepare, refresh, resetClock, resume, simulator } from "./playback";

function stepAside(): () => boolean {
  resetClock("stopped");
  return prepare(settingOf(currentProject()), "aside");
}

export async function loadTrial(ref: Ref<"events" | "affordances">, cast: Table<Id>): Promise<TrialReport | undefined> {
  const isLatest = stepAside();
  const report = await simulator.call<TrialReport>((remote) => remote.loadTrial(ref, cast, live.viewing)).catch(fail);
  void refresh();
  return (isLatest() && report) || undefined;
}

export function rehearse(arc: Arc): void {
  stepAside();
  const options = { ...live.viewing, life: oneTown(currentProject()) };
  simulator.call((remote) => remote.loadRehearsal(arc, options)).catch(fail);
  resume();
}
