/** The browser's own storage. Its layout is a promise to users: a later version may add stores, and must go on reading these. */
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export interface StoredProject {
  key: string;
  name: string;
  savedAt: number;
  /** New for each save, and begins with the name of the tab that made it. */
  stamp?: string;
  deletedAt?: number;
  /** How many edits are stored apart from its texts, and their length in all. */
  edits?: { count: number; length: number };
}

export interface StoredVersion {
  project: string;
  savedAt: number;
  /** One with a name is kept until it is deleted. */
  name?: string;
  bytes: number;
}

export interface StoredGame {
  project: string;
  savedAt: number;
  /** Where the story had got to. */
  label: string;
  /** A saved game's file. */
  text: string;
  /** The file of the replay that leads to it. A game of format 1 has none, and holds its own moves. */
  replay?: string;
}

/** A project's file on disk, with the digest of what was last read from it or written to it. */
export interface Link {
  handle: FileSystemFileHandle;
  digest: string;
  /** Those very contents, which a merge goes from. A link that the first release made has none. */
  base?: Blob;
  /** New each time that the link is made, so that other tabs can tell. */
  stamp?: string;
}

/** A step of undo or of redo. Only the studio reads the rest of it. */
export interface StoredStep {
  id: string;
  stack: "past" | "future";
  time: number;
}

export interface Schema extends DBSchema {
  projects: { key: string; value: StoredProject };
  /**
   * The JSON of each of a project's fields, as it was before the stored edits. Together they are a project file, which
   * is read and migrated like any other.
   */
  texts: { key: [project: string, field: string]; value: string };
  /** The places in their lists of the records in those texts, which the edits and the steps go by. */
  places: { key: [project: string]; value: [record: string, place: string][] };
  /** The JSON of each edit's writes, in turn. Now and then they are folded into the texts. */
  edits: { key: [project: string, number: number]; value: string };
  steps: { key: [project: string, id: string]; value: StoredStep };
  games: { key: [project: string, savedAt: number]; value: StoredGame };
  versions: { key: [project: string, savedAt: number]; value: StoredVersion };
  /** Each version's file, gzipped. */
  archives: { key: [project: string, savedAt: number]; value: ArrayBuffer };
  links: { key: [project: string]; value: Link };
}

const BY_TIME = ["project", "savedAt"];
const STORES = [
  ["projects", "key"],
  ["texts"],
  ["places"],
  ["edits"],
  ["steps"],
  ["games", BY_TIME],
  ["versions", BY_TIME],
  ["archives"],
  ["links"],
] as const;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export async function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>("beatwright", 3, {
    upgrade(base) {
      for (const [name, keyPath] of STORES)
        if (!base.objectStoreNames.contains(name)) base.createObjectStore(name, { keyPath });
    },
    // A later version in another tab must not be kept waiting.
    blocking() {
      void opening?.then((base) => base.close());
      opening = undefined;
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

/** All of one project's entries in a store. */
export const partsOf = (key: string): IDBKeyRange => IDBKeyRange.bound([key], [key, []]);
