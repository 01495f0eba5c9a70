/** A stored project is its texts and the edits made since. Saving an edit writes only the records that it changed. */
import type { IDBPTransaction } from "idb";
import { LIMITS } from "../../engine/model/limits";
import { emptyProject, type Project } from "../../engine/model/project";
import type { Write } from "../../engine/model/records/record";
import { RecordStore } from "../../engine/model/records/store";
import { database, partsOf, type Schema, type StoredProject, type StoredStep } from "./open";

export interface Save {
  name: string;
  /** The stamp of the version that it goes on from, and its own. */
  base?: string;
  stamp: string;
  writes: Write[];
  /** The writes are all of the project's records, and take the place of whatever is stored. */
  isWhole: boolean;
  steps: StoredStep[];
  droppedSteps: string[];
}

/** Nothing is written if another tab has saved the project since `base`, or if there is nothing to add an edit to. */
export type Outcome = "saved" | "behind" | "missing";

const STORES = ["projects", "texts", "places", "edits", "steps"] as const;
type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, typeof STORES, Mode>;

/** Beyond either of these, the edits are folded into the texts. */
const MOST_EDITS = 300;
const MOST_LENGTH = 4_000_000;

const tabOf = (stamp = ""): string => stamp.split(" ")[0];

async function changing<T>(work: (change: Transaction<"readwrite">) => Promise<T>): Promise<T> {
  const change = (await database()).transaction(STORES, "readwrite", { durability: "strict" });
  const result = work(change).catch((error: unknown) => {
    // A write that throws at once does not undo those before it.
    if (!change.error) change.abort();
    throw error;
  });
  return (await Promise.all([result, change.done]))[0];
}

function putTexts(change: Transaction<"readwrite">, key: string, store: RecordStore): Promise<unknown> {
  const texts = change.objectStore("texts");
  const places = store.all().flatMap(([each, { order }]): [string, string][] => (order ? [[each, order]] : []));
  const fields = Object.entries(store.project).map(([name, field]) => [name, JSON.stringify(field)]);
  return Promise.all([
    texts.delete(partsOf(key)),
    ...fields.map(([name, text]) => texts.put(text, [key, name])),
    change.objectStore("places").put(places, [key]),
    change.objectStore("edits").delete(partsOf(key)),
  ]);
}

export const saveRecords = (key: string, save: Save): Promise<Outcome> =>
  changing(async (change) => {
    const { name, base, stamp, writes, isWhole } = save;
    const stored = await change.objectStore("projects").get(key);
    if (stored && stored.stamp !== base && tabOf(stored.stamp) !== tabOf(stamp)) return "behind";
    if (!stored && !isWhole) return "missing";
    const text = isWhole ? "" : JSON.stringify(writes);
    const { count = 0, length = 0 } = stored?.edits ?? {};
    const edits = isWhole ? undefined : { count: count + 1, length: length + text.length };
    const steps = change.objectStore("steps");
    await Promise.all([
      isWhole ? putTexts(change, key, RecordStore.from(writes)) : change.objectStore("edits").put(text, [key, count]),
      isWhole && steps.delete(partsOf(key)),
      ...save.droppedSteps.map((id) => steps.delete([key, id])),
      ...save.steps.map((step) => steps.put(step, [key, step.id])),
      change.objectStore("projects").put({ key, name, savedAt: Date.now(), stamp, edits }),
    ]);
    return "saved";
  });

export interface Stored {
  about: StoredProject;
  /** Its texts as a file, with one field at the start of each line, so that damage to one spares the rest. */
  text: string;
  places: Map<string, string>;
  edits: string[];
}

async function readStored(reading: Transaction<"readonly" | "readwrite">, key: string): Promise<Stored | undefined> {
  const [about, names, texts, places, edits] = await Promise.all([
    reading.objectStore("projects").get(key),
    reading.objectStore("texts").getAllKeys(partsOf(key)),
    reading.objectStore("texts").getAll(partsOf(key)),
    reading.objectStore("places").get([key]),
    reading.objectStore("edits").getAll(partsOf(key)),
  ]);
  const fields = names.map(([, name], i) => `\n  ${JSON.stringify(name)}: ${texts[i]}`);
  return about && { about, text: `{${fields.join(",")}\n}\n`, places: new Map(places), edits };
}

export const storedRecords = async (key: string): Promise<Stored | undefined> =>
  readStored((await database()).transaction(STORES), key);

/** The records as they were last saved, unchecked. `start` is what the texts hold. */
export function replayed({ text, places, edits }: Stored, start: Project = JSON.parse(text)): RecordStore {
  const store = RecordStore.of({ ...emptyProject(""), $schema: undefined, ...start });
  store.apply(store.all().map(([key, record]) => [key, { ...record, order: places.get(key) ?? record.order }]));
  store.apply(new Map(edits.flatMap((edit): [string, Write[1]][] => JSON.parse(edit))));
  return store;
}

/** Folds the edits into the texts, if there are many. The project, and so its stamp, stay the same. */
export const foldEdits = (key: string): Promise<unknown> =>
  changing(async (change) => {
    const { count = 0, length = 0 } = (await change.objectStore("projects").get(key))?.edits ?? {};
    const stored = count > MOST_EDITS || length > MOST_LENGTH ? await readStored(change, key) : undefined;
    if (!stored) return;
    await putTexts(change, key, replayed(stored));
    await change.objectStore("projects").put({ ...stored.about, edits: undefined });
  });

/** The oldest first. Those beyond the limit, which two tabs or many sittings may have left, are erased. */
export async function storedSteps(key: string): Promise<StoredStep[]> {
  const base = await database();
  const steps = (await base.getAll("steps", partsOf(key))).sort((a, b) => a.time - b.time);
  for (const { id } of steps.splice(0, steps.length - LIMITS.undoSteps)) await base.delete("steps", [key, id]);
  return steps;
}
