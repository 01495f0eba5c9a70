/** "Estimate from full detail". One run watches every affordance, in a worker of its own so that it can be stopped. */
import { proxy } from "comlink";
import { create } from "zustand";
import { compare, type Estimate } from "../../engine/controllers/routine/observations";
import { WORLD_PARTS } from "../../engine/logic/world";
import { type Id, lookup, rows, type Table } from "../../engine/model/ids";
import type { Project } from "../../engine/model/project";
import type { CheckerApi } from "../../workers/checker.worker";
import { currentProject } from "../document/derived";
import { useDocument } from "../document/document";
import { reportFailure } from "../view/notices";
import { WorkerLink, WorkerStopped } from "./worker-link";

interface Estimates {
  /** From 0 to 1, while it runs. */
  progress?: number;
  /** With the affordances as they were at the time. */
  last?: { affordances: Project["affordances"]; byId: Table<Estimate> };
}

export const useEstimates = create<Estimates>(() => ({}));

const estimator = new WorkerLink<CheckerApi>(
  () => new Worker(new URL("../../workers/checker.worker.ts", import.meta.url), { type: "module" }),
);

export const cancelEstimate = (): void => estimator.stop();

useDocument.subscribe(({ key }, before) => {
  if (key === before.key) return;
  cancelEstimate();
  useEstimates.setState({}, true);
});

export async function estimate(): Promise<void> {
  const project = currentProject();
  const changes = estimator.updateFor([...WORLD_PARTS, "detail", "life", "lighting"]);
  const report = (progress: number): void =>
    useEstimates.setState((known) => (known.progress === undefined ? known : { progress }));
  useEstimates.setState({ progress: 0 });
  try {
    const byId = await estimator.call<Table<Estimate>>((remote) => remote.estimate(changes, proxy(report)));
    useEstimates.setState({ last: { affordances: project.affordances, byId } });
  } catch (error) {
    if (!(error instanceof WorkerStopped)) reportFailure("The estimate could not be made", error);
  } finally {
    estimator.stop();
    useEstimates.setState({ progress: undefined });
  }
}

/** The affordances that run as one step somewhere, and whose step is no longer what their trees were seen to do. */
export const driftedIn = ({ affordances, facts }: Project, { last }: Estimates): Id[] =>
  rows(affordances).flatMap(([id, affordance]) => {
    const seen = last && affordance.atomic && lookup(last.byId, id);
    return seen && compare(affordance, seen, facts).some(({ hasDrifted }) => hasDrifted) ? id : [];
  });
