/** Stores every edit's diff. A tab follows what others save, and where two have edited at once, their edits are merged. */
import { create } from "zustand";
import { RecordStore } from "../../engine/model/records/store";
import { storedProject } from "../../workers/database/projects";
import type { StorageApi } from "../../workers/storage.worker";
import { onDiff, receive, setDocument, useDocument } from "../document/document";
import { randomId } from "../document/random-id";
import { WorkerLink } from "../jobs/worker-link";
import { finishTyping } from "../view/typing";
import { loadStored, mergedInto } from "./files";
import { onStorageChange, tellOtherTabs } from "./tabs";
import type { WorkingCopy } from "./working-copy";

interface SaveStatus {
  /** "saved" is said only once the browser has confirmed every write. */
  status: "saved" | "saving" | "failed";
  /** The open project has since been put among the deleted, or is no longer stored at all. Saving it brings it back. */
  removal?: "deleted" | "erased";
  /** Absent until the browser, or its user, has answered. */
  isProtected?: boolean;
}

export const useSaveStatus = create<SaveStatus>(() => ({ status: "saved" }));

/** The projects with something that is not yet in storage. One that could not be written stays here. */
export const unsaved = new Map<string, WorkingCopy>();

const storage = new WorkerLink<StorageApi>(
  () => new Worker(new URL("../../workers/storage.worker.ts", import.meta.url), { type: "module" }),
);

const TAB = randomId();
const RETRY_MS = 2000;
let open: WorkingCopy | undefined;
let hasAskedToProtect = false;
let saves = 0;
let retry: number | undefined;
let isFlushDue = false;
/** Saving and following take turns. */
let queue = Promise.resolve();

export function openCopy(key: string, copy: WorkingCopy): void {
  // What is being typed goes to the last project first.
  finishTyping();
  open = copy;
  setDocument(key, copy.store, copy.history);
}

/** Takes in what another tab has saved, and merges this tab's unsaved edits into it. */
async function follow(key: string, copy: WorkingCopy): Promise<void> {
  const stored = await loadStored(key);
  if (!stored) return;
  const target = RecordStore.from(stored.records);
  const { project: sum } = copy.hasEdits
    ? await mergedInto(copy.store, () => copy.base().project, target.project)
    : target;
  const writes = copy.rebase(stored, target, target.commit(sum));
  if (copy.store === useDocument.getState().store) receive(writes);
  else copy.store.apply(writes);
}

async function write(key: string, copy: WorkingCopy): Promise<void> {
  const { history } = copy;
  const { save: next, done } = copy.prepare(`${TAB} ${++saves}`);
  const outcome = await storage.call((remote) => remote.store(key, next));
  if (outcome === "behind") return follow(key, copy);
  if (outcome === "missing") return void (copy.isUnstored = true);
  done();
  tellOtherTabs(key);
  if (copy === open && useSaveStatus.getState().removal) useSaveStatus.setState({ removal: undefined });
  if (!copy.hasEdits && copy.history === history) unsaved.delete(key);
}

async function flush(): Promise<void> {
  clearTimeout(retry);
  try {
    while (unsaved.size > 0) for (const [key, copy] of [...unsaved]) await write(key, copy);
    useSaveStatus.setState({ status: "saved" });
  } catch {
    useSaveStatus.setState({ status: "failed" });
    retry = window.setTimeout(flushSoon, RETRY_MS);
  }
  isFlushDue = false;
}

function flushSoon(): void {
  if (isFlushDue) return;
  isFlushDue = true;
  if (useSaveStatus.getState().status === "saved") useSaveStatus.setState({ status: "saving" });
  queue = queue.then(flush);
}

export function save(key: string, copy: WorkingCopy): void {
  unsaved.set(key, copy);
  flushSoon();
}

export function bringBack(): void {
  const { key } = useDocument.getState();
  if (key !== undefined && open) save(key, open);
}

async function lookAtStorage(): Promise<void> {
  const { key } = useDocument.getState();
  const copy = open;
  if (key === undefined || !copy || unsaved.has(key)) return;
  const about = await storedProject(key);
  if (copy !== open) return;
  useSaveStatus.setState({ removal: !about ? "erased" : about.deletedAt ? "deleted" : undefined });
  if (about && about.stamp !== copy.stamp) await follow(key, copy);
}

/** Takes in what other tabs have done to the open project. If that fails, the next save here does it. */
export function catchUp(): Promise<void> {
  return (queue = queue.then(lookAtStorage).catch(() => undefined));
}

/** Asks the browser never to clear the storage by itself. Only once, since Firefox passes the question to the user. */
export async function protect(): Promise<void> {
  if (hasAskedToProtect) return;
  hasAskedToProtect = true;
  const manager: StorageManager | undefined = navigator.storage;
  useSaveStatus.setState({ isProtected: (await manager?.persist().catch(() => false)) ?? false });
}

export function startAutosave(): void {
  useDocument.subscribe(({ key }, before) => {
    if (key === before.key) return;
    useSaveStatus.setState({ removal: undefined });
    if (key === undefined) return void (open = undefined);
    void catchUp();
    void protect();
  });
  onDiff((diff, isForeign) => {
    const { key, past, future } = useDocument.getState();
    if (key === undefined || !open || isForeign) return;
    open.note(diff);
    open.history = { past, future };
    save(key, open);
  });
  onStorageChange((key) => {
    if (!document.hidden && (key === undefined || key === useDocument.getState().key)) void catchUp();
  });
  addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
}
