/** Edits to how an arc's board is arranged. Each returns a new project. */
import { type Id, lookup, rows, type Table } from "./ids";
import type { Arc, Arrangement, Project } from "./project";

const isEmpty = (value: unknown): boolean =>
  value === undefined || (typeof value === "object" && Object.keys(value ?? {}).length === 0);

const withoutEmpties = <T>(table: Table<T | undefined>): Table<T> =>
  Object.fromEntries(Object.entries(table).filter((entry): entry is [string, T] => !isEmpty(entry[1])));

/** What is left empty goes, so that a board that has been tidied leaves no trace in the file. */
export function withArrangement(project: Project, arc: Id, changes: Arrangement | undefined): Project {
  const { boards: known, ...rest } = project;
  const own: Arrangement = changes ? { ...lookup(known, arc), ...changes } : {};
  if (isEmpty(own.places)) delete own.columns;
  for (const [name, value] of Object.entries(own)) if (isEmpty(value)) Reflect.deleteProperty(own, name);
  const boards = withoutEmpties({ ...known, [arc]: own });
  return isEmpty(boards) ? rest : { ...rest, boards };
}

type Stuck = "notes" | "frames";

/** Changes a sticky note or a frame, or without one, deletes it. */
export function withStuck<Sort extends Stuck>(
  project: Project,
  arc: Id,
  sort: Sort,
  id: Id,
  stuck?: NonNullable<Arrangement[Sort]>[Id],
): Project {
  const all: Table<unknown> = { ...lookup(project.boards, arc)?.[sort], [id]: stuck };
  return withArrangement(project, arc, { [sort]: withoutEmpties(all) });
}

/** A panel's id is that of its beat, after a word if the beat has more panels than one. */
const beatOfPanel = (panel: string): Id => panel.slice(panel.lastIndexOf(" ") + 1);

/** The beat that has its cards now, or else the one that led to it, or the nearest that is left. */
function heirOf(id: Id, before: Arc, after: Arc, isLeft: (id: Id) => boolean): Id | undefined {
  const row = before.beats.findIndex((beat) => beat.id === id);
  const card = before.beats[row].cards.at(0)?.id;
  const holder = after.beats.find(({ cards }) => cards.some((each) => each.id === card));
  const forks = before.beats.filter(({ exits }) => exits?.some(({ to }) => to === id));
  const nearest = [...forks, ...before.beats.slice(0, row).reverse(), ...before.beats.slice(row)];
  return (holder ?? nearest.find((beat) => isLeft(beat.id)))?.id;
}

/** After an edit that has deleted some beats of an arc, or the arc. A sticky note outlives its beat. */
export function withoutBeatsOnBoard(before: Project, after: Project, id: Id, gone: Set<Id>): Project {
  const own = lookup(after.boards, id);
  const arc = lookup(after.arcs, id);
  if (!own || !arc) return own ? withArrangement(after, id, undefined) : after;
  const isLeft = (beat: Id): boolean => !gone.has(beat);
  const notes = rows(own.notes ?? {}).map(([key, note]) => {
    const { beside, ...loose } = note;
    if (beside === undefined || isLeft(beside)) return [key, note];
    const heir = heirOf(beside, before.arcs[id], arc, isLeft);
    return [key, heir === undefined ? loose : { ...loose, beside: heir }];
  });
  const frames = rows(own.frames ?? {})
    .map(([key, frame]) => [key, { ...frame, beats: frame.beats.filter(isLeft) }] as const)
    .filter(([, { beats }]) => beats.length > 0);
  return withArrangement(after, id, {
    places: Object.fromEntries(rows(own.places ?? {}).filter(([panel]) => isLeft(beatOfPanel(panel)))),
    notes: Object.fromEntries(notes),
    frames: Object.fromEntries(frames),
  });
}
