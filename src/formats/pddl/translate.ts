/** Turns PDDL's goal descriptions into the condition language. */
import type { Comparison } from "../../engine/logic/arithmetic";
import { printCondition } from "../../engine/logic/print";
import type { Condition } from "../../engine/logic/syntax";
import { freeId, type Id, idFromLabel } from "../../engine/model/ids";
import type { Role } from "../../engine/model/project";
import {
  type Argument,
  type Expression,
  fail,
  headOf,
  itemsOf,
  operandsOf,
  readTypedNames,
  spellingOf,
  type TypedName,
  wordOf,
} from "./expressions";
import { CHANGES, type Fluents, isNumber } from "./fluents";
import { type Names, readAmount } from "./read-amounts";
import type { Symbols } from "./symbols";
import { labelOf } from "./wording";

export const NOTHING: Condition = { op: "and", parts: [] };

/** Glaive's modalities, which take a condition where a predicate takes an object. */
const MODALITIES = ["intends", "delegated"];
const COMPARISONS = ["<", ">", "<=", ">=", "="] as const;
const UNSUPPORTED = new Map([
  ["preference", "Preferences"],
  ["oneof", "Uncertain effects"],
  ["probabilistic", "Probabilistic effects"],
]);

export function allOf(parts: Condition[]): Condition {
  const flat = parts.flatMap((part) => (part.op === "and" ? part.parts : [part]));
  return flat.length === 1 ? flat[0] : { op: "and", parts: flat };
}

export const partsOf = (condition: Condition): Condition[] => (condition.op === "and" ? condition.parts : [condition]);

/** Each only once. */
export const textsOf = (conditions: Condition[]): string[] => [
  ...new Set(conditions.flatMap(partsOf).map(printCondition)),
];

/** The words that stand as arguments anywhere in an expression. */
function argumentsIn({ items = [] }: Expression): string[] {
  return items.flatMap((item, i) =>
    item.items ? argumentsIn(item) : i > 0 && items[i - 1].word !== "-" ? [item.word] : [],
  );
}

/** Translates within one action, axiom or goal. */
export class Translator implements Names {
  /** What an action adds to the total cost: a number, or a function of its parameters. */
  readonly costs: Expression[] = [];
  duration?: Names["duration"];
  /** How many comparisons so far may read something that has no value. */
  undefinedComparisons = 0;
  private readonly variables: { name: string; id: Id; kind: Id }[] = [];
  /** A variable must not hide an object that is named beside it. */
  private readonly constants: Set<Id | undefined>;

  constructor(
    readonly symbols: Symbols,
    readonly fluents: Fluents,
    whole: Expression,
  ) {
    this.constants = new Set(argumentsIn(whole).map((word) => symbols.objects.byName.get(word)));
  }

  bind(typed: TypedName): Role {
    const { word } = typed.name;
    if (!/^\?./.test(word)) fail(typed.name, `Expected a variable such as ?x, but found "${word}".`);
    const isTaken = (id: Id): boolean =>
      this.constants.has(id) || this.symbols.bareValues.has(id) || this.variables.some((other) => other.id === id);
    const id = freeId(idFromLabel(word, "x"), isTaken);
    const kind = this.symbols.kindOf(typed);
    this.variables.push({ name: word, id, kind });
    this.symbols.variableNames.add(id);
    // An id has no capitals, so it cannot show where the words of `?fromPlace` part.
    const label = labelOf(spellingOf(typed.name).slice(1));
    return { id, kind, ...(label.split(" ").length > word.split(/[-_]/).length && { label }) };
  }

  /** Translates the body of one rule for a fact, whose `head` has its own names and types for the fact's `roles`. */
  rule(head: TypedName[], roles: Role[], body: Expression): Condition {
    const outer = this.variables.length;
    const guards = head.flatMap((typed, i): Condition[] => {
      const name = typed.name.word;
      const { id } = roles[i];
      const isNew = name.startsWith("?") && !this.variables.slice(outer).some((other) => other.name === name);
      if (!isNew) return [{ op: "equal", left: id, right: this.term(typed.name) }];
      const kind = this.symbols.kindOf(typed);
      this.variables.push({ name, id, kind });
      return kind === "object" ? [] : [{ op: "is", term: id, kind }];
    });
    const condition = allOf([...guards, this.condition(body)]);
    this.variables.length = outer;
    return condition;
  }

  /** Roles that only `rule` gives names to. */
  reserve(head: TypedName[]): Role[] {
    return head.map((typed) => {
      const name = typed.name.word.startsWith("?") ? typed.name : { ...typed.name, word: "?x" };
      const role = this.bind({ ...typed, name });
      this.variables[this.variables.length - 1].name = "";
      return role;
    });
  }

  term(expression: Expression): Id {
    const { word } = expression;
    if (expression.items)
      fail(expression, `Expected an object. Object fluents, such as "${headOf(expression)}", are not supported.`);
    if (!word.startsWith("?"))
      return this.symbols.objects.byName.get(word) ?? fail(expression, `There is no object called "${word}".`);
    return (
      this.variables.findLast(({ name }) => name === word)?.id ??
      fail(expression, `The variable ${word} is not a parameter.`)
    );
  }

  argument(expression: Expression): Argument {
    return { id: this.term(expression), kind: this.variables.findLast(({ name }) => name === expression.word)?.kind };
  }

  /** A domain may have a predicate called "assign". */
  isPlainAtom(expression: Expression): boolean {
    return this.symbols.hasFact(headOf(expression)) && !expression.items?.slice(1).some((arg) => this.isAmount(arg));
  }

  private isAmount(expression: Expression): boolean {
    const { word, items } = expression;
    if (word === "?duration" && this.duration) return true;
    return (
      !this.symbols.objects.byName.has(word) && (!!items || isNumber(expression) || this.fluents.isBareFunction(word))
    );
  }

  isModal(expression: Expression): boolean {
    const head = headOf(expression);
    return (
      MODALITIES.includes(head) &&
      (!this.symbols.hasFact(head) || expression.items?.some(({ items }) => items) === true)
    );
  }

  atom(expression: Expression): Extract<Condition, { op: "atom" }> {
    const [head, ...args] = itemsOf(expression, "a fact");
    const name = wordOf(head, "a predicate", expression);
    if (!this.symbols.hasFact(name)) {
      if (UNSUPPORTED.has(name)) fail(expression, `${UNSUPPORTED.get(name)} (${name}) are not supported.`);
      if (/^[?:=<>]|^(and|or|not|imply|when|forall|exists)$/.test(name) || CHANGES.includes(name))
        fail(expression, `"${name}" is not allowed here. Expected a fact.`);
    }
    const terms = args.map((arg) => this.term(arg));
    const fact = this.symbols.factOf(expression, name, args.length);
    for (const [i, arg] of args.entries())
      this.checkType(arg, terms[i], name, this.symbols.project.facts[fact].roles?.[i]);
    return { op: "atom", fact, args: terms };
  }

  /** Planners take a fact as it stands, whatever its predicate's types say, so a misfit is only a likely slip. */
  private checkType(arg: Expression, term: Id, predicate: string, role: Role | undefined): void {
    const { symbols } = this;
    const wanted = role?.kind ?? "object";
    const variable = this.variables.findLast(({ name }) => name === arg.word);
    const kind = variable?.kind ?? symbols.project.objects[term].kind;
    if (variable ? symbols.overlap(kind, wanted) : symbols.isA(kind, wanted)) return;
    const { label } = symbols.project.kinds[wanted];
    symbols.note(
      arg,
      `"${arg.word}" is of the type "${kind}", but "${predicate}" takes "${label.toLowerCase()}" here.`,
    );
  }

  /** `each` puts the quantifier around a condition. */
  quantified<T>(
    op: "some" | "every",
    expression: Expression,
    body: (inner: Expression, each: (of: Condition) => Condition) => T,
  ): T {
    const [variables, inner] = operandsOf(expression, 2);
    const roles = readTypedNames(itemsOf(variables, "variables"), variables).map((typed) => this.bind(typed));
    const result = body(inner, (condition) =>
      roles.reduceRight((of, { id, kind }): Condition => ({ op, name: id, kind, of }), condition),
    );
    this.variables.length -= roles.length;
    return result;
  }

  /** One that reads what has no value comes out whichever way does not help, so that it fails under a `not` too. */
  private comparison(sign: Comparison, expression: Expression, helps: boolean): Condition {
    const [left, right] = operandsOf(expression, 2).map((side) => readAmount(this, side));
    const compared: Condition = { op: "compare", left: left.amount, sign, right: right.amount };
    const needs = [...left.needs, ...right.needs];
    if (needs.length === 0) return compared;
    this.undefinedComparisons++;
    return helps ? allOf([...needs, compared]) : { op: "if", when: allOf(needs), then: compared };
  }

  /** `helps` is the value that makes the whole condition easier, which is what a dropped intention is taken to have. */
  condition(expression: Expression, helps = true): Condition {
    const [head, ...rest] = itemsOf(expression, "a condition");
    const same = (part: Expression): Condition => this.condition(part, helps);
    if (!head) return NOTHING;
    if (this.isModal(expression)) {
      const intention = this.symbols.intentions.atom(this, expression);
      if (intention) return intention;
      this.symbols.note(expression, `Not carried over: the condition "${head.word}", which is taken as met.`);
      return helps ? NOTHING : { op: "or", parts: [] };
    }
    const sign = COMPARISONS.find((each) => each === head.word);
    if (sign && (sign === "=" ? rest.some((side) => this.isAmount(side)) : !this.isPlainAtom(expression)))
      return this.comparison(sign, expression, helps);
    switch (head.word) {
      case "and":
        return allOf(rest.map(same));
      case "or":
        return rest.length === 1 ? same(rest[0]) : { op: "or", parts: rest.map(same) };
      case "not":
        return { op: "not", of: this.condition(operandsOf(expression, 1)[0], !helps) };
      case "imply":
        return { op: "if", when: this.condition(operandsOf(expression, 2)[0], !helps), then: same(rest[1]) };
      case "exists":
      case "forall":
        return this.quantified(head.word === "exists" ? "some" : "every", expression, (inner, each) =>
          each(same(inner)),
        );
      case "=":
        return { op: "equal", left: this.term(operandsOf(expression, 2)[0]), right: this.term(rest[1]) };
      default:
        return this.atom(expression);
    }
  }
}
