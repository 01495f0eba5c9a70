/** Everyone who has a routine, in every copy of a world, and what their copies share. */
import type { LifeOptions } from "../../model/life-options";
import { LIMITS } from "../../model/limits";
import { InputError } from "../../model/problem";
import type { Offer } from "../../world/breakdown";
import type { RunningWorld } from "../../world/running-world";
import type { Shared } from "./aims";
import { Perception } from "./perception";
import { Routines } from "./routines";
import { sizeOf, type Town } from "./town";
import { Deliberation } from "./urges";

/** How many copies of a world a population takes. Throws an InputError if that is past a limit. */
export function copiesFor({ people, world, numbers }: Town, population = people.length): number {
  const size = Math.max(
    world.entities.length,
    numbers.reduce((sum, each) => sum + sizeOf(each), 0),
  );
  const most = Math.max(1, Math.floor(LIMITS.repeatedThings / size)) * people.length;
  if (population > LIMITS.population) throw new InputError(`A world may have at most ${LIMITS.population} people.`);
  if (people.length > 0 && population > most)
    throw new InputError(`This world has so much for each person that it can be repeated for at most ${most} people.`);
  return people.length > 0 ? Math.ceil(population / people.length) : 1;
}

export class Population implements Shared {
  readonly homes: Routines[];
  readonly size: number;
  readonly perception: Perception;
  readonly deliberation: Deliberation;
  /** The affordances that looped without time passing. They are on offer no more. */
  readonly stopped = new Set<Offer>();
  /** By level: how many times someone has been attended to. */
  readonly work: number[] = Array<number>(LIMITS.levels + 1).fill(0);

  constructor(
    readonly town: Town,
    copies: RunningWorld[],
    readonly options: LifeOptions,
  ) {
    this.size = town.people.length > 0 ? (options.population ?? town.people.length) : 0;
    this.perception = new Perception(options.reach);
    this.deliberation = new Deliberation(town);
    this.homes = copies.map((running) => running.control.add(new Routines(this, running)));
  }

  /** What has been stopped, and why. */
  get troubles(): string[] {
    return [...this.stopped].map(
      ({ id, event }) => `“${event.label}” (affordances.${id}) loops without time passing, so it has been stopped.`,
    );
  }
}
