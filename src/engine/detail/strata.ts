/** The level of detail from which each entity and fact exists. All levels share one numbering of them. */
import type { GroundAtom } from "../logic/grounding/task";
import { isTally } from "../logic/tallies";
import type { World } from "../logic/world";
import { cached } from "../structures/cached";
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

export const strataOf = cached((world: World): Strata => new Strata(world));
