/** Outlines: one beat a line, `|` between simultaneous events, `?` for an open slot, `#` for a comment. */
import { readCondition, scopeOf } from "../../engine/logic/resolve";
import type { World } from "../../engine/logic/world";
import { idSource, lookup } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import { InputError } from "../../engine/model/problem";
import type { Arc, Beat, Card, StoryEvent } from "../../engine/model/project";
import { refuseLostLetters } from "../text";

type Fail = (reason: string, offset: number) => never;

const indentOf = (text: string): number => text.length - text.trimStart().length;

/** The pieces between separators, trimmed, each with its offset in the line. */
function pieces(text: string, separator: string, offset: number): { text: string; offset: number }[] {
  let at = offset;
  return text.split(separator).map((piece) => {
    const found = { text: piece.trim(), offset: at + indentOf(piece) };
    at += piece.length + 1;
    return found;
  });
}

type Piece = ReturnType<typeof pieces>[number];

function readAmounts(given: Piece[], id: string, { amounts = [] }: StoryEvent, fail: Fail): Card["amounts"] {
  const entries = given.map(({ text, offset }) => {
    const [name, number, more] = pieces(text, "=", offset);
    const amount = Number(number.text || NaN);
    if (!amounts.some((each) => each.id === name.text)) fail(`"${id}" has no amount called "${name.text}".`, offset);
    if (more || !(Math.abs(amount) <= LIMITS.amount)) fail("Expected a number.", number.offset);
    return [name.text, amount];
  });
  return Object.fromEntries(entries);
}

function readEvent(text: string, offset: number, world: World, fail: Fail): Omit<Card, "id"> {
  const open = text.includes("(") ? text.indexOf("(") : text.length;
  const event = text.slice(0, open).trim();
  if (event === "") fail("Expected an event, such as unlock(someone, some-door).", offset);
  if (open < text.length && !text.includes(")")) fail('Expected ")" after the participants.', offset + text.length);
  if (open < text.length && text.indexOf(")") < text.length - 1) {
    fail('Expected "|" or the end of the line after ")".', offset + text.indexOf(")") + 1);
  }
  const row = lookup(world.source.events, event) ?? fail(`There is no event called "${event}".`, offset);
  const { roles } = row;
  const inside = text.slice(open + 1, -1);
  const parts = inside.trim() === "" ? [] : pieces(inside, ",", offset + open + 1);
  const names = parts.filter((part) => !part.text.includes("="));
  const given = parts.filter((part) => part.text.includes("="));
  if (names.length !== roles.length) {
    const wanted = roles.length > 0 ? `${roles.length} (${roles.map(({ id }) => id).join(", ")})` : "no";
    fail(`"${event}" takes ${wanted} participants, not ${names.length}. Write ? for an open slot.`, offset);
  }
  const cast = names.flatMap((name, i) => {
    if (name.text === "?") return [];
    if (name.text === "") fail("Expected a participant, or ? for an open slot.", name.offset);
    if (!world.entityById.has(name.text)) fail(`There is no object called "${name.text}".`, name.offset);
    return [[roles[i].id, name.text] as const];
  });
  return {
    event,
    cast: Object.fromEntries(cast),
    ...(given.length > 0 && { amounts: readAmounts(given, event, row, fail) }),
  };
}

function readCard({ text, offset }: Piece, world: World, fail: Fail): Omit<Card, "id"> {
  const mark = /^\[fails\]\s*/.exec(text)?.[0].length ?? 0;
  const event = readEvent(text.slice(mark), offset + mark, world, fail);
  return mark > 0 ? { ...event, fails: true } : event;
}

function checkCondition(text: string, offset: number, world: World, fail: Fail): void {
  try {
    readCondition(text, scopeOf(world, []));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    fail(error.reason, offset + Number(/\d+/.exec(error.place)?.[0] ?? 1) - 1);
  }
}

/** Throws an InputError with a line and a column. */
export function readOutline(text: string, world: World): Arc {
  const beatId = idSource("beat", []);
  const cardId = idSource("card", []);
  let cards = 0;
  const beats = text.split("\n").flatMap((raw, index): Beat[] => {
    const placeOf = (offset: number): string => `line ${index + 1}, column ${offset + 1}`;
    const fail: Fail = (reason, offset) => {
      throw new InputError(reason, placeOf(offset));
    };
    const line = raw.split("#")[0].toLowerCase();
    refuseLostLetters(line, placeOf);
    if (line.trim() === "") return [];
    cards += line.split("|").length;
    if (cards > LIMITS.cards) fail(`An outline may have at most ${LIMITS.cards} events.`, 0);
    const until = /^\s*until\s*:/.exec(line)?.[0].length;
    if (until !== undefined) {
      checkCondition(line.slice(until), until, world, fail);
      return [{ id: beatId(), cards: [], until: line.slice(until).trim() }];
    }
    const events = pieces(line, "|", 0).map((piece) => readCard(piece, world, fail));
    return [{ id: beatId(), cards: events.map((event) => ({ id: cardId(), ...event })) }];
  });
  if (beats.length === 0) throw new InputError("The outline has no beats.");
  return { label: "Outline", order: 0, beats };
}
