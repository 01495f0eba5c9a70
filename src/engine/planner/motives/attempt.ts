/** The searches for a story within one scope, which share what they learn of minds and reasons. */
import type { Budget } from "../../logic/grounding/budget";
import type { Task } from "../../logic/grounding/task";
import type { Occurrence } from "../../logic/script";
import type { Work } from "../../structures/work";
import { refuting } from "../refute";
import { relaxing } from "../relaxed-graph";
import { RelaxedPlanner } from "../relaxed-plan";
import { improve, search, type SearchResult } from "../search";
import { playWhatWorks } from "../shorten";
import { hasAtom, type Packed } from "../stepper";
import type { MotiveTask } from "./ground-motives";
import { harmsIn } from "./harms";
import { likelyDoers } from "./likely-doers";
import { Minds } from "./minds";
import { shorterPlan } from "./needless";
import { NewPairs } from "./new-pairs";
import type { ReadingDepth } from "./reading-depth";
import { Reasoner } from "./reasoner";
import type { Round } from "./rounds";
import { StoryJudge } from "./story-judge";

/** What the estimate adds for a step that has only been refused, and again for one by someone who is content. */
const DOUBTFUL_COST = 4;
/** And for one that goes against its doer's strongest want. */
const HARMFUL_COST = 16;
/** How many minds deep a guess is checked, once it is clear that people count on one another. */
const CHECKED_DEPTH = 3;
/** The most work for a shorter story. It never gets more than finding the first took. */
const SHORTENING = 5e5;

export class Attempt {
  readonly judge: StoryJudge;
  private readonly minds: Minds;
  private readonly doers: Set<number>;
  private harms?: number[];

  constructor(
    readonly problem: MotiveTask,
    private readonly reading: ReadingDepth,
    private readonly budget: Budget,
  ) {
    this.minds = new Minds(problem, budget);
    this.doers = likelyDoers(problem.world, problem.script, new Set(problem.agreeing.flat()));

    this.judge = new StoryJudge(problem, new Reasoner(problem, this.minds, reading.depth, budget));
  }

  harmOf(op: number): number {
    const { problem, minds } = this;
    if (this.harms) return this.harms[op];
    const state = minds.start();
    return (this.harms = problem.task.ops.map(harmsIn(problem, (literal) => minds.holds(literal, state))))[op];
  }

  private stateAfter(steps: number[]): Packed {
    const { minds } = this;
    return minds.states[steps.reduce((mind, op) => minds.after(mind, minds.task.ops[op]), minds.idOf(minds.start()))];
  }

  /** Those who lack something that they want, after some steps. */
  restlessAfter(steps: number[]): number[] {
    const state = this.stateAfter(steps);
    return [...this.problem.turns.keys()].filter((who) =>
      this.judge.reasoner.wantsOf(who)[0].gains.some((gain) => gain < 0 || !this.minds.holds(gain, state)),
    );
  }

  /** The task as it stands after some steps, in which those that are unlikely to make sense cost more. */
  taskFrom(steps: number[], refusals?: Map<number, number>): Task {
    const { story, agreeing } = this.problem;
    const ops = story.ops.map((op, i) => {
      const refused = refusals?.get(i) ?? 0;
      const doubts = refused < 0 ? 0 : Number(refused > 0) + Number(agreeing[i].some((who) => !this.doers.has(who)));
      const extra = doubts * DOUBTFUL_COST + Math.ceil(Math.max(0, this.harmOf(i)) * HARMFUL_COST);
      return extra > 0 ? { ...op, cost: op.cost + extra } : op;
    });
    const { minds } = this;
    const state = this.stateAfter(steps);
    const start = [...story.atoms.keys()].filter((atom) => hasAtom(state, atom));
    const values = story.values.map((value, index) => ({ ...value, start: minds.values.read(index, state) }));
    this.budget.spend(ops.length * 20);
    return { ...story, ops, start, values };
  }

  private *relaxed(refusals?: Map<number, number>): Work<RelaxedPlanner> {
    const task = this.taskFrom([], refusals);
    return new RelaxedPlanner(task, yield* relaxing(task));
  }

  prepare(round: Round): void {
    this.minds.depth = round.depth + this.reading.depth;
    this.judge.reasoner.patience = round;
    this.judge.isLenient = round.isLenient;
    this.judge.casts = undefined;
  }

  /** The first step of a plan, from a place on, that someone has no reason for. */
  *firstRefused(plan: number[], isLenient: boolean, from = 0): Work<number | undefined> {
    const { judge, minds } = this;
    const { ops } = minds.task;
    const { agreeing } = this.problem;
    let mind = minds.idOf(minds.start());
    let stage = 0;
    this.budget.begin("Looking for everyone's reasons");
    judge.reasoner.suggest(plan.slice(from));
    judge.isLenient = isLenient;
    judge.casts = plan.filter((op) => minds.task.ops[op].stage >= 0);
    for (const [place, op] of plan.entries()) {
      const ground = minds.task.ops[op];
      if (place >= from && !(yield* judge.intentionsFor(op, mind, stage))) {
        const isShared =
          new Set(plan.slice(place).flatMap((later) => (ops[later].stage < 0 ? agreeing[later] : []))).size > 1;
        if (!isShared || minds.depth >= CHECKED_DEPTH) return op;
        minds.depth = CHECKED_DEPTH;
        return yield* this.firstRefused(plan, isLenient, from);
      }
      mind = minds.after(mind, ground);
      stage += Number(ground.stage >= 0);
    }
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
    for (let plan = found; ;) {
      const steps = plan;
      const stageAt = (place: number): number => steps.slice(0, place).filter((op) => ops[op].stage >= 0).length;

      const isPossible = (op: number, mind: number): boolean =>
        judge.reasoner.isPossible(op, mind) && minds.allHold(invariants, minds.states[minds.after(mind, ops[op])]);
      const kept = yield* shorterPlan(minds, {
        start: minds.idOf(start),
        plan,
        mayGo: (place) => ops[steps[place]].stage < 0,
        isPossible,
        *isAgreed(place, mind) {
          return (yield* judge.intentionsFor(steps[place], mind, stageAt(place))) !== undefined;
        },
        isGood: () => true,
      });
      const shorter = kept?.map((place) => steps[place]);
      if (!shorter || playWhatWorks(minds, shorter, start)?.length !== shorter.length) return plan;
      plan = shorter;
    }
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
