/** Rewrites the references inside conditions, formulas and sentences. `Rewriter` takes it through whole rows. */
import { markedLevel, withMark } from "../logic/level-mark";
import { tryParsing, tryParsingAmount } from "../logic/parse";
import { printAmount, printCondition } from "../logic/print";
import type { Amount, Condition, Reading } from "../logic/syntax";
import { type Id } from "../model/ids";
import type { Project, Role } from "../model/project";
import { entityRef, type Ref, type TableName } from "../model/tables";

/** Answers with the new id, or undefined for what is gone. With `role`, it is asked about that role of the row. */
export type Renaming = (ref: Ref, role?: Id) => Id | undefined;

/** Thrown from a reference to what is gone, up to the smallest part that the row can do without. */
class Gone extends Error {}
export const GONE = new Gone();

export function unlessGone<T>(rewrite: () => T): T | undefined {
  try {
    return rewrite();
  } catch (error) {
    if (error === GONE) return undefined;
    throw error;
  }
}

export const each = <T>(list: T[], rewrite: (item: T) => T): T[] =>
  list.flatMap((item) => unlessGone(() => [rewrite(item)]) ?? []);
export const maybe = <T>(value: T | undefined, rewrite: (value: T) => T): T | undefined =>
  value === undefined ? value : unlessGone(() => rewrite(value));
export const given = <T>(value: T | undefined, rewrite: (value: T) => T): T | undefined =>
  value === undefined ? value : rewrite(value);

/** What each name in a row's conditions stands for: a role of some row, or a variable, which is null. */
export type Names = ReadonlyMap<string, Ref | null>;
export const NO_NAMES: Names = new Map();

export const variables = (...names: string[]): Names => new Map(names.map((name) => [name, null]));

export const namesOf = (owner: Ref, roles: Role[] = []): Names => new Map(roles.map(({ id }) => [id, owner]));

export class TextRewriter {
  /** How many references have been changed or dropped. */
  changes = 0;

  constructor(
    protected readonly project: Pick<Project, "areas" | "events">,
    protected readonly rename: Renaming,
  ) {}

  protected ask(ref: Ref, role?: Id): Id {
    const id = this.rename(ref, role);
    if (id !== (role ?? ref.id)) this.changes++;
    if (id === undefined) throw GONE;
    return id;
  }

  protected to =
    (table: TableName) =>
    (id: Id): Id =>
      this.ask({ table, id });

  protected term(name: string, names: Names): string {
    const owner = names.get(name);
    return owner === null ? name : owner ? this.ask(owner, name) : this.ask(entityRef(this.project, name));
  }

  private condition(condition: Condition, names: Names): Condition {
    const inner = (part: Condition): Condition => this.condition(part, names);
    const term = (name: string): string => this.term(name, names);
    const reading = ({ fact, args }: Reading): Reading => ({ fact: this.to("facts")(fact), args: args.map(term) });
    switch (condition.op) {
      case "atom":
        return { op: "atom", ...reading(condition) };
      case "count": {
        const { counter, amount } = condition;
        return {
          ...condition,
          counter: reading(counter),
          amount: typeof amount === "number" ? amount : reading(amount),
        };
      }
      case "equal":
        return { op: "equal", left: term(condition.left), right: term(condition.right) };
      case "is":
        return { op: "is", term: term(condition.term), kind: this.to("kinds")(condition.kind) };
      case "not":
        return { op: "not", of: inner(condition.of) };
      case "and":
      case "or":
        return { op: condition.op, parts: condition.parts.map(inner) };
      case "if":
        return { op: "if", when: inner(condition.when), then: inner(condition.then) };
      default: {
        const of = this.condition(condition.of, new Map([...names, [condition.name, null]]));
        return { ...condition, kind: given(condition.kind, this.to("kinds")), of };
      }
    }
  }

  private amount(amount: Amount, names: Names): Amount {
    const inner = (part: Amount): Amount => this.amount(part, names);
    const term = (name: string): string => this.term(name, names);
    if ("left" in amount) return { ...amount, left: inner(amount.left), right: inner(amount.right) };
    if (amount.op === "reading") return { ...amount, fact: this.to("facts")(amount.fact), args: amount.args.map(term) };
    if (amount.op === "distance") return { ...amount, from: term(amount.from), to: term(amount.to) };
    if (amount.op !== "if") return amount;
    const when = this.condition(amount.when, names);
    return { ...amount, when, then: inner(amount.then), otherwise: inner(amount.otherwise) };
  }

  protected formula(text: string, names: Names): string {
    const parsed = tryParsingAmount(text);
    const before = this.changes;
    const rewritten = parsed && this.amount(parsed, names);
    return rewritten && this.changes > before ? printAmount(rewritten) : text;
  }

  /** Text that cannot be read, or in which nothing changes, is kept to the letter. */
  protected text =
    (names = NO_NAMES) =>
    (text: string): string => {
      const parsed = tryParsing(text);
      const before = this.changes;
      const rewritten = parsed && this.condition(parsed, names);
      return rewritten && this.changes > before ? withMark(printCondition(rewritten), markedLevel(text)) : text;
    };

  texts(texts: string[] | undefined, names = NO_NAMES): string[] | undefined {
    return texts && each(texts, this.text(names));
  }

  protected sentence =
    (names: Names) =>
    (sentence: string): string =>
      sentence.replace(/\{([^{}]*)\}/g, (whole, name: string) =>
        names.has(name) ? (unlessGone(() => `{${this.term(name, names)}}`) ?? name) : whole,
      );
}
