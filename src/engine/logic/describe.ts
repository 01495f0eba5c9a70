/** Facts, conditions and events in the author's own words. Sentences start in lower case, to go inside others. */
import type { Role } from "../model/project";
import {
  type Domain,
  type Effect,
  type Env,
  type Formula,
  type Literal,
  OPEN,
  type Predicate,
  type Term,
} from "./formula";
import { readCondition, reporting, scopeOf } from "./resolve";
import type { Operator, Vocabulary } from "./world";

export function capitalise(text: string): string {
  const [first = ""] = text;
  return first.toUpperCase() + text.slice(first.length);
}

export function listOf(items: string[], joint = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${joint} ${items.at(-1)}`;
}

export function oneOfKind(domain: Pick<Domain, "label">): string {
  const label = domain.label.toLowerCase();
  return `${/^[aeiou]/.test(label) ? "an" : "a"} ${label}`;
}

/** A template as alternating text and role indexes. Braces around anything but a role stay as they are. */
export function templateParts(template: string, roles: Role[]): (string | number)[] {
  return template.split(/(\{[^{}]*\})/).map((part) => {
    const role = roles.findIndex(({ id }) => part === `{${id}}`);
    return role < 0 ? part : role;
  });
}

function fill(template: string, roles: Role[], names: string[]): string {
  return templateParts(template, roles)
    .map((part) => (typeof part === "number" ? names[part] : part))
    .join("");
}

function describeFact({ fact }: Predicate, names: string[], value: boolean): string {
  const sentence = fill(value ? fact.sentence : (fact.opposite ?? fact.sentence), fact.roles ?? [], names);
  return value || fact.opposite !== undefined ? sentence : `it is not true that ${sentence}`;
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

export function sentenceOf({ event }: Operator): string {
  const roles = event.roles.map((role) => `{${role.id}}`).join(", ");
  return event.sentence ?? (roles ? `${event.label}: ${roles}` : event.label);
}

export function describeEvent(vocabulary: Vocabulary, operator: Operator, cast: Env): string {
  return fill(sentenceOf(operator), operator.roles, namesOf(vocabulary, operator, cast));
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
      const needsAll = (formula.op === "and") === wanted;
      if (formula.parts.length === 0) return needsAll ? "anything goes" : "the impossible happens";
      const parts = formula.parts.map((part) => describeFormula(vocabulary, part, names, wanted));
      return needsAll || parts.length === 1 ? listOf(parts) : `either ${parts.join(", or ")}`;
    }
    default: {
      const label = formula.domain.label.toLowerCase();
      const inner = Object.assign([...names], { [formula.slot]: `that ${label}` });
      const quantity = (formula.op === "every") === wanted ? "every" : "some";
      return `for ${quantity} ${label}, ${describeFormula(vocabulary, formula.of, inner, wanted)}`;
    }
  }
}

export function describeEffect(
  vocabulary: Vocabulary,
  { predicate, args, value, each, when }: Effect,
  names: string[],
): string {
  const kinds = each.map(({ domain }) => domain.label.toLowerCase());
  const inner = [...names];
  each.forEach(({ slot }, i) => (inner[slot] = `that ${kinds[i]}`));
  return [
    ...kinds.map((kind) => `for every ${kind}`),
    ...(when ? [`if ${describeFormula(vocabulary, when, inner)}`] : []),
    describeFormula(vocabulary, { op: "atom", predicate, args }, inner, value),
  ].join(", ");
}

/** A condition's text in plain words, or as it is if it cannot be read. */
export function describeText(vocabulary: Vocabulary, text: string, roles: Role[] = []): string {
  const formula = reporting([], "", () => readCondition(text, scopeOf(vocabulary, roles)));
  const names = roles.map(({ id }) => `the ${id}`);
  return formula ? describeFormula(vocabulary, formula, names) : text;
}
