/** What the studio shows of the people who have routines. */
import { type Census, censusOf, dotsOf } from "../../engine/controllers/routine/census";
import { type Portrait, portraitOf } from "../../engine/controllers/routine/portrait";
import type { Id } from "../../engine/model/ids";
import type { Simulation } from "../../engine/simulation/simulation";
import type { Run } from "./run";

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

export function dotsIn({ life, focus }: Simulation, copies: number[]): Float32Array {
  if (!life) return new Float32Array();
  const homes = copies.flatMap((copy) => life.homes[copy] ?? []);
  return dotsOf(life, homes, (copy) => focus.tiling?.offsetOf(copy) ?? [0, 0]);
}

export function townReportOf({ simulation, ms }: Run, copy: number, chosen?: Resident): TownReport | undefined {
  const { life, world, time } = simulation;
  if (!life) return undefined;
  const person = chosen && life.homes.at(chosen.copy)?.personOf(world.entityById.get(chosen.id)?.index ?? 0);
  return {
    ...censusOf(life),
    time,
    work: [...life.work],
    ms,
    troubles: life.troubles,
    headcount: (life.homes.at(copy) ?? life.homes[0]).headcount(),
    portrait: person && portraitOf(life, person),
  };
}
