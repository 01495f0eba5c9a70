/** A run that can go to any time. Going back plays it again from its beginning, with the observers moving as they did. */
import type { Viewing } from "../detail/observability";
import type { Script } from "../logic/script";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { ScriptSimulation } from "./script-simulation";
import type { Simulation, SimulationOptions } from "./simulation";

/** One playing of a run, which only goes forward. */
export interface Take {
  simulation: Simulation;
  advanceTo(time: number, isOutOfTime?: () => boolean): void;
}

/** Of the observers, the occluders or the flags. One that changes nothing still gives a refinement more time. */
export interface Move {
  time: number;
  changes: Partial<Omit<Viewing, "settings">>;
  /** Those whose events were made to fail. */
  interrupted?: Id[];
}

export const MOST_MOVES = 20_000;

/** Each pair in the older half becomes one move, so the recent past stays exact. */
function thinned(moves: Move[]): Move[] {
  const older = Math.floor(moves.length / 4) * 2;
  const merged = Array.from({ length: older / 2 }, (_, pair): Move => {
    const [first, second] = moves.slice(pair * 2, pair * 2 + 2);
    const interrupted = [...(first.interrupted ?? []), ...(second.interrupted ?? [])];
    return { time: second.time, changes: { ...first.changes, ...second.changes }, interrupted };
  });
  return [...merged, ...moves.slice(older)];
}

/** Fails whatever event an entity is in, as a game might. */
export function interrupt({ running: { executor } }: Simulation, entity: number): void {
  for (const activity of [...executor.planned.values()])
    if (activity.cast.includes(entity)) executor.end(activity, "failure");
}

function make(simulation: Simulation, { changes, interrupted = [] }: Move): void {
  simulation.watch(changes);
  for (const entity of interrupted.flatMap((id) => simulation.world.entityById.get(id) ?? []))
    interrupt(simulation, entity.index);
}

export class Reel<T extends Take = Take> {
  take: T;
  /** The times that it can go between without playing anything new. */
  readonly start: number;
  end: number;
  /** How many of the moves the take has had. */
  private made = 0;

  /** `begin` is given the take that it replaces. The settings are no move: the latest hold from the beginning. */
  constructor(
    private readonly begin: (viewing: Viewing, earlier?: T) => T,
    public firstViewing: Viewing,
    public moves: Move[] = [],
  ) {
    this.take = begin(firstViewing);
    this.start = this.end = this.simulation.time;
  }

  get simulation(): Simulation {
    return this.take.simulation;
  }

  get comingMoves(): Move[] {
    return this.moves.slice(this.made);
  }

  /** Something new is done, so what had happened after this moment will not happen again. */
  takeOver(): void {
    this.moves.length = this.made;
    this.end = this.simulation.time;
  }

  watch({ settings, ...changes }: Partial<Viewing>): void {
    if (settings) this.firstViewing = { ...this.firstViewing, settings };
    if (Object.keys(changes).length > 0) this.takeOver();
    this.simulation.watch(settings ? { ...changes, settings } : changes);
    this.keep({ time: this.simulation.time, changes });
  }

  /** Fails whatever event an entity is in. */
  interrupt(entity: Id): void {
    const move = { time: this.simulation.time, changes: {}, interrupted: [entity] };
    this.takeOver();
    make(this.simulation, move);
    this.keep(move);
  }

  private keep(move: Move): void {
    this.moves.splice(this.made++, 0, move);
    if (this.moves.length <= MOST_MOVES) return;
    const coming = this.comingMoves;
    const past = thinned(this.moves.slice(0, this.made));
    this.made = past.length;
    this.moves = [...past, ...coming].slice(0, MOST_MOVES);
  }

  /** It stops short when `isOutOfTime` says so, though never within a millisecond. */
  at(wanted: number, isOutOfTime?: () => boolean): Simulation {
    const time = Math.max(this.start, wanted);
    if (time < this.simulation.time) {
      this.take = this.begin(this.firstViewing, this.take);
      this.made = 0;
    }
    const { take, simulation, moves } = this;
    for (let next = moves.at(this.made); ; next = moves.at(++this.made)) {
      take.advanceTo(Math.min(time, next?.time ?? time), isOutOfTime);
      take.advanceTo(simulation.time);
      if (!next || next.time > simulation.time) break;
      make(simulation, next);
    }
    this.end = Math.max(this.end, simulation.time);
    return simulation;
  }
}

export const takeOf = (simulation: Simulation): Take => ({
  simulation,
  advanceTo: (time, isOutOfTime) => simulation.advanceTo(time, isOutOfTime),
});

export const reelOf = (world: World, script: Script, options: SimulationOptions): Reel =>
  new Reel((viewing) => takeOf(new ScriptSimulation(world, script, { ...options, ...viewing })), options);
