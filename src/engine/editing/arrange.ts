/** Moving and turning what is in the scene. An area takes along whatever is in it. */
import { type Id, lookup, rows } from "../model/ids";
import type { Point, Project } from "../model/project";
import { keyOf, type Ref, type RowChange, withRow, withRows } from "../model/tables";
import { between, boundsOf, contains, distanceToEdge, radians, turned } from "../space/geometry";
import { buildSpace } from "../space/space";
import { openingNear, settleAreas, tidy } from "./layout";

const idsIn = (refs: Ref[], table: Ref["table"]): Id[] => refs.flatMap((ref) => (ref.table === table ? [ref.id] : []));

/** The selection, with the areas and objects inside its areas, and the passages in their walls. */
export function withContents(project: Project, refs: Ref[]): Ref[] {
  const areas = new Set(idsIn(refs, "areas").filter((id) => lookup(project.areas, id)));
  for (const id of areas) for (const [child, { parent }] of rows(project.areas)) if (parent === id) areas.add(child);
  if (areas.size === 0) return refs;
  const outlines = [...areas].map((id) => project.areas[id].outline);
  const isInside = (point: Point | undefined): boolean =>
    point !== undefined && outlines.some((outline) => contains(outline, point));
  const objects = rows(project.objects).filter(([, { position }]) => isInside(position));
  const passages = rows(project.passages).filter(([, { between: ends, position }]) =>
    ends.some((end) => areas.has(end) && distanceToEdge(project.areas[end].outline, position) < 0.3),
  );
  const found: Ref[] = [
    ...refs,
    ...[...areas].map((id): Ref => ({ table: "areas", id })),
    ...objects.map(([id]): Ref => ({ table: "objects", id })),
    ...passages.map(([id]): Ref => ({ table: "passages", id })),
  ];
  return [...new Map(found.map((ref) => [keyOf(ref), ref])).values()];
}

export function pointsOf(project: Project, { table, id }: Ref): Point[] {
  if (table === "areas") return lookup(project.areas, id)?.outline ?? [];
  const position =
    table === "objects"
      ? lookup(project.objects, id)?.position
      : table === "passages"
        ? lookup(project.passages, id)?.position
        : undefined;
  return position ? [position] : [];
}

export function middleOf(project: Project, refs: Ref[]): Point {
  const { min, max } = boundsOf(refs.flatMap((ref) => pointsOf(project, ref)));
  return between(min, max, 0.5);
}

export const wholeDegrees = (degrees: number): number => ((Math.round(degrees) % 360) + 360) % 360;

/** Moves exactly these rows, and settles nothing. */
export function carryRows(project: Project, refs: Ref[], carry: (point: Point) => Point, degrees = 0): Project {
  const to = (point: Point): Point => tidy(carry(point));
  const changes = refs.flatMap(({ table, id }): RowChange[] => {
    const area = table === "areas" && lookup(project.areas, id);
    const passage = table === "passages" && lookup(project.passages, id);
    const object = table === "objects" && lookup(project.objects, id);
    if (area) return [{ table, id, row: { ...area, outline: area.outline.map(to) } }];
    if (passage) return [{ table, id, row: { ...passage, position: to(passage.position) } }];
    if (!object || !object.position) return [];
    const heading = degrees === 0 ? object.heading : wholeDegrees((object.heading ?? 0) + degrees) || undefined;
    return [{ table, id, row: { ...object, position: to(object.position), heading } }];
  });
  return withRows(project, changes);
}

/** A passage that is moved alone slides along the borders. */
function slide(project: Project, id: Id, point: Point): Project {
  const passage = project.passages[id];
  const opening = openingNear(buildSpace(project), point, 3, passage.width);
  return opening
    ? withRow(project, "passages", id, { ...passage, between: opening.between, position: opening.position })
    : project;
}

function arrange(project: Project, refs: Ref[], carry: (point: Point) => Point, degrees?: number): Project {
  const areas = idsIn(refs, "areas");
  if (areas.length > 0) {
    const all = withContents(project, refs);
    return settleAreas(carryRows(project, all, carry, degrees), idsIn(all, "areas"));
  }
  const moved = carryRows(
    project,
    refs.filter(({ table }) => table === "objects"),
    carry,
    degrees,
  );
  return idsIn(refs, "passages").reduce((next, id) => slide(next, id, carry(project.passages[id].position)), moved);
}

export function moveThings(project: Project, refs: Ref[], [dx, dz]: Point): Project {
  return dx === 0 && dz === 0 ? project : arrange(project, refs, ([x, z]) => [x + dx, z + dz]);
}

/** Turns them about their middle, anticlockwise. */
export function turnThings(project: Project, refs: Ref[], degrees: number): Project {
  const middle = middleOf(project, refs);
  return degrees === 0
    ? project
    : arrange(project, refs, ([x, z]) => turned([x - middle[0], z - middle[1]], radians(degrees), middle), degrees);
}
