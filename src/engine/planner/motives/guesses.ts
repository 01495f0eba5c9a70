/**
 * Stories that the usual planner finds, and that are then checked for reasons. Left to itself, that planner makes helpers
 * of everyone, so it is given only a few doers at a time. This is only for tasks without beliefs or reactions.
 */
import type { Budget } from "../../logic/grounding/budget";
import { narrowing } from "../../logic/grounding/narrow";
import type { GroundOp, Task } from "../../logic/grounding/task";
import { doerIn } from "../../model/roles";
import type { Work } from "../../structures/work";
import { type Effort, solveTask } from "../solve-task";
import type { Attempt } from "./attempt";
import { likelyDoers } from "./likely-doers";
import { CHECKING } from "./rounds";
import { actorsIn, takingTurns } from "./turns";

const WHOLE_STORIES = 2;
/** For one beat: how many people are tried in an open part, and how many refusals are worked around. */
const CASTINGS = 3;
const REFUSALS = 3;
/** The plans that may be asked for, in all. */
const PLANS_A_BEAT = 16;
/** What a step costs more, if it is by someone who has no part in the beat. */
const HELPING = 4;

type Filter = (op: number) => boolean;

export class Guesser {
  /** Narrowing a task numbers its ops afresh, but keeps their casts. */
  private readonly byCast: Map<GroundOp["cast"], number>;
  private readonly asked = new Set<string>();
  private plansLeft: number;

  constructor(
    private readonly attempt: Attempt,
    private readonly budget: Budget,
    private readonly effort: Effort,
  ) {
    const { story, script } = attempt.problem;
    this.byCast = new Map(story.ops.map(({ cast }, op) => [cast, op]));
    this.plansLeft = PLANS_A_BEAT * script.beats.length;
    attempt.prepare(CHECKING);
  }

  /** `first` is the story's stage at which the task begins. */
  private *planFor(whole: Task, first: number, allows: Filter): Work<number[] | undefined> {
    const { story } = this.attempt.problem;
    if (this.plansLeft-- <= 0) return undefined;
    const numberOf = ({ operator, cast, stage }: GroundOp): number =>
      (operator && this.byCast.get(cast)) ?? story.stages[first + stage].ops[0];
    const task = yield* narrowing(whole, (op) => op.stage < whole.stages.length && allows(numberOf(op)));
    const solution = yield* solveTask(task, this.budget, { ...this.effort, isProbe: false });
    return solution.status === "found" ? solution.plan.map((op) => numberOf(solution.task.ops[op])) : undefined;
  }

  private isInCharacter(op: number): boolean {
    const { stage, operator } = this.attempt.problem.story.ops[op];
    return stage >= 0 || operator?.event.move === true || this.attempt.harmOf(op) === 0;
  }

  /** One in which the actors of each beat get ready for it. This sees what one beat does to the next. */
  *wholeStory(): Work<number[] | undefined> {
    const { attempt } = this;
    const task = takingTurns(attempt.problem, attempt.taskFrom([]));
    const refused = new Set<number>();
    while (refused.size < WHOLE_STORIES) {
      const plan = yield* this.planFor(task, 0, (op) => !refused.has(op) && this.isInCharacter(op));
      if (!plan) break;
      const step = yield* attempt.firstRefused(plan, false);
      if (step === undefined) return plan;
      refused.add(step);
    }
    return undefined;
  }

  private doerOf(op: number): number {
    const { cast, operator } = this.attempt.problem.story.ops[op];
    return cast[doerIn(operator?.roles ?? [])];
  }

  /** What to do without, when a step has been refused. A walk is seldom at fault itself, and nor is hoping for too much of the player. */
  private culpritFor(refused: number, plan: number[]): string {
    const { story, agreeing } = this.attempt.problem;
    const later = plan
      .slice(plan.indexOf(refused))
      .filter((op) => story.ops[op].stage < 0 && !story.ops[op].operator?.event.move);
    const own = later.find((op) => this.doerOf(op) === this.doerOf(refused));
    return this.deedOf(later.find((op) => agreeing[op].length === 0) ?? own ?? refused);
  }

  private deedOf(op: number): string {
    const { operator, cast } = this.attempt.problem.story.ops[op];
    return `${operator?.id} ${operator?.event.move ? cast : this.doerOf(op)}`;
  }

  /** The steps so far and those for one more beat, if those who take them have reasons. Nothing, if it has been asked before. */
  private *extended(before: number[], task: Task, first: number, allows: Filter): Work<number[] | undefined> {
    let ops = new Set([...task.ops.keys()].filter(allows));
    const key = `${before} ${[...ops]}`;
    if (this.asked.has(key)) return undefined;
    this.asked.add(key);
    for (let refusals = 0; refusals < REFUSALS; refusals++) {
      const allowed = ops;
      const own = yield* this.planFor(task, first, (op) => allowed.has(op));
      if (!own) break;
      const refused = yield* this.attempt.firstRefused([...before, ...own], true, before.length);
      if (refused === undefined) return [...before, ...own];
      const culprit = this.culpritFor(refused, own);
      ops = new Set([...ops].filter((op) => task.ops[op].stage >= 0 || this.deedOf(op) !== culprit));
    }
    return undefined;
  }

  /**
   * One that is found a beat at a time, after some steps. The actors get ready alone, or else with the help of those who
   * lack something. An open part goes to someone with a reason for it, if one of the first few has.
   */
  *beatByBeat(before: number[] = []): Work<number[] | undefined> {
    const { attempt } = this;
    const { story, script, agreeing, world } = attempt.problem;
    const first = before.filter((op) => story.ops[op].stage >= 0).length;
    if (first === story.stages.length)
      return (yield* attempt.firstRefused(before, true)) === undefined ? before : undefined;
    const { beat } = story.stages[first];
    const now = attempt.taskFrom(before);
    const given = actorsIn(world, script.beats[beat]);
    const restless = [...likelyDoers(world, { beats: [] }, new Set(attempt.problem.turns.keys()))];
    const isBy = (op: number, people: number[]): boolean => agreeing[op].every((who) => people.includes(who));
    const ops = now.ops.map((op, i): GroundOp => {
      if (op.stage >= 0) return { ...op, stage: op.stage < first ? Infinity : op.stage - first };
      return isBy(i, given ?? restless) ? op : { ...op, cost: op.cost + HELPING };
    });
    const task = { ...now, ops, stages: story.stages.filter((stage) => stage.beat === beat) };
    const isCard = (op: number): boolean => ops[op].stage >= 0 && agreeing[op].length > 0;

    for (const isGentle of [true, false]) {
      const isFit = (op: number): boolean => !isGentle || this.isInCharacter(op);
      const tried: number[] = [];
      const excused: number[][] = [];
      for (let casting = 0; casting < (given ? 1 : CASTINGS); casting++) {
        const isNew = (op: number): boolean => isFit(op) && !(isCard(op) && tried.includes(this.doerOf(op)));
        const loose = given ? [] : yield* this.planFor(task, first, isNew);
        if (!loose) break;
        const actors = given ?? loose.flatMap((op) => (ops[op].stage >= 0 && ops[op].operator ? this.doerOf(op) : []));
        tried.push(...actors);
        for (const helpers of [[], restless]) {
          const people = [...actors, ...helpers];
          const plan = yield* this.extended(
            before,
            task,
            first,
            (op) => isFit(op) && isBy(op, isCard(op) && !given ? actors : people),
          );
          if (!plan) continue;
          if (!given && (yield* attempt.firstRefused(plan, false, before.length)) !== undefined) {
            excused.push(plan);
            break;
          }
          const whole = yield* this.beatByBeat(plan);
          if (whole) return whole;
        }
        if (!loose.some(isCard)) break;
      }
      for (const plan of excused) {
        const whole = yield* this.beatByBeat(plan);
        if (whole) return whole;
      }
    }
    return undefined;
  }
}
