/** Giving records what the text says of them, and leaving the rest as it was. */
import { isEqual } from "../model/equal";
import { isRecord } from "../model/migrate";
import type { Part } from "./statement";

/** The text shows no difference between these and a field that is not there. */
export function unlessBlank<T>(value: T): T | undefined {
  const isEmpty = (Array.isArray(value) || isRecord(value)) && Object.keys(value).length === 0;
  return value === false || value === "" || isEmpty ? undefined : value;
}

/**
 * The same object if it says all that already. An undefined field is taken off. Of the `plain` fields, a blank one is
 * as good as none, whereas an `exact` one, such as a choice, may be empty and still be there.
 */
export function amended<T extends object>(record: T, plain: Partial<T>, exact: Partial<T> = {}): T {
  let next = record;
  function put(name: string, value: unknown): void {
    if (next === record) next = { ...record };
    if (value === undefined) Reflect.deleteProperty(next, name);
    else Reflect.set(next, name, value);
  }
  for (const name in plain)
    if (!isEqual(unlessBlank(record[name]), unlessBlank(plain[name]))) put(name, unlessBlank(plain[name]));
  for (const name in exact) if (!isEqual(record[name], exact[name])) put(name, exact[name]);
  return next;
}

export const noteOn = (parts: (Part | undefined)[]): string => parts.flatMap((part) => part?.notes ?? []).join("\n");

export const effectsIn = (parts: (Part | undefined)[]): string[] =>
  parts.flatMap((part) => part?.statement.effects ?? []);

/** A reason for a new card or beat to be an old one. */
export interface Claim<T> {
  record: T | undefined;
  weight: number;
}

/** Each old record goes to the sketch that has the most of it, and to the first of equals. */
export function heirsOf<Sketch, T extends { id: string }>(
  sketches: Sketch[],
  claimsOf: (sketch: Sketch) => Claim<T>[],
): Map<Sketch, T> {
  const bids = sketches.flatMap((sketch) => {
    const own: { sketch: Sketch; record: T; weight: number }[] = [];
    for (const { record, weight } of claimsOf(sketch)) {
      const known = own.find((bid) => bid.record.id === record?.id);
      if (known) known.weight += weight;
      else if (record) own.push({ sketch, record, weight });
    }
    return own;
  });
  const heirs = new Map<Sketch, T>();
  const taken = new Set<string>();
  for (const { sketch, record } of bids.sort((a, b) => b.weight - a.weight)) {
    if (heirs.has(sketch) || taken.has(record.id)) continue;
    heirs.set(sketch, record);
    taken.add(record.id);
  }
  return heirs;
}

/** It counts only where nothing else does. */
export const FORMER_WEIGHT = 1e-6;

/** Lines and ways need ids of their own only within their lists, so two that are brought together may have the same. */
export function withOwnIds<T extends { id: string }>(items: T[], newId: () => string): T[] {
  const used = new Set<string>();
  return items.map((item) => {
    const own = used.has(item.id) ? { ...item, id: newId() } : item;
    used.add(own.id);
    return own;
  });
}
