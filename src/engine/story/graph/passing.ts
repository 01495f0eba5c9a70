/** Takes a set of states through one beat, and along its ways. */
import { isPlanners } from "../../model/arcs";
import type { Flow, Stop, Way } from "../flow";
import { Effects } from "./effects";
import type { Supposition, Visit } from "./route";
import { type Shape, shapeOf } from "./shape";
import { DOUBTFUL, type States, type StateSpace, SUPPOSED } from "./state-space";
import type { Stepper, Stumble, Watcher } from "./stepping";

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

/** Overrules a beat's own condition, if it answers. */
export type Audience = (row: number, met: States) => Pick<Passing, "played" | "skipped"> | undefined;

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

export class Passer {
  private readonly shape: Shape;

  constructor(
    private readonly flow: Flow,
    private readonly space: StateSpace,
    private readonly stepper: Stepper,
    private readonly supposed: Suppositions,
    private readonly audience?: Audience,
  ) {
    this.shape = shapeOf(flow);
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

  /** What is awaited comes about wherever it is awaited. Anything else that is supposed may come about or not. */
  private meeting(arrived: States, row: number, before: Supposition): States | undefined {
    const { awaitedWhen } = before;
    const [changed, kept] = [true, false].map((wanted) =>
      awaitedWhen ? this.stepper.possibly.where(arrived, awaitedWhen, wanted) : arrived,
    );
    return this.space.either(kept, this.supposing(changed, row, before, { row, before }));
  }

  /** Its cards alone, so that it has no ways yet. */
  play(row: number, given: States, watcher?: Watcher, findings: Finding[] = []): Passing {
    const { space, stepper } = this;
    const { steps, when } = this.flow.stops[row];
    const arrived = this.shape.waysTo[row].length > 1 ? space.rejoined(given) : given;
    const host = this.supposed.size > 0 ? hostFrom(this.flow, row) : undefined;
    const before = host && this.supposed.get(host.beat.id);
    const met = before ? (this.meeting(arrived, row, before) ?? arrived) : arrived;
    const ruled = this.audience?.(row, met);
    // Nothing that is followed turns on such a beat, but it is not known to be played.
    if (!ruled && space.cells.uses.ignored.has(this.flow.stops[row]))
      return {
        arrived,
        met,
        played: space.marked(met, DOUBTFUL),
        playedOut: undefined,
        skipped: met,
        passed: met,
        onward: new Map(),
        findings,
      };
    const played = ruled ? ruled.played : when ? stepper.possibly.where(met, when) : met;
    const skipped = ruled ? ruled.skipped : when && stepper.possibly.where(met, when, false);
    const playedOut = stepper.play(played, steps, row, watcher);
    const joined = playedOut === played && !ruled ? met : space.either(playedOut, skipped);
    const passed = joined && when ? space.rejoined(joined) : joined;
    return { arrived, met, played, playedOut, skipped, passed, onward: new Map(), findings };
  }

  /** The way is taken to be open. */
  travel(way: Way, open: States | undefined, watcher?: Watcher): States | undefined {
    const { space, shape } = this;
    const { from, to, steps } = way;
    const after = this.stepper.play(open, steps, Math.max(0, from), watcher);
    if (!after || from < 0) return after;
    return space.expired(space.marked(after, 1, { row: from, way }), shape.partOf[from], shape.partOf[to]);
  }

  leave(way: Way, passed: States | undefined, watcher?: Watcher): States | undefined {
    const { possibly } = this.stepper;
    if (this.space.cells.uses.ignored.has(way))
      return this.travel(way, passed && this.space.marked(passed, DOUBTFUL), watcher);
    const after = this.supposed.size > 0 ? this.supposed.get(keyOf(this.flow, way)) : undefined;
    const due = after?.awaitedWhen ? possibly.where(passed, after.awaitedWhen) : passed;
    const opened =
      after && possibly.where(this.supposing(due, way.from, after, { row: way.from, after }), way.condition);
    return this.travel(way, this.space.either(possibly.where(passed, way.condition), opened), watcher);
  }

  pass(row: number, arrived: States, watching?: Omit<Watcher, "fails">, isFirst = false): Passing {
    const { ways } = this.flow.stops[row];
    const findings: Finding[] = [];
    const fails: Watcher["fails"] = (fault, states) => findings.push({ row, fault, states });
    const watcher = { fails, reads: watching?.reads, writes: watching?.writes };
    const passing = this.play(row, arrived, watcher, findings);
    if (isFirst) this.stepper.checkRules(passing.arrived, watcher);
    for (const way of ways) {
      const onward = this.leave(way, passing.passed, watcher);
      if (onward) passing.onward.set(way, onward);
    }
    const mayClose = ways.length > 0 && ways.every(({ when }) => when);
    const openings = mayClose
      ? ways.flatMap((way) => [way.when, this.supposed.get(keyOf(this.flow, way))?.awaitedWhen])
      : [];
    const closed =
      mayClose &&
      openings.reduce((left, open) => (open ? this.stepper.surely.where(left, open, false) : left), passing.passed);
    if (closed) fails({ type: "closed" }, closed);
    return passing;
  }
}
