/** What routines have come to, over all the copies of a world. */
import type { Point } from "../../model/project";
import { rateOf } from "../../world/world-state";
import type { Population } from "./population";
import type { Routines } from "./routines";
import { sizeOf } from "./town";

export interface Census {
  /** By level, from 0 for those who do not exist at their area's. */
  people: number[];
  /** The sum of each number that routines have to do with, but for drives. */
  totals: Record<string, number>;
}

export function censusOf({ homes, town, work }: Population): Census {
  const people = work.map(() => 0);
  const numbers = town.numbers.filter((each) => rateOf(each) === 0);
  const totals = numbers.map(() => 0);
  for (const { running, people: own } of homes) {
    const { levels, state } = running;
    const isCoarsest = levels.every((level) => level === 1);
    for (const { keeper, entity } of own) people[keeper === "nobody" ? 0 : isCoarsest ? 1 : running.levelAt(entity)]++;
    for (const [i, number] of numbers.entries()) {
      const initial = Number(number.range?.initial);
      totals[i] += initial * sizeOf(number);
      for (const args of state.rows(number)) totals[i] += Number(state.read(number, args)) - initial;
    }
  }
  return { people, totals: Object.fromEntries(numbers.map(({ id }, i) => [id, totals[i]])) };
}

/** East and south on the whole map, for each person of some copies in turn. NaN for those who are not there. */
export function dotsOf({ town }: Population, homes: Routines[], offsetOf: (copy: number) => Point): Float32Array {
  const count = town.people.length;
  const dots = new Float32Array(homes.length * count * 2).fill(NaN);
  for (const [i, { running, people }] of homes.entries()) {
    const [east, south] = offsetOf(running.copy);
    for (const { keeper, entity, rank } of people) {
      const position = keeper === "nobody" ? undefined : running.shownAt(entity);
      if (position) dots.set([position[0] + east, position[1] + south], (i * count + rank) * 2);
    }
  }
  return dots;
}
