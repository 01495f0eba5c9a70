/** Opening and closing projects. Whatever fails to open leaves the open project as it was. */
import { create } from "zustand";
import { addArc } from "../../engine/model/arcs";
import { idFromLabel } from "../../engine/model/ids";
import type { Project } from "../../engine/model/project";
import type { FilesApi, Reading } from "../../workers/files.worker";
import { setDocument, useDocument } from "../store/document";
import { reportFailure } from "../store/notices";
import { select, showArc } from "../store/view";
import { WorkerLink, WorkerStopped } from "../store/worker-link";
import { save, unsaved } from "./autosave";
import { storedProjects, storedText } from "./database";

export interface Sample {
  id: string;
  name: string;
  description: string;
  picture: string;
}

const files = new WorkerLink<FilesApi>(
  () => new Worker(new URL("../../workers/files.worker.ts", import.meta.url), { type: "module" }),
);

async function readFiles(given: File[]): Promise<Exclude<Reading, { error: string }>> {
  const reading = await files.call<Reading>((remote) => remote.read(given));
  if ("error" in reading) throw new Error(reading.error);
  return reading;
}

async function read(text: string): Promise<Project> {
  const reading = await readFiles([new File([text], "project")]);
  if ("lacks" in reading) throw new Error("This is not a project.");
  return reading.project;
}

function show(key: string, project: Project, arc = ""): void {
  setDocument(key, project);
  showArc(arc);
  select();
}

/** A file or a sample always becomes a new project, so that opening one never overwrites anything. */
function adopt(project: Project, arc?: string): void {
  const key = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
  save(key, project);
  show(key, project, arc);
}

async function fetchOwn(path: string): Promise<Response> {
  const response = await fetch(`examples/${path}`);
  if (!response.ok) throw new Error(`The studio's own file ${path} could not be loaded.`);
  return response;
}

export const listSamples = async (): Promise<Sample[]> => (await fetchOwn("index.json")).json();

/** A copy of a sample, with an empty arc ready for the author's own story. */
export async function openSample({ id, name }: Sample): Promise<void> {
  try {
    const project = await read(await (await fetchOwn(`${id}.story.json`)).text());
    const names = new Set((await storedProjects().catch(() => [])).map((stored) => stored.name));
    for (let n = 2; names.has(project.name); n++) project.name = `${name} ${n}`;
    adopt(project, addArc(project, "My story"));
  } catch (error) {
    reportFailure(`“${name}” could not be opened`, error);
  }
}

export async function openStored(key: string, arc?: string): Promise<void> {
  try {
    const inMemory = unsaved.get(key);
    if (inMemory) return show(key, inMemory, arc);
    const text = await storedText(key);
    if (text === undefined)
      throw new Error("It is not in this browser's storage. It may have been deleted, or saved in another browser.");
    show(key, await read(text), arc);
  } catch (error) {
    reportFailure("That project could not be opened", error);
  }
}

/** What is under way, or wants the user's attention, in opening files. */
export const useOpening = create<{
  reading?: string;
  /** Half of a PDDL pair, waiting for the other. */
  waiting?: { files: File[]; lacks: "domain" | "problem" };
  /** What an import could not carry over, or found odd. */
  notes?: string[];
}>(() => ({}));

export function stopOpening(): void {
  if (useOpening.getState().reading) files.stop();
  useOpening.setState({}, true);
}

export async function openFiles(chosen: File[]): Promise<void> {
  if (chosen.length === 0) return;
  const given = chosen.length === 1 ? [...(useOpening.getState().waiting?.files ?? []), ...chosen] : chosen;
  const names = given.map(({ name }) => `“${name}”`).join(" and ");
  useOpening.setState({ reading: names }, true);
  try {
    const reading = await readFiles(given);
    if ("lacks" in reading) return useOpening.setState({ waiting: { files: given, lacks: reading.lacks } }, true);
    adopt(reading.project);
    useOpening.setState(reading.notes?.length ? { notes: reading.notes } : {}, true);
  } catch (error) {
    useOpening.setState({}, true);
    if (!(error instanceof WorkerStopped)) reportFailure(`${names} could not be opened`, error);
  }
}

export function chooseFile(): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    accept: ".json,.pddl,.txt",
    multiple: true,
  });
  input.addEventListener("change", () => void openFiles([...(input.files ?? [])]));
  input.click();
}

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function downloadProject(): Promise<void> {
  const { project } = useDocument.getState();
  try {
    download(`${idFromLabel(project.name, "project")}.story.json`, await files.call((remote) => remote.write(project)));
  } catch (error) {
    reportFailure("The file could not be made", error);
  }
}

export const closeProject = (): void => setDocument(undefined);
