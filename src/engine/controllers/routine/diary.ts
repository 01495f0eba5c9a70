/** The last things that each person set out to do, in a ring of whole numbers. */
import type { Activity } from "../../world/activity";
import type { Person } from "./person";

const DIARY_LINES = 20;
/** A line is the second at which it began, the offer with the minutes that it lasted, and the offer's owner. */
const WIDTH = 3;
export const DIARY_SIZE = DIARY_LINES * WIDTH;
const UNFINISHED = 0xfff;

export interface Line {
  start: number;
  end?: number;
  offer: number;
  owner: number;
}

const offsetOf = ({ rank }: Person, line: number): number => rank * DIARY_SIZE + (line % DIARY_LINES) * WIDTH;

export function lineAt(person: Person, line: number): Line {
  const { diaries } = person.home;
  const at = offsetOf(person, line);
  const start = diaries[at] * 1000;
  const minutes = diaries[at + 1] & UNFINISHED;
  const end = minutes === UNFINISHED ? undefined : start + minutes * 60_000;
  return { start, end, offer: diaries[at + 1] >> 12, owner: diaries[at + 2] };
}

export function writeLine(person: Person, line: number, { start, end, offer, owner }: Line): void {
  const { diaries } = person.home;
  const at = offsetOf(person, line);
  diaries[at] = start / 1000;
  diaries[at + 1] =
    (offer << 12) | (end === undefined ? UNFINISHED : Math.min(UNFINISHED - 1, Math.round((end - start) / 60_000)));
  diaries[at + 2] = owner;
}

/** Returns the line. Doing the same again straight away goes on the same one. */
export function openLine(person: Person, { choice, cast }: Activity, now: number): number {
  const offer = choice?.options[choice.taken].offer.index ?? -1;
  const last = person.lines > 0 ? lineAt(person, person.lines - 1) : undefined;
  const goesOn = last?.offer === offer && last.owner === cast[0] && now - (last.end ?? now) <= 60_000;
  const line = goesOn ? person.lines - 1 : person.lines++;
  writeLine(person, line, { start: goesOn ? last.start : now, end: undefined, offer, owner: cast[0] });
  return line;
}

export function closeLine(person: Person, line: number, now: number): void {
  if (line < 0 || line < person.lines - DIARY_LINES) return;
  const known = lineAt(person, line);
  known.end = now;
  writeLine(person, line, known);
}

/** The numbers of the lines that are still there, oldest first. */
export const linesOf = ({ lines }: Person): number[] =>
  Array.from({ length: Math.min(lines, DIARY_LINES) }, (_, i) => Math.max(0, lines - DIARY_LINES) + i);
