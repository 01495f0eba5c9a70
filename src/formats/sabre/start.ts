/** The statements of a problem's initial state, as starting facts and mistakes. A later one overrides an earlier one. */
import { printCondition } from "../../engine/logic/print";
import { type StartingFact, startingFactOf, statementOf } from "../../engine/logic/start";
import { beliefIn, type Condition, type Reading } from "../../engine/logic/syntax";
import type { Id } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import { fail } from "../pddl/expressions";
import type { Declarations } from "./declarations";
import type { Token } from "./tokens";

type Names = ReadonlyMap<Id, Id>;

function truthIn(reading: Reading): Reading {
  const belief = beliefIn(reading);
  return belief ? truthIn(belief.about) : reading;
}

const keyOf = ({ fact, args }: Reading): string => `${fact}(${args.join()})`;

export class Start {
  private readonly statements: StartingFact[] = [];

  constructor(private readonly declared: Declarations) {}

  private membersFor({ name, kind = "entity" }: { name: Id; kind?: Id }, names: Names): Names[] {
    return this.declared.membersOf(kind).map(({ id }) => new Map([...names, [name, id]]));
  }

  private holds(condition: Condition, names: Names, at: Token): boolean {
    const idOf = (name: Id): Id => names.get(name) ?? name;
    const inner = (part: Condition): boolean => this.holds(part, names, at);
    if (condition.op === "equal") return idOf(condition.left) === idOf(condition.right);
    if (condition.op === "is")
      return this.declared.isA(this.declared.project.objects[idOf(condition.term)].kind, condition.kind);
    if (condition.op === "not") return !inner(condition.of);
    if ("parts" in condition)
      return condition.op === "and" ? condition.parts.every(inner) : condition.parts.some(inner);
    return fail(at, "The initial state cannot depend on a property.");
  }

  add(effect: Condition, at: Token, names: Names = new Map()): void {
    if (effect.op === "and") return effect.parts.forEach((part) => this.add(part, at, names));
    if (effect.op === "every") return this.membersFor(effect, names).forEach((inner) => this.add(effect.of, at, inner));
    if (effect.op === "if") return this.holds(effect.when, names, at) ? this.add(effect.then, at, names) : undefined;
    const statement =
      startingFactOf(effect) ?? fail(at, "A starting value must be an entity, a number, True or False.");
    if (
      this.statements.push({ ...statement, args: statement.args.map((name) => names.get(name) ?? name) }) > LIMITS.rows
    )
      fail(at, `The initial state has more than ${LIMITS.rows} values.`);
  }

  write(): void {
    const { project } = this.declared;
    const everSo = new Set(this.statements.flatMap((each) => (each.value ? keyOf(truthIn(each)) : [])));
    const cells = new Map<string, StartingFact>();
    for (const statement of this.statements) {
      const { fact, args, value } = statement;
      const belief = beliefIn(statement);
      if (belief && (value !== false || everSo.has(keyOf(truthIn(statement)))))
        (project.objects[belief.who].mistakes ??= []).push(printCondition(statementOf({ ...belief.about, value })));
      if (belief) continue;
      const cell = keyOf({ fact, args: project.facts[fact].single ? args.slice(0, -1) : args });
      if (value !== false) cells.set(cell, statement);
      else if (cells.get(cell)?.args.join() === args.join()) cells.delete(cell);
    }
    for (const { fact, args, value } of cells.values()) {
      const owner = args.length === 0 ? (project.flags ??= []) : (project.objects[args[0]].facts ??= []);
      owner.push(printCondition(statementOf({ fact, args: args.slice(1), value })));
    }
  }
}
