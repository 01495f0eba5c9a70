/** Turns the planner's answer for one line into beats that are on offer in the arc. */
import type { Budget } from "../../logic/grounding/budget";
import type { ScriptBeat } from "../../logic/script";
import type { State } from "../../logic/state";
import { isPlanners } from "../../model/arcs";
import type { Id } from "../../model/ids";
import type { Arc, Beat, Card } from "../../model/project";
import type { Found } from "../../planner/solve-task";
import { playBeat } from "../../planner/validate";
import type { Analysis } from "../analysis";
import { cardFor, chosenIn } from "../completed-arc";
import { byWay, failingAt } from "../graph/backward";
import type { Finding } from "../graph/passing";
import type { Route } from "../graph/route";
import { pack } from "../pack";
import { barWithoutGrounds } from "./grounds";
import { apart, idsFor, NEVER, withInsertions } from "./insertions";
import type { Line } from "./line";

interface Step extends ScriptBeat {
  isAuthored: boolean;
}

/** Puts off each inserted event past the author's beats for as long as that changes nothing, so that fewer routes pass it. */
function postponed({ world, script }: Line, steps: Step[], budget: Budget): Step[] {
  function play(state: State | undefined, ...beats: Step[]): State | undefined {
    budget.spend(1000);
    return beats.reduce((so, beat) => {
      const played = so && playBeat(world, script, beat, so);
      return played?.fault ? undefined : played?.state;
    }, state);
  }
  const first = steps.findIndex(({ isAuthored }) => !isAuthored);
  const states: (State | undefined)[] = [world.start];
  for (const step of first < 0 ? [] : steps) states.push(play(states.at(-1), step));
  for (let from = steps.length - 1; from >= first && first >= 0; from--)
    for (let at = from; !steps[at].isAuthored && steps[at + 1]?.isAuthored; at++) {
      const between = play(states[at], steps[at + 1]);
      const end = play(between, steps[at]);
      const expected = states[at + 2];
      if (!end || !expected || end.changesSince(expected, world.predicates).length > 0) break;
      steps.splice(at, 2, steps[at + 1], steps[at]);
      states[at + 1] = between;
    }
  return steps;
}

/**
 * Where only one of the branches that have just joined has the fault: the beat at its end, and whether what it needs goes
 * after that beat or before it. `anchor` is the first beat with anything in it after the join.
 */
function branchEnd(
  analysis: Analysis,
  route: Route,
  start: number,
  finding: Finding,
  anchor: Id,
): { id: Id; isAfter: boolean } | undefined {
  const { flow, shape, passings, space } = analysis;
  const last = route.findLastIndex(({ row }) => row === finding.row);
  let join = route.findLastIndex(({ row }, at) => at <= last && flow.stops[row].beat.id === anchor);
  const isBare = (at: number): boolean =>
    flow.stops[route[at].row].steps.length === 0 && route[at].way?.steps.length === 0;
  while (join > start && shape.waysTo[route[join].row].length === 1 && isBare(join - 1)) join--;
  if (join <= start || shape.waysTo[route[join].row].length === 1 || !passings[finding.row]) return undefined;
  const { row, way } = route[join - 1];
  const { beat } = flow.stops[row];
  const isJump = way?.exit !== undefined && isBare(join - 1) && shape.waysTo[row].every(({ exit }) => !exit);
  if (!isJump && (way?.to !== row + 1 || beat.exits || beat.calls || beat.returns)) return undefined;
  let failing = failingAt(analysis, finding);
  for (const visit of route.slice(join, last).reverse()) {
    const passing = passings[visit.row];
    failing = passing && visit.way && byWay(analysis, passing, visit.way, failing);
  }
  const others = shape.waysTo[route[join].row].filter((other) => other !== way);
  return others.some((other) => space.both(passings[other.from]?.onward.get(other), failing))
    ? undefined
    : { id: beat.id, isAfter: !isJump };
}

/** With the slots filled, and the inserted events as beats that are not yet played. `signature` is the same for the same plan. */
export function withCandidates(
  analysis: Analysis,
  { route, start, finding }: { route: Route; start: number; finding: Finding },
  line: Line,
  found: Found,
  budget: Budget,
  arc = analysis.flow.arc,
): { arc: Arc; added: Set<Id>; signature: string } {
  const { world, script, anchors } = line;
  const ids = idsFor(arc);
  const steps = pack(world, script, found, budget).flatMap(({ moves, ...row }): Step[] => [
    ...[...moves, ...(row.isAuthored ? [] : row.events)].map((event) => ({ events: [event], isAuthored: false })),
    ...(row.isAuthored ? [row] : []),
  ]);
  barWithoutGrounds(world, steps);
  const before = new Map<Id, Beat[]>();
  const chosen = new Map<Id | undefined, Card["chosen"]>();
  let passed = 0;
  for (const { events, isAuthored } of postponed(line, steps, budget)) {
    const anchor = anchors[passed];
    if (isAuthored) passed++;
    for (const event of events)
      if (isAuthored) chosen.set(event.card, chosen.get(event.card) ?? chosenIn(world, event));
      else if (anchor !== undefined)
        before.set(anchor, [...(before.get(anchor) ?? []), ...apart([cardFor(world, event, ids.card())], ids, NEVER)]);
  }
  const signature = JSON.stringify([
    ...[...before].map(([id, beats]) => [id, beats.map(({ cards: [{ event, cast, times }] }) => [event, cast, times])]),
    ...chosen,
  ]);
  const added = new Set([...before.values()].flat().map(({ id }) => id));
  const after = new Map<Id, Beat[]>();
  for (const [anchor, beats] of [...before].slice(0, 1)) {
    const end = branchEnd(analysis, route, start, finding, anchor);
    if (end) before.delete(anchor);
    if (end) (end.isAfter ? after : before).set(end.id, beats);
  }
  const recast = (card: Card): Card => (chosen.get(card.id) ? { ...card, chosen: chosen.get(card.id) } : card);
  const beats = arc.beats.map((beat) =>
    isPlanners(beat) || beat.cards.every((card) => recast(card) === card)
      ? beat
      : { ...beat, cards: beat.cards.map(recast) },
  );
  return { arc: withInsertions({ ...arc, beats }, before, after), added, signature };
}
