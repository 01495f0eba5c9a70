/** A card and its lines, from their rows. */
import { isEqual } from "../model/equal";
import { type Id, lookup, type Table } from "../model/ids";
import type { IdSource } from "../model/new-ids";
import type { Card, Role } from "../model/project";
import type { Line } from "../model/writing";
import { amended, effectsIn, noteOn, withOwnIds } from "./amend";
import { entityCalled, idLike, type NewNames, rowCalled, type Vocabulary } from "./names";
import { rolesOn } from "./print-rows";
import type { CardSketch } from "./sketch";
import type { Part, Statement } from "./statement";

export interface Reading {
  world: Vocabulary;
  names: NewNames;
  newId: IdSource;
}

/** Participants go by their places, or as `role = name`. An amount is `name = number`. */
function castingOf(
  world: Vocabulary,
  { event: name, participants = [] }: Statement,
): Pick<Card, "event" | "cast" | "amounts"> {
  if (name === undefined) return { event: undefined, cast: {}, amounts: undefined };
  const event = rowCalled(world.events, name) ?? idLike(name, "event");
  const roles = rolesOn(world, { event }) ?? [];
  const cast: [Id, Id][] = [];
  const amounts: [Id, number][] = [];
  for (const [i, participant] of participants.entries()) {
    const sign = participant.indexOf("=");
    const value = participant.slice(sign + 1).trim();
    const key = sign < 0 ? (roles.at(i)?.id ?? `${i + 1}`) : idLike(participant.slice(0, sign).trim(), `${i + 1}`);
    if (value === "" || value.startsWith("?")) continue;
    if (sign >= 0 && Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER && !roles.some(({ id }) => id === key))
      amounts.push([key, Number(value)]);
    else cast.push([key, entityCalled(world, value) ?? idLike(value, "someone")]);
  }
  return { event, cast: Object.fromEntries(cast), amounts: Object.fromEntries(amounts) };
}

function lineFrom({ names, newId }: Reading, part: Part, roles: Role[] | undefined, note: string): Line {
  const { speaker, text = "", when, once, or, effects, tags } = part.statement;
  const who = speaker === undefined ? undefined : names.speaker(speaker, roles);
  return amended(part.origin?.line ?? { id: newId(), text }, { who, when, once, or, effects, tags, note }, { text });
}

/** What the planner chose and walked for another cast no longer holds. */
function recast(old: Card, { event, cast }: Card): Partial<Card> {
  if (old.event === event && isEqual(old.cast, cast)) return {};
  const isOpen = ([role, who]: [Id, Id]): boolean =>
    old.event === event && lookup(cast, role) === undefined && !Object.values(cast).includes(who);
  const chosen: Table<Id> = Object.fromEntries(Object.entries(old.chosen ?? {}).filter(isOpen));
  return { chosen, moves: undefined };
}

export function cardFrom(reading: Reading, { heading, lines, effects }: CardSketch, old: Card | undefined): Card {
  const statement: Statement = heading?.statement ?? { sort: "draft" };
  const { event, cast, amounts } = castingOf(reading.world, statement);
  const roles = rolesOn(reading.world, { event });
  // Where a card has no heading, the comments above its first line are the card's.
  const first = heading ?? lines.at(0);
  const own = lines.map((part) => lineFrom(reading, part, roles, part === first ? "" : noteOn([part])));
  const isDraft = event === undefined;
  const start: Card = old ?? { id: reading.newId(), cast, ...(isDraft && { text: "" }) };
  const card = amended(
    start,
    {
      event,
      text: statement.text,
      fails: statement.fails,
      needed: statement.needed,
      lines: withOwnIds(own, reading.newId),
      effects: effectsIn([heading, ...effects]),
      note: noteOn([first, ...effects]),
      ...((!isDraft || start.event !== undefined) && { amounts, times: statement.times }),
    },
    isDraft && start.event === undefined ? {} : { cast },
  );
  // A planner's card that the author edits becomes the author's.
  return amended(card, { ...recast(start, card), origin: card === old && statement.isAdded ? old.origin : undefined });
}
