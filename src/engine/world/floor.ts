/** Finds room on the floor, and brings bodies into line with the facts. */
import type { State } from "../logic/state";
import { holderOf, placeOf } from "../logic/whereabouts";
import type { World } from "../logic/world";
import type { Point } from "../model/project";
import { freeSpot, FURTHEST_SPOT } from "../space/free-spot";
import { between, distance, headingTo } from "../space/geometry";
import { placeAt, thresholdsFrom } from "../space/space";
import type { Bodies } from "./bodies";
import { changed, OUTSIDE } from "./body";
import type { Journey } from "./event-plan";

const HANDING_MS = 220;
const THROWN_METRES_A_SECOND = 9;

/** Knows where furniture stands. Without one, people walk in straight lines. */
export interface Navigator {
  isClear(area: number, point: Point): boolean;
  /** The corners of a walk within an area, without its two ends. */
  corners(area: number, from: Point, to: Point): Point[];
}

/** The members of a group, or else just the entity. */
export function membersOf({ builtIn: { membership } }: World, entity: number, state: State): number[] {
  if (!membership?.domains[1].has.has(entity)) return [entity];
  const members = [...state.rows(membership)].filter(([, group]) => group === entity);
  return members.length > 0 ? members.map(([member]) => member).sort((a, b) => a - b) : [entity];
}

/** Those who act an event out: its cast, with each group's members in its place. */
export const actorsIn = (world: World, cast: number[], state: State): number[] => [
  ...new Set(cast.flatMap((entity) => membersOf(world, entity, state))),
];

export class Floor {
  constructor(
    readonly world: World,
    readonly bodies: Bodies,
    readonly navigator?: Navigator,
  ) {}

  /** A spot in an area that nothing but `ignored` is on, about `radius` from `centre` and as nearly on a bearing as there is room. */
  freeSpot(ignored: number[], area: number | undefined, centre: Point, radius: number, bearing: number): Point {
    const { space } = this.world;
    const { all } = this.bodies;
    const reach = radius + FURTHEST_SPOT;
    const near: Point[] = [];
    for (let entity = space.places.length; entity < all.length; entity++) {
      const { position } = all[entity];
      if (position && Math.abs(position[0] - centre[0]) < reach && Math.abs(position[1] - centre[1]) < reach)
        if (!ignored.includes(entity)) near.push(position);
    }
    return freeSpot(
      space,
      area,
      centre,
      radius,
      bearing,
      near,
      (spot) => area === undefined || (this.navigator?.isClear(area, spot) ?? true),
    );
  }

  /** Where to look for something once its walk is over: at its holder if it is carried, and in their midst if it is a group. */
  pointOf(entity: number, state: State): Point | undefined {
    const { bodies } = this;
    const points = membersOf(this.world, bodies.all[entity].holder ?? entity, state)
      .map((each) => (bodies.all[each].support ? bodies.positionOf(each) : bodies.all[each].position))
      .filter((point) => point !== undefined);
    return points.length > 0 ? points.reduce((mean, point, i) => between(mean, point, 1 / (i + 1))) : undefined;
  }

  /** A free spot a few steps inside the last doorway of a journey. */
  endOf({ who, to, route }: Journey): Point {
    const { places, doorways } = this.world.space;
    const { centre } = places[to];
    const last = route?.ways.at(-1);
    const entry = last ? thresholdsFrom(doorways[last.doorway], last.from)[1] : centre;
    const inside = between(entry, centre, Math.min(1, 2 / Math.max(0.1, distance(entry, centre))));
    return this.freeSpot([who], to, inside, 0.01, headingTo(entry, centre));
  }

  /**
   * Brings a body into line with some facts: what is carried is with its holder, and the rest is in the area that it is
   * at. With a `time`, what changes hands is seen to, from then. Answers whether it had to be moved.
   */
  settle(entity: number, state: State, time?: number): boolean {
    const { world, bodies } = this;
    if (entity < world.ways.length || membersOf(world, entity, state)[0] !== entity) return false;
    const before = bodies.all[entity];
    const holder = holderOf(world, state, entity);
    const place = placeOf(world, state, entity) ?? Infinity;
    const area = place < world.ways.length ? place : before.area;
    const isPlaced = holder === undefined && place === area;
    const point = before.support ? bodies.positionOf(entity) : before.position;
    if (holder !== undefined && bodies.restsOn(holder, entity)) return false;
    if (holder === before.holder && (!isPlaced || (point && placeAt(world.space, point) === area))) {
      if (area !== before.area) bodies.change(entity, { area });
      return false;
    }
    const position = isPlaced ? this.restingPlace(entity, area) : undefined;
    const from = before.holder ?? point;
    const start = this.pointOf(entity, state);
    const end = position ?? bodies.all[holder ?? entity].position;
    const isSeen = holder !== before.holder && time !== undefined && from !== undefined && start && end;
    const pass = isSeen
      ? { from, start: time, end: time + HANDING_MS + (distance(start, end) / THROWN_METRES_A_SECOND) * 1000 }
      : undefined;
    const isAnywhere = position !== undefined || holder !== undefined;
    const { heading, look } = before;
    bodies.all[entity] = changed({ area: isAnywhere ? area : OUTSIDE, heading }, { position, holder, pass, look });
    return true;
  }

  /** At the feet of whoever had it, if they are in that area. */
  private restingPlace(entity: number, area: number): Point {
    const { space } = this.world;
    const { holder } = this.bodies.all[entity];
    const { position, heading = 0 } = holder === undefined ? {} : this.bodies.all[holder];
    const centre = position && placeAt(space, position) === area ? position : space.places[area].centre;
    return new Floor(this.world, this.bodies).freeSpot([entity], area, centre, 0.9, heading + 1);
  }
}
