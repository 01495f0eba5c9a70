/** Writes edits to the browser's storage, and takes snapshots. */
import { expose } from "comlink";
import { writeProject } from "../engine/model/write-project";
import { foldEdits, type Outcome, replayed, type Save, saveRecords, storedRecords } from "./database/records";
import { SNAPSHOT_MS } from "./database/rotation";
import { storedVersions, storeVersion } from "./database/versions";

const lookedAt = new Map<string, number>();

/** Keeps the project as it is stored, before the first edit of a sitting, and every so often while edits go on. */
async function snapshot(key: string): Promise<void> {
  if (Date.now() - (lookedAt.get(key) ?? 0) < SNAPSHOT_MS) return;
  const [stored, [last]] = await Promise.all([storedRecords(key), storedVersions(key)]);
  if (!stored) return;
  lookedAt.set(key, Date.now());
  if (stored.about.savedAt <= (last?.savedAt ?? 0)) return;
  const text = stored.edits.length > 0 ? writeProject(replayed(stored).project) : stored.text;
  await storeVersion(key, new Blob([text]), undefined, stored.about.savedAt);
}

const storage = {
  /** Resolves once the browser has confirmed the write. */
  async store(key: string, save: Save): Promise<Outcome> {
    // With little room left, the edit matters more than either of these.
    await snapshot(key).catch(() => undefined);
    const outcome = await saveRecords(key, save);
    await foldEdits(key).catch(() => undefined);
    return outcome;
  },
};

export type StorageApi = typeof storage;
expose(storage);
