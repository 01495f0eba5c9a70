import { create } from "zustand";
import { storeVersion } from "../../workers/database/versions";
import { useDocument } from "../document/document";
import { fileOf } from "./files";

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
