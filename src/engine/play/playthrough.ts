/** One game: a story, the world around it, and a player's orders. */
import { viewingOf } from "../detail/observability";
import type { Playbook } from "../interaction/playbook";
import type { Id } from "../model/ids";
import { type Origin, Simulation, type SimulationOptions } from "../simulation/simulation";
import type { Way } from "../story/flow";
import type { Agenda } from "../world/calendar";
import type { Blackboard } from "./blackboard";
import { Director } from "./director";
import type { Order } from "./inputs";
import type { Entry } from "./journal";
import { Player } from "./player";
import { wholeScriptOf } from "./whole-script";

export type PlayOptions = Partial<Omit<SimulationOptions, "start" | "isEndless">> & {
  /** Is told of each entry in the journal. */
  onNote?: (entry: Entry) => unknown;
  /** The observers stay where they are put. By default, with the background, the one observer is wherever the player is. */
  hasOwnObservers?: boolean;
};

/** A lull is a story with no arc under way. The player may yet begin one. */
export type Standing =
  { type: "playing" | "lull" } | { type: "ended"; ending: Id } | { type: "stuck"; reason: string; arc: Id; beat?: Id };

/** The parts of a game that are there before its simulation has begun. */
export interface Cast {
  director: Director;
  player?: Player;
}

export class Playthrough {
  readonly simulation: Simulation;
  readonly director: Director;
  readonly player?: Player;
  private readonly following: Agenda;

  /** With a `past`, it goes on from that. */
  constructor(
    readonly playbook: Playbook,
    readonly options: PlayOptions = {},
    past?: { time: number; restore: (simulation: Simulation, cast: Cast) => boolean },
  ) {
    const { world } = playbook;
    const made: (Cast & { following: Agenda })[] = [];
    const storyteller: Origin["storyteller"] = (running, sharing) => {
      const director = new Director(playbook, running, sharing, options.onNote);
      const { background } = options;
      director.permits = background && ((changes) => background.sparesArcs(director.board, changes));
      director.board.reacting = background?.reacting;
      const player =
        world.player === undefined ? undefined : running.control.add(new Player(running, director, world.player));
      made.push({ director, player, following: running.agenda("observer", () => this.observe()) });
      return director;
    };
    const origin: Origin = {
      storyteller,
      past: past && { time: past.time, restore: (simulation) => past.restore(simulation, made[0]) },
    };
    this.simulation = new Simulation(
      world,
      wholeScriptOf(playbook).script,
      { ...viewingOf({}, world.space), life: playbook.life, ...options, isEndless: false },
      origin,
    );
    [{ director: this.director, player: this.player, following: this.following }] = made;
    if (!past) this.observe();
  }

  get time(): number {
    return this.simulation.time;
  }

  get board(): Blackboard {
    return this.director.board;
  }

  get standing(): Standing {
    const { ending, threads } = this.board;
    if (ending !== undefined) return { type: "ended", ending };
    const active = threads.filter(({ isSuspended }) => !isSuspended);
    const [first] = active;
    if (first?.blocked && active.every(({ blocked, conflict }) => blocked && !blocked.awaitsLife && !conflict))
      return { type: "stuck", reason: first.blocked.reason, arc: first.id, beat: first.beat };
    return { type: threads.length > 0 ? "playing" : "lull" };
  }

  /** Puts the observer where the player is. */
  observe(): void {
    const { player, options } = this;
    if (player && !options.hasOwnObservers) options.background?.followPlayer(this.simulation, player, this.following);
  }

  /** The way that an order to choose names, if it is on offer. */
  wayFor({ arc, to, choice, way }: Extract<Order, { type: "choose" }>): Way | undefined {
    const thread = this.board.threadOf(arc);
    const ways =
      thread?.ways.filter((each) => each.choice !== undefined && thread.flow.stops[each.to].beat.id === to) ?? [];
    return way === undefined
      ? (ways.find((each) => each.choice === choice) ?? ways.at(0))
      : ways.find(({ id }) => id === way);
  }

  /** An order that cannot be carried out does nothing, or says why in the journal. */
  send(order: Order): void {
    const { director, player, board } = this;
    if (board.ending !== undefined) return;
    if (order.type === "choose") {
      const thread = board.threadOf(order.arc);
      const way = this.wayFor(order);
      if (thread && way) director.choose(thread, way);
    } else player?.obey(order);
    this.observe();
  }

  /** The clock stops at an ending. */
  advanceTo(time: number, isOutOfTime?: () => boolean): void {
    this.simulation.advanceTo(Math.floor(time), isOutOfTime);
  }
}
