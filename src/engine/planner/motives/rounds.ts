import { LIMITS } from "../../model/limits";
import type { Patience } from "./reasoner";

export interface Round extends Patience {
  /** How many minds deep reasons may go. At 1, everyone plans alone. */
  depth: number;
  work: number;

  /** It takes only steps that bring something new. */
  isChoosy: boolean;
  /** As the story's judge has it. */
  isLenient: boolean;
}

/** After planning alone, rounds take turns at two and three minds deep, and now and then go deeper. */
export function roundOf(number: number): Round {
  const lap = Math.floor((number - 1) / 4);
  const turn = (number + 3) % 4;
  return {
    depth: number === 0 ? 1 : Math.min(LIMITS.reasons, 2 + (turn % 2) + (turn === 1 ? Math.max(0, lap - 1) : 0)),
    states: 24 * 2 ** Math.max(0, turn === 0 ? lap * 2 : lap - 1),
    work: 1e6 * 1.8 ** number,
    isThorough: lap > 0 && turn === 0,
    isChoosy: number > 0 && turn > 1,
    isLenient: number > 1,
  };
}

/** For a story that has been found already, whose few steps are worth a longer look. */
export const CHECKING: Round = { ...roundOf(0), states: 40, isDirect: true };

/** The only round, where someone is waiting and the guesses have failed. */
export const HURRIED: Round = { ...roundOf(2), work: 2e5 };
