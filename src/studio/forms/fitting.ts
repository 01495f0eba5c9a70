/** What can go where in a condition, so that pickers offer only what fits. */
import { capitalise, templateParts } from "../../engine/logic/describe";
import { COMPARED } from "../../engine/logic/describe-values";
import type { Scope } from "../../engine/logic/resolve";
import { type Condition, type Sign, statementAbout } from "../../engine/logic/syntax";
import { SELF } from "../../engine/logic/wants";
import type { Entity, Setting } from "../../engine/logic/world";
import {
  AMOUNT,
  isWorkedOut,
  oppositeOf,
  rangeOf,
  sentenceWith,
  someValueIn,
  type Value,
  type ValueRange,
} from "../../engine/model/facts";
import { HERE } from "../../engine/model/generation";
import { type Id, rows } from "../../engine/model/ids";
import { ancestry } from "../../engine/model/kinds";
import type { Fact, Role } from "../../engine/model/project";
import { withAgreement } from "../../engine/writing/agreement";

/** Where a condition is written: the roles and variables that it may name, and whether it tests or sets. */
export interface Context {
  setting: Setting;
  names: Role[];
  isEffect?: boolean;
  /** It sets a starting fact, which may be a fixed one, and can only become true. */
  isStart?: boolean;
  /** It states one fact, as a secret or a mistake does. That may be a fixed one. */
  isClaim?: boolean;
  /** It may also be "more" or "less" of an amount. */
  isWant?: boolean;
  /** Daily life reads it. */
  isLife?: boolean;
  /** Those of the event that it is in. */
  amounts?: Scope["amounts"];
  visits?: Scope["visits"];
}

/** Whether everything of one kind is of another. Without a kind, anything goes. */
export const isA = ({ source }: Setting, kind: Id | undefined, wanted: Id | undefined): boolean =>
  wanted === undefined || ancestry(source.kinds, kind).includes(wanted);

/** Those that are sure to fit, characters first, and then those that may. */
export function namesFitting({ setting, names }: Context, kind: Id | undefined): Role[] {
  const acts = (name: Role): number => Number(setting.domainById.get(name.kind ?? "")?.character ?? false);
  const sure = names.filter((name) => isA(setting, name.kind, kind)).sort((a, b) => acts(b) - acts(a));
  return [...sure, ...names.filter((name) => !sure.includes(name) && isA(setting, kind, name.kind))];
}

/** A role hides an object of the same name. */
export function entitiesFitting({ setting, names }: Context, kind: Id | undefined): Entity[] {
  const members = (kind === undefined ? setting.everything : setting.domainById.get(kind))?.members ?? [];
  return members.map((index) => setting.entities[index]).filter(({ id }) => !names.some((name) => name.id === id));
}

export function nameIn({ setting, names }: Context, id: string): string {
  if (id === HERE && names.at(0)?.id === HERE) return "this area";
  const own = id === SELF ? names.find((name) => name.id === id)?.label : undefined;
  if (own !== undefined) return own;
  return names.some((name) => name.id === id)
    ? `the ${id.replaceAll("-", " ")}`
    : (setting.entityById.get(id)?.label ?? id);
}

export function templateOf(fact: Fact, value: boolean): string {
  if (rangeOf(fact)) return sentenceWith(fact, AMOUNT);
  return value ? fact.sentence : oppositeOf(fact);
}

/** A fact's sentence as text and role indexes, with verbs that agree with `args`. */
export function partsFor(
  context: Context,
  template: string,
  { roles = [] }: Fact,
  args: string[],
): (string | number)[] {
  const isPlural = (role: number): boolean =>
    role < args.length && context.setting.pluralNames.has(nameIn(context, args[role]));
  return withAgreement(templateParts(template, roles), isPlural);
}

export function sentenceFor(context: Context, fact: Fact, args: string[], value: boolean, amount = "…"): string {
  const parts = partsFor(context, templateOf(fact, value).replace(AMOUNT, amount), fact, args);
  return capitalise(parts.map((part) => (typeof part === "number" ? nameIn(context, args[part]) : part)).join(""));
}

const MOST_CASTS = 6;

/** Ways to fill a fact's roles from the names at hand. A role that none of them fits gets the first object that does. */
function castsFor(context: Context, { roles = [], symmetric, builtIn }: Fact): string[][] {
  const casts = roles.reduce<string[][]>(
    (partial, { kind }) =>
      partial
        .flatMap((cast) => {
          const isFree = ({ id }: { id: Id }): boolean => !cast.includes(id);
          const names = namesFitting(context, kind).filter(isFree);
          return (names.length > 0 ? names : entitiesFitting(context, kind).filter(isFree).slice(0, 1)).map(
            ({ id }) => [...cast, id],
          );
        })
        .slice(0, MOST_CASTS * 4),
    [[]],
  );
  const isMirror = ([a, b]: string[], i: number): boolean =>
    casts.slice(0, i).some((other) => other[0] === b && other[1] === a);
  return casts.filter((cast, i) => !((symmetric || builtIn === "together") && isMirror(cast, i))).slice(0, MOST_CASTS);
}

export interface Suggestion {
  label: string;
  statement: Condition;
  /** It is about the roles alone. */
  isApt: boolean;
}

function waysFor({ isEffect, isStart, isClaim }: Context, range: ValueRange): [Sign, Value, words: string][] {
  const { type, step = 1, initial } = range;
  if (type === "text")
    return isEffect
      ? [["=", initial, "…"]]
      : [
          ["=", initial, "…"],
          ["!=", initial, `${COMPARED["!="]} …`],
        ];
  if (!isEffect) return ([">=", "<"] as const).map((sign) => [sign, someValueIn(range), `${COMPARED[sign]} …`]);
  return (isStart ?? isClaim)
    ? [["=", someValueIn(range), "exactly …"]]
    : [
        ["+=", step, "… more"],
        ["-=", step, "… less"],
        ["=", initial, "exactly …"],
      ];
}

export function suggestionsFor(context: Context): Suggestion[] {
  const usable = rows(context.setting.source.facts).filter(
    ([, fact]) =>
      !(
        context.isEffect &&
        (isWorkedOut(fact) || (context.isStart ? fact.builtIn === "location" : fact.fixed && !context.isClaim))
      ),
  );
  const suggestions = usable.flatMap(([id, fact]) =>
    castsFor(context, fact).flatMap((args): Suggestion[] => {
      const isApt = args.every((arg) => context.names.some((name) => name.id === arg));
      const atom: Condition = { op: "atom", fact: id, args };
      const range = rangeOf(fact);
      if (!range)
        return (context.isStart ? [true] : [true, false]).map((value) => ({
          label: sentenceFor(context, fact, args, value),
          statement: value ? atom : { op: "not", of: atom },
          isApt,
        }));
      return waysFor(context, range).map(([sign, amount, words]) => ({
        label: sentenceFor(context, fact, args, true, words),
        statement: statementAbout({ fact: id, args }, sign, amount),
        isApt,
      }));
    }),
  );
  return suggestions.sort((a, b) => Number(b.isApt) - Number(a.isApt));
}

/** Puts braces round the names of roles in a sentence, and drops their articles. Braces already there are left alone. */
export function withPlaceholders(sentence: string, names: Id[]): string {
  return sentence.replace(
    /\{[^{}]*\}|(?:\bthe )?([\p{L}\p{N}][\p{L}\p{N}\p{M}_-]*)/giu,
    (whole, word: string | undefined) => {
      const id = word?.toLowerCase() ?? "";
      return names.includes(id) && !sentence.includes(`{${id}}`) ? `{${id}}` : whole;
    },
  );
}

/** A new fact from a sentence typed about the names at hand: "the actor trusts the target". */
export function factFrom({ names }: Context, typed: string): Fact & { roles: Role[] } {
  const sentence = withPlaceholders(
    typed,
    names.map(({ id }) => id),
  );
  const slots = new Set(templateParts(sentence, names).filter((part) => typeof part === "number"));
  return { sentence, roles: [...slots].map((slot) => ({ id: names[slot].id, kind: names[slot].kind })) };
}

/** The words of a fact's sentence that make a good id: `trusts`, `locked`. */
export const gistOf = (sentence: string): string =>
  sentence
    .replace(/\{[^{}]*\}|\b(is|are|has|have|been|the|an?)\b/gi, " ")
    .trim()
    .split(/\s+/)
    .slice(0, 3)
    .join(" ");
