/** Applying a diff to records that someone else has changed since it was made, as undo has to. */
import { isEqual } from "../model/equal";
import { ownerOf } from "../model/records/keys";
import type { Diff, Key, ProjectRecord, Write } from "../model/records/record";
import type { RecordStore } from "../model/records/store";
import { mergeValues } from "./values";

export const hasSamePlace = (a: ProjectRecord | undefined, b: ProjectRecord | undefined): boolean =>
  a?.within === b?.within && a?.order === b?.order;

/** The writes that do as much of `diff` as can be done without touching what has been done since. */
export function rebased(diff: Diff, store: RecordStore): Write[] {
  const writes = new Map<Key, ProjectRecord | undefined>();
  for (const [key, { before, after }] of diff) {
    const now = store.get(key);
    if (isEqual(now, before)) writes.set(key, after);
    else if (now && before && after) {
      const value = mergeValues("ours", before.value, now.value, after.value, key);
      writes.set(key, { ...(hasSamePlace(now, before) ? after : now), value });
    }
  }
  const recordAt = (key: Key): ProjectRecord | undefined => (writes.has(key) ? writes.get(key) : store.get(key));
  const holderOf = (record: ProjectRecord | undefined): Key | undefined => ownerOf(record?.within ?? "");
  const holdsAny = (key: Key): boolean =>
    store
      .collectionsOf(key)
      .some((within) => store.membersOf(within).some((each) => recordAt(each)?.within === within));
  // Nothing is put in what has since been deleted, and nothing is deleted that holds what has since been added.
  for (let count = Infinity; writes.size < count;) {
    count = writes.size;
    for (const [key, record] of writes) {
      const holder = holderOf(record);
      if (record ? holder !== undefined && !recordAt(holder) : holdsAny(key)) writes.delete(key);
    }
  }
  return [...writes];
}
