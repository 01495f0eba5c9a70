/** The types, objects and predicates of the files being imported, as the project's kinds, objects and facts. */
import { printCondition } from "../../engine/logic/print";
import { statementOf } from "../../engine/logic/start";
import { AMOUNT } from "../../engine/model/facts";
import { freeId, type Id, ID_PATTERN, idFromLabel } from "../../engine/model/ids";
import { ancestry } from "../../engine/model/kinds";
import { LIMITS } from "../../engine/model/limits";
import type { Project, Role } from "../../engine/model/project";
import { type Expression, fail, placeOf, readTypedNames, spellingOf, type TypedName } from "./expressions";
import { Intentions } from "./intentions";
import { labelOf, nameOf, sentencesFor, wordsForValue } from "./wording";

const MOST_NOTES = 200;

/** Gives each name one id: the name itself, if it will do. */
export class Ids {
  readonly byName = new Map<string, Id>();
  private readonly taken = new Set<Id>();

  of(name: string, wanted = name): Id {
    let id = this.byName.get(name);
    if (id === undefined) {
      const usable =
        wanted.length <= LIMITS.idLength - 10 && ID_PATTERN.test(wanted) ? wanted : idFromLabel(wanted, "x");
      id = freeId(usable, (other) => this.taken.has(other));
      this.byName.set(name, id);
      this.taken.add(id);
    }
    return id;
  }
}

export const plainRoles = (count: number): Role[] =>
  Array.from({ length: count }, (_, i) => ({ id: `x${i + 1}`, kind: "object" }));

export class Symbols {
  readonly objects = new Ids();
  readonly events = new Ids();
  /** A plan names an action's parameters, and not the roles after them, which come from `:vars`. */
  readonly parameterCounts = new Map<Id, number>();
  /** Possible slips, and what could not be carried over, each with its place. */
  readonly notes: string[] = [];
  /** Where each worked-out fact, each event and the goal were given, by its place in the project. */
  readonly origins = new Map<string, Expression>();
  /** The values without participants. A variable of the same name would hide one. */
  readonly bareValues = new Set<Id>();
  /** The ids of all the variables so far. */
  readonly variableNames = new Set<Id>();
  /** The name in the files of each event. Several events may come of one action. */
  readonly actionNames = new Map<Id, string>();
  readonly intentions = new Intentions(this);
  private readonly kinds = new Ids();
  private readonly facts = new Ids();
  private readonly arities = new Map<string, number>();

  constructor(readonly project: Project) {
    this.declareType("object");
  }

  note(at: Expression, text: string): void {
    const note = this.notes.length < MOST_NOTES ? `${placeOf(at)}: ${text}` : "There are more notes than these.";
    if (!this.notes.includes(note)) this.notes.push(note);
  }

  /** A type may be declared again, with another parent. Its first spelling gives its label. */
  declareType(spelling: string, parents: string[] = []): Id {
    const { kinds } = this.project;
    const name = spelling.toLowerCase();
    const isNew = !this.kinds.byName.has(name);
    const id = this.kinds.of(name);
    if (isNew) kinds[id] = { label: labelOf(spelling), ...(name !== "object" && { parents: ["object"] }) };
    for (const parent of parents.map((each) => this.declareType(each))) {
      if (name === "object" || parent === "object" || ancestry(kinds, parent).includes(id)) continue;
      kinds[id].parents = [...new Set([...(kinds[id].parents ?? []), parent])].filter((each) => each !== "object");
    }
    return id;
  }

  /** `either` becomes a kind that all its options inherit from. */
  kindOf({ name, types }: TypedName): Id {
    for (const type of types) {
      if (!this.kinds.byName.has(type.toLowerCase())) this.note(name, `The type "${type}" is not declared.`);
      this.declareType(type);
    }
    const options = [...new Set(types.map((type) => type.toLowerCase()))].sort();
    if (options.length < 2 || options.includes("object"))
      return this.declareType(options.length === 1 ? options[0] : "object");
    const union = options.join(" or ");
    for (const option of options) this.declareType(option, [union]);
    return this.declareType(union);
  }

  declareObject(typed: TypedName): void {
    const { objects, kinds } = this.project;
    const { name } = typed;
    if (name.word.startsWith("?")) fail(name, `An object cannot be called "${name.word}": that is a variable's name.`);
    if (this.objects.byName.size >= LIMITS.objects) fail(name, `A project may have at most ${LIMITS.objects} objects.`);
    const isNew = !this.objects.byName.has(name.word);
    const id = this.objects.of(name.word);
    const kind = this.kindOf(typed);
    if (isNew) return void (objects[id] = { label: nameOf(spellingOf(name)), kind });
    this.note(name, `The object "${name.word}" is listed twice.`);
    const known = objects[id].kind;
    if (ancestry(kinds, kind).includes(known)) objects[id].kind = kind;
    else if (!ancestry(kinds, known).includes(kind)) {
      objects[id].kind = this.declareType(`${known} and ${kind}`);
      kinds[objects[id].kind].parents = [known, kind];
    }
  }

  /** Whether whatever is of one kind is of the other too. */
  isA = (kind: Id, other: Id): boolean => other === "object" || ancestry(this.project.kinds, kind).includes(other);

  /** Whether one thing could be of both kinds. */
  overlap = (a: Id, b: Id): boolean =>
    this.isA(a, b) || Object.keys(this.project.kinds).some((kind) => this.isA(kind, a) && this.isA(kind, b));

  membersOf(kind: Id): Id[] {
    const { objects } = this.project;
    return Object.keys(objects).filter((id) => this.isA(objects[id].kind, kind));
  }

  /** One name declared with different types is one fact that takes both. With another arity, it is another fact. */
  declareFact(spelling: string, roles: Role[]): Id {
    const { facts, kinds } = this.project;
    const name = spelling.toLowerCase();
    const key = `${name} ${roles.length}`;
    const isNew = !this.facts.byName.has(key);
    const id = this.facts.of(key, name);
    this.arities.set(name, roles.length);
    if (isNew) facts[id] = { ...sentencesFor(spelling, roles), ...(roles.length > 0 && { roles }) };
    for (const [i, role] of (isNew ? [] : (facts[id].roles ?? [])).entries()) {
      role.kind = ancestry(kinds, role.kind).find((kind) => ancestry(kinds, roles[i].kind).includes(kind)) ?? "object";
    }
    return id;
  }

  /** The parameters of a predicate or a function. */
  rolesOf(name: string, parameters: Expression[], within: Expression, reserved: Id[] = []): Role[] {
    const ids = [...reserved];
    return readTypedNames(parameters, within).map((typed) => {
      if (!typed.name.word.startsWith("?"))
        this.note(typed.name, `"${name}" is declared with the constant "${typed.name.word}".`);
      ids.push(freeId(idFromLabel(typed.name.word, "x"), (id) => ids.includes(id)));
      return { id: ids[ids.length - 1], kind: this.kindOf(typed) };
    });
  }

  /** A function is another fact than a predicate of the same name. */
  declareValue(spelling: string, roles: Role[]): { id: Id; isNew: boolean } {
    const name = spelling.toLowerCase();
    const key = `${name} ${roles.length} function`;
    const isNew = !this.facts.byName.has(key);
    // In `fuel = 3`, an object or a variable called "fuel" would be meant.
    const isHidden = roles.length === 0 && (this.objects.byName.has(name) || this.variableNames.has(name));
    const id = this.facts.of(key, isHidden ? `${name}-amount` : name);
    if (isNew)
      this.project.facts[id] = {
        sentence: `${wordsForValue(spelling, roles)} is ${AMOUNT}`,
        ...(roles.length > 0 && { roles }),
        counter: {},
      };
    if (roles.length === 0) this.bareValues.add(id);
    return { id, isNew };
  }

  hasFact = (name: string, arity?: number): boolean =>
    arity === undefined ? this.arities.has(name) : this.facts.byName.has(`${name} ${arity}`);

  factOf(atom: Expression, name: string, arity: number): Id {
    const known = this.facts.byName.get(`${name} ${arity}`);
    if (known !== undefined) return known;
    if (this.hasFact(name)) fail(atom, `"${name}" takes ${this.arities.get(name)} arguments, not ${arity}.`);
    this.note(atom, `The predicate "${name}" is not declared.`);
    return this.declareFact(spellingOf(atom.items?.[0] ?? atom), plainRoles(arity));
  }

  /** Makes a fact true at the start, or gives a value its starting amount. */
  assert(fact: Id, [subject, ...args]: Id[], value: true | number = true): void {
    const owner = subject === undefined ? (this.project.flags ??= []) : (this.project.objects[subject].facts ??= []);
    owner.push(printCondition(statementOf({ fact, args, value })));
  }
}
