/** Following one record. A diff tells those who follow a record in it, or one that holds such a record, and nobody else. */
import { useCallback, useSyncExternalStore } from "react";
import type { Id } from "../../engine/model/ids";
import type { Card } from "../../engine/model/project";
import { keyFrom, ownerOf } from "../../engine/model/records/keys";
import type { Diff, Key } from "../../engine/model/records/record";
import { onDiff, useDocument } from "./document";

const listeners = new Map<Key, Set<() => void>>();

function touchedBy(diff: Diff): Set<Key> {
  const { store } = useDocument.getState();
  const touched = new Set(diff.keys());
  function addOwner(within = ""): void {
    const owner = ownerOf(within);
    if (owner === undefined || touched.has(owner)) return;
    touched.add(owner);
    addOwner(store.get(owner)?.within);
  }
  for (const { before, after } of diff.values()) {
    addOwner(before?.within);
    addOwner(after?.within);
  }
  return touched;
}

function tell(keys: Iterable<Key>): void {
  for (const key of keys) listeners.get(key)?.forEach((listener) => listener());
}

onDiff((diff) => tell(touchedBy(diff)));
useDocument.subscribe(({ store }, before) => store !== before.store && tell(listeners.keys()));

/** Calls `listener` when the record or anything within it changes, until the returned function is called. */
export function watchRecord(key: Key, listener: () => void): () => void {
  const own = listeners.get(key) ?? new Set();
  listeners.set(key, own.add(listener));
  return () => {
    if (own.delete(listener) && own.size === 0) listeners.delete(key);
  };
}

/** A record with all that is within it. Undefined once it is deleted, which a component may see before its parent does. */
export function useRecord<T>(key: Key): T | undefined {
  const watch = useCallback((listener: () => void) => watchRecord(key, listener), [key]);
  return useSyncExternalStore(watch, () => useDocument.getState().store.whole(key) as T | undefined);
}

export const useCard = (arc: Id, id: Id): Card | undefined => useRecord(keyFrom("arcs", arc, "cards", id));
