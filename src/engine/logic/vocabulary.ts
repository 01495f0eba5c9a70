import { rangeOf } from "../model/facts";
import { type Id, lookup, rows } from "../model/ids";
import { ancestry, inherited } from "../model/kinds";
import { errorAt, type Problem } from "../model/problem";
import type { Area, Fact, WorldObject } from "../model/project";
import { changedIds } from "../model/tables";
import { getOrAdd } from "../structures/cached";
import { isInEnglish } from "../writing/agreement";
import type { Domain, Predicate } from "./formula";
import { reporting, resolveKind } from "./resolve";
import { Tallies } from "./tallies";
import type { Entity, Setting, SettingSource, Vocabulary } from "./world";

export function domainOf(label: string, members: number[], character = false): Domain {
  return { label, character, members, has: new Set(members) };
}

function checkKinds({ kinds }: SettingSource, problems: Problem[]): void {
  for (const [id, kind] of rows(kinds)) {
    const report = (message: string): number => problems.push(errorAt(`kinds.${id}.parents`, message));
    for (const parent of kind.parents ?? []) {
      if (!lookup(kinds, parent)) report(`There is no kind called "${parent}".`);
      else if (ancestry(kinds, parent).includes(id)) report(`"${id}" inherits from itself, through "${parent}".`);
    }
  }
}

function addEntities(source: SettingSource, vocabulary: Vocabulary, problems: Problem[]): void {
  const lineages = new Map<Id | undefined, Domain[]>();
  function add(table: string, id: Id, label: string, kind?: Id, area?: Area, object?: WorldObject): void {
    if (vocabulary.entityById.has(id)) {
      problems.push(errorAt(`${table}.${id}`, `An area is already called "${id}".`));
      return;
    }
    const own = vocabulary.domainById.get(kind ?? "");
    if (!own) reporting(problems, `${table}.${id}.kind`, () => resolveKind(kind, vocabulary));
    const entity: Entity = {
      index: vocabulary.entities.length,
      id,
      label,
      character: own?.character ?? false,
      area,
      object,
    };
    vocabulary.entities.push(entity);
    vocabulary.entityById.set(id, entity);
    const lineage = getOrAdd(lineages, kind, () => [
      vocabulary.everything,
      ...ancestry(source.kinds, kind).map((each) => resolveKind(each, vocabulary)),
    ]);
    for (const domain of lineage) {
      domain.members.push(entity.index);
      domain.has.add(entity.index);
    }
  }
  for (const [id, area] of rows(source.areas)) add("areas", id, area.label, area.kind, area);
  for (const [id, object] of rows(source.objects)) add("objects", id, object.label, object.kind, undefined, object);
}

function faultInValue({ counter, text }: Fact): string | undefined {
  if (counter && text) return "It is a number or a text, and cannot be both.";
  const { least = -Infinity, most = Infinity, initial } = counter ?? {};
  if (most <= least) return "Its most must be above its least.";
  return initial !== undefined && (initial < least || initial > most) ? "It must start within its range." : undefined;
}

function predicateOf(id: Id, fact: Fact, vocabulary: Vocabulary, problems: Problem[]): Predicate {
  const roles = fact.roles ?? [];
  const domains = roles.map(
    (role, i) =>
      reporting(problems, `facts.${id}.roles[${i}]`, () => resolveKind(role.kind, vocabulary)) ?? vocabulary.everything,
  );
  const single = roles.findIndex((role) => role.id === fact.single);
  if (fact.single !== undefined && single < 0) {
    problems.push(errorAt(`facts.${id}.single`, `It has no role called "${fact.single}".`));
  }
  if (fact.symmetric && (roles.length !== 2 || domains[0] !== domains[1])) {
    const message = "To hold both ways round, it needs two roles of the same kind.";
    problems.push(errorAt(`facts.${id}.symmetric`, message));
  }
  const fault = faultInValue(fact);
  if (fault) problems.push(errorAt(`facts.${id}.${fact.counter ? "counter" : "text"}`, fault));
  const range = rangeOf(fact);
  return { index: vocabulary.predicates.length, id, fact, domains, single: range ? -1 : single, changes: false, range };
}

function pluralNamesIn({ areas, objects, writtenIn }: SettingSource): Set<string> {
  const named = isInEnglish(writtenIn) ? [...Object.values(areas), ...Object.values(objects)] : [];
  return new Set(named.filter(({ plural }) => plural).map(({ label }) => label));
}

/** Numbers the kinds, areas, objects and facts, always in the order of their ids. */
export function buildVocabulary(source: SettingSource, problems: Problem[]): Vocabulary {
  const domains = rows(source.kinds).map(
    ([id, kind]) => [id, domainOf(kind.label, [], inherited(source.kinds, id, "character"))] as const,
  );
  const vocabulary: Vocabulary = {
    entities: [],
    entityById: new Map(),
    domainById: new Map(domains),
    everything: domainOf("Thing", []),
    predicates: [],
    predicateById: new Map(),
    beliefs: new Map(),
    tallies: new Tallies(Object.keys(source.facts).length),
    pluralNames: pluralNamesIn(source),
  };
  checkKinds(source, problems);
  addEntities(source, vocabulary, problems);
  for (const [id, fact] of rows(source.facts)) {
    const predicate = predicateOf(id, fact, vocabulary, problems);
    vocabulary.predicateById.set(id, predicate);
    vocabulary.predicates.push(predicate);
  }
  vocabulary.predicates.push(vocabulary.tallies.predicate);
  return vocabulary;
}

/** The same numbering with the rows as they now are, if no area or object has come, gone or changed its kind. */
export function revisedVocabulary(earlier: Setting, source: SettingSource): Vocabulary | undefined {
  const { source: before, domainById, everything, predicates, predicateById, beliefs, tallies } = earlier;
  if (before.kinds !== source.kinds || before.facts !== source.facts) return undefined;
  const entities = earlier.entities.slice();
  const entityById = new Map(earlier.entityById);
  for (const [table, field] of [
    ["areas", "area"],
    ["objects", "object"],
  ] as const) {
    for (const id of changedIds(before[table], source[table])) {
      const known = entityById.get(id);
      const row = lookup<Area | WorldObject>(source[table], id);
      if (!known?.[field] || !row || known[field].kind !== row.kind) return undefined;
      entityById.set(id, (entities[known.index] = { ...known, label: row.label, [field]: row }));
    }
  }
  return {
    entities,
    entityById,
    domainById,
    everything,
    predicates,
    predicateById,
    beliefs,
    tallies,
    pluralNames: pluralNamesIn(source),
  };
}
