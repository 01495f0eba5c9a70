/** Drawing areas, and joining them. Which area lies in which, and what a passage joins, follow from where they are. */
import { type Id, lookup, rows } from "../model/ids";
import type { Area, Passage, Point, Project } from "../model/project";
import { addRow, type Made, type RowChange, withRow, withRows } from "../model/tables";
import {
  between,
  boundsOf,
  contains,
  distance,
  distanceToEdge,
  distanceToSegment,
  edgesOf,
  headingTo,
  type Segment,
  shareAlong,
  sizeOf,
  stepFrom,
} from "../space/geometry";
import { type Place, buildSpace, DOORWAY_WIDTH, placeAt, type Space } from "../space/space";
import { builtInKind, numbered } from "./kinds";

/** To the millimetre, so that files stay readable. Adding 0 turns -0 into 0. */
export const tidy = ([x, z]: Point): Point => [Math.round(x * 1000) / 1000 + 0, Math.round(z * 1000) / 1000 + 0];

const TOUCHING = 0.05;
const PROBE = 0.2;

function liesWithin(inner: Point[], outer: Point[]): boolean {
  const points = edgesOf(inner).flatMap((edge) => [edge[0], between(...edge, 0.5)]);
  return (
    sizeOf(inner) < sizeOf(outer) &&
    points.every((point) => contains(outer, point) || distanceToEdge(outer, point) < TOUCHING)
  );
}

/** They share some ground, and neither lies within the other. */
export function overlap(a: Point[], b: Point[]): boolean {
  const one = boundsOf(a);
  const other = boundsOf(b);
  if ([0, 1].some((axis) => one.max[axis] <= other.min[axis] || other.max[axis] <= one.min[axis])) return false;
  const probes = edgesOf(a)
    .concat(edgesOf(b))
    .flatMap((edge) =>
      [0.1, 0.5, 0.9].flatMap((share) =>
        [1, -1].map((turn) => stepFrom(between(...edge, share), headingTo(...edge) + (turn * Math.PI) / 2, PROBE)),
      ),
    );
  return !liesWithin(a, b) && !liesWithin(b, a) && probes.some((point) => contains(a, point) && contains(b, point));
}

/** The shortest of some likely moves that leaves copies of areas clear of those in the project. */
export function offsetClearOf({ areas }: Project, outlines: Point[][]): Point {
  const others = Object.values(areas).map(({ outline }) => outline);
  const { min, max } = boundsOf(outlines.flat());
  const world = boundsOf(others.flat());
  const width = max[0] - min[0];
  const depth = max[1] - min[1];
  const isClear = ([dx, dz]: Point): boolean =>
    outlines.every((outline) =>
      others.every((other) => {
        const moved = outline.map(([x, z]): Point => [x + dx, z + dz]);
        return (
          !overlap(moved, other) &&
          !liesWithin(other, moved) &&
          (liesWithin(outline, other) || !liesWithin(moved, other))
        );
      }),
    );
  const moves: Point[] = [
    [0, 0],
    [width, 0],
    [0, depth],
    [-width, 0],
    [0, -depth],
  ];
  return moves.find(isClear) ?? [world.max[0] - min[0], 0];
}

function parentOf({ areas }: Project, { outline }: Area): Id | undefined {
  const around = rows(areas).filter(([, other]) => liesWithin(outline, other.outline));
  return around.sort(([, a], [, b]) => sizeOf(a.outline) - sizeOf(b.outline)).at(0)?.[0];
}

export interface Opening extends Pick<Passage, "between" | "position"> {
  edge: Segment;
}

/** The place for a passage nearest to a point, within `reach`: on a border with a different area on each side. */
export function openingNear(space: Space, point: Point, reach: number, width = DOORWAY_WIDTH): Opening | undefined {
  const isNear = ({ min, max }: Place["bounds"]): boolean =>
    point[0] >= min[0] - reach &&
    point[0] <= max[0] + reach &&
    point[1] >= min[1] - reach &&
    point[1] <= max[1] + reach;
  const edges = space.places
    .filter(({ bounds }) => isNear(bounds))
    .flatMap(({ area }) => edgesOf(area.outline))
    .filter((edge) => distanceToSegment(edge, point) <= reach);
  for (const edge of edges.sort((a, b) => distanceToSegment(a, point) - distanceToSegment(b, point))) {
    const margin = Math.min(0.5, width / 2 / distance(...edge));
    const position = tidy(between(...edge, Math.min(1 - margin, Math.max(margin, shareAlong(edge, point)))));
    const [a, b] = [1, -1].map((turn) =>
      placeAt(space, stepFrom(position, headingTo(...edge) + (turn * Math.PI) / 2, PROBE)),
    );
    if (a !== undefined && b !== undefined && a !== b)
      return { between: [space.places[a].id, space.places[b].id], position, edge };
  }
  return undefined;
}

const joinsSame = (a: Pick<Passage, "between">, b: Pick<Passage, "between">): boolean =>
  a.between.every((id) => b.between.includes(id));

export function isOnItsBorder(space: Space, passage: Passage): boolean {
  const found = openingNear(space, passage.position, PROBE + 0.1, 0);
  return found !== undefined && joinsSame(found, passage);
}

export function addPassage(
  project: Project,
  { between: ends, position }: Omit<Opening, "edge">,
  width?: number,
): Made & { id: Id } {
  return addRow(project, "passages", ends.join(" "), { between: ends, position, width });
}

/** For each area that shares a border with this one, the place for a passage in the middle of it. */
export function bordersOf(space: Space, id: Id, outline: Point[]): Map<Id, Opening> {
  const shared = new Map<Id, Opening[]>();
  for (const edge of edgesOf(outline)) {
    const steps = Math.min(41, 2 * Math.ceil(distance(...edge) / 2) + 1);
    for (let step = 0; step < steps; step++) {
      const opening = openingNear(space, between(...edge, (step + 0.5) / steps), TOUCHING, 0);
      const other = opening?.between.includes(id) ? opening.between.find((end) => end !== id) : undefined;
      if (opening && other !== undefined) shared.set(other, [...(shared.get(other) ?? []), opening]);
    }
  }
  return new Map(
    [...shared].map(([other, all]) => {
      const { edge } = all[all.length >> 1];
      const along = all.filter((opening) => opening.edge.join() === edge.join());
      return [other, along[along.length >> 1]];
    }),
  );
}

/** Nothing stands between two open areas that touch, so they are joined as soon as they do. */
function joinOpenGround(start: Project, id: Id): Project {
  const { walled, outline } = start.areas[id];
  return [...(walled ? [] : bordersOf(buildSpace(start), id, outline))].reduce((project, [other, opening]) => {
    const isNeedless =
      start.areas[other].walled || Object.values(project.passages).some((passage) => joinsSame(passage, opening));
    return isNeedless ? project : addPassage(project, opening).project;
  }, start);
}

/** Brings nesting and passages into line with where some areas now are. */
export function settleAreas(start: Project, ids: Id[]): Project {
  const moved = ids.flatMap((id) => lookup(start.areas, id) ?? []);
  const nesting = rows(start.areas).flatMap(([id, area]): RowChange[] => {
    const isConcerned =
      ids.includes(id) ||
      ids.includes(area.parent ?? "") ||
      moved.some(({ outline }) => liesWithin(area.outline, outline));
    const parent = isConcerned ? parentOf(start, area) : area.parent;
    return parent === area.parent ? [] : [{ table: "areas", id, row: { ...area, parent } }];
  });
  const nested = withRows(start, nesting);
  const space = buildSpace(nested);
  const joins = rows(nested.passages).flatMap(([id, passage]): RowChange[] => {
    const isNear =
      moved.some(({ outline }) => distanceToEdge(outline, passage.position) < 1) ||
      passage.between.some((end) => ids.includes(end));
    if (!isNear || isOnItsBorder(space, passage)) return [];
    // A passage follows a wall that has been moved, and otherwise joins whatever now lies on its two sides.
    const options = passage.between
      .flatMap((end) => edgesOf(lookup(nested.areas, end)?.outline ?? []))
      .flatMap(
        (edge) =>
          openingNear(
            space,
            between(...edge, Math.min(1, Math.max(0, shareAlong(edge, passage.position)))),
            TOUCHING,
          ) ?? [],
      )
      .filter((opening) => joinsSame(opening, passage))
      .sort((a, b) => distance(a.position, passage.position) - distance(b.position, passage.position));
    const opening = openingNear(space, passage.position, PROBE + 0.1, 0) ?? options.at(0);
    if (opening)
      return [{ table: "passages", id, row: { ...passage, between: opening.between, position: opening.position } }];
    const isOpenGround =
      passage.door === undefined && passage.between.every((end) => !lookup(nested.areas, end)?.walled);
    return isOpenGround ? [{ table: "passages", id }] : [];
  });
  return ids.filter((id) => lookup(start.areas, id)).reduce(joinOpenGround, withRows(nested, joins));
}

const FLOORS = { walled: ["#d9c7a5", "#b9c4cf", "#cdb3a4", "#c3bfd3"], open: ["#93b56f", "#c9b98f", "#7fa374"] };

export function addArea(project: Project, outline: Point[], walled: boolean): Made & { id: Id } {
  const colors = walled ? FLOORS.walled : FLOORS.open;
  const alike = Object.values(project.areas).filter((area) => Boolean(area.walled) === walled);
  const label = numbered(walled ? "room" : "yard", alike);
  const area = {
    label,
    kind: builtInKind(project, "location", 1),
    outline: outline.map(tidy),
    walled: walled || undefined,
    color: colors[alike.length % colors.length],
  };
  const made = addRow(project, "areas", label, area);
  return { ...made, project: settleAreas(made.project, [made.id]) };
}

export function reshapeArea(project: Project, id: Id, outline: Point[]): Project {
  return settleAreas(withRow(project, "areas", id, { ...project.areas[id], outline: outline.map(tidy) }), [id]);
}
