/**
 * Keeps an editor and the open arc in step. What is typed reaches the document after a short rest, or before anything else
 * happens. What changes the arc elsewhere reaches the editor as the least change to its text.
 */
import { Annotation, ChangeSet, type ChangeSpec } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import { textOf } from "../../../engine/conversation/arc-text";
import { changesBetween } from "../../../engine/conversation/changes";
import { type TypedArc, withText } from "../../../engine/conversation/edit";
import { isEqual } from "../../../engine/model/equal";
import type { Id } from "../../../engine/model/ids";
import type { Project } from "../../../engine/model/project";
import { keyOf, type Ref } from "../../../engine/model/tables";
import { editBoard } from "../../commands/board-edits";
import { arcOf, currentProject, stagedProject } from "../../document/derived";
import { useDocument } from "../../document/document";
import { revise } from "../../document/edits";
import { Gesture } from "../../document/gesture";
import { randomId } from "../../document/random-id";
import { finishTyping, setTyping, useTyping } from "../../view/typing";

export const FIELD = "arc-text";

const REST_MS = 300;
/** Someone who never rests loses no more than this to a crash. */
const LONGEST_WAIT_MS = 1500;
const MOST_VERSIONS = 40;

const NAMED = ["objects", "areas", "events", "endings"] as const;

/** A text, with the arc and the names that it was of. */
interface Version {
  id: Id;
  typed: TypedArc;
  names: Pick<Project, (typeof NAMED)[number]>;
}

/** The latest last. Undo, and coming back from another view, find the text here as it was typed, blank rows and all. */
let versions: Version[] = [];
useDocument.subscribe(({ store }, before) => store !== before.store && (versions = []));

/** On what the link itself has put in the editor. */
const FROM_DOCUMENT = Annotation.define<true>();

function isOf({ id, typed, names }: Version, project: Project): boolean {
  const [own, arc] = arcOf(project);
  return (
    own === id && isEqual(typed.arc.beats, arc.beats) && NAMED.every((table) => isEqual(names[table], project[table]))
  );
}

function printed(project: Project): Version {
  const [id, arc] = arcOf(project);
  const made = versions.findLast((each) => each.id === id)?.typed.made ?? [];
  return { id, typed: { ...textOf(project, arc), made }, names: project };
}

export function currentVersion(): Version {
  const project = stagedProject();
  return versions.findLast((each) => isOf(each, project)) ?? printed(project);
}

export class TextLink {
  /** What has been typed since `version`. */
  private pending?: ChangeSet;
  private pendingSince = 0;
  private timer?: number;
  private gesture = new Gesture();
  /** A new row, or a move of the caret, ends a step of undo. */
  private endsStep = false;
  private isWriting = false;

  constructor(
    private readonly view: EditorView,
    private version: Version,
    private readonly onSettled: () => void,
  ) {
    this.remember(version, false);
  }

  /** Undefined while the editor is ahead of the document. */
  get settled(): TypedArc | undefined {
    return this.pending ? undefined : this.version.typed;
  }

  get latest(): TypedArc {
    return this.version.typed;
  }

  private remember(version: Version, replaces: boolean): void {
    versions = [...versions.filter((each) => each !== version && !(replaces && each === this.version)), version].slice(
      -MOST_VERSIONS,
    );
    this.version = version;
  }

  private put(changes: ChangeSpec, caret?: number): void {
    const selection = caret === undefined ? undefined : { anchor: caret };
    this.view.dispatch({
      changes,
      selection,
      scrollIntoView: caret !== undefined,
      annotations: FROM_DOCUMENT.of(true),
    });
  }

  onUpdate({ transactions, changes, docChanged, selectionSet }: ViewUpdate): void {
    if (transactions.some((each) => each.annotation(FROM_DOCUMENT))) return;
    if (!docChanged) {
      if (selectionSet && this.pending) this.endsStep = true;
      else if (selectionSet) this.gesture = new Gesture();
      return;
    }
    changes.iterChanges((_from, _to, _start, _end, inserted) => (this.endsStep ||= inserted.lines > 1));
    if (!this.pending) this.pendingSince = performance.now();
    this.pending = this.pending?.compose(changes) ?? changes;
    if (useTyping.getState().typing?.field !== FIELD) {
      finishTyping();
      setTyping({ field: FIELD, text: "", apply: () => this.write() });
    }
    clearTimeout(this.timer);
    const wait = Math.min(REST_MS, this.pendingSince + LONGEST_WAIT_MS - performance.now());
    this.timer = window.setTimeout(() => this.flush(), wait);
  }

  flush(): void {
    if (useTyping.getState().typing?.field === FIELD) finishTyping();
  }

  private write(): void {
    clearTimeout(this.timer);
    const text = this.view.state.doc.toString();
    const continues = this.gesture.latest === currentProject();
    const start = currentProject();
    this.pending = undefined;
    this.isWriting = true;
    try {
      this.gesture.run(() => {
        if (this.version.id === "") editBoard("Write", () => undefined);
        const [id] = arcOf(currentProject());
        const edit = withText(currentProject(), id, this.version.typed, text, randomId, stagedProject());
        revise("Write", () => edit.project);
        if (edit.changes.length > 0) this.put(edit.changes);
        const typed = { ...edit.typed, arc: currentProject().arcs[id] };
        this.remember({ id, typed, names: stagedProject() }, continues || currentProject() === start);
      });
    } finally {
      this.isWriting = false;
    }
    if (this.endsStep) this.gesture = new Gesture();
    this.endsStep = false;
    this.onSettled();
  }

  /** Shows the arc as the document has it now. Whatever is still being typed stays. */
  follow(): void {
    if (this.isWriting) return;
    if (isOf(this.version, stagedProject())) return this.onSettled();
    const before = this.version;
    const next = currentVersion();
    const isUndone = versions.includes(next) && !this.pending;
    const changes = changesBetween(before.typed.text, next.typed.text);
    const theirs = ChangeSet.of(changes, before.typed.text.length);
    this.remember(next, false);
    if (this.pending) {
      this.put(theirs.map(this.pending));
      this.pending = this.pending.map(theirs, true);
    } else if (next.id !== before.id && next.id !== "" && before.id !== "") this.put(theirs, 0);
    else this.put(theirs, isUndone && changes.length > 0 ? theirs.mapPos(changes[0].to, 1) : undefined);
    this.onSettled();
  }

  /** The author means a new name as it is, so it is no longer on trial. */
  confirm(ref: Ref): void {
    const { typed } = this.version;
    this.remember(
      { ...this.version, typed: { ...typed, made: typed.made.filter((each) => keyOf(each) !== keyOf(ref)) } },
      true,
    );
    this.onSettled();
  }
}
