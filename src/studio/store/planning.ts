/** Completing the arc on the board, in the planner's worker. */
import { proxy } from "comlink";
import { create } from "zustand";
import type { Progress } from "../../engine/logic/grounding/budget";
import type { Answer, PlannerApi } from "../../workers/planner.worker";
import { currentStory, type Story, watchStory } from "./derived";
import { transact } from "./document";
import { reportFailure, toast } from "./notices";
import { select } from "./view";
import { WorkerLink, WorkerStopped } from "./worker-link";

interface Planning {
  /** The story that the rest is about. It is all dropped as soon as the board shows another. */
  story?: Story;
  progress?: Progress;
  answer?: Answer;
}

export const usePlanning = create<Planning>(() => ({}));

const planner = new WorkerLink<PlannerApi>(
  () => new Worker(new URL("../../workers/planner.worker.ts", import.meta.url), { type: "module" }),
);

export function stopPlanning(): void {
  if (usePlanning.getState().progress) planner.stop();
  usePlanning.setState({}, true);
}

watchStory(() => {
  const { story, progress } = usePlanning.getState();
  if (!story || story === currentStory()) return;
  if (progress) toast("Completing stopped, because the story changed.");
  stopPlanning();
});

/** Starts the worker and gives it the world, so that the first answer does not wait for either. */
export function preparePlanner(): void {
  const { source } = currentStory().world;
  if (planner.lacks(source)) planner.call((remote) => remote.setWorld(source)).catch(() => planner.stop());
}

/** Resolves to whether the story is now complete. */
export async function completeStory(): Promise<boolean> {
  stopPlanning();
  const story = currentStory();
  const { id, arc } = story;
  usePlanning.setState({ story, progress: { phase: "Starting", nodes: 0 } });
  const report = (progress: Progress): void => {
    const now = usePlanning.getState();
    if (now.story === story && now.progress) usePlanning.setState({ progress });
  };
  try {
    preparePlanner();
    const answer = await planner.call<Answer>((remote) => remote.complete(id, arc, proxy(report)));
    usePlanning.setState({}, true);
    if (answer.status === "complete" && JSON.stringify(answer.arc) !== JSON.stringify(arc)) {
      transact("Complete", (project) => void (project.arcs[id] = answer.arc));
    }
    select();
    usePlanning.setState({ story: currentStory(), answer });
    return answer.status === "complete";
  } catch (error) {
    if (error instanceof WorkerStopped) return false;
    stopPlanning();
    reportFailure("The planner failed, and your story is unchanged", error);
    return false;
  }
}
