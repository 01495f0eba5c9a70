/** A game with the orders that it has been given, so that it can be played again. */
import type { Playbook } from "../interaction/playbook";
import { LIMITS } from "../model/limits";
import type { Input, Order } from "./inputs";
import { type PlayOptions, Playthrough } from "./playthrough";

export class RecordedGame extends Playthrough {
  /** The orders given so far, up to the limit, and in a replay, those still to be given. */
  inputs: Input[] = [];
  upcoming: Input[] = [];

  private record(order: Order): void {
    if (this.board.ending === undefined && this.inputs.length < LIMITS.replayOrders)
      this.inputs.push({ ...order, time: this.time });
    super.send(order);
  }

  /** One given in a replay takes it over. */
  override send(order: Order): void {
    this.upcoming = [];
    this.record(order);
  }

  override advanceTo(time: number, isOutOfTime?: () => boolean): void {
    for (let next = this.upcoming.at(0); next && next.time <= time; next = this.upcoming.at(0)) {
      const { time: due, ...order } = next;
      super.advanceTo(due, isOutOfTime);
      if (this.time < due && this.board.ending === undefined) return;
      super.advanceTo(due);
      this.upcoming = this.upcoming.slice(1);
      this.record(order);
    }
    super.advanceTo(time, isOutOfTime);
  }
}

export const replayOf = (playbook: Playbook, inputs: Input[], options: PlayOptions = {}): RecordedGame =>
  Object.assign(new RecordedGame(playbook, options), { upcoming: inputs });
