import { type Id, lookup, type Table } from "./ids";
import type { Kind, Look, WorldObject } from "./project";

/** A kind and all that it inherits from, nearest first. Missing kinds and circles are passed over. */
export function ancestry(kinds: Table<Kind>, id: Id | undefined): Id[] {
  const found = new Set(id === undefined ? [] : [id]);
  for (const next of found) for (const parent of lookup(kinds, next)?.parents ?? []) found.add(parent);
  return [...found].filter((kind) => lookup(kinds, kind));
}

export function inherited<K extends keyof Kind>(kinds: Table<Kind>, id: Id | undefined, field: K): Kind[K] | undefined {
  return ancestry(kinds, id)
    .map((kind) => kinds[kind][field])
    .find((value) => value !== undefined);
}

export function lookOf(kinds: Table<Kind>, object: Pick<Partial<WorldObject>, "kind" | "look">): Look {
  const fromKinds = ancestry(kinds, object.kind).reduce<Look>((look, kind) => ({ ...kinds[kind].look, ...look }), {});
  return { ...fromKinds, ...object.look };
}
