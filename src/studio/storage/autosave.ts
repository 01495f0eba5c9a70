import { create } from "zustand";
import type { Project } from "../../engine/model/project";
import type { KeeperApi } from "../../workers/keeper.worker";
import { useDocument } from "../store/document";
import { WorkerLink } from "../store/worker-link";

/** "saved" is said only once the browser has confirmed every write. */
export const useSaveStatus = create<{ status: "saved" | "saving" | "failed" }>(() => ({ status: "saved" }));

/** The latest version of each project that is not yet in storage. One that could not be written stays here. */
export const unsaved = new Map<string, Project>();

const keeper = new WorkerLink<KeeperApi>(
  () => new Worker(new URL("../../workers/keeper.worker.ts", import.meta.url), { type: "module" }),
);

let isWriting = false;

async function flush(): Promise<void> {
  if (isWriting) return;
  isWriting = true;
  useSaveStatus.setState(({ status }) => ({ status: status === "failed" ? status : "saving" }));
  try {
    while (unsaved.size > 0) {
      for (const [key, project] of [...unsaved]) {
        await keeper.call((remote) => remote.store(key, keeper.patchFor(project)));
        if (unsaved.get(key) === project) unsaved.delete(key);
      }
    }
    useSaveStatus.setState({ status: "saved" });
  } catch {
    useSaveStatus.setState({ status: "failed" });
  } finally {
    isWriting = false;
  }
}

export function save(key: string, project: Project): void {
  unsaved.set(key, project);
  void flush();
}

export function startAutosave(): void {
  useDocument.subscribe(({ key, project }, before) => {
    if (key === undefined || project === before.project) return;
    if (key === before.key) save(key, project);
    // Sent now, so that the first edit is as small as the rest. If this fails, so will that, and say so.
    else if (!isWriting) keeper.call((remote) => remote.update(keeper.patchFor(project))).catch(() => undefined);
  });
  addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
}
