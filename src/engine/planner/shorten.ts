import type { GroundOp } from "../logic/grounding/task";
import type { Packed, Stepper } from "./stepper";

/**
 * Plays `plan` from `from`, leaving out the inserted ops that have become impossible.
 * Returns what was played, or undefined if an authored op failed.
 */
export function playWhatWorks(stepper: Stepper, plan: number[], from: Packed): number[] | undefined {
  const { ops, stages } = stepper.task;
  let state: Packed = from.slice();
  let next: Packed = stepper.blank();
  const beatStart = stepper.blank();
  let beat: GroundOp[] = [];
  const played: number[] = [];
  for (const index of plan) {
    const op = ops[index];
    if (op.stage >= 0) {
      if (stages[op.stage].place === 0) {
        beat = [];
        beatStart.set(state);
      } else if (!stepper.canJoin(op, beat, beatStart)) return undefined;
      beat.push(op);
    }
    if (stepper.step(op, state, next)) {
      played.push(index);
      [state, next] = [next, state];
    } else if (op.stage >= 0) return undefined;
  }
  return played;
}

/** Takes out each inserted op that the story can do without, together with those that only worked because of it. */
export function dropNeedless(stepper: Stepper, plan: number[]): number[] {
  const { ops } = stepper.task;
  let shortest = plan;
  for (let length = Infinity; shortest.length < length;) {
    length = shortest.length;
    let state: Packed = stepper.start();
    let next: Packed = stepper.blank();
    for (let i = 0; i < shortest.length;) {
      // If one of a series is needed, so is the next.
      const mayGo = ops[shortest[i]].stage < 0 && shortest[i] !== shortest[i - 1];
      const rest = mayGo ? playWhatWorks(stepper, shortest.slice(i + 1), state) : undefined;
      if (rest) shortest = [...shortest.slice(0, i), ...rest];
      else {
        stepper.apply(ops[shortest[i++]], state, next);
        [state, next] = [next, state];
      }
    }
  }
  return shortest;
}
