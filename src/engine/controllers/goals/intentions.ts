/** What an agent does next: the next move towards its goals, or any move that is possible. */
import type { Ladder, Move } from "../../detail/ladder";
import { MOST_LIVE_STATES } from "../../detail/histories";
import type { Refiner } from "../../detail/refiner";
import type { Search } from "../../detail/subgoal-search";
import type { Bits } from "../../detail/bits";
import type { Budget } from "../../logic/grounding/budget";
import type { Autonomy } from "../../model/project";
import type { Packed } from "../../planner/stepper";
import { skipping, type Work } from "../../structures/work";

export interface Situation {
  level: number;
  state: Packed;
  /** The atoms that it must leave alone. */
  reserved: Bits;
  /** Whether a move that is possible can also be made beside those that are under way. */
  isClear(move: Move): boolean;
  chance(): number;
}

/** What a search began from, and how many stretches of it are done. */
export interface Planning extends Pick<Situation, "level" | "state" | "reserved"> {
  steps: number;
}

/** The work of one turn at planning. */
const THINKING = 60_000;

export class Intentions {
  plan?: { level: number; moves: Move[] };
  planning?: Planning;
  private work?: Work<Search>;
  private readonly ladder: Ladder;

  /** `goals` are lists of literals, pursued in turn. One that proves out of reach is given up. */
  constructor(
    private readonly who: number,
    private readonly autonomy: Autonomy,
    readonly goals: number[][],
    private readonly refiner: Refiner,
    private readonly budget: Budget,
  ) {
    this.ladder = refiner.ladder;
  }

  get isDone(): boolean {
    return this.autonomy === "goals" && this.goals.length === 0;
  }

  /** Undefined if it has nothing to do until the world changes. */
  next(situation: Situation): Move | "thinking" | undefined {
    const { ladder, goals } = this;
    const { level, state, isClear, chance } = situation;
    while (goals.length > 0) {
      const move = ladder.stepper.allHold(goals[0], state) ? undefined : this.pursue(situation);
      if (move) return move === "thinking" || isClear(move) ? move : undefined;
      goals.shift();
      this.plan = this.planning = undefined;
    }
    if (this.autonomy === "goals") return undefined;
    const { moves } = ladder.repertoireOf(level, [this.who]);
    this.budget.spend(moves.length);
    const possible = moves.filter((move) => ladder.after(move, state) && isClear(move));
    return possible.at(Math.floor(chance() * possible.length));
  }

  made(move: Move): void {
    if (this.plan?.moves[0] === move) this.plan.moves.shift();
  }

  private search({ level, state, reserved, steps }: Planning): Work<Search> {
    const { ladder, budget } = this;
    const goal = { target: state, exact: ladder.stepper.blank(), needs: this.goals[0], watched: reserved };
    const effort = { budget, mostStates: MOST_LIVE_STATES, expanded: 0 };
    return skipping(steps, this.refiner.search(ladder.repertoireOf(level, [this.who]), state, [goal], effort), budget);
  }

  private pursue({ level, state, reserved }: Situation): Move | "thinking" | undefined {
    const { ladder, budget } = this;
    const planned = this.plan?.level === level ? this.plan.moves.at(0) : undefined;
    if (planned && ladder.after(planned, state)) return planned;
    if (this.planning?.level !== level) {
      this.planning = { level, state, reserved, steps: 0 };
      this.work = undefined;
    }
    const { planning } = this;
    const work = (this.work ??= this.search(planning));
    for (const limit = budget.work + THINKING; budget.work < limit; planning.steps++) {
      const { done, value } = work.next();
      if (!done) continue;
      const moves = [...(value.plans.at(0) ?? [])];
      this.plan = { level, moves };
      this.planning = undefined;
      // The world may have moved on while it thought.
      return moves.length === 0 || ladder.after(moves[0], state) ? moves.at(0) : "thinking";
    }
    return "thinking";
  }
}
