import { type Id, lookup, rows } from "../model/ids";
import { ancestry, inherited } from "../model/kinds";
import type { Problem } from "../model/problem";
import type { Fact } from "../model/project";
import type { Domain, Predicate } from "./formula";
import { reporting, resolveKind } from "./resolve";
import type { Entity, Vocabulary, WorldSource } from "./world";

export function domainOf(label: string, members: number[], character = false): Domain {
  return { label, character, members, has: new Set(members) };
}

function checkKinds({ kinds }: WorldSource, problems: Problem[]): void {
  for (const [id, kind] of rows(kinds)) {
    const report = (message: string): number =>
      problems.push({ severity: "error", place: `kinds.${id}.parents`, message });
    for (const parent of kind.parents ?? []) {
      if (!lookup(kinds, parent)) report(`There is no kind called "${parent}".`);
      else if (ancestry(kinds, parent).includes(id)) report(`"${id}" inherits from itself, through "${parent}".`);
    }
  }
}

function addEntities(source: WorldSource, vocabulary: Vocabulary, problems: Problem[]): void {
  const lineages = new Map<Id | undefined, Domain[]>();
  function add(place: string, id: Id, kind: Id | undefined, fields: Pick<Entity, "label" | "area" | "object">): void {
    if (vocabulary.entityById.has(id)) {
      problems.push({ severity: "error", place, message: `An area is already called "${id}".` });
      return;
    }
    const own = reporting(problems, `${place}.kind`, () => resolveKind(kind, vocabulary));
    const entity = { index: vocabulary.entities.length, id, character: own?.character ?? false, ...fields };
    vocabulary.entities.push(entity);
    vocabulary.entityById.set(id, entity);
    const lineage = lineages.get(kind) ?? ancestry(source.kinds, kind).map((each) => resolveKind(each, vocabulary));
    lineages.set(kind, lineage);
    for (const domain of [vocabulary.everything, ...lineage]) {
      domain.members.push(entity.index);
      domain.has.add(entity.index);
    }
  }
  for (const [id, area] of rows(source.areas)) add(`areas.${id}`, id, area.kind, { label: area.label, area });
  for (const [id, object] of rows(source.objects))
    add(`objects.${id}`, id, object.kind, { label: object.label, object });
}

function predicateOf(id: Id, fact: Fact, vocabulary: Vocabulary, problems: Problem[]): Predicate {
  const roles = fact.roles ?? [];
  const domains = roles.map(
    (role, i) =>
      reporting(problems, `facts.${id}.roles[${i}]`, () => resolveKind(role.kind, vocabulary)) ?? vocabulary.everything,
  );
  const single = roles.findIndex((role) => role.id === fact.single);
  if (fact.single !== undefined && single < 0) {
    problems.push({
      severity: "error",
      place: `facts.${id}.single`,
      message: `It has no role called "${fact.single}".`,
    });
  }
  return { index: vocabulary.predicates.length, id, fact, domains, single, changes: false };
}

/** Numbers the kinds, areas, objects and facts, always in the order of their ids. */
export function buildVocabulary(source: WorldSource, problems: Problem[]): Vocabulary {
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
  };
  checkKinds(source, problems);
  addEntities(source, vocabulary, problems);
  for (const [id, fact] of rows(source.facts)) {
    const predicate = predicateOf(id, fact, vocabulary, problems);
    vocabulary.predicates.push(predicate);
    vocabulary.predicateById.set(id, predicate);
  }
  return vocabulary;
}
