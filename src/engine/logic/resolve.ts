/** Looks up the names in a condition or an effect. Faults are thrown as InputErrors. */
import { isWorkedOut } from "../model/facts";
import type { Id } from "../model/ids";
import { InputError, type Problem } from "../model/problem";
import { changeOf, comparisonOf } from "./counters";
import type { Count, Domain, Effect, Formula, Predicate, Tally, Term, Variable } from "./formula";
import { parseCondition } from "./parse";
import type { Condition, Reading } from "./syntax";
import type { Vocabulary } from "./world";

export interface Scope {
  vocabulary: Vocabulary;
  /** Roles and variables. They hide objects of the same name. */
  names: ReadonlyMap<string, Term>;
  /** The next free slot, shared by all the scopes of one operator or definition. */
  slots: { next: number };
}

export function scopeOf(vocabulary: Vocabulary, roles: { id: Id }[]): Scope {
  const names = new Map(roles.map((role, slot) => [role.id, ~slot]));
  if (names.size < roles.length) throw new InputError("Two roles have the same id.");
  return { vocabulary, names, slots: { next: roles.length } };
}

/** Runs `attempt`, and turns a fault in the user's input into a problem at `place`. */
export function reporting<T>(problems: Problem[], place: string, attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push({
      severity: "error",
      place: error.place ? `${place}, ${error.place}` : place,
      message: error.reason,
    });
    return undefined;
  }
}

export function resolveTerm(name: string, { names, vocabulary }: Scope): Term {
  const term = names.get(name) ?? vocabulary.entityById.get(name)?.index;
  if (term === undefined) throw new InputError(`There is no role or object called "${name}".`);
  return term;
}

export function resolveKind(kind: Id | undefined, vocabulary: Vocabulary): Domain {
  const domain = kind === undefined ? vocabulary.everything : vocabulary.domainById.get(kind);
  if (!domain) throw new InputError(`There is no kind called "${kind}".`);
  return domain;
}

function resolveArgs({ fact, args }: Reading, { length }: Domain[], scope: Scope): Term[] {
  if (args.length !== length) {
    throw new InputError(`"${fact}" takes ${length} participant${length === 1 ? "" : "s"}, not ${args.length}.`);
  }
  return args.map((name) => resolveTerm(name, scope));
}

function resolveAtom(atom: Reading, scope: Scope): [Predicate, Term[]] {
  const { fact } = atom;
  const predicate = scope.vocabulary.predicateById.get(fact);
  if (predicate) return [predicate, resolveArgs(atom, predicate.domains, scope)];
  const isCounter = scope.vocabulary.counterById.has(fact);
  throw new InputError(
    isCounter ? `"${fact}" is a counter, so it goes with a sign and a number.` : `There is no fact called "${fact}".`,
  );
}

export function resolveTally(reading: Reading, scope: Scope): Tally {
  const counter = scope.vocabulary.counterById.get(reading.fact);
  if (!counter) throw new InputError(`There is no counter called "${reading.fact}".`);
  return { counter, args: resolveArgs(reading, counter.domains, scope) };
}

function resolveCount({ counter, sign, amount }: Extract<Condition, { op: "count" }>, scope: Scope): Count {
  return {
    ...resolveTally(counter, scope),
    sign,
    amount: typeof amount === "number" ? amount : resolveTally(amount, scope),
  };
}

export function bind({ name, kind }: { name: string; kind?: string }, scope: Scope): [Variable, Scope] {
  const variable = { slot: scope.slots.next++, domain: resolveKind(kind, scope.vocabulary) };
  return [variable, { ...scope, names: new Map([...scope.names, [name, ~variable.slot]]) }];
}

export function resolveCondition(condition: Condition, scope: Scope): Formula {
  const resolve = (part: Condition): Formula => resolveCondition(part, scope);
  switch (condition.op) {
    case "atom": {
      const [predicate, args] = resolveAtom(condition, scope);
      return { op: "atom", predicate, args };
    }
    case "count":
      return comparisonOf(resolveCount(condition, scope));
    case "equal":
      return { op: "equal", left: resolveTerm(condition.left, scope), right: resolveTerm(condition.right, scope) };
    case "is":
      return {
        op: "is",
        term: resolveTerm(condition.term, scope),
        domain: resolveKind(condition.kind, scope.vocabulary),
      };
    case "not":
      return { op: "not", of: resolve(condition.of) };
    case "and":
    case "or":
      return { op: condition.op, parts: condition.parts.map(resolve) };
    case "if":
      return { op: "or", parts: [{ op: "not", of: resolve(condition.when) }, resolve(condition.then)] };
    default: {
      const [variable, inner] = bind(condition, scope);
      return { op: condition.op, ...variable, of: resolveCondition(condition.of, inner) };
    }
  }
}

/** A symmetric fact is set both ways round. If it is single-valued too, both also lose their earlier partners. */
function bothWays(effect: Effect, scope: Scope): Effect[] {
  const { predicate, args, value, each } = effect;
  if (!predicate.fact.symmetric || args.length !== 2) return [effect];
  const partings = (value && predicate.single >= 0 ? args : []).map((term): Effect => {
    const former = { slot: scope.slots.next++, domain: predicate.domains[0] };
    const pair = predicate.single === 0 ? [term, ~former.slot] : [~former.slot, term];
    return { ...effect, args: pair, value: false, each: [...each, former] };
  });
  return [effect, { ...effect, args: args.toReversed() }, ...partings];
}

/** What one statement sets, whether or not events may change it. */
export function resolveAssignment(
  statement: Condition,
  scope: Scope,
  within: Pick<Effect, "each" | "when"> = { each: [] },
): Effect[] {
  if (statement.op === "count") return changeOf(resolveCount(statement, scope), within);
  const atom = statement.op === "not" ? statement.of : statement;
  if (atom.op !== "atom") {
    throw new InputError('An effect must be definite: a fact, or "not" a fact, perhaps within "and", "if" or "every".');
  }
  const [predicate, args] = resolveAtom(atom, scope);
  if (isWorkedOut(predicate.fact))
    throw new InputError(`"${predicate.id}" is worked out from other facts, so it cannot be set.`);
  return bothWays({ predicate, args, value: statement.op !== "not", ...within }, scope);
}

function resolveEffects(
  effect: Condition,
  scope: Scope,
  within: Pick<Effect, "each" | "when"> = { each: [] },
): Effect[] {
  if (effect.op === "and") return effect.parts.flatMap((part) => resolveEffects(part, scope, within));
  if (effect.op === "if") {
    const guard = resolveCondition(effect.when, scope);
    const when: Formula = within.when ? { op: "and", parts: [within.when, guard] } : guard;
    return resolveEffects(effect.then, scope, { ...within, when });
  }
  if (effect.op === "every") {
    const [variable, inner] = bind(effect, scope);
    return resolveEffects(effect.of, inner, { ...within, each: [...within.each, variable] });
  }
  const effects = resolveAssignment(effect, scope, within);
  const { id, fact } = effects.at(0)?.predicate.mark?.counter ?? effects.at(0)?.predicate ?? {};
  if (fact?.fixed) throw new InputError(`"${id}" is fixed, so no event can change it.`);
  return effects;
}

export const readCondition = (text: string, scope: Scope): Formula => resolveCondition(parseCondition(text), scope);
export const readEffects = (text: string, scope: Scope): Effect[] => resolveEffects(parseCondition(text), scope);
