/** Making, copying, naming and deleting whole arcs. */
import { Copy, Pencil, Plus, Trash } from "lucide-react";
import { addArc, removeArc } from "../../engine/model/arcs";
import { lookup } from "../../engine/model/ids";
import { useDocument } from "../document/document";
import { transact } from "../document/edits";
import { currentStory } from "../jobs/story";
import { askForCaret } from "../view/caret";
import { toast } from "../view/notices";
import { openDialog, select, showArc, useView } from "../view/view";
import { copying } from "./board-edits";
import { onlyIn } from "./command";

const hasArc = (): boolean => currentStory().id !== "";

function newArc(copyOfCurrent: boolean): void {
  const { id: original, arc } = currentStory();
  const { arcs, boards } = useDocument.getState().project;
  const count = Object.keys(arcs).length;
  const label = copyOfCurrent ? `${arc.label} (copy)` : `Story ${count + 1}`;
  const made = copying(() =>
    transact("New arc", (project) => {
      const id = addArc(project, label, copyOfCurrent ? arc.beats : []);
      if (copyOfCurrent && arc.template) project.arcs[id].template = arc.template;
      if (arc.folder !== undefined) project.arcs[id].folder = arc.folder;
      const board = copyOfCurrent ? lookup(boards, original) : undefined;
      if (board) project.boards = { ...boards, [id]: board };
      return id;
    }),
  );
  showArc(made ?? "");
  useView.setState({ naming: made });
  askForCaret(`arc ${made}`);
}

function deleteArc(): void {
  const { id, arc } = currentStory();
  transact("Delete arc", (project) => removeArc(project, id));
  select();
  toast(`“${arc.label}” was deleted. Undo brings it back.`);
}

export const arcCommands = onlyIn(["story"], {
  newArc: { label: "New arc", icon: Plus, run: () => newArc(false) },
  duplicateArc: { label: "Duplicate arc", icon: Copy, isAvailable: hasArc, run: () => newArc(true) },
  renameArc: { label: "Rename arc…", icon: Pencil, isAvailable: hasArc, run: () => openDialog("rename-arc") },
  deleteArc: { label: "Delete arc", icon: Trash, isAvailable: hasArc, run: deleteArc },
});
