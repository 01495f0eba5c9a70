/** The one analysis of an arc: which routes there are, and what fails on which. */
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import type { Arc } from "../model/project";
import { type Flow, flowOf, rowsAfter } from "./flow";
import { endlessIn } from "./graph/backward";
import { Exploration, type Finding, type Options, withinLimit } from "./graph/explore";
import { routeTo } from "./graph/history";
import type { Route } from "./graph/route";
import type { Part } from "./graph/shape";
import { DOUBTFUL, type States, SUPPOSED } from "./graph/state-space";
import { supposeIn } from "./graph/suppose";
import { canPlayerChange } from "./interactions";
import { stateOn } from "./walk";

/** A supposed beat is reached only if the player or another arc does something. */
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
    if (!options.concern && !options.stopsAtFaults && world === flow.world) known.set(flow, this);
  }

  private endless(part: Part): Finding | undefined {
    const { world, flow, shape } = this;
    if (!part.isLoop || this.undecided.has(part.rows[0])) return undefined;
    const doors = part.rows.flatMap((row) =>
      flow.stops[row].ways.filter(({ to }) => shape.partOf[to] !== shape.partOf[row]),
    );
    if (doors.some(({ condition }) => canPlayerChange(world, condition))) return undefined;
    this.refresh();
    const answer = withinLimit(() => ({ found: endlessIn(this, part) }));
    this.refresh();
    if (!answer) this.doubts.add(part.rows[0]);
    return answer?.found;
  }

  /** Of the states at a beat or on one of its ways. */
  reachOf(row: number, states: States | undefined): Reach {
    if (!states) return this.undecided.has(row) ? "undecided" : "unreached";
    return states.weight >= DOUBTFUL ? "undecided" : states.weight >= SUPPOSED ? "supposed" : "reached";
  }

  /** The shortest route to any of the states, which are at that beat. */
  routeTo(row: number, states: States): Route {
    return routeTo(this.space, states, row);
  }

  /** The whole state in which that route comes to the beat. */
  stateIn(row: number, states: States): State {
    const route = this.routeTo(row, states);
    return stateOn(this.flow, route, route.length - 1);
  }

  /** The rows that come after a fault, of which nothing is sure until that has been mended. */
  afterFaults(): Set<number> {
    const { flow } = this;
    return rowsAfter(
      flow,
      this.faults.flatMap(({ row }) => flow.stops[row].ways.map(({ to }) => to)),
    );
  }
}

/** An analysis of the arc as it is written is kept with its flow. */
export function analysisOf(world: World, flow: Flow, budget?: Options["budget"]): Analysis {
  return known.get(flow) ?? new Analysis(world, flow, { budget });
}

/** It has something to play, and no route of it fails. */
export function isPlayable({ flow, faults, doubts }: Analysis): boolean {
  return (
    flow.problems.length === 0 && flow.stops.some(({ steps }) => steps.length > 0) && faults.length + doubts.size === 0
  );
}

export const canBePlayed = (world: World, id: Id, arc: Arc): boolean =>
  isPlayable(analysisOf(world, flowOf(world, id, arc)));
