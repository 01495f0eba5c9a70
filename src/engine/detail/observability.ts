/** How well an observer can make out each area, and the level of detail that follows. Level 1 is the coarsest. */
import type { Project } from "../model/project";
import type { DetailSettings, Marker, Observer, Occluder } from "../model/viewing";
import {
  between,
  boundsOf,
  contains,
  distance,
  distanceToBounds,
  distanceToEdge,
  radians,
  type Segment,
} from "../space/geometry";
import { canSee, type Eye } from "../space/sight";
import type { Place, Space } from "../space/space";

const DEFAULTS: DetailSettings = {
  thresholds: [0.25, 0.6],
  proximityWeight: 0.6,
  hysteresis: 0.03,
  range: 24,
  fieldOfView: 110,
  dwell: 1,
  foresight: 0.05,
  pins: {},
  graded: false,
  storyLevel: 1,
  spare: 0,
};

export const detailOf = ({ detail }: Pick<Project, "detail">): DetailSettings => ({ ...DEFAULTS, ...detail });

export const topLevel = ({ thresholds }: DetailSettings): number => thresholds.length + 1;

/** All that decides the levels, besides the world. Any of it may change while the world runs. */
export interface Viewing {
  observers: Observer[];
  occluders?: Occluder[];
  markers?: Marker[];
  settings: DetailSettings;
}

/** One who looks north from where a generated map begins, or else from the area nearest to the middle of the world. */
function usualObserver({ places }: Space): Observer {
  const first = places.find(({ area }) => area.tile?.entered === 1);
  if (first) return { position: first.centre, heading: 180 };
  const { min, max } = boundsOf(places.flatMap(({ area }) => area.outline));
  const middle = between(min, max, 0.5);
  const centres = places.map(({ centre }) => centre).sort((a, b) => distance(a, middle) - distance(b, middle));
  return { position: centres.at(0) ?? middle, heading: 180 };
}

export function viewingOf(
  project: Pick<Project, "detail" | "observers" | "occluders" | "markers">,
  space: Space,
): Required<Viewing> {
  const { observers = [], occluders = [], markers = [] } = project;
  return {
    observers: observers.length > 0 ? observers : [usualObserver(space)],
    occluders,
    markers,
    settings: detailOf(project),
  };
}

export function eyeOf({ position, heading }: Observer, { fieldOfView, range }: DetailSettings): Eye {
  return { position, heading: radians(heading), fieldOfView: radians(fieldOfView), range };
}

export interface Observability {
  /** 1 inside the area, falling to 0 at the range. */
  proximity: number;
  /** The share of its floor that is in view and not hidden. An area counts as wholly visible from inside. */
  visibility: number;
  total: number;
}

export const UNSEEN: Observability = { proximity: 0, visibility: 0, total: 0 };
const ENTERED: Observability = { proximity: 1, visibility: 1, total: 1 };

/** Without `occluders`, no rays are cast, and nothing counts as visible from outside. */
export function observe(
  place: Place,
  eye: Eye,
  occluders: Segment[] | undefined,
  { proximityWeight }: DetailSettings,
): Observability {
  const { outline } = place.area;
  const gap = distanceToBounds(place.bounds, eye.position);
  if (gap >= eye.range) return UNSEEN;
  if (gap === 0 && contains(outline, eye.position)) return ENTERED;
  const proximity = Math.max(0, 1 - (place.isBox ? gap : distanceToEdge(outline, eye.position)) / eye.range);
  const seen = occluders && proximity > 0 ? place.samples.filter((point) => canSee(eye, point, occluders)).length : 0;
  const visibility = seen / Math.max(1, place.samples.length);
  return { proximity, visibility, total: proximityWeight * proximity + (1 - proximityWeight) * visibility };
}

let sorted: { given: number[]; thresholds: number[] } | undefined;

/** A level is gained at its threshold, and lost only a little below it, so that it does not flicker. */
export function levelFor(total: number, current: number, { thresholds: given, hysteresis }: DetailSettings): number {
  if (sorted?.given !== given) sorted = { given, thresholds: given.toSorted((a, b) => a - b) };
  const { thresholds } = sorted;
  let level = 1;
  for (let i = 0; i < thresholds.length; i++) if (total >= thresholds[i] - (current > i + 1 ? hysteresis : 0)) level++;
  return level;
}
