/**
 * Fills an arc's gaps. The analysis gives the first fault and the shortest route to it, the planner finds events for the
 * end of that route, and the game in audience.ts decides on which routes those are played. That goes on until no route fails.
 */
import type { Budget } from "../../logic/grounding/budget";
import type { Script } from "../../logic/script";
import type { World } from "../../logic/world";
import { authoredPart, hasPlannerWork, isPlanners, withoutEmptyBeats } from "../../model/arcs";
import type { Id } from "../../model/ids";
import type { Arc, Beat } from "../../model/project";
import type { SolveOptions } from "../../planner/solve";
import type { Method, Solution, Unwilling } from "../../planner/solve-task";
import { Analysis, faultsOf, isPlayable } from "../analysis";
import { withEarlierWork } from "../earlier-work";
import { explainAtAGlance } from "../explain";
import { type Flow, flowOf, hasOneRoute, worldFor } from "../flow";
import { withinLimit } from "../graph/explore";
import type { Finding } from "../graph/passing";
import type { Route, Visit } from "../graph/route";
import { playThrough } from "../play-through";
import { waitBefore } from "../waits";
import { walk } from "../walk";
import { decidedAlong, decidedEverywhere, type Setup } from "./audience";
import { withCandidates } from "./candidates";
import { withoutBars } from "./grounds";
import { isSameStory, NEVER, unfolded } from "./insertions";
import { type Line, startsFor, withSequel } from "./line";
import { LinePlanner } from "./line-planner";
import { onlyScript, storyFrom, unguarded } from "./one-route";
import { refolded } from "./refold";

/** A route that no events can carry through, in the arc as far as it had been completed. */
export interface DeadEnd {
  flow: Flow;
  route: Route;
  /** Absent where the arc has only that route. */
  finding?: Finding;
  /** Absent where the fault is a loop that cannot be left. */
  line?: Pick<Line, "world" | "script">;
}

export type Outcome =
  | { type: "complete"; arc: Arc; method: Method | "route-by-route" }
  | ({ type: "dead-end" } & DeadEnd)
  /** This route can be completed by itself, and no way was found that also suits the others. */
  | ({ type: "clash" } & DeadEnd)
  | { type: "too-intricate"; flow: Flow; row: number }
  | { type: "not-found" }
  /** It could be done if nobody needed a reason. */
  | ({ type: "unwilling"; isProved: boolean } & Unwilling);

/** How often one plan may be offered for one fault. The second time, all the planner's beats are weighed together. */
const MOST_REPEATS = 3;
const MOST_PLANS_A_BEAT = 16;

/** After this many plans, it tries to see to all the other gaps at once. */
const PLANS_BEFORE_SWEEP = 4;

/** Without the planner's beats that are played on no route, or only without those `among` some. */
function withoutIdle(arc: Arc, among?: Set<Id>): Arc {
  const isIdle = (beat: Beat): boolean => beat.when === NEVER && isPlanners(beat) && (among?.has(beat.id) ?? true);
  return arc.beats.some(isIdle)
    ? { ...arc, beats: withoutEmptyBeats(arc.beats.map((beat) => (isIdle(beat) ? { ...beat, cards: [] } : beat))) }
    : arc;
}

function unwillingIn(solution: Solution, isInevitable = (): boolean => true): Outcome | undefined {
  if (solution.status === "found" || !solution.unwilling) return undefined;
  return { type: "unwilling", isProved: solution.status === "exhausted" && isInevitable(), ...solution.unwilling };
}

/** The same line in an arc that has more of the planner's beats. */
function retraced(flow: Flow, old: Flow, route: Route, start: number): Visit[] {
  const rowOf = (row: number): number => flow.arc.beats.findIndex(({ id }) => id === old.stops[row].beat.id);
  const earlier = route.at(start > 0 ? start - 1 : route.length);
  const own = route.slice(start).filter(({ row }) => !isPlanners(old.stops[row].beat));
  const line: Visit[] = [];
  let row = earlier ? flow.stops[rowOf(earlier.row)].ways.find(({ id }) => id === earlier.way?.id)?.to : 0;
  while (row !== undefined && row < flow.stops.length) {
    const { beat, ways } = flow.stops[row];
    const wanted = isPlanners(beat) ? ways[0] : own.shift()?.way;
    const way = wanted && ways.find(({ id }) => id === wanted.id);
    line.push({ row, way });
    row = way?.to;
  }
  return line;
}

export class Completer {
  /** Some of the planner's beats may have made others needless. */
  private isTangled = false;
  /** The arc has too many states to follow any but those that bear on its faults. */
  private isSliced = false;
  private readonly offered = new Map<string, number>();
  private readonly planner: LinePlanner;

  constructor(
    private readonly world: World,
    private readonly id: Id,
    private readonly budget: Budget,
    effort: SolveOptions = {},
  ) {
    this.planner = new LinePlanner(world, budget, effort);
  }

  private analyse(arc: Arc): Analysis {
    const flow = flowOf(this.world, this.id, arc);
    if (flow.problems.length > 0) throw new Error(`The planner wrote what cannot be read. ${flow.problems[0].message}`);
    const analysis = faultsOf(this.world, flow, this.budget, this.isSliced);
    this.isSliced ||= analysis.faults.length > 0 && analysis.space.cells.uses.concern === "faults";
    return analysis;
  }

  private setupFor({ supposed, space }: Analysis): Setup {
    return { world: this.world, id: this.id, budget: this.budget, supposed, concern: space.cells.uses.concern };
  }

  /** What the planner added before stays for as long as it works and is needed. */
  private oneRoute(given: Arc, flow: Flow): Outcome {
    const { id, budget } = this;
    const arc = unguarded(given);
    const world = worldFor(this.world, id, flow.arc);
    const line = { world, script: onlyScript(flow) };
    const deadEnd: Outcome = { type: "dead-end", flow, route: [], line };
    if (explainAtAGlance(world, line.script, given, budget)) return deadEnd;
    const board = flowOf(this.world, id, arc);
    const script: Script =
      (board.problems.length === 0 && withEarlierWork(world, onlyScript(board), budget)) || line.script;
    const solution = this.planner.solve({ world, script });
    if (solution.status !== "found")
      return unwillingIn(solution) ?? (solution.status === "exhausted" ? deadEnd : { type: "not-found" });
    return { type: "complete", arc: storyFrom(world, arc, script, solution, budget), method: solution.method };
  }

  /** In a loop, the shortest route to one fault may pass another. */
  private upToFirstFault(analysis: Analysis, finding: Finding): { route: Route; finding: Finding } {
    const { flow, shape, faults } = analysis;
    const route = analysis.routeTo(finding.row, finding.states);
    let at = 0;
    for (const { visit, stop, state, isOn } of shape.parts[shape.partOf[finding.row]].isLoop ? walk(flow, route) : []) {
      const own = isOn ? faults.find(({ row }) => row === visit.row) : undefined;
      if (own && at < route.length - 1 && playThrough(this.world, this.id, stop.steps, state).fault)
        return { route: [...route.slice(0, at), { row: visit.row, before: visit.before }], finding: own };
      at++;
    }
    return { route, finding };
  }

  /** Answers with the arc once one fault has been seen to, or with nothing if that is too intricate. */
  private mend(analysis: Analysis, first: Finding): Arc | Outcome | undefined {
    const { flow } = analysis;
    const { route: failing, finding } = this.upToFirstFault(analysis, first);
    if (finding.fault.type === "endless") return { type: "dead-end", flow, route: failing, finding };
    const route = withSequel(flow, failing);
    const { start, line, solution } = this.planner.planFor(flow, route, failing.length - 1);
    const stuck = { flow, route, finding, line };
    const unwilling = unwillingIn(solution, () => this.planner.isInevitable(line));
    if (unwilling ?? solution.status === "gave-up") return unwilling ?? { type: "not-found" };
    if (solution.status !== "found") return { type: this.planner.isInevitable(line) ? "dead-end" : "clash", ...stuck };
    const { arc, added, signature } = withCandidates(analysis, { route, start, finding }, line, solution, this.budget);
    const beat = flow.stops[route[route.length - 1].row].beat.id;
    const repeats = (this.offered.get(beat + signature) ?? 0) + 1;
    this.offered.set(beat + signature, repeats);
    if (repeats > MOST_REPEATS) return { type: "clash", ...stuck };
    const { partOf } = analysis.shape;
    this.isTangled ||=
      flow.stops.some((stop, row) => isPlanners(stop.beat) && partOf[row] >= partOf[route[start].row]) ||
      analysis.shape.parts[partOf[finding.row]].isLoop;
    const setup = this.setupFor(analysis);
    const offering = flowOf(this.world, this.id, arc);
    const mended = decidedAlong(setup, offering, retraced(offering, flow, route, start));
    const decided = mended && repeats > 1 ? (decidedEverywhere(setup, mended, beat) ?? mended) : mended;
    return decided && withoutIdle(decided, added);
  }

  /** Plans for each gap in its own branch, and plays one game for all. Nothing unless that leaves no fault. */
  private swept(first: Analysis): Arc | undefined {
    const { flow, shape } = first;
    const analysis = new Analysis(this.world, flow, { budget: this.budget, concern: first.space.cells.uses.concern });
    let { arc } = flow;
    let planned: Route = [];
    for (const finding of analysis.faults) {
      if (shape.parts[shape.partOf[finding.row]].isLoop || finding.fault.type === "open") return undefined;
      if (planned.some(({ row }) => row === finding.row)) continue;
      const failing = analysis.routeTo(finding.row, finding.states);
      const route = withSequel(flow, failing);
      const { start, line, solution } = this.planner.planFor(flow, route, failing.length - 1);
      if (solution.status !== "found" || start !== startsFor(flow, route, failing.length - 1)[0]) return undefined;
      ({ arc } = withCandidates(analysis, { route, start, finding }, line, solution, this.budget, arc));
      // Beyond a join, other routes may lack other things.
      const join = route.findIndex(({ row }, at) => at >= failing.length && shape.waysTo[row].length > 1);
      planned = route.slice(start, join < 0 ? undefined : join);
    }
    const decided = decidedEverywhere(this.setupFor(analysis), arc);
    return decided && isPlayable(this.analyse(decided)) ? decided : undefined;
  }

  /** Leaves each of the planner's events only on the routes that need it, and packs them. A step that would not be sound is left out. */
  private tidied(sound: Analysis): Arc {
    let analysis = sound;
    const take = (arc: Arc | undefined): void => {
      const next = arc && this.analyse(withoutIdle(arc));
      if (next && next.faults.length + next.doubts.size === 0) analysis = next;
    };
    const thrifty = (arc: Arc): Arc | undefined => decidedEverywhere(this.setupFor(analysis), arc);
    if (sound.flow.arc.beats.some(({ when }) => when === NEVER)) take(sound.flow.arc);
    if (!analysis.flow.arc.beats.some(isPlanners)) return analysis.flow.arc;
    this.budget.begin("Arranging the beats");
    if (this.isTangled) take(thrifty(analysis.flow.arc));
    const packed = withinLimit(() => refolded(analysis, this.budget));
    if (packed === analysis.flow.arc) return packed;
    take(packed?.beats.some((beat) => beat.when && isPlanners(beat)) ? thrifty(packed) : packed);
    return analysis.flow.arc;
  }

  /** The pieces of a beat share its condition, which one of them may make false for the rest. That is no gap to plan for. */
  private takenApart(start: Arc): Arc {
    const arc = unfolded(start);
    const whole = new Set(start.beats.map(({ id }) => id));
    if (arc.beats.every(({ id, when }) => when === undefined || whole.has(id))) return arc;
    const analysis = this.analyse(arc);
    const decided = analysis.faults.length > 0 ? decidedEverywhere(this.setupFor(analysis), arc) : undefined;
    return decided && isPlayable(this.analyse(decided)) ? decided : arc;
  }

  private allRoutes(start: Arc): Outcome {
    let arc = hasPlannerWork(start) ? this.takenApart(start) : start;
    this.isTangled = arc !== start;
    for (let plans = 0; ;) {
      this.budget.begin("Following every route");
      const analysis = this.analyse(arc);
      const [fault] = analysis.faults;
      const [doubt] = analysis.doubts;
      if (!fault && doubt !== undefined) return { type: "too-intricate", flow: analysis.flow, row: doubt };
      if (!fault)
        return {
          type: "complete",
          arc: this.world.wants.size > 0 ? withoutBars(this.tidied(analysis)) : this.tidied(analysis),
          method: "route-by-route",
        };
      const hasTurns = this.offered.size < MOST_PLANS_A_BEAT * start.beats.length;
      const swept = plans++ === PLANS_BEFORE_SWEEP ? withinLimit(() => this.swept(analysis)) : undefined;
      const mended = swept ?? (hasTurns ? withinLimit(() => this.mend(analysis, fault)) : undefined);
      if (!mended) return { type: "too-intricate", flow: analysis.flow, row: fault.row };
      if ("type" in mended) return mended;
      arc = mended;
    }
  }

  run(arc: Arc): Outcome {
    const authored = authoredPart(arc);
    const flow = flowOf(this.world, this.id, authored);
    if (
      hasOneRoute(flow) &&
      !flow.stops.some((stop) => waitBefore(this.world, stop)) &&
      [flow.opening, ...flow.stops.flatMap(({ ways }) => ways)].every(({ steps }) => steps.length === 0)
    )
      return this.oneRoute(arc, flow);
    // Following the routes shows that earlier work still fits the facts, and not that anyone still has a reason for it.
    const mayKeep = this.world.wants.size === 0 && hasPlannerWork(arc);
    const kept = mayKeep && flowOf(this.world, this.id, arc).problems.length === 0 ? this.allRoutes(arc) : undefined;
    this.offered.clear();
    this.planner.unfit.clear();
    const outcome = kept?.type === "complete" ? kept : this.allRoutes(authored);
    return outcome.type === "complete" && isSameStory(outcome.arc, arc) ? { ...outcome, arc } : outcome;
  }
}
