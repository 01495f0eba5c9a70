/** What a hypertext's variable for a fact, a value or a belief is called, and what it is said to mean. */
import { describeLiteral, describeValue } from "../../engine/logic/describe";
import type { Atom } from "../../engine/logic/formula";
import { isTally } from "../../engine/logic/tallies";
import type { World } from "../../engine/logic/world";
import { lookup } from "../../engine/model/ids";
import type { Variable } from "./expressions";

const COUNTED: Record<string, string> = { said: "said", told: "told", age: "age of", caller: "caller of" };

/** Such as "visits to Hub", since its key is made of ids. */
function wordsForTally({ tallies }: World, number: number): string {
  const [, ...sorts] = tallies.keyOf(number).split(".");
  const [, about = ""] = /“(.*)”/.exec(tallies.meaningOf(number)) ?? [];
  const sort = sorts.length === 0 ? "visits to" : (lookup(COUNTED, sorts[sorts.length - 1]) ?? "chose");
  return [sort, ...about.split(" ").slice(0, 4)].join(" ");
}

export function variableFor(world: World, { predicate, args }: Atom, start: Variable["start"]): Variable {
  if (predicate.believed) {
    const { id, label } = world.entities[args[0]];
    const { words, meaning } = variableFor(world, { predicate: predicate.believed, args: args.slice(1) }, start);
    return { op: "variable", words: `${id} believes ${words}`, meaning: `${label} believes that ${meaning}`, start };
  }
  if (isTally(predicate))
    return { op: "variable", words: wordsForTally(world, args[0]), meaning: world.tallies.meaningOf(args[0]), start };
  const words = [predicate.id, ...args.map((entity) => world.entities[entity].id)].join(" ");
  const meaning = predicate.range
    ? describeValue(world, { predicate, args }, [], "…")
    : describeLiteral(world, { predicate, args, value: true });
  return { op: "variable", words, meaning, start };
}
