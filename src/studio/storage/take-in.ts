/** Taking a file into the open project, in its place or merged with it. */
import type { Project } from "../../engine/model/project";
import { useDocument } from "../document/document";
import { applyEdit } from "../document/edits";
import { toast } from "../view/notices";
import { openDialog } from "../view/view";
import { mergedInto, readFiles } from "./files";
import { keepVersion, reportDamage } from "./versions";

/** As one step of undo. The project as it was is first kept under `name`. Answers whether the file was sound. */
export async function replaceWith(file: File, name: string): Promise<boolean> {
  const { key = "" } = useDocument.getState();
  const reading = await readFiles([file]);
  if (!("project" in reading)) throw new Error("It is not a project.");
  await keepVersion(name);
  if (reading.origin === "damaged") await reportDamage(key, file, reading.notes);
  const { key: open, store } = useDocument.getState();
  if (open === key) applyEdit("Restore", store.writesFor(reading.project));
  return reading.origin === "sound";
}

async function wholeProjectIn(file: File): Promise<Project> {
  const reading = await readFiles([file]);
  if (!("project" in reading)) throw new Error("It is not a project.");
  // What could not be read would pass for what the other side has deleted.
  if (reading.origin === "damaged")
    throw new Error(`“${file.name}” is damaged. ${reading.notes?.slice(0, 2).join(" ")}`);
  return reading.project;
}

/** Adds what `file` has changed since `base`, as one step of undo. The project as it was is first kept. */
export async function mergeWith(base: File, file: File): Promise<void> {
  const { store } = useDocument.getState();
  const old = await wholeProjectIn(base);
  const theirs = await wholeProjectIn(file);
  await keepVersion(`Before merging “${file.name}”`);
  const { project, notes } = await mergedInto(store, () => old, theirs);
  if (useDocument.getState().store !== store) throw new Error("The project was closed first.");
  applyEdit("Merge", store.writesFor(project));
  if (project.conflicts) openDialog("conflicts");
  toast([`Merged with “${file.name}”. Save to write the result there.`, ...notes].join(" "));
}
