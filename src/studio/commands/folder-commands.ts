/** Filing arcs in folders, and putting them in order. */
import { ArrowDown, ArrowUp, FolderOutput, FolderPlus } from "lucide-react";
import {
  type Folder,
  folderKey,
  foldersOf,
  isFiledByHand,
  moveArcBeside,
  renameFolder,
  setFolder,
} from "../../engine/editing/arc-folders";
import { isEqual } from "../../engine/model/equal";
import type { Id } from "../../engine/model/ids";
import { currentProject, following } from "../document/derived";
import { transact } from "../document/edits";
import { currentStory } from "../jobs/story";
import { askForCaret } from "../view/caret";
import { toast } from "../view/notices";
import { useView } from "../view/view";
import { type Command, onlyIn } from "./command";

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** The same list through any edit within an arc. */
export const listedFolders = following<Folder[]>(["arcs"], (project, earlier) => {
  const folders = foldersOf(project, byName);
  return earlier && isEqual(earlier, folders) ? earlier : folders;
});

export function setFolderOpen(key: string, isOpen: boolean): void {
  const { closedFolders } = useView.getState();
  if (closedFolders.includes(key) !== isOpen) return;
  useView.setState({ closedFolders: isOpen ? closedFolders.filter((each) => each !== key) : [...closedFolders, key] });
}

export function fileArc(id: Id, folder: string | undefined): void {
  transact("Move arc", (project) => setFolder(project.arcs[id], folder));
}

export function placeArc(id: Id, neighbour: Id, side: "before" | "after"): void {
  transact("Move arc", (project) => moveArcBeside(project, id, neighbour, side));
}

export function startNamingFolder(name: string): void {
  useView.setState({ namingFolder: folderKey(name) });
  askForCaret(`folder ${name}`);
}

export function nameFolder(name: string, next: string): void {
  transact("Rename folder", (project) => renameFolder(project, name, next));
  useView.setState({ namingFolder: undefined });
}

export function dissolveFolder(name: string): void {
  transact("Dissolve folder", (project) => renameFolder(project, name, undefined));
  toast(`The folder “${name}” is gone, and its arcs are kept. Undo brings it back.`);
}

function newFolder(): void {
  const taken = new Set(listedFolders(currentProject()).map(({ name }) => name));
  let name = "New folder";
  for (let n = 2; taken.has(name); n++) name = `New folder ${n}`;
  fileArc(currentStory().id, name);
  startNamingFolder(name);
}

/** Past its neighbour, or from the end of its folder into the next folder. */
function nudgeArc(by: -1 | 1): void {
  const { id } = currentStory();
  const folders = listedFolders(currentProject()).filter(({ isAutomatic }) => !isAutomatic);
  const at = folders.findIndex(({ arcs }) => arcs.some((arc) => arc.id === id));
  const { arcs } = folders[at];
  const index = arcs.findIndex((arc) => arc.id === id) + by;
  if (index >= 0 && index < arcs.length) return placeArc(id, arcs[index].id, by < 0 ? "before" : "after");
  if (at + by < 0 || at + by >= folders.length) return;
  // Beforehand, or its row would leave the list for a moment and lose the focus.
  setFolderOpen(folders[at + by].key, true);
  const edge = folders[at + by].arcs.at(by < 0 ? -1 : 0);
  if (edge) placeArc(id, edge.id, by < 0 ? "after" : "before");
  else fileArc(id, undefined);
}

export const canMoveArc = (): boolean => currentStory().id !== "" && isFiledByHand(currentStory().arc);

const nudge = (by: -1 | 1, direction: "up" | "down"): Command => ({
  label: `Move the arc ${direction}`,
  icon: by < 0 ? ArrowUp : ArrowDown,
  keys: [`alt+arrow${direction}`],
  hasKeysHere: () => document.activeElement?.matches('.arc-list [aria-current="true"]') ?? false,
  repeats: true,
  isAvailable: canMoveArc,
  run: () => nudgeArc(by),
});

export const folderCommands = onlyIn(["story"], {
  arcUp: nudge(-1, "up"),
  arcDown: nudge(1, "down"),
  newFolder: { label: "Move the arc to a new folder", icon: FolderPlus, isAvailable: canMoveArc, run: newFolder },
  unfileArc: {
    label: "Take the arc out of its folder",
    icon: FolderOutput,
    isAvailable: () => canMoveArc() && currentStory().arc.folder !== undefined,
    run: () => fileArc(currentStory().id, undefined),
  },
});
