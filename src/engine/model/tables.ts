/** The project's tables, and edits to them that return a new project and share whatever they leave alone. */
import { plainSentence } from "./facts";
import { freeId, type Id, idFromLabel, lookup, type Table } from "./ids";
import type { Project, Role } from "./project";

export const TABLES = [
  "kinds",
  "facts",
  "areas",
  "passages",
  "objects",
  "secrets",
  "intentions",
  "affordances",
  "events",
  "rules",
  "arcs",
  "endings",
  "history",
  "causes",
  "assets",
] as const;
export type TableName = (typeof TABLES)[number];
export type Row<T extends TableName = TableName> = Project[T][Id];

export interface Ref<T extends TableName = TableName> {
  table: T;
  id: Id;
}

/** Part of a project, with all that the part depends on. `chosen` are the rows that were picked out to be copied. */
export interface Pack {
  contents: Project;
  chosen: Ref[];
}

export const NOUNS: Record<TableName, string> = {
  kinds: "kind",
  facts: "fact",
  areas: "area",
  passages: "passage",
  objects: "object",
  secrets: "secret",
  intentions: "intention",
  affordances: "affordance",
  events: "event",
  rules: "rule",
  arcs: "arc",
  endings: "ending",
  history: "history rule",
  causes: "cause",
  assets: "file",
};

export const keyOf = ({ table, id }: Ref): string => `${table}.${id}`;

/** The row that a problem's place is in. */
export function refAt(place: string): Ref | undefined {
  const [name, id] = place.split(/[.,[ ]/);
  const table = TABLES.find((each) => each === name);
  return table && id ? { table, id } : undefined;
}

export function tableOf<T extends TableName>(project: Project, table: T): Table<Row<T>> {
  const tables: { [Name in TableName]: Table<Row<Name>> } = project;
  return tables[table];
}

export const rowAt = <T extends TableName>(project: Project, { table, id }: Ref<T>): Row<T> | undefined =>
  lookup(tableOf(project, table), id);

export const rolesOf = (row: Row | undefined): Role[] => (row && "roles" in row ? (row.roles ?? []) : []);

export const refsIn = (project: Project, tables: readonly TableName[] = TABLES): Ref[] =>
  tables.flatMap((table) =>
    Object.keys(project[table])
      .sort()
      .map((id) => ({ table, id })),
  );

/** An area or an object, which share their ids. */
export const entityRef = ({ areas }: Pick<Project, "areas">, id: Id): Ref => ({
  table: lookup(areas, id) ? "areas" : "objects",
  id,
});

/** The event or the affordance that an interaction's id stands for. Where both have that id, it is the player's one. */
export function interactionRef(
  { events, affordances }: Pick<Project, "events" | "affordances">,
  id: Id,
): Ref<"events" | "affordances"> {
  const event = lookup(events, id);
  const affordance = lookup(affordances, id);
  const isEvent = event && (!affordance || (event.byPlayer !== undefined && affordance.byPlayer === undefined));
  return { table: isEvent ? "events" : "affordances", id };
}

/** Without a row, it deletes one. */
export interface RowChange<T extends TableName = TableName> extends Ref<T> {
  row?: Row<T>;
}

export function withRows(project: Project, changes: RowChange[]): Project {
  const copies: Partial<Record<TableName, Table<unknown>>> = {};
  for (const change of changes) {
    const { table, id, row } = change;
    if (!copies[table] && rowAt(project, change) === row) continue;
    const copy = (copies[table] ??= { ...project[table] });
    if (row) copy[id] = row;
    else delete copy[id];
  }
  return Object.keys(copies).length > 0 ? Object.assign({}, project, copies) : project;
}

export const withRow = <T extends TableName>(project: Project, table: T, id: Id, row: Row<T>): Project =>
  withRows(project, [{ table, id, row }]);

export function isTaken(project: Project, { table, id }: Ref): boolean {
  const sharing: TableName[] = table === "areas" || table === "objects" ? ["areas", "objects"] : [table];
  return sharing.some((each) => Object.hasOwn(project[each], id));
}

/** A readable id from a label, without its article. */
function newId(project: Project, table: TableName, label: string): Id {
  return freeId(idFromLabel(label.replace(/^(the|an?) /i, ""), NOUNS[table]), (id) => isTaken(project, { table, id }));
}

/** The outcome of an edit that makes something. */
export interface Made {
  project: Project;
  refs: Ref[];
}

export function addRow<T extends TableName>(project: Project, table: T, name: string, row: Row<T>): Made & { id: Id } {
  const id = newId(project, table, name);
  return { project: withRow(project, table, id, row), refs: [{ table, id }], id };
}

/** What to call a row. A fact goes by its sentence. */
export function labelOf(project: Project, ref: Ref): string {
  const row = rowAt(project, ref);
  if (!row) return ref.id;
  if ("label" in row) return row.label || ref.id;
  if ("sentence" in row) return plainSentence(row) || ref.id;
  const ends = row.between.map((id) => (lookup(project.areas, id)?.label ?? id).replace(/^the /i, ""));
  return lookup(project.objects, row.door ?? "")?.label ?? ends.join(" ↔ ");
}

let lastCompared: { before: object; after: object; ids: Id[] } | undefined;

/** The rows that were added, replaced or deleted. After an edit, many ask this of the same two tables. */
export function changedIds(before: Table<unknown>, after: Table<unknown>): Id[] {
  if (before === after) return [];
  if (lastCompared?.before === before && lastCompared.after === after) return lastCompared.ids;
  const old = Object.keys(before);
  const current = Object.keys(after);
  const ids = current.filter((id) => before[id] !== after[id]);
  const added = ids.filter((id) => !Object.hasOwn(before, id)).length;
  if (current.length - added < old.length) for (const id of old) if (!Object.hasOwn(after, id)) ids.push(id);
  lastCompared = { before, after, ids };
  return ids;
}
