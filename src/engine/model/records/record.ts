/**
 * A project as flat records, and the diffs between them. There is a record for each row of a table, each beat, card,
 * way, line, response, grammar rule and translation, and for each other field of the project, such as its name.
 */
import { isEqual } from "../equal";

/** Where a record is, such as `name`, `objects/guard` or `arcs/heist/cards/k3x9`. It stays the same through any move. */
export type Key = string;

export interface ProjectRecord {
  /** Its own fields. A list or a table whose members are records stands empty here. */
  value: unknown;
  /** The list or table that it is in, such as `arcs/heist/beats/q07f/cards`. Empty for a field of the project. */
  within: string;
  /** Its place in a list, as a fractional key. Equal places go by the records' keys. */
  order?: string;
}

/** Without `before` the record is new, and without `after` it is deleted. */
export interface Change {
  before?: ProjectRecord;
  after?: ProjectRecord;
}

export type Diff = ReadonlyMap<Key, Change>;

/** The half of a change that a copy needs. Without a record, it deletes one. */
export type Write = [key: Key, record?: ProjectRecord | null];

export const writesOf = (diff: Diff): Write[] => [...diff].map(([key, { after }]) => [key, after]);

export const inverted = (diff: Diff): Diff =>
  new Map([...diff].map(([key, { before, after }]) => [key, { before: after, after: before }]));

/** One diff that does the work of both. A record that ends as it began is left out. */
export function composed(first: Diff, second: Diff): Diff {
  const sum = new Map(first);
  for (const [key, change] of second) {
    const { before } = first.get(key) ?? change;
    if (isEqual(before, change.after)) sum.delete(key);
    else sum.set(key, { before, after: change.after });
  }
  return sum;
}
