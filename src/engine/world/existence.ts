/** Which things and facts there are at a level. Those that the story involves are there at every level. */
import type { Strata } from "../detail/strata";
import { factsIn, type Predicate } from "../logic/formula";
import type { GroundAtom } from "../logic/grounding/task";
import { eventsIn, type ScriptBeat } from "../logic/script";

export class Existence {
  readonly cast = new Set<number>();
  readonly facts = new Set<Predicate>();

  constructor(readonly strata: Strata) {}

  include(beats: ScriptBeat[]): void {
    const events = eventsIn(beats);
    for (const entity of events.flatMap(({ cast }) => cast)) if (entity >= 0) this.cast.add(entity);
    for (const { needs, effects } of new Set(events.map(({ operator }) => operator))) {
      for (const predicate of factsIn(needs)) this.facts.add(predicate);
      for (const { predicate } of effects) this.facts.add(predicate);
    }
  }

  /** The level from which something is there. An area can be named at any level, as an address can. */
  levelOf(entity: number): number {
    const level = this.strata.entityLevels[entity];
    return level === 1 || this.cast.has(entity) || this.strata.world.entities[entity].area ? 1 : level;
  }
}

/** Whether a fact is to be seen at a level. */
export function isShown({ facts, cast, strata }: Existence, atom: GroundAtom, level: number): boolean {
  const isStoryFact = facts.has(atom.predicate) && atom.args.every((entity) => cast.has(entity));
  return isStoryFact || strata.ofAtom(atom) <= level;
}
