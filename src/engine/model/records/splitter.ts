/**
 * Finds the writes that turn a store's records into those of an edited project. An edit shares whatever it left alone
 * with the project that it began from, so only what it replaced is looked into.
 */
import { isEqual } from "../equal";
import { fieldsOf, isRecord, type Json } from "../migrate";
import { changedIds } from "../tables";
import { type Collection, escaped, memberKey, ownerOf, TOP_TABLES } from "./keys";
import { firstPlaces, placesFor } from "./order";
import type { Key, ProjectRecord, Write } from "./record";

export interface Records {
  get(key: Key): ProjectRecord | undefined;
  /** A record put together with all that is within it, as it stands in the project. */
  whole(key: Key): unknown;
}

const itemsOf = (list: unknown): unknown[] => (Array.isArray(list) ? list : []);
const keyIn = (within: string, item: unknown, index: number): Key => memberKey(within, `${fieldsOf(item).id ?? index}`);

function ownFields(whole: unknown, { inner }: Collection): unknown {
  if (inner.length === 0 || !isRecord(whole)) return whole;
  const value = { ...whole };
  for (const { name, isList } of inner) if (value[name] !== undefined) value[name] = isList ? [] : {};
  return value;
}

export class Splitter {
  private readonly writes: Write[] = [];
  /** The records that have lost their places, and those that have been given one. A record that moves is in both. */
  private readonly lifted = new Map<Key, Collection>();
  private readonly placed = new Set<Key>();

  constructor(private readonly records: Records) {}

  private write(key: Key, value: unknown, within: string, order?: string): void {
    const known = this.records.get(key);
    const isSame = known !== undefined && isEqual(known.value, value);
    if (isSame && known.within === within && known.order === order) return;
    this.writes.push([key, { value: isSame ? known.value : value, within, ...(order !== undefined && { order }) }]);
  }

  private place(key: Key, whole: unknown, collection: Collection, within: string, order?: string): void {
    if (this.placed.has(key)) throw new Error(`Two things have the id of ${key}.`);
    this.placed.add(key);
    this.write(key, ownFields(whole, collection), within, order);
    this.compareInner(key, collection, whole);
  }

  private compareInner(key: Key, { inner }: Collection, whole: unknown): void {
    const before = fieldsOf(this.records.whole(key));
    for (const each of inner) this.compare(`${key}/${each.name}`, each, before[each.name], fieldsOf(whole)[each.name]);
  }

  private compare(within: string, collection: Collection, before: unknown, after: unknown): void {
    if (before === after) return;
    if (collection.isList) return this.compareLists(within, collection, itemsOf(before), itemsOf(after));
    const rows = fieldsOf(after);
    for (const id of changedIds(fieldsOf(before), rows)) {
      const key = memberKey(within, id);
      this.lifted.set(key, collection);
      if (Object.hasOwn(rows, id) && rows[id] !== undefined) this.place(key, rows[id], collection, within);
    }
  }

  /** Only the stretch between the lists' common start and their common end has changed. */
  private compareLists(within: string, collection: Collection, before: unknown[], after: unknown[]): void {
    const placeAt = (index: number): string | undefined =>
      index in before ? this.records.get(keyIn(within, before[index], index))?.order : undefined;
    const shorter = Math.min(before.length, after.length);
    let start = 0;
    let end = 0;
    while (start < shorter && before[start] === after[start]) start++;
    while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
    // Nothing fits between two members that have the same place.
    while (end > 0 && placeAt(start - 1) === placeAt(before.length - end)) end--;
    const keysIn = (items: unknown[]): Key[] =>
      items.slice(start, items.length - end).map((item, i) => keyIn(within, item, start + i));
    const old = keysIn(before);
    const keys = keysIn(after);
    for (const key of old) this.lifted.set(key, collection);
    const known = keys.map((key) => {
      const record = this.records.get(key);
      return record?.within === within ? record.order : undefined;
    });
    const isNewList = before.length === 0 && !this.records.get(ownerOf(within) ?? "");
    const places = isNewList
      ? firstPlaces(keys.length)
      : isEqual(old, keys)
        ? known
        : placesFor(keys, known, placeAt(start - 1), placeAt(before.length - end));
    keys.forEach((key, i) => this.place(key, after[start + i], collection, within, places[i]));
  }

  /** `before` and `after` are projects with their grammars as symbols. Throws if two records would have one key. */
  split(before: Json, after: Json): Write[] {
    for (const name of Object.keys({ ...before, ...after })) {
      const table = TOP_TABLES.get(name);
      if (table) this.compare(name, table, before[name], after[name]);
      else if (after[name] === before[name]) continue;
      else if (after[name] === undefined) this.writes.push([escaped(name)]);
      else this.write(escaped(name), after[name], "");
    }
    // This meets the records that it lifts on the way, from within those that are deleted.
    for (const [key, collection] of this.lifted) {
      if (this.placed.has(key)) continue;
      this.writes.push([key]);
      this.compareInner(key, collection, undefined);
    }
    for (const key of this.placed)
      if (this.records.get(key) && !this.lifted.has(key)) throw new Error(`Two things have the id of ${key}.`);
    return this.writes;
  }
}
