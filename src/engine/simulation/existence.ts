/** Which things and facts there are at a level. Those that the story involves are there at every level. */
import type { Strata } from "../lod/strata";
import { eachStoredFact, type Predicate } from "../logic/formula";
import type { GroundAtom } from "../logic/grounding/task";
import type { Script } from "../logic/script";

export class Existence {
  private readonly cast = new Set<number>();
  private readonly facts = new Set<Predicate>();

  constructor(
    private readonly strata: Strata,
    script: Script,
  ) {
    this.include(script);
  }

  include({ beats }: Script): void {
    const events = beats.flatMap((beat) => beat.events);
    for (const entity of events.flatMap(({ cast }) => cast)) this.cast.add(entity);
    for (const { needs, effects } of new Set(events.map(({ operator }) => operator))) {
      for (const need of needs) eachStoredFact(need, (predicate) => this.facts.add(predicate));
      for (const { predicate } of effects) this.facts.add(predicate);
    }
  }

  has(entity: number, level: number): boolean {
    return this.strata.entityLevels[entity] <= level || this.cast.has(entity);
  }

  shows(atom: GroundAtom, level: number): boolean {
    const isStoryFact = this.facts.has(atom.predicate) && atom.args.every((entity) => this.cast.has(entity));
    return isStoryFact || this.strata.ofAtom(atom) <= level;
  }
}
