import { type Id, lookup, type Table } from "./ids";
import type { Arc, Project } from "./project";
import { rowAt, type RowChange, TABLES, withRows } from "./tables";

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

/** What turns one project into another, small enough to send to a worker after every edit. */
export interface Patch {
  /** An arc with `kept` lacks that many beats at its start and at its end, which are as they were. */
  rows: (RowChange & { kept?: [start: number, end: number] })[];
  fields: Partial<Project>;
}

function arcChange(id: Id, { beats: old }: Arc, arc: Arc): Patch["rows"][number] {
  const { beats } = arc;
  const most = Math.min(old.length, beats.length);
  let start = 0;
  let end = 0;
  while (start < most && old[start] === beats[start]) start++;
  while (start + end < most && old.at(-1 - end) === beats.at(-1 - end)) end++;
  return { table: "arcs", id, row: { ...arc, beats: beats.slice(start, beats.length - end) }, kept: [start, end] };
}

export function patchBetween(
  before: Project,
  after: Project,
  parts: readonly string[] = Object.keys({ ...before, ...after }),
): Patch {
  const patch: Patch = { rows: [], fields: {} };
  for (const part of parts.filter((each) => Reflect.get(before, each) !== Reflect.get(after, each))) {
    const table = TABLES.find((each) => each === part);
    if (!table) Object.assign(patch.fields, { [part]: Reflect.get(after, part) });
    else
      for (const id of changedIds(before[table], after[table])) {
        const [old, arc] = table === "arcs" ? [lookup(before.arcs, id), lookup(after.arcs, id)] : [];
        patch.rows.push(old && arc ? arcChange(id, old, arc) : { table, id, row: rowAt(after, { table, id }) });
      }
  }
  return patch;
}

export function patched(project: Project, { rows, fields }: Patch): Project {
  const whole = rows.map(({ kept, ...change }): RowChange => {
    if (!kept || !change.row || !("beats" in change.row)) return change;
    const { beats } = project.arcs[change.id];
    return {
      ...change,
      row: {
        ...change.row,
        beats: [...beats.slice(0, kept[0]), ...change.row.beats, ...beats.slice(beats.length - kept[1])],
      },
    };
  });
  return { ...withRows(project, whole), ...fields };
}
