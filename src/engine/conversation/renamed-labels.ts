/** When a label is retyped, the jumps that name it and the conditions that count its visits are retyped with it. */
import { idFromLabel } from "../model/ids";
import { VISITS_CALL, visitedId, visitsName } from "../model/visits";
import type { Edited } from "./arc-text";
import type { TextChange } from "./changes";
import { unescaped } from "./escapes";
import { labelKey } from "./names";
import { targetName } from "./print-rows";
import { readRow } from "./read-row";

/** New labels by the keys of the old. A label that is empty or taken on its way to a new name is remembered by its last good one. */
function renamesIn({ parts, earlier }: Edited): Map<string, string> {
  const labels = parts.filter(({ statement }) => statement.sort === "label");
  const counts = new Map<string, number>();
  for (const { statement } of labels) {
    const key = labelKey(statement.text ?? "");
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const renames = new Map<string, string>();
  for (const part of labels) {
    const { text = "" } = part.statement;
    const old = earlier.get(part);
    const known = old?.knownAs ?? labelKey(old?.statement.text ?? "");
    const key = labelKey(text);
    if (key === "" || counts.get(key) !== 1) part.knownAs = known;
    else if (known !== "" && !counts.has(known)) renames.set(known, text);
  }
  return renames;
}

export function changesForRenames(edited: Edited): TextChange[] {
  const renames = renamesIn(edited);
  if (renames.size === 0) return [];
  const changes: TextChange[] = [];
  for (const { 0: row, index } of edited.text.matchAll(/[^\r\n]+/g))
    for (const { kind, from, to } of readRow(row).spans) {
      const label = kind === "target" ? renames.get(labelKey(unescaped(row.slice(from, to)))) : undefined;
      if (label !== undefined && row[from] !== "^")
        changes.push({ from: index + from, to: index + to, insert: targetName(label) });
    }
  for (const { 1: start, 2: name, index } of edited.text.matchAll(VISITS_CALL)) {
    const id = idFromLabel(renames.get(visitedId(name)) ?? "", "");
    const from = index + start.length;
    const isInTarget = changes.some((other) => other.from <= from && from < other.to);
    if (id !== "" && !isInTarget) changes.push({ from, to: from + name.length, insert: visitsName(id) });
  }
  return changes.sort((a, b) => a.from - b.from);
}
