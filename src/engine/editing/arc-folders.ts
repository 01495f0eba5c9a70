/** The list of arcs. A folder is only a name that its arcs share, so it lasts as long as it has one. */
import { arcsInOrder } from "../model/arcs";
import { type Id, isBlank, lookup } from "../model/ids";
import type { Arc, Project } from "../model/project";

export interface Folder {
  /** It tells the author's folders from the two that are made for them, whatever their names. Empty for no folder. */
  key: string;
  name?: string;
  /** It holds quest templates or generated quests, which cannot be moved. */
  isAutomatic: boolean;
  arcs: { id: Id; label: string }[];
}

export const folderKey = (name: string): string => `folder ${name}`;

export const isFiledByHand = ({ template, quest }: Arc): boolean => !template && !quest;

function folderOf({ template, quest, folder }: Arc): Omit<Folder, "arcs"> {
  if (template) return { key: "templates", name: "Quest templates", isAutomatic: true };
  if (quest) return { key: "quests", name: "Generated quests", isAutomatic: true };
  if (folder === undefined || isBlank(folder)) return { key: "", isAutomatic: false };
  return { key: folderKey(folder), name: folder, isAutomatic: false };
}

/** The arcs in no folder, then the author's folders by name, then the templates and the quests. */
export function foldersOf(project: Pick<Project, "arcs">, byName: (a: string, b: string) => number): Folder[] {
  const folders = new Map<string, Folder>([["", { key: "", isAutomatic: false, arcs: [] }]]);
  for (const [id, arc] of arcsInOrder(project)) {
    const own = folderOf(arc);
    const folder = folders.get(own.key) ?? { ...own, arcs: [] };
    folder.arcs.push({ id, label: arc.label });
    folders.set(own.key, folder);
  }
  const rank = ({ key }: Folder): number => ["templates", "quests"].indexOf(key);
  return [...folders.values()].sort((a, b) => rank(a) - rank(b) || byName(a.name ?? "", b.name ?? ""));
}

export function setFolder(arc: Arc, folder: string | undefined): void {
  if (folder === undefined) delete arc.folder;
  else arc.folder = folder;
}

/** With no new name, its arcs are left in no folder. With the name of another folder, they join that one. */
export function renameFolder(project: Project, name: string, next: string | undefined): void {
  for (const arc of Object.values(project.arcs)) if (arc.folder === name) setFolder(arc, next);
}

/** Puts an arc beside another, and in its folder. The others keep their numbers if they can, so that branches merge cleanly. */
export function moveArcBeside(project: Project, id: Id, neighbour: Id, side: "before" | "after"): void {
  const arc = lookup(project.arcs, id);
  const others = arcsInOrder(project).filter(([other]) => other !== id);
  const at = others.findIndex(([other]) => other === neighbour);
  if (!arc || at < 0) return;
  setFolder(arc, others[at][1].folder);
  const index = side === "before" ? at : at + 1;
  const low = index > 0 ? others[index - 1][1].order : others[0][1].order - 2;
  const high = index < others.length ? others[index][1].order : low + 2;
  arc.order = (low + high) / 2;
  if (arc.order > low && arc.order < high) return;
  others.toSpliced(index, 0, [id, arc]).forEach(([, each], i) => (each.order = i + 1));
}
