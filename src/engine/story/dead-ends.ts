/** Says why a route gets stuck, and which of its choices are to blame. */
import { describeFormula, listOf } from "../logic/describe";
import { holds } from "../logic/evaluate";
import type { Budget } from "../logic/grounding/budget";
import type { World } from "../logic/world";
import type { Arc } from "../model/project";
import { blameFor, byWayOf, turnsOf } from "./blame";
import type { DeadEnd } from "./completion/completer";
import { explain, explainAtAGlance, type Explanation, NO_BLAME } from "./explain";
import type { Flow, Way } from "./flow";
import type { Route } from "./graph/route";
import { shapeOf } from "./graph/shape";
import type { Stumble } from "./graph/stepping";
import { stateOn } from "./walk";

export const wayName = ({ stops }: Flow, { choice, to }: Way): string => {
  const label = stops.at(to)?.beat.label;
  return choice !== undefined
    ? `“${choice}”`
    : label === undefined
      ? `the way to beat ${to + 1}`
      : `the way to “${label}”`;
};

/** Why each of some ways is closed at the end of a route. */
function whyClosed(world: World, flow: Flow, route: Route, ways: Way[]): string {
  const state = stateOn(flow, route);
  const told = ways.map((way) => {
    const { own } = way;
    if (own && !holds(own, [], state)) return `${wayName(flow, way)} needs this: ${describeFormula(world, own, [])}`;
    const isUsedUp = way.exit?.once && way.when && !holds(way.when, [], state);
    return `${wayName(flow, way)} ${isUsedUp ? "has been used up" : "is taken only when no other way is open"}`;
  });
  return told.length > 4 ? `${told.slice(0, 3).join("; ")}; and so on for ${told.length - 3} more` : told.join("; ");
}

/** What is wrong at a fork, where no card is to blame. */
export function describeImpasse(world: World, flow: Flow, route: Route, fault: Stumble): string {
  const { partOf } = shapeOf(flow);
  const { ways } = flow.stops[route[route.length - 1].row];
  if (fault.type === "closed") return `none of its ways is open: ${whyClosed(world, flow, route, ways)}`;
  const doors = ways.filter(({ from, to }) => partOf[from] !== partOf[to]);
  return `it is in a loop that can never be left${doors.length > 0 ? `: ${whyClosed(world, flow, route, doors)}` : ""}`;
}

/** The faults that an explanation is about, at the last beat of the route that it leaves. */
function faultsIn({ flow, route, finding }: DeadEnd, why: Explanation): [Route, Stumble[]] {
  const at = route.findLastIndex(({ row }) => flow.stops[row].beat.id === why.beat);
  const { steps } = flow.stops[route.at(at)?.row ?? 0];
  const event = steps.at(-1)?.events.find(({ card }) => card === why.cards[0]);
  const needs = event
    ? why.needs.flatMap((i): Stumble[] => (i < 0 ? [] : [{ type: "need", event, need: event.operator.needs[i] }]))
    : [];
  const own: Stumble[] = event ? needs : [{ type: "until", need: steps.at(-1)?.until }];
  return at < 0
    ? [route, finding ? [finding.fault] : []]
    : [[...route.slice(0, at), { ...route[at], way: undefined }], own];
}

/** Beats are numbered as they stand on the `board`. */
export function explainDeadEnd(world: World, deadEnd: DeadEnd, board: Arc, budget: Budget): Explanation {
  const { flow, route, finding, line } = deadEnd;
  const isImpasse = !line || finding?.fault.type === "closed";
  let why: Explanation;
  if (line && !isImpasse)
    why = explainAtAGlance(line.world, line.script, board, budget) ?? explain(line.world, line.script, board, budget);
  else {
    const { id } = flow.stops[finding?.row ?? 0].beat;
    const trouble = finding ? describeImpasse(world, flow, route, finding.fault) : "";
    why = {
      ...NO_BLAME,
      beat: id,
      reason: `The story gets stuck at beat ${board.beats.findIndex((beat) => beat.id === id) + 1}, where ${trouble}.`,
    };
  }
  if (!finding) return why;
  const [failing, faults] = isImpasse ? [route, [finding.fault]] : faultsIn(deadEnd, why);
  const blame = blameFor(flow, failing, faults, why.causes);
  const way = byWayOf(world, flow, failing, blame);
  const choices = (
    blame.turns.length > 0 ? blame.turns : failing.filter((visit) => visit.way?.choice !== undefined).slice(-1)
  ).flatMap(({ row, way: own }) => (own?.exit ? [{ beat: flow.stops[row].beat.id, way: own.id }] : []));
  return { ...why, reason: way ? `${why.reason} That is ${way}.` : why.reason, choices };
}

export function describeClash(world: World, { flow, route }: DeadEnd): string {
  const turns = turnsOf(world, flow, route).slice(-3);
  const which = turns.length > 0 ? `by way of ${listOf(turns)}` : "through it";
  return (
    `The route ${which} has a gap, and no way to fill it was found that suits the other routes too. ` +
    "Add what it needs to its own branch, or fill any open slots."
  );
}
