/** Stores every edit. A tab follows what others save, and where two have edited at once, the later becomes a copy. */
import { create } from "zustand";
import type { Project } from "../../engine/model/project";
import { randomKey } from "../../workers/database/open";
import { storedFile } from "../../workers/database/projects";
import type { KeeperApi } from "../../workers/keeper.worker";
import { setDocument, useDocument } from "../store/document";
import { reportFailure } from "../store/notices";
import { WorkerLink } from "../store/worker-link";
import { readFiles } from "./files";

/** "saved" is said only once the browser has confirmed every write. */
export const useSaveStatus = create<{ status: "saved" | "saving" | "failed"; isProtected?: boolean }>(() => ({
  status: "saved",
}));

/** The latest version of each project that is not yet in storage. One that could not be written stays here. */
export const unsaved = new Map<string, Project>();

/** For each project, the stored version that this tab's goes on from. */
export const stamps = new Map<string, string | undefined>();

const keeper = new WorkerLink<KeeperApi>(
  () => new Worker(new URL("../../workers/keeper.worker.ts", import.meta.url), { type: "module" }),
);

const TAB = randomKey();
const RETRY_MS = 2000;
const tabs = new BroadcastChannel("beatwright");
let isWriting = false;
let isFollowing = false;
let saves = 0;
let retry: number | undefined;
/** What was last taken over from another tab, which needs no saving. */
let followed: Project | undefined;

function keepAsCopy(key: string): void {
  const copy = randomKey();
  const edited = unsaved.get(key);
  if (!edited) return;
  const project = { ...edited, name: `${edited.name} (copy)` };
  unsaved.delete(key);
  unsaved.set(copy, project);
  if (useDocument.getState().key === key) useDocument.setState({ key: copy, project });
  reportFailure(
    "Another tab changed this project at the same time",
    `Both are kept. The edits made here are in “${project.name}”.`,
  );
}

async function flush(): Promise<void> {
  if (isWriting) return;
  isWriting = true;
  clearTimeout(retry);
  useSaveStatus.setState(({ status }) => ({ status: status === "failed" ? status : "saving" }));
  try {
    while (unsaved.size > 0) {
      for (const [key, project] of [...unsaved]) {
        const stamp = `${TAB} ${++saves}`;
        if (
          await keeper.call((remote) => remote.store(key, keeper.patchFor(project), { base: stamps.get(key), stamp }))
        ) {
          stamps.set(key, stamp);
          tabs.postMessage(key);
          if (unsaved.get(key) === project) unsaved.delete(key);
        } else keepAsCopy(key);
      }
    }
    useSaveStatus.setState({ status: "saved" });
  } catch {
    useSaveStatus.setState({ status: "failed" });
    retry = window.setTimeout(() => void flush(), RETRY_MS);
  } finally {
    isWriting = false;
  }
}

export function save(key: string, project: Project): void {
  unsaved.set(key, project);
  void flush();
}

/** Undo starts afresh, since it would take back the other tab's edits. */
async function follow(): Promise<void> {
  const { key, project } = useDocument.getState();
  const isUntouched = (): boolean => useDocument.getState().project === project && !unsaved.has(key ?? "");
  const stored = key !== undefined && isUntouched() ? await storedFile(key) : undefined;
  if (!stored || stored.stamp === stamps.get(stored.key)) return;
  const reading = await readFiles([stored.file]);
  if (!("project" in reading) || reading.origin !== "sound" || !isUntouched()) return;
  stamps.set(stored.key, stored.stamp);
  setDocument(key, (followed = reading.project));
  await follow();
}

function catchUp(): void {
  if (isFollowing) return;
  isFollowing = true;
  // If it fails, the next edit here becomes a copy.
  follow()
    .catch(() => undefined)
    .finally(() => (isFollowing = false));
}

/** Asks the browser never to clear the storage by itself. */
export async function protect(): Promise<void> {
  const storage: StorageManager | undefined = navigator.storage;
  useSaveStatus.setState({ isProtected: (await storage?.persist().catch(() => false)) ?? false });
}

export function startAutosave(): void {
  useDocument.subscribe(({ key, project }, before) => {
    if (key === undefined || project === before.project) return;
    if (key === before.key && project !== followed) save(key, project);
    else if (project !== followed) void protect();
    // Sent now, so that the first edit is as small as the rest. If this fails, so will that, and say so.
    if (!isWriting) keeper.call((remote) => remote.update(keeper.patchFor(project))).catch(() => undefined);
    followed = undefined;
  });
  tabs.addEventListener("message", ({ data }) => data === useDocument.getState().key && !document.hidden && catchUp());
  addEventListener("visibilitychange", () => document.hidden || catchUp());
  addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
}
