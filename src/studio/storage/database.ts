/** Projects in the browser's own storage. Their texts are kept apart from the list, so that listing stays quick. */
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Project } from "../../engine/model/project";

export interface StoredProject {
  key: string;
  name: string;
  savedAt: number;
}

interface Schema extends DBSchema {
  projects: { key: string; value: StoredProject };
  /** The same JSON as a project file, so that it is read, and one day migrated, in the same way. */
  texts: { key: string; value: string };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>("beatwright", 1, {
    upgrade(created) {
      created.createObjectStore("projects", { keyPath: "key" });
      created.createObjectStore("texts");
    },
    terminated: () => (opening = undefined),
  });
  try {
    return await opening;
  } catch (error) {
    opening = undefined;
    throw error;
  }
}

export async function storeProject(key: string, project: Project): Promise<void> {
  const change = (await database()).transaction(["projects", "texts"], "readwrite", { durability: "strict" });
  await Promise.all([
    change.objectStore("projects").put({ key, name: project.name, savedAt: Date.now() }),
    change.objectStore("texts").put(JSON.stringify(project), key),
    change.done,
  ]);
}

export const storedText = async (key: string): Promise<string | undefined> => (await database()).get("texts", key);

/** The latest first. */
export async function storedProjects(): Promise<StoredProject[]> {
  return (await (await database()).getAll("projects")).sort((a, b) => b.savedAt - a.savedAt);
}

export async function removeProject(key: string): Promise<void> {
  const change = (await database()).transaction(["projects", "texts"], "readwrite");
  await Promise.all([change.objectStore("projects").delete(key), change.objectStore("texts").delete(key), change.done]);
}
