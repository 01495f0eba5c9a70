/**
 * Extras are what make a story world hard, and most are interchangeable: fifteen customers can do what two can.
 * This picks a few of each look-alike sort. It is only a guess, so a story is never called impossible on its word.
 */
import { dependingOn, type Domain, type Formula, inputsOf, OPEN } from "../logic/formula";
import type { Script } from "../logic/script";
import type { State } from "../logic/state";
import { isTally } from "../logic/tallies";
import { holderOf } from "../logic/whereabouts";
import type { World } from "../logic/world";

interface Tie {
  fact: string;
  args: number[];
}

export function eachConstant(formula: Formula, visit: (entity: number) => void): void {
  if ("of" in formula) return eachConstant(formula.of, visit);
  if ("parts" in formula) return formula.parts.forEach((part) => eachConstant(part, visit));
  if (formula.op === "compare") {
    const { values, conditions } = inputsOf(formula.left, formula.right);
    for (const { predicate, args } of values)
      if (!isTally(predicate)) eachConstant({ op: "atom", predicate, args }, visit);
    return conditions.forEach((condition) => eachConstant(condition, visit));
  }
  const terms = "args" in formula ? formula.args : formula.op === "equal" ? [formula.left, formula.right] : [];
  for (const term of terms) if (term >= 0) visit(term);
}

/** Those whom the author named in the story. */
function namedIn(script: Script): Set<number> {
  const named = new Set<number>();
  for (const { events, until } of script.beats) {
    for (const { cast } of events) for (const entity of cast) if (entity >= 0) named.add(entity);
    if (until) eachConstant(until, (entity) => named.add(entity));
  }
  return named;
}

/** Those who are like nobody else, whatever their facts: places, doors, and whoever the world's own conditions name. */
function singledOut(world: World): Set<number> {
  const unique = new Set<number>();
  const add = (entity: number): unknown => unique.add(entity);
  world.space.places.forEach((_, area) => add(area));
  add(world.player ?? OPEN);
  for (const { door = "" } of world.space.doorways) add(world.entityById.get(door)?.index ?? OPEN);
  for (const { definition } of world.predicates) if (definition) eachConstant(definition, add);
  for (const { formula } of world.invariants) eachConstant(formula, add);
  for (const { amount } of new Set([...world.wants.values()].flat())) eachConstant(dependingOn(amount), add);
  for (const { args } of [...world.mistakes, ...world.secrets.flatMap(({ cover }) => cover)]) args.forEach(add);
  for (const { knownBy } of world.secrets) knownBy.forEach(add);
  for (const who of world.wants.keys()) if (world.entities[who].object?.goals) add(who);
  for (const { needs, effects, restraints } of world.operators.values()) {
    for (const formula of [...needs, ...restraints.map(({ when }) => when)]) eachConstant(formula, add);
    for (const { args, change } of effects) {
      args.filter((term) => term >= 0).forEach(add);
      if (change) eachConstant(dependingOn(change.amount), add);
    }
  }
  unique.delete(OPEN);
  return unique;
}

/** Beyond this many, they are a town and not a watch. */
const MOST_SENTRIES = 50;

/** Those whom a need asks about all together, as in "no guard who is posted here is awake". One of them cannot stand for the rest. */
function sentriesIn({ operators }: World, start: State): number[] {
  const sentries = new Set<number>();
  const seen = new Set<Formula>();
  function visit(formula: Formula, asked: number[]): void {
    if (seen.has(formula)) return;
    seen.add(formula);
    if ("of" in formula)
      visit(formula.of, "domain" in formula && formula.domain.character ? [...asked, ~formula.slot] : asked);
    else if ("parts" in formula) for (const part of formula.parts) visit(part, asked);
    if (formula.op !== "atom") return;
    const { predicate, args } = formula;
    const at = args.findIndex((term) => asked.includes(term));
    if (predicate.definition) visit(predicate.definition, []);
    else if (at >= 0 && !predicate.changes) for (const row of start.rows(predicate)) sentries.add(row[at]);
  }
  for (const { needs } of operators.values()) for (const need of needs) visit(need, []);
  return sentries.size > MOST_SENTRIES ? [] : [...sentries];
}

/** Numbers the entities so that those of one kind, with like facts about like partners, get the same number. */
function sortsOf(world: World, ties: Tie[][], unique: Set<number>): number[] {
  function number(keys: string[]): number[] {
    const numbers = new Map<string, number>();
    return keys.map((key) => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1);
  }
  let sorts = number(world.entities.map(({ index, object }) => (unique.has(index) ? `#${index}` : `${object?.kind}`)));
  for (let round = 0; round < 2; round++) {
    const known = sorts;
    const describe = ({ fact, args }: Tie, self: number): string =>
      `${fact}(${args.map((arg) => (arg === self ? "" : known[arg]))})`;
    const describeAll = (self: number): string =>
      [...new Set(ties[self].map((tie) => describe(tie, self)))].sort().join();
    sorts = number(known.map((sort, self) => (unique.has(self) ? `${sort}` : `${sort} ${describeAll(self)}`)));
  }
  return sorts;
}

/** How many of each kind the author's slots could use: things may be used up, but characters can come back. */
function demandIn({ beats }: Script): Map<Domain, number> {
  const demand = new Map<Domain, number>();
  for (const { events } of beats) {
    const domains = events.flatMap(({ operator }) =>
      operator.roles.flatMap(({ domain, shared }) => (shared ? [] : [domain])),
    );
    for (const domain of new Set(domains)) {
      const known = demand.get(domain) ?? 0;
      const count = domains.filter((other) => other === domain).length;
      demand.set(domain, domain.character ? Math.max(known, count) : known + count);
    }
  }
  const isOpen = (domain: Domain): boolean =>
    beats.some(({ events }) =>
      events.some(({ operator, cast }) =>
        operator.roles.some((role, slot) => role.domain === domain && cast[slot] === OPEN),
      ),
    );
  return new Map([...demand].filter(([domain]) => isOpen(domain)));
}

/** Those whom the story names and whoever carries them, `each` of every sort, what belongs to those characters, and enough for the open slots. */
export function likelyCast(world: World, script: Script, start: State, each: number): Set<number> {
  const { entities } = world;
  const ties = entities.map((): Tie[] => []);
  for (const predicate of world.predicateById.values()) {
    for (const args of start.rows(predicate)) {
      const fact = predicate.range ? `${predicate.index}=${start.read(predicate, args)}` : `${predicate.index}`;
      for (const entity of args) ties[entity].push({ fact, args });
    }
  }
  const unique = singledOut(world);
  const sorts = sortsOf(world, ties, unique);
  const cast = new Set<number>();
  const taken = new Map<number, number>();
  function take(entity: number): void {
    if (!cast.has(entity)) taken.set(sorts[entity], (taken.get(sorts[entity]) ?? 0) + 1);
    cast.add(entity);
  }
  const isWanted = (entity: number): boolean => (taken.get(sorts[entity]) ?? 0) < each;

  const named = [...namedIn(script)];
  const carriers = named.flatMap((thing) => holderOf(world, start, thing) ?? []);
  [...unique, ...named, ...carriers, ...sentriesIn(world, start)].forEach(take);
  for (const { index, character } of entities) if (character && isWanted(index)) take(index);
  for (const { index, character } of entities) {
    const owners = character ? [] : ties[index].flatMap(({ args }) => args.filter((arg) => entities[arg].character));
    const isAtHand = owners.length === 0 || owners.some((owner) => cast.has(owner));
    if (!character && isAtHand && isWanted(index)) take(index);
  }
  for (const [{ members }, count] of demandIn(script)) {
    const missing = count - members.filter((member) => cast.has(member)).length;
    members
      .filter((member) => !cast.has(member))
      .slice(0, Math.max(0, missing))
      .forEach(take);
  }
  return cast;
}
