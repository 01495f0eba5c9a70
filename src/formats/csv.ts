/** The sheet of all that a player reads, for translators and voice actors, and what it changes when it comes back. */
import { dsvFormat } from "d3-dsv";
import { piecesIn } from "../engine/dialogue/braces";
import { capitalise } from "../engine/logic/describe";
import { type Id, idFromLabel, lookup } from "../engine/model/ids";
import { genderOf } from "../engine/model/kinds";
import { InputError } from "../engine/model/problem";
import type { Area, Project, WorldObject } from "../engine/model/project";
import type { Language } from "../engine/model/writing";
import { codeIn, standingIn, translatable } from "../engine/writing/translation";
import { faultInTranslation } from "../engine/writing/translation-faults";
import { checkTranslation, guarded, plain, readSheet, type SheetRow } from "./sheet-rows";

/** The object or the area whose name has this id. */
function namedBy({ objects, areas }: Project, id: string): WorldObject | Area | undefined {
  const [table, own] = id.split(".");
  return table === "objects" ? lookup(objects, own) : table === "areas" ? lookup(areas, own) : undefined;
}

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
    "gender",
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
      lookup(known?.texts, id)?.gender ?? genderOf(project.kinds, namedBy(project, id)) ?? "",
    ];
  });
  return {
    text: `\uFEFF${[header, ...rows].map((row) => dsvFormat(",").formatRow(row.map(guarded))).join("\r\n")}\r\n`,
    notes: [
      "Notes, and the names of arcs, acts and branches, are for authors and are left out.",
      ...(texts.some(({ text }) => /[{#]/.test(text))
        ? [
            "A translation keeps #symbol# and the names and values in braces as they are. It may add plural and gender forms of its own.",
          ]
        : []),
    ],
  };
}

/** The sheet does not say what language it is in, and none was given. */
export class MissingLanguage extends InputError {}

const NOTHING_WRITTEN = 'Nothing has been written in the column "translation".';
const MOST_NAMED = 20;
const alike = (text: string): string => text.normalize("NFC").replace(/\s+/g, " ").trim();
/** A translation may read more than its original does, to agree with it. */
const leftOut = (original: string, translation: string): string | undefined =>
  piecesIn(original)
    .flatMap((piece) => (piece.type === "insert" ? piece.code.text : []))
    .find((code) => !codeIn(translation).includes(code));

type Translation = Language["texts"][string];

/** What a row is a translation of. One that was stale stays so, until its words are changed or its status is cleared. */
function sourceOf({ source, text, status }: SheetRow, now: string, known: Translation | undefined): string {
  if (source !== undefined && alike(source) !== alike(now)) return source;
  if (!known) return status === "stale" ? "" : now;
  return alike(known.text) === alike(text) && (status ?? "stale") === "stale" ? known.source : now;
}

/** Rows go by id. One with no translation leaves what there was. `notes` lists whatever wants a look. */
export function importSheet(
  project: Project,
  source: string,
  name?: string,
): { language: Id; translations: Language; count: number; notes: string[] } {
  const { rows, language: headed } = readSheet(source);
  const label = name?.trim() || headed;
  if (rows.length === 0) throw new InputError(NOTHING_WRITTEN);
  if (!label)
    throw new MissingLanguage(
      'It does not say what language it is in. Name one, or head the column "translation (French)".',
    );
  const language = idFromLabel(label, "language");
  const known = lookup(project.languages, language);
  const texts = new Map(translatable(project).map((text) => [plain(text.id), text]));
  const fresh = new Map<string, Translation>();
  const seen = new Map<string, SheetRow>();
  const remarks = { stale: new Array<string>(), unknown: new Array<string>(), roles: new Array<string>() };
  for (const given of rows) {
    const now = texts.get(given.id);
    const named = now && namedBy(project, now.id);
    const earlier = lookup(known?.texts, now?.id ?? "");
    const stated = given.gender === undefined ? earlier?.gender : given.gender || undefined;
    const gender = named && stated !== genderOf(project.kinds, named) ? stated : undefined;
    if (given.text.trim() === "" && gender === earlier?.gender) continue;
    // A name that stays as it is may still have another gender.
    const each = given.text.trim() === "" ? { ...given, text: earlier?.text ?? now?.text ?? "" } : given;
    const { row, id, source: then, text } = each;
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
      checkTranslation(each, now.text);
      const from = sourceOf(each, now.text, earlier);
      const fault = faultInTranslation(project, now, text, label);
      const missing = leftOut(now.text, text);
      if (from !== now.text)
        remarks.stale.push(`Row ${row}: ${now.id} is stale.${from && ` It was “${from}”, and is now “${now.text}”.`}`);
      if (fault) remarks.roles.push(`Row ${row}: ${now.id} cannot be used, so the original is shown. ${fault}`);
      else if (from === now.text && missing !== undefined)
        remarks.roles.push(`Row ${row}: ${now.id} leaves out {${missing}}, which is in “${now.text}”.`);
      fresh.set(now.id, { source: from, text, ...(gender && { gender }) });
    }
  }
  if (seen.size === 0) throw new InputError(NOTHING_WRITTEN);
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
