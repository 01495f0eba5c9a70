import type { Id, Table } from "./ids";
import type { Fact, Meaning } from "./project";

/** The fact that has a built-in meaning, if any has. */
export const factMeaning = (facts: Table<Fact>, meaning: Meaning): Id | undefined =>
  Object.keys(facts).find((id) => facts[id].builtIn === meaning);
