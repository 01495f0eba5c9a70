/** What daily life has come to, over all the copies of a world. */
import type { Population } from "./population";

export interface Census {
  /** By level, from 0 for those who do not exist at their area's. */
  people: number[];
  /** The sum of each number that daily life keeps, but for drives. */
  totals: Record<string, number>;
}

export function censusOf({ homes, town, work }: Population): Census {
  const people = work.map(() => 0);
  const columns = [...town.layout.columns.values()].filter(({ rate }) => rate === 0);
  const totals = columns.map(() => 0);
  for (const home of homes) {
    const isCoarsest = home.levels.every((level) => level === 1);
    for (const person of home.people)
      if (person) people[person.keeper === "nobody" ? 0 : isCoarsest ? 1 : home.levelAt(person.entity)]++;
    for (const [i, column] of columns.entries())
      for (let cell = column.first; cell < column.first + column.size; cell++) totals[i] += home.amountAt(column, cell);
  }
  return { people, totals: Object.fromEntries(columns.map(({ predicate }, i) => [predicate.id, totals[i]])) };
}
