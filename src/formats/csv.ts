/** The sheet of all that a player reads, for translators and voice actors, and the reading of it when it comes back. */
import { dsvFormat } from "d3-dsv";
import { capitalise } from "../engine/logic/describe";
import { type Id, idFromLabel, lookup } from "../engine/model/ids";
import { LIMITS } from "../engine/model/limits";
import { InputError } from "../engine/model/problem";
import type { Project } from "../engine/model/project";
import type { Language } from "../engine/model/writing";
import { standingIn, translatable } from "../engine/writing/translation";

/** A spreadsheet would take these for formulas. An apostrophe keeps them text, and is taken off again. */
const guarded = (cell: string): string => (/^'*[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell);
const unguarded = (cell: string): string => (/^'+[=+\-@\t\r]/.test(cell) ? cell.slice(1) : cell);

/** With a language, it has what has been translated so far. The byte-order mark is for Excel. */
export function writeSheet(project: Project, language?: Id): { text: string; notes: string[] } {
  const known = language === undefined ? undefined : lookup(project.languages, idFromLabel(language, ""));
  const texts = translatable(project);
  const header = [
    "id",
    "sort",
    "speaker",
    "context",
    "text",
    language === undefined ? "translation" : `translation (${known?.label ?? language})`,
    "status",
  ];
  const rows = texts.map((each) => {
    const { id, sort, speaker = "", context, text } = each;
    const standing = standingIn(known, each);
    return [
      id,
      sort,
      capitalise(speaker),
      context,
      text,
      lookup(known?.texts, id)?.text ?? "",
      known && standing !== "translated" ? standing : "",
    ];
  });
  return {
    text: `\uFEFF${[header, ...rows].map((row) => dsvFormat(",").formatRow(row.map(guarded))).join("\r\n")}\r\n`,
    notes: [
      "Notes, and the names of arcs, acts and branches, are for authors and are left out.",
      ...(texts.some(({ text }) => /[{#]/.test(text))
        ? [
            "An event's line stands once, with {role} for a name and #symbol# for a variation. A translation should keep those as they are.",
          ]
        : []),
    ],
  };
}

interface Sheet {
  /** The language that its header names, if it does. */
  language?: string;
  rows: { row: number; id: string; source?: string; text: string }[];
}

const plain = (cell = ""): string => cell.normalize("NFKC").trim().toLowerCase();
const HEADER_ROWS = 30;
const HEADER_LENGTH = 100_000;

function checkSize(source: string, sign: string): void {
  let cells = 0;
  for (const mark of [sign, "\n"])
    for (let at = source.indexOf(mark); at >= 0; at = source.indexOf(mark, at + 1))
      if (++cells > LIMITS.cells) throw new InputError(`A sheet may have at most ${LIMITS.cells} cells.`);
}

function sheetIn(source: string): Sheet {
  for (const sign of [",", ";", "\t", "|"]) {
    const top = dsvFormat(sign)
      .parseRows(source.slice(0, HEADER_LENGTH))
      .slice(0, HEADER_ROWS)
      .findIndex((cells) => cells.some((cell) => /^(line[ _-]?)?id$/.test(plain(cell))) && cells.length > 1);
    if (top < 0) continue;
    checkSize(source, sign);
    const table = dsvFormat(sign).parseRows(source);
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
    const [id, text, translation] = [/^(line[ _-]?)?id$/, /^(text|source)$/, /^translation\b/].map(columnOf);
    if (translation < 0) throw new InputError('It has no column called "translation".', `row ${top + 1}`);
    const hasGaps = table[top].slice(1).every((name) => name.startsWith(" "));
    const cell = (cells: string[], column: number): string =>
      unguarded((cells[column] ?? "").replace(hasGaps ? /^ / : "", "").replace(/\r\n?/g, "\n"));
    const rows = table.flatMap((cells, i) => {
      if (i > top && cells.slice(header.length).some((extra) => extra.trim() !== ""))
        throw new InputError(
          `It has more cells than the header. A text with "${sign}" in it needs quotation marks round it.`,
          `row ${i + 1}`,
        );
      return i > top
        ? {
            row: i + 1,
            id: plain(cells[id]),
            source: text < 0 ? undefined : cell(cells, text),
            text: cell(cells, translation),
          }
        : [];
    });
    return {
      language: /\((.+)\)/.exec(table[top][translation].normalize("NFKC"))?.[1].trim(),
      rows: rows.filter((row) => row.text.trim() !== "" && row.id !== header[id]),
    };
  }
  throw new InputError(
    source.trim() === ""
      ? "The file is empty."
      : 'It has no header with a column called "id". Export the lines as CSV, and fill in the column "translation".',
  );
}

/** The sheet does not say what language it is in, and none was given. */
export class MissingLanguage extends InputError {}

const MOST_NAMED = 20;
const alike = (text: string): string => text.normalize("NFC").replace(/\s+/g, " ").trim();
const rolesIn = (text: string): string => `${[...new Set(text.match(/\{[^{}\s]+\}/g))].sort()}`;

/** Rows go by id. One with no translation leaves what there was. `notes` lists whatever wants a look. */
export function importSheet(
  project: Project,
  source: string,
  named?: string,
): { language: Id; translations: Language; count: number; notes: string[] } {
  const { rows, language: headed } = sheetIn(source);
  const label = named?.trim() || headed;
  if (rows.length === 0) throw new InputError('Nothing has been written in the column "translation".');
  if (!label)
    throw new MissingLanguage(
      'It does not say what language it is in. Name one, or head the column "translation (French)".',
    );
  const language = idFromLabel(label, "language");
  const known = lookup(project.languages, language);
  const texts = new Map(translatable(project).map((text) => [plain(text.id), text]));
  const fresh = new Map<string, Language["texts"][string]>();
  const seen = new Map<string, (typeof rows)[number]>();
  const remarks = { stale: new Array<string>(), unknown: new Array<string>(), roles: new Array<string>() };
  for (const each of rows) {
    const { row, id, source: then, text } = each;
    const now = texts.get(each.id);
    const twin = seen.get(each.id);
    const swallowed = [then ?? "", text]
      .flatMap((cell) => cell.split("\n").slice(1))
      .find((line) => texts.has(plain(line.split(/[,;\t]/)[0])) && /[,;\t]/.test(line));
    if (swallowed !== undefined)
      throw new InputError("A quotation mark is never closed, so the rows below have run into this one.", `row ${row}`);
    if (now && twin && twin.text !== text)
      throw new InputError(`"${id}" has another translation in row ${twin.row}.`, `row ${row}`);
    seen.set(id, each);
    if (!now) remarks.unknown.push(`Row ${row}: no text has the id "${id}", so it was left out.`);
    else {
      const isStale = then !== undefined && alike(then) !== alike(now.text);
      if (isStale) remarks.stale.push(`Row ${row}: ${now.id} is stale. It was “${then}”, and is now “${now.text}”.`);
      else if (rolesIn(text) !== rolesIn(now.text))
        remarks.roles.push(`Row ${row}: ${now.id} does not have the same names in braces as “${now.text}”.`);
      fresh.set(now.id, { source: isStale ? then : now.text, text });
    }
  }
  if (fresh.size === 0) throw new InputError("None of its ids is in this project.", `row ${rows[0].row}`);
  const notes = Object.values(remarks).flatMap((some) => [
    ...some.slice(0, MOST_NAMED),
    ...(some.length > MOST_NAMED ? [`And ${some.length - MOST_NAMED} more like that.`] : []),
  ]);
  return {
    language,
    translations: { ...known, label: known?.label ?? label, texts: { ...known?.texts, ...Object.fromEntries(fresh) } },
    count: fresh.size,
    notes,
  };
}
