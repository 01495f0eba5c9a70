/** Which spots of each thing are in use. A character, or a thing without spots, has room for one user. */
import type { World } from "../logic/world";
import { inherited } from "../model/kinds";
import type { UserSpot } from "../model/project";

/** Each is one bit of a whole number. */
const MOST_SPOTS = 31;

const known = new WeakMap<World, UserSpot[][]>();

/** By entity. */
export function spotsIn(world: World): UserSpot[][] {
  const { entities, source } = world;
  const spots = known.get(world) ?? entities.map(({ object }) => inherited(source.kinds, object?.kind, "spots") ?? []);
  known.set(world, spots);
  return spots;
}

export class Spots {
  /** By entity, a bit for each of its spots that is in use. */
  readonly taken: Int32Array;
  private readonly all: UserSpot[][];

  constructor(world: World) {
    this.taken = new Int32Array(world.entities.length);
    this.all = spotsIn(world);
  }

  /** The first that nobody is using, or -1. */
  freeAt(entity: number): number {
    const taken = this.taken[entity];
    const spot = 31 - Math.clz32(~taken & (taken + 1));
    return spot < Math.max(1, Math.min(MOST_SPOTS, this.all[entity].length)) ? spot : -1;
  }

  /** Each claim is an entity, and then which of its spots. */
  mark(claims: readonly number[], isTaken: boolean): void {
    for (let i = 0; i < claims.length; i += 2) {
      if (isTaken) this.taken[claims[i]] |= 1 << claims[i + 1];
      else this.taken[claims[i]] &= ~(1 << claims[i + 1]);
    }
  }
}

/** The spot of an entity that some claims have, or -1. */
export function spotClaimed(claims: readonly number[], entity: number): number {
  for (let i = 0; i < claims.length; i += 2) if (claims[i] === entity) return claims[i + 1];
  return -1;
}
