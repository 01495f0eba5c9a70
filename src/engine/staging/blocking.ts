/** Works out where people walk within an area, and where they stand. */
import type { Point } from "../model/project";
import { ELBOW_ROOM } from "../space/free-spot";
import { crosses, distance, headingTo, radians, type Segment, turned } from "../space/geometry";
import { placeAt, thresholdsFrom } from "../space/space";
import type { Journey } from "../world/event-plan";
import { Floor } from "../world/floor";
import { spotsIn } from "../world/spots";
import { detours } from "./avoidance";

/** In metres, from the middle of a person. */
const TALKING_DISTANCE = 1.15;
const WARY_DISTANCE = 2.1;
/** In metres, from the middle of a thing, or as near to that as there is room. */
const HANDLING_DISTANCE = 0.72;

interface Spot {
  position: Point;
  heading: number;
  seat?: number;
}

interface Approach {
  from: Point;
  area: number | undefined;
  /** Without one, it is the nearest. */
  side?: number;
  isWary: boolean;
  /** By how much someone may be further off than that, and stay where they are. */
  slack: number;
}

export class Blocking extends Floor {
  /** Where the other characters stand, or will when their walks are over. */
  private othersThan(who: number): Point[] {
    const { entities } = this.world;
    const { all } = this.bodies;
    const others: Point[] = [];
    for (let entity = 0; entity < all.length; entity++) {
      const { position } = all[entity];
      if (entities[entity].character && position && entity !== who) others.push(position);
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

  /** The spots that an object has in an area, for standing at it or for sitting on it. With `only`, just that one. */
  spotsAt(target: number, isSeat: boolean, area: number | undefined, only = -1): Spot[] {
    const { world, bodies } = this;
    const { position: origin, heading } = bodies.all[target];
    if (!origin) return [];
    const spots = spotsIn(world)[target];
    return spots
      .filter(({ seat }, i) => (seat !== undefined) === isSeat && (only < 0 || i === only))
      .map((spot) => ({
        position: turned(spot.position, heading, origin),
        heading: heading + radians(spot.heading),
        seat: spot.seat,
      }))
      .filter(({ position }) => only >= 0 || placeAt(world.space, position) === area);
  }

  /** The one of those that someone has claimed, or else the nearest that is free. */
  spotAt(who: number, target: number, isSeat: boolean, area: number | undefined, claimed: number): Spot | undefined {
    const [own] = claimed < 0 ? [] : this.spotsAt(target, isSeat, area, claimed);
    const spots = own ? [] : this.spotsAt(target, isSeat, area);
    if (spots.length === 0) return own;
    const from = this.bodies.all[who].position ?? [0, 0];
    const others = this.othersThan(who);
    return spots
      .filter(({ position }) => others.every((other) => distance(other, position) > ELBOW_ROOM / 2))
      .sort((a, b) => distance(a.position, from) - distance(b.position, from))
      .at(0);
  }

  /** Where to stand by something at a point. Undefined if someone is as near to it as they can be. */
  beside(who: number, target: number, point: Point, { from, area, side, isWary, slack }: Approach): Point | undefined {
    const isPerson = this.world.entities[this.bodies.all[target].holder ?? target].character;
    const radius = isPerson ? (isWary ? WARY_DISTANCE : TALKING_DISTANCE) : HANDLING_DISTANCE;
    if (side === undefined && distance(from, point) <= radius + slack) return undefined;
    const spot = this.freeSpot([who, target], area, point, radius, side ?? headingTo(point, from));
    return side !== undefined || slack < 0 || distance(spot, point) < distance(from, point) ? spot : undefined;
  }

  /** A walk through each doorway on the way, to a free spot a few steps inside the last. */
  travel(journey: Journey): Point[] {
    const { who, to, route } = journey;
    const { space } = this.world;
    const spot = this.endOf(journey);
    const from = this.bodies.all[who].position;
    if (!from) return [spot];
    // With no passage to take, they cross open ground directly, and otherwise just turn up.
    if (!route) return space.walls.some((wall) => crosses([from, spot], wall)) ? [spot] : [from, spot];
    const gates = route.ways.map((way) => ({
      area: way.from,
      steps: thresholdsFrom(space.doorways[way.doorway], way.from),
    }));
    const legs = [...gates, { area: to, steps: [spot] }];
    return legs.flatMap(({ area, steps }, i) => this.walk(who, i === 0 ? from : legs[i - 1].steps[1], steps[0], area));
  }
}
