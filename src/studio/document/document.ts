/** The open project. Every change to it is one diff of its records, which undo, saving, the workers and the screen follow. */
import { create } from "zustand";
import { emptyProject, type Project } from "../../engine/model/project";
import type { Diff, Write } from "../../engine/model/records/record";
import { RecordStore } from "../../engine/model/records/store";
import { finishTyping } from "../view/typing";
import type { Whereabouts } from "../view/view";

/** A step of undo or of redo. */
export interface Step {
  id: string;
  label: string;
  /** What taking the step does. */
  diff: Diff;
  /** Where the author was when they made the edit. */
  view: Whereabouts;
  /** When it was put on its stack, by which the stack is put in order again after a reload. */
  time: number;
}

export interface History {
  past: Step[];
  future: Step[];
}

interface DocumentState extends History {
  /** Its key in the browser's storage. Absent on the start screen. */
  key?: string;
  store: RecordStore;
  /** What the records add up to. */
  project: Project;
  /** The latest change. One that was made elsewhere, as in another tab, is already saved. */
  change?: { diff: Diff; isForeign?: boolean };
}

const NO_HISTORY: History = { past: [], future: [] };

function opened(store = RecordStore.of(emptyProject("")), { past, future } = NO_HISTORY): DocumentState {
  return { store, project: store.project, past, future };
}

export const useDocument = create<DocumentState>(() => opened());

export function setDocument(key: string | undefined, store?: RecordStore, history?: History): void {
  finishTyping();
  useDocument.setState({ key, ...opened(store, history) }, true);
}

/** Tells everyone of a diff that the open store has just taken. */
export function announce(diff: Diff, history?: Partial<History>, isForeign?: boolean): void {
  useDocument.setState(({ store }) => ({ project: store.project, change: { diff, isForeign }, ...history }));
}

/** Takes in what someone else has done. It is no step of undo, and the steps before it can still be undone. */
export function receive(writes: Write[]): void {
  const diff = useDocument.getState().store.apply(writes);
  if (diff.size > 0) announce(diff, undefined, true);
}

/** Calls `listener` with each diff of the open project, until the returned function is called. */
export const onDiff = (listener: (diff: Diff, isForeign: boolean) => void): (() => void) =>
  useDocument.subscribe(({ change }, before) => {
    if (change && change !== before.change) listener(change.diff, change.isForeign ?? false);
  });
