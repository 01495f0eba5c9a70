import { database, partsOf, type StoredProject } from "./open";

export async function storedProject(key: string): Promise<StoredProject | undefined> {
  return (await database()).get("projects", key);
}

/** The latest first, the deleted among them. */
export async function storedProjects(): Promise<StoredProject[]> {
  return (await (await database()).getAll("projects")).sort((a, b) => b.savedAt - a.savedAt);
}

/** Saving a deleted project also brings it back. */
export async function setDeleted(key: string, isDeleted: boolean): Promise<void> {
  const { store, done } = (await database()).transaction("projects", "readwrite");
  const stored = await store.get(key);
  await Promise.all([stored && store.put({ ...stored, deletedAt: isDeleted ? Date.now() : undefined }), done]);
}

/** Answers false, and erases nothing, if the project has been brought back since it was deleted. */
export async function eraseProject(key: string): Promise<boolean> {
  const parts = ["texts", "places", "edits", "steps", "games", "versions", "archives", "links"] as const;
  const change = (await database()).transaction(["projects", ...parts], "readwrite");
  const stored = await change.objectStore("projects").get(key);
  if (stored && !stored.deletedAt) return false;
  await Promise.all([
    change.objectStore("projects").delete(key),
    ...parts.map((name) => change.objectStore(name).delete(partsOf(key))),
    change.done,
  ]);
  return true;
}
