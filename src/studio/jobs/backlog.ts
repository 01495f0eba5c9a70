/** The records that a worker's copy of the project has yet to be sent. */
import type { Project } from "../../engine/model/project";
import { partOf } from "../../engine/model/records/keys";
import type { Diff, Key, Write } from "../../engine/model/records/record";
import type { RecordStore } from "../../engine/model/records/store";
import type { Update } from "../../workers/mirror";
import { onDiff, useDocument } from "../document/document";

export type Parts = readonly (keyof Project)[];

const backlogs = new Set<Backlog>();

// This is subscribed before anything that asks a worker on hearing of an edit, since all of those import this.
onDiff((diff) => backlogs.forEach((backlog) => backlog.note(diff)));

export class Backlog {
  private store?: RecordStore;
  /** The parts of the project that the worker has. */
  private sent: Set<string> | "all" = new Set();
  private readonly changed = new Set<Key>();

  private has(key: Key): boolean {
    return this.sent === "all" || this.sent.has(partOf(key));
  }

  note(diff: Diff): void {
    for (const key of diff.keys()) if (this.has(key)) this.changed.add(key);
  }

  /** What brings those parts of the copy up to date, or all of it. Asking counts as sending. */
  take(parts?: Parts): Update {
    const { store } = useDocument.getState();
    const isFresh = store !== this.store;
    if (isFresh) this.drop();
    this.store = store;
    backlogs.add(this);
    let writes = [...this.changed].map((key): Write => [key, store.get(key)]);
    this.changed.clear();
    const { sent } = this;
    if (sent !== "all" && !parts?.every((part) => sent.has(part))) {
      this.sent = parts ? new Set([...sent, ...parts]) : "all";
      writes = writes.concat(store.all().filter(([key]) => this.has(key) && !sent.has(partOf(key))));
    }
    return { isFresh, writes };
  }

  /** For when the copy is gone. */
  drop(): void {
    backlogs.delete(this);
    this.store = undefined;
    this.sent = new Set();
    this.changed.clear();
  }
}
