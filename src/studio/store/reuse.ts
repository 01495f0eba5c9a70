/** Copying, pasting and importing packs. */
import { type Choice, comparePack, mergePack, packOf, relabel, sceneCopies } from "../../engine/editing/packs";
import { PACK_FORMAT, type Project } from "../../engine/model/project";
import { isTaken, keyOf, type Pack, type Ref } from "../../engine/model/tables";
import { writePack } from "../../engine/model/write-project";
import { readPack } from "../storage/files";
import { useOpening } from "../storage/projects";
import { counted } from "../ui/counted";
import { currentProject } from "./derived";
import { revise } from "./document";
import { openRows } from "./navigation";
import { reportFailure, toast } from "./notices";
import { isTooHeavy, pickedThatExist } from "./row-edits";

export function copiedText(): string {
  const [project, chosen] = [currentProject(), pickedThatExist()];
  toast("Copied, with all that it depends on. Paste it here or in another project.");
  return writePack({ contents: packOf(project, chosen, project.name), chosen });
}

/** What is pasted into the scene is always new. Anything else that the project has already is shared. */
export const comparisonWith = (project: Project, { contents, chosen }: Pack): ReturnType<typeof comparePack> =>
  comparePack(project, contents, sceneCopies(contents, chosen));

export function addPack(pack: Pack, choices = new Map<string, Choice>()): void {
  const project = currentProject();
  const comparison = comparisonWith(project, pack);
  const { copies } = comparison;
  const isBesideOriginal = sceneCopies(pack.contents, pack.chosen).some((ref) => isTaken(project, ref));
  const merged = mergePack(project, comparison, choices, isBesideOriginal ? [1, 1] : [0, 0]);
  if (isTooHeavy(merged.project)) return;
  const doubled = merged.refs.filter((ref) => !comparison.added.some((added) => keyOf(added) === keyOf(ref)));
  revise(pack.chosen.length > 0 ? "Paste" : "Add pack", () => relabel(merged.project, [...copies, ...doubled]));
  useOpening.setState({}, true);
  const shown: Ref[] =
    copies.length > 0
      ? copies.slice(0, pack.chosen.length)
      : pack.chosen.map((ref) => doubled.find(({ table, id }) => table === ref.table && id.startsWith(ref.id)) ?? ref);
  openRows(shown);
  const replaced = [...choices.values()].filter((choice) => choice === "theirs").length;
  const tally = [
    merged.refs.length > 0 && `${counted(merged.refs.length, "thing")} added`,
    replaced > 0 && `${replaced} replaced`,
  ].filter(Boolean);
  toast(
    tally.length > 0 ? `${tally.join(", ")}.` : "This project has all of that already. Duplicate makes a second one.",
  );
}

export async function paste(text: string): Promise<void> {
  if (!text.includes(PACK_FORMAT)) return toast("There is nothing from Beatwright on the clipboard.");
  try {
    const pack = await readPack(new File([text], "clipboard"));
    if (comparisonWith(currentProject(), pack).clashes.length > 0) useOpening.setState({ pack }, true);
    else addPack(pack);
  } catch (error) {
    reportFailure("That could not be pasted", error);
  }
}
