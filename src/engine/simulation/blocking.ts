/** Works out where people walk, and where things come to rest. */
import type { State } from "../logic/state";
import type { StagedLook, World } from "../logic/world";
import { inherited } from "../model/kinds";
import type { Point } from "../model/project";
import { between, distance, headingTo, radians, type Segment, turned } from "../space/geometry";
import { placeAt } from "../space/space";
import { detours } from "./avoidance";
import { type Body, ELBOW_ROOM, freeSpot } from "./bodies";
import { type Journey, placeOf } from "./task";

const TALKING_DISTANCE = 1.15;

/** Knows where furniture stands. It serves the picture only: without one, people walk in straight lines. */
export interface Navigator {
  isClear(area: number, point: Point): boolean;
  /** The corners of a walk within an area, without its two ends. */
  corners(area: number, from: Point, to: Point): Point[];
}

export class Blocking {
  constructor(
    private readonly world: World,
    readonly bodies: Body[],
    readonly navigator?: Navigator,
    readonly stagedLooks = new Map<number, StagedLook>(),
  ) {}

  private takenFrom(self: number): Point[] {
    return this.bodies.flatMap(({ position }, entity) =>
      position && entity !== self && this.world.entities[entity].object ? [position] : [],
    );
  }

  private freeSpot(who: number, area: number | undefined, centre: Point, radius: number, bearing: number): Point {
    const isClear = (spot: Point): boolean => area === undefined || (this.navigator?.isClear(area, spot) ?? true);
    return freeSpot(this.world.space, area, centre, radius, bearing, this.takenFrom(who), isClear);
  }

  /** A walk within one area, round the furniture and those who are standing there. */
  walk(who: number, from: Point, to: Point, area = placeAt(this.world.space, from)): Point[] {
    const { navigator, world, bodies } = this;
    if (!navigator || area === undefined) return [from, to];
    const standing = bodies.flatMap(({ position }, entity) =>
      position && entity !== who && world.entities[entity].character ? [position] : [],
    );
    const isOpen = ([a, b]: Segment): boolean =>
      navigator.isClear(area, b) && navigator.corners(area, a, b).length === 0;
    const corners = [from, ...navigator.corners(area, from, to), to];
    return corners.flatMap((corner, i) =>
      i === 0 ? [corner] : [...detours([corners[i - 1], corner], standing, isOpen), corner],
    );
  }

  /** The members of a group, or else just the entity. */
  performers(entity: number, state: State): number[] {
    const { membership } = this.world.builtIn;
    const members = [...(membership ? state.rows(membership) : [])].filter(([, group]) => group === entity);
    return members.length > 0 ? members.map(([member]) => member).sort((a, b) => a - b) : [entity];
  }

  /** Where to look for something: at its holder if it is carried, and in their midst if it is a group. */
  positionOf(entity: number, state: State): Point | undefined {
    const { carrying } = this.world.builtIn;
    const holder = carrying && state.occupant(carrying, [0, entity])?.[0];
    const points = this.performers(holder ?? entity, state)
      .map((each) => this.bodies[each].position)
      .filter((point) => point !== undefined);
    return points.length > 0 ? points.reduce((mean, point, i) => between(mean, point, 1 / (i + 1))) : undefined;
  }

  /** The nearest free spot that an object has for standing at it, or for sitting on it, in the user's own area. */
  spotAt(who: number, target: number, isSeat: boolean): Body | undefined {
    const { world, bodies } = this;
    const [from, { position: origin, heading }] = [bodies[who].position, bodies[target]];
    if (!from || !origin) return undefined;
    const others = bodies.filter((_, entity) => entity !== who && world.entities[entity].character);
    return (inherited(world.source.kinds, world.entities[target].object?.kind, "spots") ?? [])
      .filter(({ seat }) => (seat !== undefined) === isSeat)
      .map((spot) => ({
        position: turned(spot.position, heading, origin),
        heading: heading + radians(spot.heading),
        seat: spot.seat,
      }))
      .filter(({ position }) => placeAt(world.space, position) === placeAt(world.space, from))
      .filter(({ position }) =>
        others.every((other) => !other.position || distance(other.position, position) > ELBOW_ROOM / 2),
      )
      .sort((a, b) => distance(a.position, from) - distance(b.position, from))
      .at(0);
  }

  /** A walk up to something, which never leaves the walker's area. */
  approach(who: number, target: Point): Point[] | undefined {
    const { space } = this.world;
    const from = this.bodies[who].position;
    if (!from || distance(from, target) <= TALKING_DISTANCE + 0.1) return undefined;
    const area = placeAt(space, from);
    const spot = this.freeSpot(who, area, target, TALKING_DISTANCE, headingTo(target, from));
    return distance(spot, target) < distance(from, target) ? this.walk(who, from, spot) : undefined;
  }

  /** A walk through each doorway on the way, to a free spot a few steps inside the last. */
  travel({ who, to, route }: Journey): Point[] {
    const { space } = this.world;
    const { centre } = space.places[to];
    const gates = (route?.ways ?? []).map((way) => {
      const { sides, thresholds } = space.doorways[way.doorway];
      return { area: way.from, steps: sides[0] === way.from ? thresholds : thresholds.toReversed() };
    });
    const entry = gates.at(-1)?.steps[1] ?? centre;
    const inside = between(entry, centre, Math.min(1, 2 / Math.max(0.1, distance(entry, centre))));
    const spot = this.freeSpot(who, to, inside, 0.01, headingTo(entry, centre));
    const from = this.bodies[who].position;
    if (!route || !from) return [spot];
    const legs = [...gates, { area: to, steps: [spot] }];
    return legs.flatMap(({ area, steps }, i) => this.walk(who, i === 0 ? from : legs[i - 1].steps[1], steps[0], area));
  }

  /** Brings bodies into line with the facts: the carried leave the floor, and the rest are in the area that they are at. */
  settle(entities: Iterable<number>, before: State, after: State): void {
    const { world, bodies } = this;
    const { carrying, membership } = world.builtIn;
    const groups = new Set([...(membership ? after.rows(membership) : [])].map(([, group]) => group));
    for (const entity of entities) {
      if (groups.has(entity)) continue;
      const { position, heading } = bodies[entity];
      const area = placeOf(world, after, entity);
      const wasHeldBy = carrying && before.occupant(carrying, [0, entity])?.[0];
      if (carrying && after.occupant(carrying, [0, entity])) bodies[entity] = { heading };
      else if (
        area !== undefined &&
        area < world.ways.length &&
        (!position || placeAt(world.space, position) !== area)
      ) {
        const dropper = wasHeldBy === undefined ? undefined : bodies[wasHeldBy];
        const near =
          dropper?.position && placeAt(world.space, dropper.position) === area ? dropper.position : undefined;
        const centre = near ?? world.space.places[area].centre;
        bodies[entity] = {
          position: freeSpot(world.space, area, centre, 0.9, (dropper?.heading ?? 0) + 1, this.takenFrom(entity)),
          heading,
        };
      }
    }
  }
}
