/** The world as the Town workspace runs it. It never goes back, and falls behind rather than keep the studio waiting. */
import { type Census, censusOf, dotsOf } from "../engine/controllers/routine/census";
import { type Portrait, portraitOf } from "../engine/controllers/routine/portrait";
import type { Viewing } from "../engine/detail/observability";
import type { Id } from "../engine/model/ids";
import type { Simulation } from "../engine/simulation/simulation";

export interface Resident {
  copy: number;
  id: Id;
}

export interface TownReport extends Census {
  time: number;
  /** By level, the turns that people have taken, and the milliseconds of processor time, since it was loaded. */
  work: number[];
  ms: number;
  troubles: string[];
  /** Of the copy that was asked about, by area. */
  headcount: number[];
  portrait?: Portrait;
}

const LONGEST_MS = 60;

export class TownRun {
  private ms = 0;

  constructor(readonly simulation: Simulation) {}

  advance(time: number, viewing?: Viewing): Simulation {
    const { simulation } = this;
    const began = performance.now();
    if (viewing) simulation.watch(viewing);
    if (time >= simulation.time) simulation.advanceTo(time, () => performance.now() - began > LONGEST_MS);
    this.ms += performance.now() - began;
    return simulation;
  }

  dots(copies: number[]): Float32Array {
    const { life, focus } = this.simulation;
    return !life
      ? new Float32Array()
      : dotsOf(
          life,
          copies.flatMap((copy) => life?.homes[copy] ?? []),
          (copy) => focus.tiling.offsetOf(copy),
        );
  }

  report(copy: number, chosen?: Resident): TownReport | undefined {
    const { life, world, time } = this.simulation;
    if (!life) return undefined;
    const person = chosen && life.homes.at(chosen.copy)?.personOf(world.entityById.get(chosen.id)?.index ?? 0);
    return {
      ...censusOf(life),
      time,
      work: [...life.work],
      ms: this.ms,
      troubles: life.troubles,
      headcount: (life.homes.at(copy) ?? life.homes[0]).headcount(),
      portrait: person && portraitOf(life, person),
    };
  }
}
