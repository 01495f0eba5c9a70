/**
 * Finds why a character would take a step: a plan that begins with it, in the world as they believe it, that leaves them
 * better off, has no needless step, and whose other steps have reasons of their own for the others who take them.
 *
 * A plan that they can carry out alone is looked for first, in a mind cut down to its facts. One that counts on others needs
 * a layer more, for each other's mind. Answers are kept by mind, and a plan that worked once is tried first the next time.
 */
import type { Budget } from "../../logic/grounding/budget";
import { getOrAdd } from "../../structures/cached";
import type { Work } from "../../structures/work";
import { weightOf } from "../relaxed-graph";
import { advantage, type Goal, goalOfWants } from "./goals";
import { isReaction, type MotiveTask } from "./ground-motives";
import { Hopes } from "./hopes";
import type { Minds } from "./minds";
import { shorterPlan } from "./needless";
import { type Explorer, searchPlans } from "./plan-search";

export interface Intention {
  who: number;
  goal: Goal;
  /** It begins with the step that it explains. */
  plan: number[];
  /** The mind in which it begins. */
  mind: number;
  isSearch?: boolean;
}

export interface Patience {
  /** The states that one search may look at. One inside another gets a share. */
  states: number;
  /** It also tries steps whose use the estimate cannot see. */
  isThorough: boolean;
  /** It takes only a step that is on about the shortest way to what is wanted, and counts on others only as a hint does. */
  isDirect?: boolean;
}

const INNER_SHARE = 1 / 3;
const FEWEST_STATES = 10;
const HINTS = 3;
/** How much further a direct step may leave someone from what they want. */
const DETOUR = 1;

/** Giving away one's gun can be a step in a plan with no needless step, and is still no way to rob a bank. */
function isDetour({ minds, hopes, goals, start }: Explorer<Intention>, op: number): boolean {
  const next = minds.after(start, minds.task.ops[op]);
  if (goals.some((goal) => advantage(minds, goal, next, start) > 0)) return false;
  return (goals[0].ranks ?? []).every((gains) => {
    const want = [{ scores: [], gains }];
    const before = hopes.estimate(want, start, start, 0);
    return before === Infinity || hopes.estimate(want, next, start, Infinity) > before + DETOUR;
  });
}

export class Reasoner {
  private own: Patience = { states: 0, isThorough: false };
  private readonly hasObliging: boolean;
  private readonly wants = new Map<number, Goal[]>();
  private readonly hopes = new Map<number, Hopes>();
  /** By goals, which are one character's, and then by mind and op: the reason, or how many states did not show one. */
  private readonly known = new Map<Goal[], Map<number, Intention | number>>();
  private readonly hints = new Map<number, number[][]>();

  /**
   * A mind needs `margin` layers for conditions to be read in it. Given a `sure` reasoner, this one is hopeful: it says yes
   * wherever it cannot prove that there is no reason, and its plans mean nothing. The sure one tells it what is needless.
   */
  constructor(
    private readonly problem: MotiveTask,
    readonly minds: Minds,
    private readonly margin: number,
    private readonly budget: Budget,
    private readonly sure?: Reasoner,
  ) {
    this.hasObliging = problem.task.ops.some(
      ({ stage }, op) => stage < 0 && this.isForeseeable(op, true) && !this.isForeseeable(op, false),
    );
  }

  get patience(): Patience {
    return this.own;
  }

  set patience(next: Patience) {
    if (next.isDirect !== this.own.isDirect) this.known.clear();
    this.own = next;
  }

  private get isHopeful(): boolean {
    return this.sure !== undefined;
  }

  wantsOf(who: number): Goal[] {
    return getOrAdd(this.wants, who, () => [goalOfWants(this.problem, who)]);
  }

  private isAlone(who: number, op: number): boolean {
    const agreeing = this.problem.agreeing[op];
    return agreeing.length === 1 && agreeing[0] === who;
  }

  /** Nobody can count on an accident. Someone who needs no reason can be counted on only in getting ready for a card. */
  private isForeseeable(op: number, isPart: boolean): boolean {
    const { task, agreeing } = this.problem;
    return agreeing[op].length > 0 || (isPart && !task.ops[op].operator?.event.happens);
  }

  private hopesOf(who: number, isAlone: boolean, isPart: boolean): Hopes {
    const { task, agreeing } = this.problem;
    return getOrAdd(this.hopes, who * 4 + Number(isAlone) * 2 + Number(isPart && this.hasObliging), () => {
      const ops = [...task.ops.keys()].filter(
        (op) =>
          task.ops[op].stage < 0 &&
          (isReaction(task.ops[op]) ||
            (this.isForeseeable(op, isPart) && (!isAlone || agreeing[op].every((each) => each === who)))),
      );
      const weigh = (op: number): number =>
        isReaction(task.ops[op]) ? 0 : weightOf(task.ops[op].cost) + Number(!agreeing[op].includes(who));
      return new Hopes(this.minds, ops, weigh, this.budget);
    });
  }

  readonly isPossible = (op: number, mind: number): boolean =>
    this.minds.allHold(this.problem.task.ops[op].needs, this.minds.states[mind]);

  /** The reasons of all but `planner` for a step in a mind, or nothing if one of them has none. */
  *othersReasons(planner: number, op: number, mind: number, states: number): Work<Intention[] | undefined> {
    const reasons: Intention[] = [];
    for (const who of this.problem.agreeing[op]) {
      if (who === planner) continue;
      if (this.minds.depthOf(mind) <= this.margin) return this.isHopeful ? [] : undefined;
      const reason = yield* this.reasonFor(who, this.wantsOf(who), op, this.minds.of(mind, who), states);
      if (!reason) return undefined;
      reasons.push(reason);
    }
    return reasons;
  }

  innerStates(states: number): number {
    return Math.max(FEWEST_STATES, Math.round(states * INNER_SHARE));
  }

  /** The plan without its needless steps, unless its first is one of them. */
  private *trimmed(found: Intention, states: number): Work<Intention | undefined> {
    const { minds, isPossible } = this;
    const { who, goal, mind: start } = found;
    const agrees = (op: number, mind: number): Work<unknown> =>
      this.othersReasons(who, op, mind, this.innerStates(states));
    for (let { plan } = found; ;) {
      const steps = plan;
      const end = steps.reduce((mind, op) => minds.after(mind, minds.task.ops[op]), start);
      const trial = {
        start,
        plan,
        isPossible,
        isGood: (mind: number) => advantage(minds, goal, mind, end) >= 0,
        *isAgreed(place: number, mind: number): Work<boolean> {
          return place === 0 || Boolean(yield* agrees(steps[place], mind));
        },
      };
      const kept = yield* shorterPlan(minds, { ...trial, mayGo: (place) => place > 0 });
      if (!kept) {
        const other = yield* shorterPlan(minds, { ...trial, mayGo: () => true, mayStay: (place) => place > 0 });
        return other ? undefined : { ...found, plan };
      }
      plan = kept.map((place) => steps[place]);
    }
  }

  private explorerFor(
    who: number,
    goals: Goal[],
    isForHints: boolean | undefined,
    start: number,
    states: number,
  ): Explorer<Intention> {
    const { minds, isHopeful, isPossible, budget } = this;
    const isAlone = !isHopeful && minds.depthOf(start) <= this.margin;
    const isThorough = isHopeful || this.patience.isThorough;
    const isPart = goals[0].part !== undefined;
    const hopes = this.hopesOf(who, isAlone || isForHints === true, isPart);

    return {
      minds,
      budget,
      goals,
      hopes,
      start,
      isHopeful,
      isThorough,
      // A step can also matter through what others then think, which the estimate does not follow.
      seesAll: isAlone && this.margin === 0 && !isThorough,
      isPossible: (op, mind) => this.isForeseeable(op, isPart) && isPossible(op, mind),
      isOwn: (op) => this.isAlone(who, op),
      takesPart: (op) => this.problem.agreeing[op].includes(who),
      agrees: (op, mind) => this.othersReasons(who, op, mind, this.innerStates(states)),
      accept: (goal, plan) => (this.sure ?? this).trimmed({ who, goal, plan, mind: start }, states),
    };
  }

  /** As much of an earlier plan as still works. */
  private *followHint(plan: number[], explorer: Explorer<Intention>): Work<Intention | undefined> {
    const { minds, start, goals } = explorer;
    const kept: number[] = [];
    let mind = start;
    for (const op of plan) {
      if (kept.length > 0 && !(explorer.isPossible(op, mind) && (yield* explorer.agrees(op, mind)))) continue;
      kept.push(op);
      const next = (mind = minds.after(mind, minds.task.ops[op]));
      const goal = goals.find((each) => advantage(minds, each, next, start) > 0);
      const found = goal && (yield* explorer.accept(goal, [...kept]));
      if (found) return found;
    }
    return undefined;
  }

  private hintsFor(who: number, op: number): number[][] {
    return getOrAdd(this.hints, op * this.problem.world.entities.length + who, () => []);
  }

  /** Whether a step has been part of someone's plan. */
  isPlanned(op: number): boolean {
    return this.problem.agreeing[op].some((who) => this.hintsFor(who, op).length > 0);
  }

  /** A story may be the plan of each who takes part in it, and so may their own part of it. */
  suggest(story: number[]): void {
    const { agreeing, task } = this.problem;
    const inserted = story.filter((op) => task.ops[op].stage < 0);
    for (const who of new Set(inserted.flatMap((op) => agreeing[op])))
      for (const plan of [inserted, inserted.filter((op) => agreeing[op].includes(who))]) this.remember({ who, plan });
  }

  private remember({ who, plan }: Pick<Intention, "who" | "plan">): void {
    for (const [place, op] of plan.entries()) {
      const hints = this.hintsFor(who, op);
      const rest = plan.slice(place);
      if (!hints.some((hint) => hint.join() === rest.join()))
        hints.splice(0, Infinity, rest, ...hints.slice(0, HINTS - 1));
    }
  }

  private *findReason(
    who: number,
    goals: Goal[],
    op: number,
    mind: number,
    states: number,
  ): Work<Intention | undefined> {
    const { minds, isHopeful } = this;
    const isDeep = !isHopeful && minds.depthOf(mind) > this.margin;
    const simpler = isDeep ? yield* this.reasonFor(who, goals, op, minds.cut(mind), states) : undefined;
    if (simpler) return simpler;
    const { isDirect } = this.patience;
    const hints = isHopeful ? [] : [...this.hintsFor(who, op)];
    const explorer = this.explorerFor(who, goals, isDirect && isDeep, mind, states);
    if (isDirect && !isDeep && !goals[0].part && isDetour(explorer, op)) return undefined;
    for (const hint of hints) {
      const found = yield* this.followHint(hint, explorer);
      if (found) return found;
    }
    const found = isDirect && isDeep ? undefined : yield* searchPlans(explorer, op, states);
    if (found === "gave-up") return isHopeful ? { who, goal: goals[0], plan: [op], mind } : undefined;
    if (found && !isHopeful) this.remember(found);
    return found;
  }

  /** `mind` is the character's own. */
  *reasonFor(
    who: number,
    goals: Goal[],
    op: number,
    mind: number,
    states = this.patience.states,
  ): Work<Intention | undefined> {
    const known = getOrAdd(this.known, goals, () => new Map());
    const key = mind * this.problem.task.ops.length + op;
    const earlier = known.get(key) ?? 0;
    if (typeof earlier !== "number") return earlier;
    if (earlier >= states || !this.isPossible(op, mind)) return undefined;
    const found = yield* this.findReason(who, goals, op, mind, states);
    known.set(key, found ?? states);
    return found;
  }
}
