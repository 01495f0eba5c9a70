/** Finding what uses what, and renaming and deleting without leaving anything dangling. */
import { HERE, namesIn as namesInPattern, rolesOfTemplate } from "../model/generation";
import { freeId, type Id, lookup, rows } from "../model/ids";
import type { Project } from "../model/project";
import {
  isTaken,
  keyOf,
  type Ref,
  refsIn,
  type Row,
  rolesOf,
  rowAt,
  type RowChange,
  withRow,
  withRows,
  addRow,
} from "../model/tables";
import { Rewriter } from "./rewrite";
import { type Renaming } from "./rewrite-text";

const unchanged: Renaming = ({ id }, role) => role ?? id;

/** Which table a name is in can change while a row stays the same, so areas and objects go by one key. */
const nameOf = ({ table, id }: Ref): string => keyOf({ table: table === "areas" ? "objects" : table, id });

function namesMet(project: Project, walk: (rewriter: Rewriter) => unknown): Map<string, Ref> {
  const found = new Map<string, Ref>();
  walk(
    new Rewriter(project, (ref, role) => {
      if (role === undefined) found.set(nameOf(ref), ref);
      return unchanged(ref, role);
    }),
  );
  return found;
}

const known = new WeakMap<Row, Map<string, Ref>>();

function namesIn(project: Project, ref: Ref): Map<string, Ref> {
  const row = rowAt(project, ref);
  const names = (row && known.get(row)) ?? namesMet(project, (rewriter) => row && rewriter.row(ref, row));
  // What a rule's names mean depends on the roles of its events.
  if (row && ref.table !== "rules") known.set(row, names);
  return names;
}

/** The rows that a row refers to. */
export const referencesOf = (project: Project, ref: Ref): Ref[] =>
  [...namesIn(project, ref).values()].flatMap((each) => {
    const tables = each.table === "areas" || each.table === "objects" ? (["areas", "objects"] as const) : [each.table];
    return tables.map((table) => ({ table, id: each.id })).filter((found) => rowAt(project, found));
  });

/** The rows that refer to any of `targets`. */
export function usagesOf(project: Project, targets: Ref[]): Ref[] {
  const names = new Set(targets.map(nameOf));
  const refers = (ref: Ref): boolean => {
    for (const name of namesIn(project, ref).keys()) if (names.has(name)) return true;
    return false;
  };
  return refsIn(project).filter(refers);
}

/** Rewrites the given rows, and the world's flags, pins and settings. Also returns the rows that could not stand. */
function rewriteRows(project: Project, refs: Ref[], rename: Renaming): { project: Project; changes: RowChange[] } {
  const rewriter = new Rewriter(project, rename);
  const flags = rewriter.texts(project.flags);
  const flagChanges = rewriter.changes;
  const pins = rewriter.byArea(project.detail?.pins ?? {});
  let base = flagChanges > 0 ? { ...project, flags } : project;
  if (rewriter.changes > flagChanges) base = { ...base, detail: { ...project.detail, pins } };
  const known = rewriter.changes;
  const generation = project.generation && rewriter.settings(project.generation);
  if (rewriter.changes > known) base = { ...base, generation };
  const changes = refs.flatMap((ref): RowChange[] => {
    const before = rowAt(project, ref);
    const row = before && rewriter.row(ref, before);
    return row === before ? [] : [{ ...ref, row }];
  });
  return { project: withRows(base, changes), changes };
}

/** Gives rows new ids, by the keys of their old ones. */
export function renameRows(project: Project, renames: [Ref, Id][]): Project {
  const ids = new Map(renames.map(([ref, id]) => [nameOf(ref), id]));
  const users = usagesOf(
    project,
    renames.map(([ref]) => ref),
  );
  const next = rewriteRows(project, users, (ref, role) => role ?? ids.get(nameOf(ref)) ?? ref.id).project;
  const moved = renames.map(([ref, id]): RowChange => ({ table: ref.table, id, row: rowAt(next, ref) }));
  return withRows(next, [...renames.map(([ref]) => ref), ...moved]);
}

function roleIdsOf(row: Row | undefined): Id[] {
  if (row && "stage" in row) return [HERE, ...namesInPattern(row)];
  if (row && "template" in row && row.template) return [HERE, ...rolesOfTemplate(row.template)];
  return rolesOf(row).map(({ id }) => id);
}

/** `wanted`, or the like of it if that is taken, or is a role in a row that names this one. */
export function idFor(project: Project, ref: Ref, wanted: Id): Id {
  const isEntity = ref.table === "objects" || ref.table === "areas";
  const roles = new Set(isEntity ? usagesOf(project, [ref]).flatMap((user) => roleIdsOf(rowAt(project, user))) : []);
  return freeId(wanted, (id) => id !== ref.id && (roles.has(id) || isTaken(project, { ...ref, id })));
}

/** A name for a role that hides neither another role nor an object that the row names. */
export function roleIdFor(project: Project, owner: Ref, wanted: Id): Id {
  const roles = roleIdsOf(rowAt(project, owner));
  const names = namesIn(project, owner);
  return freeId(wanted, (id) => roles.includes(id) || names.has(nameOf({ table: "objects", id })));
}

/** A rule about several events names a role that they share. Where one of them is to differ, it gets a rule of its own. */
function withOwnRules(start: Project, event: Id, rename: Renaming): Project {
  return rows(start.rules).reduce((project, [id, rule]) => {
    if (!("avoid" in rule) || rule.avoid.length < 2 || !rule.avoid.includes(event)) return project;
    const own = { ...rule, avoid: [event] };
    if (new Rewriter(project, rename).row({ table: "rules", id }, own) === own) return project;
    const others = withRow(project, "rules", id, { ...rule, avoid: rule.avoid.filter((each) => each !== event) });
    return addRow(others, "rules", `${id} ${event}`, own).project;
  }, start);
}

/** Without a new id, it removes the role, and whatever in the row, its calls and its cards turns on it. */
export function renameRole(start: Project, owner: Ref, role: Id, id: Id | undefined): Project {
  const rename: Renaming = (ref, each) => (each === role && keyOf(ref) === keyOf(owner) ? id : unchanged(ref, each));
  const project = owner.table === "events" ? withOwnRules(start, owner.id, rename) : start;
  const refs = [owner, ...usagesOf(project, [owner]).filter((ref) => keyOf(ref) !== keyOf(owner))];
  return rewriteRows(project, refs, rename).project;
}

export interface Removal {
  project: Project;
  /** The rows that could not stand without those that were asked for. */
  deleted: Ref[];
  /** The rows that lose a part. */
  changed: Ref[];
}

/** Deletes rows, and whatever needs them. A passage takes its door with it, and the last user of a file takes the file. */
export function removeRows(start: Project, refs: Ref[]): Removal {
  const gone = new Map<string, Ref>();
  const changed = new Map<string, Ref>();
  let project = start;
  for (let doomed = refs; doomed.length > 0;) {
    const doors = doomed.flatMap(({ table, id }) => (table === "passages" && lookup(start.passages, id)?.door) || []);
    doomed = [...doomed, ...doors.map((id): Ref => ({ table: "objects", id }))];
    for (const ref of doomed) gone.set(nameOf(ref), ref);
    project = withRows(
      project,
      doomed.map(({ table, id }) => ({ table, id })),
    );
    const step = rewriteRows(
      project,
      usagesOf(project, doomed),
      (ref, role) => role ?? (gone.has(nameOf(ref)) ? undefined : ref.id),
    );
    for (const { table, id } of step.changes) changed.set(nameOf({ table, id }), { table, id });
    project = step.project;
    doomed = step.changes.filter(({ row }) => !row).map(({ table, id }) => ({ table, id }));
  }
  const files = [...gone.values()].flatMap((ref) => referencesOf(start, ref)).filter(({ table }) => table === "assets");
  const unused = files.filter((file) => usagesOf(project, [file]).length === 0);
  for (const file of unused) gone.set(nameOf(file), file);
  const asked = new Set(refs.map(nameOf));
  return {
    project: withRows(project, unused),
    deleted: [...gone].flatMap(([name, ref]) => (asked.has(name) || !rowAt(start, ref) ? [] : [ref])),
    changed: [...changed].flatMap(([name, ref]) => (gone.has(name) ? [] : [ref])),
  };
}
