/** Everyone's and everything's body, by entity, and where each is now. */
import type { Setting } from "../logic/world";
import type { Point } from "../model/project";
import { alongPath, between, radians } from "../space/geometry";
import { placeAt } from "../space/space";
import { branchOf, drawnFrom, streamOf } from "../structures/random";
import { type Body, changed, legAt, OUTSIDE, shareOf, type Walk } from "./body";

export interface Clock {
  readonly time: number;
}

export function builtBodies({ entities, space }: Setting): Body[] {
  const doorways = new Map(space.doorways.map((doorway) => [doorway.door, doorway]));
  return entities.map(({ id, index, object }) => {
    const position = object ? (doorways.get(id)?.position ?? object.position) : space.places[index].centre;
    const area = object ? ((position && placeAt(space, position)) ?? OUTSIDE) : index;
    return changed({ area, position, heading: radians(object?.heading ?? 0) }, {});
  });
}

export class Bodies {
  constructor(
    readonly all: Body[],
    private readonly clock: Clock,
  ) {}

  copy(): Bodies {
    return new Bodies([...this.all], this.clock);
  }

  change(entity: number, changes: Partial<Body>): void {
    this.all[entity] = changed(this.all[entity], changes);
  }

  private under(entity: number): number | undefined {
    const { holder, support } = this.all[entity];
    return holder ?? support?.on;
  }

  /** What holds it up, through any holders and supports, or else itself. */
  baseOf(entity: number): number {
    const under = this.under(entity);
    return under === undefined ? entity : this.baseOf(under);
  }

  /** Whether one thing is another, or is held up by it. */
  restsOn(entity: number, other: number): boolean {
    const under = this.under(entity);
    return entity === other || (under !== undefined && this.restsOn(under, other));
  }

  /** The walk that it is on now. */
  walkOf(entity: number): Walk | undefined {
    const { walk } = this.all[entity];
    return walk && this.clock.time < walk.end ? walk : undefined;
  }

  areaOf(entity: number): number {
    const base = this.baseOf(entity);
    const walk = this.walkOf(base);
    return walk?.areas ? walk.areas[legAt(walk, this.clock.time).leg] : this.all[base].area;
  }

  /** Where that is not known, the middle of its area. */
  positionOf(entity: number): Point {
    const { area, position, holder, support } = this.all[entity];
    if (holder !== undefined) return this.positionOf(holder);
    if (support) {
      const [x, z] = this.positionOf(support.on);
      return [x + support.offset[0], z + support.offset[1]];
    }
    const walk = this.walkOf(entity);
    if (walk) return alongPath(walk.path, shareOf(walk, this.clock.time)).position;
    return position ?? this.all[area]?.position ?? [0, 0];
  }

  /**
   * Whatever is only known to be in an area is shown at a spot of its own on the floor there, so that all can be seen.
   * The spot goes by its id, since an edit renumbers the entities.
   */
  shownAt(
    entity: number,
    idOf: (entity: number) => string,
    floorOf: (area: number) => { samples: Point[]; centre: Point },
  ): Point | undefined {
    const base = this.baseOf(entity);
    const { area, position } = this.all[base];
    if (position ?? this.walkOf(base)) return this.positionOf(entity);
    if (area < 0) return undefined;
    const { samples, centre } = floorOf(area);
    const stream = streamOf(0, idOf(base));
    const first = drawnFrom(branchOf(stream, 1));
    const second = drawnFrom(branchOf(stream, 2));
    return between(centre, samples.at(Math.floor(first * samples.length)) ?? centre, 0.4 + second * 0.55);
  }
}
