import type { Predicate } from "./formula";

const sense = (id: string): Predicate => ({
  index: -1,
  id,
  fact: { sentence: id },
  domains: [],
  single: -1,
  changes: true,
  range: { type: "number", step: 1, initial: 0 },
});

/** What a suitability reads besides facts. They are values that only a running world has. */
export const SENSES = { hour: sense("hour"), chance: sense("chance"), distance: sense("distance") };
