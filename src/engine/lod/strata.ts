/** A world's events as each level of detail has them. All levels share one numbering of entities and facts. */
import { ActionRewriter } from "../editing/rewrite-action";
import type { Domain } from "../logic/formula";
import type { GroundAtom } from "../logic/grounding/task";
import { markedLevel, withMark } from "../logic/level-mark";
import { compileEvent } from "../logic/operators";
import { tryParsing } from "../logic/parse";
import { printCondition } from "../logic/print";
import { domainOf } from "../logic/vocabulary";
import type { Operator, World } from "../logic/world";
import { type Id, rows } from "../model/ids";
import type { Action } from "../model/project";
import { rolesOf } from "../model/tables";
import { Levels } from "./levels";

/** The parts of a need or an effect that are joined by "and", each of which exists from a level of its own. */
export function clausesOf(text: string): string[] {
  const parsed = tryParsing(text);
  if (parsed?.op !== "and" || parsed.parts.length === 0) return [text];
  return parsed.parts.flatMap((part) => clausesOf(withMark(printCondition(part), markedLevel(text))));
}

export class Strata {
  readonly deepest: number;
  /** By entity, and by predicate. */
  readonly entityLevels: number[];
  readonly factLevels: number[];
  private readonly levels: Levels;
  private readonly compiled = new Map<number, Map<Id, Operator>>();

  constructor(readonly world: World) {
    const levels = (this.levels = new Levels(world.source));
    this.deepest = levels.deepest;
    this.entityLevels = world.entities.map(({ area, object }) => levels.ofKind((area ?? object)?.kind));
    this.factLevels = world.predicates.map(({ id, mark }) => levels.of({ table: "facts", id: mark?.counter.id ?? id }));
  }

  ofAtom({ predicate, args }: GroundAtom): number {
    return args.reduce((most, entity) => Math.max(most, this.entityLevels[entity]), this.factLevels[predicate.index]);
  }

  operatorsAt(level: number): Map<Id, Operator> {
    if (level >= this.deepest) return this.world.operators;
    const operators = this.compiled.get(level) ?? this.compile(level);
    this.compiled.set(level, operators);
    return operators;
  }

  /** The rows that exist at a level, without their finer roles, needs, effects and steps. */
  private rowsAt<T extends Action>(table: "events" | "affordances", all: Record<Id, T>, level: number): [Id, T][] {
    const { levels } = this;
    const { source } = this.world;
    const rewriter = new ActionRewriter(source, (ref, name) => {
      const owner = ref.table === "events" || ref.table === "affordances" ? source[ref.table][ref.id] : undefined;
      const role = rolesOf(owner).find(({ id }) => id === name);
      return (role ? levels.ofRole(role) : levels.of(ref)) > level ? undefined : (name ?? ref.id);
    });
    const kept = (texts: string[] = []): string[] =>
      texts.flatMap(clausesOf).filter((text) => markedLevel(text) <= level);
    return rows(all).flatMap(([id, action]): [Id, T][] => {
      if (levels.of({ table, id }) > level) return [];
      const own: Action = { ...action, needs: kept(action.needs), effects: kept(action.effects) };
      const row = rewriter.rewritten({ table, id }, own, table === "events" ? rewriter.event : rewriter.affordance);
      return row ? [[id, { ...action, ...row }]] : [];
    });
  }

  private compile(level: number): Map<Id, Operator> {
    const { world } = this;
    const thinned = (domain: Domain): Domain => {
      const members = domain.members.filter((entity) => this.entityLevels[entity] <= level);
      return members.length === domain.members.length ? domain : domainOf(domain.label, members, domain.character);
    };
    const context = {
      ...world,
      problems: [],
      everything: thinned(world.everything),
      domainById: new Map([...world.domainById].map(([id, domain]) => [id, thinned(domain)])),
      source: {
        ...world.source,
        affordances: Object.fromEntries(this.rowsAt("affordances", world.source.affordances, level)),
      },
    };
    return new Map(
      this.rowsAt("events", world.source.events, level).flatMap(([id, event]): [Id, Operator][] => {
        const operator = world.operators.has(id) ? compileEvent(`events.${id}`, id, event, context) : undefined;
        return operator ? [[id, operator]] : [];
      }),
    );
  }
}

const known = new WeakMap<World, Strata>();

export function strataOf(world: World): Strata {
  const strata = known.get(world) ?? new Strata(world);
  known.set(world, strata);
  return strata;
}
