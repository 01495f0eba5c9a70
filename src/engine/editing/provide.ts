/** From the storyboard back to the world: an event that meets a need, and an object that fits a slot. */
import { capitalise, describeFormula } from "../logic/describe";
import {
  conjuncts,
  type Domain,
  type Formula,
  freeSlots,
  isFixed,
  OPEN,
  type Tally,
  type Term,
} from "../logic/formula";
import { printCondition } from "../logic/print";
import { substitute } from "../logic/simplify";
import type { Condition, Reading } from "../logic/syntax";
import type { Operator, World } from "../logic/world";
import { freeId, type Id, idFromLabel } from "../model/ids";
import type { Point, Project, Role } from "../model/project";
import { addRow, type Made } from "../model/tables";
import { freeSpot } from "../simulation/bodies";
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

  private reading = ({ counter, args }: Tally): Reading => ({ fact: counter.id, args: args.map(this.name) });

  effectsFor(formula: Formula, wanted: boolean): Condition[] | undefined {
    if (formula.op === "not") return this.effectsFor(formula.of, !wanted);
    if (formula.op === "atom") {
      const { predicate, args } = formula;
      const { mark, definition, fact, id } = predicate;
      if ((mark?.counter.fact ?? fact).fixed || (definition && fact.builtIn)) return undefined;
      if (definition) return this.effectsFor(substitute(definition, args, this.slots), wanted);
      if (mark)
        return [
          {
            op: "count",
            counter: this.reading({ ...mark, args }),
            sign: wanted ? "+=" : "-=",
            amount: mark.counter.step,
          },
        ];
      const atom: Condition = { op: "atom", fact: id, args: args.map(this.name) };
      return [wanted ? atom : { op: "not", of: atom }];
    }
    if ("parts" in formula) {
      const { count, parts, op } = formula;
      if (count) {
        const sign = count.sign.startsWith("<") === wanted ? "-=" : "+=";
        return [{ op: "count", counter: this.reading(count), sign, amount: count.counter.step }];
      }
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
  const nameOf = (term: Term): Id | undefined =>
    term === ~slot ? made.id : world.entities[term >= 0 ? term : (cast[~term] ?? OPEN)]?.id;
  const facts = operator.needs.flatMap(conjuncts).flatMap((need) => {
    const atom = need.op === "not" ? need.of : need;
    if (atom.op !== "atom" || atom.predicate.definition || !isFixed(need) || !freeSlots(need).includes(slot)) return [];
    const { mark, id } = atom.predicate;
    const args = atom.args.flatMap((term) => nameOf(term) ?? []);
    if (args.length < atom.args.length) return [];
    return [
      {
        fact: mark?.counter.id ?? id,
        args,
        value: mark ? mark.value - (atom === need ? 0 : mark.counter.step) : atom === need,
      },
    ];
  });
  return { ...made, project: setStartingFacts(made.project, facts) };
}
