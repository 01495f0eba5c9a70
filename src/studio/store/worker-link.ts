import { type Remote, wrap } from "comlink";
import { sameWorld } from "../../engine/logic/compile";
import type { WorldSource } from "../../engine/logic/world";

export class WorkerStopped extends Error {}

/** A worker that is started when it is first needed, and again after it has been stopped or has crashed. */
export class WorkerLink<Api> {
  private live?: { worker: Worker; remote: Remote<Api>; waiting: Set<(error: Error) => void>; world?: WorldSource };

  constructor(private readonly start: () => Worker) {}

  private connect(): NonNullable<typeof this.live> {
    if (!this.live) {
      const worker = this.start();
      worker.addEventListener("error", (event) =>
        this.stop(new Error(event.message || "A worker could not be started.")),
      );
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

  /** Whether the running worker has yet to be sent this world. Asking counts as sending it. */
  lacks(world: WorldSource): boolean {
    const live = this.connect();
    const isNew = !live.world || !sameWorld(live.world, world);
    live.world = world;
    return isNew;
  }

  stop(reason: Error = new WorkerStopped()): void {
    const { live } = this;
    this.live = undefined;
    live?.worker.terminate();
    live?.waiting.forEach((reject) => reject(reason));
  }
}
