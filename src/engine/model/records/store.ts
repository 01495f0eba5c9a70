/**
 * A project's records, and the project that they add up to. Only `apply` changes either, so the two cannot disagree.
 * Each version of the project shares with the last whatever the diff between them left alone.
 */
import { isEqual } from "../equal";
import type { WithGrammar } from "../grammar-rules";
import { isRecord, type Json } from "../migrate";
import { emptyProject, type Project } from "../project";
import { TABLES } from "../tables";
import { type Collection, idOf, INNER_NAMES, ownerOf, sortOf, TOP_TABLES } from "./keys";
import type { Change, Diff, Key, ProjectRecord, Write } from "./record";
import { Splitter } from "./splitter";
import { grammarOf, type Symbols, symbolsIn } from "./symbols";

/** What has to be put together again: by collection, the members that have changed or have a change within them. */
type Stale = Map<string, Set<Key>>;

const NO_KEYS: readonly Key[] = [];

/** Two sorted lists as one. Few arrive in most edits, so the place of each is found by halving. */
function interleaved(staying: Key[], arriving: Key[], isBefore: (a: Key, b: Key) => boolean): Key[] {
  const keys: Key[] = [];
  let next = 0;
  for (const key of arriving) {
    let low = next;
    let high = staying.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isBefore(staying[middle], key)) low = middle + 1;
      else high = middle;
    }
    while (next < low) keys.push(staying[next++]);
    keys.push(key);
  }
  return keys.concat(staying.slice(next));
}

export class RecordStore {
  private readonly records = new Map<Key, ProjectRecord>();
  private readonly wholes = new Map<Key, unknown>();
  /** The members of each list in their order, and of each table within a record. */
  private readonly members = new Map<string, readonly Key[]>();
  private symbols: Symbols = {};
  private assembled: Project = emptyProject("");

  /** The same project always gives the same records. */
  static of(project: Project): RecordStore {
    const store = RecordStore.from([]);
    store.commit(project);
    return store;
  }

  static from(writes: Iterable<Write>): RecordStore {
    const store = new RecordStore();
    for (const name of Object.keys(store.assembled))
      if (!TOP_TABLES.has(name)) Reflect.deleteProperty(store.assembled, name);
    store.apply(writes);
    return store;
  }

  private constructor() {}

  get project(): Project {
    return this.assembled;
  }

  get(key: Key): ProjectRecord | undefined {
    return this.records.get(key);
  }

  /** A record with all that is within it, as it stands in the project. It is the same object until that changes. */
  whole(key: Key): unknown {
    return this.wholes.get(key);
  }

  membersOf(within: string): readonly Key[] {
    return this.members.get(within) ?? NO_KEYS;
  }

  /** The id of what a record follows in its list, unless it is first. */
  idBefore(key: Key): string | undefined {
    const members = this.membersOf(this.get(key)?.within ?? "");
    const earlier: Key | undefined = members[members.indexOf(key) - 1];
    return earlier && idOf(earlier);
  }

  /** The lists and tables that a record may hold. */
  collectionsOf(key: Key): string[] {
    return (INNER_NAMES.get(sortOf(key)) ?? []).map((name) => `${key}/${name}`);
  }

  all(): [Key, ProjectRecord][] {
    return [...this.records];
  }

  /** What would make the project equal to `next`. */
  writesFor(next: Project): Write[] {
    if (next === this.assembled) return [];
    const withSymbols = ({ ruleIds, ...project }: WithGrammar, grammar: Symbols): Json => ({ ...project, grammar });
    const symbols = symbolsIn(next, this.assembled, this.symbols);
    return new Splitter(this).split(withSymbols(this.assembled, this.symbols), withSymbols(next, symbols));
  }

  commit(next: Project): Diff {
    return this.apply(this.writesFor(next));
  }

  /** Answers with what changed. Each key may be written once. */
  apply(writes: Iterable<Write>): Diff {
    const diff = new Map<Key, Change>();
    for (const [key, record] of writes) {
      const before = this.records.get(key);
      const after = record ?? undefined;
      if (isEqual(before, after)) continue;
      diff.set(key, { before, after });
      if (after) this.records.set(key, after);
      else this.records.delete(key);
      if (before?.value !== after?.value) this.wholes.delete(key);
    }
    if (diff.size === 0) return diff;
    this.regroup(diff);
    this.assemble(this.staleAfter(diff));
    return diff;
  }

  private regroup(diff: Diff): void {
    const arrivals = new Map<string, Key[]>();
    const moved = new Set<Key>();
    for (const [key, { before, after }] of diff) {
      if (before?.within === after?.within && before?.order === after?.order) continue;
      moved.add(key);
      for (const record of [before, after])
        if (record?.within.includes("/") && !arrivals.has(record.within)) arrivals.set(record.within, []);
      if (after) arrivals.get(after.within)?.push(key);
    }
    const isBefore = (a: Key, b: Key): boolean => {
      const first = this.records.get(a)?.order ?? "";
      const second = this.records.get(b)?.order ?? "";
      return first === second ? a < b : first < second;
    };
    for (const [within, arriving] of arrivals) {
      const staying = this.membersOf(within).filter((key) => !moved.has(key));
      arriving.sort((a, b) => (isBefore(a, b) ? -1 : 1));
      const keys = interleaved(staying, arriving, isBefore);
      if (keys.length > 0) this.members.set(within, keys);
      else this.members.delete(within);
    }
  }

  private staleAfter(diff: Diff): Stale {
    const stale: Stale = new Map();
    const mark = (key: Key | undefined, record = this.records.get(key ?? "")): void => {
      if (key === undefined || !record) return;
      const known = stale.get(record.within);
      if (known) return void known.add(key);
      stale.set(record.within, new Set([key]));
      mark(ownerOf(record.within));
    };
    for (const [key, { before, after }] of diff) for (const record of [before, after]) if (record) mark(key, record);
    return stale;
  }

  private assemble(stale: Stale): void {
    const fields: Json = {};
    for (const key of stale.get("") ?? []) {
      fields[idOf(key)] = this.records.get(key)?.value;
      if (this.records.has(key)) this.wholes.set(key, fields[idOf(key)]);
    }
    for (const [name, table] of TOP_TABLES) {
      if (!stale.has(name)) continue;
      if (name === "grammar") {
        const symbols = this.assembleTable(table, this.symbols, stale);
        Object.assign(fields, grammarOf(symbols, this.assembled, this.symbols));
        this.symbols = symbols;
        continue;
      }
      const rows: Json = this.assembleTable(table, Reflect.get(this.assembled, name), stale);
      fields[name] = TABLES.some((each) => each === name) || Object.keys(rows).length > 0 ? rows : undefined;
    }
    this.assembled = { ...this.assembled, ...fields };
    for (const name in fields) if (fields[name] === undefined) Reflect.deleteProperty(this.assembled, name);
  }

  private assembleTable<T extends object>(table: Collection, before: T, stale: Stale): T {
    const rows = { ...before };
    for (const key of stale.get(table.name) ?? []) {
      if (this.records.has(key)) Reflect.set(rows, idOf(key), this.assembleRecord(key, table, stale));
      else Reflect.deleteProperty(rows, idOf(key));
    }
    return rows;
  }

  private assembleRecord(key: Key, { inner }: Collection, stale: Stale): unknown {
    const known = this.wholes.get(key);
    if (known !== undefined && !inner.some(({ name }) => stale.has(`${key}/${name}`))) return known;
    const value = this.records.get(key)?.value;
    const whole = inner.length > 0 && isRecord(value) ? this.withMembers(key, value, inner, stale) : value;
    this.wholes.set(key, whole);
    return whole;
  }

  private withMembers(key: Key, value: Json, inner: Collection[], stale: Stale): Json {
    const whole = { ...value };
    for (const collection of inner) {
      const within = `${key}/${collection.name}`;
      const keys = this.membersOf(within);
      if (keys.length === 0) continue;
      const changed = stale.get(within);
      const items = keys.map(
        (each) => (!changed?.has(each) && this.wholes.get(each)) || this.assembleRecord(each, collection, stale),
      );
      whole[collection.name] = collection.isList
        ? items
        : Object.fromEntries(keys.map((each, i) => [idOf(each), items[i]]));
    }
    return whole;
  }
}
