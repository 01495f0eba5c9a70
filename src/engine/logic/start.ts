/** The starting state, from kinds' traits, objects' own facts and positions, and the world's flags. */
import { ancestry } from "../model/kinds";
import { InputError } from "../model/problem";
import { placeAt } from "../space/space";
import type { Literal } from "./formula";
import { parseCondition } from "./parse";
import { reporting, resolveEffects, scopeOf } from "./resolve";
import { State } from "./state";
import type { Entity, World } from "./world";

type Context = Omit<World, "start" | "operators" | "invariants">;

/** `not` is allowed, so that an object can do without a trait of its kind. */
function readStartingFact(text: string, subject: Entity | undefined, world: Context): Literal {
  const parsed = parseCondition(text);
  const atom = parsed.op === "not" ? parsed.of : parsed;
  if (atom.op !== "atom") throw new InputError('A starting fact is one fact, such as "locked" or "holds(key)".');
  const args = subject ? [subject.id, ...atom.args] : atom.args;
  const [effect] = resolveEffects({ ...atom, args }, scopeOf(world, []));
  return { predicate: effect.predicate, args: effect.args, value: parsed.op !== "not" };
}

export function startingState(world: Context): State {
  const { source, problems } = world;
  const state = new State();

  function assert(place: string, text: string, subject?: Entity): void {
    const literal = reporting(problems, place, () => readStartingFact(text, subject, world));
    if (!literal) return;
    const { predicate, args, value } = literal;
    const warn = (message: string): number => problems.push({ severity: "warning", place, message });
    const misfit = args.findIndex((entity, i) => !predicate.domains[i].has.has(entity));
    if (misfit >= 0) {
      warn(`"${world.entities[args[misfit]].id}" is not of the kind ${predicate.domains[misfit].label}.`);
    }
    const rival = state.occupant(predicate, args);
    if (value && rival && !state.has(predicate, args)) {
      const names = rival.map((entity) => world.entities[entity].id).join(", ");
      warn(`This replaces ${predicate.id}(${names}), as "${predicate.id}" has one ${predicate.fact.single} at a time.`);
    }
    state.set(literal);
  }

  source.flags?.forEach((flag, i) => assert(`flags[${i}]`, `"${flag}"`));
  const doors = new Set(world.space.doorways.map((doorway) => doorway.door));
  for (const entity of world.entities) {
    const { object, area, id, index } = entity;
    for (const kind of ancestry(source.kinds, (object ?? area)?.kind).reverse()) {
      source.kinds[kind].traits?.forEach((text, i) => assert(`kinds.${kind}.traits[${i}]`, text, entity));
    }
    const { location } = world.builtIn;
    const place = location && object?.position && !doors.has(id) ? placeAt(world.space, object.position) : undefined;
    if (location && place !== undefined) state.set({ predicate: location, args: [index, place], value: true });
    const table = object ? "objects" : "areas";
    (object ?? area)?.facts?.forEach((text, i) => assert(`${table}.${id}.facts[${i}]`, text, entity));
  }
  return state;
}
