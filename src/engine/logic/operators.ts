/** Compiles events, and the rules that steer the planner, into operators. */
import { type Id, lookup, rows, type Table } from "../model/ids";
import { InputError } from "../model/problem";
import type { Avoidance, StoryEvent } from "../model/project";
import { doerIn } from "../model/roles";
import { cached, getOrAdd } from "../structures/cached";
import { contractOf } from "./contract";
import { conjuncts, FALSE, type Formula, type Term } from "./formula";
import { readCondition, readEffects, reporting, resolveKind, resolveTerm, type Scope, scopeOf } from "./resolve";
import { buildRoutine, toMs } from "./routine";
import { readWitnessing } from "./witnesses";
import type { Invariant, Operator, Restraint, Setting, World, WorldSource } from "./world";

const DEFAULT_SECONDS = 3;

type Context = Setting & { source: WorldSource };

function whenItApplies({ by, byKind, cast = {}, when }: Avoidance, { roles }: StoryEvent, scope: Scope): Formula {
  const doer = ~doerIn(roles);
  const object = (id: Id): Term => resolveTerm(id, scopeOf(scope.vocabulary, []));
  if (roles.length === 0 && (by ?? byKind)) return FALSE;
  const parts: Formula[] = Object.entries(cast).map(([role, id]) => ({
    op: "equal",
    left: resolveTerm(role, scope),
    right: object(id),
  }));
  if (by !== undefined) parts.push({ op: "equal", left: doer, right: object(by) });
  if (byKind !== undefined) parts.push({ op: "is", term: doer, domain: resolveKind(byKind, scope.vocabulary) });
  if (when !== undefined) parts.push(readCondition(when, scope));
  return parts.length === 1 ? parts[0] : { op: "and", parts };
}

function restraintsOn(id: Id, event: StoryEvent, scope: Scope, { source, problems }: Context): Restraint[] {
  return rows(source.rules).flatMap(([ruleId, rule]): Restraint[] => {
    if (!("avoid" in rule) || !rule.avoid.includes(id)) return [];
    const { label, arc, cost } = rule;

    const when = reporting(problems, `rules.${ruleId} (for the event ${id})`, () => whenItApplies(rule, event, scope));
    return when ? [{ rule: ruleId, label, arc, when, cost }] : [];
  });
}

/** Reports every fault in an event or an affordance. One with any fault has no operator. */
export function compileEvent(
  place: string,
  id: Id,
  event: StoryEvent,
  context: Context,
  given: Table<number> = {},
): Operator | undefined {
  const { problems, source } = context;
  const known = problems.length;
  const names = reporting(problems, `${place}.roles`, () => scopeOf(context, event.roles));
  if (!names) return undefined;
  const amounts = reporting(problems, `${place}.amounts`, () => amountsOf(event, given));
  const scope = { ...names, amounts };
  const readAll = <T, R>(field: string, items: T[] | undefined, read: (item: T) => R[]): R[] =>
    (items ?? []).flatMap((item, i) => reporting(problems, `${place}.${field}[${i}]`, () => read(item)) ?? []);

  const roles = readAll("roles", event.roles, (role) => [{ ...role, domain: resolveKind(role.kind, context) }]);
  const needs = readAll("needs", event.needs, (text) => conjuncts(readCondition(text, scope)));
  const effects = readAll("effects", event.effects, (text) => readEffects(text, scope));
  reporting(problems, `${place}.seenBy`, () => readWitnessing(event, context));
  const { tree } = event;
  const routine =
    tree && reporting(problems, `${place}.tree`, () => buildRoutine(tree, scope, source.affordances, context));
  if (problems.length > known) return undefined;
  const contract = reporting(problems, `${place}.tree`, () => contractOf(routine, effects, { event, roles }, scope));
  if (!contract) return undefined;
  return {
    id,
    event,
    roles,
    ...contract,
    needs: withoutRepeats([...needs, ...contract.needs]),
    routine,
    restraints: place.startsWith("events.") ? restraintsOn(id, event, scope, context) : [],
    cost: event.cost ?? 1,
    ms: toMs(event.duration ?? DEFAULT_SECONDS),
    amounts,
  };
}

function amountsOf({ amounts, roles }: StoryEvent, given: Table<number>): Table<number> | undefined {
  if (!amounts?.length) return undefined;
  const ids = [...roles, ...amounts].map(({ id }) => id);
  const twice = ids.find((id, i) => ids.indexOf(id) < i);
  if (twice !== undefined) throw new InputError(`Two of its amounts and roles are called "${twice}".`);
  return Object.fromEntries(amounts.map(({ id, usual }) => [id, lookup(given, id) ?? usual]));
}

const variantsOf = cached<Operator, Map<string, Operator>>(() => new Map());

/** One of the world's operators with a card's amounts. Throws an InputError for an amount that it lacks or cannot take. */
export function operatorWith(world: World, operator: Operator, amounts: Table<number> = {}): Operator {
  const { id, event, amounts: usual = {} } = operator;
  const given = rows(amounts).filter(([name, amount]) => amount !== lookup(usual, name));
  if (given.length === 0) return operator;
  const stray = given.find(([name]) => lookup(usual, name) === undefined);
  if (stray) throw new InputError(`The event "${id}" has no amount called "${stray[0]}".`);
  return getOrAdd(variantsOf(operator), given.join(), () => {
    const context: Context = { ...world, problems: [] };
    const variant = compileEvent(`events.${id}`, id, event, context, amounts);
    if (!variant) throw new InputError(context.problems[0].message);
    return variant;
  });
}

function withoutRepeats(needs: Formula[]): Formula[] {
  const keyOf = (need: Formula): string | Formula => {
    const atom = need.op === "not" ? need.of : need;
    if (need.op === "compare" && need.left.op === "value" && need.right.op === "constant")
      return `${need.left.predicate.id} ${need.left.args} ${need.sign} ${need.right.value}`;
    if (atom.op !== "atom") return need;
    const { builtIn, symmetric } = atom.predicate.fact;
    return `${need.op} ${atom.predicate.id} ${builtIn === "together" || symmetric ? atom.args.toSorted() : atom.args}`;
  };
  const seen = new Set<string | Formula>();
  return needs.filter((need) => !seen.has(keyOf(need)) && seen.add(keyOf(need)));
}

export function compileInvariants(context: Context): Invariant[] {
  return rows(context.source.rules).flatMap(([id, rule]): Invariant[] => {
    const formula = reporting(context.problems, `rules.${id}`, () => {
      if ("always" in rule) return readCondition(rule.always, scopeOf(context, []));
      const missing = rule.avoid.find((event) => !lookup(context.source.events, event));
      if (missing !== undefined) throw new InputError(`There is no event called "${missing}".`);
      return undefined;
    });
    return formula ? [{ rule: id, label: rule.label, arc: rule.arc, formula }] : [];
  });
}
