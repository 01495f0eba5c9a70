/** Projects and saved games in the browser's own storage. Their texts are kept apart from the list, so that listing stays quick. */
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Project } from "../engine/model/project";

export interface StoredProject {
  key: string;
  name: string;
  savedAt: number;
  /** New for each save, so that a tab can tell whether another has saved since. */
  stamp?: string;
}

export interface StoredGame {
  project: string;
  savedAt: number;
  /** Where the story had got to. */
  label: string;
  /** A saved game's file. */
  text: string;
}

interface Schema extends DBSchema {
  projects: { key: string; value: StoredProject };
  /**
   * The JSON of each of a project's fields, so that an edit rewrites only those that it changed. Together they are
   * a project file, which is read, and one day migrated, like any other.
   */
  texts: { key: [project: string, field: string]; value: string };
  games: { key: [project: string, savedAt: number]; value: StoredGame };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>("beatwright", 1, {
    upgrade(created) {
      created.createObjectStore("projects", { keyPath: "key" });
      created.createObjectStore("texts");
      created.createObjectStore("games", { keyPath: ["project", "savedAt"] });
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

const partsOf = (key: string): IDBKeyRange => IDBKeyRange.bound([key], [key, []]);

export const randomKey = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

let latest: { stamp: string; fields: Record<string, unknown> } | undefined;

export async function storeProject(key: string, project: Project): Promise<void> {
  const change = (await database()).transaction(["projects", "texts"], "readwrite", { durability: "strict" });
  const [projects, texts] = [change.objectStore("projects"), change.objectStore("texts")];
  const saved: NonNullable<typeof latest> = { stamp: randomKey(), fields: { ...project } };
  async function write(): Promise<unknown> {
    const stored = await projects.get(key);
    const before = stored?.stamp === latest?.stamp ? latest?.fields : undefined;
    const changed = Object.keys({ ...before, ...project }).filter((name) => before?.[name] !== saved.fields[name]);
    const put = (name: string): Promise<unknown> =>
      saved.fields[name] === undefined
        ? texts.delete([key, name])
        : texts.put(JSON.stringify(saved.fields[name]), [key, name]);
    try {
      return await Promise.all([
        before ? undefined : texts.delete(partsOf(key)),
        ...changed.map(put),
        projects.put({ key, name: project.name, savedAt: Date.now(), stamp: saved.stamp }),
      ]);
    } catch (error) {
      // A write that throws at once does not undo those before it.
      if (!change.error) change.abort();
      throw error;
    }
  }
  await Promise.all([write(), change.done]);
  latest = saved;
}

export async function storedText(key: string): Promise<string | undefined> {
  const { store } = (await database()).transaction("texts");
  const [names, texts] = await Promise.all([store.getAllKeys(partsOf(key)), store.getAll(partsOf(key))]);
  return names.length === 0
    ? undefined
    : `{${names.map(([, name], i) => `${JSON.stringify(name)}:${texts[i]}`).join()}}`;
}

/** The latest first. */
export async function storedProjects(): Promise<StoredProject[]> {
  return (await (await database()).getAll("projects")).sort((a, b) => b.savedAt - a.savedAt);
}

export async function removeProject(key: string): Promise<void> {
  const change = (await database()).transaction(["projects", "texts", "games"], "readwrite");
  await Promise.all([
    change.objectStore("projects").delete(key),
    change.objectStore("texts").delete(partsOf(key)),
    change.objectStore("games").delete(partsOf(key)),
    change.done,
  ]);
}

export async function storeGame(game: StoredGame): Promise<void> {
  await (await database()).put("games", game);
}

/** The latest first. */
export async function storedGames(project: string): Promise<StoredGame[]> {
  return (await (await database()).getAll("games", partsOf(project))).reverse();
}

export async function removeGame({ project, savedAt }: StoredGame): Promise<void> {
  await (await database()).delete("games", [project, savedAt]);
}
