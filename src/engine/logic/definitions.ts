/** Facts that are worked out from others: the author's shorthands, and the built-in ones about space. */
import { lookup, rows } from "../model/ids";
import { inherited } from "../model/kinds";
import { LIMITS } from "../model/limits";
import { errorAt, type Problem } from "../model/problem";
import { distance } from "../space/geometry";
import type { Space } from "../space/space";
import { componentsOf } from "../structures/components";
import { FALSE, type Formula, inputsOf, isFixed, type Predicate, type Term, TRUE, type Way } from "./formula";
import { readCondition, reporting, scopeOf } from "./resolve";
import { domainOf } from "./vocabulary";
import type { Setting, SettingSource, Vocabulary } from "./world";

export function findBuiltIns({ predicates }: Vocabulary, problems: Problem[]): Setting["builtIn"] {
  const builtIn: Setting["builtIn"] = {};
  for (const predicate of predicates) {
    const meaning = predicate.fact.builtIn;
    if (!meaning || predicate.range) continue;
    const report = (message: string): number => problems.push(errorAt(`facts.${predicate.id}.builtIn`, message));

    if (builtIn[meaning]) report(`"${builtIn[meaning].id}" is already the ${meaning} fact.`);
    else if (predicate.domains.length !== (meaning === "sight" ? 1 : 2))
      report(`The ${meaning} fact must have ${meaning === "sight" ? "one role" : "two roles"}.`);
    else if (meaning === "carrying" && predicate.single !== 0) {
      report(`The first role of the ${meaning} fact must be single-valued.`);
    } else builtIn[meaning] = predicate;
  }
  return builtIn;
}

export function buildWays(source: SettingSource, space: Space, vocabulary: Vocabulary, problems: Problem[]): Way[][] {
  for (const [id, { between, door }] of rows(source.passages)) {
    const report = (message: string): number => problems.push(errorAt(`passages.${id}`, message));
    for (const end of between) if (!lookup(source.areas, end)) report(`There is no area called "${end}".`);
    if (door !== undefined && !lookup(source.objects, door)) report(`There is no object called "${door}".`);
  }
  const ways = space.places.map((): Way[] => []);
  for (const [doorway, { sides, position, door }] of space.doorways.entries()) {
    const entity = door === undefined ? undefined : vocabulary.entityById.get(door);
    const text = inherited(source.kinds, entity?.object?.kind, "passable");
    let passable = TRUE;
    if (entity && text !== undefined) {
      const scope = scopeOf(vocabulary, [{ id: "who" }]);
      const names = new Map([...scope.names, ["self", entity.index]]);
      const place = `kinds.${entity.object?.kind}.passable`;
      passable = reporting(problems, place, () => readCondition(text, { ...scope, names })) ?? FALSE;
    }
    const [a, b] = sides;
    const length = distance(space.places[a].centre, position) + distance(position, space.places[b].centre);
    ways[a].push({ from: a, to: b, doorway, length, passable });
    ways[b].push({ from: b, to: a, doorway, length, passable });
  }
  return ways;
}

/** Two things are together when one area has both. A door is in the areas on both its sides, and an area in itself. */
export function together(location: Predicate, space: Space, { entityById }: Vocabulary): Formula {
  const belonging = space.places.map((_, place) => [place]);
  for (const { sides, door } of space.doorways) {
    const entity = door === undefined ? undefined : entityById.get(door);
    if (entity) for (const side of sides) belonging[side].push(entity.index);
  }
  const parts = belonging.map((members, place): Formula => {
    const domain = domainOf(space.places[place].area.label, members);
    const isThere = (term: Term): Formula => ({
      op: "or",
      parts: [
        { op: "is", term, domain },
        { op: "atom", predicate: location, args: [term, place] },
      ],
    });
    return { op: "and", parts: [isThere(~0), isThere(~1)] };
  });
  return { op: "or", parts, byPlace: location };
}

/** A use of a worked-out fact. It is `plain` if the fact can only help, and is not read in arithmetic or by a door. */
interface Use {
  predicate: Predicate;
  isPlain: boolean;
}

/** The worked-out facts that a formula names itself. */
function usesIn(formula: Formula, helps = true): Use[] {
  const within = (parts: Formula[]): Use[] =>
    parts.flatMap((part) => usesIn(part)).map((use) => ({ ...use, isPlain: false }));
  if (formula.op === "atom")
    return formula.predicate.definition ? [{ predicate: formula.predicate, isPlain: helps }] : [];
  if (formula.op === "route") return within(formula.ways.flat().map((way) => way.passable));
  if (formula.op === "compare") return within(inputsOf(formula.left, formula.right).conditions);
  if ("of" in formula) return usesIn(formula.of, helps !== (formula.op === "not"));
  return "parts" in formula ? formula.parts.flatMap((part) => usesIn(part, helps)) : [];
}

function withRecursion(formula: Formula, circle: Set<Predicate>): Formula {
  if (formula.op === "atom") return circle.has(formula.predicate) ? { ...formula, op: "recursion" } : formula;
  if ("of" in formula) return { ...formula, of: withRecursion(formula.of, circle) };
  return "parts" in formula ? { ...formula, parts: formula.parts.map((part) => withRecursion(part, circle)) } : formula;
}

/**
 * Returns the worked-out facts, each after those that it uses from outside its own circle. Those of a circle that has
 * no one meaning are reported and made false.
 */
function inOrderOfUse(predicates: Predicate[], problems: Problem[]): Predicate[] {
  const uses = new Map(predicates.flatMap((each) => (each.definition ? [[each, usesIn(each.definition)]] : [])));
  const usesOf = (predicate: Predicate): Use[] => uses.get(predicate) ?? [];
  const groups = componentsOf(uses.keys(), (user) => usesOf(user).map(({ predicate }) => predicate));
  const depths = new Map<Predicate, number>();
  for (const group of groups) {
    const members = new Set(group);
    const all = group.flatMap((user) => usesOf(user).map((use) => ({ ...use, user })));
    const own = all.filter(({ predicate }) => members.has(predicate));
    const depth = all.reduce((most, { predicate }) => Math.max(most, depths.get(predicate) ?? 0), 0) + 1;
    const twisted = own.find(({ isPlain }) => !isPlain);
    const isSound = !twisted && depth <= LIMITS.nesting;
    if (!isSound) {
      const { id } = twisted?.user ?? group[0];
      const message = twisted
        ? `"${id}" is defined in terms of itself, by way of "${twisted.predicate.id}" ` +
          `under a "not", in arithmetic or at a door. So it could hold just when it does not.`
        : `"${id}" is defined through too long a chain of other facts.`;
      problems.push(errorAt(`facts.${id}`, message));
    }
    for (const member of group) {
      depths.set(member, isSound ? depth : 0);
      member.circle = isSound && own.length > 0 ? group : undefined;
      if (!isSound) member.definition = FALSE;
      else if (member.circle) member.definition = withRecursion(member.definition ?? FALSE, members);
    }
  }
  return groups.flat();
}

/** Once it is known which stored facts change, marks the worked-out facts that do. */
export function noteWhichChange(defined: Predicate[]): void {
  for (const predicate of defined)
    predicate.changes = (predicate.circle ?? [predicate]).some(({ definition = TRUE }) => !isFixed(definition));
}

/** Gives each worked-out fact its definition, and returns them, each after those that it uses. */
export function defineFacts(world: Omit<Setting, "defined">): Predicate[] {
  const { location } = world.builtIn;
  for (const predicate of world.predicates) {
    const { means, builtIn, roles = [] } = predicate.fact;
    if (predicate.range) continue;
    if (builtIn === "together" || builtIn === "route") {
      if (!location) {
        const message = `The ${builtIn} fact needs a location fact to work from.`;
        world.problems.push(errorAt(`facts.${predicate.id}.builtIn`, message));
      }
      if (!location || world.builtIn[builtIn] !== predicate) predicate.definition = FALSE;
      else if (builtIn === "together") predicate.definition = together(location, world.space, world);
      else predicate.definition = { op: "route", who: ~0, to: ~1, location, ways: world.ways };
    } else if (means !== undefined) {
      const read = (): Formula => readCondition(means, scopeOf(world, roles));
      predicate.definition = reporting(world.problems, `facts.${predicate.id}.means`, read) ?? FALSE;
    }
  }
  return inOrderOfUse(world.predicates, world.problems);
}
