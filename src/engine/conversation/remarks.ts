/** What is amiss with the rows of a text and with its names. Conditions and routes are checked by those who read them. */
import { type Id, lookup } from "../model/ids";
import type { Project } from "../model/project";
import { keyOf, type Ref } from "../model/tables";
import { capitalise } from "../writing/letter-case";
import type { TypedArc } from "./edit";
import { unescaped } from "./escapes";
import { likelyMeant } from "./misspelling";
import { labelKey, nameOfSpeaker } from "./names";
import { rowsOf } from "./parts";
import { targetName } from "./print-rows";
import { readRow } from "./read-row";
import { remarksOnSlips } from "./slips";
import type { Part, SpanKind } from "./statement";
import type { Fix, TextRemark } from "./text-remark";

type Place = Pick<TextRemark, "row" | "from" | "to">;

export function wholeRow(rows: string[], row: number): Place {
  const source = rows[row] ?? "";
  return { row, from: source.length - source.trimStart().length, to: source.trimEnd().length };
}

function spanOf(rows: string[], row: number, kind: SpanKind): Place {
  const { from, to } = readRow(rows[row]).spans.find((span) => span.kind === kind) ?? wholeRow(rows, row);
  return { row, from, to };
}

export const changeTo = ({ from, to }: Place, name: string | undefined, insert = name): Fix[] =>
  insert === undefined ? [] : [{ label: `Change to “${name}”`, from, to, insert }];

export const didYouMean = (name: string | undefined): string => (name === undefined ? "" : ` Did you mean “${name}”?`);

function onLabels({ parts, lost }: TypedArc, rows: string[]): TextRemark[] {
  const labels = new Map<string, string>();
  const remarks: TextRemark[] = [];
  for (const {
    statement: { sort, text, anchor },
    row,
  } of parts) {
    if (sort !== "label" || !text?.trim()) continue;
    const message = `There is a label “${text}” above, and jumps go to that one.`;
    if (!labels.has(labelKey(text))) labels.set(labelKey(text), text);
    else if (!anchor) remarks.push({ severity: "warning", ...spanOf(rows, row, "label"), message });
  }
  const names = [...labels.values()];
  for (const { statement, row } of lost) {
    const name = statement.anchor ?? statement.text ?? "";
    const place = spanOf(rows, row, "target");
    const isEnd = /^(end|done)$/i.test(name);
    const meant = isEnd ? "END" : likelyMeant(name, names);
    const message = `There is no label “${name}”.${didYouMean(meant) || ` Begin a row with == ${name}`}`;
    remarks.push({
      severity: "error",
      ...place,
      message,
      fixes: changeTo(place, meant, meant && (isEnd ? meant : targetName(meant))),
    });
  }
  return remarks;
}

/** Each new name is pointed out where it first stands. It may be a slip for one that the world has, or for one above. */
function onNewNames(project: Project, { parts, made }: TypedArc, rows: string[]): TextRemark[] {
  const untold = new Set(made.map(keyOf));
  const settled = (table: "objects" | "facts" | "endings"): Id[] =>
    Object.keys(project[table]).filter((id) => !untold.has(keyOf({ table, id })));
  const remarks: TextRemark[] = [];
  function tell(ref: Ref, noun: string, place: Place, others: () => string[], fixes: Fix[] = []): void {
    const name = unescaped(rows[place.row].slice(place.from, place.to));
    const meant = likelyMeant(name, others());
    untold.delete(keyOf(ref));
    remarks.push({
      severity: meant === undefined ? "info" : "warning",
      ...place,
      message: `“${name}” is a new ${noun}.${didYouMean(meant)}`,
      fixes: [...changeTo(place, meant), ...fixes],
      doubted: meant === undefined ? undefined : ref,
    });
  }
  function onSpeaker({ row, origin }: Part): void {
    const ref: Ref = { table: "objects", id: origin?.line?.who ?? "" };
    if (!untold.has(keyOf(ref))) return;
    const place = spanOf(rows, row, "speaker");
    const colon = place.to + rows[row].slice(place.to).search(/[:：]/);
    const others = (): string[] => settled("objects").map((id) => nameOfSpeaker(project, id));
    tell(ref, "character", place, others, [{ label: "It is narration", from: colon, to: colon, insert: "\\" }]);
  }
  function onEnding({ statement, row, origin }: Part): void {
    const ref: Ref = { table: "endings", id: origin?.beat.ending ?? "" };
    if (statement.sort !== "end" || !untold.has(keyOf(ref))) return;
    tell(ref, "ending", spanOf(rows, row, "ending"), () =>
      settled("endings").map((id) => capitalise(project.endings[id].label)),
    );
  }
  function onEffects({ row }: Part): void {
    for (const { kind, from, to } of readRow(rows[row]).spans)
      for (const { 0: word, index } of kind === "effect"
        ? rows[row].slice(from, to).matchAll(/[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}_]|-(?!=))*/gu)
        : []) {
        const ref: Ref = { table: "facts", id: word.toLowerCase() };
        const { counter, text } = lookup(project.facts, ref.id) ?? {};
        const place = { row, from: from + index, to: from + index + word.length };
        if (untold.has(keyOf(ref)))
          tell(ref, counter ? "number" : text ? "text" : "fact", place, () => settled("facts"));
      }
  }
  for (const part of parts) {
    if (untold.size === 0) break;
    onSpeaker(part);
    onEnding(part);
    if (part.statement.effects) onEffects(part);
  }
  return remarks;
}

export function remarksOnText(project: Project, typed: TypedArc): TextRemark[] {
  const rows = rowsOf(typed.text);
  const faults = rows.flatMap((source, row): TextRemark[] => {
    const message = readRow(source).fault ?? typed.faults.get(row);
    return message === undefined ? [] : [{ severity: "error", ...wholeRow(rows, row), message }];
  });
  const slips = remarksOnSlips(rows, (name) => lookup(project.facts, name.toLowerCase()) !== undefined);
  return [...faults, ...slips, ...onLabels(typed, rows), ...onNewNames(project, typed, rows)];
}
