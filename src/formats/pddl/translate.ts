/** Turns PDDL's goal descriptions and effects into the condition language. */
import type { Condition } from "../../engine/logic/syntax";
import { freeId, type Id, idFromLabel } from "../../engine/model/ids";
import type { Role } from "../../engine/model/project";
import {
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
import type { Symbols } from "./symbols";
import { labelOf } from "./wording";

export const NOTHING: Condition = { op: "and", parts: [] };

/** Glaive's modalities. They say what characters want, which Beatwright's planner does not reason about. */
const MODALITIES = ["intends", "delegated"];
const COMPARISONS = ["<", ">", "<=", ">="];
const ARITHMETIC = ["increase", "decrease", "assign", "scale-up", "scale-down"];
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

/** The words that stand as arguments anywhere in an expression. */
function argumentsIn({ items = [] }: Expression): string[] {
  return items.flatMap((item, i) =>
    item.items ? argumentsIn(item) : i > 0 && items[i - 1].word !== "-" ? [item.word] : [],
  );
}

/** Translates within one action, axiom or goal. */
export class Translator {
  /** What an action adds to the total cost: a number, or a function of its parameters. */
  readonly costs: Expression[] = [];
  private readonly variables: { name: string; id: Id; kind: Id }[] = [];
  /** A variable must not hide an object that is named beside it. */
  private readonly constants: Set<Id | undefined>;

  constructor(
    private readonly symbols: Symbols,
    whole: Expression,
  ) {
    this.constants = new Set(argumentsIn(whole).map((word) => symbols.objects.byName.get(word)));
  }

  bind(typed: TypedName): Role {
    const { word } = typed.name;
    if (!/^\?./.test(word)) fail(typed.name, `Expected a variable such as ?x, but found "${word}".`);
    const isTaken = (id: Id): boolean => this.constants.has(id) || this.variables.some((other) => other.id === id);
    const id = freeId(idFromLabel(word, "x"), isTaken);
    const kind = this.symbols.kindOf(typed);
    this.variables.push({ name: word, id, kind });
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
      fail(expression, `Numeric and object fluents, such as "${headOf(expression)}", are not supported.`);
    if (!word.startsWith("?"))
      return this.symbols.objects.byName.get(word) ?? fail(expression, `There is no object called "${word}".`);
    return (
      this.variables.findLast(({ name }) => name === word)?.id ??
      fail(expression, `The variable ${word} is not a parameter.`)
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
      if ([...COMPARISONS, ...ARITHMETIC].includes(name))
        fail(expression, `Numeric fluents (${name}) are not supported, except for action costs.`);
      if (/^[?:=]|^(and|or|not|imply|when|forall|exists)$/.test(name))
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

  private quantified(op: "some" | "every", expression: Expression, body: (inner: Expression) => Condition): Condition {
    const [variables, inner] = operandsOf(expression, 2);
    const roles = readTypedNames(itemsOf(variables, "variables"), variables).map((typed) => this.bind(typed));
    const condition = body(inner);
    this.variables.length -= roles.length;
    return roles.reduceRight((of, { id, kind }): Condition => ({ op, name: id, kind, of }), condition);
  }

  /** `helps` is the value that makes the whole condition easier, which is what a dropped intention is taken to have. */
  condition(expression: Expression, helps = true): Condition {
    const [head, ...rest] = itemsOf(expression, "a condition");
    const same = (part: Expression): Condition => this.condition(part, helps);
    if (!head) return NOTHING;
    if (this.isModal(expression)) {
      this.symbols.note(expression, `Not carried over: the condition "${head.word}", which is taken as met.`);
      return helps ? NOTHING : { op: "or", parts: [] };
    }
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
        return this.quantified(head.word === "exists" ? "some" : "every", expression, same);
      case "=":
        return { op: "equal", left: this.term(operandsOf(expression, 2)[0]), right: this.term(rest[1]) };
      default:
        return this.atom(expression);
    }
  }

  effect(expression: Expression, isNested = false): Condition {
    const [head, ...rest] = itemsOf(expression, "an effect");
    const isNothing = (effect: Condition): boolean =>
      "of" in effect ? isNothing(effect.of) : partsOf(effect).length === 0;
    if (!head) return NOTHING;
    const positive = head.word === "not" ? operandsOf(expression, 1)[0] : expression;
    if (this.isModal(positive)) {
      this.symbols.note(expression, `Not carried over: the effect "${headOf(positive)}".`);
      return NOTHING;
    }
    if (head.word === "increase" && rest.length === 2 && (rest[0].word || headOf(rest[0])) === "total-cost") {
      if (isNested) fail(expression, "A cost inside when or forall is not supported.");
      this.costs.push(rest[1]);
      return NOTHING;
    }
    switch (head.word) {
      case "and":
        return allOf(rest.map((part) => this.effect(part, isNested)));
      case "not":
        return { op: "not", of: this.atom(positive) };
      case "forall": {
        const each = this.quantified("every", expression, (inner) => this.effect(inner, true));
        return isNothing(each) ? NOTHING : each;
      }
      case "when": {
        const when = this.condition(operandsOf(expression, 2)[0]);
        const then = this.effect(rest[1], true);
        return isNothing(then) ? NOTHING : { op: "if", when, then };
      }
      default:
        return this.atom(expression);
    }
  }
}
