/** Conditions and effects about particular things, over plain variables, as a hypertext's scripting has them. */
import { sentenceWith, valueIn } from "../../engine/logic/counters";
import { describeLiteral, fill } from "../../engine/logic/describe";
import {
  type Effect,
  type Env,
  forEachChoice,
  type Formula,
  type Predicate,
  type Tally,
  valueOf,
  valuesOf,
} from "../../engine/logic/formula";
import type { World } from "../../engine/logic/world";

export interface Variable {
  op: "variable";
  /** Words to make its name of. */
  words: string;
  meaning: string;
  start: boolean | number;
}

export type Sign = "=" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-";

export type Expression =
  | boolean
  | number
  | Variable
  | { op: "not"; of: Expression }
  | { op: "and" | "or"; parts: Expression[] }
  | { op: Sign; left: Expression; right: Expression };

export interface Assignment {
  variable: Variable;
  value: Expression;
  when: Expression;
}

const OPPOSITES: Partial<Record<string, Sign>> = { "=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">" };

export function not(of: Expression): Expression {
  if (typeof of !== "object") return !of;
  const opposite = OPPOSITES[of.op];
  return of.op === "not" ? of.of : opposite && "left" in of ? { ...of, op: opposite } : { op: "not", of };
}

function joined(op: "and" | "or", all: Expression[]): Expression {
  const decisive = op === "or";
  const parts = [
    ...new Set(all.flatMap((part) => (typeof part === "object" && part.op === op ? part.parts : [part]))),
  ].filter((part) => part !== !decisive);
  const isOpposed = parts.length === 2 && JSON.stringify(parts[0]) === JSON.stringify(not(parts[1]));
  return parts.includes(decisive) || isOpposed
    ? decisive
    : parts.length > 1
      ? { op, parts }
      : (parts.at(0) ?? !decisive);
}
export const allOf = (parts: Expression[]): Expression => joined("and", parts);
export const anyOf = (parts: Expression[]): Expression => joined("or", parts);

function withVariables(expression: Expression, swap: (variable: Variable) => Variable): Expression {
  const inner = (part: Expression): Expression => withVariables(part, swap);
  if (typeof expression !== "object") return expression;
  if (expression.op === "variable") return swap(expression);
  if (expression.op === "not") return not(inner(expression.of));
  if ("parts" in expression) return { ...expression, parts: expression.parts.map(inner) };
  return { ...expression, left: inner(expression.left), right: inner(expression.right) };
}

export function variablesIn(expressions: Expression[]): Set<Variable> {
  const found = new Set<Variable>();
  for (const each of expressions) withVariables(each, (variable) => (found.add(variable), variable));
  return found;
}

/** A variable is made for each fact that some condition reads. Effects on any other are left out. */
export class Scripting {
  readonly variables = new Map<string, Variable>();
  /** Some condition asked whether there is a way somewhere, which was taken to be so. */
  hasAssumedRoutes = false;
  private readonly read = new Set<string>();
  private readonly constants = new Set<string>();

  constructor(private readonly world: World) {}

  /** One of the hypertext's own. */
  own(words: string, meaning: string, start: Variable["start"]): Variable {
    const variable = this.variables.get(` ${words}`) ?? { op: "variable", words, meaning, start };
    this.variables.set(` ${words}`, variable);
    return variable;
  }

  private keyOf = ({ id, fact }: Pick<Predicate, "id" | "fact">, args: number[]): string =>
    `${id} ${fact.symmetric ? args.toSorted((a, b) => a - b) : args}`;

  private variableFor(
    owner: Pick<Predicate, "id" | "fact">,
    args: number[],
    about: () => Pick<Variable, "meaning" | "start">,
  ): Expression {
    if (this.constants.has(this.keyOf(owner, args))) return about().start;
    const words = [owner.id, ...args.map((entity) => this.world.entities[entity].id)].join(" ");
    const variable = this.variables.get(this.keyOf(owner, args)) ?? { op: "variable", words, ...about() };
    this.variables.set(this.keyOf(owner, args), variable);
    this.read.add(owner.id);
    return variable;
  }

  private count({ counter, args: terms }: Tally, env: Env): Expression {
    const { world } = this;
    const args = valuesOf(terms, env);
    const start = valueIn(world.start, counter, args);
    if (args.some((entity) => entity < 0) || !counter.marks.some(({ changes }) => changes)) return start;
    const names = args.map((entity) => world.entities[entity].label);
    return this.variableFor(counter, args, () => ({
      meaning: fill(sentenceWith(counter.fact, "…"), counter.fact.roles ?? [], names),
      start,
    }));
  }

  private amount = (amount: number | Tally, env: Env): Expression =>
    typeof amount === "number" ? amount : this.count(amount, env);

  /** `isOnFoot` takes for granted the player's walk to wherever they have to be. */
  condition(formula: Formula, env: Env = [], isOnFoot = false): Expression {
    const { world } = this;
    const inner = (part: Formula): Expression => this.condition(part, env, isOnFoot);
    switch (formula.op) {
      case "atom": {
        const { predicate } = formula;
        const args = valuesOf(formula.args, env);
        const { definition, mark, changes, fact } = predicate;
        if (isOnFoot && (fact.builtIn === "together" || (fact.builtIn === "location" && args[0] === world.player)))
          return true;
        if (definition) return this.condition(definition, args, isOnFoot);
        const start = world.start.has(predicate, args);
        if (!changes || args.some((entity) => entity < 0)) return start;
        if (mark) return { op: ">=", left: this.count({ counter: mark.counter, args }, env), right: mark.value };
        return this.variableFor(predicate, args, () => ({
          meaning: describeLiteral(world, { predicate, args, value: true }),
          start,
        }));
      }
      case "equal":
        return valueOf(formula.left, env) === valueOf(formula.right, env);
      case "is":
        return formula.domain.has.has(valueOf(formula.term, env));
      case "not":
        return not(inner(formula.of));
      case "route":
        this.hasAssumedRoutes ||= !isOnFoot;
        return true;
      case "and":
      case "or": {
        const { count } = formula;
        if (!count || count.sign === "+=" || count.sign === "-=") return joined(formula.op, formula.parts.map(inner));
        return { op: count.sign, left: this.count(count, env), right: this.amount(count.amount, env) };
      }
      default:
        return joined(
          formula.op === "some" ? "or" : "and",
          formula.domain.members.map((member) =>
            this.condition(formula.of, Object.assign([...env], { [formula.slot]: member }), isOnFoot),
          ),
        );
    }
  }

  private rivalsOf(predicate: Predicate, args: number[]): Variable[] {
    const { single, domains } = predicate;
    const others = single < 0 ? [] : domains[single].members.filter((member) => member !== args[single]);
    return others.flatMap((other) => this.variables.get(this.keyOf(predicate, args.with(single, other))) ?? []);
  }

  /** From now on, the facts that none of these set are read as they start. */
  keepOnly(changing: Set<Variable>): void {
    for (const [key, variable] of this.variables)
      if (!key.startsWith(" ") && !changing.has(variable) && this.variables.delete(key)) this.constants.add(key);
  }

  /** In an order in which they can be made one after another, although all read the state before any. */
  assignments(effects: Effect[], cast: Env): Assignment[] {
    const env = [...cast];
    const counted = new Array<Assignment>();
    const flags = new Map<Variable, { on: Expression[]; off: Expression[] }>();
    function waysOf(variable: Variable): { on: Expression[]; off: Expression[] } {
      const ways = flags.get(variable) ?? { on: [], off: [] };
      flags.set(variable, ways);
      return ways;
    }
    for (const effect of new Map(effects.map((each) => [each.change ?? each, each])).values()) {
      const { change, value, each } = effect;
      const owner = change?.counter ?? effect.predicate;
      const { args, when } = change ?? effect;
      forEachChoice(this.read.has(owner.id) ? each : [], env, () => {
        const values = valuesOf(args, env);
        const variable = this.variables.get(this.keyOf(owner, values));
        const rivals = value && !change ? this.rivalsOf(effect.predicate, values) : [];
        if (!variable && rivals.length === 0) return;
        const guard = when ? this.condition(when, env) : true;
        // Of two values for a single-valued fact, the later wins.
        for (const rival of rivals) {
          const { on, off } = waysOf(rival);
          flags.set(rival, { on: on.map((way) => allOf([way, not(guard)])), off: [...off, guard] });
        }
        if (variable && change) {
          const right = this.amount(change.amount, env);
          const sum =
            change.sign === "=" ? right : ({ op: change.sign === "+=" ? "+" : "-", left: variable, right } as const);
          counted.push({ variable, when: guard, value: sum });
        } else if (variable) waysOf(variable)[value ? "on" : "off"].push(guard);
      });
    }
    const flagged = [...flags].map(([variable, { on, off }]) => ({
      variable,
      when: true,
      value: anyOf([...on, allOf([variable, not(anyOf(off))])]),
    }));
    const all = [...flagged, ...counted].filter(({ variable, value, when }) => when !== false && value !== variable);
    return this.inTurn(all);
  }

  /** Whatever is read after it has been set is first copied. Two changes to one counter do add up. */
  private inTurn(all: Assignment[]): Assignment[] {
    const copies = new Map<Variable, Variable>();
    const later = all.map(({ variable, value, when }, i) => {
      const before = (read: Variable): Variable => {
        if (!all.slice(0, i).some((earlier) => earlier.variable === read)) return read;
        const copy = this.own(`earlier ${read.words}`, `before the latest event, ${read.meaning}`, read.start);
        copies.set(read, copy);
        return copy;
      };
      return {
        variable,
        value: withVariables(value, (read) => (read === variable ? read : before(read))),
        when: withVariables(when, before),
      };
    });
    return [...[...copies].map(([value, variable]) => ({ variable, value, when: true })), ...later];
  }
}

/** As ink and SugarCube both read it. */
export function printExpression(expression: Expression, name: (variable: Variable) => string): string {
  const inner = (part: Expression): string => {
    const text = printExpression(part, name);
    return typeof part === "object" && part.op !== "variable" ? `(${text})` : text;
  };
  if (typeof expression !== "object") return String(expression);
  if (expression.op === "variable") return name(expression);
  if (expression.op === "not") return `not ${inner(expression.of)}`;
  if ("parts" in expression) return expression.parts.map(inner).join(` ${expression.op} `);
  return `${inner(expression.left)} ${expression.op === "=" ? "==" : expression.op} ${inner(expression.right)}`;
}
