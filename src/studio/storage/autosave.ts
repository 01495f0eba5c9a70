import { create } from "zustand";
import type { Project } from "../../engine/model/project";
import { useDocument } from "../store/document";
import { storeProject } from "./database";

/** "saved" is said only once the browser has confirmed every write. */
export const useSaveStatus = create<{ status: "saved" | "saving" | "failed" }>(() => ({ status: "saved" }));

/** The latest version of each project that is not yet in storage. One that could not be written stays here. */
export const unsaved = new Map<string, Project>();

let isWriting = false;

async function flush(): Promise<void> {
  if (isWriting) return;
  isWriting = true;
  useSaveStatus.setState(({ status }) => ({ status: status === "failed" ? status : "saving" }));
  try {
    while (unsaved.size > 0) {
      for (const [key, project] of [...unsaved]) {
        await storeProject(key, project);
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
    if (key !== undefined && key === before.key && project !== before.project) save(key, project);
  });
  addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
}
