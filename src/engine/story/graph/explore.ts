/**
 * Follows every route of an arc at once. The parts of the arc are taken in order, and a loop is run until it brings no new
 * state. Whatever asks about an arc's routes, on the board, in a check, in Complete or in play, asks this.
 */
import type { Budget } from "../../logic/grounding/budget";
import type { State } from "../../logic/state";
import type { World } from "../../logic/world";
import { isPlanners } from "../../model/arcs";
import { LIMITS } from "../../model/limits";
import { type Flow, rowsAfter, type Stop, type Way } from "../flow";
import { Agenda, isHub } from "./agenda";
import { Cells } from "./cells";
import { Effects } from "./effects";
import type { Supposition, Visit } from "./route";
import { type Part, type Shape, shapeOf } from "./shape";
import { type States, StateSpace, SUPPOSED } from "./state-space";
import { type Manner, Stepper, type Stumble, type Watcher } from "./stepping";
import { type Concern, usesOf } from "./uses";

export interface Finding {
  row: number;
  fault: Stumble;
  states: States;
}

/** What comes of one beat. Each set was made from `arrived`. */
export interface Passing {
  arrived: States;
  /** Those, and what is supposed for the beat's sake. */
  met: States;
  /** Those in which its cards are played, before and after that, and those in which they are not. */
  played?: States;
  playedOut?: States;
  skipped?: States;
  passed?: States;
  /** As they come to the next beat. A way that is never taken has none. */
  onward: Map<Way, States>;
  findings: Finding[];
}

/** By a beat's id for its condition, and with a way's id after it for that way's. */
export type Suppositions = Map<string, Supposition>;

export interface Options extends Manner {
  concern?: Concern;
  budget?: Budget;
  /** In place of the arc's opening: ways, or beats, and the states that come by them. */
  start?: State;
  from?: (Way | number)[];
  states?: States;
  space?: StateSpace;
  /** The last part of the arc that is wanted. */
  lastPart?: number;
  supposed?: Suppositions;
  /** Is asked about each part, until it adds no more to `supposed`. */
  suppose?: (exploration: Exploration, part: Part) => boolean;
  /** Overrules a beat's own condition. */
  audience?: (row: number, met: States, exploration: Exploration) => Pick<Passing, "played" | "skipped"> | undefined;
  watch?: (row: number, space: StateSpace) => Omit<Watcher, "fails">;
  /** The most work, before it gives up. */
  work?: number;
}

export const keyOf = ({ stops }: Flow, { from, id }: Way): string => `${stops[from].beat.id} ${id}`;

/**
 * The author's beat that a row leads up to, if the row is where that begins. What is supposed for a beat's sake is supposed
 * there, so that the planner's beats before it can tell whether it will be played.
 */
export function hostFrom(flow: Flow, row: number): Stop | undefined {
  const { stops } = flow;
  if (row > 0 && isPlanners(stops[row - 1].beat) && shapeOf(flow).waysTo[row].length === 1) return undefined;
  let host = row;
  while (host < stops.length - 1 && isPlanners(stops[host].beat)) host++;
  return stops[host];
}

/** Ends the work from however deep. */
class TooIntricate extends Error {}

/** Does some work on a state space, or answers undefined if that takes more than its limit. */
export function withinLimit<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooIntricate) return undefined;
    throw error;
  }
}

export class Exploration {
  readonly space: StateSpace;
  readonly stepper: Stepper;
  readonly shape: Shape;
  /** By row. A beat that no route reaches has none. */
  readonly passings: (Passing | undefined)[] = [];
  readonly supposed: Suppositions;
  /** The rows at and after a part that was too intricate. */
  undecided = new Set<number>();
  private readonly inflow: States[][] = [];
  private work = 0;
  /** Whoever asks questions of it later has a budget of their own. */
  private budget?: Budget;

  constructor(
    readonly world: World,
    readonly flow: Flow,
    private readonly options: Options = {},
  ) {
    const { start = flow.entry, concern = "arc", budget, work = LIMITS.analysis } = options;
    this.shape = shapeOf(flow);
    this.supposed = options.supposed ?? new Map();
    this.space =
      options.space ??
      new StateSpace(new Cells(start, usesOf(flow, concern)), (spent) => {
        this.budget?.spend(spent);
        if ((this.work += spent) > work) throw new TooIntricate();
      });
    this.stepper = new Stepper(world, flow, this.space, options);
    this.budget = budget;
    this.run();
    this.budget = options.space || options.audience ? budget : undefined;
  }

  /** In the order of the story. */
  get findings(): Finding[] {
    return this.shape.parts.flatMap(({ rows }) => rows.flatMap((row) => this.passings[row]?.findings ?? []));
  }

  /** Each question that is put to it afterwards may take as much work again. */
  refresh(): void {
    this.work = 0;
  }

  private run(): void {
    const { flow, shape, options, space, inflow } = this;
    const { from = [flow.opening], states = space.start(), lastPart = Infinity } = options;
    for (const each of from) {
      const arrived = typeof each === "number" ? states : this.travel(each, states);
      if (arrived) (inflow[typeof each === "number" ? each : each.to] ??= []).push(arrived);
    }
    for (const [number, part] of shape.parts.entries()) {
      if (number > lastPart) break;
      if (!part.rows.some((row) => inflow[row]) || withinLimit(() => this.cover(part))) continue;
      const waiting = shape.parts.slice(number).flatMap(({ rows }) => rows.filter((row) => inflow[row]));
      this.undecided = rowsAfter(flow, waiting);
      for (const row of part.rows) this.passings[row] = undefined;
      break;
    }
    this.refresh();
  }

  private cover(part: Part): true {
    const { shape, passings, inflow } = this;
    do {
      const arrivals = new Map(part.rows.map((row) => [row, this.space.union(inflow[row] ?? [])]));
      if (part.isLoop) this.settle(part, arrivals);
      for (const row of part.rows) {
        const arrived = arrivals.get(row);
        passings[row] = arrived && this.pass(row, arrived);
        for (const [{ to }, states] of passings[row]?.onward ?? [])
          if (arrivals.has(to) && !this.isAnchor(to)) arrivals.set(to, states);
      }
    } while (this.options.suppose?.(this, part));
    for (const row of part.rows)
      for (const [{ to }, states] of passings[row]?.onward ?? [])
        if (shape.partOf[to] !== shape.partOf[row]) (inflow[to] ??= []).push(states);
    return true;
  }

  /** Every way round a loop goes through one of these, so only they need keep all the states that have come by. */
  private isAnchor(row: number): boolean {
    return row === 0 || this.shape.waysTo[row].length > 1 || this.inflow[row] !== undefined;
  }

  /** Leaves in `arrivals` all that ever reaches each of the loop's anchors. */
  private settle({ rows }: Part, arrivals: Map<number, States | undefined>): void {
    const { space, shape, flow } = this;
    const inner = new Map(rows.map((row) => [row, flow.stops[row].ways.filter(({ to }) => arrivals.has(to))]));
    const fresh = new Map(arrivals);
    const unsent = new Map<Way, States | undefined>();
    const atHubs = new Map<number, States | undefined>();
    const sent = new Map<Way, States | undefined>();
    const agenda = new Agenda();
    for (const row of rows) if (arrivals.get(row)) agenda.add(shape.rankOf[row], inner.get(row) ?? []);
    for (let way = agenda.next(); way; way = agenda.next()) {
      const { from, to } = way;
      const ways = inner.get(from) ?? [];
      const arrived = fresh.get(from);
      const passed = arrived && this.play(from, arrived).passed;
      fresh.delete(from);
      if (isHub(ways)) {
        atHubs.set(from, space.union([atHubs.get(from), passed]));
        unsent.set(way, space.news(atHubs.get(from), sent.get(way)));
        sent.set(way, atHubs.get(from));
      } else for (const each of ways) unsent.set(each, space.union([unsent.get(each), passed]));
      const onward = this.leave(way, unsent.get(way));
      const news = this.isAnchor(to) ? space.news(onward, arrivals.get(to)) : onward;
      unsent.delete(way);
      if (!news) continue;
      if (this.isAnchor(to)) arrivals.set(to, space.union([arrivals.get(to), news]));
      fresh.set(to, space.union([fresh.get(to), news]));
      agenda.add(shape.rankOf[to], inner.get(to) ?? []);
    }
  }

  /** The states as they would be after what is supposed. */
  private supposing(
    states: States | undefined,
    row: number,
    supposition: Supposition | undefined,
    mark: Visit,
  ): States | undefined {
    if (!states || !supposition) return undefined;
    const { space, shape } = this;
    const effects = new Effects(space);
    const marked = space.marked(states, SUPPOSED, mark);
    const cases = [...space.cases(marked, (probe) => effects.writesOf(supposition.changes, probe))];
    return space.union(cases.map(([part, writes]) => effects.written(part, writes, shape.partOf[row], false)));
  }

  private play(row: number, given: States, watcher?: Watcher): Omit<Passing, "onward" | "findings"> {
    const { space, stepper } = this;
    const { steps, when } = this.flow.stops[row];
    const arrived = this.shape.waysTo[row].length > 1 ? space.rejoined(given) : given;
    const host = this.supposed.size > 0 ? hostFrom(this.flow, row) : undefined;
    const before = host && this.supposed.get(host.beat.id);
    const met = space.union([arrived, this.supposing(arrived, row, before, { row, before })]) ?? arrived;
    const { played, skipped } = this.options.audience?.(row, met, this) ?? {
      played: when ? stepper.possibly.where(met, when) : met,
      skipped: when && stepper.possibly.where(met, when, false),
    };
    const playedOut = stepper.play(played, steps, row, watcher);
    const passed = space.union([playedOut, skipped]);
    return { arrived, met, played, playedOut, skipped, passed: passed && when ? space.rejoined(passed) : passed };
  }

  private travel(way: Way, open: States | undefined, watcher?: Watcher): States | undefined {
    const { space, shape } = this;
    const { from, to, steps } = way;
    const after = this.stepper.play(open, steps, Math.max(0, from), watcher);
    if (!after || from < 0) return after;
    return space.expired(space.marked(after, 1, { row: from, way }), shape.partOf[from], shape.partOf[to]);
  }

  private leave(way: Way, passed: States | undefined, watcher?: Watcher): States | undefined {
    const after = this.supposed.size > 0 ? this.supposed.get(keyOf(this.flow, way)) : undefined;
    const open = this.stepper.possibly.where(passed, way.condition);
    const opened = this.stepper.possibly.where(
      this.supposing(passed, way.from, after, { row: way.from, after }),
      way.condition,
    );
    return this.travel(way, this.space.union([open, opened]), watcher);
  }

  private pass(row: number, arrived: States): Passing {
    const { ways } = this.flow.stops[row];
    const findings: Finding[] = [];
    const watcher: Watcher = {
      ...this.options.watch?.(row, this.space),
      fails: (fault, states) => findings.push({ row, fault, states }),
    };
    if (row === 0 && !this.options.from) this.stepper.checkRules(arrived, watcher);
    const passing = { ...this.play(row, arrived, watcher), onward: new Map<Way, States>(), findings };
    for (const way of ways) {
      const onward = this.leave(way, passing.passed, watcher);
      if (onward) passing.onward.set(way, onward);
    }
    const mayClose = ways.length > 0 && ways.every(({ when }) => when);
    const closed =
      mayClose && ways.reduce((left, { when }) => when && this.stepper.surely.where(left, when, false), passing.passed);
    if (closed) watcher.fails({ type: "closed" }, closed);
    return passing;
  }
}
