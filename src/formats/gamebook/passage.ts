/** A story as a hypertext, which is what ink and Twine have in common. */
import type { Assignment, Expression, Variable } from "./expressions";

export interface Paragraph {
  text: string;
  speaker?: string;
  /** Of a line of dialogue. */
  id?: string;
  when?: Expression;
}

export interface Way {
  when: Expression;
  to: Passage;
}

/** After its steps, the first divert that is open is taken. If none is, the options that are open are offered. */
export interface Passage {
  title: string;
  steps: (Paragraph | Assignment | { note: string })[];
  diverts: Way[];
  options: (Way & { label: string })[];
  ending?: string;
}

export interface Gamebook {
  title: string;
  variables: Variable[];
  /** It begins with the first. */
  passages: Passage[];
  /** What it could not carry. */
  notes: string[];
}

/** Gives each thing a name of its own, which stays the same. */
export function namer<T>(wanted: (thing: T) => string, joint: string, reserved: string[] = []): (thing: T) => string {
  const names = new Map<T, string>();
  const taken = new Set(reserved.map((name) => name.toLowerCase()));
  const counts = new Map<string, number>();
  return (thing) => {
    let name = names.get(thing);
    if (name !== undefined) return name;
    const base = (name = wanted(thing));
    for (let n = counts.get(base) ?? 2; taken.has(name.toLowerCase()); counts.set(base, ++n))
      name = `${base}${joint}${n}`;
    taken.add(name.toLowerCase());
    names.set(thing, name);
    return name;
  };
}

/** Letters, digits and underscores of ASCII, with a letter first. */
export function identifier(words: string, fallback: string): string {
  const parts =
    words
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return (/^[a-z]/.test(parts[0] ?? "") ? parts : [fallback, ...parts]).join("_").slice(0, 60);
}

/** The ways up to the first that is always open, without those that never are. */
export function possible<T extends Way>(ways: T[]): T[] {
  const always = ways.findIndex(({ when }) => when === true);
  return ways.slice(0, always < 0 ? undefined : always + 1).filter(({ when }) => when !== false);
}
