/** The studio's one run: a world, whatever story is told in it, and enough of its past to go back. */
import type { Viewing } from "../../engine/detail/observability";
import type { Playbook } from "../../engine/interaction/playbook";
import type { Script } from "../../engine/logic/script";
import type { World } from "../../engine/logic/world";
import { LIMITS } from "../../engine/model/limits";
import type { Input, Order } from "../../engine/play/inputs";
import type { SavedGame } from "../../engine/play/saved-game";
import type { Replay } from "../../engine/play/saved-replay";
import { saveGame } from "../../engine/play/saving";
import { type Move, Reel, type Take, takeOf } from "../../engine/simulation/reel";
import { ScriptSimulation } from "../../engine/simulation/script-simulation";
import type { Origin, Simulation, SimulationOptions } from "../../engine/simulation/simulation";
import { pastOf } from "../../engine/simulation/snapshot";
import { GameTake } from "./game-take";

/** A game, or else one line of beats, which may be none. */
export interface Production {
  world: World;
  story: Playbook | Script;
  options: SimulationOptions;
}

export type Beginning =
  | { type: "start" }
  /** `replay` is what led to it. */
  | { type: "saved"; saved: SavedGame; replay?: Replay }
  | { type: "replay"; replay: Replay };

interface Outset {
  viewing?: Viewing;
  moves?: Move[];
  past?: Origin["past"];
  /** Of a game: where it begins and the orders to come, and what had led there. */
  replay?: Replay;
  before?: Replay;
}

const isGame = (story: Playbook | Script): story is Playbook => "flows" in story;

function viewingIn({ observers, occluders, markers, settings }: Viewing): Viewing {
  return { observers, occluders, markers, settings };
}

export class Run {
  readonly reel: Reel;
  /** The milliseconds of processor time that it has taken. */
  ms = 0;

  private constructor(
    readonly production: Production,
    private readonly outset: Outset,
  ) {
    const { world, story, options } = production;
    const { viewing = viewingIn(options), moves, past, replay = { seed: 0, inputs: [] } } = outset;
    function begin(first: Viewing, earlier?: Take): Take {
      const own = { ...options, ...first };
      if (!isGame(story)) return takeOf(new ScriptSimulation(world, past ? { beats: [] } : story, own, past));
      return new GameTake(story, own, earlier instanceof GameTake ? { ...replay, inputs: earlier.orders } : replay);
    }
    this.reel = new Reel(begin, viewing, moves);
  }

  static from(production: Production, beginning: Beginning): Run {
    if (beginning.type !== "saved") return new Run(production, beginning.type === "replay" ? beginning : {});
    const { saved, replay } = beginning;
    const { story } = production;
    const before = isGame(story) && saved.revision === story.revision() ? replay : undefined;
    return new Run(production, { replay: { seed: saved.seed, from: saved, inputs: [] }, before });
  }

  get simulation(): Simulation {
    return this.reel.simulation;
  }

  get game(): GameTake | undefined {
    return this.reel.take instanceof GameTake ? this.reel.take : undefined;
  }

  get viewing(): Viewing {
    return viewingIn(this.simulation.focus.viewing);
  }

  /** Its game can record no more orders. */
  get isFull(): boolean {
    return (this.game?.playthrough.inputs.length ?? 0) >= LIMITS.replayOrders;
  }

  /**
   * The same run after an edit. A game, and a world that lives by itself, go on from where they are. A line of beats that
   * is still being told has to be told again up to there, since the edit may have changed what has happened.
   */
  carriedInto(production: Production): Run {
    const { simulation, reel, outset } = this;
    const { world, story, options } = production;
    const game = this.game?.playthrough;
    const present = { viewing: { ...this.viewing, settings: options.settings }, moves: reel.comingMoves };
    if (game && isGame(story)) {
      const from = { ...saveGame(game, simulation.levelKeeper.copies.length), story: story.name };
      return new Run(production, { ...present, replay: { seed: from.seed, from, inputs: game.upcoming } });
    }
    if (outset.past || (simulation.options.isEndless && simulation.status !== "running"))
      return new Run(production, { ...present, past: pastOf(simulation, world) });
    const viewing = { ...reel.firstViewing, settings: options.settings };
    return new Run(production, { viewing, moves: [...reel.moves] });
  }

  order(order: Order): void {
    this.reel.takeOver();
    this.game?.order(order);
  }

  /** What leads to the present, from as far back as the limit on orders and the last edit allow. */
  replay(): Replay | undefined {
    const { before, replay = { seed: 0 } } = this.outset;
    const inputs: Input[] | undefined = this.game?.playthrough.inputs;
    if (!inputs) return undefined;
    const fits = before && before.inputs.length + inputs.length <= LIMITS.replayOrders;
    return fits ? { ...before, inputs: [...before.inputs, ...inputs] } : { ...replay, inputs };
  }
}
