/** A world's conditions and effects, about particular things, as expressions over a hypertext's variables. */
import { calculate, compare, type Operation } from "../../engine/logic/arithmetic";
import { beliefAbout, truthOf } from "../../engine/logic/beliefs";
import { holds } from "../../engine/logic/evaluate";
import {
  type Atom,
  type Effect,
  type Env,
  type Expression as Lifted,
  FALSE,
  forEachChoice,
  type Formula,
  type Predicate,
  typeOf,
  type Value,
  valueOf,
  valuesOf,
} from "../../engine/logic/formula";
import { isTally } from "../../engine/logic/tallies";
import type { World } from "../../engine/logic/world";
import { LIMITS } from "../../engine/model/limits";
import { InputError } from "../../engine/model/problem";
import {
  allOf,
  anyOf,
  type Assignment,
  choice,
  type Expression,
  isValue,
  joined,
  not,
  type Variable,
  withVariables,
} from "./expressions";
import { variableFor } from "./variables";

/** A variable is made for each fact that some condition reads. Effects on any other are left out. */
export class Scripting {
  readonly variables = new Map<string, Variable>();
  /** What each stands for, apart from the hypertext's own. */
  readonly atoms = new Map<Variable, Atom>();
  /** Some condition asked whether there is a way somewhere, which was taken to be so. */
  hasAssumedRoutes = false;
  /** Some number may have decimals, so results are rounded as the runtime rounds them. */
  hasDecimals = false;
  private readonly read = new Set<string>();
  private readonly constants = new Set<string>();
  /** The recursive facts that are being written out, and how many have been for the outermost. */
  private readonly chain: string[] = [];
  private unrollings = 0;
  /** Within a belief: the first believes that the next believes what is being written, and so on. */
  private readonly believers: number[] = [];

  constructor(private readonly world: World) {}

  /** One of the hypertext's own. */
  own(words: string, meaning: string, start: Variable["start"]): Variable {
    const variable = this.variables.get(` ${words}`) ?? { op: "variable", words, meaning, start };
    this.variables.set(` ${words}`, variable);
    return variable;
  }

  private keyOf = ({ id, fact, range }: Predicate, args: number[]): string =>
    `${id} ${fact.symmetric && !range ? args.toSorted((a, b) => a - b) : args}`;

  /** One stored fact or value, or a belief about one. */
  reading(atom: Atom): Expression {
    const { world, believers } = this;
    const predicate = believers.reduce((inner) => beliefAbout(inner, world), atom.predicate);
    const args = [...believers, ...atom.args];
    const key = this.keyOf(predicate, args);
    const start = predicate.range ? this.noted(world.start.read(predicate, args)) : world.start.has(predicate, args);
    if (!truthOf(predicate).changes || args.some((entity) => entity < 0) || this.constants.has(key)) return start;
    const variable = this.variables.get(key) ?? variableFor(world, { predicate, args }, start);
    this.variables.set(key, variable);
    this.atoms.set(variable, { predicate, args });
    this.read.add(predicate.id);
    return variable;
  }

  private noted(value: Value): Value {
    this.hasDecimals ||= typeof value === "number" && !Number.isInteger(value);
    return value;
  }

  private operation(op: Operation, left: Expression, right: Expression, isExact: boolean): Expression {
    if (isValue(left) && isValue(right)) return this.noted(calculate(op, left, right));
    this.hasDecimals ||= op === "/";
    const isRounded = this.hasDecimals && !isExact && op !== "min" && op !== "max";
    return isRounded ? { op: "round", of: { op, left, right } } : { op, left, right };
  }

  /** A number or a text. */
  value(whole: Lifted, env: Env = []): Expression {
    const inner = (part: Lifted): Expression => this.value(part, env);
    if (whole.op === "constant") return this.noted(whole.value);
    if (whole.op === "if") return choice(this.condition(whole.when, env), inner(whole.then), inner(whole.otherwise));
    if (whole.op !== "value")
      return this.operation(whole.op, inner(whole.left), inner(whole.right), typeOf(whole) === "text");
    const { predicate } = whole;
    return this.reading({ predicate, args: valuesOf(whole.args, env) });
  }

  /** `isOnFoot` takes for granted the player's walk to wherever they have to be. */
  condition(formula: Formula, env: Env = [], isOnFoot = false): Expression {
    const { world } = this;
    const inner = (part: Formula): Expression => this.condition(part, env, isOnFoot);
    switch (formula.op) {
      case "atom":
      case "recursion": {
        const { predicate } = formula;
        const args = valuesOf(formula.args, env);
        const { definition, changes, fact, circle } = predicate;
        if (predicate.believed) return this.belief(predicate.believed, args);
        if (circle) return changes ? this.unrolled(predicate, args, isOnFoot) : holds(formula, env, world.start);
        if (isOnFoot && (fact.builtIn === "together" || (fact.builtIn === "location" && args[0] === world.player)))
          return true;
        if (definition) return this.condition(definition, args, isOnFoot);
        return this.reading({ predicate, args });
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
      case "compare": {
        const left = this.value(formula.left, env);
        const right = this.value(formula.right, env);
        return isValue(left) && isValue(right) ? compare(formula.sign, left, right) : { op: formula.sign, left, right };
      }
      case "and":
      case "or": {
        const parts: Expression[] = [];
        for (const part of formula.parts) if (parts.at(-1) !== (formula.op === "or")) parts.push(inner(part));
        return joined(formula.op, parts);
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

  /** A shorthand is believed where what it stands for is. */
  private belief(predicate: Predicate, [who, ...args]: number[]): Expression {
    if (who < 0) return false;
    this.believers.push(who);
    const expression = this.condition({ op: "atom", predicate, args });
    this.believers.pop();
    return expression;
  }

  /** A hypertext's conditions have no loops, so each chain of reasons that meets no fact twice is written out. */
  private unrolled(predicate: Predicate, args: number[], isOnFoot: boolean): Expression {
    const { chain } = this;
    const key = `${this.believers} ${this.keyOf(predicate, args)}`;
    if (chain.includes(key)) return false;
    this.unrollings = chain.length === 0 ? 0 : this.unrollings + 1;
    if (this.unrollings > LIMITS.unrollings || chain.length > LIMITS.unrolledChain) {
      chain.length = 0;
      throw new InputError(
        `"${predicate.id}" is defined through itself, and can come about in too many ways to write out in this format.`,
      );
    }
    chain.push(key);
    const expression = this.condition(predicate.definition ?? FALSE, args, isOnFoot);
    chain.pop();
    return expression;
  }

  private rivalsOf(predicate: Predicate, args: number[]): Variable[] {
    const { single, domains } = predicate;
    const others = single < 0 ? [] : domains[single].members.filter((member) => member !== args[single]);
    return others.flatMap((other) => this.variables.get(this.keyOf(predicate, args.with(single, other))) ?? []);
  }

  /** From now on, the facts that none of these set are read as they start. */
  keepOnly(changing: Set<Variable>): void {
    for (const [key, variable] of this.variables)
      if (!key.startsWith(" ") && !changing.has(variable) && this.variables.delete(key)) {
        this.constants.add(key);
        this.atoms.delete(variable);
      }
  }

  /** In an order in which they can be made one after another, although all read the state before any. */
  assignments(effects: Effect[], cast: Env): Assignment[] {
    const env = [...cast];
    const counted = new Map<Variable, Assignment>();
    const flags = new Map<Variable, { on: Expression[]; off: Expression[] }>();
    function waysOf(variable: Variable): { on: Expression[]; off: Expression[] } {
      const ways = flags.get(variable) ?? { on: [], off: [] };
      flags.set(variable, ways);
      return ways;
    }
    for (const effect of effects) {
      const { predicate: owner, args, when, change, value, each } = effect;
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
          const earlier = counted.get(variable);
          const before = earlier ? choice(earlier.when, earlier.value, variable) : variable;
          const amount = this.value(change.amount, env);
          const isExact = owner.range?.type === "text" || isTally(owner);
          const after =
            change.sign === "=" ? amount : this.operation(change.sign === "+=" ? "+" : "-", before, amount, isExact);
          counted.set(
            variable,
            earlier
              ? { variable, when: true, value: choice(guard, after, before) }
              : { variable, when: guard, value: after },
          );
        } else if (variable) waysOf(variable)[value ? "on" : "off"].push(guard);
      });
    }
    const flagged = [...flags].map(([variable, { on, off }]) => ({
      variable,
      when: true,
      value: anyOf([...on, allOf([variable, not(anyOf(off))])]),
    }));
    const all = [...flagged, ...counted.values()].filter(
      ({ variable, value, when }) => when !== false && value !== variable,
    );
    return this.inTurn(all);
  }

  /** Whatever is read after it has been set is first copied. */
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
