/** Reads the rows of a translator's sheet, however a spreadsheet saved it, and refuses what was damaged on the way. */
import { dsvFormat } from "d3-dsv";
import { proseOf } from "../engine/dialogue/braces";
import { GENDERS } from "../engine/model/choices";
import { LIMITS } from "../engine/model/limits";
import { InputError } from "../engine/model/problem";
import { LOST_LETTER, refuseLostLetters } from "./text";

/** A spreadsheet would take these for formulas. An apostrophe keeps them text, and is taken off again. */
export const guarded = (cell: string): string => (/^'*[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell);
const unguarded = (cell: string): string => (/^'+[=+\-@\t\r]/.test(cell) ? cell.slice(1) : cell);

export const plain = (cell = ""): string => cell.normalize("NFKC").trim().toLowerCase();

/** `source` and `status` are undefined where the sheet has no such column. */
export interface SheetRow {
  row: number;
  id: string;
  source?: string;
  text: string;
  status?: string;
  /** Empty where the sheet has the column and gives none. */
  gender?: (typeof GENDERS)[number] | "";
}

export interface Sheet {
  /** The language that its header names, if it does. */
  language?: string;
  /** Those that have a translation or a gender. */
  rows: SheetRow[];
}

const ID = /^(line[ _-]?)?id$/;
const HEADER_ROWS = 30;
const HEADER_LENGTH = 100_000;
const EXCEL_UTF8 = "“CSV UTF-8”";
/** Ours, and what a translator is likely to put in their place. */
const STATUSES = ["", "missing", "stale", "translated", "done", "ok", "approved", "reviewed", "checked", "final"];

function checkSize(source: string, sign: string): void {
  let cells = 0;
  for (const mark of [sign, "\n"])
    for (let at = source.indexOf(mark); at >= 0; at = source.indexOf(mark, at + 1))
      if (++cells > LIMITS.cells) throw new InputError(`A sheet may have at most ${LIMITS.cells} cells.`);
}

/** The parser drops whatever follows a closing quotation mark in place of a separator. */
function checkNothingDropped(source: string, sign: string, table: string[][]): void {
  const letters = (text: string): string => text.replace(/["\s]/g, "").replaceAll(sign, "");
  const whole = letters(source);
  let at = 0;
  let last = 0;
  for (const [i, cells] of table.entries()) {
    const own = letters(cells.join(""));
    if (own !== "" && own[0] === whole[at]) last = i;
    if (!whole.startsWith(own, at)) break;
    at += own.length;
  }
  if (at < whole.length)
    throw new InputError(
      "A cell goes on after its closing quotation mark. Put quotation marks round all of it, and double those inside.",
      `row ${last + 1}`,
    );
}

const GENDER_NAMES = {
  female: /^f(em(ale|inine)?)?$/,
  male: /^m(ale|asc(uline)?)?$/,
  neuter: /^n(euter)?$/,
  common: /^c(ommon)?$/,
};

function genderCalled(cell: string | undefined, row: number): SheetRow["gender"] {
  const gender = plain(cell) === "" ? "" : GENDERS.find((each) => GENDER_NAMES[each].test(plain(cell)));
  if (gender !== undefined) return gender;
  throw new InputError(
    `“${cell?.trim()}” is under "gender", which can be empty, or one of: ${GENDERS.join(", ")}.`,
    `row ${row}`,
  );
}

function rowsUnder(table: string[][], top: number, sign: string): Sheet {
  const header = table[top].map(plain);
  function columnOf(pattern: RegExp): number {
    const [first = -1, second] = [...header.keys()].filter((i) => pattern.test(header[i]));
    if (second !== undefined)
      throw new InputError(
        `Two columns could be the same one: "${table[top][first]}" and "${table[top][second]}". Keep one.`,
        `row ${top + 1}`,
      );
    return first;
  }
  const [id, text, translation, status, gender] = [ID, /^(text|source)$/, /^translation\b/, /^status$/, /^gender$/].map(
    columnOf,
  );
  if (translation < 0) throw new InputError('It has no column called "translation".', `row ${top + 1}`);
  refuseLostLetters(header[translation], () => `row ${top + 1}`, EXCEL_UTF8);
  const hasGaps = table[top].slice(1).every((name) => name.startsWith(" "));
  const cell = (cells: string[], column: number): string =>
    unguarded((cells[column] ?? "").replace(hasGaps ? /^ / : "", "").replace(/\r\n?/g, "\n"));
  /** A separator inside a text that has no quotation marks pushes the rest of it into the next cells. */
  function misfitIn(cells: string[]): string | undefined {
    const isFilled = (column: number): boolean => plain(cells[column]) !== "";
    const hasNoHeading = (column: number): boolean =>
      column >= header.length || (column === translation + 1 && header[column] === "");
    const isLong = cells.length > header.length && isFilled(translation + 1);
    if (isLong || [...cells.keys()].some((column) => hasNoHeading(column) && isFilled(column)))
      return "It has more cells than the header.";
    if (status === translation + 1 && !STATUSES.includes(plain(cells[status])))
      return `Its cells do not fit their headings: “${cells[status].trim()}” is under "status", which can be empty, missing, stale or done.`;
    return undefined;
  }
  const rows = table.flatMap((cells, i): SheetRow[] => {
    if (i <= top || plain(cells[id]) === header[id]) return [];
    const misfit = misfitIn(cells);
    if (misfit)
      throw new InputError(`${misfit} A text with "${sign}" in it needs quotation marks round it.`, `row ${i + 1}`);
    const row = {
      row: i + 1,
      id: plain(cells[id]),
      source: cell(cells, text) || undefined,
      text: cell(cells, translation),
      status: status < 0 ? undefined : plain(cells[status]),
      gender: gender < 0 ? undefined : genderCalled(cells[gender], i + 1),
    };
    return row.text.trim() === "" && !row.gender ? [] : [row];
  });
  return { language: /\((.+)\)/.exec(table[top][translation].normalize("NFKC"))?.[1].trim(), rows };
}

export function readSheet(source: string): Sheet {
  for (const sign of [",", ";", "\t", "|"]) {
    const top = dsvFormat(sign)
      .parseRows(source.slice(0, HEADER_LENGTH))
      .slice(0, HEADER_ROWS)
      .findIndex((cells) => cells.some((cell) => ID.test(plain(cell))) && cells.length > 1);
    if (top < 0) continue;
    checkSize(source, sign);
    const table = dsvFormat(sign).parseRows(source);
    const sheet = rowsUnder(table, top, sign);
    checkNothingDropped(source, sign, table);
    return sheet;
  }
  throw new InputError(
    source.trim() === ""
      ? "The file is empty."
      : 'It has no header with a column called "id". Export the lines as CSV, and fill in the column "translation".',
  );
}

/** What a spreadsheet shows for a formula that fails, in any of its languages. */
const FORMULA_ERROR = /^(#[¿¡]?[\p{Lu}\d/]+[?!]|#N\/[ADV]|#NV|Err:\d+)$/u;

/** Saving in a code page turns each letter that it lacks into a question mark. */
function hasLostLetters(translation: string, original: string): boolean {
  const [text, source] = [translation, original].map((each) => proseOf(each).replace(/#[^#\s]+#/g, ""));
  const inWord = /\?\p{sc=Latin}(?<=\p{Ll})/u;
  if (inWord.test(text)) return !inWord.test(source);
  if (!/\p{L}/u.test(source)) return false;
  if (!/\p{L}/u.test(text)) return text.includes("??") || (text.includes("?") && !source.includes("?"));
  return (text.match(/(?<!\S)\?{2,}/g)?.length ?? 0) > (source.match(/\?{2,}/g)?.length ?? 0) + 1;
}

/** Refuses a row whose words did not survive the spreadsheet. `original` is the text that it translates. */
export function checkTranslation({ row, source = "", text }: SheetRow, original: string): void {
  const place = `row ${row}`;
  if (!original.includes(LOST_LETTER)) refuseLostLetters(source + text, () => place, EXCEL_UTF8);
  if (text.trim() === original.trim()) return;
  if (FORMULA_ERROR.test(text.trim()))
    throw new InputError(
      `Its translation is ${text.trim()}, since the spreadsheet took it for a formula. Type it again, with an apostrophe first.`,
      place,
    );
  if (hasLostLetters(text, original))
    throw new InputError(
      `Its translation, “${text.slice(0, 60)}”, has question marks in place of letters. Save the spreadsheet again, as ${EXCEL_UTF8}.`,
      place,
    );
}
