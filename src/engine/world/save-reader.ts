/**
 * How the running world is written down, and read back into a story that may have been edited since. Facts go by ids.
 * Anything else names an entity by its place in the save's list of them, and is renumbered as it is read.
 */
import * as v from "valibot";
import { beliefAbout } from "../logic/beliefs";
import type { Literal, Predicate } from "../logic/formula";
import type { State } from "../logic/state";
import { BELIEVES } from "../logic/syntax";
import { isTally, TALLY } from "../logic/tallies";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { LIMITS } from "../model/limits";
import { between, text, whole } from "../model/schema-parts";
import { checked } from "../model/shape";

export type Schema<T> = v.GenericSchema<unknown, T>;

export const number = between();
export const time = between(-1e13, 1e13);
/** JSON writes Infinity as null. */
export const timeOrNever: Schema<number> = v.pipe(
  v.nullable(time),
  v.transform((ms) => ms ?? Infinity),
);
const metres = between(-LIMITS.distance * 2, LIMITS.distance * 2);
export const point = v.strictTuple([metres, metres]);
export const span = { start: time, end: time };

export const savedFacts = v.array(
  v.strictTuple([text, v.array(text), v.union([v.boolean(), text, between(-LIMITS.amount, LIMITS.amount)])]),
);
/** Each is a fact, its participants, and what it is. */
export type SavedFacts = v.InferOutput<typeof savedFacts>;

export const factsToSave = ({ entities, tallies }: World, literals: Literal[]): SavedFacts =>
  literals.map(({ predicate, args, value }) => [
    predicate.id,
    args.map((arg) => (isTally(predicate) ? tallies.keyOf(arg) : entities[arg].id)),
    value,
  ]);

/** What turns one state into another, in an order that does not depend on how either came about. */
export function changesToSave(world: World, from: State, to: State): SavedFacts {
  const keyed = factsToSave(world, to.changesSince(from, world.predicates)).map((fact) => ({
    fact,
    key: String(fact),
  }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ fact }) => fact);
}

/** Whether all that some data names is still in the story. */
export function isIntact(data: unknown): boolean {
  if (typeof data === "number") return !Number.isNaN(data);
  return typeof data !== "object" || data === null || Object.values(data).every(isIntact);
}

export class SaveReader {
  /** What the save names that the story no longer has, in sentences. */
  readonly lost = new Set<string>();
  /** An entity that is gone is read as NaN. With `orNone`, -1 stands for none. */
  readonly entity: Schema<number>;
  readonly entityOrNone: Schema<number>;
  readonly area: Schema<number>;
  readonly renumbered: number[];

  /** Unless `isEdited`, the project is the very one that was saved, and the run goes on exactly as it would have. */
  constructor(
    readonly world: World,
    names: Id[],
    readonly isEdited: boolean,
  ) {
    const renumbered = (this.renumbered = names.map((id) => world.entityById.get(id)?.index ?? NaN));
    const from = (least: number, most = Infinity): Schema<number> =>
      v.pipe(
        whole(least, names.length - 1),
        v.transform((old) => (old < 0 ? old : renumbered[old] < most ? renumbered[old] : NaN)),
      );
    this.entity = from(0);
    this.entityOrNone = from(-1);
    this.area = from(-1, world.ways.length);
  }

  /** Throws an InputError that gives the place and the cause. */
  read<T>(schema: Schema<T>, data: unknown, place: string): T {
    return checked(schema, data, place);
  }

  /** Without those that no longer make sense. With `isTold`, each of them is listed as lost. */
  facts(saved: SavedFacts, isTold = false): Literal[] {
    const { world } = this;
    const { predicateById, entityById, tallies } = world;
    function named(id: string): Predicate | undefined {
      const believed = id.startsWith(BELIEVES) && named(id.slice(BELIEVES.length));
      return believed ? beliefAbout(believed, world) : predicateById.get(id);
    }
    return saved.flatMap(([id, names, value]): Literal[] => {
      const predicate = id === TALLY ? tallies.predicate : named(id);
      const args = names.map((name) => (id === TALLY ? tallies.numberOf(name) : (entityById.get(name)?.index ?? -1)));
      const { type = "boolean", least = -Infinity, most = Infinity } = predicate?.range ?? {};
      const fits = predicate?.domains.length === args.length && typeof value === (type === "text" ? "string" : type);
      if (predicate && fits && !predicate.definition && !args.includes(-1))
        return [{ predicate, args, value: typeof value === "number" ? Math.max(least, Math.min(most, value)) : value }];
      if (!isTold) return [];
      if (!predicate) this.lost.add(`There is no fact called "${id}".`);
      else if (args.includes(-1)) this.lost.add(`There is no role or object called "${names[args.indexOf(-1)]}".`);
      else this.lost.add(`"${id}" is no longer the sort of fact that it was.`);
      return [];
    });
  }
}
