/** Looks for an abstract step that the next level cannot reproduce, in the states nearest to the start. */
import { capitalise, describeEvent, describeFormula, namesOf } from "../logic/describe";
import { type Budget, withinBudget } from "../logic/grounding/budget";
import type { Operator, World } from "../logic/world";
import type { Id } from "../model/ids";
import { StatePool } from "../planner/state-pool";
import type { Packed } from "../planner/stepper";
import { unmetNeed } from "../planner/validate";
import { both, flipped } from "./bits";
import { agentsIn } from "./company";
import { finish } from "../structures/work";
import { Ladder, type Move } from "./ladder";
import { Refiner } from "./refiner";
import { operatorsAt } from "./operators-at";
import { strataOf } from "./strata";

export interface Counterexample {
  /** The finer level's events that lead there from the start, and then the abstract step. */
  path: string[];
  step: string;
  event: Id;
  /** A need of the same event at the finer level that does not hold there. */
  unmet?: string;
}

/** Of `level` against the one above it. It is "bounded" if all was well as far as the search went. */
export type Verdict = { level: number; states: number } & (
  | { status: "consistent" | "bounded" }
  | { status: "inconsistent"; counterexample: Counterexample }
  | { status: "undecided"; reason: string }
);

/** In the search for one step's refinement. */
const MOST_STATES_A_STEP = 20_000;

const summaryOf = ({ event: { roles, needs = [], effects = [], tree }, ...contract }: Operator): string =>
  JSON.stringify([roles, needs, effects, tree, contract.needs.length, contract.effects.length]);

/** The events that a level has in another form than the one above it. Any other is its own refinement. */
function simplifiedAt(world: World, level: number): Set<Id> {
  const [coarse, fine] = [level, level + 1].map((each) => operatorsAt(strataOf(world), each));
  const differs = ([id, operator]: [Id, Operator]): boolean =>
    summaryOf(operator) !== summaryOf(fine.get(id) ?? operator);
  return new Set([...coarse].filter(differs).map(([id]) => id));
}

function counterexampleOf(ladder: Ladder, level: number, path: Move[], step: Move, state: Packed): Counterexample {
  const { world } = ladder;
  const told = ({ operator, cast }: Move): string => capitalise(describeEvent(world, operator, cast));
  const { cast } = step;
  const operator = operatorsAt(ladder.strata, level + 1).get(step.operator.id);
  const facts = world.start.copy().apply(ladder.literalsOf(ladder.maskAt(ladder.top), state));
  const isAlike = operator?.roles.length === cast.length;
  const need = isAlike ? unmetNeed({ operator, cast }, facts) : undefined;
  const unmet = need && operator && describeFormula(world, need, namesOf(world, operator, cast));
  return { path: path.map(told), step: told(step), event: step.operator.id, unmet };
}

function checkLevel(ladder: Ladder, level: number, simplified: Set<Id>, bound: number, budget: Budget): Verdict {
  const refiner = new Refiner(ladder);
  const pool = new StatePool(ladder.stepper.width);
  const exact = ladder.maskAt(level);
  const steps = ladder.repertoireOf(level).moves.filter(({ operator }) => simplified.has(operator.id));
  const { moves } = ladder.repertoireOf(level + 1);
  const origins: { parent: number; move: Move }[] = [];
  const pathTo = (id: number): Move[] => (id === 0 ? [] : [...pathTo(origins[id].parent), origins[id].move]);
  const state = ladder.stepper.start();
  let isWhole = true;
  pool.intern(state);
  for (let id = 0; id < Math.min(pool.count, bound); id++) {
    pool.read(id, state);
    budget.spend(moves.length + steps.length);
    const reproduced = new Set<string>();
    for (const move of moves) {
      const isSimplified = simplified.has(move.operator.id);
      const next = isSimplified || pool.count <= bound ? ladder.after(move, state) : undefined;
      if (next && isSimplified) reproduced.add(both(next, exact).join());
      if (next && pool.count <= bound) origins[pool.intern(next)] ??= { parent: id, move };
    }
    for (const step of steps) {
      const next = ladder.after(step, state);
      if (!next || reproduced.has(both(next, exact).join())) continue;
      const abstract = { exact, flips: new Map([[step.subject, flipped(state, next)]]) };
      const effort = { budget, mostStates: MOST_STATES_A_STEP, expanded: 0 };
      const { status } = finish(refiner.refine(level + 1, state.slice(), [abstract], effort));
      if (status === "undecided") isWhole = false;
      if (status !== "impossible") continue;
      return {
        level,
        states: id + 1,
        status: "inconsistent",
        counterexample: counterexampleOf(ladder, level, pathTo(id), step, state),
      };
    }
    budget.nodes = id + 1;
  }
  return {
    level,
    states: Math.min(pool.count, bound),
    status: isWhole && pool.count <= bound ? "consistent" : "bounded",
  };
}

/** Only agents act at a coarse level, so only their events are tried. In a world with none, everyone's are. */
export function checkLevels(world: World, bound: number, budget: Budget): Verdict[] {
  const agents = agentsIn(world).map(({ index }) => index);
  let ladder: Ladder | undefined;
  return Array.from({ length: strataOf(world).deepest - 1 }, (_, i): Verdict => {
    const level = i + 1;
    const simplified = simplifiedAt(world, i + 1);
    if (simplified.size === 0) return { level, states: 0, status: "consistent" };
    budget.begin(`Level ${level} against level ${level + 1}`);
    const check = (): Verdict => {
      ladder ??= new Ladder(world, budget, { subjects: agents.length > 0 ? new Set(agents) : undefined });
      return checkLevel(ladder, level, simplified, bound, budget);
    };
    return withinBudget<Verdict>(check, (reason) => ({ level, states: 0, status: "undecided", reason }));
  });
}
