/** Files on their way in and out. Reading and writing them is done in a worker. */
import { create } from "zustand";
import type { Merge } from "../../engine/merging/merge";
import type { Asset, Project } from "../../engine/model/project";
import type { RecordStore } from "../../engine/model/records/store";
import type { Pack } from "../../engine/model/tables";
import type { AssetReading, FilesApi, Reading } from "../../workers/files.worker";
import type { Loaded } from "../../workers/load-stored";
import { WorkerLink, WorkerStopped } from "../jobs/worker-link";
import { reportFailure } from "../view/notices";

export const files = new WorkerLink<FilesApi>(
  () => new Worker(new URL("../../workers/files.worker.ts", import.meta.url), { type: "module" }),
);

export async function readFiles(given: File[]): Promise<Exclude<Reading, { error: string }>> {
  const reading = await files.call<Reading>((remote) => remote.read(given));
  if ("error" in reading) throw new Error(reading.error);
  return reading;
}

/** Undefined if the browser's storage has no such project. */
export async function loadStored(key: string): Promise<Loaded | undefined> {
  const loaded = await files.call<Loaded | { error: string } | undefined>((remote) => remote.load(key));
  if (loaded && "error" in loaded) throw new Error(loaded.error);
  return loaded;
}

/** Merges with the store's project as it is by the time of the answer: an edit made meanwhile has it done again. */
export async function mergedInto(store: RecordStore, base: () => Project, theirs: Project): Promise<Merge> {
  const ours = store.project;
  const merge = await files.call<Merge>((remote) => remote.merge(base(), ours, theirs));
  return store.project === ours ? merge : mergedInto(store, base, theirs);
}

export const fileOf = (project: Project): Promise<Blob> => files.call((remote) => remote.write(project));

/** A whole project serves as a pack of its kinds, facts, affordances and events. */
export async function readPack(file: File): Promise<Pack> {
  const reading = await readFiles([file]);
  if ("lacks" in reading) throw new Error("This is not a pack.");
  if ("pack" in reading) return reading.pack;
  if (reading.origin === "damaged") throw new Error(reading.notes?.[0]);
  const { packOf, reusableRows } = await import("../../engine/editing/packs");
  return { contents: packOf(reading.project, reusableRows(reading.project), reading.project.name), chosen: [] };
}

/** The names of the files that are being read, if any are. */
export const useReading = create<{ names?: string }>(() => ({}));

/** Shows that it is under way, and reports a failure. Resolves to undefined if it fails or is cancelled. */
export async function whileReading<T>(given: File[], read: () => Promise<T>): Promise<T | undefined> {
  const names = given.map(({ name }) => `“${name}”`).join(" and ");
  useReading.setState({ names });
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof WorkerStopped)) reportFailure(`${names} could not be opened`, error);
    return undefined;
  } finally {
    useReading.setState({}, true);
  }
}

export function readAsset(type: Asset["type"], given: File[]): Promise<AssetReading | undefined> {
  return whileReading(given, async () => {
    const reading = await files.call<AssetReading | { error: string }>((remote) => remote.readAsset(type, given));
    if ("error" in reading) throw new Error(reading.error);
    return reading;
  });
}

export async function fetchOwn(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`The studio's own file ${path} could not be loaded.`);
  return response;
}

export interface StarterPack {
  id: string;
  name: string;
  description: string;
  /** A new world has it unless it is unticked. */
  isUsual?: boolean;
}

export const listStarterPacks = async (): Promise<StarterPack[]> => (await fetchOwn("packs/index.json")).json();

export async function loadStarterPack(id: string): Promise<Pack> {
  return readPack(new File([await (await fetchOwn(`packs/${id}.pack.json`)).blob()], id));
}
