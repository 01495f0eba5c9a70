/** Rewrites the references inside conditions. `Rewriter` takes it through whole rows. */
import { markedLevel, withMark } from "../logic/level-mark";
import { tryParsing, tryParsingAmount, tryParsingSuitability } from "../logic/parse";
import { printAmount, printCondition } from "../logic/print";
import { termsIn, withReadings } from "../logic/readings";
import {
  type Amount,
  beliefIn,
  believedBy,
  type Condition,
  disambiguated,
  type Reading,
  VISITS,
} from "../logic/syntax";
import { freeId, type Id, lookup } from "../model/ids";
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

/** Both sets of names, where the inner hide the outer. */
export const within = (outer: Names, inner: Names): Names => ({
  roles: new Map([...outer.roles, ...inner.roles]),
  owners: [...outer.owners, ...inner.owners],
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

export class TextRewriter {
  /** How many references have been changed or dropped. */
  changes = 0;

  /** `project` is as it was before the edit. */
  constructor(
    protected readonly project: Pick<Project, "areas" | "objects" | "facts" | "events" | "affordances">,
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

  /** With each `a = b` that is about values written as such. */
  private plainly(written: Condition, names: Names): Condition {
    const condition = disambiguated(written, (name) => this.isValue(name, names));
    const inner = (part: Condition): Condition => this.plainly(part, names);
    if (condition.op === "if") return { ...condition, when: inner(condition.when), then: inner(condition.then) };
    if (condition.op === "not") return { ...condition, of: inner(condition.of) };
    if ("parts" in condition) return { ...condition, parts: condition.parts.map(inner) };
    if (!("of" in condition)) return condition;
    const bound = new Map([...(names.bound ?? []), [condition.name, condition.name]]);
    return { ...condition, of: this.plainly(condition.of, { ...names, bound }) };
  }

  protected restated(written: Condition, use: Use, names: Names): Condition {
    const { restate } = this.hooks;
    const condition = restate ? this.plainly(written, names) : written;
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

  private isVisits({ fact }: Reading): boolean {
    return fact === VISITS && !lookup(this.project.facts, fact);
  }

  /** The event that has an amount of this name, which hides a fact of that name. It is renamed as a role is. */
  protected ownerOfAmount(name: string, { owners }: Names): Ref | undefined {
    const amountsOf = ({ table, id }: Ref): { id: Id }[] =>
      (table === "events" && lookup(this.project.events, id)?.amounts) || [];
    return owners.find((owner) => amountsOf(owner).some(({ id }) => id === name));
  }

  private reading({ fact, args }: Reading, names: Names): Reading {
    const belief = beliefIn({ fact, args });
    if (belief) return believedBy(this.term(belief.who, names), this.reading(belief.about, names));
    const owner = args.length === 0 ? this.ownerOfAmount(fact, names) : undefined;
    if (owner) return { fact: this.ask(owner, fact), args };
    if (this.isVisits({ fact, args })) return { fact, args };
    return { fact: this.to("facts")(fact), args: args.map((name) => this.term(name, names)) };
  }

  /** Within a condition, the hooks have already been asked about all of it. */
  protected amount(amount: Amount, names: Names, isRestated = false): Amount {
    const inner = (part: Amount): Amount => this.amount(part, names, isRestated);
    const term = (name: string): string => this.term(name, names);
    if ("left" in amount) return { ...amount, left: inner(amount.left), right: inner(amount.right) };
    if (amount.op === "reading") {
      const atom = isRestated ? undefined : this.restated({ ...amount, op: "atom" }, "number", names);
      return { ...amount, ...this.reading(atom?.op === "atom" ? atom : amount, names) };
    }
    if (amount.op === "distance") return { ...amount, from: term(amount.from), to: term(amount.to) };
    if (amount.op !== "if") return amount;
    const when = this.condition(isRestated ? amount.when : this.restated(amount.when, "test", names), names);
    return { ...amount, when, then: inner(amount.then), otherwise: inner(amount.otherwise) };
  }

  private isValue(name: string, names: Names): boolean {
    const { roles, bound } = names;
    const { areas, objects, facts } = this.project;
    if (roles.has(name) || bound?.has(name) || lookup(areas, name) || lookup(objects, name)) return false;
    return lookup(facts, name) !== undefined || this.ownerOfAmount(name, names) !== undefined || /^\d+$/.test(name);
  }

  protected condition(written: Condition, names: Names): Condition {
    const condition = disambiguated(written, (name) => this.isValue(name, names));
    const inner = (part: Condition): Condition => this.condition(part, names);
    const term = (name: string): string => this.term(name, names);
    switch (condition.op) {
      case "atom":
        return { op: "atom", ...this.reading(condition, names) };
      case "compare":
        return {
          ...condition,
          left: this.amount(condition.left, names, true),
          right: this.amount(condition.right, names, true),
        };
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
        const withoutBeats = (reading: Reading): Reading =>
          this.isVisits(reading) ? { ...reading, args: [] } : reading;
        const others = new Set(
          termsIn(withReadings(condition, withoutBeats))
            .filter((name) => !this.isValue(name, names))
            .map(term),
        );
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

  /** Likewise, for an expression. */
  readonly expression =
    (names = NO_NAMES, isSuitability = false) =>
    (text: string): string => {
      const parsed = (isSuitability ? tryParsingSuitability : tryParsingAmount)(text);
      const before = this.changes;
      const rewritten = parsed && this.amount(parsed, names);
      return rewritten && this.changes > before ? printAmount(rewritten, isSuitability) : text;
    };

  texts(texts: string[] | undefined, names = NO_NAMES, use: Use = "test"): string[] | undefined {
    return texts && each(texts, this.text(names, use));
  }
}
