/** Adding and removing the roles of facts, events and affordances, so that everything that uses them still reads. */
import { compileSetting } from "../logic/compile";
import { tryParsing } from "../logic/parse";
import { printCondition } from "../logic/print";
import { readingsIn, termsIn, withReadings } from "../logic/readings";
import { type StartingFact, startingFactOf, startingState } from "../logic/start";
import type { Condition } from "../logic/syntax";
import { rangeOf } from "../model/facts";
import { freeId, type Id, lookup, rows } from "../model/ids";
import { ancestry } from "../model/kinds";
import { InputError } from "../model/problem";
import type { Fact, Project, Role } from "../model/project";
import { keyOf, labelOf, type Ref, rolesOf, rowAt, withRow, withRows } from "../model/tables";
import { withoutUnfitInMixes } from "./groups";
import { rewriteAndTidy, rewriteRows } from "./references";
import { GONE, type Hooks, type Use } from "./rewrite-text";
import { renameRole, roleIdFor } from "./role-names";
import { setStartingFacts } from "./starting-facts";
import { unchanged, usagesOf } from "./usages";

export type RoleOwner = Ref<"facts" | "events" | "affordances">;

/** An atom or a comparison: the smallest part of a condition that names a fact. */
type Leaf = Extract<Condition, { op: "atom" | "compare" }>;

function withArgs(leaf: Leaf, fact: Id, edit: (args: string[]) => string[]): Condition {
  return withReadings(leaf, (reading) => (reading.fact === fact ? { ...reading, args: edit(reading.args) } : reading));
}

/** Puts something in the place of each use of a fact. The very same condition if it has none. */
function replaceUses(whole: Condition, fact: Id, usage: Use, edit: (leaf: Leaf, use: Use) => Condition): Condition {
  let isChanged = false;
  function visit(condition: Condition, use: Use): Condition {
    switch (condition.op) {
      case "atom":
      case "compare":
        if (!readingsIn(condition).some((reading) => reading.fact === fact)) return condition;
        isChanged = true;
        return edit(condition, use);
      case "not": {
        const of = visit(condition.of, use);
        // An effect has its "not" right before its fact.
        return use === "effect" && of.op === "every" ? { ...of, of: { op: "not", of: of.of } } : { op: "not", of };
      }
      case "and":
      case "or":
        return { ...condition, parts: condition.parts.map((part) => visit(part, use)) };
      case "if":
        return { op: "if", when: visit(condition.when, "test"), then: visit(condition.then, use) };
      case "some":
      case "every": {
        const of = visit(condition.of, use);
        const isUsedIn = (part: Condition): boolean => termsIn(part).includes(condition.name);
        return isUsedIn(condition.of) && !isUsedIn(of) ? of : { ...condition, of };
      }
      default:
        return condition;
    }
  }
  const replaced = visit(whole, usage);
  return isChanged ? replaced : whole;
}

/** All that holds of a fact at the start, wherever it is written. A value that is its initial one is left out. */
function startOf(project: Project, fact: Id): StartingFact[] {
  const setting = compileSetting(project);
  const state = startingState(setting, [], fact);
  const predicate = setting.predicateById.get(fact);
  if (!predicate) return [];
  return [...state.rows(predicate)].map((args) => ({
    fact,
    args: args.map((entity) => setting.entities[entity].id),
    value: state.valueAt(predicate, args),
  }));
}

/** Makes exactly these hold of a fact at the start. Of two amounts for the same participants, the last stands. */
function withStart(project: Project, fact: Id, wanted: StartingFact[]): Project {
  const keyOfFact = ({ args }: StartingFact): string => args.join();
  const keys = new Set(wanted.map(keyOfFact));
  const unset = rangeOf(project.facts[fact])?.initial ?? false;
  const unwanted = startOf(project, fact).filter((each) => !keys.has(keyOfFact(each)));
  return setStartingFacts(project, [...unwanted.map((each) => ({ ...each, value: unset })), ...wanted]);
}

interface Reshaping {
  row: Fact;
  /** What a use of the fact becomes. */
  use: (leaf: Leaf, use: Use) => Condition;
  /** The participants of what each starting fact becomes. */
  start: (args: Id[]) => Id[][];
  /** What a kind's trait becomes, which is written without its subject. Undefined where it cannot stay one. */
  trait: (args: Id[]) => Id[][] | undefined;
}

function reshapeFact(start: Project, id: Id, { row, use, start: restart, trait }: Reshaping): Project {
  const ref = { table: "facts", id } as const;
  const wanted = startOf(start, id).flatMap((each) => restart(each.args).map((args) => ({ ...each, args })));
  const restate: Hooks["restate"] = (condition, usage) =>
    replaceUses(condition, id, usage, (leaf, each) => {
      if (each === "start") throw GONE;
      return use(leaf, each);
    });
  const project = rewriteAndTidy(withRow(start, "facts", id, row), usagesOf(start, [ref]), unchanged, { restate });
  const kinds = rows(start.kinds).flatMap(([kind, { traits = [] }]) => {
    const kept = traits.flatMap((text) => {
      const parsed = tryParsing(text);
      const own = startingFactOf(parsed);
      if (!parsed || own?.fact !== id) return [text];
      return (trait(own.args) ?? []).map((args) =>
        printCondition(replaceUses(parsed, id, "start", (leaf) => withArgs(leaf, id, () => args))),
      );
    });
    const next = { ...project.kinds[kind], traits: [...new Set(kept)] };
    return project.kinds[kind] === start.kinds[kind] || traits.length === 0
      ? []
      : [{ table: "kinds", id: kind, row: next } as const];
  });
  return withStart(withRows(project, kinds), id, wanted);
}

const isOf = ({ kinds }: Project, own: Id | undefined, kind: Id | undefined): boolean =>
  kind === undefined || ancestry(kinds, own).includes(kind);

/** Beyond this many, a starting fact is made to hold for the first alone, which every test of it reads alike. */
const MOST_PARTNERS = 50;

/** What held, holds for everyone who can play the new role. So a test asks for some of them, and an effect sets all. */
function addFactRole(project: Project, id: Id, role: Role): Project {
  const fact = project.facts[id];
  const { roles = [] } = fact;
  const members = [...rows(project.objects), ...rows(project.areas)].flatMap(([each, { kind }]) =>
    isOf(project, kind, role.kind) ? [each] : [],
  );
  if (members.length === 0 && startOf(project, id).length > 0) {
    const kind = labelOf(project, { table: "kinds", id: role.kind ?? "thing" }).toLowerCase();
    throw new InputError(
      `It holds at the start, and would then need to name some ${kind}. Put one in the scene first.`,
    );
  }
  const partners = rangeOf(fact) || members.length <= MOST_PARTNERS ? members : members.slice(0, 1);
  const extended = (args: Id[]): Id[][] => partners.map((partner) => [...args, partner]);
  const mention = (sentence: string): string =>
    sentence.includes(`{${role.id}}`) ? sentence : `${sentence} ({${role.id}})`;
  return reshapeFact(project, id, {
    row: {
      ...fact,
      roles: [...roles, role],
      sentence: mention(fact.sentence),
      opposite: fact.opposite && mention(fact.opposite),
      symmetric: undefined,
    },
    use(leaf, use) {
      const isOnlyRead = leaf.op === "compare" && !(leaf.left.op === "reading" && leaf.left.fact === id);
      if (use === "test" || (use === "effect" && !isOnlyRead)) {
        const name = freeId(role.id, (each) => termsIn(leaf).includes(each));
        const of = withArgs(leaf, id, (args) => [...args, name]);
        return { op: use === "test" ? "some" : "every", name, kind: role.kind, of };
      }
      // Amounts and generated facts have no "some" or "every".
      if (members.length === 0) throw GONE;
      return withArgs(leaf, id, (args) => [...args, members[0]]);
    },
    start: extended,
    trait: extended,
  });
}

/** It holds wherever it held for anyone in that role. */
function removeFactRole(project: Project, id: Id, role: Id): Project {
  const ref = { table: "facts", id } as const;
  const { roles = [], means, sentence, opposite } = project.facts[id];
  const unmentioned = (words: string): string => words.replace(` ({${role}})`, "");
  const index = roles.findIndex((each) => each.id === role);
  const definition = tryParsing(means ?? "");
  const closed =
    definition && termsIn(definition).includes(role)
      ? printCondition({ op: "some", name: role, kind: roles[index].kind, of: definition })
      : means;
  const reworded = renameRole(
    withRow(project, "facts", id, {
      ...project.facts[id],
      means: closed,
      sentence: unmentioned(sentence),
      opposite: opposite && unmentioned(opposite),
    }),
    ref,
    role,
    undefined,
  );
  return reshapeFact(project, id, {
    row: { ...reworded.facts[id], symmetric: undefined },
    use: (leaf) => withArgs(leaf, id, (args) => args.toSpliced(index, 1)),
    start: (args) => [args.toSpliced(index, 1)],
    trait: (args) => (index === 0 ? undefined : [args.toSpliced(index - 1, 1)]),
  });
}

function withRole(project: Project, owner: Ref<"events" | "affordances">, role: Role): Project {
  const row = rowAt(project, owner);
  return row ? withRows(project, [{ ...owner, row: { ...row, roles: [...row.roles, role] } }]) : project;
}

/** Each step that uses the affordance gives the new role to a spare one of its own row's, which gains one if need be. */
function addAffordanceRole(start: Project, id: Id, role: Role, waiting: Id[]): Project {
  const ref = { table: "affordances", id } as const;
  let project = withRole(start, ref, role);
  for (const caller of usagesOf(start, [ref])) {
    const { table } = caller;
    if (table !== "events" && table !== "affordances") continue;
    const own = { ...role, id: roleIdFor(project, caller, role.id) };
    let isOwnNeeded = false;
    const recast: Hooks["recast"] = (affordance, cast) => {
      if (affordance !== id || lookup(cast, role.id) !== undefined) return cast;
      const spare = rolesOf(rowAt(project, caller)).find(
        (each) => isOf(project, each.kind, role.kind) && !Object.values(cast).includes(each.id),
      );
      isOwnNeeded ||= !spare;
      return { ...cast, [role.id]: (spare ?? own).id };
    };
    project = rewriteRows(project, [caller], unchanged, { recast }).project;
    if (!isOwnNeeded) continue;
    const isCircle = [id, ...waiting].some((each) => keyOf(caller) === `affordances.${each}`);
    if (table === "events") project = addEventRole(project, caller.id, own);
    else if (!isCircle) project = addAffordanceRole(project, caller.id, own, [id, ...waiting]);
  }
  return project;
}

/** A card gains an open slot. A move that the planner folded into one cannot, so it is left for Complete to find again. */
function addEventRole(project: Project, id: Id, role: Role): Project {
  const ref = { table: "events", id } as const;
  const arcs = usagesOf(project, [ref]).flatMap((user) => {
    if (user.table !== "arcs") return [];
    const arc = project.arcs[user.id];
    const beats = arc.beats.map((beat) => ({
      ...beat,
      cards: beat.cards.map((card) =>
        card.moves?.some(({ event }) => event === id)
          ? { ...card, moves: card.moves.filter(({ event }) => event !== id) }
          : card,
      ),
    }));
    const isChanged = beats.some(({ cards }, i) => cards.some((card, j) => card !== arc.beats[i].cards[j]));
    return isChanged ? [{ ...user, row: { ...arc, beats } }] : [];
  });
  return withRole(withRows(project, arcs), ref, role);
}

function checkReshapable(project: Project, { table, id }: RoleOwner): void {
  if (table !== "facts") return;
  if (project.facts[id].builtIn)
    throw new InputError("A fact that is staged has two roles. Set “Staged as” to “Nothing special” first.");
  const driven = Object.values(project.kinds).find(({ desires }) => desires?.some(({ drive }) => drive === id));
  if (driven) throw new InputError(`It is a drive in the routine of “${driven.label}”, and a drive has one role.`);
}

/** The role's id must be free: see `roleIdFor`. Throws an InputError where it cannot be added. */
export function addRole(project: Project, owner: RoleOwner, role: Role): Project {
  checkReshapable(project, owner);
  if (owner.table === "facts") return addFactRole(project, owner.id, role);
  return owner.table === "events"
    ? addEventRole(project, owner.id, role)
    : addAffordanceRole(project, owner.id, role, []);
}

/** Throws an InputError where it cannot be removed. */
export function removeRole(project: Project, owner: RoleOwner, role: Id): Project {
  checkReshapable(project, owner);
  const affordance = owner.table === "affordances" ? project.affordances[owner.id] : undefined;
  if (affordance?.serves !== undefined && affordance.roles.length === 1)
    throw new InputError("It serves an intention, so it needs a role for whoever uses it.");
  if (owner.table === "facts") return removeFactRole(project, owner.id, role);
  const next = renameRole(project, owner, role, undefined);
  return owner.table === "events" ? withoutUnfitInMixes(next, owner.id) : next;
}
