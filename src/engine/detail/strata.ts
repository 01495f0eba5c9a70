/** The level of detail from which each entity and fact exists. All levels share one numbering of them. */
import type { GroundAtom } from "../logic/grounding/task";
import { isTally } from "../logic/tallies";
import type { World } from "../logic/world";
import { Levels } from "./levels";

export class Strata {
  readonly deepest: number;
  /** By entity, and by predicate. */
  readonly entityLevels: number[];
  readonly factLevels: number[];
  readonly levels: Levels;

  constructor(readonly world: World) {
    const levels = (this.levels = new Levels(world.source));
    this.deepest = levels.deepest;
    this.entityLevels = world.entities.map(({ area, object }) => levels.ofKind((area ?? object)?.kind));
    this.factLevels = world.predicates.map(({ id }) => levels.of({ table: "facts", id }));
  }

  ofAtom({ predicate, args }: GroundAtom): number {
    if (isTally(predicate)) return 1;
    return args.reduce((most, entity) => Math.max(most, this.entityLevels[entity]), this.factLevels[predicate.index]);
  }
}

const known = new WeakMap<World, Strata>();

export function strataOf(world: World): Strata {
  const strata = known.get(world) ?? new Strata(world);
  known.set(world, strata);
  return strata;
}
