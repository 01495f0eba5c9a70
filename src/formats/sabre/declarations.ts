/** A problem's types, entities and properties, as a project's kinds, objects and facts. */
import { printCondition } from "../../engine/logic/print";
import { SELF } from "../../engine/logic/wants";
import { WITNESS } from "../../engine/logic/witnesses";
import { AMOUNT } from "../../engine/model/facts";
import { freeId, type Id, idFromLabel, lookup } from "../../engine/model/ids";
import { ancestry } from "../../engine/model/kinds";
import type { Project, Role } from "../../engine/model/project";
import { getOrAdd } from "../../engine/structures/cached";
import { fail } from "../pddl/expressions";
import { Ids } from "../pddl/symbols";
import { labelOf, nameOf, sentencesFor, wordsForValue, wordsOf } from "../pddl/wording";
import type { Parameter } from "./parse";
import type { Token } from "./tokens";

/** An entity or a parameter. */
export interface Term {
  id: Id;
  kind: Id;
}

export interface Property {
  id: Id;
  /** Each is a kind, and perhaps the one entity that it must be. */
  takes: { kind: Id; only?: Id }[];
  /** One whose value is an entity is a fact with one more role, which has one participant at a time. */
  gives: "boolean" | "number" | { kind: Id };
}

export const idFor = (name: string): Id => idFromLabel(wordsOf(name), "x");

export class Declarations {
  readonly entities = new Ids();
  private readonly kinds = new Ids();
  private readonly properties = new Map<string, Property[]>();
  private readonly shorthands = new Map<Property, Id>();

  constructor(readonly project: Project) {
    project.kinds[this.kinds.of("entity")] = { label: "Entity" };
    project.kinds[this.kinds.of("character")] = { label: "Character", parents: ["entity"], character: true };
  }

  kindOf(type: Token): Id {
    return this.kinds.byName.get(type.text) ?? fail(type, `There is no type of entity called "${type.text}".`);
  }

  isA(kind: Id, other: Id): boolean {
    return ancestry(this.project.kinds, kind).includes(other);
  }

  membersOf(kind: Id): Term[] {
    return Object.entries(this.project.objects).flatMap(([id, { kind: own }]) =>
      this.isA(own, kind) ? { id, kind: own } : [],
    );
  }

  entity(name: Token): Term {
    const id =
      this.entities.byName.get(name.text) ?? fail(name, `There is no entity or parameter called "${name.text}".`);
    return { id, kind: this.project.objects[id].kind };
  }

  /** An id for a role or a variable, which hides nothing. */
  freeName(name: string, taken: Id[]): Id {
    const { objects, facts } = this.project;
    const isBareValue = (id: Id): boolean => lookup(facts, id)?.roles?.length === 0;
    return freeId(
      idFor(name),
      (id) => [SELF, WITNESS, ...taken].includes(id) || Object.hasOwn(objects, id) || isBareValue(id),
    );
  }

  declareType(name: Token, parents: Token[]): void {
    if (["boolean", "number", "entity"].includes(name.text))
      fail(name, `"${name.text}" is built in, and cannot be declared.`);
    const { kinds } = this.project;
    for (const parent of parents) if (!this.kinds.byName.has(parent.text)) this.declareType(parent, []);
    const above = parents.map((parent) => this.kindOf(parent));
    const id = this.kinds.of(name.text, idFor(name.text));
    const kind = lookup(kinds, id) ?? (kinds[id] = { label: labelOf(name.text) });
    const circular = parents.find((_, i) => this.isA(above[i], id));
    if (circular) fail(circular, `"${name.text}" would inherit from itself.`);
    const all = [...new Set([...(kind.parents ?? []), ...above])].filter((parent) => parent !== "entity");
    kind.parents = all.length > 0 ? all : ["entity"];
  }

  /** Several types become a kind that inherits from them all. */
  declareEntity(name: Token, types: Token[]): void {
    const { kinds, objects } = this.project;
    const id = this.entities.of(name.text, idFor(name.text));
    const earlier = lookup(objects, id)?.kind;
    const parents = [...new Set([...(earlier ? [earlier] : []), ...types.map((type) => this.kindOf(type))])];
    const joint = parents.join(" and ");
    const kind = parents.length > 1 ? this.kinds.of(joint, idFor(joint)) : (parents.at(0) ?? "entity");
    if (parents.length > 1) kinds[kind] = { label: labelOf(joint), parents };
    objects[id] = { label: nameOf(name.text), kind };
  }

  declareProperty(name: Token, parameters: Parameter[], type: Token): void {
    const { facts, objects } = this.project;
    const takes = parameters.map((each) =>
      each.type
        ? { kind: this.kindOf(each.type) }
        : { kind: this.entity(each.name).kind, only: this.entity(each.name).id },
    );
    const roles: Role[] = [];
    const addRole = (wanted: string, kind: Id): number =>
      roles.push({ id: this.freeName(wanted, ["amount", ...roles.map(({ id }) => id)]), kind });
    parameters.forEach((each, i) => addRole(each.type ? each.name.text : takes[i].kind, takes[i].kind));
    const gives = type.text === "boolean" || type.text === "number" ? type.text : { kind: this.kindOf(type) };
    const alike = getOrAdd(this.properties, name.text, () => []);
    const wanted = idFor(alike.length > 0 ? `${name.text} ${takes.at(0)?.kind ?? ""}` : name.text);
    const id = freeId(
      wanted,
      (other) => Object.hasOwn(facts, other) || (takes.length === 0 && Object.hasOwn(objects, other)),
    );
    alike.push({ id, takes, gives });
    if (gives === "boolean") return void (facts[id] = { ...sentencesFor(name.text, roles), roles });
    const subject = wordsForValue(name.text, roles);
    if (gives === "number") return void (facts[id] = { sentence: `${subject} is ${AMOUNT}`, roles, counter: {} });
    const single = roles[addRole(gives.kind, gives.kind) - 1].id;
    const isPlace = /^(at|in|on)$/.test(name.text);
    const words = isPlace
      ? sentencesFor(name.text, roles)
      : { sentence: `${subject} is {${single}}`, opposite: `${subject} is not {${single}}` };
    facts[id] = { ...words, roles, single };
  }

  /** Several may share a name, and are told apart by what they take. */
  propertyOf(name: Token, args: Term[]): Property {
    const alike = this.properties.get(name.text) ?? fail(name, `There is no property called "${name.text}".`);
    const fits = ({ takes }: Property): boolean =>
      takes.length === args.length &&
      takes.every(({ kind, only }, i) => (only ? only === args[i].id : this.isA(args[i].kind, kind)));
    return alike.find(fits) ?? fail(name, `"${name.text}" does not take (${args.map(({ kind }) => kind).join(", ")}).`);
  }

  /** The shorthand that says that a property's value is some entity, and not `?`. */
  knownFactOf(property: Property): Id {
    return getOrAdd(this.shorthands, property, () => {
      const { facts } = this.project;
      const all = facts[property.id].roles ?? [];
      const roles = all.slice(0, -1);
      const { id: name, kind } = all[roles.length];
      const id = freeId(`${property.id}-is-known`, (other) => Object.hasOwn(facts, other));
      const of = { op: "atom", fact: property.id, args: all.map((role) => role.id) } as const;
      const subject = wordsForValue(property.id, roles);
      const means = printCondition({ op: "some", name, kind, of: { ...of, args: [...of.args] } });
      facts[id] = { sentence: `${subject} is known`, opposite: `${subject} is not known`, roles, means };
      return id;
    });
  }
}
