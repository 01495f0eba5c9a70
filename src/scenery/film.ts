/** A story in full detail, with a camera direction for each card. */
import type { LifeOptions } from "../engine/life/options";
import { viewingOf } from "../engine/lod/observability";
import type { World } from "../engine/logic/world";
import { cardsOf } from "../engine/model/arcs";
import type { Id } from "../engine/model/ids";
import type { Arc } from "../engine/model/project";
import { background } from "../engine/simulation/background";
import type { Navigator } from "../engine/simulation/blocking";
import { type Frame, frameOf } from "../engine/simulation/frame";
import { keyMomentOf, Reel, type Schedule, scheduleOf } from "../engine/simulation/schedule";
import { playedScript } from "../engine/story/routes";
import { directionFor, type KeyShot } from "./director";

export class Film {
  readonly schedule: Schedule;
  readonly directions = new Map<Id, KeyShot>();
  private readonly reel: Reel;

  constructor(
    readonly world: World,
    id: Id,
    arc: Arc,
    navigator: Navigator,
    life?: LifeOptions,
    through?: Id,
  ) {
    const script = playedScript(world, id, arc, through);
    const options = {
      ...viewingOf({}, world.space),
      detail: "full",
      background,
      navigator,
      life,
    } as const;
    const shots = new Map(cardsOf(arc).map((card) => [card.id, card.shot]));
    this.schedule = scheduleOf(world, script, options);
    this.reel = new Reel(world, script, options);
    for (const span of this.schedule.spans) {
      const { card, isMove } = span;
      if (card === undefined || isMove) continue;
      const time = keyMomentOf(this.reel, span);
      const shot = shots.get(card) ?? "medium";
      const cast = this.reel.at(time).performersOf(span.cast);
      this.directions.set(card, { time, cast, ...directionFor(world, this.frameAt(time), cast, shot) });
    }
  }

  frameAt(time: number): Frame {
    return frameOf(this.reel.at(time));
  }
}
