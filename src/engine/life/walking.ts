/** Getting someone to an area or a thing. However long or coarse, a walk is one entry on the calendar. */
import { holds } from "../logic/evaluate";
import type { Gait } from "../model/look";
import type { Point, UserSpot } from "../model/project";
import { between, distance, headingTo, pathLength, radians, turned } from "../space/geometry";
import type { Path, Walker } from "../space/routes";
import { isInside } from "../space/space";
import { legAt, Pose } from "./figure";
import type { Person } from "./person";
import type { Placement } from "./placement";

/** Metres a second, with nobody in a hurry. */
const SPEEDS: Record<Gait, number> = { walk: 1.4, run: 4, sneak: 0.8 };
const TALKING_METRES = 1.1;
const HANDLING_METRES = 0.8;

/** A giant step takes no time: it is for those who are taken to have been there already. */
export type Pace = Gait | "giant step";

const msFor = (metres: number, gait: Gait): number => Math.round((metres / SPEEDS[gait]) * 10) * 100;

function pathTo(person: Person, from: number, start: Point, to: number, end: Point): Path | undefined {
  if (from === to) return { points: [start, end], areas: [to] };
  const { home, entity } = person;
  const { routes, membrane, setting } = home.layout;
  const walker: Walker = {
    isOpen: (area) => membrane.isOpen(home.levels, area),
    mayPass: (doorway) =>
      setting.ways[setting.space.doorways[doorway].sides[0]].every(
        (way) => way.doorway !== doorway || holds(way.passable, [entity], home),
      ),
  };
  return routes.find(from, start, to, end, walker);
}

export function stopWalking(person: Person): void {
  const { home, entity } = person;
  const trip = person.tripAt(home.clock.time);
  if (trip) {
    const { leg, at } = legAt(trip, home.clock.time);
    home.put(entity, trip.areas[leg], at);
  }
  person.trip = undefined;
}

/**
 * Returns the milliseconds that it takes, or undefined if there is no way. Without a position, it ends nowhere in
 * particular. With `toThreshold`, it ends just inside the last doorway.
 */
export function walkTo(
  person: Person,
  area: number,
  position: Point | undefined,
  pace: Pace,
  toThreshold = false,
): number | undefined {
  const { home, entity, pose } = person;
  stopWalking(person);
  if (pose) {
    pose.seat = pose.focus = -1;
    pose.end = 0;
  }
  if (pace === "giant step") {
    home.put(entity, area, position);
    return 0;
  }
  const from = home.places[entity];
  const { membrane } = home.layout;
  const point = from < 0 || area < 0 ? -1 : membrane.pointOf(home.levels, area);
  // Within one point there is nowhere to be on the way, so it is a giant step that takes as long as the walk would.
  if (
    point >= 0 &&
    !membrane.isOpen(home.levels, point) &&
    point === membrane.pointOf(home.levels, from) &&
    !position
  ) {
    const metres = home.distanceBetween(entity, area);
    home.put(entity, area);
    return msFor(metres, pace);
  }
  const path = pathTo(person, from, home.positionOf(entity), area, position ?? home.positionOf(area));
  if (!path) return undefined;
  const { points, areas } = path;
  const stopsShort = toThreshold && position !== undefined && points.length > 2 && areas[areas.length - 2] === area;
  if (stopsShort) {
    points.length = points.length - 1;
    areas.length = areas.length - 1;
  }
  home.put(entity, area, stopsShort ? points[points.length - 1] : position);
  const metres = pathLength(points);
  const start = home.clock.time;
  const ms = msFor(metres, pace);
  if (ms > 0) person.trip = { points, areas, start, end: start + ms, metres, gait: pace, from };
  return ms;
}

/** One that is closed is entered as a point. In any other, its placing rules say where to stop. */
export function walkInto(
  person: Person,
  area: number,
  pace: Pace,
  placement: Placement,
  toThreshold = false,
): number | undefined {
  const { home, entity } = person;
  const { membrane } = home.layout;
  if (!membrane.isOpen(home.levels, area)) return walkTo(person, area, undefined, pace);
  const spot = placement.spotIn(home, entity, area);
  return walkTo(person, spot.area, spot.position, pace, toThreshold);
}

/** The spot that they have claimed if it will do, and otherwise one that nobody has. */
function spotAt({ home }: Person, target: number, isSeat: boolean, claimed: number): UserSpot | undefined {
  const spots = home.layout.spots[target];
  const fits = ({ seat }: UserSpot): boolean => (seat !== undefined) === isSeat;
  const own = claimed < 0 ? undefined : spots.at(claimed);
  return own && fits(own) ? own : spots.find((spot, i) => fits(spot) && !(home.taken[target] & (1 << i)));
}

/** Up to a thing, or onto its seat. `claimed` is the spot of it that they hold, or -1. */
export function walkUpTo(
  person: Person,
  target: number,
  isSeat: boolean,
  claimed: number,
  pace: Pace,
): number | undefined {
  const { home, entity } = person;
  const base = home.baseOf(target);
  if (base === entity) return 0;
  const area = home.whereIs(base);
  const from = home.positionOf(entity);
  const { entities, space } = home.layout.setting;
  const spot = spotAt(person, base, isSeat, claimed);
  const middle = home.positionOf(spot ? base : target);
  const facing = radians(entities[base].object?.heading ?? 0);
  const radius = entities[base].character ? TALKING_METRES : HANDLING_METRES;
  const isHere = isInside(space, home.whereIs(entity), area);
  const side = isHere || area < 0 ? from : home.positionOf(area);
  const isNear = !spot && isHere && distance(from, middle) <= radius * 1.5;
  const position = spot
    ? turned(spot.position, facing, middle)
    : between(middle, side, Math.min(1, radius / Math.max(0.01, distance(middle, side))));
  const ms = isNear ? 0 : walkTo(person, area, home.hasPosition(base) ? position : undefined, pace);
  if (ms === undefined) return undefined;
  const pose = (person.pose ??= new Pose());
  if (!isNear || pose.seat < 0)
    pose.heading = spot ? facing + radians(spot.heading) : headingTo(isNear ? from : position, middle);
  pose.focus = isSeat ? -1 : target;
  if (isSeat) pose.seat = spot?.seat ?? 0;
  return ms;
}

/** After areas have opened or closed, gives a walk under way the path that it now has, with the same two ends and times. */
export function reroute(person: Person): void {
  const { home, entity } = person;
  const trip = person.tripAt(home.clock.time);
  if (!trip) return;
  const known = home.hasPosition(entity) ? entity : home.places[entity];
  const end: Point = [home.positions[known * 2], home.positions[known * 2 + 1]];
  const path = pathTo(person, trip.from, trip.points[0], home.places[entity], end);
  if (path && pathLength(path.points) > 0) person.trip = { ...trip, ...path, metres: pathLength(path.points) };
}
