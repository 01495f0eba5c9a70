import { type Remote, wrap } from "comlink";
import type { Update } from "../../workers/mirror";
import { Backlog, type Parts } from "./backlog";

export class WorkerStopped extends Error {}

/** A worker that is started when it is first needed, and again after it has been stopped or has crashed. */
export class WorkerLink<Api> {
  private live?: { worker: Worker; remote: Remote<Api>; waiting: Set<(error: Error) => void> };
  private readonly backlog = new Backlog();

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
  updateFor(parts?: Parts): Update {
    this.connect();
    return this.backlog.take(parts);
  }

  stop(reason: Error = new WorkerStopped()): void {
    const { live } = this;
    this.live = undefined;
    this.backlog.drop();
    live?.worker.terminate();
    live?.waiting.forEach((reject) => reject(reason));
  }
}
