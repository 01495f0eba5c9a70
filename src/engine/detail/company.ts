/** The agents of a world, and all that they could do beside a story. */
import { constant } from "../logic/arithmetic";
import { type Formula, OPEN } from "../logic/formula";
import { Budget, withinBudget } from "../logic/grounding/budget";

import type { Occurrence, Script } from "../logic/script";
import { domainOf } from "../logic/vocabulary";
import { goalOf, writtenFor } from "../logic/wants";
import type { Entity, World } from "../logic/world";
import { unlessFaulty } from "../model/problem";
import { Ladder } from "./ladder";

export interface Company {
  ladder: Ladder;
  /** By agent: its goals that can ever hold, as literals. */
  goals: Map<number, number[][]>;
}

const MEMORY_BYTES = 2 ** 28;

export const agentsIn = ({ entities }: World): Entity[] => entities.filter(({ object }) => object?.autonomy);

/** Past this many cases of one fact, agents take it to stay as it starts. */
const MOST_CASES = 50_000;

/** For each fact that time or a routine changes, a stand-in event that can make it anything. */
function changesByLife({ predicates, entities, builtIn }: World): Occurrence[] {
  return predicates.flatMap((predicate): Occurrence[] => {
    if (!predicate.isApproximate) return [];
    const { id, range, domains } = predicate;
    const roles = domains.map((all, slot) => {
      const isWalker = predicate === builtIn.location && slot === 0;
      const domain = isWalker
        ? domainOf(
            all.label,
            all.members.filter((each) => entities[each].character),
          )
        : all;
      return { id: String(slot), domain, shared: true };
    });
    if (roles.reduce((cases, { domain }) => cases * domain.members.length, 1) > MOST_CASES) return [];
    const amount = constant(range?.type === "text" ? "…" : 1);
    return [true, false].map((value) => {
      const change = range && { sign: value || range.type === "text" ? ("+=" as const) : ("-=" as const), amount };
      const effects = [{ predicate, args: roles.map((_, slot) => ~slot), value: value || !!range, each: [], change }];
      const operator = {
        id,
        event: { label: id, roles },
        roles,
        needs: [],
        effects,
        doubtful: [],
        restraints: [],
        cost: 1,
        ms: 0,
      };
      return { operator, cast: roles.map(() => OPEN), inserted: false, chosen: [] };
    });
  });
}

function companyFor(world: World, script: Script): Company | string {
  const agents = agentsIn(world);
  const goals = agents.map((agent): Formula[] =>
    (agent.object?.autonomy === "free" ? [] : writtenFor(world, agent, "goals")).flatMap(
      ({ text }) => unlessFaulty(() => goalOf(text, agent, world)) ?? [],
    ),
  );
  const options = {
    subjects: new Set(agents.map(({ index }) => index)),
    script,
    goals: goals.flat(),
    others: changesByLife(world),
  };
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
