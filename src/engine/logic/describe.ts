/** Facts, conditions and events in the author's own words. Sentences start in lower case, to go inside others. */
import { literal } from "../dialogue/braces";
import { readWords } from "../dialogue/read-words";
import { type Audience, render } from "../dialogue/render";
import type { Words } from "../dialogue/words";
import { oppositeOf, sentenceWith } from "../model/facts";
import { genderOf } from "../model/kinds";
import { unlessFaulty } from "../model/problem";
import type { Role } from "../model/project";
import { getOrAdd } from "../structures/cached";
import { isInEnglish, withAgreement } from "../writing/agreement";
import { lowerCase } from "../writing/letter-case";
import { OPPOSITE } from "./arithmetic";
import { describeChange, describeComparison, valueInWords, type Wording } from "./describe-values";
import {
  type Atom,
  type Domain,
  type Effect,
  type Env,
  type Formula,
  type Literal,
  OPEN,
  type Predicate,
  type Term,
} from "./formula";
import { readCondition, type Scope, scopeOf } from "./resolve";
import type { State } from "./state";
import type { Operator, Vocabulary, World } from "./world";

export { capitalise } from "../writing/letter-case";

export function listOf(items: string[], joint = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${joint} ${items.at(-1)}`;
}

export function oneOfKind(domain: Pick<Domain, "label">): string {
  const label = lowerCase(domain.label);
  return `${/^[aeiou]/.test(label) ? "an" : "a"} ${label}`;
}

/** A template as alternating text and role indexes. Braces around anything but a role stay as they are. */
export function templateParts(template: string, roles: Role[]): (string | number)[] {
  return template.split(/(\{[^{}]*\})/).map((part) => {
    const role = roles.findIndex(({ id }) => part === `{${id}}`);
    return role < 0 ? part : role;
  });
}

export function fill(template: string, roles: Role[], names: string[], pluralNames?: Set<string>): string {
  return withAgreement(templateParts(template, roles), (role: number) => pluralNames?.has(names[role]) === true)
    .map((part) => (typeof part === "number" ? names[part] : part))
    .join("");
}

/** A name and a verb that is written for one: "the bees are", from "is". */
export const withVerb = ({ pluralNames }: Vocabulary, name: string, verb: string): string =>
  fill(`{it} ${verb}`, [{ id: "it" }], [name], pluralNames);

function describeFact({ pluralNames }: Vocabulary, { fact }: Predicate, names: string[], value: boolean): string {
  return fill(value ? fact.sentence : oppositeOf(fact), fact.roles ?? [], names, pluralNames);
}

/** A value's sentence, with these words for its amount. */
export function describeValue(
  vocabulary: Vocabulary,
  { predicate, args }: Atom,
  names: string[],
  amount: string,
): string {
  const { tallies, entities, pluralNames } = vocabulary;
  if (predicate === tallies.predicate) return `${tallies.meaningOf(args[0])} is ${amount}`;
  const { fact } = predicate;
  const participants = args.map((term) => (term >= 0 ? entities[term].label : names[~term]));
  // The amount goes in last, since a text may have braces of its own.
  return fill(sentenceWith(fact, "\0"), fact.roles ?? [], participants, pluralNames).replace("\0", () => amount);
}

export const wordingFor = (vocabulary: Vocabulary, names: string[]): Wording => ({
  sentence: (atom, amount) => describeValue(vocabulary, atom, names, amount),
  condition: (formula) => describeFormula(vocabulary, formula, names),
});

export function describeLiteral(vocabulary: Vocabulary, { predicate, args, value }: Literal): string {
  if (typeof value !== "boolean") return describeValue(vocabulary, { predicate, args }, [], valueInWords(value));
  const names = args.map((entity) => vocabulary.entities[entity].label);
  return describeFact(vocabulary, predicate, names, value);
}

/** What to call each participant. An open slot is "someone", or one of its kind. */
export function namesOf({ entities }: Vocabulary, operator: Operator, cast: Env): string[] {
  return operator.roles.map(({ domain }, slot) => {
    if (cast[slot] !== OPEN) return entities[cast[slot]].label;
    return domain.character ? "someone" : oneOfKind(domain);
  });
}

/** For reading what is written on an event, or on a card of it. */
export const scopeFor = (vocabulary: Vocabulary, { roles, amounts }: Pick<Operator, "roles" | "amounts">): Scope => ({
  ...scopeOf(vocabulary, roles),
  amounts,
});

/** Without an event, words can name nobody by a role. */
export function audienceOf(world: World, event?: { operator: Operator; cast: Env }, state?: State): Audience {
  const { entities, source } = world;
  const cast = event?.cast ?? [];
  return {
    entities,
    pluralNames: world.pluralNames,
    genderOf: (entity) => genderOf(source.kinds, entities[entity]?.object ?? entities[entity]?.area),
    language: source.writtenIn,
    cast,
    names: event ? namesOf(world, event.operator, cast) : [],
    state: cast.includes(OPEN) ? undefined : state,
  };
}

/** With its braces. */
export function sentenceOf({ event }: Pick<Operator, "event">): string {
  const roles = event.roles.map((role) => `{${role.id}}`).join(", ");
  return event.sentence ?? (roles ? `${literal(event.label)}: ${roles}` : literal(event.label));
}

const sentences = new WeakMap<Operator, Words>();

export function wordsOfEvent(world: World, operator: Operator): Words {
  const { repeats } = operator;
  const isEnglish = isInEnglish(world.source.writtenIn);
  return getOrAdd(sentences, operator, () => [
    ...readWords(sentenceOf(operator), scopeFor(world, operator)),
    ...(repeats ? [isEnglish ? `, ${repeats.times} times` : ` ×${repeats.times}`] : []),
  ]);
}

export function describeEvent(world: World, operator: Operator, cast: Env, state?: State): string {
  return render({ words: wordsOfEvent(world, operator) }, audienceOf(world, { operator, cast }, state));
}

/** Says that `formula` is `wanted`. `names` has a name for each of its free slots. */
export function describeFormula(vocabulary: Vocabulary, formula: Formula, names: string[], wanted = true): string {
  const name = (term: Term): string => (term >= 0 ? vocabulary.entities[term].label : names[~term]);
  const is = (term: Term): string => withVerb(vocabulary, name(term), wanted ? "is" : "is not");
  switch (formula.op) {
    case "atom":
    case "recursion":
      return describeFact(vocabulary, formula.predicate, formula.args.map(name), wanted);
    case "equal":
      return `${is(formula.left)} ${name(formula.right)}`;
    case "is":
      return `${is(formula.term)} ${oneOfKind(formula.domain)}`;
    case "route":
      return `${name(formula.who)} ${wanted ? "can" : "cannot"} get to ${name(formula.to)}`;
    case "compare": {
      const { left, sign, right } = formula;
      return describeComparison(left, wanted ? sign : OPPOSITE[sign], right, wordingFor(vocabulary, names));
    }
    case "not":
      return describeFormula(vocabulary, formula.of, names, !wanted);
    case "and":
    case "or": {
      const needsAll = (formula.op === "and") === wanted;
      if (formula.parts.length === 0) return needsAll ? "anything goes" : "the impossible happens";
      const parts = formula.parts.map((part) => describeFormula(vocabulary, part, names, wanted));
      return needsAll || parts.length === 1 ? listOf(parts) : `either ${parts.join(", or ")}`;
    }
    default: {
      const label = lowerCase(formula.domain.label);
      const inner = Object.assign([...names], { [formula.slot]: `that ${label}` });
      const quantity = (formula.op === "every") === wanted ? "every" : "some";
      return `for ${quantity} ${label}, ${describeFormula(vocabulary, formula.of, inner, wanted)}`;
    }
  }
}

function describeEffect(vocabulary: Vocabulary, effect: Effect, names: string[]): string {
  const { predicate, args, value, each, when, change } = effect;
  const kinds = each.map(({ domain }) => lowerCase(domain.label));
  const inner = [...names];
  each.forEach(({ slot }, i) => (inner[slot] = `that ${kinds[i]}`));
  const name = (term: Term): string => (term >= 0 ? vocabulary.entities[term].label : inner[~term]);
  return [
    ...kinds.map((kind) => `for every ${kind}`),
    ...(when ? [`if ${describeFormula(vocabulary, when, inner)}`] : []),
    change
      ? describeChange(effect, change.sign, change.amount, wordingFor(vocabulary, inner))
      : describeFact(vocabulary, predicate, args.map(name), value),
  ].join(", ");
}

/** One statement for each, however many facts it takes to store a pair's tie. */
export function describeEffects(vocabulary: Vocabulary, effects: Effect[], names: string[]): string[] {
  const isEcho = ({ predicate, args, value, each }: Effect, i: number): boolean =>
    predicate.fact.symmetric === true &&
    !predicate.range &&
    effects
      .slice(0, i)
      .some(
        (other) =>
          other.predicate === predicate &&
          (other.value === value
            ? other.args[0] === args[1] && other.args[1] === args[0]
            : other.value && predicate.single >= 0 && each.length > other.each.length),
      );
  return effects.filter((effect, i) => !isEcho(effect, i)).map((effect) => describeEffect(vocabulary, effect, names));
}

/** Facts that hold or have stopped holding, and values. A symmetric tie is told once, and tallies are left out. */
export function describeState(vocabulary: Vocabulary, literals: Literal[]): string[] {
  const isTold = ({ predicate, args }: Literal): boolean =>
    predicate.range ? predicate !== vocabulary.tallies.predicate : !(predicate.fact.symmetric && args[0] > args[1]);
  return [...new Set(literals.filter(isTold).map((each) => describeLiteral(vocabulary, each)))];
}

/** A condition's text in plain words, or as it is if it cannot be read. */
export function describeText(vocabulary: Vocabulary, text: string, roles: Role[] = []): string {
  const formula = unlessFaulty(() => readCondition(text, scopeOf(vocabulary, roles)));
  const names = roles.map(({ id }) => `the ${id}`);
  return formula ? describeFormula(vocabulary, formula, names) : text;
}
