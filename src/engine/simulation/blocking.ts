/** Works out where people walk, and where things come to rest. */
import type { State } from "../logic/state";
import { holderOf, placeOf } from "../logic/whereabouts";
import type { StagedLook, World } from "../logic/world";
import { inherited } from "../model/kinds";
import type { Point } from "../model/project";
import { between, crosses, distance, headingTo, radians, type Segment, turned } from "../space/geometry";
import { placeAt } from "../space/space";
import { detours } from "./avoidance";
import { type Body, ELBOW_ROOM, freeSpot } from "./bodies";
import { type Journey } from "./task";

/** In metres, from the middle of a person. */
const TALKING_DISTANCE = 1.15;
const WARY_DISTANCE = 2.1;
/** In metres, from the middle of a thing, or as near to that as there is room. */
const HANDLING_DISTANCE = 0.72;
const HANDING_MS = 220;
const THROWN_METRES_A_SECOND = 9;

/** Knows where furniture stands. It serves the picture only: without one, people walk in straight lines. */
export interface Navigator {
  isClear(area: number, point: Point): boolean;
  /** The corners of a walk within an area, without its two ends. */
  corners(area: number, from: Point, to: Point): Point[];
}

interface Spot {
  position: Point;
  heading: number;
  seat?: number;
}

export class Blocking {
  constructor(
    private readonly world: World,
    readonly bodies: Body[],
    readonly navigator?: Navigator,
    readonly stagedLooks = new Map<number, StagedLook>(),
  ) {}

  private takenBut(ignored: number[]): Point[] {
    const { world, bodies } = this;
    const taken: Point[] = [];
    for (let entity = world.space.places.length; entity < bodies.length; entity++) {
      const { position } = bodies[entity];
      if (position && !ignored.includes(entity)) taken.push(position);
    }
    return taken;
  }

  /** A spot that nobody and nothing is on, but for `ignored`. */
  freeSpot(ignored: number[], area: number | undefined, centre: Point, radius: number, bearing: number): Point {
    const isClear = (spot: Point): boolean => area === undefined || (this.navigator?.isClear(area, spot) ?? true);
    return freeSpot(this.world.space, area, centre, radius, bearing, this.takenBut(ignored), isClear);
  }

  /** Where the other characters stand, or will when their walks are over. */
  private othersThan(who: number): Point[] {
    const { bodies, world } = this;
    const others: Point[] = [];
    for (let entity = 0; entity < bodies.length; entity++) {
      const { position } = bodies[entity];
      if (position && entity !== who && world.entities[entity].character) others.push(position);
    }
    return others;
  }

  /** A walk within one area, round the furniture and those who are standing there. */
  walk(who: number, from: Point, to: Point, area = placeAt(this.world.space, from)): Point[] {
    const { navigator } = this;
    if (!navigator || area === undefined) return [from, to];
    const standing = this.othersThan(who);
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
    if (!membership?.domains[1].has.has(entity)) return [entity];
    const members = [...state.rows(membership)].filter(([, group]) => group === entity);
    return members.length > 0 ? members.map(([member]) => member).sort((a, b) => a - b) : [entity];
  }

  /** Where to look for something: at its holder if it is carried, and in their midst if it is a group. */
  positionOf(entity: number, state: State): Point | undefined {
    const points = this.performers(this.bodies[entity].holder ?? entity, state)
      .map((each) => this.bodies[each].position)
      .filter((point) => point !== undefined);
    return points.length > 0 ? points.reduce((mean, point, i) => between(mean, point, 1 / (i + 1))) : undefined;
  }

  /** The spots that an object has in the user's own area, for standing at it or for sitting on it. */
  spotsAt(who: number, target: number, isSeat: boolean): Spot[] {
    const { world, bodies } = this;
    const from = bodies[who].position;
    const { position: origin, heading } = bodies[target];
    if (!from || !origin) return [];
    return (inherited(world.source.kinds, world.entities[target].object?.kind, "spots") ?? [])
      .filter(({ seat }) => (seat !== undefined) === isSeat)
      .map((spot) => ({
        position: turned(spot.position, heading, origin),
        heading: heading + radians(spot.heading),
        seat: spot.seat,
      }))
      .filter(({ position }) => placeAt(world.space, position) === placeAt(world.space, from));
  }

  /** The nearest of those that is free. */
  spotAt(who: number, target: number, isSeat: boolean): Spot | undefined {
    const spots = this.spotsAt(who, target, isSeat);
    const from = this.bodies[who].position ?? [0, 0];
    const others = spots.length > 0 ? this.othersThan(who) : [];
    return spots
      .filter(({ position }) => others.every((other) => distance(other, position) > ELBOW_ROOM / 2))
      .sort((a, b) => distance(a.position, from) - distance(b.position, from))
      .at(0);
  }

  /** A walk up to something at a point, which never leaves the walker's area. Without a `side`, it ends on the nearest. */
  approach(
    who: number,
    target: number,
    point: Point,
    { side, isWary }: { side?: number; isWary: boolean },
  ): Point[] | undefined {
    const { space, entities } = this.world;
    const from = this.bodies[who].position;
    const isPerson = entities[this.bodies[target].holder ?? target].character;
    const radius = isPerson ? (isWary ? WARY_DISTANCE : TALKING_DISTANCE) : HANDLING_DISTANCE;
    if (!from || (side === undefined && distance(from, point) <= radius + 0.1)) return undefined;
    const spot = this.freeSpot([who, target], placeAt(space, from), point, radius, side ?? headingTo(point, from));
    return side !== undefined || distance(spot, point) < distance(from, point) ? this.walk(who, from, spot) : undefined;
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
    const spot = this.freeSpot([who], to, inside, 0.01, headingTo(entry, centre));
    const from = this.bodies[who].position;
    if (!from) return [spot];
    // With no passage to take, they cross open ground directly, and otherwise just turn up.
    if (!route) return space.walls.some((wall) => crosses([from, spot], wall)) ? [spot] : [from, spot];
    const legs = [...gates, { area: to, steps: [spot] }];
    return legs.flatMap(({ area, steps }, i) => this.walk(who, i === 0 ? from : legs[i - 1].steps[1], steps[0], area));
  }

  /**
   * Brings bodies into line with some facts: the carried are with their holders, and the rest are in the area that they
   * are at. With a `time`, what changes hands is seen to, from then.
   */
  settle(entities: Iterable<number>, state: State, time?: number): void {
    const { world, bodies } = this;
    for (const entity of entities) {
      if (this.performers(entity, state)[0] !== entity) continue;
      const before = bodies[entity];
      const holder = holderOf(world, state, entity);
      const area = placeOf(world, state, entity);
      const isPlaced = holder === undefined && area !== undefined && area < world.ways.length;
      const isAstray = isPlaced && (!before.position || placeAt(world.space, before.position) !== area);
      if (holder === before.holder && !isAstray) continue;
      const position = isPlaced ? this.restingPlace(entity, area) : undefined;
      const from = before.holder ?? before.position;
      const start = this.positionOf(entity, state);
      const end = position ?? bodies[holder ?? entity].position;
      const isSeen = holder !== before.holder && time !== undefined && from !== undefined && start && end;
      const pass = isSeen
        ? { from, start: time, end: time + HANDING_MS + (distance(start, end) / THROWN_METRES_A_SECOND) * 1000 }
        : undefined;
      bodies[entity] = { position, heading: before.heading, holder, pass };
    }
  }

  /** At the feet of whoever had it, if they are in that area. */
  private restingPlace(entity: number, area: number): Point {
    const { space } = this.world;
    const { holder } = this.bodies[entity];
    const { position, heading = 0 } = holder === undefined ? {} : this.bodies[holder];
    const centre = position && placeAt(space, position) === area ? position : space.places[area].centre;
    return freeSpot(space, area, centre, 0.9, heading + 1, this.takenBut([entity]));
  }
}
