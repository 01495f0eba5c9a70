/** Edits that the generator's worker makes. They take their turns, and each is one undo step. */
import { proxy } from "comlink";
import { create } from "zustand";
import { cellAt, tagOf } from "../../engine/generation/cells";
import { GENERATION_PARTS } from "../../engine/logic/world";
import { type Cell, USUAL_GENERATION } from "../../engine/model/generation";
import { type Id, rows } from "../../engine/model/ids";
import type { Point, Project } from "../../engine/model/project";
import type { Write } from "../../engine/model/records/record";
import type { Fault, GeneratorApi, Job } from "../../workers/generator.worker";
import { currentProject, following } from "../document/derived";
import { useDocument } from "../document/document";
import { applyEdit } from "../document/edits";
import { reportFailure } from "../view/notices";
import { useView } from "../view/view";
import { WorkerLink, WorkerStopped } from "./worker-link";

interface Generation {
  /** The job under way comes first. */
  jobs: Job[];
  progress?: { done: number; of: number };
  fault?: Fault;
}

export const useGeneration = create<Generation>(() => ({ jobs: [] }));

export const newGenerator = (): WorkerLink<GeneratorApi> =>
  new WorkerLink(() => new Worker(new URL("../../workers/generator.worker.ts", import.meta.url), { type: "module" }));

export const generator = newGenerator();

const LABELS: Record<Job["type"], string> = {
  enter: "Enter an area",
  explore: "Grow the map",
  regenerate: "Regenerate",
  reroll: "Reroll",
  clear: "Clear the map",
  deepen: "Ask why",
  tracery: "Import a grammar",
  predicates: "Import facts",
};

let queue: Promise<unknown> = Promise.resolve();

export function stopGenerating(): void {
  if (useGeneration.getState().jobs.length > 0) generator.stop();
  useGeneration.setState({ jobs: [] }, true);
}

useDocument.subscribe(({ key }, before) => key !== before.key && stopGenerating());

export const generatesAlike = (a: Project, b: Project): boolean =>
  GENERATION_PARTS.every((part) => a[part] === b[part]);

/** An edit made in the meantime has it done again. */
async function carryOut(job: Job): Promise<boolean> {
  const start = currentProject();
  const report = (done: number, of: number): unknown =>
    useGeneration.getState().jobs[0] === job && useGeneration.setState({ progress: { done, of } });
  const answer = await generator.call<Write[] | Fault>((remote) =>
    remote.run(generator.updateFor(GENERATION_PARTS), job, proxy(report)),
  );
  if (!generatesAlike(start, currentProject())) return carryOut(job);
  if (Array.isArray(answer)) applyEdit(LABELS[job.type], answer);
  else if ("file" in job)
    reportFailure(
      `“${job.file.name}” could not be opened`,
      `${answer.place && `At ${answer.place}: `}${answer.reason}`,
    );
  else if (useView.getState().workspace === "generate") useGeneration.setState({ fault: answer });
  else reportFailure("Nothing was generated", `${answer.place && `At ${answer.place}: `}${answer.reason}`);
  return Array.isArray(answer);
}

/** Resolves to whether it was done. If it was not, the project is as it was. */
export function generate(job: Job): Promise<boolean> {
  useGeneration.setState(({ jobs }) => ({ jobs: [...jobs, job], fault: undefined }));
  async function inTurn(): Promise<boolean> {
    try {
      return useGeneration.getState().jobs.includes(job) && (await carryOut(job));
    } catch (error) {
      if (error instanceof WorkerStopped) return false;
      generator.stop();
      reportFailure("Generating failed, and your world is unchanged", error);
      return false;
    } finally {
      useGeneration.setState(({ jobs }) => ({ jobs: jobs.filter((each) => each !== job), progress: undefined }));
    }
  }
  const done = queue.then(inTurn);
  queue = done;
  return done;
}

/** The areas of the generated map, by the tags of their cells. */
export const tilesOf: (project: Project) => Map<string, Id> = following(
  ["areas"],
  ({ areas }) => new Map(rows(areas).flatMap(([id, { tile }]) => (tile ? [[tagOf(tile.at), id] as const] : []))),
);

/** The cell at a point, if an undefined area lies there. */
export function fogAt(point: Point): Cell | undefined {
  const project = currentProject();
  const at = cellAt(point, project.generation?.size ?? USUAL_GENERATION.size);
  const id = tilesOf(project).get(tagOf(at));
  return id === undefined || project.areas[id].tile?.entered ? undefined : at;
}
