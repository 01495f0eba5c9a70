/** Deliberation: which of a person's desires, and of those that the places around them give, call now or next. */
import { holds } from "../../logic/evaluate";
import { allowedBy } from "../../logic/intervals";
import { DAY_MS, HOUR_MS, rateOf } from "../../world/world-state";
import type { Person } from "./person";
import type { Town, Urge } from "./town";

/** A condition cannot be seen coming, so it is tested again after this long. */
const RETEST_MS = 5 * 60_000;

/** In milliseconds. */
export const hoursLast = ({ desire: { hours } }: Urge): number =>
  hours ? Math.round(((hours[1] - hours[0] + 24) % 24 || 24) * HOUR_MS) : Infinity;

/** When the hours that are on at `time` began, or else when they next do. A genius keeps everyone to the same clock. */
export function hoursBegin(urge: Urge, person: Person, genius: number, time: number): number {
  const { hours } = urge.desire;
  if (!hours) return time;
  const first = Math.round(hours[0] * HOUR_MS) + (genius < 0 ? person.shift : 0) - person.home.running.dawn;
  const latest = first + Math.floor((time - first) / DAY_MS) * DAY_MS;
  return time < latest + hoursLast(urge) ? latest : latest + DAY_MS;
}

/** A drive that fills faster than this is heeded that much sooner, so that it does not stand full for long. */
const SLOW_DRIVE_MS = 4 * HOUR_MS;

function slownessOf({ drive }: Urge): number {
  const [least, most] = allowedBy(drive?.range);
  return drive ? Math.min(1, (most - least) / rateOf(drive) / SLOW_DRIVE_MS) : 1;
}

/** The time before which someone does not take up an urge. */
export const restsUntil = ({ home, rank }: Person, { urges }: Town, urge: Urge): number =>
  home.rests[rank * urges.length + urge.index] * 1000;

export class Deliberation {
  /** What `review` found: the strongest urge that calls now and the area that gave it, and when another might. */
  urge: Urge | undefined;
  genius = -1;
  next = Infinity;

  constructor(private readonly town: Town) {}

  /** Keeps it from being taken up before a time. */
  rest(person: Person, urge: Urge, until: number): void {
    person.home.rests[person.rank * this.town.urges.length + urge.index] = Math.ceil(until / 1000);
  }

  /** When its drive will be high enough, if nothing else changes it. */
  private risenAt({ drive, desire: { above = 0 } }: Urge, { home, entity }: Person, now: number): number {
    const { state } = home.running;
    if (!drive) return now;
    if (!drive.domains[0].has.has(entity) || above > (drive.range?.most ?? Infinity)) return Infinity;
    if (rateOf(drive) > 0) return Math.ceil((above - Number(state.stored.read(drive, [entity]))) / rateOf(drive));
    return Number(state.read(drive, [entity])) < above ? Infinity : now;
  }

  /** Everyone's drives start alike, so each first heeds theirs a little late, and no two want the same thing at one instant. */
  stagger(person: Person, ms: number): void {
    const { time } = person.home.running;
    for (const urge of this.town.urgesOf[person.entity]) {
      const due = this.risenAt(urge, person, time);
      if (ms > 0 && due > time && due < Infinity) this.rest(person, urge, due + ms * slownessOf(urge));
    }
  }

  private dueAt(urge: Urge, person: Person, genius: number, now: number): number {
    const { home, entity } = person;
    const { bodies, state } = home.running;
    const { desire, when } = urge;
    let time = Math.max(now, restsUntil(person, this.town, urge), this.risenAt(urge, person, now));
    if (desire.hours && time < Infinity) time = Math.max(time, hoursBegin(urge, person, genius, time));
    if (time > now || !when) return time;
    return holds(when, [entity, genius < 0 ? Math.max(0, bodies.all[entity].area) : genius], state)
      ? now
      : now + RETEST_MS;
  }

  private weigh(urges: Urge[], person: Person, genius: number, level: number, now: number): void {
    const { aims } = person;
    const current = aims.length > 0 ? aims[aims.length - 1].urge : undefined;
    for (const urge of urges) {
      if (current && (!urge.desire.urgent || urge.priority <= current.priority)) continue;
      if (urge.level > level || (urge.who && !urge.who.has.has(person.entity))) continue;
      const due = this.dueAt(urge, person, genius, now);
      if (due > now) this.next = Math.min(this.next, due);
      else if (urge.priority > (this.urge?.priority ?? -Infinity)) {
        this.urge = urge;
        this.genius = genius;
      }
    }
  }

  /** Someone who has an aim hears only of urgent things that matter more. A genius speaks to those who have stopped in its place. */
  review(person: Person, level: number, now: number): void {
    const { urgesOf, world } = this.town;
    this.urge = undefined;
    this.next = Infinity;
    this.weigh(urgesOf[person.entity], person, -1, level, now);
    const { bodies } = person.home.running;
    if (bodies.walkOf(person.entity)?.areas) return;
    for (let area = bodies.all[person.entity].area; area >= 0; area = world.space.places[area].parent)
      if (urgesOf[area].length > 0) this.weigh(urgesOf[area], person, area, level, now);
  }
}
