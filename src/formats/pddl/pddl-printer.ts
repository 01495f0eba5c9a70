/** Writes a world's names and formulas as PDDL. */
import { beliefsIn, truthOf } from "../../engine/logic/beliefs";
import type { Atom, Domain, Effect, Formula, Predicate, Term } from "../../engine/logic/formula";
import type { World } from "../../engine/logic/world";
import { freeId, lookup } from "../../engine/model/ids";
import { InputError } from "../../engine/model/problem";
import { NumericPrinter, type Spelling } from "./numeric-printer";

const RESERVED = [
  "object",
  "and",
  "or",
  "not",
  "imply",
  "exists",
  "forall",
  "when",
  "either",
  "increase",
  "decrease",
  "assign",
  "total-cost",
  "number",
];

/** PDDL's names are plain ASCII and start with a letter. Each thing keeps its id where that will do. */
export class Names {
  private readonly given = new Map<unknown, string>();
  private readonly taken = new Set(RESERVED);

  of(thing: unknown, id: string): string {
    const plain = id
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .replace(/[^a-z0-9_-]+/g, "x")
      .replace(/^(?![a-z])/, "n");
    const name = this.given.get(thing) ?? freeId(plain, (other) => this.taken.has(other));
    this.given.set(thing, name);
    this.taken.add(name);
    return name;
  }
}

export const list = (...items: string[]): string => `(${items.filter(Boolean).join(" ")})`;

/** How to write each slot of a formula. Slots without an entry are variables of its own. */
export interface Slots {
  terms: (string | undefined)[];
  prefix: string;
}

/** Whether a condition asks what anyone believes, perhaps by way of a shorthand. */
export const asksBeliefs = (formula: Formula): boolean => beliefsIn([formula]).length > 0;

function refuseBeliefs(formula: Formula): void {
  const belief = beliefsIn([formula]).at(0);
  if (belief)
    throw new InputError(
      `It asks what someone believes of "${truthOf(belief.predicate).id}", and PDDL has no beliefs.`,
    );
}

export class PddlPrinter {
  /** Predicates that stand for what a formula says in ways that PDDL lacks, and their starting facts. */
  readonly helpers = new Map<string, { parameters: string; facts: string[] }>();
  /** The story's own counts that have been written, each as a fluent of its own. */
  readonly tallies = new Set<string>();
  readonly numbers = new NumericPrinter();
  readonly predicateNames = new Names();
  private readonly objectNames = new Names();
  private readonly typeNames = new Names();

  constructor(private readonly world: World) {}

  object = (entity: number): string => this.objectNames.of(entity, this.world.entities[entity].id);
  predicate = (predicate: Predicate): string => this.predicateNames.of(predicate, predicate.id);

  type(kind: string | undefined): string {
    return kind === undefined || kind === "object" || !lookup(this.world.source.kinds, kind)
      ? "object"
      : this.typeNames.of(kind, kind);
  }

  /** A PDDL type has one parent, so it stands for a kind only if all its members come to it through first parents. */
  private typeOf(domain: Domain): string | undefined {
    const { source, domainById, entities, everything } = this.world;
    if (domain.members.length === everything.members.length) return "object";
    const [kind] = [...domainById].find(([, each]) => each === domain) ?? [];
    const isBelow = (own: string | undefined): boolean =>
      own !== undefined && (own === kind || isBelow(lookup(source.kinds, own)?.parents?.[0]));
    const fits =
      kind !== undefined &&
      kind !== "object" &&
      domain.members.every((each) => isBelow((entities[each].object ?? entities[each].area)?.kind));
    return fits ? this.type(kind) : undefined;
  }

  inCast(cast: Set<number>, term: string): string {
    const name = this.predicateNames.of(cast, "in-cast");
    this.helpers.set(name, { parameters: "?x", facts: [...cast].map((member) => list(name, this.object(member))) });
    return list(name, term);
  }

  private membership(domain: Domain, term: string): string {
    const name = this.predicateNames.of(domain.members.join(), `is-${domain.label.toLowerCase().replaceAll(" ", "-")}`);
    this.helpers.set(name, {
      parameters: "?x",
      facts: domain.members.map((member) => list(name, this.object(member))),
    });
    return list(name, term);
  }

  /** A variable's declaration, and the test that it needs if no type will do. */
  variable(name: string, domain: Domain): { declaration: string; guard: string } {
    const type = this.typeOf(domain);
    return { declaration: `${name} - ${type ?? "object"}`, guard: type ? "" : this.membership(domain, name) };
  }

  private term(term: Term, { terms, prefix }: Slots): string {
    return term >= 0 ? this.object(term) : (terms[~term] ?? `?${prefix}${~term}`);
  }

  private fluent({ predicate, args }: Atom, slots: Slots): string {
    const { tallies } = this.world;
    refuseBeliefs({ op: "atom", predicate, args });
    if (predicate !== tallies.predicate)
      return list(this.predicate(predicate), ...args.map((term) => this.term(term, slots)));
    const key = tallies.keyOf(args[0]);
    const fluent = list(
      this.predicateNames.of(`tally ${key}`, `tally-${key.toLowerCase().replace(/[^a-z0-9]+/g, "-")}`),
    );
    this.tallies.add(fluent);
    return fluent;
  }

  private spelling(slots: Slots): Spelling {
    return { fluent: (atom) => this.fluent(atom, slots), formula: (formula) => this.formula(formula, slots) };
  }

  formula(formula: Formula, slots: Slots): string {
    const term = (each: Term): string => this.term(each, slots);
    switch (formula.op) {
      case "atom":
      case "recursion":
        refuseBeliefs(formula);
        return list(this.predicate(formula.predicate), ...formula.args.map(term));
      case "equal":
        return list("=", term(formula.left), term(formula.right));
      case "is":
        return this.membership(formula.domain, term(formula.term));
      case "compare":
        return this.numbers.comparison(formula.left, formula.sign, formula.right, this.spelling(slots));
      case "not":
        return list("not", this.formula(formula.of, slots));
      case "and":
      case "or":
        return list(formula.op, ...formula.parts.map((part) => this.formula(part, slots)));
      case "route": {
        const who = term(formula.who);
        const to = term(formula.to);
        const self = this.world.builtIn.route ? this.predicate(this.world.builtIn.route) : "";
        const steps = formula.ways.flat().map((way) => {
          const passable = this.formula(way.passable, { terms: [who], prefix: "way" });
          return list("and", list("=", to, this.object(way.to)), list(self, who, this.object(way.from)), passable);
        });
        return list("or", list(this.predicate(formula.location), who, to), ...steps);
      }
      default: {
        const { declaration, guard } = this.variable(term(~formula.slot), formula.domain);
        const inner = this.formula(formula.of, slots);
        const body = guard ? list(formula.op === "some" ? "and" : "imply", guard, inner) : inner;
        return list(formula.op === "some" ? "exists" : "forall", list(declaration), body);
      }
    }
  }

  /** Setting a single-valued fact also deletes its other values. */
  effect({ predicate, args, value, each, when, change }: Effect, slots: Slots): string[] {
    if (predicate.believed) return [];
    const variables = each.map(({ slot, domain }) => this.variable(this.term(~slot, slots), domain));
    const conditions = [...variables.map(({ guard }) => guard), when ? this.formula(when, slots) : ""];
    function wrap(literal: string, declarations: string[], tests: string[]): string {
      const guarded = tests.some(Boolean) ? list("when", list("and", ...tests), literal) : literal;
      return declarations.length > 0 ? list("forall", list(...declarations), guarded) : guarded;
    }
    const declarations = variables.map(({ declaration }) => declaration);
    if (change) {
      const verb = { "=": "assign", "+=": "increase", "-=": "decrease" }[change.sign];
      const fluent = this.fluent({ predicate, args }, slots);
      return this.numbers
        .cases(change.amount, this.spelling(slots))
        .map((each) => wrap(list(verb, fluent, each.term), declarations, [...conditions, ...each.conditions]));
    }
    const terms = args.map((term) => this.term(term, slots));
    const atom = list(this.predicate(predicate), ...terms);
    const effects = [wrap(value ? atom : list("not", atom), declarations, conditions)];
    if (!value || predicate.single < 0) return effects;
    const old = list(this.predicate(predicate), ...terms.with(predicate.single, "?old"));
    const { declaration } = this.variable("?old", predicate.domains[predicate.single]);
    const differs = list("not", list("=", "?old", terms[predicate.single]));
    return [...effects, wrap(list("not", old), [...declarations, declaration], [...conditions, differs])];
  }
}
