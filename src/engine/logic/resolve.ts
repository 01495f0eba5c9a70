/** Looks up the names in a condition or an effect. Faults are thrown as InputErrors. */
import type { Id } from "../model/ids";
import { InputError, type Problem } from "../model/problem";
import type { Domain, Effect, Formula, Predicate, Term, Variable } from "./formula";
import { parseCondition } from "./parse";
import type { Condition } from "./syntax";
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

function resolveAtom({ fact, args }: Extract<Condition, { op: "atom" }>, scope: Scope): [Predicate, Term[]] {
  const predicate = scope.vocabulary.predicateById.get(fact);
  if (!predicate) throw new InputError(`There is no fact called "${fact}".`);
  const wanted = predicate.domains.length;
  if (args.length !== wanted) {
    throw new InputError(`"${fact}" takes ${wanted} participant${wanted === 1 ? "" : "s"}, not ${args.length}.`);
  }
  return [predicate, args.map((name) => resolveTerm(name, scope))];
}

function bind({ name, kind }: { name: string; kind?: string }, scope: Scope): [Variable, Scope] {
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

export function resolveEffects(effect: Condition, scope: Scope): Effect[] {
  if (effect.op === "and") return effect.parts.flatMap((part) => resolveEffects(part, scope));
  if (effect.op === "if") {
    const guard = resolveCondition(effect.when, scope);
    return resolveEffects(effect.then, scope).map((inner) => ({
      ...inner,
      when: inner.when ? { op: "and", parts: [guard, inner.when] } : guard,
    }));
  }
  if (effect.op === "every") {
    const [variable, inner] = bind(effect, scope);
    return resolveEffects(effect.of, inner).map((each) => ({ ...each, each: [variable, ...each.each] }));
  }
  const atom = effect.op === "not" ? effect.of : effect;
  if (atom.op !== "atom") {
    throw new InputError('An effect must be definite: a fact, or "not" a fact, perhaps within "and", "if" or "every".');
  }
  const [predicate, args] = resolveAtom(atom, scope);
  const { means, builtIn } = predicate.fact;
  if (means !== undefined || builtIn === "together" || builtIn === "route") {
    throw new InputError(`"${predicate.id}" is worked out from other facts, so it cannot be set.`);
  }
  return [{ predicate, args, value: effect.op !== "not", each: [] }];
}

export const readCondition = (text: string, scope: Scope): Formula => resolveCondition(parseCondition(text), scope);
export const readEffects = (text: string, scope: Scope): Effect[] => resolveEffects(parseCondition(text), scope);
