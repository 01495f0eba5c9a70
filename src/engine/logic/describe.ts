/** Facts, conditions and events in the author's own words. Sentences start in lower case, to go inside others. */
import { oppositeOf } from "../model/facts";
import type { Role } from "../model/project";
import { lowerCase } from "../writing/letter-case";
import { sentenceWith, valueIn } from "./counters";
import {
  type Count,
  type Domain,
  type Effect,
  type Env,
  type Formula,
  type Literal,
  OPEN,
  type Predicate,
  type Tally,
  type Term,
} from "./formula";
import { readCondition, reporting, scopeOf } from "./resolve";
import type { State } from "./state";
import type { Sign } from "./syntax";
import type { Operator, Vocabulary } from "./world";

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

export function fill(template: string, roles: Role[], names: string[]): string {
  return templateParts(template, roles)
    .map((part) => (typeof part === "number" ? names[part] : part))
    .join("");
}

function describeFact({ fact }: Predicate, names: string[], value: boolean): string {
  return fill(value ? fact.sentence : oppositeOf(fact), fact.roles ?? [], names);
}

export function describeLiteral({ entities }: Vocabulary, { predicate, args, value }: Literal): string {
  const names = args.map((entity) => entities[entity].label);
  return describeFact(predicate, names, value);
}

/** What to call each participant. An open slot is "someone", or one of its kind. */
export function namesOf({ entities }: Vocabulary, operator: Operator, cast: Env): string[] {
  return operator.roles.map(({ domain }, slot) => {
    if (cast[slot] !== OPEN) return entities[cast[slot]].label;
    return domain.character ? "someone" : oneOfKind(domain);
  });
}

export function sentenceOf({ event }: Pick<Operator, "event">): string {
  const roles = event.roles.map((role) => `{${role.id}}`).join(", ");
  return event.sentence ?? (roles ? `${event.label}: ${roles}` : event.label);
}

export function describeEvent(vocabulary: Vocabulary, operator: Operator, cast: Env): string {
  return fill(sentenceOf(operator), operator.roles, namesOf(vocabulary, operator, cast));
}

export const COMPARED: Partial<Record<Sign, string>> = {
  ">=": "at least",
  ">": "more than",
  "=": "exactly",
  "!=": "anything but",
  "<": "less than",
  "<=": "at most",
};

function describeCount(
  { counter, args, sign, amount }: Count,
  name: (term: Term) => string,
  isChange: boolean,
): string {
  const say = (tally: Tally, words: string): string =>
    fill(sentenceWith(tally.counter.fact, words), tally.counter.fact.roles ?? [], tally.args.map(name));
  const size = typeof amount === "number" ? String(amount) : "N";
  const changed = sign === "=" ? size : `${size} ${sign === "+=" ? "more" : "less"}`;
  const sentence = say({ counter, args }, isChange ? changed : `${COMPARED[sign]} ${size}`);
  return typeof amount === "number" ? sentence : `${sentence}, where ${say(amount, "N")}`;
}

/** Says that `formula` is `wanted`. `names` has a name for each of its free slots. */
export function describeFormula(vocabulary: Vocabulary, formula: Formula, names: string[], wanted = true): string {
  const name = (term: Term): string => (term >= 0 ? vocabulary.entities[term].label : names[~term]);
  const is = wanted ? "is" : "is not";
  switch (formula.op) {
    case "atom":
      return describeFact(formula.predicate, formula.args.map(name), wanted);
    case "equal":
      return `${name(formula.left)} ${is} ${name(formula.right)}`;
    case "is":
      return `${name(formula.term)} ${is} ${oneOfKind(formula.domain)}`;
    case "route":
      return `${name(formula.who)} ${wanted ? "can" : "cannot"} get to ${name(formula.to)}`;
    case "not":
      return describeFormula(vocabulary, formula.of, names, !wanted);
    case "and":
    case "or": {
      if (formula.count) return (wanted ? "" : "it is not true that ") + describeCount(formula.count, name, false);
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
  const { predicate, args, value, each, change } = effect;
  const { when } = change ?? effect;
  const kinds = each.map(({ domain }) => lowerCase(domain.label));
  const inner = [...names];
  each.forEach(({ slot }, i) => (inner[slot] = `that ${kinds[i]}`));
  const name = (term: Term): string => (term >= 0 ? vocabulary.entities[term].label : inner[~term]);
  return [
    ...kinds.map((kind) => `for every ${kind}`),
    ...(when ? [`if ${describeFormula(vocabulary, when, inner)}`] : []),
    change ? describeCount(change, name, true) : describeFact(predicate, args.map(name), value),
  ].join(", ");
}

/** One statement for each, however many facts it takes to store: a counter's change, or a pair's tie. */
export function describeEffects(vocabulary: Vocabulary, effects: Effect[], names: string[]): string[] {
  const isEcho = ({ predicate, args, value, each }: Effect, i: number): boolean =>
    predicate.fact.symmetric === true &&
    effects
      .slice(0, i)
      .some(
        (other) =>
          other.predicate === predicate &&
          (other.value === value
            ? other.args[0] === args[1] && other.args[1] === args[0]
            : other.value && predicate.single >= 0 && each.length > other.each.length),
      );
  const told = new Map(
    effects.filter((effect, i) => !isEcho(effect, i)).map((effect) => [effect.change ?? effect, effect]),
  );
  return [...told.values()].map((effect) => describeEffect(vocabulary, effect, names));
}

/** Facts that hold in `state`, or have stopped holding, with each counter told once by its value there. */
export function describeState(vocabulary: Vocabulary, literals: Literal[], state: State): string[] {
  const told = literals.flatMap((literal) => {
    const { predicate, args } = literal;
    if (predicate.fact.symmetric && args[0] > args[1]) return [];
    if (!predicate.mark) return [describeLiteral(vocabulary, literal)];
    const { counter } = predicate.mark;
    return [
      describeCount(
        { counter, args, sign: "=", amount: valueIn(state, counter, args) },
        (entity) => vocabulary.entities[entity].label,
        true,
      ),
    ];
  });
  return [...new Set(told)];
}

/** A condition's text in plain words, or as it is if it cannot be read. */
export function describeText(vocabulary: Vocabulary, text: string, roles: Role[] = []): string {
  const formula = reporting([], "", () => readCondition(text, scopeOf(vocabulary, roles)));
  const names = roles.map(({ id }) => `the ${id}`);
  return formula ? describeFormula(vocabulary, formula, names) : text;
}
