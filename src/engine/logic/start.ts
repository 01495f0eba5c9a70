/** The starting state, from kinds' traits, objects' own facts and positions, and the world's flags. */
import type { Id } from "../model/ids";
import { ancestry } from "../model/kinds";
import { InputError, type Problem } from "../model/problem";
import { placeAt } from "../space/space";
import { getOrAdd } from "../structures/cached";
import { outcomeOf } from "./evaluate";
import type { Effect, Literal } from "./formula";
import { parseCondition } from "./parse";
import { reporting, resolveAssignment, scopeOf } from "./resolve";
import { State } from "./state";
import { type Condition, type Reading, statementAbout } from "./syntax";
import type { Entity, Setting } from "./world";

/** One fact at the start: whether it holds, or what it is. */
export interface StartingFact extends Reading {
  value: Literal["value"];
}

/** `not` is allowed, so that an object can do without a trait of its kind. */
export function startingFactOf(parsed: Condition | undefined): StartingFact | undefined {
  if (parsed?.op === "compare") {
    const { left, sign, right } = parsed;
    const isPlain = left.op === "reading" && sign === "=" && right.op === "constant";
    return isPlain ? { fact: left.fact, args: left.args, value: right.value } : undefined;
  }
  const atom = parsed?.op === "not" ? parsed.of : parsed;
  return atom?.op === "atom" ? { fact: atom.fact, args: atom.args, value: atom === parsed } : undefined;
}

export function statementOf({ fact, args, value }: StartingFact): Condition {
  if (typeof value !== "boolean") return statementAbout({ fact, args }, "=", value);
  const atom: Condition = { op: "atom", fact, args };
  return value ? atom : { op: "not", of: atom };
}

/** No id has a space in it. */
const SUBJECT = "its subject";

/** What a starting fact sets, with its subject in slot 0. */
function readStartingFact(text: string, hasSubject: boolean, setting: Setting): Effect[] {
  const fact = startingFactOf(parseCondition(text));
  if (!fact) throw new InputError('A starting fact is one fact, such as "locked", "holds(key)" or "coins = 5".');
  const args = hasSubject ? [SUBJECT, ...fact.args] : fact.args;
  return resolveAssignment(statementOf({ ...fact, args }), scopeOf(setting, [{ id: SUBJECT }]));
}

/** A literal, and for a symmetric tie, its other side. */
export function withCompanions(literal: Literal): Literal[] {
  const { predicate, args } = literal;
  return predicate.fact.symmetric && !predicate.range ? [literal, { ...literal, args: args.toReversed() }] : [literal];
}

/** With `about`, the id of a stored fact or of an entity, it is quicker, and right only about that. */
export function startingState(setting: Setting, problems: Problem[] = setting.problems, about?: Id): State {
  const { source, entities } = setting;
  const state = new State();
  const known = new Map<string, Effect[]>();

  function assert(place: string, text: string, subject?: Entity): void {
    const effects =
      (subject && known.get(text)) ??
      reporting(problems, place, () => readStartingFact(text, subject !== undefined, setting));
    if (!effects?.length) return;
    if (subject) known.set(text, effects);
    const literals = outcomeOf(effects, [subject?.index ?? 0], state);
    const [{ predicate, args, value }] = literals;
    const warn = (message: string): number => problems.push({ severity: "warning", place, message });
    const misfit = args.findIndex((entity, i) => !predicate.domains[i].has.has(entity));
    if (misfit >= 0) warn(`"${entities[args[misfit]].id}" is not of the kind ${predicate.domains[misfit].label}.`);
    const rival = value && predicate.single >= 0 ? state.occupant(predicate, args) : undefined;
    if (rival && !state.has(predicate, args)) {
      const names = rival.map((entity) => entities[entity].id).join(", ");
      warn(`This replaces ${predicate.id}(${names}), as "${predicate.id}" has one ${predicate.fact.single} at a time.`);
    }
    state.apply(literals);
  }

  const matters = (text: string, entity: Entity): boolean =>
    about === undefined || entity.id === about || text.toLowerCase().includes(about);
  const traits = new Map<Id | undefined, { place: string; text: string }[]>();
  function traitsOf(kind: Id | undefined): { place: string; text: string }[] {
    return getOrAdd(traits, kind, () =>
      ancestry(source.kinds, kind)
        .reverse()
        .flatMap((each) =>
          (source.kinds[each].traits ?? []).map((text, i) => ({ place: `kinds.${each}.traits[${i}]`, text })),
        ),
    );
  }

  source.flags?.forEach((flag, i) => assert(`flags[${i}]`, flag));
  // Every trait comes first, so that none overrides what a partner's own facts say of a symmetric tie.
  for (const entity of entities) {
    for (const { place, text } of traitsOf((entity.object ?? entity.area)?.kind))
      if (matters(text, entity)) assert(place, text, entity);
  }
  const doors = new Set(setting.space.doorways.map((doorway) => doorway.door));
  const { location } = setting.builtIn;
  for (const entity of entities) {
    const { object, area, id, index } = entity;
    const isPlaced = location && object?.position && matters(location.id, entity) && !doors.has(id);
    const place = isPlaced && object.position ? placeAt(setting.space, object.position) : undefined;
    if (location && place !== undefined) state.set({ predicate: location, args: [index, place], value: true });
    (object ?? area)?.facts?.forEach(
      (text, i) => matters(text, entity) && assert(`${object ? "objects" : "areas"}.${id}.facts[${i}]`, text, entity),
    );
  }
  return state;
}
