/** Making a draft into an event: one that the world has, or a new one. */
import { capitalise } from "../logic/describe";
import { OPEN } from "../logic/formula";
import type { Entity, Operator, World } from "../logic/world";
import { freeId, idFromLabel, type Id, type Table } from "../model/ids";
import type { Card, Casting, Role, StoryEvent } from "../model/project";
import { whyUnfit } from "../story/fit";

interface Mention {
  entity: Entity;
  from: number;
  to: number;
}

const isLetter = (letter = ""): boolean => /[\p{Ll}\p{Lu}\p{N}]/u.test(letter);

/** Whoever and whatever a text names, in its order. A longer name wins over one that is part of it. */
export function mentionsIn({ entities }: Pick<World, "entities">, text: string): Mention[] {
  const lower = text.toLowerCase();
  const found = new Array<Mention>();
  for (const entity of entities.toSorted((a, b) => b.label.length - a.label.length)) {
    const name = entity.label.toLowerCase().replace(/^(the|an?) /, "");
    for (let at = name ? lower.indexOf(name) : -1; at >= 0; at = lower.indexOf(name, at + 1)) {
      const to = at + name.length;
      if (isLetter(lower[at - 1]) || isLetter(lower[to]) || found.some((other) => at < other.to && to > other.from))
        continue;
      found.push({ entity, from: at - (/\b(the|an?) $/.exec(lower.slice(0, at))?.[0].length ?? 0), to });
    }
  }
  return found.sort((a, b) => a.from - b.from);
}

function namedOn(world: World, { text = "", lines = [] }: Card): Entity[] {
  const speakers = lines.flatMap(({ who = "" }) => world.entityById.get(who) ?? []);
  return [...new Set([...mentionsIn(world, text).map(({ entity }) => entity), ...speakers])];
}

function castFrom(world: World, operator: Operator, named: Entity[]): Table<Id> {
  const given: number[] = operator.roles.map(() => OPEN);
  const cast: Table<Id> = {};
  for (const [slot, { id }] of operator.roles.entries()) {
    const entity = named.find(({ index }) => !given.includes(index) && !whyUnfit(world, operator, given, slot, index));
    if (entity) {
      given[slot] = entity.index;
      cast[id] = entity.id;
    }
  }
  return cast;
}

const stemsOf = (text: string): string[] =>
  (
    text
      .toLowerCase()
      .replace(/\{[^{}]*\}/g, " ")
      .match(/\p{L}{3,}/gu) ?? []
  )
    .filter((word) => !["the", "and", "with", "from", "into"].includes(word))
    .map((word) => word.replace(/(ing|ed|es|s|e)$/, ""));

/** Every event, cast with those whom the draft names. The likeliest, by its words and its roles, comes first. */
export function castingsFor(world: World, draft: Card): Casting[] {
  const named = namedOn(world, draft);
  const stems = new Set(stemsOf(draft.text ?? ""));
  const scored = [...world.operators.values()].map((operator) => {
    const { label, sentence = "" } = operator.event;
    const cast = castFrom(world, operator, named);
    const own = [...new Set(stemsOf(`${label} ${sentence}`))];
    const shared = own.filter((stem) => stems.has(stem)).length;
    const filled = Object.keys(cast).length;
    const score = shared * 2 + shared / (own.length || 1) + filled - (operator.roles.length - filled) / 2;
    return { event: operator.id, cast, score };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ event, cast }) => ({ event, cast }));
}

const MOST_WORDS = 4;

/** An event with a role for each thing that the draft names, and the draft's first sentence for its own. */
export function eventFrom(world: World, draft: Card): { event: StoryEvent; cast: Table<Id> } {
  const [first] = (draft.text ?? "").trim().split(/[.!?]+(?:\s|$)|\n/);
  const roles = new Array<Role>();
  const ids = new Map<Entity, Id>();
  for (const entity of namedOn(world, draft)) {
    const kind = (entity.object ?? entity.area)?.kind;
    const wanted = entity.character
      ? roles.some(({ id }) => id === "actor")
        ? "other"
        : "actor"
      : idFromLabel(kind ?? "", "place");
    const id = freeId(wanted, (taken) => roles.some((role) => role.id === taken));
    roles.push({ id, kind, ...(entity.area && { shared: true }) });
    ids.set(entity, id);
  }
  const sentence = mentionsIn(world, first).reduceRight(
    (text, { entity, from, to }) => `${text.slice(0, from)}{${ids.get(entity)}}${text.slice(to)}`,
    first,
  );
  const words = sentence
    .replace(/\{[^{}]*\}(['’]s)?/g, " ")
    .trim()
    .split(/\s+/);
  return {
    event: {
      label: capitalise(words.slice(0, MOST_WORDS).join(" ")) || "New event",
      roles,
      sentence: sentence || undefined,
    },
    cast: Object.fromEntries([...ids].map(([entity, id]) => [id, entity.id])),
  };
}
