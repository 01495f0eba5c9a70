/** What words come to: in a state, as a player reads them, or without one, with all their alternatives in sight. */
import { evaluate, holds } from "../logic/evaluate";
import { type Env, type Expression, inputsOf, type Term, type Value, valueOf } from "../logic/formula";
import { State } from "../logic/state";
import { withAgreement } from "../writing/agreement";
import { capitalise } from "../writing/letter-case";
import { numbersIn } from "./numbers";
import { variantAt } from "./variations";
import type { Counted, Part, Words } from "./words";

export interface Audience {
  entities: { label: string }[];
  pluralNames: Set<string>;
  genderOf: (entity: number) => string | undefined;
  /** The project's `writtenIn`. */
  language?: string;
  cast: Env;
  /** What to call those in the cast, some of whom may be open. */
  names: string[];
  state?: State;
  /** Numbers are left as plain digits, so that how long a line takes does not depend on the host. */
  isForTiming?: boolean;
}

const NOTHING = new State();

export function nameIn({ entities, names, cast, language }: Audience, term: Term, isCapital: boolean): string {
  const name = term < 0 ? (names[~term] ?? entities[cast[~term]].label) : entities[term].label;
  return isCapital ? capitalise(name, language) : name;
}

/** With plural verbs after a plural name. */
export const agreeing = (words: Words, audience: Audience): Words =>
  withAgreement(
    words,
    (part: Exclude<Part, string>) =>
      part.type === "name" && audience.pluralNames.has(nameIn(audience, part.term, false)),
  );

export const caseFor = (cases: Map<string, Words>, ...keys: (string | undefined)[]): Words =>
  [...keys, "other"].flatMap((key) => (key !== undefined && cases.has(key) ? [cases.get(key) ?? []] : []))[0];

export const genderIn = ({ genderOf, cast }: Audience, term: Term): string | undefined => genderOf(valueOf(term, cast));

export function caseOfValue(
  part: Extract<Part, { value: Expression; cases: unknown }>,
  value: Value,
  language?: string,
): Words {
  if (typeof value === "string") return caseFor(part.cases, value);
  return caseFor(part.cases, `=${value}`, numbersIn(language).category(value, part.type === "selectordinal"));
}

/** Where a part comes to nothing, the spaces on its two sides become one. */
const joined = (texts: string[]): string =>
  texts.reduce((whole, text) => whole + (whole.endsWith(" ") ? text.replace(/^ +/, "") : text), "");

function rendered(words: Words, audience: Audience, count: number): string {
  const { state, cast, language, isForTiming } = audience;
  const inner = (some: Words = [], times = count): string => rendered(some, audience, times);
  function known(value: Expression): Value | undefined {
    if (state) return evaluate(value, [...cast], state);
    const { values, conditions } = inputsOf(value);
    return values.length + conditions.length === 0 ? evaluate(value, [], NOTHING) : undefined;
  }
  function all(branches: Words[]): string {
    const texts = branches.map((branch) => inner(branch));
    const shown = new Set(texts.map((text) => text.trim()).filter(Boolean));
    return shown.size === 0
      ? ""
      : `${texts.some((text) => text.startsWith(" ")) ? " " : ""}‹${[...shown].join(" / ")}›`;
  }
  function textOf(part: Part): string {
    if (typeof part === "string") return part;
    switch (part.type) {
      case "name":
        return nameIn(audience, part.term, part.isCapital);
      case "gender":
        return inner(caseFor(part.cases, genderIn(audience, part.term)));
      case "if":
        if (!state) return all([part.then, part.otherwise]);
        return inner(holds(part.when, [...cast], state) ? part.then : part.otherwise);
      case "variation": {
        if (!state) return all(part.branches);
        const variant = variantAt(part.order, part.branches.length, part.seed, count);
        return inner(part.branches.at(variant.index), variant.count);
      }
      case "value": {
        const value = known(part.value) ?? `‹${part.source}›`;
        return typeof value === "string" || isForTiming ? String(value) : numbersIn(language).write(value);
      }
      default: {
        const value = known(part.value);
        if (value !== undefined) return inner(caseOfValue(part, value, language));
        return part.type === "select" ? all([...part.cases.values()]) : inner(caseFor(part.cases));
      }
    }
  }
  return joined(agreeing(words, audience).map(textOf));
}

export function render({ words, count }: Counted, audience: Audience): string {
  const times = count && audience.state?.read(count.predicate, count.args);
  return rendered(words, audience, Number(times ?? 0)).trim();
}
