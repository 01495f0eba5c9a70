/** A generated world grows round whoever goes into its fog, and the run is carried into it like any other edit. */
import type { Point } from "../../engine/model/project";
import { pointOf } from "../../engine/simulation/frame";
import { useDocument } from "../document/document";
import { fogAt, generate } from "../jobs/generation";
import { live, onFrame } from "./playback";
import { useRun } from "./run";

export function playerPosition(): Point | undefined {
  const { player, setting } = useRun.getState().loaded ?? {};
  return player === undefined || live.setting !== setting ? undefined : live.frame && pointOf(live.frame, player);
}

/** Until the returned function is called. Only a move enters the fog, so undoing the growth leaves it undefined. */
export function growOnEntering(): () => void {
  let last = `${live.viewing.observers.map(({ position }) => position)}`;
  /** The cells that are being made, or could not be. */
  const tried = new Set<string>();
  return onFrame(() => {
    const isPlayed = useRun.getState().loaded?.player !== undefined;
    const player = playerPosition();
    const positions = player ? [player] : live.viewing.observers.map(({ position }) => position);
    if ((isPlayed && !player) || last === `${positions}`) return;
    last = `${positions}`;
    // An undo may have put the observer there.
    if (!isPlayed && useDocument.getState().future.length > 0) return;
    for (const at of positions.map(fogAt)) {
      if (!at || tried.has(`${at}`)) continue;
      tried.add(`${at}`);
      void generate({ type: "enter", at }).then((isDone) => (isDone || !isPlayed) && tried.delete(`${at}`));
    }
  });
}
