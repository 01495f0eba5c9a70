import { type Remote, wrap } from "comlink";
import { type Patch, patchBetween } from "../../engine/model/patch";
import { emptyProject, type Project } from "../../engine/model/project";

export class WorkerStopped extends Error {}

/** A worker that is started when it is first needed, and again after it has been stopped or has crashed. */
export class WorkerLink<Api> {
  private live?: { worker: Worker; remote: Remote<Api>; waiting: Set<(error: Error) => void>; copy?: Project };

  constructor(
    private readonly start: () => Worker,
    private readonly onCrash?: (error: Error) => void,
  ) {}

  private connect(): NonNullable<typeof this.live> {
    if (!this.live) {
      const worker = this.start();
      worker.addEventListener("error", (event) => {
        const error = new Error(event.message || "A worker could not be started.");
        event.preventDefault();
        this.stop(error);
        this.onCrash?.(error);
      });
      this.live = { worker, remote: wrap<Api>(worker), waiting: new Set() };
    }
    return this.live;
  }

  /** Unlike a bare Comlink call, this one also settles if the worker goes away. */
  call<T>(ask: (remote: Remote<Api>) => Promise<T>): Promise<T> {
    const { remote, waiting } = this.connect();
    return new Promise((resolve, reject) => {
      waiting.add(reject);
      void ask(remote)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
  }

  /** What brings the running worker's copy of the project, or some parts of it, up to date. Asking counts as sending it. */
  patchFor(project: Project, parts?: readonly (keyof Project)[]): Patch {
    const live = this.connect();
    const before = live.copy ?? emptyProject("");
    const patch = patchBetween(before, project, parts);
    live.copy = parts ? { ...before, ...Object.fromEntries(parts.map((part) => [part, project[part]])) } : project;
    return patch;
  }

  stop(reason: Error = new WorkerStopped()): void {
    const { live } = this;
    this.live = undefined;
    live?.worker.terminate();
    live?.waiting.forEach((reject) => reject(reason));
  }
}
