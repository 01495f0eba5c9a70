/** A story in full detail, with a camera direction for each card. */
import { viewingOf } from "../engine/detail/observability";
import type { World } from "../engine/logic/world";
import { cardsOf } from "../engine/model/arcs";
import type { Id } from "../engine/model/ids";
import type { LifeOptions } from "../engine/model/life-options";
import type { Arc, Card } from "../engine/model/project";
import { background } from "../engine/simulation/background";
import { type Frame, frameOf } from "../engine/simulation/frame";
import { type Reel, reelOf } from "../engine/simulation/reel";
import { keyMomentOf, type Schedule, scheduleOf, type Span } from "../engine/simulation/schedule";
import { type RouteWish, scriptNearest } from "../engine/story/routes";
import { actorsIn, type Navigator } from "../engine/world/floor";
import { directionFor, type KeyShot } from "./director";

export class Film {
  readonly schedule: Schedule;
  private readonly known = new Map<Id, KeyShot>();
  private readonly shots: Map<Id, Card["shot"]>;
  /** The event that each card is directed by. Of a card that is played twice, it is the last. */
  private readonly spans = new Map<Id, Span>();
  private readonly reel: Reel;

  constructor(
    readonly world: World,
    id: Id,
    arc: Arc,
    navigator: Navigator,
    life?: LifeOptions,
    route?: RouteWish,
  ) {
    const script = scriptNearest(world, id, arc, route);
    const options = {
      ...viewingOf({}, world.space),
      detail: "full",
      background,
      navigator,
      life,
    } as const;
    this.shots = new Map(cardsOf(arc).map((card) => [card.id, card.shot]));
    this.schedule = scheduleOf(world, script, options);
    this.reel = reelOf(world, script, options);
    for (const span of this.schedule.spans)
      if (span.card !== undefined && !span.isMove) this.spans.set(span.card, span);
  }

  plays(card: Id): boolean {
    return this.spans.has(card);
  }

  /** It is found when first asked for, since that means playing the story as far as the card. */
  directionOf(card: Id): KeyShot | undefined {
    const span = this.spans.get(card);
    if (span && !this.known.has(card)) {
      const time = keyMomentOf(this.reel, span);
      const shot = this.shots.get(card) ?? "medium";
      const cast = actorsIn(this.world, span.cast, this.reel.at(time).state);
      this.known.set(card, { time, cast, ...directionFor(this.world, this.frameAt(time), cast, shot) });
    }
    return this.known.get(card);
  }

  get directions(): Map<Id, KeyShot> {
    if (this.known.size < this.spans.size) for (const card of this.spans.keys()) this.directionOf(card);
    return this.known;
  }

  frameAt(time: number): Frame {
    return frameOf(this.reel.at(time));
  }
}
