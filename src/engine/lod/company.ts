/** The agents of a world, and all that they could do beside a story. */
import type { Formula } from "../logic/formula";
import { Budget, withinBudget } from "../logic/grounding/budget";
import { readCondition, reporting, scopeOf } from "../logic/resolve";
import type { Script } from "../logic/script";
import type { Entity, World } from "../logic/world";
import { Ladder } from "./ladder";

export interface Company {
  ladder: Ladder;
  /** By agent: its goals that can ever hold, as literals. */
  goals: Map<number, number[][]>;
}

const MEMORY_BYTES = 2 ** 28;

export const agentsIn = ({ entities }: World): Entity[] => entities.filter(({ object }) => object?.autonomy);

function companyFor(world: World, script: Script): Company | string {
  const agents = agentsIn(world);
  const goals = agents.map(({ object }): Formula[] =>
    (object?.autonomy === "free" ? [] : (object?.goals ?? [])).flatMap(
      (text) => reporting([], "", () => readCondition(text, scopeOf(world, []))) ?? [],
    ),
  );
  const options = { subjects: new Set(agents.map(({ index }) => index)), script, goals: goals.flat() };
  return withinBudget<Company | string>(
    () => {
      const ladder = new Ladder(world, new Budget({ memoryBytes: MEMORY_BYTES }), options);
      const left = [...ladder.goals];
      const own = goals.map(({ length }) => left.splice(0, length).filter((goal) => goal !== undefined));
      return { ladder, goals: new Map(agents.map(({ index }, i) => [index, own[i]])) };
    },
    (reason) => reason,
  );
}

const known = new WeakMap<Script, { world: World; company: Company | string }>();

/** Or else why it is too large to work out. It is kept, since going back in time begins the simulation anew. */
export function companyOf(world: World, script: Script): Company | string {
  const last = known.get(script);
  const company = last?.world === world ? last.company : companyFor(world, script);
  known.set(script, { world, company });
  return company;
}
