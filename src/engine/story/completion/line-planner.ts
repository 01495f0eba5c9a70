/** Finds events for the end of a route that fails. */
import { holds } from "../../logic/evaluate";
import { type Formula, OPEN } from "../../logic/formula";
import type { Budget } from "../../logic/grounding/budget";
import { eventsIn } from "../../logic/script";
import { allOf, not } from "../../logic/simplify";
import type { World } from "../../logic/world";
import { isPlanners } from "../../model/arcs";
import type { Id } from "../../model/ids";
import { hasMotives } from "../../planner/motives/reading-depth";
import { solve, type SolveOptions } from "../../planner/solve";
import type { Solution } from "../../planner/solve-task";
import type { Flow } from "../flow";
import type { Route } from "../graph/route";
import { applySteps } from "../play-through";
import { type Line, lineOf, startsFor } from "./line";

const NEARBY: SolveOptions = { isQuick: true, work: 5e6 };

/** There is no end to how deep reasons can be looked for. This comes to a second or two, and each beat adds as much, up to a point. */
const WORK_FOR_REASONS = 25e6;
const MOST_BEATS_PAID = 7;

const sizeOf = (solution: Solution): number =>
  solution.status === "found" ? solution.plan.length - solution.task.stages.length : Infinity;

export class LinePlanner {
  /** By card: the casts of its open slots that some route cannot do with. */
  readonly unfit = new Map<Id | undefined, Formula[]>();

  constructor(
    private readonly world: World,
    private readonly budget: Budget,
    private readonly effort: SolveOptions,
  ) {}

  solve({ world, script }: Pick<Line, "world" | "script">, options: SolveOptions = {}): Solution {
    const work = hasMotives(world, script)
      ? WORK_FOR_REASONS * (1 + Math.min(MOST_BEATS_PAID, script.beats.length))
      : undefined;
    return solve(world, script, this.budget, { isHurried: this.budget.isBrief, work, ...options, ...this.effort });
  }

  /** With its slots open, but not to the casts that have been found unfit, of which its present ones are now. */
  private recast(kept: Line, open: Line): Line {
    for (const { card, cast, chosen } of eventsIn(kept.script.beats)) {
      const same = chosen.map((slot): Formula => ({ op: "equal", left: ~slot, right: cast[slot] }));
      if (same.length > 0 && !cast.includes(OPEN)) this.unfit.set(card, [...(this.unfit.get(card) ?? []), allOf(same)]);
    }
    const changed = eventsIn(open.script.beats).filter(({ card }) => this.unfit.has(card));
    // With several such cards, it is not known which of them is unfit.
    for (const event of new Set(changed.map(({ card }) => card)).size === 1 ? changed : [])
      event.operator = {
        ...event.operator,
        needs: [...event.operator.needs, ...(this.unfit.get(event.card) ?? []).map(not)],
      };
    return open;
  }

  /** Plans from as near the fault as it can. */
  planFor(flow: Flow, route: Route, at: number): { start: number; line: Line; solution: Solution } {
    const starts = startsFor(flow, route, at);
    const first = starts[starts.length - 1];
    const attempt = (
      start: number,
      line: Line,
      options?: SolveOptions,
    ): { start: number; line: Line; solution: Solution } => ({ start, line, solution: this.solve(line, options) });
    const kept = (start: number): Line => lineOf(this.world, flow, route, start, false);
    let gap = at;
    while (gap > starts[0] && isPlanners(flow.stops[route[gap - 1].row].beat)) gap--;
    // Events just before the fault are preferred to events earlier in its branch, unless it takes more of them.
    const closest = gap > starts[0] ? attempt(starts[0], kept(gap), NEARBY) : undefined;
    if (closest && sizeOf(closest.solution) <= 1) return closest;
    const nearest = (closest ?? starts.length > 1) ? attempt(starts[0], kept(starts[0]), NEARBY) : undefined;
    if (closest && nearest && sizeOf(closest.solution) < sizeOf(nearest.solution) + 1) return closest;
    if (nearest?.solution.status === "found") return nearest;
    const whole = attempt(first, kept(first));
    if (whole.solution.status === "found") {
      for (let back = 1; back < starts.length - 1; back *= 2) {
        const nearer = attempt(starts[back], kept(starts[back]), NEARBY);
        if (nearer.solution.status === "found") return nearer;
      }
      return whole;
    }
    if (!eventsIn(whole.line.script.beats).some(({ chosen, cast }) => chosen.some((slot) => cast[slot] !== OPEN)))
      return whole;
    const open = attempt(first, lineOf(this.world, flow, route, first, true));
    const other =
      open.solution.status === "found"
        ? attempt(first, this.recast(whole.line, lineOf(this.world, flow, route, first, true)))
        : open;
    return other.solution.status === "found" ? other : open;
  }

  /** Whether the route is one that the story has whatever the planner adds, and not one that its events have opened. */
  isInevitable({ world, script, tests }: Line): boolean {
    const state = world.start.copy();
    return script.beats.every((beat, at) => {
      const test = tests.get(beat);
      applySteps(state, [beat]);
      if (!test || holds(test, [], state)) return true;
      const otherwise = [...script.beats.slice(0, at), { events: beat.events, until: not(test) }];
      return this.solve({ world, script: { ...script, beats: otherwise } }, { isProbe: true }).status === "exhausted";
    });
  }
}
