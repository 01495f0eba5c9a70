/** Deliberation: which of a person's desires, and of those that the places around them give, call now or next. */
import { DAY_MS, HOUR_MS } from "./layout";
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
  const first = Math.round(hours[0] * HOUR_MS) + (genius < 0 ? person.shift : 0) - person.home.dawn;
  const latest = first + Math.floor((time - first) / DAY_MS) * DAY_MS;
  return time < latest + hoursLast(urge) ? latest : latest + DAY_MS;
}

export class Deliberation {
  /** What `review` found: the strongest urge that calls now and the area that gave it, and when another might. */
  urge: Urge | undefined;
  genius = -1;
  next = Infinity;
  private readonly env = [0, 0];

  constructor(private readonly town: Town) {}

  /** Keeps it from being taken up before a time. */
  rest(person: Person, urge: Urge, until: number): void {
    person.home.rests[person.rank * this.town.urges.length + urge.index] = Math.ceil(until / 1000);
  }

  private dueAt(urge: Urge, person: Person, genius: number, now: number): number {
    const { env } = this;
    const { home } = person;
    const { drive, desire, when } = urge;
    let time = Math.max(now, home.rests[person.rank * this.town.urges.length + urge.index] * 1000);
    env[0] = person.entity;
    env[1] = genius < 0 ? Math.max(0, home.places[person.entity]) : genius;
    if (drive) {
      const { rate, most } = drive.column;
      const cell = drive.at(env);
      const { above = 0 } = desire;
      if (cell < 0 || above > most) return Infinity;
      if (rate > 0) time = Math.max(time, Math.ceil((above - home.amounts[cell]) / rate));
      else if (home.amountAt(drive.column, cell) < above) return Infinity;
    }
    if (desire.hours) time = Math.max(time, hoursBegin(urge, person, genius, time));
    return time === now && when && !when(home, env) ? now + RETEST_MS : time;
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
    if (person.tripAt(now)) return;
    for (let area = person.home.places[person.entity]; area >= 0; area = world.space.places[area].parent)
      if (urgesOf[area].length > 0) this.weigh(urgesOf[area], person, area, level, now);
  }
}
