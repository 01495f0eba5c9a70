import type { Observer } from "../model/viewing";
import { atRest } from "../world/body";
import type { Agenda } from "../world/calendar";
import type { RunningWorld } from "../world/running-world";

const FOLLOWING_MS = 200;

interface Watched {
  readonly running: RunningWorld;
  readonly focus: { readonly fixed?: number };
  watch(changes: { observers: Observer[] }): void;
}

/** Puts the observer where the player is, and while they are on the move, sees to it that this is soon done `again`. */
export function followPlayer(
  simulation: Watched,
  player: { readonly who: number; readonly errand?: unknown; readonly isBusy: boolean },
  again: Agenda,
): void {
  const { bodies, time } = simulation.running;
  if (simulation.focus.fixed !== undefined) return;
  const { position, heading } = atRest(bodies.all[player.who], time);
  if (position) simulation.watch({ observers: [{ position, heading: (heading * 180) / Math.PI }] });
  if (player.errand ?? player.isBusy) again.by(time + FOLLOWING_MS);
}
