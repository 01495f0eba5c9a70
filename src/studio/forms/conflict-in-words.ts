/** The two sides of a merge's conflict, as the author would say them. */
import { usagesOf } from "../../engine/editing/usages";
import { capitalise, listOf } from "../../engine/logic/describe";
import type { Setting } from "../../engine/logic/world";
import { beatInWords, cardInWords } from "../../engine/merging/words";
import { findCard } from "../../engine/model/arcs";
import { isEqual } from "../../engine/model/equal";
import { type Id, lookup } from "../../engine/model/ids";
import { fieldsOf, isRecord } from "../../engine/model/migrate";
import type { Conflict, ConflictOf, Project } from "../../engine/model/project";
import { idOf, memberKey, ownerOf, rowCalled, sortOf, stepsOf } from "../../engine/model/records/keys";
import type { Key } from "../../engine/model/records/record";
import type { RecordStore } from "../../engine/model/records/store";
import { entityRef, labelOf, rowAt } from "../../engine/model/tables";
import { type Comparison, fieldInWords, fieldName, valueInWords } from "./row-in-words";
import { logicInWords } from "./steps";

const FIELD_NAMES: Partial<Record<string, string>> = {
  text: "Words",
  who: "Speaker",
  to: "Leads to",
  until: "By now",
  when: "Only if",
  after: "Comes after",
  source: "Translated from",
};
const MOST_USERS = 5;

/** For a field of a beat, a card, a way, a line or the like. */
function partInWords(project: Project, setting: Setting, key: Key, field: string, value: unknown): string[] {
  const arc = lookup(project.arcs, stepsOf(key)[1] ?? "");
  const nameOf = (id: unknown): string => labelOf(project, entityRef(project, String(id)));
  const cardCalled = (id: unknown): string => {
    const card = arc && findCard(arc, String(id))?.card;
    return card ? cardInWords(project, card) : "a card that is gone";
  };
  if (value === undefined) return [];
  if (field === "cast")
    return Object.entries(fieldsOf(value)).map(([role, id]) => `${capitalise(role)}: ${nameOf(id)}`);
  if (field === "status" || field === "shot") return [capitalise(String(value).replaceAll("-", " "))];
  if (field === "who") return [capitalise(nameOf(value))];
  if (field === "after" || field === "endsWith") return [value].flat().map(cardCalled);
  if (arc && (field === "to" || field === "at"))
    return [value].flat().map((id) => capitalise(beatInWords(project, arc, String(id))));
  if (field === "when" || field === "until" || key === "flags")
    return [value].flat().map((text) => logicInWords({ setting, names: [] }, String(text), false));
  return [valueInWords(project, field, value)];
}

function changes(
  { project }: RecordStore,
  ours: unknown,
  setting: Setting,
  conflict: ConflictOf<"changed">,
): Comparison[] {
  const { record: key, field } = conflict;
  const theirs = field === undefined ? conflict.theirs : { ...fieldsOf(ours), [field]: conflict.theirs };
  if (!isRecord(ours) && !isRecord(theirs)) {
    const [mine, other] = [ours, theirs].map((value) => partInWords(project, setting, key, key, value));
    return [{ name: fieldName(key), mine, theirs: other }];
  }
  const row = rowCalled(key);
  function inWords(fields: unknown, name: string): string[] {
    if (!row) return partInWords(project, setting, key, name, lookup(fieldsOf(fields), name));
    const version = { ...project, [row.table]: { ...project[row.table], [row.id]: fields } };
    return fieldInWords(version, setting, row, name);
  }
  const differs = (name: string): boolean => !isEqual(lookup(fieldsOf(ours), name), lookup(fieldsOf(theirs), name));
  const names = field === undefined ? Object.keys({ ...fieldsOf(ours), ...fieldsOf(theirs) }).filter(differs) : [field];
  return names.map((name) => ({
    name: (row ? undefined : lookup(FIELD_NAMES, name)) ?? fieldName(name),
    mine: inWords(ours, name),
    theirs: inWords(theirs, name),
  }));
}

/** The words in a record and in those within it. */
function wordsIn(store: RecordStore, key: Key): string[] {
  const { text, choice, line, note } = fieldsOf(store.get(key)?.value);
  const own = [text, choice, line, note].flatMap((words) => (typeof words === "string" && words ? `“${words}”` : []));
  const inner = store.collectionsOf(key).flatMap((within) => store.membersOf(within));
  return [...own, ...inner.flatMap((each) => wordsIn(store, each))];
}

function deletion(store: RecordStore, { record: key, by }: ConflictOf<"deleted">): Comparison {
  const { project } = store;
  const row = rowCalled(key);
  const users = row && rowAt(project, row) ? usagesOf(project, [row]).slice(0, MOST_USERS) : [];
  const kept =
    users.length > 0
      ? [`Kept, and used in ${listOf(users.map((user) => `“${labelOf(project, user)}”`))}`]
      : ["Kept, and changed", ...wordsIn(store, key).slice(0, MOST_USERS)];
  return {
    name: "It is",
    ...(by === "ours" ? { mine: ["Deleted"], theirs: kept } : { mine: kept, theirs: ["Deleted"] }),
  };
}

function move(store: RecordStore, { record: key, after, beat }: ConflictOf<"moved">): Comparison {
  const { project } = store;
  const within = store.get(key)?.within ?? "";
  const arc = lookup(project.arcs, stepsOf(key)[1]);
  function following(id: Id | undefined): string {
    if (id === undefined) return "First";
    if (arc && ["beats", "cards"].includes(sortOf(key))) return `After ${beatInWords(project, arc, id)}`;
    return `After ${wordsIn(store, memberKey(within, id)).at(0) ?? "another"}`;
  }
  function beside(holder: Id, card: Id | undefined): string {
    const neighbour = arc && findCard(arc, card ?? "")?.card;
    const where = arc ? beatInWords(project, arc, holder) : holder;
    return neighbour ? `Together with “${cardInWords(project, neighbour)}”, after it` : `First in ${where}`;
  }
  const holder = sortOf(key) === "cards" ? ownerOf(within) : undefined;
  const isAlone = store.membersOf(within).length === 1;
  const mine =
    holder && !isAlone ? beside(idOf(holder), store.idBefore(key)) : following(store.idBefore(holder ?? key));
  return { name: "Place", mine: [mine], theirs: [beat === undefined ? following(after) : beside(beat, after)] };
}

/** Empty where what it is about has since been deleted. */
export function sidesInWords(store: RecordStore, setting: Setting, conflict: Conflict): Comparison[] {
  const record = store.get(conflict.record);
  if (!record && sortOf(conflict.record) !== "") return [];
  if (conflict.type === "changed") return changes(store, record?.value, setting, conflict);
  return [conflict.type === "deleted" ? deletion(store, conflict) : move(store, conflict)];
}
