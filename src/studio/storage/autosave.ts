/** Stores every edit. A tab follows what others save, and where two have edited at once, the later becomes a copy. */
import { create } from "zustand";
import type { Project } from "../../engine/model/project";
import { randomKey } from "../../workers/database/open";
import { storedFile, storedProject } from "../../workers/database/projects";
import type { KeeperApi } from "../../workers/storage.worker";
import { setDocument, useDocument } from "../document/document";
import { WorkerLink } from "../jobs/worker-link";
import { reportFailure } from "../view/notices";
import { readFiles } from "./files";
import { onStorageChange, tellOtherTabs } from "./tabs";

interface SaveStatus {
  /** "saved" is said only once the browser has confirmed every write. */
  status: "saved" | "saving" | "failed";
  /** The open project has since been put among the deleted, or is no longer stored at all. Saving it brings it back. */
  removal?: "deleted" | "erased";
  /** Absent until the browser, or its user, has answered. */
  isProtected?: boolean;
}

export const useSaveStatus = create<SaveStatus>(() => ({ status: "saved" }));

/** The latest version of each project that is not yet in storage. One that could not be written stays here. */
export const unsaved = new Map<string, Project>();

/** For each project, the stored version that this tab's goes on from. */
export const stamps = new Map<string, string | undefined>();

const keeper = new WorkerLink<KeeperApi>(
  () => new Worker(new URL("../../workers/storage.worker.ts", import.meta.url), { type: "module" }),
);

const TAB = randomKey();
const RETRY_MS = 2000;
let isWriting = false;
/** Storage may have changed since it was last looked at. */
let isStale = false;
let following = Promise.resolve();
let hasAskedToProtect = false;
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
          tellOtherTabs(key);
          if (key === useDocument.getState().key) useSaveStatus.setState({ removal: undefined });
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
  if (isStale && unsaved.size === 0) void catchUp();
}

export function save(key: string, project: Project): void {
  unsaved.set(key, project);
  void flush();
}

export function bringBack(): void {
  const { key, project } = useDocument.getState();
  if (key !== undefined) save(key, project);
}

/** Undo starts afresh, since it would take back the other tab's edits. An edit made here meanwhile puts this off. */
async function follow(): Promise<void> {
  const { key, project } = useDocument.getState();
  if (key === undefined || !isStale || unsaved.has(key)) return;
  const isUntouched = (): boolean => useDocument.getState().project === project && !unsaved.has(key);
  isStale = false;
  const about = await storedProject(key);
  if (!isUntouched()) return void (isStale = true);
  useSaveStatus.setState({ removal: !about ? "erased" : about.deletedAt ? "deleted" : undefined });
  const stored = about && about.stamp !== stamps.get(key) && (await storedFile(key));
  if (!stored) return;
  const reading = await readFiles([stored.file]);
  if (!("project" in reading) || reading.origin !== "sound" || !isUntouched()) return;
  stamps.set(key, stored.stamp);
  setDocument(key, (followed = reading.project));
}

/** Takes over what other tabs have done to the open project. If that fails, the next edit here becomes a copy. */
export function catchUp(): Promise<void> {
  isStale = true;
  return (following = following.then(follow).catch(() => undefined));
}

/** Asks the browser never to clear the storage by itself. Only once, since Firefox passes the question to the user. */
export async function protect(): Promise<void> {
  if (hasAskedToProtect) return;
  hasAskedToProtect = true;
  const storage: StorageManager | undefined = navigator.storage;
  useSaveStatus.setState({ isProtected: (await storage?.persist().catch(() => false)) ?? false });
}

export function startAutosave(): void {
  useDocument.subscribe(({ key, project }, before) => {
    if (key !== before.key) {
      useSaveStatus.setState({ removal: undefined });
      void catchUp();
    }
    if (key === undefined || project === before.project) return;
    if (key === before.key && project !== followed) save(key, project);
    else if (project !== followed) void protect();
    // Sent now, so that the first edit is as small as the rest. If this fails, so will that, and say so.
    if (!isWriting) keeper.call((remote) => remote.update(keeper.patchFor(project))).catch(() => undefined);
    followed = undefined;
  });
  onStorageChange((key) => {
    if (!document.hidden && (key === undefined || key === useDocument.getState().key)) void catchUp();
  });
  addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
}
