import { type Id, lookup, type Table } from "./ids";
import type { Look } from "./look";
import type { Kind, WorldObject } from "./project";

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

/** Its own, or else that of its nearest kind that has one. */
export const genderOf = (kinds: Table<Kind>, row?: Pick<Partial<WorldObject>, "kind" | "gender">): Kind["gender"] =>
  row?.gender ?? inherited(kinds, row?.kind, "gender");

/** The level of detail from which its objects exist. */
export const levelOfKind = (kinds: Table<Kind>, id: Id | undefined): number =>
  ancestry(kinds, id).reduce((most, kind) => Math.max(most, kinds[kind].level ?? 1), 1);

/** A nearer shape also hides a model from further up. */
export function lookOf(kinds: Table<Kind>, object: Pick<Partial<WorldObject>, "kind" | "look">): Look {
  const looks = [object.look, ...ancestry(kinds, object.kind).map((kind) => kinds[kind].look)];
  const said = looks.reverse().flatMap((look) => Object.entries(look ?? {}).filter(([, value]) => value !== undefined));
  return { ...Object.fromEntries(said), model: looks.findLast((look) => look?.model ?? look?.shape)?.model };
}
