/** A three-way merge, record by record. Where the sides conflict it keeps ours, and whatever only one has deleted. */
import { isEqual } from "../model/equal";
import { lookup } from "../model/ids";
import { fieldsOf, isRecord, type Json } from "../model/migrate";
import type { Conflict, Project } from "../model/project";
import { idOf, keyFrom, ownerOf, partOf, rowCalled, sortOf, stepsOf } from "../model/records/keys";
import type { Change, Diff, Key, ProjectRecord } from "../model/records/record";
import { RecordStore } from "../model/records/store";
import { hasSamePlace } from "./rebase";
import { isMergedByField, mergeValues, type Side } from "./values";

interface Version {
  side: Side;
  store: RecordStore;
  diff: Diff;
}

/** The machine keeps these up, and can do so again, so they are never worth a question. */
const MACHINE_PARTS = new Set(["$schema", "causes", "conflicts", "removed"]);
const MACHINE_FIELDS = new Set(["chosen", "moves", "origin", "generated", "indent", "columns", "beside", "offset"]);
/** Nor is it worth one where something lies on the board. */
const isMinor = (key: Key): boolean => MACHINE_PARTS.has(partOf(key)) || sortOf(key) === "places";
/** Two of these that have one id were written apart, so their fields do not add up to either. */
const VOCABULARY = new Set(["kinds", "facts", "intentions", "affordances", "events", "history"]);

const fieldsOfRecord = (record: ProjectRecord | undefined): Json => fieldsOf(record?.value);
const isPlanners = (record: ProjectRecord): boolean => fieldsOfRecord(record).origin === "planner";

/** Only a change that a person made is reason to keep what the other side has deleted. */
function isAuthored(key: Key, { before, after }: Change): boolean {
  if (!after || isPlanners(after) || isMinor(key)) return false;
  const authored = ({ value }: ProjectRecord): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).filter(([name]) => !MACHINE_FIELDS.has(name))) : value;
  return before?.within !== after.within || isPlanners(before) || !isEqual(authored(before), authored(after));
}

/** A record, and those that hold it, from the innermost. */
function chainOf(store: RecordStore, key: Key | undefined): Key[] {
  const record = store.get(key ?? "");
  return key === undefined || !record ? [] : [key, ...chainOf(store, ownerOf(record.within))];
}

/** The beats that a way or a call leads to, or that a response is for. */
function beatsNamedBy(key: Key, record: ProjectRecord | undefined): Key[] {
  const { to, calls, at } = fieldsOfRecord(record);
  const named = lookup({ exits: to, beats: calls, responses: at }, sortOf(key));
  return [named ?? []].flat().map((id) => keyFrom("arcs", stepsOf(key)[1], "beats", String(id)));
}

class RecordMerge {
  readonly conflicts: Conflict[] = [];
  readonly merged: Map<Key, ProjectRecord | undefined>;
  private readonly ours: Version;
  private readonly theirs: Version;

  constructor(
    private readonly base: RecordStore,
    ours: Project,
    theirs: Project,
  ) {
    const versionOf = (side: Side, project: Project): Version => {
      const store = RecordStore.from(base.all());
      return { side, store, diff: store.commit(project) };
    };
    this.ours = versionOf("ours", ours);
    this.theirs = versionOf("theirs", theirs);
    this.merged = new Map(this.ours.store.all());
    for (const [key, { before, after }] of this.theirs.diff) {
      const own = this.ours.store.get(key);
      if (!this.ours.diff.has(key)) this.merged.set(key, after);
      else if (own && after) this.merged.set(key, this.combined(key, before, own, after));
      else if (sortOf(key) === "") this.mergeSettings(key, before, own, after);
      else this.merged.delete(key);
    }
    this.keepWanted(this.ours, this.theirs);
    this.keepWanted(this.theirs, this.ours);
  }

  /** A field of the project that one side has emptied, as the last of its flags goes. */
  private mergeSettings(key: Key, ...[base, ours, theirs]: (ProjectRecord | undefined)[]): void {
    const value = this.mergedValue(key, base?.value, ours?.value, theirs?.value);
    this.merged.set(key, value === undefined ? undefined : { value, within: "" });
  }

  private mergedValue(record: Key, base: unknown, ours: unknown, theirs: unknown): unknown {
    const isTwice = base === undefined && VOCABULARY.has(rowCalled(record)?.table ?? "");
    const value = isTwice ? ours : mergeValues("ours", base, ours, theirs, record);
    const other = isTwice ? theirs : mergeValues("theirs", base, ours, theirs, record);
    if (isEqual(value, other) || isMinor(record)) return value;
    if (!isTwice && isMergedByField(base ?? {}, ours, theirs) && isRecord(value) && isRecord(other)) {
      for (const field of Object.keys({ ...value, ...other }))
        if (!MACHINE_FIELDS.has(field) && !isEqual(lookup(value, field), lookup(other, field)))
          this.conflicts.push({ type: "changed", record, field, theirs: lookup(other, field) });
    } else this.conflicts.push({ type: "changed", record, theirs: other });
    return value;
  }

  private combined(
    key: Key,
    base: ProjectRecord | undefined,
    ours: ProjectRecord,
    theirs: ProjectRecord,
  ): ProjectRecord {
    if (isPlanners(ours) && isPlanners(theirs)) return ours;
    const value = this.mergedValue(key, base?.value, ours.value, theirs.value);
    if (hasSamePlace(base, ours)) return { ...theirs, value };
    if (base && !hasSamePlace(base, theirs) && !hasSamePlace(ours, theirs)) this.noteMove(key, ours, theirs);
    return { ...ours, value };
  }

  private noteMove(record: Key, ours: ProjectRecord, theirs: ProjectRecord): void {
    /** A card in a beat that was made for it goes by the beat before. */
    const placeIn = (store: RecordStore, { within }: ProjectRecord): { after?: string; beat?: string } => {
      const holder = ownerOf(within) ?? "";
      const isCard = sortOf(record) === "cards";
      const isAlone = isCard && !this.base.get(holder) && store.membersOf(within).length === 1;
      const after = store.idBefore(isAlone ? holder : record);
      return { after, beat: isCard && !isAlone ? idOf(holder) : undefined };
    };
    const place = placeIn(this.theirs.store, theirs);
    if (!isEqual(place, placeIn(this.ours.store, ours))) this.conflicts.push({ type: "moved", record, ...place });
  }

  /** Brings back what `deleter` has deleted, where `editor` has changed it, added to it or led a way to it. */
  private keepWanted(editor: Version, deleter: Version): void {
    const isDeleted = (key: Key): boolean => deleter.diff.has(key) && !deleter.store.get(key);
    /** Such a beat comes and goes with its cards. */
    const isMereHolder = (key: Key): boolean =>
      isEqual({ ...fieldsOfRecord(editor.store.get(key)), indent: undefined }, { id: idOf(key), cards: [] });
    /** What the other side has moved elsewhere needs nothing that holds it here. */
    const isMovedOut = (key: Key): boolean => {
      const within = this.merged.get(key)?.within;
      return within !== undefined && within !== editor.store.get(key)?.within;
    };
    const roots = new Set<Key>();
    for (const [key, change] of editor.diff) {
      if (!isAuthored(key, change)) continue;
      const known = beatsNamedBy(key, change.before);
      for (const wanted of [key, ...beatsNamedBy(key, change.after).filter((beat) => !known.includes(beat))]) {
        const chain = chainOf(editor.store, wanted);
        const safe = chain.findIndex(isMovedOut);
        const lost = chain.slice(0, safe < 0 ? undefined : safe).filter(isDeleted);
        for (const each of lost) this.merged.set(each, editor.store.get(each));
        const root = lost.findLast((each) => !isMereHolder(each));
        if (root !== undefined) roots.add(root);
      }
    }
    if (roots.size === 0) return;
    for (const key of deleter.diff.keys())
      if (isDeleted(key) && chainOf(editor.store, key).some((each) => roots.has(each)))
        this.merged.set(key, editor.store.get(key));
    for (const record of roots) {
      const holder = this.merged.get(ownerOf(this.merged.get(record)?.within ?? "") ?? "");
      const wasLast = holder && fieldsOfRecord(holder)[sortOf(record)] === undefined;
      this.conflicts.push({ type: "deleted", record, by: deleter.side, withList: wasLast || undefined });
    }
  }
}

export function mergeRecords(
  base: Project,
  ours: Project,
  theirs: Project,
): { project: Project; conflicts: Conflict[] } {
  const { merged, conflicts } = new RecordMerge(RecordStore.of(base), ours, theirs);
  return { project: RecordStore.from(merged).project, conflicts };
}
