/** Chooses what to ground: the author's events, and the events that could help them. */
import { doerIn } from "../../model/roles";
import { cached, getOrAdd } from "../../structures/cached";
import { truthOf } from "../beliefs";
import {
  canMake,
  conjuncts,
  dependingOn,
  type Domain,
  eachStoredFact,
  type Formula,
  OPEN,
  type Predicate,
} from "../formula";
import { isPlayersDeed } from "../player";
import { busyIn, invariantsOf, type Occurrence, restraintsOn, type Script } from "../script";
import type { Operator, Restraint, World } from "../world";
import type { Pattern } from "./explore";

export interface StoryPattern extends Pattern {
  /** Rules that add to its cost. Those that forbid are among its needs. */
  reluctances: Restraint[];
}

export interface Patterns {
  insertable: StoryPattern[];
  /** By beat. */
  authored: StoryPattern[][];
}

export interface Scope {
  /** The only entities that the planner may choose. Everyone, if absent. */
  cast?: Set<number>;
  /** The planner may not choose an event, or go against a rule, that costs more than this. */
  mostCost?: number;
  /**
   * The planner goes against no rule at any cost, and inserted events take things only from whoever has them at the
   * start or is given them by the author.
   */
  isPlain?: boolean;
  /** Events that the planner may not insert. */
  without?: Set<string>;
  /** The planner may not give the player anything to do. */
  isAlone?: boolean;
  /** The planner may give the player any part, for finding whether leaving them alone is what stands in the way. */
  castsPlayer?: boolean;
  /** Only a story is wanted of it, so it need list nothing where there is plainly none. */
  isForSearch?: boolean;
  /** Rules to leave out, for finding which of them stand in the way. */
  waived?: Set<string>;
  /** The events that may be inserted, whether or not they help the script, and the only entities that may do them. */
  operators?: Operator[];
  doers?: Set<number>;
}

/** The stored facts that bear on an operator, each as `predicate * 2`, plus 1 if it is wanted true. */
const wantsOf = cached((operator: Operator): Set<number> => {
  const wants = new Set<number>();
  const deciding = operator.effects.flatMap(({ when, predicate, change }): Formula[] => {
    if (change) return [...(when ? [when] : []), dependingOn(change.amount)];
    return when ? [when, { op: "atom", predicate, args: [] }] : [];
  });
  const unwanted = [...operator.restraints.map(({ when }) => when), ...deciding].map((of): Formula => ({
    op: "not",
    of,
  }));
  eachStoredFact({ op: "and", parts: [...operator.needs, ...deciding, ...unwanted] }, ({ index }, value) =>
    wants.add(index * 2 + Number(value)),
  );
  return wants;
});

/** The events that can make true something that the script needs, or that such an event needs, and so on. */
export function usefulOperators(world: World, script: Script, operators: Operator[]): Operator[] {
  const wanted = new Set<number>();
  const want = (predicate: Predicate, value: boolean): unknown => wanted.add(predicate.index * 2 + Number(value));
  function serve(operator: Operator): void {
    for (const each of wantsOf(operator)) wanted.add(each);
  }
  const helps = ({ effects }: Operator): boolean =>
    effects.some((effect) => {
      const { index, single } = truthOf(effect.predicate);
      if (wanted.has(index * 2 + 1) && canMake(effect, true)) return true;
      return wanted.has(index * 2) && (single >= 0 || canMake(effect, false));
    });

  for (const { formula } of invariantsOf(world, script)) eachStoredFact(formula, want);
  for (const { until } of script.beats) if (until) eachStoredFact(until, want);
  new Set(script.beats.flatMap((beat) => beat.events.map((event) => event.operator))).forEach(serve);
  // Whether simultaneous events depend on their order may turn on a value that they change, as with `x = 5` and `x += y`.
  for (const { events } of script.beats)
    for (const { predicate, change } of events.length > 1 ? events.flatMap(({ operator }) => operator.effects) : [])
      if (change) [true, false].forEach((value) => want(predicate, value));
  const useful = new Set<Operator>();
  for (let known = -1; known < useful.size;) {
    known = useful.size;
    for (const operator of operators) {
      if (useful.has(operator) || !helps(operator)) continue;
      useful.add(operator);
      serve(operator);
    }
  }
  return operators.filter((operator) => useful.has(operator));
}

export const allowedIn = ({ operators }: World, { mostCost = Infinity, without }: Scope): Operator[] =>
  [...operators.values()].filter(({ id, cost }) => cost <= mostCost && !without?.has(id));

export function patternsFor(
  world: World,
  script: Script,
  { cast, waived, without, operators, doers, isAlone, castsPlayer, isPlain = false, mostCost = Infinity }: Scope,
): Patterns {
  const narrowed = new Map<Domain, Set<number>>();
  function candidatesIn(domain: Domain): Set<number> {
    if (!cast) return domain.has;
    return getOrAdd(narrowed, domain, () => new Set(domain.members.filter((entity) => cast.has(entity))));
  }

  const isBan = ({ cost }: Restraint): boolean => cost === undefined || cost > mostCost || isPlain;

  const { player = OPEN } = world;
  const leadsPlayer = script.beats.some(({ events }) => events.some((event) => isPlayersDeed(world, event)));
  /** The player is cast only where nobody else could be, and is sent somewhere only by a story that has deeds for them. */
  function mayCastPlayer({ roles, event }: Operator, slot: number): boolean {
    const isDoer = slot === doerIn(roles);
    const isOnly = roles[slot].domain.members.length === 1;
    return isDoer ? !isAlone && (isOnly || (leadsPlayer && event.move === true)) : isOnly;
  }

  function patternOf(occurrence: Occurrence, booked: number[]): StoryPattern {
    const { operator } = occurrence;
    const restraints = restraintsOn(occurrence, script).filter(({ rule }) => !waived?.has(rule));
    const bans = restraints.filter(isBan).flatMap(({ when }) => negationOf(when));
    const candidates = operator.roles.map(({ domain, shared }, slot) => {
      const given = occurrence.cast[slot];
      if (given !== OPEN) return new Set(domain.has.has(given) ? [given] : []);
      const isForDoers = doers && occurrence.inserted && !operator.event.happens && slot === doerIn(operator.roles);
      const all = isForDoers ? new Set(domain.members.filter((entity) => doers.has(entity))) : candidatesIn(domain);
      const barred = [
        ...(shared ? [] : booked),
        ...(all.has(player) && !castsPlayer && !mayCastPlayer(operator, slot) ? [player] : []),
      ];
      return barred.length === 0 ? all : new Set([...all].filter((entity) => !barred.includes(entity)));
    });
    const reluctances = restraints.filter((restraint) => !isBan(restraint));
    return { operator, candidates, needs: [...operator.needs, ...bans], reluctances, instances: [], firstHand: false };
  }

  const allowed = operators ?? usefulOperators(world, script, allowedIn(world, { mostCost, without }));
  return {
    insertable: allowed.map((operator) => ({
      ...patternOf({ operator, cast: operator.roles.map(() => OPEN), inserted: true, chosen: [] }, []),
      firstHand: isPlain,
    })),
    authored: script.beats.map(({ events }) =>
      events.map((event) => patternOf(event, events.filter((other) => other !== event).flatMap(busyIn))),
    ),
  };
}

/** The negation as separate needs where it can be split, so that each narrows the join on its own. */
function negationOf(formula: Formula): Formula[] {
  if (formula.op === "not") return conjuncts(formula.of);
  return formula.op === "or" ? formula.parts.flatMap(negationOf) : [{ op: "not", of: formula }];
}
