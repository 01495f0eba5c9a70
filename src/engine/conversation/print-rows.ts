/** The rows for one line, card or way. `readRow` reads each back as the same. */
import { type Id, lookup } from "../model/ids";
import type { Exit } from "../model/play";
import type { Card, Role } from "../model/project";
import type { Line } from "../model/writing";
import { escaped, escapedInBrackets, escapedName, escapedPlainly, escapedTag } from "./escapes";
import { nameOfSpeaker, rowCalled, type Vocabulary } from "./names";
import { readRow, SPEAKER } from "./read-row";

type Piece = string | false | undefined;

export const joined = (...pieces: Piece[]): string => pieces.filter(Boolean).join(" ");

export const ifOf = (when: string | undefined, word = "if"): Piece => when && `[${word} ${escapedInBrackets(when)}]`;

export const effectRow = (effect: string): string => `~ ${escaped(effect)}`;

export const suffixesOf = ({ effects = [], tags = [] }: Pick<Exit, "effects" | "tags">): string =>
  joined(...effects.map(effectRow), ...tags.map((tag) => `#${escapedTag(tag)}`));

export const noteRows = (note: string | undefined): string[] =>
  note ? note.split("\n").map((row) => joined("//", row && escapedPlainly(row))) : [];

/** Words that stand where a modifier could. */
export const wordsOf = (text: string): string =>
  escaped(text).replace(/^\[(?=(?:if|else|by now|after|once|default|fails|needed|added|\d+ times)\b)/, "\\[");

function narration(text: string): string {
  const words = wordsOf(text)
    .replace(/^(?:[*+%!&#](?=\s|$)|@|==|<-|-$)/, "\\$&")
    .replace(/^\|(?=\s|$)/, "|\\");
  return SPEAKER.test(words) ? words.replace(/[:：]/, "\\$&") : words;
}

export function lineRow(world: Vocabulary, line: Line, roles?: Role[]): string {
  const { who, text, when, once, or } = line;
  const words =
    who === undefined ? narration(text) : joined(`${nameOfSpeaker(world, who, roles)}:`, text && escaped(text));
  const row = joined(or && "|", ifOf(when), once && "[once]", words, suffixesOf(line));
  if (row === text || row !== words || who !== undefined || /[\n\r]/.test(text)) return row;
  // A row that could not be read comes back as it was typed, and so with its error.
  const { fault, statements, indent } = readRow(text);
  const isKept = statements.length === 1 && statements[0].sort === "line" && statements[0].text === text;
  return fault !== undefined && isKept && indent === 0 ? text : row;
}

export const rolesOn = ({ events }: Vocabulary, { event = "" }: Pick<Card, "event">): Role[] | undefined =>
  lookup(events, event)?.roles;

/** Those of an event that is not known are kept under their places, 1, 2 and so on. */
export function participantsOf(world: Vocabulary, card: Card): string[] {
  const { cast, chosen, amounts = {} } = card;
  const slots = rolesOn(world, card)?.map(({ id }) => id) ?? [];
  while (lookup(cast, `${slots.length + 1}`) !== undefined && !slots.includes(`${slots.length + 1}`))
    slots.push(`${slots.length + 1}`);
  const stray = Object.keys(cast).filter((role) => !slots.includes(role));
  return [
    ...slots.map((role) => lookup(cast, role) ?? `?${lookup(chosen, role) ?? ""}`),
    ...stray.map((role) => `${role} = ^${cast[role]}`),
    ...Object.entries(amounts).map(([id, amount]) => `${id} = ${amount}`),
  ];
}

export function cardRow(world: Vocabulary, card: Card): string {
  const { event, text, fails, needed, times, origin } = card;
  const participants = event === undefined ? "" : participantsOf(world, card).join(", ");
  const casting = `@ ${event}${participants && `(${participants})`}${text ? `: ${escaped(text)}` : ""}`;
  return joined(
    origin && "[added]",
    fails && "[fails]",
    needed && "[needed]",
    event !== undefined && times !== undefined && `[${times} times]`,
    event === undefined ? joined("!", text && wordsOf(text)) : casting,
  );
}

export function optionRow(exit: Exit, isPicked: boolean): string {
  const { choice, when, once, after } = exit;
  return joined(
    isPicked ? "%" : once ? "*" : "+",
    ifOf(when),
    isPicked && once && "[once]",
    exit.default && "[default]",
    after !== undefined && `[after ${after}]`,
    choice !== undefined && wordsOf(choice),
    suffixesOf(exit),
  );
}

export function branchRow(exit: Exit, isFirst: boolean): string {
  const head = isFirst ? ifOf(exit.when) : ifOf(exit.when, "else if") || "[else]";
  return joined(head, exit.once && "[once]", suffixesOf(exit));
}

export function endRow({ endings }: Vocabulary, ending: Id | undefined): string {
  if (ending === undefined) return "-> END";
  const label = lookup(endings, ending)?.label;
  return `-> END ${label && rowCalled(endings, label) === ending ? escapedName(escaped(label)) : `^${ending}`}`;
}

/** In capitals, END would be the end of the arc. */
export const targetName = (label: string): string => escapedName(escaped(label.replace(/^(\s*)END\b/, "$1end")));
