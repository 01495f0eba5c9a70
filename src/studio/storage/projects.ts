/** Opening and closing projects. Whatever fails to open leaves the open project as it was. */
import { create } from "zustand";
import { addArc } from "../../engine/model/arcs";
import { emptyProject, type Project } from "../../engine/model/project";
import { RecordStore } from "../../engine/model/records/store";
import type { Pack } from "../../engine/model/tables";
import { eraseProject, setDeleted, storedProjects } from "../../workers/database/projects";
import { storedSteps } from "../../workers/database/records";
import type { Reading } from "../../workers/files.worker";
import { setDocument, useDocument } from "../document/document";
import { randomId } from "../document/random-id";
import { oneAtATime } from "../jobs/one-at-a-time";
import { beginGuide } from "../view/guide";
import { reportFailure } from "../view/notices";
import { resetView, type Workspace } from "../view/view";
import { openCopy, save, unsaved } from "./autosave";
import { fetchOwn, loadStarterPack, loadStored, readFiles, whileReading } from "./files";
import { knownFiles, linkTo } from "./link";
import { pickToOpen } from "./pickers";
import { tellOtherTabs } from "./tabs";
import { reportDamage, useReport } from "./versions";
import { historyOf, WorkingCopy } from "./working-copy";

export interface Sample {
  id: string;
  name: string;
  description: string;
  picture: string;
  /** Where it is begun, if not on an empty story. */
  workspace?: Workspace;
}

async function read(file: File): Promise<Extract<Reading, { project: Project }>> {
  const reading = await readFiles([file]);
  if (!("project" in reading)) throw new Error("This is not a project.");
  return reading;
}

function show(key: string, copy: WorkingCopy, arc = "", workspace: Workspace = "story"): void {
  resetView(arc, workspace);
  openCopy(key, copy);
}

/** A file or a sample always becomes a new project, so that opening one never overwrites anything. */
function adopt(project: Project, arc?: string, workspace?: Workspace): string {
  const key = randomId();
  const copy = new WorkingCopy(RecordStore.of(project), historyOf([]), undefined, true);
  save(key, copy);
  show(key, copy, arc, workspace);
  return key;
}

/** A world with nothing in it but some starter packs, and an empty arc. */
export async function startProject(name: string, packs: string[]): Promise<void> {
  try {
    const [{ comparePack, mergePack }, ...loaded] = await Promise.all([
      import("../../engine/editing/packs"),
      ...packs.map(loadStarterPack),
    ]);
    const project = loaded.reduce(
      (sum, { contents }) => mergePack(sum, comparePack(sum, contents)).project,
      emptyProject(name),
    );
    adopt(project, addArc(project, "My story"), "world");
  } catch (error) {
    reportFailure("The project could not be started", error);
  }
}

export const listSamples = async (): Promise<Sample[]> => (await fetchOwn("examples/index.json")).json();

/** A copy of a sample, with an empty arc ready for the author's own story. */
export async function openSample({ id, name, workspace }: Sample): Promise<void> {
  try {
    const { project } = await read(new File([await (await fetchOwn(`examples/${id}.story.json`)).blob()], id));
    const names = new Set(
      (await storedProjects().catch(() => [])).flatMap((stored) => (stored.deletedAt ? [] : stored.name)),
    );
    for (let n = 2; names.has(project.name); n++) project.name = `${name} ${n}`;
    adopt(project, workspace ? undefined : addArc(project, "My story"), workspace);
  } catch (error) {
    reportFailure(`“${name}” could not be opened`, error);
  }
}

/** In a copy of the first sample. */
export const startGuide = oneAtATime(async () => {
  const before = useDocument.getState().key;
  await openSample((await listSamples())[0]);
  const { key } = useDocument.getState();
  if (key !== undefined && key !== before) beginGuide(key);
});

export async function openStored(key: string, arc?: string): Promise<void> {
  try {
    const inMemory = unsaved.get(key);
    if (inMemory) return show(key, inMemory, arc);
    const stored = await loadStored(key);
    if (!stored)
      throw new Error("It is not in this browser's storage. It may have been deleted, or saved in another browser.");
    const { records, stamp, isRewritten, damage } = stored;
    if (damage) await reportDamage(key, damage.original, damage.notes);
    // Steps go by the records as they were stored.
    const history = historyOf(isRewritten ? [] : await storedSteps(key));
    show(key, new WorkingCopy(RecordStore.from(records), history, stamp, isRewritten), arc);
  } catch (error) {
    reportFailure("That project could not be opened", error);
  }
}

/** What wants the user's attention in opening files. */
export const useOpening = create<{
  /** Half of a PDDL pair, waiting for the other. */
  waiting?: { files: File[]; lacks: "domain" | "problem" };
  /** A pack that is on its way into the open project. */
  pack?: Pack;
}>(() => ({}));

export const stopOpening = (): void => useOpening.setState({}, true);

/** With a handle, a sound project can be saved back to its file. */
export async function openFiles(chosen: File[], handle?: FileSystemHandle | null): Promise<void> {
  if (chosen.length === 0) return;
  const given = chosen.length === 1 ? [...(useOpening.getState().waiting?.files ?? []), ...chosen] : chosen;
  const ownFile = handle && handle instanceof FileSystemFileHandle ? handle : undefined;
  if (ownFile) knownFiles.add(ownFile);
  stopOpening();
  await whileReading(given, async () => {
    const reading = await readFiles(given);
    if ("lacks" in reading) return useOpening.setState({ waiting: { files: given, lacks: reading.lacks } });
    if ("project" in reading) {
      const { project, origin, notes } = reading;
      const [file] = given;
      const key = adopt(project);
      const { project: opened } = useDocument.getState();
      useReport.setState(notes?.length ? { notes } : {}, true);
      // The report offers the original even if it cannot be stored.
      if (origin === "damaged") await reportDamage(key, file, notes).catch(() => undefined);
      if (origin === "sound" && ownFile) await linkTo(key, ownFile, file, opened);
      return;
    }
    if (useDocument.getState().key === undefined)
      throw new Error("This is a pack. Open or start a project first, and then import it.");
    useOpening.setState({ pack: reading.pack });
  });
}

const ENDINGS = [".json", ".pddl", ".txt"];

export async function chooseFile(): Promise<void> {
  const chosen = await pickToOpen(ENDINGS);
  await openFiles(chosen, chosen.at(0)?.handle);
}

export async function markDeleted(key: string, isDeleted: boolean): Promise<void> {
  await setDeleted(key, isDeleted);
  tellOtherTabs(key);
}

export async function eraseDeleted(key: string): Promise<void> {
  if (!(await eraseProject(key))) throw new Error("Another tab has brought this project back, so it was not erased.");
  tellOtherTabs(key);
}

export const closeProject = (): void => setDocument(undefined);
