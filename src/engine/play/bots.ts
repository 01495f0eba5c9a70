/** Automatic players. Each is unruly for a while, and then leaves the story to finish by itself. */
import { outlookOf } from "../interaction/judgement";
import { castOf } from "../logic/script";
import type { World } from "../logic/world";
import type { Flow } from "../story/flow";
import { type Deed, interactionsFor, possibilitiesIn } from "../story/interactions";
import { Streams } from "../structures/streams";
import type { Order } from "./inputs";
import { offersOf, promptsOf } from "./offers";
import type { Playthrough } from "./playthrough";

/** How likely each is, at each turn, to answer a prompt, to hoard, to look for harm, to try anything, and to walk somewhere. */
const TEMPERS = {
  idler: { answers: 0.08, hoards: 0, harms: 0, meddles: 0.01, wanders: 0.01 },
  helper: { answers: 0.9, hoards: 0, harms: 0, meddles: 0.06, wanders: 0.05 },
  wanderer: { answers: 0.4, hoards: 0, harms: 0, meddles: 0.3, wanders: 0.5 },
  saboteur: { answers: 0.3, hoards: 0, harms: 0.7, meddles: 0.2, wanders: 0.1 },
  hoarder: { answers: 0.1, hoards: 0.6, harms: 0.1, meddles: 0, wanders: 0.9 },
};
const BOTS = Object.keys(TEMPERS);

const SHORTEST_PAUSE_MS = 300;
const LONGEST_PAUSE_MS = 7000;
const MOST_TURNS = 60;
const THROWS_AWAY = 0.3;

const orderFor = (world: World, deed: Deed | undefined): Order | undefined =>
  deed && { type: "interact", interaction: deed.operator.id, cast: castOf(world, deed) };

export class Bot {
  private readonly streams: Streams;
  private readonly temper: (typeof TEMPERS)["idler"];
  private turnsLeft: number;

  constructor(seed: number, run: number) {
    this.streams = new Streams(seed * 1_000_003 + run);
    this.temper = Object.values(TEMPERS)[run % BOTS.length];
    this.turnsLeft = 5 + Math.floor(this.chance() * MOST_TURNS);
  }

  private chance(): number {
    return this.streams.draw("bot");
  }

  private pick<T>(items: T[]): T | undefined {
    return items.at(Math.floor(this.chance() * items.length));
  }

  /** How long until its next turn. */
  pause(): number {
    return SHORTEST_PAUSE_MS + Math.floor(this.chance() * (LONGEST_PAUSE_MS - SHORTEST_PAUSE_MS));
  }

  get isDone(): boolean {
    return this.turnsLeft <= 0;
  }

  private sabotage({ simulation: { world, state }, board }: Playthrough): Order | undefined {
    const threads = board.threads.filter(({ last }) => last >= 0);
    const harmful = possibilitiesIn(world, state).filter(({ changes }) => {
      const after = state.copy().apply(changes);
      return threads.some(({ position }) => outlookOf(world, position, after, board.doings).troubles.length > 0);
    });
    return orderFor(world, this.pick(harmful));
  }

  /** Takes something that the story needs, or throws such a thing away wherever the player has walked off to. */
  private hoard({ simulation: { world, state }, board }: Playthrough): Order | undefined {
    const needed = new Set(board.threads.flatMap(({ cast }) => cast));
    const handlings = possibilitiesIn(world, state).flatMap((deed) => {
      const moved = deed.changes.filter(
        ({ predicate, args }) => predicate === world.builtIn.carrying && needed.has(args[1]),
      );
      return moved.length > 0 ? { deed, holder: moved.find(({ value }) => value)?.args[0] } : [];
    });
    const holder = this.chance() < THROWS_AWAY ? undefined : world.player;
    return orderFor(world, this.pick(handlings.filter((each) => each.holder === holder))?.deed);
  }

  turn(game: Playthrough): Order | undefined {
    const { answers, hoards, harms, meddles, wanders } = this.temper;
    if (this.turnsLeft-- <= 0 || game.player?.errand) return undefined;
    const walk = (): Order | undefined => {
      const to = this.pick(this.pick(game.playbook.world.space.places)?.samples ?? []);
      return to && { type: "walk", to };
    };
    return (
      (this.chance() < answers ? this.pick(promptsOf(game).flatMap(({ offers }) => offers))?.order : undefined) ??
      (hoards > 0 && this.chance() < hoards ? this.hoard(game) : undefined) ??
      (this.chance() < harms ? this.sabotage(game) : undefined) ??
      (this.chance() < meddles ? this.pick(offersOf(game))?.order : undefined) ??
      (this.chance() < wanders ? walk() : undefined)
    );
  }
}

/** The arcs that may begin, and have never been played. */
export function unplayedArcs({ playbook, board }: Playthrough): Flow[] {
  const isNew = ({ id }: Flow): boolean => ![...board.seen].some((card) => card.startsWith(`${id}/`));
  return playbook.triggered.filter((each) => board.mayBegin(each) && isNew(each));
}

/** Where no arc is under way: a deed towards beginning one that has never been played. */
export function wayOutOfLull(game: Playthrough): Order | undefined {
  const { world, state } = game.simulation;
  for (const flow of unplayedArcs(game)) {
    const deed = interactionsFor(world, flow.trigger, state)?.at(0);
    if (deed) return orderFor(world, deed);
  }
  return undefined;
}
