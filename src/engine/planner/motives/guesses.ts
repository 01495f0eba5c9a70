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
import { doersOf, LUCK, UNDOING } from "./harms";
import { CHECKING } from "./rounds";
import { actorsIn, takingTurns } from "./turns";

const WHOLE_STORIES = 2;
/** For one beat: how many people are tried in an open part, and how many refusals are worked around. */
const CASTINGS = 3;
const REFUSALS = 3;
/** The plans that may be asked for, in all. */
const PLANS_A_BEAT = 24;
/** What a step costs more if it is by someone who lacks nothing, or is done to someone who acts in a later beat. */
const CONTENT = 2;

/** The likeliest first: how far anyone may act out of character, and who helps the actors. */
const MANNERS = [
  { mostHarm: 0, helps: ["none", "one"] },
  { mostHarm: 1, helps: ["none", "one"] },
  { mostHarm: LUCK, helps: ["none", "one"] },
  { mostHarm: 1, helps: ["any"] },
  { mostHarm: UNDOING, helps: ["none"] },
];

type Manner = (typeof MANNERS)[number];

interface Gap {
  before: number[];
  /** The story's stage at which the task begins. */
  first: number;
  task: Task;
  /** The beat's actors, unless the planner has to choose one. */
  given?: number[];
  /** Those who lack something that they want. */
  restless: number[];
  /** The part would suit someone who can do nothing in this scope, so a wider one is better than a last resort. */
  isCramped?: boolean;
}

type Filter = (op: number) => boolean;

export class Guesser {
  /** Narrowing a task numbers its ops afresh, but keeps their casts. */
  private readonly byCast: Map<GroundOp["cast"], number>;
  private readonly asked = new Set<string>();

  /** Those who can do anything in this scope. */
  private readonly active: Set<number>;
  private plansLeft: number;

  constructor(
    private readonly attempt: Attempt,
    private readonly budget: Budget,
    private readonly effort: Effort,
  ) {
    const { story, script } = attempt.problem;
    this.byCast = new Map(story.ops.map(({ cast }, op) => [cast, op]));
    this.active = new Set(story.ops.flatMap((op) => (op.stage < 0 ? doersOf(op).slice(0, 1) : [])));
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

  private isWithin(op: number, mostHarm: number): boolean {
    const { stage, operator } = this.attempt.problem.story.ops[op];
    return stage >= 0 || operator?.event.move === true || this.attempt.harmOf(op) <= mostHarm;
  }

  /** One in which the actors of each beat get ready for it. This sees what one beat does to the next. */
  *wholeStory(): Work<number[] | undefined> {
    const { attempt } = this;
    const task = takingTurns(attempt.problem, attempt.taskFrom([]));
    const refused = new Set<number>();
    const isMiscast = (op: number): boolean => this.isOpen(op) && !this.active.has(this.doerOf(op));
    for (let tries = 0; tries < WHOLE_STORIES; tries++) {
      const plan = yield* this.planFor(task, 0, (op) => !refused.has(op) && this.isWithin(op, 0));
      if (!plan) break;
      const step = yield* attempt.firstRefused(plan, false);
      if (step === undefined) return plan;
      if (isMiscast(step)) for (const op of task.stages.flatMap(({ ops }) => ops).filter(isMiscast)) refused.add(op);
      else if (task.ops[step].stage >= 0) break;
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
  private *extended({ before, task, first }: Gap, allows: Filter): Work<number[] | undefined> {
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

  /** The next beat alone, from where some steps have left things. */
  private gapAfter(before: number[], first: number): Gap {
    const { story, script, world } = this.attempt.problem;
    const { beat } = story.stages[first];
    const now = this.attempt.taskFrom(before);
    const restless = this.attempt.restlessAfter(before);
    const named = script.beats[beat].events.flatMap(({ cast }) => cast);
    const spared = script.beats.slice(beat + 1).flatMap((later) => actorsIn(world, later) ?? []);
    const isSpared = (who: number, slot: number): boolean => slot > 0 && spared.includes(who) && !named.includes(who);
    const ops = now.ops.map((op, i): GroundOp => {
      const cost = op.cost + (op.cast.some(isSpared) ? CONTENT : 0);
      if (op.stage >= 0) return { ...op, cost, stage: op.stage < first ? Infinity : op.stage - first };
      return { ...op, cost: this.isBy(i, restless) || op.operator?.event.move ? cost : cost + CONTENT };
    });
    const task = { ...now, ops, stages: story.stages.filter((stage) => stage.beat === beat) };
    return { before, first, task, restless, given: actorsIn(world, script.beats[beat]) };
  }

  private isBy(op: number, people: number[]): boolean {
    return this.attempt.problem.agreeing[op].every((who) => people.includes(who));
  }

  /** A card whose doer the planner chooses. */
  private isOpen(op: number): boolean {
    const { story, agreeing } = this.attempt.problem;
    return story.ops[op].stage >= 0 && agreeing[op].length > 0;
  }

  /** One helper, who goes about their own business and leaves the actors alone, makes more sense than several who each do a little. */
  private *helped(gap: Gap, actors: number[], help: string, mostHarm: number): Work<number[] | undefined> {
    const { story, agreeing } = this.attempt.problem;
    const others = gap.restless.filter((who) => !actors.includes(who));
    const allowing =
      (helpers: number[]): Filter =>
      (op) => {
        if (!this.isWithin(op, mostHarm)) return false;
        if (this.isBy(op, actors) || (gap.given && story.ops[op].stage >= 0)) return true;
        const isApart = help === "any" || !story.ops[op].cast.some((who) => actors.includes(who));
        return isApart && !this.isOpen(op) && this.isBy(op, [...actors, ...helpers]);
      };
    const all = help === "one" && others.length > 0 ? yield* this.planFor(gap.task, gap.first, allowing(others)) : [];
    const helpers = (all ?? []).flatMap((op) => agreeing[op]).filter((who) => others.includes(who));
    const helper = helpers.slice(-1);
    const together = yield* this.extended(gap, allowing(help === "any" ? others : helper));
    const isTheirs = (op: number): boolean => agreeing[op].length > 0 && this.isBy(op, helper) && allowing(helper)(op);
    const aim = all?.findLast((op) => story.ops[op].stage < 0 && isTheirs(op) && this.attempt.harmOf(op) < 0);
    if (together || aim === undefined) return together;
    const lead = yield* this.extended(this.towards(gap, aim), isTheirs);
    return lead && (yield* this.extended(this.gapAfter(lead, gap.first), allowing([])));
  }

  /** A gap that ends at a helper's own deed. A search for both at once may keep knocking out the thief before the theft. */
  private towards(gap: Gap, aim: number): Gap {
    const { task } = gap;
    const ops = task.ops.map((op, i) => (i === aim || op.stage >= 0 ? { ...op, stage: i === aim ? 0 : Infinity } : op));
    return { ...gap, task: { ...task, ops, stages: [{ ...task.stages[0], ops: [aim] }] } };
  }

  /** An open part goes to someone with a reason for it, if one of the first few sorts of people has. */
  private *filled(gap: Gap, { mostHarm, helps }: Manner): Work<number[] | undefined> {
    const { attempt } = this;
    const { story, world } = attempt.problem;
    const { before, given } = gap;
    const sortOf = (who: number): string => `${world.wants.get(who)?.map(({ text }) => text) ?? who}`;
    const tried = new Set<number>();
    const excused: number[][] = [];
    const isNew = (op: number): boolean =>
      this.isWithin(op, mostHarm) && !(this.isOpen(op) && tried.has(this.doerOf(op)));
    for (let casting = 0; casting < CASTINGS; casting++) {
      const loose = given ? [] : yield* this.planFor(gap.task, gap.first, isNew);
      if (!loose) break;
      const actors = given ?? loose.flatMap((op) => (story.ops[op].stage >= 0 ? doersOf(story.ops[op]) : []));

      const isIdle = !given && actors.some((who) => !this.active.has(who));
      gap.isCramped ||= isIdle;
      for (const help of isIdle ? ["none"] : helps) {
        const plan = yield* this.helped(gap, actors, help, mostHarm);
        if (plan && !given && (yield* attempt.firstRefused(plan, false, before.length)) !== undefined) {
          excused.push(plan);
          break;
        }
        const whole = plan && (yield* this.beatByBeat(plan));
        if (whole) return whole;
      }
      if (!loose.some((op) => this.isOpen(op))) break;
      const sorts = actors.map(sortOf);
      for (const who of world.wants.keys())
        if (excused.length > 0 ? sorts.includes(sortOf(who)) : actors.includes(who)) tried.add(who);
    }
    for (const plan of excused) {
      const whole = yield* this.beatByBeat(plan);
      if (whole) return whole;
    }
    return undefined;
  }

  /** One that is found a beat at a time, after some steps. It goes back where a beat has no way on. */
  *beatByBeat(before: number[] = []): Work<number[] | undefined> {
    const { attempt } = this;
    const { ops, stages } = attempt.problem.story;
    const first = before.filter((op) => ops[op].stage >= 0).length;
    if (first === stages.length) return (yield* attempt.firstRefused(before, true)) === undefined ? before : undefined;
    if (this.asked.has(`${before}`)) return undefined;
    this.asked.add(`${before}`);
    const gap = this.gapAfter(before, first);
    const harms = new Set(ops.flatMap(({ stage }, op) => (stage < 0 ? attempt.harmOf(op) : [])));
    for (const manner of MANNERS) {
      if (manner.mostHarm > 1 && gap.isCramped) break;
      const whole = (manner.mostHarm <= 1 || harms.has(manner.mostHarm)) && (yield* this.filled(gap, manner));
      if (whole) return whole;
    }
    return undefined;
  }
}
