/** Copying, pasting and importing packs. */
import { hasSpeakers } from "../../engine/conversation/new-names";
import { type Choice, comparePack, mergePack, packOf, sceneCopies } from "../../engine/editing/packs";
import { PACK_FORMAT, type Project } from "../../engine/model/project";
import { keyOf, type Pack, type Ref, rolesOf, rowAt, withRows } from "../../engine/model/tables";
import { writePack } from "../../engine/model/write-project";
import { withOwnLineIds } from "../../engine/writing/line-ids";
import { currentProject } from "../document/derived";
import { useDocument } from "../document/document";
import { revise } from "../document/edits";
import { Gesture } from "../document/gesture";
import { randomId } from "../document/random-id";
import { readPack } from "../storage/files";
import { useOpening } from "../storage/projects";
import { counted } from "../ui/counted";
import { reportFailure, toast } from "../view/notices";
import { useView } from "../view/view";
import { addCard, afterSelection } from "./adding";
import { openRows } from "./navigation";
import { pasteLines } from "./paste-lines";
import { isTooHeavy, pickedThatExist } from "./row-edits";
import { actionRef, addStepHere, chosenStep } from "./tree-edits";

/** A step is copied as the tree of an affordance, so that it brings along what it depends on like anything else. */
const STEP: Ref<"affordances"> = { table: "affordances", id: "copied-step" };

function pasteStep(merged: Project): void {
  const node = rowAt(merged, STEP)?.tree;
  if (!node || !actionRef(pickedThatExist())) return toast("Open an event or an affordance to paste a step into.");
  new Gesture().run(() => [revise("Paste", () => withRows(merged, [STEP])), addStepHere(node)]);
}

export function copiedText(): string {
  const [owner] = pickedThatExist();
  const step = chosenStep();
  const project = step
    ? withRows(currentProject(), [
        { ...STEP, row: { label: "Copied step", roles: rolesOf(rowAt(currentProject(), owner)), tree: step.node } },
      ])
    : currentProject();
  const chosen = step ? [STEP] : pickedThatExist();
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
  const merged = mergePack(project, comparison, choices);
  if (isTooHeavy(merged.project)) return;
  useOpening.setState({}, true);
  if (pack.chosen.some((ref) => keyOf(ref) === keyOf(STEP))) return pasteStep(merged.project);
  revise(pack.chosen.length > 0 ? "Paste" : "Add pack", () => withOwnLineIds(project, merged.project, randomId));
  const shown: Ref[] =
    copies.length > 0
      ? copies.slice(0, pack.chosen.length)
      : pack.chosen.map((ref) => ({ ...ref, id: merged.doubles.get(keyOf(ref)) ?? ref.id }));
  openRows(shown);
  const replaced = [...choices.values()].filter((choice) => choice === "theirs").length;
  const tally = [
    merged.refs.length > 0 && `${counted(merged.refs.length, "thing")} added`,
    replaced > 0 && `${replaced} replaced`,
    merged.fitted.length > 0 && `${merged.fitted.length} of your own put under the new kinds`,
  ].filter(Boolean);
  toast(
    tally.length > 0 ? `${tally.join(", ")}.` : "This project has all of that already. Duplicate makes a second one.",
  );
}

export async function paste(text: string): Promise<void> {
  const isOnBoard = useView.getState().workspace === "story" && useDocument.getState().key !== undefined;
  if (!text.includes(PACK_FORMAT) && isOnBoard && hasSpeakers(text))
    return pasteLines(text, [], (lines) => addCard({ text: "", lines }, afterSelection()));
  if (!text.includes(PACK_FORMAT)) return toast("There is nothing from Beatwright on the clipboard.");
  try {
    const pack = await readPack(new File([text], "clipboard"));
    if (comparisonWith(currentProject(), pack).clashes.length > 0) useOpening.setState({ pack }, true);
    else addPack(pack);
  } catch (error) {
    reportFailure("That could not be pasted", error);
  }
}
