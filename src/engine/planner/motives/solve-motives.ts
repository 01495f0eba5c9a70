/**
 * Finds a story in which every inserted event makes sense to those who take it.
 *
 * The usual planner's story mostly does, so that is checked first, and planned again without a step that is refused.
 * Failing that, the usual search runs on states with minds, and asks for a step's reasons just before it takes the step.
 * Each round follows beliefs deeper or looks longer, and counts less on the steps that have only ever been refused.
 * Running out of steps proves nothing, since a reason may lie deeper. A proof is the same search with a hopeful reasoner.
 */
import type { Budget } from "../../logic/grounding/budget";
import type { Scope } from "../../logic/grounding/patterns";
import type { Script, ScriptBeat } from "../../logic/script";
import type { World } from "../../logic/world";
import type { Work } from "../../structures/work";
import type { Effort, Solution, Unwilling } from "../solve-task";
import { validateReasons } from "../validate-reasons";
import { Attempt } from "./attempt";
import { groundingMotives } from "./ground-motives";
import { Guesser } from "./guesses";
import { withLikelyDoers } from "./likely-doers";
import { readingDepthOf } from "./reading-depth";
import { HURRIED, roundOf } from "./rounds";

const ROUNDS = 20;
const WORK_FOR_A_GUESS = 2e6;

/** The last of the `usual` scopes is the whole world. `withoutWants` says whether there is a story if nobody needs a reason. */
export function* solvingWithMotives(
  world: World,
  script: Script,
  usual: Scope[],
  budget: Budget,
  effort: Effort,
  withoutWants: () => Work<Solution>,
): Work<Solution> {
  const scopes = withLikelyDoers(world, script, usual);
  const reading = readingDepthOf(world, script);
  const asksBeliefs = reading.depth > 0 || reading.drifts;
  const attempts: Attempt[] = [];
  function* attemptAt(index: number): Work<Attempt> {
    budget.begin("Listing what everyone might do");
    return (attempts[index] ??= new Attempt(
      yield* groundingMotives(world, script, scopes[index], asksBeliefs, budget),
      reading,
      budget,
    ));
  }
  function* told(attempt: Attempt, found: number[]): Work<Solution | undefined> {
    const { task } = attempt.problem;
    const plan = yield* attempt.trimmed(found);
    const events = yield* attempt.explained(plan);
    const beats: ScriptBeat[] = [];
    for (const [i, op] of plan.entries()) {
      const { beat, place } = task.stages[task.ops[op].stage] ?? { beat: -1, place: 0 };
      if (place === 0) beats.push({ events: [], until: script.beats[beat]?.until });
      beats[beats.length - 1].events.push(...[events[i]].filter((event) => event !== undefined));
    }
    budget.begin("Validating");
    // Minds that are cut short can mislead the search, which then goes deeper.
    return validateReasons(world, { beats })
      ? undefined
      : { status: "found", task, plan, events, method: "state-space" };
  }

  const giveUpAt = budget.work + effort.work;
  function* guessed(way: "wholeStory" | "beatByBeat", index: number): Work<Solution | undefined> {
    const attempt = yield* attemptAt(index);
    const plan = yield* new Guesser(attempt, budget, { ...effort, work: Math.min(effort.work, WORK_FOR_A_GUESS) })[
      way
    ]();
    return plan && (yield* told(attempt, plan));
  }
  /** A walk or a word is seldom what the story needs of someone. */
  function unwilling(): Unwilling | undefined {
    const all = attempts.flatMap(({ judge }) => [...judge.unwilling.values()]);
    return (
      all.find(
        ({ event: { operator } }) =>
          !operator.event.move && operator.effects.some(({ predicate }) => !predicate.believed),
      ) ?? all.at(0)
    );
  }
  if (!asksBeliefs && world.reactions.length === 0) {
    // Most of what a game asks cannot be done at all.
    if (effort.isHurried && (yield* withoutWants()).status !== "found") return { status: "gave-up" };
    const likely = Math.max(
      0,
      scopes.findLastIndex(({ doers }) => doers),
    );
    for (let index = 0; index < Math.max(1, likely); index++) {
      const story = yield* guessed("wholeStory", index);
      if (story) return story;
    }
    if (!effort.isHurried && (yield* withoutWants()).status === "exhausted") return { status: "exhausted" };
    const story = yield* guessed("beatByBeat", likely);
    if (story) return story;

    const wider = likely + 2 < scopes.length && (yield* guessed("beatByBeat", likely + 1));
    if (wider) return wider;
    if (effort.isHurried) {
      const attempt = yield* attemptAt(likely);
      const result = yield* attempt.search(HURRIED, false);
      return (result.status === "found" && (yield* told(attempt, result.plan))) || { status: "gave-up" };
    }
  }
  for (let number = 0; number < ROUNDS && (number < 2 || budget.work < giveUpAt); number++) {
    const round = roundOf(number);
    for (let index = 0; index < scopes.length && index <= number; index++) {
      const attempt = yield* attemptAt(index);
      budget.begin("Looking for everyone's reasons");
      const result = yield* attempt.search(round, !effort.isProbe);
      const story = result.status === "found" && (yield* told(attempt, result.plan));
      if (story) return story;
    }
    const whole =
      !effort.isHurried && number > (scopes.length > 2 ? 1 : 0) ? yield* attemptAt(scopes.length - 1) : undefined;
    budget.begin("Checking whether it can be done at all");
    if (whole && (yield* whole.refute(round))) return { status: "exhausted", unwilling: unwilling() };
  }
  return { status: "gave-up", unwilling: unwilling() };
}
