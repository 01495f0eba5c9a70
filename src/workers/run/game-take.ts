/** One playing of a game, which keeps its orders and how its tree stands. */
import type { Status } from "../../engine/behavior/tree";
import type { Playbook } from "../../engine/interaction/playbook";
import type { Id } from "../../engine/model/ids";
import type { Point } from "../../engine/model/project";
import type { Input, Order } from "../../engine/play/inputs";
import { type Offer, offersOf } from "../../engine/play/offers";
import type { PlayOptions } from "../../engine/play/playthrough";
import { RecordedGame } from "../../engine/play/replay";
import type { Replay } from "../../engine/play/saved-replay";
import { restoreGame } from "../../engine/play/saving";
import type { Take } from "../../engine/simulation/reel";
import type { Simulation } from "../../engine/simulation/simulation";
import { headingTo } from "../../engine/space/geometry";
import { targetOf, venueOf } from "../../engine/story/interactions";

const STANDING_OFF = 1.15;

export class GameTake implements Take {
  readonly playthrough: RecordedGame;
  /** What the game that it began from names, and the story no longer has. */
  readonly lost: string[];
  /** How each node of the director's tree stood when it was last ticked. */
  readonly nodes = new Map<string, Status>();

  constructor(playbook: Playbook, options: PlayOptions, { seed, from, inputs }: Replay) {
    const restored = from && restoreGame(playbook, from, options, options.detail === "full", RecordedGame);
    this.playthrough = restored?.game ?? new RecordedGame(playbook, { ...options, seed });
    this.lost = restored?.lost ?? [];
    this.playthrough.upcoming = inputs;
    const { director } = this.playthrough;
    director.watch = (name, status) => this.nodes.set(name, status);
    // The tree is at rest, so this only tells how it stands.
    director.tickTree();
  }

  get simulation(): Simulation {
    return this.playthrough.simulation;
  }

  /** Those that have been given, and those that are to come. */
  get orders(): Input[] {
    return [...this.playthrough.inputs, ...this.playthrough.upcoming];
  }

  advanceTo(time: number, isOutOfTime?: () => boolean): void {
    this.playthrough.advanceTo(time, isOutOfTime);
  }

  /** Beside whatever a deed is done to, as that is now seen. */
  private spotFor(order: Exclude<Order, { type: "choose" }>): Point | undefined {
    const { player, simulation } = this.playthrough;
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
    this.playthrough.send(
      order.type === "interact" || order.type === "act" ? { ...order, at: this.spotFor(order) } : order,
    );
  }

  offers(about?: Id): Offer[] {
    return offersOf(this.playthrough, this.playthrough.playbook.world.entityById.get(about ?? "")?.index);
  }
}
