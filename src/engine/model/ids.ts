export type Id = string;
export type Table<T> = Record<Id, T>;

/** Letters and digits of any script but no capitals, with `-` and `_` after the first. */
export const ID_PATTERN = /^[\p{Ll}\p{Lo}\p{Lm}\p{N}][\p{Ll}\p{Lo}\p{Lm}\p{N}\p{M}_-]*$/u;

/** Reads a table by an id that came from a user, to whom `constructor` is a word like any other. */
export function lookup<T>(table: Table<T> | undefined, id: Id): T | undefined {
  return table && Object.hasOwn(table, id) ? table[id] : undefined;
}

/** A table's rows by id. The order of keys in a file never means anything. */
export function rows<T>(table: Table<T>): [Id, T][] {
  return Object.keys(table)
    .sort()
    .map((id) => [id, table[id]]);
}

/** A readable id made from a label, or `fallback` where the label has nothing usable in it. */
export function idFromLabel(label: string, fallback: Id): Id {
  const words = label.toLowerCase().match(/[\p{Ll}\p{Lo}\p{Lm}\p{N}][\p{Ll}\p{Lo}\p{Lm}\p{N}\p{M}_]*/gu);
  return words ? [...words.join("-")].slice(0, 80).join("") : fallback;
}

/** It has nothing that can be seen. */
export const isBlank = (text: string): boolean => /^[\s\p{Default_Ignorable_Code_Point}]*$/u.test(text);

/** `wanted` if it is free, or else `wanted-2`, `wanted-3` and so on. */
export function freeId(wanted: Id, isTaken: (id: Id) => boolean): Id {
  let id = wanted;
  for (let n = 2; isTaken(id); n++) id = `${wanted}-${n}`;
  return id;
}

/** Gives `prefix-1`, `prefix-2` and so on, passing over those that are taken. */
export function idSource(prefix: string, taken: Iterable<Id>): () => Id {
  const used = new Set(taken);
  let n = 0;
  return () => {
    do n++;
    while (used.has(`${prefix}-${n}`));
    return `${prefix}-${n}`;
  };
}
