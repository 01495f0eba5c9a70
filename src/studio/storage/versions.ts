import { create } from "zustand";
import { storeVersion } from "../../workers/database/versions";
import { useDocument } from "../document/document";
import { revise } from "../document/edits";
import { fileOf, readFiles } from "./files";

/** What an import could not carry over or found odd, or what was lost of a damaged file. */
export const useReport = create<{
  notes?: string[];
  original?: File;
  /** A way to bring in what was left out. */
  remedy?: { label: string; run: () => void };
}>(() => ({}));

export async function keepVersion(name: string): Promise<void> {
  const { key = "", project } = useDocument.getState();
  await storeVersion(key, await fileOf(project), name);
}

export async function reportDamage(key: string, original: File, notes?: string[]): Promise<void> {
  useReport.setState({ notes, original }, true);
  await storeVersion(key, original, "The damaged original");
}

/** As one step of undo. The project as it was is first kept under `name`. Answers whether the file was sound. */
export async function replaceWith(file: File, name: string): Promise<boolean> {
  const { key = "" } = useDocument.getState();
  const reading = await readFiles([file]);
  if (!("project" in reading)) throw new Error("It is not a project.");
  await keepVersion(name);
  if (reading.origin === "damaged") await reportDamage(key, file, reading.notes);
  if (useDocument.getState().key === key) revise("Restore", () => reading.project);
  return reading.origin === "sound";
}
