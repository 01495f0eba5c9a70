/** The builder's edits that apply to a row of any table. */
import { produce } from "immer";
import { create } from "zustand";
import { duplicateRows } from "../../engine/editing/packs";
import { idFor, type Removal, removeRows, renameRows } from "../../engine/editing/references";
import { type Id, idFromLabel, rows } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import type { Project } from "../../engine/model/project";
import {
  changedIds,
  keyOf,
  labelOf,
  type Made,
  type Ref,
  type Row,
  rowAt,
  type TableName,
  TABLES,
  withRow,
  withRows,
} from "../../engine/model/tables";
import { withOwnLineIds } from "../../engine/writing/line-ids";
import { currentProject } from "../document/derived";
import { revise } from "../document/edits";
import { Gesture } from "../document/gesture";
import { randomId } from "../document/random-id";
import { counted } from "../ui/counted";
import { askForCaret } from "../view/caret";
import { reportFailure, toast } from "../view/notices";
import { markJump, pick, pickedRows, screenOf, useView, WITH_SCENE } from "../view/view";
import { showRows } from "./navigation";

export function editRow<T extends TableName>(ref: Ref<T>, label: string, recipe: (row: Row<T>) => unknown): void {
  revise(label, (project) => {
    const row = rowAt(project, ref);
    return row
      ? withRow(
          project,
          ref.table,
          ref.id,
          produce(row, (draft: Row<T>) => void recipe(draft)),
        )
      : project;
  });
}

/** Sets fields of a row. One that is empty, false or undefined is left out of the file. */
export function setFields<T extends TableName>(ref: Ref<T>, fields: Partial<Row<T>>): void {
  editRow(ref, `Edit ${labelOf(currentProject(), ref)}`, (row) => {
    Object.assign(row, fields);
    for (const [name, value] of Object.entries(fields)) {
      if (
        value === undefined ||
        value === false ||
        (Array.isArray(value) && value.length === 0 && !["roles", "knownBy"].includes(name))
      )
        Reflect.deleteProperty(row, name);
    }
  });
}

/** Says so, if an edit would leave more imported files than a project can be opened with. */
export function isTooHeavy({ assets }: Project): boolean {
  const isOver = Object.values(assets).reduce((sum, { data }) => sum + data.length, 0) > LIMITS.assetBytes;
  if (isOver)
    reportFailure(
      "There is no room for that",
      `A project's imported files may come to at most ${(LIMITS.assetBytes * 0.75) / 1e6} MB in all.`,
    );
  return isOver;
}

export const useNaming = create<{
  /** The rows whose ids are still placeholders. Each takes its id from the first name that it is given. */
  unnamed: ReadonlySet<string>;
}>(() => ({ unnamed: new Set() }));

/** Makes something, and opens it. */
export function make(label: string, edit: (project: Project) => Made, asksForName = true, open = showRows): Ref[] {
  const before = currentProject();
  const { project, refs } = edit(before);
  const added = TABLES.flatMap((table) =>
    changedIds(before[table], project[table]).map((id) => ({ table, id })),
  ).filter((ref) => !rowAt(before, ref));
  revise(label, () => withOwnLineIds(before, project, randomId));
  // Building a scene makes many things in a row, which Back should not have to step through.
  if (screenOf() !== "scene") markJump();
  open(refs);
  useNaming.setState(({ unnamed }) => ({
    unnamed: new Set([...unnamed, ...added.map(keyOf)]),
  }));
  if (asksForName) askForCaret(`page ${useView.getState().page}`);
  return refs;
}

/** Changes a row's id, and every reference to it. */
export function changeId(ref: Ref, wanted: string): Id {
  const id = idFor(currentProject(), ref, idFromLabel(wanted, ref.id));
  if (id === ref.id) return id;
  revise("Change id", (project) => renameRows(project, [[ref, id]]));
  const renamed = pickedRows().map((each) => (keyOf(each) === keyOf(ref) ? { ...ref, id } : each));
  useView.setState(({ picked }) => ({ picked: { ...picked, [screenOf()]: renamed } }));
  return id;
}

export function finishNaming(ref: Ref, name: string): void {
  const unnamed = new Set(useNaming.getState().unnamed);
  if (!unnamed.delete(keyOf(ref))) return;
  useNaming.setState({ unnamed });
  changeId(ref, name.replace(/^(the|an?) /i, ""));
}

export const pickedThatExist = (): Ref[] => pickedRows().filter((ref) => rowAt(currentProject(), ref));

export function duplicatePicked(): void {
  const refs = pickedThatExist();
  const screen = screenOf();
  make(
    "Duplicate",
    (project) => duplicateRows(project, refs),
    refs.length === 1 && !WITH_SCENE.includes(screen),
    screen === "generate" ? pick : showRows,
  );
}

/** A deletion that waits to be confirmed, because other things depend on it. */
export const useDeletion = create<{ refs?: Ref[]; removal?: Removal }>(() => ({}));

export function confirmDeletion(refs: Ref[], tidiesUp: boolean): void {
  const what =
    refs.length === 1 ? `“${labelOf(currentProject(), refs[0])}” was` : `${counted(refs.length, "thing")} were`;
  revise("Delete", (project) =>
    tidiesUp
      ? removeRows(project, refs).project
      : withRows(
          project,
          refs.map(({ table, id }) => ({ table, id })),
        ),
  );
  useDeletion.setState({}, true);
  if (pickedThatExist().length === 0) pick([]);
  toast(`${what} deleted. Undo brings it back.`);
}

export function askToDelete(refs: Ref[]): void {
  const removal = removeRows(currentProject(), refs);
  const doors = refs.map(({ table, id }) => table === "passages" && currentProject().passages[id].door);
  const isAlone =
    removal.changed.length === 0 && !removal.changesGrammar && removal.deleted.every(({ id }) => doors.includes(id));
  if (isAlone) confirmDeletion(refs, true);
  else useDeletion.setState({ refs, removal });
}

/** There is one player at most. */
export function setPlayer(id: Id | undefined): void {
  new Gesture().run(() => {
    for (const [other, { player }] of rows(currentProject().objects))
      if (Boolean(player) !== (other === id)) setFields({ table: "objects", id: other }, { player: other === id });
  });
}
