/** Opening and closing projects. Whatever fails to open leaves the open project as it was. */
import { create } from "zustand";
import { addArc } from "../../engine/model/arcs";
import { idFromLabel } from "../../engine/model/ids";
import { emptyProject, type Project } from "../../engine/model/project";
import type { Pack } from "../../engine/model/tables";
import { setDocument, useDocument } from "../store/document";
import { reportFailure } from "../store/notices";
import { resetView, type Workspace } from "../store/view";
import { save, unsaved } from "./autosave";
import { randomKey, storedProjects, storedText } from "../../workers/database";
import { askForFiles, download, fetchOwn, files, loadStarterPack, readFiles, whileReading } from "./files";

export interface Sample {
  id: string;
  name: string;
  description: string;
  picture: string;
  /** Where it is begun, if not on an empty story. */
  workspace?: Workspace;
}

async function read(text: string): Promise<Project> {
  const reading = await readFiles([new File([text], "project")]);
  if (!("project" in reading)) throw new Error("This is not a project.");
  return reading.project;
}

function show(key: string, project: Project, arc = "", workspace: Workspace = "story"): void {
  resetView(arc, workspace);
  setDocument(key, project);
}

/** A file or a sample always becomes a new project, so that opening one never overwrites anything. */
function adopt(project: Project, arc?: string, workspace?: Workspace): void {
  const key = randomKey();
  save(key, project);
  show(key, project, arc, workspace);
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
    const project = await read(await (await fetchOwn(`examples/${id}.story.json`)).text());
    const names = new Set((await storedProjects().catch(() => [])).map((stored) => stored.name));
    for (let n = 2; names.has(project.name); n++) project.name = `${name} ${n}`;
    adopt(project, workspace ? undefined : addArc(project, "My story"), workspace);
  } catch (error) {
    reportFailure(`“${name}” could not be opened`, error);
  }
}

export async function openStored(key: string, arc?: string, workspace?: Workspace): Promise<void> {
  try {
    const inMemory = unsaved.get(key);
    if (inMemory) return show(key, inMemory, arc, workspace);
    const text = await storedText(key);
    if (text === undefined)
      throw new Error("It is not in this browser's storage. It may have been deleted, or saved in another browser.");
    show(key, await read(text), arc, workspace);
  } catch (error) {
    reportFailure("That project could not be opened", error);
  }
}

/** What wants the user's attention in opening files. */
export const useOpening = create<{
  /** Half of a PDDL pair, waiting for the other. */
  waiting?: { files: File[]; lacks: "domain" | "problem" };
  /** What an import could not carry over, or found odd. */
  notes?: string[];
  /** A pack that is on its way into the open project. */
  pack?: Pack;
}>(() => ({}));

export const stopOpening = (): void => useOpening.setState({}, true);

export async function openFiles(chosen: File[]): Promise<void> {
  if (chosen.length === 0) return;
  const given = chosen.length === 1 ? [...(useOpening.getState().waiting?.files ?? []), ...chosen] : chosen;
  stopOpening();
  await whileReading(given, async () => {
    const reading = await readFiles(given);
    if ("lacks" in reading) return useOpening.setState({ waiting: { files: given, lacks: reading.lacks } });
    if ("project" in reading) {
      adopt(reading.project);
      return useOpening.setState(reading.notes?.length ? { notes: reading.notes } : {});
    }
    if (useDocument.getState().key === undefined)
      throw new Error("This is a pack. Open or start a project first, and then import it.");
    useOpening.setState({ pack: reading.pack });
  });
}

export const chooseFile = (): void => askForFiles(".json,.pddl,.txt", openFiles);

export async function downloadProject(): Promise<void> {
  const { project } = useDocument.getState();
  try {
    download(`${idFromLabel(project.name, "project")}.story.json`, await files.call((remote) => remote.write(project)));
  } catch (error) {
    reportFailure("The file could not be made", error);
  }
}

export const closeProject = (): void => setDocument(undefined);
