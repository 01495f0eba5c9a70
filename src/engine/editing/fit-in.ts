/** Makes what was placed before a pack came work as it would have if the pack had come first. */
import { type Id, lookup, rows } from "../model/ids";
import { ancestry, inherited } from "../model/kinds";
import type { Kind, Project } from "../model/project";
import { type RowChange, withRow, withRows } from "../model/tables";
import { builtInKind, kindLike, nearestOf, parentsFor } from "./kinds";
import { DOOR, PERSON, TEMPLATES } from "./library";

/** A door that was hung in a world with nothing to bar it. */
const isUnbarred = ({ passable }: Kind): boolean => passable === "true";

/** Where a pack has a fuller version of the same thing, such as a door that locks, the project's gains what it lacks. */
export function withCompletedKinds(project: Project, pack: Project): Project {
  const changes = rows(pack.kinds).flatMap(([id, theirs]): RowChange[] => {
    const mine = lookup(project.kinds, id);
    if (mine?.look?.shape === undefined || mine.look.shape !== theirs.look?.shape) return [];
    const isCircle = theirs.parents?.some((parent) => ancestry(project.kinds, parent).includes(id));
    const gains = {
      ...(!mine.parents?.length && theirs.parents?.length && !isCircle && { parents: theirs.parents }),
      ...(isUnbarred(mine) && theirs.passable !== undefined && !isUnbarred(theirs) && { passable: theirs.passable }),
    };
    return Object.keys(gains).length > 0 ? [{ table: "kinds", id, row: { ...mine, ...gains } }] : [];
  });
  return withRows(project, changes);
}

function putUnder(project: Project, id: Id, wanted: Id[]): Project {
  const { kinds } = project;
  const kind = kinds[id];
  const added = wanted.filter(
    (parent) => !ancestry(kinds, id).includes(parent) && !ancestry(kinds, parent).includes(id),
  );
  if (added.length === 0) return project;
  const isBarredAbove = isUnbarred(kind) && added.some((parent) => inherited(kinds, parent, "passable") !== undefined);
  const parents = nearestOf(kinds, [...(kind.parents ?? []), ...added]);
  return withRow(project, "kinds", id, { ...kind, parents, ...(isBarredAbove && { passable: undefined }) });
}

/** Puts the earlier kinds that have the library's shapes, and the earlier areas, under the kinds that have just come. */
export function fitIn(before: Project, after: Project): Project {
  const isNew = (id: Id): boolean => !lookup(before.kinds, id);
  let project = after;
  for (const [id, { look }] of rows(before.kinds)) {
    const template = [...TEMPLATES, DOOR].find((each) => each.look.shape === look?.shape);
    if (!template || (template.sort === "character") !== Boolean(inherited(after.kinds, id, "character"))) continue;
    // The plainest character of any pack might be a dragon.
    const parents =
      template.sort === "character" ? [kindLike(after.kinds, PERSON) ?? []].flat() : parentsFor(after, template);
    project = putUnder(project, id, parents.filter(isNew));
  }
  const place = builtInKind(after, "location", 1);
  if (place === undefined || builtInKind(before, "location", 1) !== undefined) return project;
  const areas = Object.keys(before.areas).map((id) => ({ table: "areas" as const, id, row: after.areas[id] }));
  for (const { kind = "" } of areas.map(({ row }) => row))
    if (lookup(project.kinds, kind)) project = putUnder(project, kind, [place]);
  return withRows(
    project,
    areas.flatMap((area) => (area.row.kind === undefined ? { ...area, row: { ...area.row, kind: place } } : [])),
  );
}
