/**
 * Brings a stored file up to the present format, before its shape is checked. To change a format: raise its version, add
 * the step from the one before, and freeze a file of the new version in test/fixtures.
 */
import { OutOfReach } from "./problem";

export type Json = Record<string, unknown>;

export const isRecord = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Its fields, or none if it has no fields. */
export const fieldsOf = (value: unknown): Json => (isRecord(value) ? value : {});

/** Its items, or none if it is no list. */
export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A step meets files of any shape, so these leave alone whatever is not as they expect, for the schema to refuse. */
export type Edit = (value: unknown) => unknown;

export const inList =
  (edit: (item: unknown, index: number) => unknown): Edit =>
  (list) =>
    Array.isArray(list) ? list.map(edit) : list;

export const inTable =
  (edit: (row: unknown, id: string) => unknown): Edit =>
  (table) =>
    isRecord(table) ? Object.fromEntries(Object.entries(table).map(([id, row]) => [id, edit(row, id)])) : table;

/** With those of its fields edited that it has. */
export function withFields(record: Json, edits: Record<string, Edit>): Json;
export function withFields(record: unknown, edits: Record<string, Edit>): unknown;
export function withFields(record: unknown, edits: Record<string, Edit>): unknown {
  if (!isRecord(record)) return record;
  const present = Object.entries(edits).filter(([name]) => record[name] !== undefined);
  return { ...record, ...Object.fromEntries(present.map(([name, edit]) => [name, edit(record[name])])) };
}

export interface Format {
  noun: string;
  version: number;
  /** By the version that each starts from. A step must keep the fields that it does not know. */
  steps: Partial<Record<number, (json: Json) => Json>>;
}

/** A version that no release wrote is left for the schema to refuse. */
export function migrated(json: Json, format: Format): Json {
  const { version } = json;
  const { noun, steps } = format;
  if (typeof version !== "number" || version === format.version) return json;
  if (version > format.version)
    throw new OutOfReach(
      `This ${noun} was saved by a newer Beatwright, in format ${version}. This one reads format ${format.version}. Update Beatwright to open it.`,
    );
  const step = steps[version];
  return step ? migrated({ ...step(json), version: version + 1 }, format) : json;
}
