/** From the storyboard back to the world: an event that meets a need, and an object that fits a slot. */
import { eachCompared } from "../logic/arithmetic";
import { changesFor } from "../logic/changes";
import { capitalise, describeFormula } from "../logic/describe";
import {
  conjuncts,
  type Domain,
  type Formula,
  freeSlots,
  isFixed,
  type Literal,
  OPEN,
  type Atom,
  type Term,
  valuesOf,
} from "../logic/formula";
import { printCondition } from "../logic/print";
import { substitute } from "../logic/simplify";
import { type Condition, type Reading, statementAbout } from "../logic/syntax";
import { isTally } from "../logic/tallies";
import type { Operator, World } from "../logic/world";
import { freeId, type Id, idFromLabel } from "../model/ids";
import type { Point, Project, Role } from "../model/project";
import { addRow, type Made } from "../model/tables";
import { freeSpot } from "../space/free-spot";
import { placeAt } from "../space/space";
import { addKind, addObject, plainestCharacter } from "./kinds";
import { tidy } from "./layout";
import { setStartingFacts } from "./starting-facts";

/** Works out effects that would make a need hold, and the roles that they take. */
class Provision {
  readonly roles = new Map<number, Role>();
  private readonly slots: { next: number };

  constructor(
    private readonly world: World,
    private readonly operator: Operator,
  ) {
    this.slots = { next: 10_000 };
  }

  private kindOf = (domain: Domain): Id | undefined =>
    [...this.world.domainById].find(([, each]) => each === domain)?.[0];

  private name = (term: Term): string => {
    if (term >= 0) return this.world.entities[term].id;
    const { domain, acts, ...role } = this.operator.roles[~term] ?? {};
    if (!this.roles.has(~term)) this.roles.set(~term, role);
    return this.roles.get(~term)?.id ?? "";
  };

  private reading = ({ predicate, args }: Atom): Reading => ({ fact: predicate.id, args: args.map(this.name) });

  /** A step the right way for the first value that can change. One that has to be just so is set outright. */
  private changeFor(formula: Extract<Formula, { op: "compare" }>, wanted: boolean): Condition[] | undefined {
    const { left, sign, right } = formula;
    if (sign === (wanted ? "=" : "!=") && left.op === "value" && right.op === "constant" && !left.predicate.fact.fixed)
      return [statementAbout(this.reading(left), "=", right.value)];
    const ways: [Atom, number][] = [];
    eachCompared(formula, wanted, { value: (atom, slope) => ways.push([atom, slope]), when: () => undefined });
    const way = ways.find(
      ([{ predicate }]) => !predicate.fact.fixed && predicate.range?.type === "number" && !isTally(predicate),
    );
    return way && [statementAbout(this.reading(way[0]), way[1] < 0 ? "-=" : "+=", way[0].predicate.range?.step ?? 1)];
  }

  effectsFor(formula: Formula, wanted: boolean): Condition[] | undefined {
    if (formula.op === "not") return this.effectsFor(formula.of, !wanted);
    if (formula.op === "atom") {
      const { predicate, args } = formula;
      const { definition, fact, id } = predicate;
      if (fact.fixed || (definition && fact.builtIn)) return undefined;
      if (definition) return this.effectsFor(substitute(definition, args, this.slots), wanted);
      const atom: Condition = { op: "atom", fact: id, args: args.map(this.name) };
      return [wanted ? atom : { op: "not", of: atom }];
    }
    if (formula.op === "compare") return this.changeFor(formula, wanted);
    if ("parts" in formula) {
      const { parts, op } = formula;
      if ((op === "and") === wanted) {
        const effects = parts.flatMap((part) => this.effectsFor(part, wanted) ?? []);
        return effects.length > 0 ? effects : undefined;
      }
      return parts.reduce<Condition[] | undefined>((found, part) => found ?? this.effectsFor(part, wanted), undefined);
    }
    if (!("domain" in formula && "of" in formula)) return undefined;
    const taken = [...this.roles.values(), ...this.operator.roles].map(({ id }) => id);
    const id = freeId(idFromLabel(formula.domain.label, "thing"), (each) => taken.includes(each));
    this.roles.set(formula.slot, { id, kind: this.kindOf(formula.domain) });
    const effects = this.effectsFor(formula.of, wanted);
    if (!effects) this.roles.delete(formula.slot);
    return effects;
  }
}

export const canProvide = (world: World, operator: Operator, need: Formula): boolean =>
  new Provision(world, operator).effectsFor(need, true) !== undefined;

/** A new event whose effects meet a need of another. If none of its roles is a character's, it gets an actor. */
export function addProvider(project: Project, world: World, operator: Operator, need: Formula): Made {
  const provision = new Provision(world, operator);
  const effects = (provision.effectsFor(need, true) ?? []).map(printCondition);
  const own = [...provision.roles.values()];
  const isCharacter = ({ kind }: Role): boolean => world.domainById.get(kind ?? "")?.character === true;
  const kind = plainestCharacter(project);
  const actor =
    own.some(isCharacter) || kind === undefined
      ? []
      : [{ id: freeId("actor", (id) => own.some((role) => role.id === id)), kind }];
  const roles = [...actor, ...own.filter(isCharacter), ...own.filter((role) => !isCharacter(role))];
  const outcome = (name: (role: Role) => string): string => describeFormula(world, need, operator.roles.map(name));
  const label = capitalise(outcome(({ id }) => id));
  const sentence = actor.length > 0 ? `{${actor[0].id}} sees to it that ${outcome(({ id }) => `{${id}}`)}` : undefined;
  return addRow(project, "events", label, { label, sentence, roles, effects, category: operator.event.category });
}

/** A new object of a slot's kind, beside the others on the card, with whatever unchanging facts the event asks of it. */
export function addFitting(
  start: Project,
  world: World,
  operator: Operator,
  cast: number[],
  slot: number,
  name?: string,
): Made & { id: Id } {
  const { kind, id: role } = operator.roles[slot];
  const base =
    kind === undefined ? addKind(start, { label: role, sort: "fixture", look: {} }) : { project: start, id: kind };
  const taken = world.entities.flatMap(({ object }) => (object?.position ? [object.position] : []));
  const beside = cast.map((entity) => world.entities[entity]?.object?.position).find(Boolean);
  const near: Point = beside ?? world.space.places.at(0)?.centre ?? [0, 0];
  const made = addObject(
    base.project,
    base.id,
    tidy(freeSpot(world.space, placeAt(world.space, near), near, 1.5, 0, taken)),
    name,
  );
  const facts = operator.needs.flatMap(conjuncts).flatMap((need) => {
    const atom = need.op === "not" ? need.of : need;
    if (!isFixed(need) || !freeSlots(need).includes(slot)) return [];
    // Nothing is said of the newcomer yet, so any number that no entity has will do for it.
    const newcomer = world.entities.length;
    const env = cast.with(slot, newcomer);
    const isReady = freeSlots(need).every((each) => env[each] !== OPEN);
    const isStored = atom.op === "atom" && !atom.predicate.definition;
    let literals: Literal[] | undefined =
      isStored && isReady ? [{ ...atom, args: valuesOf(atom.args, env), value: atom === need }] : undefined;
    if (atom.op === "compare" && isReady) literals = changesFor(world, need, true, env, world.start);
    return (literals ?? [])
      .filter(({ args }) => args.includes(newcomer))
      .map(({ predicate, args, value }) => ({
        fact: predicate.id,
        args: args.map((entity) => world.entities.at(entity)?.id ?? made.id),
        value,
      }));
  });
  return { ...made, project: setStartingFacts(made.project, facts) };
}
