/** Sabre's expressions as conditions, amounts and effects. */
import { constant } from "../../engine/logic/arithmetic";
import { type Amount, believedBy, type Condition, type Reading } from "../../engine/logic/syntax";
import type { Id } from "../../engine/model/ids";
import { fail } from "../pddl/expressions";
import { all, any, FALSE, negated, onlyIf, TRUE } from "./connectives";
import type { Declarations, Property, Term } from "./declarations";
import type { Expression } from "./parse";
import type { Token } from "./tokens";

export interface Context {
  names: ReadonlyMap<string, Term>;
  /** The ids of the roles and variables so far. */
  taken: Id[];
  /** The outermost first. */
  believers: Id[];
}

export const OUTSIDE: Context = { names: new Map(), taken: [], believers: [] };

type Node<Op extends Expression["op"]> = Extract<Expression, { op: Op }> | (Expression & { op: Op });

const isUnknown = ({ op, at }: Expression): boolean => op === "word" && at.text === "?";
const truthIn = ({ op, at }: Expression): boolean | undefined =>
  op === "word" && /^(True|False)$/.test(at.text) ? at.text === "True" : undefined;
const isNumber = ({ op, at }: Expression): boolean => op === "word" && /^-?\d/.test(at.text);

/** So that sums within sums cannot fill the memory. */
const MOST_TERMS = 50_000;

export class Translator {
  private terms = 0;

  constructor(private readonly declared: Declarations) {}

  term(name: Token, { names }: Context): Term {
    return names.get(name.text) ?? this.declared.entity(name);
  }

  private variable(wanted: string, kind: Id, context: Context): [Term, Context] {
    const term = { id: this.declared.freeName(wanted, context.taken), kind };
    return [term, { ...context, taken: [...context.taken, term.id] }];
  }

  private binding({ name, type }: { name: Token; type: Token }, context: Context): [Term, Context] {
    const [term, inner] = this.variable(name.text, this.declared.kindOf(type), context);
    return [term, { ...inner, names: new Map([...context.names, [name.text, term]]) }];
  }

  private inMind({ who }: Node<"believes">, context: Context): Context {
    const { id, kind } = this.term(who, context);
    if (!this.declared.isA(kind, "character")) fail(who, `"${who.text}" is not a character.`);
    return { ...context, believers: [...context.believers, id] };
  }

  private propertyIn({ at, args }: Node<"property">, context: Context): Property {
    return this.declared.propertyOf(
      at,
      args.map((arg) => this.term(arg, context)),
    );
  }

  private reading(
    node: Node<"property">,
    context: Context,
    more: Id[] = [],
    fact = this.propertyIn(node, context).id,
  ): Reading {
    const args = [...node.args.map((arg) => this.term(arg, context).id), ...more];
    return context.believers.reduceRight((inner, who) => believedBy(who, inner), { fact, args });
  }

  typeOf(node: Expression, context: Context): Property["gives"] {
    if (node.op === "property") return this.propertyIn(node, context).gives;
    if (node.op === "believes") return this.typeOf(node.of, context);
    if (node.op === "if") {
      const [a, b] = [node.then, node.otherwise ?? node.then].map((branch) => this.typeOf(branch, context));
      return typeof a === "object" && typeof b === "object" && a.kind !== b.kind ? { kind: "entity" } : a;
    }
    if (isNumber(node) || ["arithmetic", "sum", "product"].includes(node.op)) return "number";
    if (node.op !== "word" || truthIn(node) !== undefined) return "boolean";
    return { kind: isUnknown(node) ? "entity" : this.term(node.at, context).kind };
  }

  private kindOf(node: Expression, context: Context): Id {
    const type = this.typeOf(node, context);
    return typeof type === "object" ? type.kind : fail(node.at, `Expected an entity, but this is a ${type}.`);
  }

  amount(node: Expression, context: Context): Amount {
    if (isUnknown(node)) fail(node.at, "A number that is ? is not supported.");
    if (this.typeOf(node, context) !== "number") fail(node.at, "Expected a number here.");
    if (++this.terms > MOST_TERMS) fail(node.at, `The sums in this file come to more than ${MOST_TERMS} terms.`);
    switch (node.op) {
      case "property":
        return { op: "reading", ...this.reading(node, context) };
      case "believes":
        return this.amount(node.of, this.inMind(node, context));
      case "arithmetic":
        return { op: node.sign, left: this.amount(node.left, context), right: this.amount(node.right, context) };
      case "if": {
        const when = this.condition(node.when, context);
        const then = this.amount(node.then, context);
        const otherwise = this.amount(node.otherwise ?? fail(node.at, 'This needs an "else".'), context);
        return when === TRUE ? then : when === FALSE ? otherwise : { op: "if", when, then, otherwise };
      }
      case "sum":
      case "product": {
        const op = node.op === "sum" ? "+" : "*";
        const terms = this.declared
          .membersOf(this.declared.kindOf(node.type))
          .map((member) =>
            this.amount(node.of, { ...context, names: new Map([...context.names, [node.name.text, member]]) }),
          );
        const joined = (list: Amount[], half = list.length >> 1): Amount =>
          half === 0
            ? (list.at(0) ?? constant(Number(op === "*")))
            : { op, left: joined(list.slice(0, half)), right: joined(list.slice(half)) };
        return joined(terms);
      }
      default:
        return constant(Number(node.at.text));
    }
  }

  private same(a: Id, b: Id, { taken }: Context): Condition {
    if (a === b) return TRUE;
    return taken.includes(a) || taken.includes(b) ? { op: "equal", left: a, right: b } : FALSE;
  }

  /** That an expression's value is an entity, or without one, that it is `?`. `wanted` false says the opposite. */
  private hasValue(node: Expression, value: Id | undefined, wanted: boolean, context: Context): Condition {
    const as = (condition: Condition): Condition => (wanted ? condition : negated(condition));
    if (node.op === "believes") return this.hasValue(node.of, value, wanted, this.inMind(node, context));
    if (node.op === "if")
      return this.branching(node, context, (branch) => this.hasValue(branch, value, wanted, context));
    const kind = this.kindOf(node, context);
    if (node.op !== "property") {
      if (isUnknown(node) || value === undefined) return as(isUnknown(node) && value === undefined ? TRUE : FALSE);
      return as(this.same(this.term(node.at, context).id, value, context));
    }
    if (value !== undefined) return as({ op: "atom", ...this.reading(node, context, [value]) });
    // As a shorthand, this does not tell a surprised witness which entity it is.
    if (!wanted)
      return {
        op: "atom",
        ...this.reading(node, context, [], this.declared.knownFactOf(this.propertyIn(node, context))),
      };
    const [{ id: name }] = this.variable(kind, kind, context);
    return negated({ op: "some", name, kind, of: { op: "atom", ...this.reading(node, context, [name]) } });
  }

  private branching(node: Node<"if">, context: Context, read: (branch: Expression) => Condition): Condition {
    const { when, then, otherwise = { op: "word", at: { ...node.at, text: "True" } } } = node;
    return any([
      all([this.condition(when, context), read(then)]),
      all([this.condition(when, context, false), read(otherwise)]),
    ]);
  }

  private sameEntity(left: Expression, right: Expression, wanted: boolean, context: Context): Condition {
    const kind = this.kindOf(right, context);
    if (right.op === "word")
      return this.hasValue(left, isUnknown(right) ? undefined : this.term(right.at, context).id, wanted, context);
    if (left.op === "word") return this.sameEntity(right, left, wanted, context);
    const [{ id: name }, inner] = this.variable(kind, kind, context);
    const both = (value: Id | undefined): Condition =>
      all([this.hasValue(right, value, true, inner), this.hasValue(left, value, wanted, inner)]);
    return any([{ op: "some", name, kind, of: both(name) }, both(undefined)]);
  }

  private comparison({ sign, left, right, at }: Node<"sign">, wanted: boolean, context: Context): Condition {
    const type = this.typeOf(isUnknown(left) ? right : left, context);
    const isEquation = sign === "=" || sign === "==" || sign === "!=";
    const isSame = (sign !== "!=") === wanted;
    if (type === "number" || !isEquation) {
      const sides = { left: this.amount(left, context), right: this.amount(right, context) };
      const compared: Condition = { op: "compare", sign: sign === "==" ? "=" : sign, ...sides };
      return wanted ? compared : negated(compared);
    }
    if (type !== "boolean") return this.sameEntity(left, right, isSame, context);
    if (isUnknown(left) || isUnknown(right)) fail(at, "A boolean that is ? is not supported.");
    const both = (value: boolean): Condition =>
      all([this.condition(right, context, value), this.condition(left, context, value === isSame)]);
    return any([both(true), both(false)]);
  }

  condition(node: Expression, context: Context, wanted = true): Condition {
    const as = (condition: Condition): Condition => (wanted ? condition : negated(condition));
    if (this.typeOf(node, context) !== "boolean") fail(node.at, "Expected something true or false here.");
    switch (node.op) {
      case "&":
      case "|":
        return ((node.op === "&") === wanted ? all : any)(
          node.parts.map((part) => this.condition(part, context, wanted)),
        );
      case "!":
        return this.condition(node.of, context, !wanted);
      case "if":
        return this.branching(node, context, (branch) => this.condition(branch, context, wanted));
      case "forall":
      case "exists": {
        const [{ id: name, kind }, inner] = this.binding(node, context);
        return {
          op: (node.op === "forall") === wanted ? "every" : "some",
          name,
          kind,
          of: this.condition(node.of, inner, wanted),
        };
      }
      case "sign":
        return this.comparison(node, wanted, context);
      case "is": {
        const kind = this.declared.kindOf(node.type);
        if (node.of.op === "word") return as({ op: "is", term: this.term(node.of.at, context).id, kind });
        const [{ id: name }, inner] = this.variable(kind, kind, context);
        return as({ op: "some", name, kind, of: this.hasValue(node.of, name, true, inner) });
      }
      case "believes":
        return this.condition(node.of, this.inMind(node, context), wanted);
      case "property":
        return as({ op: "atom", ...this.reading(node, context) });
      default:
        return as(truthIn(node) ? TRUE : FALSE);
    }
  }

  /** `mind` is the context of what is set, and `context` that of what it is set to. */
  private assignment(target: Expression, value: Expression, mind: Context, context: Context): Condition {
    if (target.op === "believes") return this.assignment(target.of, value, this.inMind(target, mind), context);
    if (target.op !== "property") return fail(target.at, "Only a property can be given a value.");
    const type = this.typeOf(target, mind);
    const atom = (...more: Id[]): Condition => ({ op: "atom", ...this.reading(target, mind, more) });
    if (type === "number")
      return {
        op: "compare",
        left: { op: "reading", ...this.reading(target, mind) },
        sign: "=",
        right: this.amount(value, context),
      };
    if (type === "boolean" && isUnknown(value)) fail(value.at, "A boolean that is ? is not supported.");
    if (type === "boolean")
      return all([
        onlyIf(this.condition(value, context), atom()),
        onlyIf(this.condition(value, context, false), negated(atom())),
      ]);
    this.kindOf(value, context);
    if (value.op === "word" && !isUnknown(value)) return atom(this.term(value.at, context).id);
    const { kind } = type;
    const [{ id: name }, inner] = this.variable(kind, kind, context);
    const each = (of: Condition): Condition => (of === TRUE ? of : { op: "every", name, kind, of });
    return all([
      onlyIf(this.hasValue(value, undefined, true, inner), each(negated(atom(name)))),
      each(onlyIf(this.hasValue(value, name, true, inner), atom(name))),
    ]);
  }

  effect(node: Expression, context: Context, wanted = true): Condition {
    const truth: Expression = { op: "word", at: { ...node.at, text: wanted ? "True" : "False" } };
    if (node.op === "!") return this.effect(node.of, context, !wanted);
    if (node.op === "believes") return this.effect(node.of, this.inMind(node, context), wanted);
    if (node.op === "property") return this.assignment(node, truth, context, context);
    if (truthIn(node) === wanted) return TRUE;
    if (node.op === (wanted ? "&" : "|")) return all(node.parts.map((part) => this.effect(part, context, wanted)));
    if (node.op === (wanted ? "forall" : "exists")) {
      const [{ id: name, kind }, inner] = this.binding(node, context);
      const of = this.effect(node.of, inner, wanted);
      return of === TRUE ? of : { op: "every", name, kind, of };
    }
    if (wanted && node.op === "sign" && (node.sign === "=" || node.sign === "=="))
      return this.assignment(node.left, node.right, context, context);
    if (!wanted || node.op !== "if") return fail(node.at, "An effect must say definitely what becomes so.");
    return all([
      onlyIf(this.condition(node.when, context), this.effect(node.then, context)),
      node.otherwise ? onlyIf(this.condition(node.when, context, false), this.effect(node.otherwise, context)) : TRUE,
    ]);
  }
}
