/** Making the characters and endings that a text names, and the world lacks. */
import { addKind, plainestCharacter } from "../editing/kinds";
import type { Id } from "../model/ids";
import type { IdSource } from "../model/new-ids";
import type { Project } from "../model/project";
import { type RowChange, withRows } from "../model/tables";
import type { Line } from "../model/writing";
import { amended } from "./amend";
import type { NewNames } from "./names";
import { rowsOf } from "./parts";
import { readRow } from "./read-row";

/** The kind that a new speaker is of. A world without characters is given one. */
export function kindOfSpeakers(project: Project): { project: Project; id: Id } {
  const id = plainestCharacter(project);
  return id === undefined
    ? addKind(project, { label: "Person", sort: "character", look: { shape: "person" } })
    : { project, id };
}

export function withNewNames(
  start: Project,
  { characters, endings }: NewNames,
): { project: Project; made: RowChange[] } {
  const { project, id: kind } = characters.size > 0 ? kindOfSpeakers(start) : { project: start, id: "" };
  const made = [
    ...[...characters].map(([id, label]): RowChange => ({ table: "objects", id, row: { label, kind } })),
    ...[...endings].map(([id, label]): RowChange => ({ table: "endings", id, row: { label } })),
  ];
  return { project: withRows(project, made), made };
}

/** Whether any row has the form "Name: line". */
export const hasSpeakers = (text: string): boolean =>
  rowsOf(text).some((row) => readRow(row).statements.at(0)?.speaker !== undefined);

/** A line for each row. Whatever else a row could be in an arc's text, here it is narration. */
export function pastedLines(text: string, speakerCalled: (name: string) => Id, newId: IdSource): Line[] {
  return rowsOf(text).flatMap((row): Line[] => {
    const { statements } = readRow(row);
    if (statements.length === 0) return [];
    const { sort, speaker, text: words = "", when, once, or, effects, tags, note, isElse } = statements[0];
    if (sort !== "line" || statements.length > 1 || isElse) return [{ id: newId(), text: row.trim() }];
    const who = speaker === undefined ? undefined : speakerCalled(speaker);
    return [amended<Line>({ id: newId(), text: words }, { who, when, once, or, effects, tags, note })];
  });
}
