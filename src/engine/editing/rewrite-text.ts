/** Rewrites the references inside conditions and sentences. `Rewriter` takes it through whole rows. */
import { markedLevel, withMark } from "../logic/level-mark";
import { tryParsing } from "../logic/parse";
import { printCondition } from "../logic/print";
import type { Condition, Reading } from "../logic/syntax";
import { freeId, type Id } from "../model/ids";
import type { Meaning, Project, Role } from "../model/project";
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

/** The names that hide objects where a text is written. */
export interface Names {
  /** Each is a role of some row, or null for a word of the language, such as `self`. */
  roles: ReadonlyMap<string, Ref | null>;
  /** The rows whose roles these are. A role that one of them gains will be among the names too. */
  owners: Ref[];
  /** The variables of `some` and `every`, each with what it is to be called. */
  bound?: ReadonlyMap<string, string>;
}

export const NO_NAMES: Names = { roles: new Map(), owners: [] };

export const withWords = (names: Names, ...words: string[]): Names => ({
  ...names,
  roles: new Map([...names.roles, ...words.map((word) => [word, null] as const)]),
});

export const namesOf = (owner: Ref, roles: Role[] = []): Names => ({
  roles: new Map(roles.map(({ id }) => [id, owner])),
  owners: [owner],
});

/**
 * What a text is for. A `statement` is one definite fact, and a `start` is one that is written without its subject.
 * A `number` is a reading in a formula.
 */
export type Use = "test" | "effect" | "statement" | "start" | "number";

/** What a row depends on without naming it: the fact with a built-in meaning, or whatever serves an intention. */
export type Reliance = { meaning: Meaning } | { intention: Id };

/** What a walk may ask for, besides new ids. */
export interface Hooks {
  /** Told of each name that is looked up among `names`. If it is none of them, it is an object's, or only text. */
  meet?: (name: string, names: Names, isText: boolean) => void;
  rely?: (reliance: Reliance) => void;
  /** Answers with the same condition, or with one to put in its place. It may throw GONE. */
  restate?: (condition: Condition, use: Use, names: Names) => Condition;
  /** Likewise, for a text that the grammar expands. */
  rephrase?: (text: string) => string;
  /** Likewise, for the cast of a step that uses an affordance. */
  recast?: (affordance: Id, cast: Record<Id, Id>) => Record<Id, Id>;
}

/** The participants that a condition names, other than its own variables. */
export function termsIn(condition: Condition): string[] {
  switch (condition.op) {
    case "atom":
      return condition.args;
    case "count":
      return [...condition.counter.args, ...(typeof condition.amount === "number" ? [] : condition.amount.args)];
    case "equal":
      return [condition.left, condition.right];
    case "is":
      return [condition.term];
    case "not":
      return termsIn(condition.of);
    case "and":
    case "or":
      return condition.parts.flatMap(termsIn);
    case "if":
      return [...termsIn(condition.when), ...termsIn(condition.then)];
    default:
      return termsIn(condition.of).filter((name) => name !== condition.name);
  }
}

export const PLACEHOLDER = /\{([^{}]*)\}/g;

export class TextRewriter {
  /** How many references have been changed or dropped. */
  changes = 0;

  /** `project` is as it was before the edit. */
  constructor(
    protected readonly project: Pick<Project, "areas" | "objects" | "facts" | "events">,
    protected readonly rename: Renaming,
    protected readonly hooks: Hooks = {},
  ) {}

  protected counted<T>(before: T, after: T): T {
    if (after !== before) this.changes++;
    return after;
  }

  protected drop(): never {
    this.changes++;
    throw GONE;
  }

  protected restated(condition: Condition, use: Use, names: Names): Condition {
    const { restate } = this.hooks;
    const restated = restate ? unlessGone(() => restate(condition, use, names)) : condition;
    return restated ? this.counted(condition, restated) : this.drop();
  }

  protected ask(ref: Ref, role?: Id): Id {
    const id = this.rename(ref, role);
    if (id !== (role ?? ref.id)) this.changes++;
    if (id === undefined) throw GONE;
    return id;
  }

  readonly to =
    (table: TableName) =>
    (id: Id): Id =>
      this.ask({ table, id });

  protected term(name: string, names: Names): string {
    const variable = names.bound?.get(name);
    if (variable !== undefined) return variable;
    this.hooks.meet?.(name, names, false);
    const owner = names.roles.get(name);
    return owner === null ? name : owner ? this.ask(owner, name) : this.ask(entityRef(this.project, name));
  }

  protected condition(condition: Condition, names: Names): Condition {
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
        // A variable gives way to a role or an object that takes its name, which it would otherwise hide.
        const others = new Set(termsIn(condition).map(term));
        const name = freeId(condition.name, (id) => others.has(id));
        const bound = new Map([...(names.bound ?? []), [condition.name, name]]);
        const of = this.condition(condition.of, { ...names, bound });
        return { ...condition, name, kind: given(condition.kind, this.to("kinds")), of };
      }
    }
  }

  /** Text that cannot be read, or in which nothing changes, is kept to the letter. */
  readonly text =
    (names = NO_NAMES, use: Use = "test") =>
    (text: string): string => {
      const parsed = tryParsing(text);
      const before = this.changes;
      const rewritten = parsed && this.condition(this.restated(parsed, use, names), names);
      return rewritten && this.changes > before ? withMark(printCondition(rewritten), markedLevel(text)) : text;
    };

  texts(texts: string[] | undefined, names = NO_NAMES, use: Use = "test"): string[] | undefined {
    return texts && each(texts, this.text(names, use));
  }

  /** A role that is gone leaves its name behind, as a plain word. */
  protected sentence =
    (names: Names) =>
    (sentence: string): string =>
      sentence.replace(PLACEHOLDER, (whole, name: string) => {
        if (names.roles.has(name)) return unlessGone(() => `{${this.term(name, names)}}`) ?? name;
        this.hooks.meet?.(name, names, true);
        return whole;
      });

  /** A sentence that the grammar expands first. */
  protected phrase =
    (names: Names) =>
    (text: string): string =>
      this.sentence(names)(this.counted(text, this.hooks.rephrase?.(text) ?? text));
}
