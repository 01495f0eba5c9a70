/** Settling a merge's conflict, in favour of one side. */
import { removeRows } from "../editing/references";
import { changedArc } from "../model/arc-copy";
import { findCard, idsOn } from "../model/arcs";
import { type Board, moveCards, removeBeat, removeCards, type Spot, tidy } from "../model/card-edits";
import { type Id, lookup } from "../model/ids";
import { claimId } from "../model/new-ids";
import type { Arc, Conflict, ConflictOf, Project } from "../model/project";
import { idOf, memberKey, ownerOf, rowCalled, sortOf, stepsOf } from "../model/records/keys";
import { placesFor } from "../model/records/order";
import { inverted, type Key, type ProjectRecord, type Write, writesOf } from "../model/records/record";
import { RecordStore } from "../model/records/store";
import { projectSchema } from "../model/schema";
import { checked } from "../model/shape";
import { withRow } from "../model/tables";
import type { Side } from "./values";

/** The project as those writes would leave it. */
function written(store: RecordStore, writes: Write[]): Project {
  const diff = store.apply(writes);
  const { project } = store;
  store.apply(writesOf(inverted(diff)));
  return project;
}

function onBoard(project: Project, key: Key, edit: (board: Board) => void): Project {
  const id = stepsOf(key)[1];
  const taken = new Set(idsOn(project.arcs[id]));
  const newId = (): Id => claimId(key, taken);
  const [arc] = changedArc(project.arcs[id], (copy) => edit({ arc: copy, events: project.events, newId }));
  return withRow(project, "arcs", id, arc);
}

function withTheirValue(store: RecordStore, { record: key, field, theirs }: ConflictOf<"changed">): Project {
  const record = store.get(key) ?? { value: undefined, within: "" };
  const value = field === undefined ? theirs : { ...Object(record.value), [field]: theirs };
  return written(store, [[key, value === undefined ? undefined : { ...record, value }]]);
}

function withDeletion(
  store: RecordStore,
  record: ProjectRecord,
  { record: key, withList }: ConflictOf<"deleted">,
): Project {
  const { project } = store;
  const row = rowCalled(key);
  if (row) return removeRows(project, [row]).project;
  if (sortOf(key) === "beats") return onBoard(project, key, (board) => removeBeat(board, idOf(key)));
  if (sortOf(key) === "cards") return onBoard(project, key, (board) => removeCards(board, [idOf(key)]));
  const owner = ownerOf(record.within) ?? "";
  const holder = store.get(owner);
  if (!withList || !holder) return written(store, [[key]]);
  const left = written(store, [
    [key],
    [owner, { ...holder, value: { ...Object(holder.value), [sortOf(key)]: undefined } }],
  ]);
  return sortOf(key) === "exits" ? onBoard(left, key, ({ arc }) => tidy(arc)) : left;
}

function theirSpot(arc: Arc, { after, beat }: ConflictOf<"moved">): Spot | undefined {
  const rowOf = (id: Id | undefined): number => arc.beats.findIndex((each) => each.id === id);
  if (beat === undefined) return after === undefined || rowOf(after) >= 0 ? { row: rowOf(after) + 1 } : undefined;
  const row = rowOf(beat) >= 0 ? rowOf(beat) : findCard(arc, after ?? "")?.row;
  return row === undefined ? undefined : { row, column: arc.beats[row].cards.findIndex(({ id }) => id === after) + 1 };
}

/** Where what it followed on their side is gone, it stays where it is. */
function withTheirPlace(store: RecordStore, record: ProjectRecord, conflict: ConflictOf<"moved">): Project {
  const { record: key, after } = conflict;
  if (sortOf(key) === "cards")
    return onBoard(store.project, key, (board) => {
      const spot = theirSpot(board.arc, conflict);
      if (spot) moveCards(board, [idOf(key)], spot);
    });
  const others = store.membersOf(record.within).filter((each) => each !== key);
  const at = after === undefined ? 0 : others.indexOf(memberKey(record.within, after)) + 1;
  if (after !== undefined && at === 0) return store.project;
  const keys = others.toSpliced(at, 0, key);
  const known = keys.map((each) => (each === key ? undefined : store.get(each)?.order));
  const places = placesFor(keys, known, undefined, undefined);
  const moved = written(
    store,
    keys.map((each, i) => [each, { ...(store.get(each) ?? record), order: places[i] }]),
  );
  return sortOf(key) === "beats" ? onBoard(moved, key, ({ arc }) => tidy(arc)) : moved;
}

/** The project with one side of a conflict. One about something that has since been deleted changes nothing. */
export function withSide(store: RecordStore, conflict: Conflict, side: Side): Project {
  const record = store.get(conflict.record);
  if (conflict.type === "changed")
    return side === "theirs" && (record ?? sortOf(conflict.record) === "")
      ? withTheirValue(store, conflict)
      : store.project;
  if (!record) return store.project;
  if (conflict.type === "deleted") return side === conflict.by ? withDeletion(store, record, conflict) : store.project;
  return side === "theirs" ? withTheirPlace(store, record, conflict) : store.project;
}

/** Takes one side of each of some conflicts, and strikes them off. Throws an InputError if a side is not fit for a project. */
export function settled(project: Project, choices: ReadonlyMap<Id, Side>): Project {
  const store = RecordStore.of(project);
  for (const [id, side] of choices) {
    const conflict = lookup(project.conflicts, id);
    if (conflict) store.commit(withSide(store, conflict, side));
    store.apply([[memberKey("conflicts", id)]]);
  }
  checked(projectSchema, store.project);
  return store.project;
}
