/**
 * A navigation mesh for each area, made when somebody is first seen to walk there.
 * Which doorways to take is decided by logic, so no mesh joins two areas, and no path can slip past a locked door.
 */
import {
  createFindNearestPolyResult,
  DEFAULT_QUERY_FILTER,
  findNearestPoly,
  findPath,
  type NavMesh,
  type Vec3,
} from "navcat";
import { generateSoloNavMesh } from "navcat/blocks";
import type { World } from "../engine/logic/world";
import type { Point } from "../engine/model/project";
import type { Navigator } from "../engine/world/floor";
import { distance, edgesOf, headingTo, radians, type Segment, stepFrom, turned } from "../engine/space/geometry";
import { openLeafOf } from "../engine/space/space";
import { bulkOf } from "../scenery/bulk";
import { fullLook } from "../scenery/looks";

const WALKER_RADIUS = 0.3;
const FINEST_CELL = 0.15;
const MOST_CELLS_A_SIDE = 300;
/** Everything in the way is a slab at this height: too high to step onto, and too low to pass under. */
const SLAB_HEIGHT = 1;
const SEARCH: Vec3 = [3, 0.4, 3];

/** The ground taken up by things that stay where they are. */
export function footprintsIn({ entities, source, space, builtIn }: World): { entity: number; outline: Point[] }[] {
  const doors = new Set(space.doorways.map(({ door }) => door));
  return entities.flatMap(({ index, id, object, character }) => {
    const { position, heading = 0 } = object ?? {};
    if (!position || character || doors.has(id) || builtIn.carrying?.domains[1].has.has(index)) return [];
    const { footprint } = bulkOf(fullLook(source.kinds, id, object));
    return footprint
      ? [{ entity: index, outline: footprint.map((corner) => turned(corner, radians(heading), position)) }]
      : [];
  });
}

function slabAlong([from, to]: Segment): Point[] {
  const side = (point: Point, turn: number): Point => stepFrom(point, headingTo(from, to) + (turn * Math.PI) / 2, 0.08);
  return [side(from, 1), side(to, 1), side(to, -1), side(from, -1)];
}

function meshOf({ space: { places, doorways } }: World, area: number, footprints: Point[][]): NavMesh {
  const {
    id,
    area: own,
    bounds: { min, max },
  } = places[area];
  const outlines = [own.outline, ...places.flatMap((other) => (other.area.parent === id ? [other.area.outline] : []))];
  const isNear = (outline: Point[]): boolean =>
    outline.some(([x, z]) => x > min[0] && x < max[0] && z > min[1] && z < max[1]);
  const leaves = doorways.filter(({ door, sides }) => door !== undefined && sides[0] === area).map(openLeafOf);
  const quads = [
    [min, [max[0], min[1]], max, [min[0], max[1]]],
    ...[...outlines.flatMap(edgesOf), ...leaves].map(slabAlong),
    ...footprints.filter(isNear),
  ];
  const positions = quads.flatMap((quad, i) => quad.flatMap(([x, z]) => [x, i === 0 ? 0 : SLAB_HEIGHT, z]));
  // The floor faces up. Which way a slab faces does not matter, as nobody gets onto one.
  const indices = quads.flatMap((_, i) => [0, 2, 1, 0, 3, 2].map((corner) => i * 4 + corner));
  const cellSize = Math.max(FINEST_CELL, distance(min, max) / MOST_CELLS_A_SIDE);
  const cellHeight = 0.1;
  return generateSoloNavMesh(
    { positions: new Float32Array(positions), indices: new Uint32Array(indices) },
    {
      cellSize,
      cellHeight,
      walkableRadiusWorld: WALKER_RADIUS,
      walkableRadiusVoxels: Math.ceil(WALKER_RADIUS / cellSize),
      walkableClimbWorld: cellHeight,
      walkableClimbVoxels: 1,
      walkableHeightWorld: SLAB_HEIGHT * 2,
      walkableHeightVoxels: (SLAB_HEIGHT * 2) / cellHeight,
      walkableSlopeAngleDegrees: 45,
      borderSize: 0,
      minRegionArea: 8,
      mergeRegionArea: 20,
      maxSimplificationError: 0.6,
      maxEdgeLength: 40,
      maxVerticesPerPoly: 6,
      // The floors are flat and need no samples, but navcat never returns when this is 0.
      detailSampleDistance: cellSize * 20,
      detailSampleMaxError: cellHeight,
    },
  ).navMesh;
}

const MOST_REMEMBERED = 20_000;

function recall<T>(answers: Map<string, T>, question: string, work: () => T): T {
  const answer = answers.get(question) ?? work();
  if (answers.size >= MOST_REMEMBERED) answers.clear();
  answers.set(question, answer);
  return answer;
}

class NavMeshes implements Navigator {
  private readonly meshes = new Map<number, NavMesh>();
  private footprints?: Point[][];
  /** Going back in time replays the story, which asks the same questions again. */
  private readonly clear = new Map<string, boolean>();
  private readonly paths = new Map<string, Point[]>();

  constructor(private readonly world: World) {}

  private meshOf(area: number): NavMesh {
    this.footprints ??= footprintsIn(this.world).map(({ outline }) => outline);
    const mesh = this.meshes.get(area) ?? meshOf(this.world, area, this.footprints);
    this.meshes.set(area, mesh);
    return mesh;
  }

  isClear = (area: number, point: Point): boolean =>
    recall(this.clear, `${area} ${point}`, () => this.probe(area, point));

  corners = (area: number, from: Point, to: Point): Point[] =>
    recall(this.paths, `${area} ${from} ${to}`, () => this.search(area, from, to));

  private probe(area: number, [x, z]: Point): boolean {
    const { success, position } = findNearestPoly(
      createFindNearestPolyResult(),
      this.meshOf(area),
      [x, 0, z],
      [0.2, SEARCH[1], 0.2],
      DEFAULT_QUERY_FILTER,
    );
    return success && distance([position[0], position[2]], [x, z]) < 0.05;
  }

  private search(area: number, from: Point, to: Point): Point[] {
    const { path } = findPath(
      this.meshOf(area),
      [from[0], 0, from[1]],
      [to[0], 0, to[1]],
      SEARCH,
      DEFAULT_QUERY_FILTER,
    );
    return path
      .map(({ position: [x, , z] }): Point => [x, z])
      .filter((point) => distance(point, from) > 0.05 && distance(point, to) > 0.05);
  }
}

const known = new WeakMap<World, Navigator>();

export function navigatorFor(world: World): Navigator {
  const navigator = known.get(world) ?? new NavMeshes(world);
  known.set(world, navigator);
  return navigator;
}
