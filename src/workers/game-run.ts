/** A game in the simulation's worker, and what the studio shows of it. */
import { captionOf } from "../engine/dialogue/said";
import type { Playbook } from "../engine/interaction/playbook";
import { eventsIn } from "../engine/logic/script";
import { capitalise, describeEvent, describeState } from "../engine/logic/describe";
import { atomKey } from "../engine/logic/formula";
import { State } from "../engine/logic/state";
import type { Id } from "../engine/model/ids";
import type { Point } from "../engine/model/project";
import type { Input, Order } from "../engine/play/inputs";
import type { Entry } from "../engine/play/journal";
import { type Offer, offersOf, type Prompt, promptsOf } from "../engine/play/offers";
import { type PlayOptions, Playthrough, type Standing } from "../engine/play/playthrough";
import { replayOf } from "../engine/play/replay";
import type { SavedGame } from "../engine/play/saved-game";
import { restoreGame, saveGame } from "../engine/play/saving";
import type { Simulation } from "../engine/simulation/simulation";
import { headingTo } from "../engine/space/geometry";
import { targetOf, venueOf } from "../engine/story/interactions";

export type Beginning =
  { type: "new" | "same" } | { type: "saved"; saved: SavedGame } | { type: "replay"; inputs: Input[]; seed: number };

export interface ArcReport {
  arc: Id;
  state: "playing" | "waiting" | "suspended" | "stuck";
  beat?: Id;
  repair?: string;
  /** What is sure to come, with what is under way first. */
  steps: { text: string; card?: Id; isInserted: boolean; isRunning: boolean }[];
}

export interface GameReport {
  /** The same for as long as nothing in it changes. */
  version: string;
  standing: Standing;
  prompts: Prompt[];
  arcs: ArcReport[];
  journal: Entry[];
  facts: { text: string; isChanged: boolean; isPlayers: boolean }[];
  /** The interaction that the player is on the way to, or is doing. */
  interaction?: Id;
  /** In a replay, how many orders are still to come. */
  upcoming: number;
}

const MOST_FACTS = 600;
const MOST_STEPS = 12;
const STANDING_OFF = 1.15;

export class GameRun {
  readonly lost: string[] = [];
  private readonly game: Playthrough;

  constructor(playbook: Playbook, options: PlayOptions, from: Beginning) {
    if (from.type === "saved") {
      const { game, lost } = restoreGame(playbook, from.saved, options);
      this.game = game;
      this.lost = lost;
    } else if (from.type === "replay") this.game = replayOf(playbook, from.inputs, { ...options, seed: from.seed });
    else this.game = new Playthrough(playbook, options);
  }

  advance(time: number): Simulation {
    this.game.advanceTo(time);
    return this.game.simulation;
  }

  /** Beside whatever a deed is done to, as that is now seen. */
  private spotFor(order: Exclude<Order, { type: "choose" }>): Point | undefined {
    const { player, simulation } = this.game;
    const { world, state, floor: blocking } = simulation.running;
    const deed = player?.deedOf(order);
    const target = deed && targetOf(world, deed, state);
    const point = target === undefined ? undefined : blocking.pointOf(target, state);
    if (!player || !deed || !point || target === undefined) return undefined;
    const area = venueOf(world, deed, state) ?? -1;
    return blocking.freeSpot(
      [player.who, target],
      area < 0 ? undefined : area,
      point,
      STANDING_OFF,
      headingTo(point, player.position),
    );
  }

  order(order: Order): void {
    this.game.send(order.type === "interact" || order.type === "act" ? { ...order, at: this.spotFor(order) } : order);
  }

  offers(about?: Id): Offer[] {
    return offersOf(this.game, this.game.playbook.world.entityById.get(about ?? "")?.index);
  }

  save(): SavedGame {
    return saveGame(this.game);
  }

  private facts(): GameReport["facts"] {
    const { simulation, board } = this.game;
    const { world, state } = simulation;
    const changing = world.predicates.filter(({ changes }) => changes);
    const changed = state
      .changesSince(world.start, changing)
      .filter(({ predicate, args, value }) => value || !state.occupant(predicate, args));
    const told = new Map<string, GameReport["facts"][number]>();
    for (const literal of [...changed, ...state.changesSince(new State(), changing)].slice(0, MOST_FACTS))
      for (const text of describeState(world, [literal]).filter((each) => !told.has(each)))
        told.set(text, {
          text: capitalise(text),
          isChanged: changed.includes(literal),
          isPlayers: board.doings.has(atomKey(literal)),
        });
    return [...told.values()];
  }

  /** Undefined if it would be the same as the one of that version. */
  report(known?: string): GameReport | undefined {
    const { game } = this;
    const { board, simulation, player, standing } = game;
    const upcoming: Input[] = [];
    const { world, executor: tasks } = simulation.running;
    const order = player?.errand?.order;
    const prompts = promptsOf(game);
    const version = JSON.stringify([
      board.journal.count,
      simulation.state.version,
      tasks.planned.size,
      order,
      upcoming.length,
      prompts,
    ]);
    if (version === known) return undefined;
    const arcs = board.threads.map((thread): ArcReport => {
      const { id, beat, repair, isSuspended, blocked, awaited, ways, position } = thread;
      const steps = eventsIn(position.queue)
        .map((event) => ({
          text: capitalise(captionOf(world, event) || describeEvent(world, event.operator, event.cast)),
          card: event.card,
          isInserted: event.inserted,
          isRunning: tasks.planned.has(event) || awaited.includes(event),
        }))
        .slice(0, MOST_STEPS);
      const state = isSuspended
        ? "suspended"
        : blocked
          ? "stuck"
          : awaited.length + ways.length > 0
            ? "waiting"
            : "playing";
      return { arc: id, state, beat, repair, steps };
    });
    const interaction = order?.type === "interact" ? order.interaction : undefined;
    return {
      version,
      standing,
      prompts,
      arcs,
      journal: board.journal.entries,
      facts: this.facts(),
      interaction,
      upcoming: upcoming.length,
    };
  }
}
