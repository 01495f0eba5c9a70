/** A story as a hypertext, which is what ink and Twine have in common. */
import type { Order } from "../../engine/dialogue/braces";
import type { Assignment, Expression, Variable } from "./expressions";

/** The first of its cases that holds is shown. */
export interface Fork {
  cases: { when: Expression; text: Phrase }[];
  otherwise: Phrase;
  /** It is just what ink's own variation of this order is, so ink needs none of its conditions. */
  order?: Order;
}

export type Phrase = (string | { value: Expression; isText: boolean } | Fork)[];

export interface Paragraph {
  text: Phrase;
  speaker?: string;
  /** Of a line of dialogue. */
  id?: string;
  tags?: string[];
}

/** Of `cases`, the first that holds is played. */
export type Step = Paragraph | Assignment | { note: string } | { cases: { when: Expression; steps: Step[] }[] };

export interface Route {
  /** What taking it sets. */
  sets?: Assignment[];
  to: Passage;
}

export interface Way extends Route {
  when: Expression;
}

export interface Option extends Way {
  label: Phrase;
  /** It is also closed once this is 1, which taking it sets. */
  once?: Variable;
  /** It is offered only beside one of the options before it. */
  needsOthers?: boolean;
  tags?: string[];
  isDefault?: boolean;
  /** It is taken by itself after so many seconds. */
  after?: number;
}

/** After its steps, the first open divert is taken. Failing that the open options are offered, or else the first open fallback is taken. */
export interface Passage {
  title: string;
  steps: Step[];
  diverts: Way[];
  options: Option[];
  fallbacks: Way[];
  ending?: string;
}

export const waysOf = ({ diverts, options, fallbacks }: Passage): Way[] => [...diverts, ...options, ...fallbacks];

/** Those within others too. */
export const everyStep = (steps: Step[]): Step[] =>
  steps.flatMap((step) => [step, ...("cases" in step ? step.cases.flatMap((each) => everyStep(each.steps)) : [])]);

export const assignmentsIn = (passage: Passage): Assignment[] => [
  ...everyStep(passage.steps).filter((step) => "variable" in step),
  ...waysOf(passage).flatMap(({ sets = [] }) => sets),
];

export interface Gamebook {
  title: string;
  variables: Variable[];
  /** It begins with the first. */
  passages: Passage[];
  /** BCP 47, for how its numbers are written. */
  language: string;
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
export function possible<T extends { when: Expression }>(ways: T[]): T[] {
  const always = ways.findIndex(({ when }) => when === true);
  return ways.slice(0, always < 0 ? undefined : always + 1).filter(({ when }) => when !== false);
}
