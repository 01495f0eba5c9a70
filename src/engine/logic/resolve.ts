/** Looks up the names in a condition or an effect. Faults are thrown as InputErrors. */
import { isWorkedOut, type ValueRange } from "../model/facts";
import { type Id, lookup, type Table } from "../model/ids";
import { errorAt, InputError, type Problem, unlessFaulty } from "../model/problem";
import { constant, rounded } from "./arithmetic";
import { beliefAbout, truthOf } from "./beliefs";
import {
  type Domain,
  type Effect,
  type Expression,
  type Formula,
  type Predicate,
  type Term,
  typeOf,
  type Variable,
} from "./formula";
import { parseAmount, parseCondition } from "./parse";
import { SENSES } from "./senses";
import { operation } from "./simplify";
import { type Amount, beliefIn, type Compare, type Condition, disambiguated, type Reading, VISITS } from "./syntax";
import type { Vocabulary } from "./world";

export interface Scope {
  vocabulary: Vocabulary;
  /** Roles and variables. They hide objects of the same name. */
  names: ReadonlyMap<string, Term>;
  /** The next free slot, shared by all the scopes of one operator or definition. */
  slots: { next: number };
  /** An event's amounts. They hide facts of the same name. */
  amounts?: Table<number>;
  /** What `visits(name)` comes to, within an arc. */
  visits?: (name: string) => Expression;
  /** In a routine: whoever it is that chooses, and so draws for `chance`. */
  chooser?: Term;
}

export function scopeOf(vocabulary: Vocabulary, roles: { id: Id }[]): Scope {
  const names = new Map(roles.map((role, slot) => [role.id, ~slot]));
  if (names.size < roles.length) throw new InputError("Two roles have the same id.");
  return { vocabulary, names, slots: { next: roles.length } };
}

/** Runs `attempt`, and turns a fault in the user's input into a problem at `place`. */
export function reporting<T>(problems: Problem[], place: string, attempt: () => T): T | undefined {
  return unlessFaulty(attempt, ({ place: within, reason }) => {
    problems.push(errorAt(within ? `${place}, ${within}` : place, reason));
    return undefined;
  });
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

export function resolveAtom(atom: Reading, scope: Scope): [Predicate, Term[]] {
  const { fact } = atom;
  const belief = beliefIn(atom);
  if (belief) {
    const [about, args] = resolveAtom(belief.about, scope);
    const who = resolveTerm(belief.who, scope);
    if (who >= 0 && !scope.vocabulary.entities[who].character)
      throw new InputError(`"${belief.who}" is not a character, so it believes nothing.`);
    return [Object.assign(beliefAbout(about, scope.vocabulary), { isAsked: true }), [who, ...args]];
  }
  const predicate = scope.vocabulary.predicateById.get(fact);
  if (predicate) return [predicate, resolveArgs(atom, predicate.domains, scope)];
  if (fact === VISITS)
    throw new InputError(`"${VISITS}" counts the visits to a beat, so only its own arc can read it.`);
  const hint = /^\d+-|-\d+$/.test(fact) ? " To subtract, put spaces around the minus." : "";
  throw new InputError(`There is no fact called "${fact}".${hint}`);
}

function resolveFact(atom: Reading, scope: Scope): [Predicate, Term[]] {
  const found = resolveAtom(atom, scope);
  const { range, id } = found[0];
  if (range?.type === "text")
    throw new InputError(`"${id}" is a text, so it goes with = and a text in single quotation marks.`);
  if (range) throw new InputError(`"${id}" is a number, so it goes with a sign and an amount.`);
  return found;
}

const amountNamed = ({ fact, args }: Reading, { amounts = {} }: Scope): number | undefined =>
  args.length === 0 ? lookup(amounts, fact) : undefined;

const isVisits = ({ fact }: Reading, { vocabulary }: Scope): boolean =>
  fact === VISITS && !vocabulary.predicateById.has(fact);

function resolveReading(reading: Reading, scope: Scope): Expression {
  const amount = amountNamed(reading, scope);
  if (amount !== undefined) return constant(rounded(amount));
  if (scope.visits && isVisits(reading, scope)) {
    if (reading.args.length !== 1) throw new InputError(`"${VISITS}" takes the name of one beat.`);
    return scope.visits(reading.args[0]);
  }
  const [predicate, args] = resolveAtom(reading, scope);
  if (predicate.range) return { op: "value", predicate, args };
  return { op: "if", when: { op: "atom", predicate, args }, then: constant(1), otherwise: constant(0) };
}

export function resolveAmount(amount: Amount, scope: Scope): Expression {
  switch (amount.op) {
    case "constant":
      return typeof amount.value === "number" ? constant(rounded(amount.value)) : amount;
    case "reading":
      return resolveReading(amount, scope);
    case "hour":
    case "chance":
    case "distance": {
      if (scope.chooser === undefined) throw new InputError(`Only a suitability can read "${amount.op}".`);
      const ends = amount.op === "distance" && [amount.from, amount.to].map((name) => resolveTerm(name, scope));
      return { op: "value", predicate: SENSES[amount.op], args: ends || [scope.chooser] };
    }
    case "if": {
      const when = resolveCondition(amount.when, scope);
      const then = resolveAmount(amount.then, scope);
      const otherwise = resolveAmount(amount.otherwise, scope);
      if (typeOf(then) === typeOf(otherwise)) return { op: "if", when, then, otherwise };
      throw new InputError('"then" and "else" must both give numbers, or both give texts.');
    }
    default: {
      const { op } = amount;
      const left = resolveAmount(amount.left, scope);
      const right = resolveAmount(amount.right, scope);
      if (op === "+" || (typeOf(left) === "number" && typeOf(right) === "number")) return operation(op, left, right);
      throw new InputError(`"${op}" needs numbers. Texts can only be joined, with "+".`);
    }
  }
}

function resolveComparison({ sign, ...sides }: Compare, scope: Scope): Formula {
  if (sign === "+=" || sign === "-=") throw new InputError(`"${sign}" changes a value, so it belongs in an effect.`);
  const left = resolveAmount(sides.left, scope);
  const right = resolveAmount(sides.right, scope);
  if (typeOf(left) !== typeOf(right)) throw new InputError("A text cannot be compared with a number.");
  if (typeOf(left) === "text" && sign !== "=" && sign !== "!=")
    throw new InputError('Texts are compared with "=" or "!=".');
  return { op: "compare", sign, left, right };
}

/** The same statement, with `a = b` read as being about values where `a` is one. */
export function inScope(condition: Condition, scope: Scope): Condition {
  const { names, vocabulary } = scope;
  return disambiguated(
    condition,
    (fact) =>
      !names.has(fact) &&
      !vocabulary.entityById.has(fact) &&
      (vocabulary.predicateById.has(fact) ||
        amountNamed({ fact, args: [] }, scope) !== undefined ||
        /^\d+$/.test(fact)),
  );
}

export function rangeInWords({ least, most }: Pick<ValueRange, "least" | "most">): string {
  if (least !== undefined && most !== undefined) return `between ${least} and ${most}`;
  return least === undefined ? `at ${most} or below` : `at ${least} or above`;
}

function resolveChange({ left, sign, right }: Compare, scope: Scope): Pick<Effect, "predicate" | "args" | "change"> {
  if (sign !== "=" && sign !== "+=" && sign !== "-=")
    throw new InputError('A value is changed with "+=", "-=" or "=".');
  if (left.op !== "reading" || amountNamed(left, scope) !== undefined || isVisits(left, scope))
    throw new InputError(`Only a number or a text of the world can stand before "${sign}".`);
  const [predicate, args] = resolveAtom(left, scope);
  const { id, range } = predicate;
  if (!range) throw new InputError(`"${id}" is true or false, so it is set by its name, with or without "not".`);
  const amount = resolveAmount(right, scope);
  if (range.type === "text" && sign === "-=")
    throw new InputError(`"${id}" is a text, so it is changed with "=" or "+=".`);
  if (range.type !== typeOf(amount) && (range.type === "number" || sign === "="))
    throw new InputError(`"${id}" is a ${range.type}, and this is a ${typeOf(amount)}.`);
  const { least = -Infinity, most = Infinity } = range;
  if (sign === "=" && amount.op === "constant" && (Number(amount.value) < least || Number(amount.value) > most))
    throw new InputError(`"${id}" stays ${rangeInWords(range)}.`);
  return { predicate, args, change: { sign, amount } };
}

export function bind({ name, kind }: { name: string; kind?: string }, scope: Scope): [Variable, Scope] {
  const variable = { slot: scope.slots.next++, domain: resolveKind(kind, scope.vocabulary) };
  return [variable, { ...scope, names: new Map([...scope.names, [name, ~variable.slot]]) }];
}

export function resolveCondition(written: Condition, scope: Scope): Formula {
  const condition = inScope(written, scope);
  const resolve = (part: Condition): Formula => resolveCondition(part, scope);
  switch (condition.op) {
    case "atom": {
      const [predicate, args] = resolveFact(condition, scope);
      return { op: "atom", predicate, args };
    }
    case "compare":
      return resolveComparison(condition, scope);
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
  const { value, each } = effect;
  const predicate = truthOf(effect.predicate);
  if (!predicate.fact.symmetric || predicate.domains.length !== 2) return [effect];
  const believers = effect.args.slice(0, -2);
  const args = effect.args.slice(-2);
  const partings = (value && predicate.single >= 0 ? args : []).map((term): Effect => {
    const former = { slot: scope.slots.next++, domain: predicate.domains[0] };
    const pair = predicate.single === 0 ? [term, ~former.slot] : [~former.slot, term];
    return { ...effect, args: [...believers, ...pair], value: false, each: [...each, former] };
  });
  return [effect, { ...effect, args: [...believers, ...args.toReversed()] }, ...partings];
}

/** What one statement sets, whether or not events may change it. */
export function resolveAssignment(
  written: Condition,
  scope: Scope,
  within: Pick<Effect, "each" | "when"> = { each: [] },
): Effect[] {
  const statement = inScope(written, scope);
  if (statement.op === "compare") return [{ ...resolveChange(statement, scope), value: true, ...within }];
  const atom = statement.op === "not" ? statement.of : statement;
  if (atom.op !== "atom") {
    throw new InputError('An effect must be definite: a fact, or "not" a fact, perhaps within "and", "if" or "every".');
  }
  const [predicate, args] = resolveFact(atom, scope);
  if (isWorkedOut(truthOf(predicate).fact))
    throw new InputError(`"${truthOf(predicate).id}" is worked out from other facts, so it cannot be set.`);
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
  const { id, fact } = effects.at(0)?.predicate ?? {};
  if (fact?.fixed) throw new InputError(`"${id}" is fixed, so no event can change it.`);
  return effects;
}

export const readCondition = (text: string, scope: Scope): Formula => resolveCondition(parseCondition(text), scope);
export const readEffects = (text: string, scope: Scope): Effect[] => resolveEffects(parseCondition(text), scope);
export const readExpression = (text: string, scope: Scope): Expression => resolveAmount(parseAmount(text), scope);
