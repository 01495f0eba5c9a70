/** What characters want. A fear is a want that something is not so. */
import { ancestry } from "../model/kinds";
import { InputError } from "../model/problem";
import { getOrAdd } from "../structures/cached";
import { constant } from "./arithmetic";
import { evaluate } from "./evaluate";
import { type Expression, type Formula, typeOf } from "./formula";
import { tryParsing } from "./parse";
import { readCondition, readExpression, reporting, type Scope, scopeOf } from "./resolve";
import type { State } from "./state";
import type { Entity, Setting, Want } from "./world";

export const SELF = "self";

/** For a want of more or less of something: which, and the amount. */
export function amountWanted(text: string): { direction: string; amount: string } | undefined {
  const match = /^\s*(more|less)\s(.*)$/is.exec(text);
  return match && !tryParsing(text) ? { direction: match[1].toLowerCase(), amount: match[2] } : undefined;
}

/** Slot 0 is the character. An object called "self" keeps its name. */
export const scopeOfSelf = (setting: Setting): Scope =>
  scopeOf(setting, [{ id: setting.entityById.has(SELF) ? "" : SELF }]);

export function readWant(text: string, setting: Setting, scope = scopeOfSelf(setting)): Expression {
  const wanted = amountWanted(text);
  if (!wanted) return { op: "if", when: readCondition(text, scope), then: constant(1), otherwise: constant(0) };
  const amount = readExpression(wanted.amount.padStart(text.length), scope);
  if (typeOf(amount) === "text") throw new InputError(`Nobody can want ${wanted.direction} of a text.`);
  return wanted.direction === "more" ? amount : { op: "-", left: constant(0), right: amount };
}

/** A character's wants or mistakes, each with its place: those of its widest kind first, and its own last. */
export function writtenFor(
  { source: { kinds } }: Setting,
  { id, object }: Entity,
  field: "goals" | "mistakes",
): { place: string; text: string }[] {
  const lineage = ancestry(kinds, object?.kind).reverse();
  const all = [
    ...lineage.flatMap(
      (kind) => kinds[kind][field]?.map((text, i) => ({ text, place: `kinds.${kind}.${field}[${i}]` })) ?? [],
    ),
    ...(object?.[field]?.map((text, i) => ({ text, place: `objects.${id}.${field}[${i}]` })) ?? []),
  ];
  // Saying one of its kind's again moves it there.
  return all.filter(({ text }, i) => all.findLastIndex((other) => other.text === text) === i);
}

/** The player's reasons are the player's own business. */
export function compileWants(setting: Setting, player: number | undefined): Map<number, Want[]> {
  const known = new Map<string, Want[]>();
  const wants = new Map<number, Want[]>();
  for (const entity of setting.entities) {
    if (!entity.character || entity.index === player || entity.object?.obliging) continue;
    const own = writtenFor(setting, entity, "goals").flatMap(({ place, text }) =>
      getOrAdd(
        known,
        place,
        () => reporting(setting.problems, place, () => [{ text, amount: readWant(text, setting) }]) ?? [],
      ),
    );
    if (own.length > 0) wants.set(entity.index, own);
  }
  return wants;
}

/** A want as something that an agent can set out to do. To have more of something is to have more than at the start. */
export function goalOf(text: string, { index }: Entity, world: Setting & { start: State }): Formula {
  const scope = scopeOf(world, []);
  const left = readWant(text, world, { ...scope, names: new Map(world.entityById.has(SELF) ? [] : [[SELF, index]]) });
  if (left.op === "if" && !amountWanted(text)) return left.when;
  return { op: "compare", sign: ">", left, right: constant(evaluate(left, [], world.start) ?? 0) };
}
