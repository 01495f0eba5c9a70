/**
 * Extras are what make a story world hard, and most are interchangeable: fifteen customers can do what two can.
 * This picks a few of each look-alike sort. It is only a guess, so a story is never called impossible on its word.
 */
import { type Formula, OPEN } from "../logic/formula";
import type { Script } from "../logic/script";
import type { State } from "../logic/state";
import type { Entity, World } from "../logic/world";

interface Tie {
  fact: number;
  args: number[];
}

function eachConstant(formula: Formula, visit: (entity: number) => void): void {
  if ("of" in formula) return eachConstant(formula.of, visit);
  if ("parts" in formula) return formula.parts.forEach((part) => eachConstant(part, visit));
  const terms = formula.op === "atom" ? formula.args : formula.op === "equal" ? [formula.left, formula.right] : [];
  for (const term of terms) if (term >= 0) visit(term);
}

/** Those whom the author named in the story. */
export function namedIn(script: Script): Set<number> {
  const named = new Set<number>();
  for (const { events, until } of script.beats) {
    for (const { cast } of events) for (const entity of cast) if (entity >= 0) named.add(entity);
    if (until) eachConstant(until, (entity) => named.add(entity));
  }
  return named;
}

/** Those who are like nobody else, whatever their facts: places, doors, and whoever a condition or a card names. */
function singledOut(world: World, script: Script): Set<number> {
  const unique = namedIn(script);
  const add = (entity: number): unknown => unique.add(entity);
  world.space.places.forEach((_, area) => add(area));
  for (const { door } of world.space.doorways) add(world.entityById.get(door ?? "")?.index ?? 0);
  for (const { definition } of world.predicates) if (definition) eachConstant(definition, add);
  for (const { formula } of world.invariants) eachConstant(formula, add);
  for (const { needs, effects, restraints } of world.operators.values()) {
    for (const formula of [...needs, ...restraints.map(({ when }) => when)]) eachConstant(formula, add);
    for (const { args } of effects) args.filter((term) => term >= 0).forEach(add);
  }
  return unique;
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

/** How many like this entity the open slots could use: things may be used up, but characters can come back. */
function slotsFor({ index, character }: Entity, { beats }: Script): number {
  const counts = beats.map(
    ({ events }) =>
      events.flatMap(({ operator, cast }) =>
        operator.roles.filter(({ domain }, slot) => cast[slot] === OPEN && domain.has.has(index)),
      ).length,
  );
  return counts.reduce((most, count) => (character ? Math.max(most, count) : most + count), 0);
}

/** `each` of every sort, or as many as the open slots could use, with whatever belongs to the characters among them. */
export function likelyCast(world: World, script: Script, start: State, each: number): Set<number> {
  const ties = world.entities.map((): Tie[] => []);
  for (const predicate of world.predicates) {
    for (const args of start.rows(predicate))
      for (const entity of args) ties[entity].push({ fact: predicate.index, args });
  }
  const cast = singledOut(world, script);
  const sorts = sortsOf(world, ties, cast);
  const taken = new Map<number, number>();
  const isFull = new Set<number>();
  const isLeftOut = (entity: number): boolean => world.entities[entity].character && !cast.has(entity);
  for (const wantsCharacters of [true, false]) {
    for (const entity of world.entities) {
      const { index, character } = entity;
      const count = taken.get(sorts[index]) ?? 0;
      if (character !== wantsCharacters || cast.has(index) || isFull.has(sorts[index])) continue;
      if (count >= each && count >= slotsFor(entity, script)) {
        isFull.add(sorts[index]);
        continue;
      }
      const owners = character
        ? []
        : ties[index].flatMap(({ args }) => args.filter((arg) => world.entities[arg].character));
      if (owners.length > 0 && owners.every(isLeftOut)) continue;
      taken.set(sorts[index], count + 1);
      cast.add(index);
    }
  }
  return cast;
}
