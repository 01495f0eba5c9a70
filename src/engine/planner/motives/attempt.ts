/** The searches for a story within one scope, which share what they learn of minds and reasons. */
import type { Budget } from "../../logic/grounding/budget";
import { narrowing } from "../../logic/grounding/narrow";
import type { GroundOp, Task } from "../../logic/grounding/task";
import type { Occurrence } from "../../logic/script";
import type { Work } from "../../structures/work";
import { refuting } from "../refute";
import { relaxing } from "../relaxed-graph";
import { RelaxedPlanner } from "../relaxed-plan";
import { improve, search, type SearchResult } from "../search";
import { playWhatWorks } from "../shorten";
import { type Effort, solveTask } from "../solve-task";
import { hasAtom } from "../stepper";
import type { MotiveTask } from "./ground-motives";
import { likelyDoers } from "./likely-doers";
import { Minds } from "./minds";
import { shorterPlan } from "./needless";
import { NewPairs } from "./new-pairs";
import type { ReadingDepth } from "./reading-depth";
import { Reasoner } from "./reasoner";
import { CHECKING, type Round } from "./rounds";
import { StoryJudge } from "./story-judge";
import { takingTurns } from "./turns";

/** What the estimate adds for a step that has only been refused, and again for one by someone who is content. */
const DOUBTFUL_COST = 4;
const GUESSES = 4;
/** The most work for a shorter story. It never gets more than finding the first took. */
const SHORTENING = 5e5;
/** Up to this many inserted events, every choice of them is tried for one that is enough. */
const FEW = 16;

export class Attempt {
  readonly judge: StoryJudge;
  private readonly minds: Minds;
  private readonly doers: Set<number>;

  constructor(
    readonly problem: MotiveTask,
    private readonly reading: ReadingDepth,
    private readonly budget: Budget,
  ) {
    this.minds = new Minds(problem, budget);
    this.doers = likelyDoers(problem.world, problem.script, new Set(problem.agreeing.flat()));
    this.judge = new StoryJudge(problem, new Reasoner(problem, this.minds, reading.depth, budget));
  }

  /** The task from where the story begins, in which steps that are unlikely to make sense cost more. */
  private taskNow(refusals?: Map<number, number>): Task {
    const { story, agreeing } = this.problem;
    const ops = story.ops.map((op, i) => {
      const refused = refusals?.get(i) ?? 0;
      const doubts = refused < 0 ? 0 : Number(refused > 0) + Number(agreeing[i].some((who) => !this.doers.has(who)));
      return doubts > 0 ? { ...op, cost: op.cost + doubts * DOUBTFUL_COST } : op;
    });
    const { minds } = this;
    const state = minds.start();
    const start = [...story.atoms.keys()].filter((atom) => hasAtom(state, atom));
    const values = story.values.map((value, index) => ({ ...value, start: minds.values.read(index, state) }));
    this.budget.spend(ops.length * 20);
    return { ...story, ops, start, values };
  }

  private *relaxed(refusals?: Map<number, number>): Work<RelaxedPlanner> {
    const task = this.taskNow(refusals);
    return new RelaxedPlanner(task, yield* relaxing(task));
  }

  private prepare(round: Round): void {
    this.minds.depth = round.depth + this.reading.depth;
    this.judge.reasoner.patience = round;
    this.judge.isLenient = round.isLenient;
    this.judge.casts = undefined;
  }

  /** The first step of a plan that someone has no reason for. */
  private *firstRefused(plan: number[]): Work<number | undefined> {
    const { judge, minds } = this;
    let mind = minds.idOf(minds.start());
    let stage = 0;
    this.budget.begin("Looking for everyone's reasons");
    judge.reasoner.suggest(plan);
    judge.casts = plan.filter((op) => minds.task.ops[op].stage >= 0);
    for (const op of plan) {
      const ground = minds.task.ops[op];
      if (!(yield* judge.intentionsFor(op, mind, stage))) return op;
      mind = minds.after(mind, ground);
      stage += Number(ground.stage >= 0);
    }
    return undefined;
  }

  /** A story that the usual planner finds and everyone has reasons for. It is only for tasks without beliefs or reactions. */
  *guess(takesTurns: boolean, effort: Effort): Work<number[] | undefined> {
    const { problem, judge } = this;
    const { story } = problem;
    this.prepare(CHECKING);
    const whole = takesTurns ? takingTurns(problem, this.taskNow()) : this.taskNow();
    // Narrowing a task numbers its ops afresh, but keeps their casts.
    const byCast = new Map(story.ops.map(({ cast }, op) => [cast, op]));
    const refused = new Set<GroundOp["cast"]>();
    const plans: number[][] = [];
    while (plans.length < GUESSES) {
      const task = yield* narrowing(whole, ({ cast }) => !refused.has(cast));
      const solution = yield* solveTask(task, this.budget, { ...effort, isProbe: false });
      if (solution.status !== "found") break;
      const plan = solution.plan.map((op) => {
        const { operator, cast, stage } = solution.task.ops[op];
        return (operator && byCast.get(cast)) ?? story.stages[stage].ops[0];
      });
      const step = yield* this.firstRefused(plan);
      if (step === undefined) return plan;
      refused.add(story.ops[step].cast);
      plans.push(plan);
    }
    judge.isLenient = true;
    for (const plan of plans) if ((yield* this.firstRefused(plan)) === undefined) return plan;
    return undefined;
  }

  /** With `shortens`, it spends a little on a cheaper story than the first that it finds. */
  *search(round: Round, shortens: boolean): Work<SearchResult> {
    const { judge, minds, budget } = this;
    const began = budget.work;
    this.prepare(round);
    judge.novelty = round.isChoosy ? new NewPairs(minds, this.problem.thinkers, minds.start()) : undefined;
    const relaxed = yield* this.relaxed(judge.refusals);
    const result = yield* search(relaxed, budget, round.work, judge);
    if (result.status !== "found" || !shortens) return result;
    judge.novelty = undefined;
    const work = Math.min(SHORTENING, budget.work - began);
    return { ...result, plan: yield* improve(relaxed, result.plan, budget, work, judge) };
  }

  /** Whether it is proved that there is no story. */
  *refute(round: Round): Work<boolean> {
    const { problem, minds, reading, budget } = this;
    minds.depth = round.depth + reading.depth;
    const relaxed = yield* this.relaxed();
    if (!relaxed.estimate(minds.start()) || (yield* refuting(relaxed, budget, "quickly"))) return true;
    if (reading.drifts) return false;
    const judge = new StoryJudge(
      problem,
      new Reasoner(problem, minds, reading.depth, budget, this.judge.reasoner),
      Infinity,
    );
    judge.reasoner.patience = round;
    judge.isLenient = true;
    return (yield* search(relaxed, budget, round.work / 4, judge)).status === "exhausted";
  }

  /** The plan without inserted events that the story, and its reasons, can do without. */
  *trimmed(found: number[]): Work<number[]> {
    const { judge, minds } = this;
    const { ops, invariants } = minds.task;
    const start = minds.start();
    let plan = found;
    for (let first = 0; first < plan.length;) {
      const steps = plan;
      const isInserted = (place: number): boolean => ops[steps[place]].stage < 0;
      const stageAt = (place: number): number => steps.slice(0, place).filter((op) => ops[op].stage >= 0).length;
      const isFew = steps.length - stageAt(steps.length) <= FEW;
      const isPossible = (op: number, mind: number): boolean =>
        judge.reasoner.isPossible(op, mind) && minds.allHold(invariants, minds.states[minds.after(mind, ops[op])]);
      const kept = yield* shorterPlan(minds, {
        start: minds.idOf(start),
        plan,
        mayGo: (place) => isInserted(place) && (isFew || (place >= first && place < first + FEW / 2)),
        isPossible,
        *isAgreed(place, mind) {
          return (yield* judge.intentionsFor(steps[place], mind, stageAt(place))) !== undefined;
        },
        isGood: () => true,
      });
      const shorter = kept?.map((place) => steps[place]);
      if (shorter && playWhatWorks(minds, shorter, start)?.length === shorter.length) plan = shorter;
      else first += isFew ? Infinity : FEW / 4;
    }
    return plan;
  }

  /** For each step, its event with its reasons. A beat's condition has none. */
  *explained(plan: number[]): Work<(Occurrence | undefined)[]> {
    const { judge, minds } = this;
    const events: (Occurrence | undefined)[] = [];
    let mind = minds.idOf(minds.start());
    let stage = 0;
    for (const op of plan) {
      const intentions = yield* judge.intentionsFor(op, mind, stage);
      events.push((yield* judge.explained(op, intentions ?? [])).at(0));
      mind = minds.after(mind, minds.task.ops[op]);
      stage += Number(minds.task.ops[op].stage >= 0);
    }
    return events;
  }
}
