import type { Project } from "../../engine/model/project";
import { database, partsOf, type StoredProject } from "./open";

/** The stamp of the version that a save goes on from, and its own. */
export interface Stamps {
  base?: string;
  stamp: string;
}

const tabOf = (stamp = ""): string => stamp.split(" ")[0];

let latest: { stamp: string; fields: Record<string, unknown> } | undefined;

/** Answers false, and writes nothing, if another tab has saved the project since `base`. */
export async function storeProject(key: string, project: Project, { base, stamp }: Stamps): Promise<boolean> {
  const change = (await database()).transaction(["projects", "texts"], "readwrite", { durability: "strict" });
  const projects = change.objectStore("projects");
  const texts = change.objectStore("texts");
  const fields: Record<string, unknown> = { ...project };
  async function write(): Promise<boolean> {
    const stored = await projects.get(key);
    if (stored && stored.stamp !== base && tabOf(stored.stamp) !== tabOf(stamp)) return false;
    const before = stored?.stamp === latest?.stamp ? latest?.fields : undefined;
    const changed = Object.keys({ ...before, ...project }).filter((name) => before?.[name] !== fields[name]);
    const put = (name: string): Promise<unknown> =>
      fields[name] === undefined ? texts.delete([key, name]) : texts.put(JSON.stringify(fields[name]), [key, name]);
    try {
      await Promise.all([
        before ? undefined : texts.delete(partsOf(key)),
        ...changed.map(put),
        projects.put({ key, name: project.name, savedAt: Date.now(), stamp }),
      ]);
      return true;
    } catch (error) {
      // A write that throws at once does not undo those before it.
      if (!change.error) change.abort();
      throw error;
    }
  }
  const [isWritten] = await Promise.all([write(), change.done]);
  if (isWritten) latest = { stamp, fields };
  return isWritten;
}

/** As a file, with one field at the start of each line, so that damage to one spares the rest. */
export async function storedFile(key: string): Promise<(StoredProject & { file: File }) | undefined> {
  const reading = (await database()).transaction(["projects", "texts"]);
  const store = reading.objectStore("texts");
  const [about, names, texts] = await Promise.all([
    reading.objectStore("projects").get(key),
    store.getAllKeys(partsOf(key)),
    store.getAll(partsOf(key)),
  ]);
  const fields = names.flatMap(([, name], i) => [`${i > 0 ? "," : ""}\n  ${JSON.stringify(name)}: `, texts[i]]);
  return about && { ...about, file: new File(["{", ...fields, "\n}\n"], about.name) };
}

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
  const parts = ["texts", "games", "versions", "archives", "links"] as const;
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
