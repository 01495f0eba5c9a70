/** A project that this tab has open, or has yet to save, and how it differs from what the browser's storage has. */
import type { Diff, Key, ProjectRecord, Write } from "../../engine/model/records/record";
import { RecordStore } from "../../engine/model/records/store";
import type { StoredStep } from "../../workers/database/open";
import type { Save } from "../../workers/database/records";
import type { History, Step } from "../document/document";
import { type Section, SECTIONS, useView, type Whereabouts, WORKSPACES } from "../view/view";

const STACKS = ["past", "future"] as const;

/** A step may have been stored by a release in which Facts and Events were workspaces, and World had no sections. */
function withSection(step: Step): Step {
  const stored: Omit<Whereabouts, "section" | "workspace"> & { section?: Section; workspace: string } = step.view;
  if (stored.section) return step;
  const { arc, picked, node, generateView, symbol } = stored;
  const section = SECTIONS.find((each) => each === stored.workspace) ?? "scene";
  const workspace = WORKSPACES.find((each) => each === stored.workspace) ?? "world";
  const allPicked = { ...useView.getInitialState().picked, ...picked };
  return { ...step, view: { arc, workspace, section, picked: allPicked, node, generateView, symbol } };
}

export function historyOf(steps: StoredStep[]): History {
  const isStep = (step: object): step is Step => "diff" in step && step.diff instanceof Map;
  const [past, future] = STACKS.map((name) =>
    steps.flatMap(({ stack, ...step }) => (stack === name && isStep(step) ? withSection(step) : [])),
  );
  return { past, future };
}

export class WorkingCopy {
  /** The records that have been edited since the last save, as storage has them. */
  private saved = new Map<Key, ProjectRecord | undefined>();
  private savedSteps: Set<Step>;

  constructor(
    readonly store: RecordStore,
    public history: History,
    /** That of the stored version which it goes on from. */
    public stamp: string | undefined,
    /** Storage does not have the records that its edits are to, so the next save has to be of them all. */
    public isUnstored: boolean,
  ) {
    this.savedSteps = new Set([...history.past, ...history.future]);
  }

  get hasEdits(): boolean {
    return this.saved.size > 0;
  }

  note(diff: Diff): void {
    for (const [key, { before }] of diff) if (!this.saved.has(key)) this.saved.set(key, before);
  }

  /** The project as it was last saved. */
  base(): RecordStore {
    return RecordStore.from(new Map([...this.store.all(), ...this.saved]));
  }

  /** The writes that make its records those of `target`, which is from now on to be saved as an edit of `stored`. */
  rebase(stored: { stamp?: string; isRewritten: boolean }, target: RecordStore, edit: Diff): Write[] {
    this.stamp = stored.stamp;
    this.isUnstored = stored.isRewritten;
    this.saved = new Map();
    this.note(edit);
    const deleted = this.store.all().flatMap(([key]): Write[] => (target.get(key) ? [] : [[key]]));
    return [...deleted, ...target.all()];
  }

  /** What is to be stored now, and what to call once it has been. Edits made in between are left for the next save. */
  prepare(stamp: string): { save: Save; done: () => void } {
    const { store, history, savedSteps, isUnstored: isWhole } = this;
    const written = new Map([...this.saved.keys()].map((key) => [key, store.get(key)]));
    const steps = STACKS.flatMap((stack) =>
      history[stack].flatMap((step) => (isWhole || !savedSteps.has(step) ? { ...step, stack } : [])),
    );
    const all = new Set([...history.past, ...history.future]);
    const droppedSteps = [...savedSteps].flatMap((step) => (all.has(step) ? [] : step.id));
    const writes = isWhole ? store.all() : [...written];
    const done = (): void => {
      this.stamp = stamp;
      this.isUnstored = false;
      this.savedSteps = all;
      for (const [key, record] of written)
        if (store.get(key) === record) this.saved.delete(key);
        else this.saved.set(key, record);
    };
    return { save: { name: store.project.name, base: this.stamp, stamp, writes, isWhole, steps, droppedSteps }, done };
  }
}
