/** How well an observer can make out each area, and the level of detail that follows. Level 1 is the coarsest. */
import type { DetailSettings, Observer, Occluder, Project } from "../model/project";
import { between, boundsOf, contains, distance, distanceToEdge, radians, type Segment } from "../space/geometry";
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
};

export const detailOf = ({ detail }: Pick<Project, "detail">): DetailSettings => ({ ...DEFAULTS, ...detail });

export const topLevel = ({ thresholds }: DetailSettings): number => thresholds.length + 1;

/** All that decides the levels, besides the world. Any of it may change while the world runs. */
export interface Viewing {
  observers: Observer[];
  occluders?: Occluder[];
  settings: DetailSettings;
}

/** One who looks north from the area nearest to the middle of the world. */
function usualObserver({ places }: Space): Observer {
  const { min, max } = boundsOf(places.flatMap(({ area }) => area.outline));
  const middle = between(min, max, 0.5);
  const centres = places.map(({ centre }) => centre).sort((a, b) => distance(a, middle) - distance(b, middle));
  return { position: centres.at(0) ?? middle, heading: 180 };
}

export function viewingOf(
  project: Pick<Project, "detail" | "observers" | "occluders">,
  space: Space,
): Required<Viewing> {
  const { observers = [], occluders = [] } = project;
  return {
    observers: observers.length > 0 ? observers : [usualObserver(space)],
    occluders,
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

export function observe(
  place: Place,
  eye: Eye,
  occluders: Segment[],
  { proximityWeight }: DetailSettings,
): Observability {
  const { outline } = place.area;
  if (contains(outline, eye.position)) return { proximity: 1, visibility: 1, total: 1 };
  const proximity = Math.max(0, 1 - distanceToEdge(outline, eye.position) / eye.range);
  const seen = proximity === 0 ? 0 : place.samples.filter((point) => canSee(eye, point, occluders)).length;
  const visibility = seen / Math.max(1, place.samples.length);
  return { proximity, visibility, total: proximityWeight * proximity + (1 - proximityWeight) * visibility };
}

/** A level is gained at its threshold, and lost only a little below it, so that it does not flicker. */
export function levelFor(total: number, current: number, { thresholds, hysteresis }: DetailSettings): number {
  const reached = thresholds
    .toSorted((a, b) => a - b)
    .filter((threshold, i) => total >= threshold - (current > i + 1 ? hysteresis : 0));
  return reached.length + 1;
}
