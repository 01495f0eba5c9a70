/** Reads a project from the browser's storage. It is migrated, checked and if need be salvaged, as a file is. */
import { InputError } from "../engine/model/problem";
import type { Project } from "../engine/model/project";
import { projectIn, readProject } from "../engine/model/read-project";
import type { Write } from "../engine/model/records/record";
import type { RecordStore } from "../engine/model/records/store";
import { writeProject } from "../engine/model/write-project";
import { salvageProject } from "../formats/salvage";
import { replayed, type Stored, storedRecords } from "./database/records";

export interface Loaded {
  stamp?: string;
  records: Write[];
  /** They are not what is stored, which was of an older format or damaged. */
  isRewritten: boolean;
  damage?: { original: File; notes: string[] };
}

function salvaged(text: string, name: string): { project: Project; damage: Loaded["damage"] } {
  try {
    return { project: readProject(text), damage: undefined };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { project, notes } = salvageProject(text, error);
    return { project, damage: { original: new File([text], name), notes } };
  }
}

function replayedOrSalvaged(stored: Stored): { store: RecordStore; damage?: Loaded["damage"] } {
  try {
    return { store: replayed(stored) };
  } catch {
    const { project, damage } = salvaged(stored.text, stored.about.name);
    return { store: replayed(stored, project), damage };
  }
}

function checkedOrSalvaged(project: Project, name: string): { project: Project; damage?: Loaded["damage"] } {
  try {
    return { project: projectIn({ ...project }) };
  } catch {
    return salvaged(writeProject(project), name);
  }
}

export async function loadStored(key: string): Promise<Loaded | undefined> {
  const stored = await storedRecords(key);
  if (!stored) return undefined;
  const { store, damage: unreadable } = replayedOrSalvaged(stored);
  const { project, damage = unreadable } = checkedOrSalvaged(store.project, stored.about.name);
  const isRewritten = store.commit(project).size > 0 || damage !== undefined;
  return { stamp: stored.about.stamp, records: store.all(), isRewritten, damage };
}
