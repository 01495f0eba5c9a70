/** Opening and closing projects. Whatever fails to open leaves the open project as it was. */
import { addArc } from "../../engine/model/arcs";
import { idFromLabel } from "../../engine/model/ids";
import type { Project } from "../../engine/model/project";
import type { FilesApi, Reading } from "../../workers/files.worker";
import { setDocument, useDocument } from "../store/document";
import { reportFailure } from "../store/notices";
import { select, showArc } from "../store/view";
import { WorkerLink } from "../store/worker-link";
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

async function read(file: Blob): Promise<Project> {
  const reading = await files.call<Reading>((remote) => remote.read(file));
  if ("error" in reading) throw new Error(reading.error);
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
    const project = await read(await (await fetchOwn(`${id}.story.json`)).blob());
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
    show(key, await read(new Blob([text])), arc);
  } catch (error) {
    reportFailure("That project could not be opened", error);
  }
}

export async function openFiles([file]: File[]): Promise<void> {
  try {
    if (file) adopt(await read(file));
  } catch (error) {
    reportFailure(`“${file.name}” could not be opened`, error);
  }
}

export function chooseFile(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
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
