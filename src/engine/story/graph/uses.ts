/** What an arc reads and writes, and where: found from its formulas alone, before any state is looked at. */
import { evaluate } from "../../logic/evaluate";
import {
  type Effect,
  type Env,
  type Expression,
  FALSE,
  type Formula,
  OPEN,
  type Predicate,
  type Term,
  TRUE,
} from "../../logic/formula";
import { isPlayersDeed } from "../../logic/player";
import { invariantsOf, type Occurrence, restraintsOn, type ScriptBeat } from "../../logic/script";
import type { World } from "../../logic/world";
import { cached, getOrAdd } from "../../structures/cached";
import type { Flow, Stop, Way } from "../flow";
import { timedFactsAt } from "../waits";
import { type FollowedMinds, mindsFollowedIn } from "./followed-minds";
import { Patterns } from "./patterns";
import { canTrap, type Part, shapeOf } from "./shape";

/**
 * What is followed. For "faults", only what can decide whether something fails, and any other condition may go either way.
 * For "arc", all that the arc reads. The rest add what play asks besides, what interactions read, and every other fact.
 */
export type Concern = "faults" | "arc" | "play" | "interactions" | "everything";

/** How an arc treats a number. */
export interface Reckoning {
  /** The fixed numbers that it is compared with. */
  marks: number[];
  /** The fixed amounts by which it is changed. */
  steps: number[];
  /** It is also compared with, or changed by, something that changes. */
  isIrregular: boolean;
}

const patternOf = (terms: Term[], env: Env): number[] => terms.map((term) => (term >= 0 ? term : (env[~term] ?? OPEN)));

export class Uses {
  private readonly reads = new Patterns<number>();
  private readonly writes = new Patterns<{ first: number; last: number; count: number; isAuthored: boolean }>();
  private readonly reckonings = new Patterns<Reckoning>();
  /** The beats and ways whose conditions are not followed. */
  readonly ignored = new Set<Stop | Way>();
  /** The rows at which, or in whose own branches, something bears on a fault. */
  private readonly material = new Set<number>();
  private readonly seen = new Set<string>();
  private readonly rows: number;
  /** Parts are read from the last to the first, so the first note of a cell is its last use. */
  private part: number;
  /** Whose beliefs are followed, and how deep. There are none unless the arc or a reaction asks about some. */
  readonly minds: FollowedMinds | undefined;

  constructor(
    private readonly world: World,
    private readonly flow: Flow,
    readonly concern: Concern,
    /** With "faults": a beat of which it also matters whether it is played, and which of its ways are open. */
    private readonly target?: number,
  ) {
    const { parts, rankOf } = shapeOf(flow);
    this.rows = flow.stops.length;
    this.minds = mindsFollowedIn(flow);
    this.part = parts.length;
    for (const { formula } of invariantsOf(world, { arc: flow.id })) this.formula(formula, []);
    if (concern === "interactions" || concern === "everything")
      for (const { operator } of world.interactions.values()) {
        for (const need of operator.needs) this.formula(need, []);
        for (const effect of operator.effects) this.effect(effect, [], true);
        this.walking();
      }
    while (this.part-- > 0) {
      const part = parts[this.part];
      let idle = part.rows.flatMap((row) => this.stop(row, rankOf[row]));
      // What an effect reads matters only if what it writes does, and the same goes for a condition and what it leads to.
      for (let count = Infinity; idle.length + this.ignored.size < count;) {
        count = idle.length + this.ignored.size;
        idle = idle.filter(([effect, env]) => !this.effect(effect, env, false));
        if (concern === "faults") this.heedConditions(part);
      }
    }
  }

  private bearsOnFaults(steps: ScriptBeat[]): boolean {
    const isLive = ({ operator, cast, inserted }: Occurrence): boolean =>
      inserted ||
      this.minds !== undefined ||
      cast.includes(OPEN) ||
      operator.needs.length > 0 ||
      operator.effects.some(({ predicate, args }) => this.lastPart(predicate, patternOf(args, cast)) >= 0);
    return steps.some(({ events, until }) => until !== undefined || events.length > 1 || events.some(isLive));
  }

  /** Those that decide whether something that matters is played, or whether the story can go on. */
  private heedConditions(part: Part): void {
    const { flow, ignored, material } = this;
    const { waysTo } = shapeOf(flow);
    const heed = (owner: Stop | Way, condition = TRUE): unknown => ignored.delete(owner) && this.formula(condition, []);
    const mayTrap = canTrap(flow, part);
    for (const row of part.rows.toReversed()) {
      const stop = flow.stops[row];
      const mayClose = stop.ways.length > 0 && stop.ways.every(({ when }) => when);
      const ways = stop.ways.filter(
        ({ steps, to }) => this.bearsOnFaults(steps) || (waysTo[to].length === 1 && material.has(to)),
      );
      const bears = row === this.target || this.bearsOnFaults(stop.steps);
      if (bears) heed(stop, stop.when);
      for (const way of mayClose || mayTrap || row === this.target ? stop.ways : ways) heed(way, way.condition);
      if (bears || mayClose || ways.length > 0) material.add(row);
    }
  }

  private get isInPlay(): boolean {
    return this.concern !== "arc" && this.concern !== "faults";
  }

  isTally = (predicate: Predicate): boolean => predicate === this.world.tallies.predicate;

  /** -1 if nothing reads it. With OPEN among the arguments, the last for any cell that they may mean. */
  lastPart(predicate: Predicate, args: number[]): number {
    // Any fact may decide who sees what, or what reacts.
    if ((this.minds ?? this.concern === "everything") && !this.isTally(predicate))
      return shapeOf(this.flow).parts.length;
    return this.reads.matching(predicate, args).reduce((last, part) => Math.max(last, part), -1);
  }

  /** By the author's own cards and ways. */
  isWritten = (predicate: Predicate, args: number[]): boolean =>
    this.writes.matching(predicate, args).some(({ isAuthored }) => isAuthored);

  /** It is written in many places, far apart. */
  isSpread(predicate: Predicate, args: number[]): boolean {
    return this.writes
      .matching(predicate, args)
      .some(({ first, last, count }) => count > 2 && last - first > this.rows / 4);
  }

  reckoningOf(predicate: Predicate, args: number[]): Reckoning {
    const all = this.reckonings.matching(predicate, args);
    return {
      marks: [...new Set(all.flatMap(({ marks }) => marks))].sort((a, b) => a - b),
      steps: [...new Set(all.flatMap(({ steps }) => steps))],
      isIrregular: all.some(({ isIrregular }) => isIrregular),
    };
  }

  /** Answers with its effects whose reading has been put off. */
  private stop(row: number, rank: number): [Effect, Env][] {
    const stop = this.flow.stops[row];
    const { steps, ways } = stop;
    for (const timed of this.world.timedFacts.size > 0 ? timedFactsAt(this.world, stop) : [])
      this.reads.add(
        timed,
        timed.domains.map(() => OPEN),
        this.part,
      );
    if (this.concern !== "faults") for (const { when } of [stop, ...ways]) this.formula(when ?? TRUE, []);
    else
      for (const owner of [...(stop.when ? [stop] : []), ...ways.filter(({ condition }) => condition !== TRUE)])
        this.ignored.add(owner);
    return [...steps, ...ways.flatMap((way) => way.steps)].flatMap((step) => {
      if (step.until) this.formula(step.until, []);
      return step.events.flatMap((event) => this.event(event, step, rank));
    });
  }

  private event(event: Occurrence, { events }: ScriptBeat, rank: number): [Effect, Env][] {
    const { operator, cast } = event;
    for (const need of operator.needs) this.formula(need, cast);
    for (const { when } of restraintsOn(event, { arc: this.flow.id })) this.formula(when, cast);
    if (this.isInPlay && isPlayersDeed(this.world, event)) this.walking();
    return operator.effects.flatMap((effect): [Effect, Env][] => {
      const write = this.writes.add(effect.predicate, patternOf(effect.args, cast), {
        first: rank,
        last: rank,
        count: 0,
        isAuthored: false,
      });
      Object.assign(write, {
        first: Math.min(write.first, rank),
        last: Math.max(write.last, rank),
        count: write.count + 1,
      });
      write.isAuthored ||= !event.inserted;
      // What an event sets decides whether it can share a beat, and in play, whether it is done already.
      const isNeeded = !this.isTally(effect.predicate) && (events.length > 1 || this.isInPlay);
      return this.effect(effect, cast, isNeeded) ? [] : [[effect, cast]];
    });
  }

  /** The player goes to wherever their deed is done. */
  private walking(): void {
    const { builtIn, ways, player = OPEN } = this.world;
    const { location, carrying } = builtIn;
    for (const predicate of [location, carrying]) if (predicate) this.reads.add(predicate, [OPEN, OPEN], this.part);
    if (location) this.formula({ op: "route", who: ~0, to: ~1, location, ways }, [player]);
  }

  /** False if nothing is known to read what it writes. */
  private effect({ predicate, args, when, change }: Effect, env: Env, isNeeded: boolean): boolean {
    const target = patternOf(args, env);
    if (isNeeded) this.reads.add(predicate, target, this.part);
    else if (this.lastPart(predicate, target) < 0) return false;
    if (when) this.formula(when, env);
    if (!change) return true;
    const amount = this.fixedNumber(change.amount, env);
    const reckoning = this.reckoning(predicate, target);
    if (amount === undefined) reckoning.isIrregular = true;
    else if (change.sign === "=") reckoning.marks.push(amount);
    else reckoning.steps.push(change.sign === "+=" ? amount : -amount);
    this.expression(change.amount, env, true);
    return true;
  }

  private reckoning(predicate: Predicate, args: number[]): Reckoning {
    return this.reckonings.add(predicate, args, { marks: [], steps: [], isIrregular: false });
  }

  private fixedNumber(expression: Expression, env: Env): number | undefined {
    const isSettled = (predicate: Predicate, args: number[]): boolean =>
      !predicate.changes && args.every((arg) => arg >= 0);
    const { start } = this.world;
    const value = evaluate(expression, [...env], {
      may: (predicate, args, wanted) => !isSettled(predicate, args) || start.may(predicate, args, wanted),
      read: (predicate, args) => (isSettled(predicate, args) ? start.read(predicate, args) : undefined),
    });
    return typeof value === "number" ? value : undefined;
  }

  private expression(expression: Expression, env: Env, isIrregular: boolean): void {
    if (expression.op === "value") {
      const args = patternOf(expression.args, env);
      this.reads.add(expression.predicate, args, this.part);
      if (isIrregular) this.reckoning(expression.predicate, args).isIrregular = true;
    } else if (expression.op === "if") {
      this.formula(expression.when, env);
      for (const part of [expression.then, expression.otherwise]) this.expression(part, env, isIrregular);
    } else if ("left" in expression)
      for (const part of [expression.left, expression.right]) this.expression(part, env, isIrregular);
  }

  /** Notes a comparison of one value, give or take a fixed amount, with a fixed number. False if it is no such thing. */
  private compared(side: Expression, mark: number | undefined, env: Env): boolean {
    if (mark === undefined) return false;
    if (side.op === "value") return this.reckoning(side.predicate, patternOf(side.args, env)).marks.push(mark) > 0;
    if (side.op !== "+" && side.op !== "-") return false;
    const amount = this.fixedNumber(side.right, env);
    return amount !== undefined && this.compared(side.left, side.op === "+" ? mark - amount : mark + amount, env);
  }

  private isNew(key: string): boolean {
    return this.seen.size < this.seen.add(key).size;
  }

  private formula(formula: Formula, env: Env): void {
    if (formula.op === "atom" || formula.op === "recursion") {
      const { predicate } = formula;
      const args = patternOf(formula.args, env);
      if (!predicate.definition) this.reads.add(predicate, args, this.part);
      else if (predicate.circle) {
        // Its chains may lead through anyone, and be too long to follow.
        for (const { definition = FALSE, domains } of this.isNew(`circle ${predicate.circle[0].index}`)
          ? predicate.circle
          : [])
          this.formula(
            definition,
            domains.map(() => OPEN),
          );
      } else if (this.isNew(`${predicate.index} ${args}`)) this.formula(predicate.definition, args);
    } else if (formula.op === "route") {
      const [who] = patternOf([formula.who], env);
      this.reads.add(formula.location, [who, OPEN], this.part);
      if (this.isNew(`route ${who}`)) for (const { passable } of formula.ways.flat()) this.formula(passable, [who]);
    } else if (formula.op === "compare") {
      const { left, right } = formula;
      const isRegular =
        this.compared(left, this.fixedNumber(right, env), env) ||
        this.compared(right, this.fixedNumber(left, env), env);
      for (const side of [left, right]) this.expression(side, env, !isRegular);
    } else if ("of" in formula) this.formula(formula.of, env);
    else if ("parts" in formula && formula.byPlace)
      for (const who of env) this.reads.add(formula.byPlace, [who, OPEN], this.part);
    else if ("parts" in formula) for (const part of formula.parts) this.formula(part, env);
  }
}

const knownOf = cached<Flow, Map<Concern, Uses>>(() => new Map());

export function usesOf(flow: Flow, concern: Concern, target?: number): Uses {
  if (target !== undefined) return new Uses(flow.world, flow, concern, target);
  return getOrAdd(knownOf(flow), concern, () => new Uses(flow.world, flow, concern));
}
