/** Daily life as it is to be drawn. None of this is worked out unless someone asks for a picture. */
import type { Point } from "../model/project";
import type { Navigator } from "../simulation/blocking";
import type { Body } from "../simulation/bodies";
import { between, headingTo, radians } from "../space/geometry";
import { branchOf, drawnFrom } from "../structures/random";
import type { Trip } from "./figure";
import type { Home } from "./person";
import { NONE } from "./region";

/** Whoever is just "in" an area has a spot of their own in it, so that they can all be seen. */
function shownPosition(home: Home, entity: number): Point | undefined {
  const base = home.baseOf(entity);
  if (home.hasPosition(base) || home.personOf(base)?.tripAt(home.clock.time)) return home.positionOf(entity);
  if (home.places[base] < 0) return undefined;
  const { samples, centre } = home.layout.setting.space.places[home.places[base]];
  const [first, second] = [1, 2].map((turn) => drawnFrom(branchOf(base, turn)));
  return between(centre, samples.at(Math.floor(first * samples.length)) ?? centre, 0.4 + second * 0.55);
}

const steered = new WeakMap<Trip, Point[]>();

/** It takes the same time whatever it goes round. */
function pathAround(trip: Trip, navigator: Navigator, isFine: (area: number) => boolean): Point[] {
  const { points, areas } = trip;
  const path =
    steered.get(trip) ??
    points.flatMap((point, i) =>
      i > 0 && isFine(areas[i - 1]) ? [...navigator.corners(areas[i - 1], points[i - 1], point), point] : [point],
    );
  steered.set(trip, path);
  return path;
}

/** Walkers go round furniture in areas from `fineLevel` up. */
export function bodyIn(home: Home, entity: number, fineLevel: number, navigator?: Navigator): Body {
  const { holders, supports, levels, layout } = home;
  const heading = radians(layout.setting.entities[entity].object?.heading ?? 0);
  if (!home.exists(entity)) return { heading };
  if (holders[entity] !== NONE) return { heading, holder: holders[entity] };
  const person = home.personOf(entity);
  const position = shownPosition(home, entity);
  if (!person) return { position, heading, support: supports[entity] === NONE ? undefined : supports[entity] };
  const { pose } = person;
  const trip = person.tripAt(home.clock.time);
  const isFine = (area: number): boolean => levels[area] >= fineLevel;
  const path = trip && (navigator && trip.areas.some(isFine) ? pathAround(trip, navigator, isFine) : trip.points);
  return {
    position: path?.at(-1) ?? position,
    heading: path ? headingTo(path[path.length - 2], path[path.length - 1]) : (pose?.heading ?? heading),
    walk: trip && path && { path, start: trip.start, end: trip.end, gait: trip.gait },
    gesture: pose?.gesture && { name: pose.gesture, start: pose.start, end: pose.end },
    focus: pose && pose.focus >= 0 ? pose.focus : undefined,
    seat: pose && pose.seat >= 0 ? pose.seat : undefined,
    speech:
      pose?.speech === undefined
        ? undefined
        : { text: pose.speech, start: pose.spokeAt, end: pose.silentAt, isChatter: true },
    prop: pose?.prop,
  };
}

/** East and south on the whole map, for each person of some copies in turn. NaN for those who are not there. */
export function dotsOf(homes: Home[], offsetOf: (copy: number) => Point): Float32Array {
  const dots = new Float32Array(homes.length * (homes.at(0)?.people.length ?? 0) * 2).fill(NaN);
  for (const [i, home] of homes.entries()) {
    const [east, south] = offsetOf(home.copy);
    for (const person of home.people) {
      const position = person && person.keeper !== "nobody" ? shownPosition(home, person.entity) : undefined;
      if (person && position)
        dots.set([position[0] + east, position[1] + south], (i * home.people.length + person.rank) * 2);
    }
  }
  return dots;
}
