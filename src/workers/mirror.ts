/** A worker's copy of the project's records, kept up to date by the studio's diffs. */
import { emptyProject, type Project } from "../engine/model/project";
import type { Write } from "../engine/model/records/record";
import { RecordStore } from "../engine/model/records/store";

export interface Update {
  /** The records are of another project than before. */
  isFresh: boolean;
  writes: Write[];
}

const emptyStore = (): RecordStore => RecordStore.of(emptyProject(""));

let copy = emptyStore();

export function update({ isFresh, writes }: Update): void {
  if (isFresh) copy = emptyStore();
  copy.apply(writes);
}

export const project = (): Project => copy.project;

/** What would make the copy, and so the document, into `next`. */
export const writesFor = (next: Project): Write[] => copy.writesFor(next);
