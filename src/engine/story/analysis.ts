/** The one analysis of an arc: which routes there are, and what fails on which. */
import { lifeHelps } from "../logic/passing-time";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import type { Arc } from "../model/project";
import { type Flow, flowOf, rowsAfter, type Way } from "./flow";
import { endlessIn } from "./graph/backward";
import { Exploration, type Options, withinLimit } from "./graph/explore";
import { routeTo } from "./graph/history";
import type { Finding } from "./graph/passing";
import type { Route } from "./graph/route";
import type { Part } from "./graph/shape";
import { DOUBTFUL, type States, SUPPOSED } from "./graph/state-space";
import { supposeIn } from "./graph/suppose";
import { canPlayerChange } from "./interactions";
import { openingState, stateOn } from "./walk";

/** A supposed beat is reached only if the player or another arc does something, or time passes. */
export type Reach = "reached" | "supposed" | "unreached" | "undecided";

const known = new WeakMap<Flow, Analysis>();

export class Analysis extends Exploration {
  /** In the order of the story, but that loops which cannot be left come last. Some route has each. */
  readonly faults: Finding[];
  /** The rows at which it cannot tell whether something fails. */
  readonly doubts: Set<number>;

  constructor(world: World, flow: Flow, options: Options = {}) {
    super(world, flow, { suppose: supposeIn, ...options });
    this.doubts = new Set(this.undecided);
    const found = [...this.findings, ...this.shape.parts.flatMap((part) => this.endless(part) ?? [])];
    this.faults = found.filter(({ states }) => states.weight < DOUBTFUL);
    const faulty = new Set(this.faults.map(({ row }) => row));
    for (const { row } of found) if (!faulty.has(row)) this.doubts.add(row);
    const isHasty = (options.work ?? options.partWork) !== undefined;
    const isCutShort = (options.endsAtFault === true && found.length > 0) || (isHasty && this.undecided.size > 0);
    if (!options.concern && !options.stopsAtFaults && !isCutShort && world === flow.world) known.set(flow, this);
  }

  private endless(part: Part): Finding | undefined {
    const { world, flow, shape } = this;
    if (!part.isLoop || !part.rows.some((row) => this.passings[row])) return undefined;
    const doors = part.rows.flatMap((row) =>
      flow.stops[row].ways.filter(({ to }) => shape.partOf[to] !== shape.partOf[row]),
    );
    const mayOpen = ({ condition }: Way): boolean => canPlayerChange(world, condition) || lifeHelps(world, condition);
    if (doors.some(mayOpen)) return undefined;
    this.refresh();
    const answer = withinLimit(() => ({ found: endlessIn(this, part) }));
    this.refresh();
    if (!answer) this.doubts.add(part.rows[0]);
    return answer?.found;
  }

  /** The shortest route to any of the states, which are at that beat. */
  routeTo(row: number, states: States): Route {
    return routeTo(this.space, states, row);
  }
}

/** Of the states at a beat or on one of its ways. */
export function reachOf({ undecided }: Analysis, row: number, states: States | undefined): Reach {
  if (!states) return undecided.has(row) ? "undecided" : "unreached";
  return states.weight >= DOUBTFUL ? "undecided" : states.weight >= SUPPOSED ? "supposed" : "reached";
}

/** The whole state in which the shortest route to any of the states comes to their beat. */
export function stateIn(analysis: Analysis, row: number, states: States): State {
  const route = analysis.routeTo(row, states);
  return stateOn(analysis.flow, route, route.length - 1);
}

/** The state in which the shortest route that plays a beat, or else reaches it, comes there. With no route, it is the arc's first. */
export function stateAtBeat(analysis: Analysis, row: number): State {
  const { arrived, played = arrived } = analysis.passings[row] ?? {};
  return played ? stateIn(analysis, row, played) : openingState(analysis.flow);
}

/** The rows that come after a fault, of which nothing is sure until that has been mended. */
export const rowsAfterFaults = ({ flow, faults }: Analysis): Set<number> =>
  rowsAfter(
    flow,
    faults.flatMap(({ row }) => flow.stops[row].ways.map(({ to }) => to)),
  );

/** An analysis of the arc as it is written is kept with its flow. */
export function analysisOf(world: World, flow: Flow): Analysis {
  return known.get(flow) ?? new Analysis(world, flow);
}

/** Most arcs are followed exactly within this much work. */
const BRIEFLY = 2_000_000;

const tried = new WeakMap<Flow, Analysis>();

/**
 * An analysis that is only asked about one beat. Where the exact one is not quick, it follows only what bears on that beat.
 * A route is then one that can be played, and there may be a shorter.
 */
export function analysisAt(world: World, flow: Flow, row: number): Analysis {
  const exact = known.get(flow) ?? tried.get(flow) ?? new Analysis(world, flow, { work: BRIEFLY });
  if (world === flow.world) tried.set(flow, exact);
  if (!exact.undecided.has(row)) return exact;
  const sliced = new Analysis(world, flow, { concern: "faults", target: row, lastPart: exact.shape.partOf[row] });
  const { arrived, played, onward } = sliced.passings[row] ?? {};
  const isSure = [arrived, played, ...(onward?.values() ?? [])].every(
    (states) => reachOf(sliced, row, states) !== "undecided",
  );
  return isSure ? sliced : analysisOf(world, flow);
}

/**
 * An analysis that is only asked what fails. A long conversation may have more states than can be followed, and yet few
 * that bear on that, so where the exact analysis is not quick, it asks first with those alone. `isHopeless` says that the
 * exact one has been found too intricate already.
 */
export function faultsOf(world: World, flow: Flow, budget?: Options["budget"], isHopeless = false): Analysis {
  const options = { budget, endsAtFault: true };
  const exact = isHopeless ? undefined : (known.get(flow) ?? new Analysis(world, flow, { ...options, work: BRIEFLY }));
  if (exact?.undecided.size === 0) return exact;
  const sliced = new Analysis(world, flow, { budget, concern: "faults" });
  if (!exact || known.has(flow) || sliced.faults.length + sliced.doubts.size === 0) return sliced;
  const patient = new Analysis(world, flow, options);
  return patient.undecided.size === 0 ? patient : sliced;
}

/** The same, unless it gave up. Then it is one that follows only what bears on the faults. */
export const withAllFaults = (analysis: Analysis): Analysis =>
  analysis.undecided.size > 0 ? faultsOf(analysis.world, analysis.flow, undefined, true) : analysis;

/** It has something to play, and no route of it fails. */
export function isPlayable({ flow, faults, doubts }: Analysis): boolean {
  return (
    flow.problems.length === 0 && flow.stops.some(({ steps }) => steps.length > 0) && faults.length + doubts.size === 0
  );
}

export const canBePlayed = (world: World, id: Id, arc: Arc): boolean =>
  isPlayable(faultsOf(world, flowOf(world, id, arc)));
