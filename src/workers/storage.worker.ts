import { expose } from "comlink";
import type { Patch } from "../engine/model/patch";
import { type Stamps, storedFile, storeProject } from "./database/projects";
import { SNAPSHOT_MS } from "./database/rotation";
import { storedVersions, storeVersion } from "./database/versions";
import { project, update } from "./mirror";

const lookedAt = new Map<string, number>();

/** Keeps the project as it is stored, before the first edit of a sitting, and every so often while edits go on. */
async function snapshot(key: string): Promise<void> {
  if (Date.now() - (lookedAt.get(key) ?? 0) < SNAPSHOT_MS) return;
  const [stored, [last]] = await Promise.all([storedFile(key), storedVersions(key)]);
  if (!stored) return;
  lookedAt.set(key, Date.now());
  if (stored.savedAt > (last?.savedAt ?? 0)) await storeVersion(key, stored.file, undefined, stored.savedAt);
}

const keeper = {
  update,
  /** Resolves once the browser has confirmed the write, or to false if another tab got there first. */
  async store(key: string, patch: Patch, stamps: Stamps): Promise<boolean> {
    update(patch);
    const now = project();
    // With little room left, the edit matters more.
    await snapshot(key).catch(() => undefined);
    return storeProject(key, now, stamps);
  },
};

export type KeeperApi = typeof keeper;
expose(keeper);
