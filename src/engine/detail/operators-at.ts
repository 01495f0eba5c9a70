/** A world's events as each level of detail has them. */
import { ActionRewriter } from "../editing/rewrite-action";
import type { Domain } from "../logic/formula";
import { markedLevel, withMark } from "../logic/level-mark";
import { compileEvent } from "../logic/operators";
import { tryParsing } from "../logic/parse";
import { printCondition } from "../logic/print";
import { domainOf } from "../logic/vocabulary";
import type { Operator } from "../logic/world";
import { type Id, rows } from "../model/ids";
import type { Action } from "../model/project";
import { rolesOf } from "../model/tables";
import type { Strata } from "./strata";

/** The parts of a need or an effect that are joined by "and", each of which exists from a level of its own. */
export function clausesOf(text: string): string[] {
  const parsed = tryParsing(text);
  if (parsed?.op !== "and" || parsed.parts.length === 0) return [text];
  return parsed.parts.flatMap((part) => clausesOf(withMark(printCondition(part), markedLevel(text))));
}

/** The rows that exist at a level, without their finer roles, needs, effects and steps. */
function rowsAt<T extends Action>(
  strata: Strata,
  table: "events" | "affordances",
  all: Record<Id, T>,
  level: number,
): [Id, T][] {
  const { levels } = strata;
  const { source } = strata.world;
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

function compile(strata: Strata, level: number): Map<Id, Operator> {
  const { world } = strata;
  const thinned = (domain: Domain): Domain => {
    const members = domain.members.filter((entity) => strata.entityLevels[entity] <= level);
    return members.length === domain.members.length ? domain : domainOf(domain.label, members, domain.character);
  };
  const context = {
    ...world,
    problems: [],
    everything: thinned(world.everything),
    domainById: new Map([...world.domainById].map(([id, domain]) => [id, thinned(domain)])),
    source: {
      ...world.source,
      affordances: Object.fromEntries(rowsAt(strata, "affordances", world.source.affordances, level)),
    },
  };
  return new Map(
    rowsAt(strata, "events", world.source.events, level).flatMap(([id, event]): [Id, Operator][] => {
      const operator = world.operators.has(id) ? compileEvent(`events.${id}`, id, event, context) : undefined;
      return operator ? [[id, operator]] : [];
    }),
  );
}

const known = new WeakMap<Strata, Map<Id, Operator>[]>();

/** It is no method of Strata, since a bundler keeps every method, and a game with no background never needs it. */
export function operatorsAt(strata: Strata, level: number): Map<Id, Operator> {
  if (level >= strata.deepest) return strata.world.operators;
  const byLevel = known.get(strata) ?? [];
  known.set(strata, byLevel);
  return (byLevel[level] ??= compile(strata, level));
}
