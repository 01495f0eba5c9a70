/** What an arc never comes to by itself may be there for a player who has done something, or for another arc or time to bring about. */
import { changesFor } from "../../logic/changes";
import type { Formula, Literal } from "../../logic/formula";
import { holds } from "../../logic/evaluate";
import { lifeHelps } from "../../logic/passing-time";
import { allOf, not } from "../../logic/simplify";
import type { State } from "../../logic/state";
import { isPlanners } from "../../model/arcs";
import { canPlayerChange, interactionsFor } from "../interactions";
import { waitBefore, waitingFor, waysAwaited } from "../waits";
import { stateOn } from "../walk";
import type { Exploration } from "./explore";
import { routeTo } from "./history";
import { hostFrom, keyOf } from "./passing";
import { ProbedState } from "./probe";
import type { Supposition } from "./route";
import type { Part } from "./shape";
import type { States } from "./state-space";

function stateAt({ flow, space }: Exploration, row: number, states: States, isAfter: boolean): State {
  const route = routeTo(space, states, row);
  return stateOn(flow, route, route.length - Number(!isAfter));
}

function suppositionFor(
  exploration: Exploration,
  row: number,
  states: States,
  condition: Formula,
  isAfter: boolean,
): Supposition | undefined {
  const { world, flow, space } = exploration;
  const isPlayers = canPlayerChange(world, condition);
  if (isPlayers) {
    const state = stateAt(exploration, row, states, isAfter);
    const deeds = interactionsFor(world, condition, state);
    const after = deeds?.reduce((so, { changes }) => so.apply(changes), state.copy());
    if (after) return { changes: after.changesSince(state, world.predicates), condition, isByPlayer: true };
  }
  if (lifeHelps(world, condition)) {
    const state = stateAt(exploration, row, states, isAfter);
    const waiting = waitingFor(world, condition, state);
    if (waiting && holds(condition, [], state.apply(waiting.changes))) return waiting;
  }
  const { uses } = space.cells;
  const isWalk = ({ predicate, args }: Literal): boolean =>
    predicate === world.builtIn.location && args[0] === world.player;
  // An arc that begins later, or again, finds the world as other arcs and its own earlier runs have left it.
  const { repeats, trigger = "" } = flow.arc;
  const isOwn = ({ predicate, args }: Literal): boolean =>
    uses.isTally(predicate) || (trigger.trim() === "" && uses.isWritten(predicate, args));
  const isOutside = (literal: Literal): boolean =>
    isWalk(literal) ||
    (!literal.predicate.fact.fixed &&
      (repeats === true || !isOwn(literal) || (isPlayers && !uses.isTally(literal.predicate))));
  const [[, changes]] = space.cases(states, (probe) => changesFor(world, condition, true, [], new ProbedState(probe)));
  return changes?.length && changes.every(isOutside)
    ? { changes, condition, isByPlayer: isPlayers || changes.every(isWalk) }
    : undefined;
}

/** Supposes what would open each way, and let each beat be played, that no route of this part does. False if there is nothing new. */
export function supposeIn(exploration: Exploration, { rows }: Part): boolean {
  const { world, flow, passings, supposed, stepper } = exploration;
  const known = supposed.size;
  function consider(key: string, row: number, states: States | undefined, condition: Formula, isAfter: boolean): void {
    const found = states && !supposed.has(key) && suppositionFor(exploration, row, states, condition, isAfter);
    if (found) supposed.set(key, found);
  }
  function awaiting(key: string, row: number, states: States | undefined, condition: Formula, isAfter: boolean): void {
    const found =
      states && !supposed.has(key) && waitingFor(world, condition, stateAt(exploration, row, states, isAfter));
    if (!found) return;
    // Other routes may come here without the facts that run out on this one.
    const running = found.changes.flatMap(({ predicate, args, value }): Formula[] =>
      !value && world.timedFacts.has(predicate) ? [{ op: "atom", predicate, args }] : [],
    );
    supposed.set(key, { ...found, awaitedWhen: allOf([not(condition), ...running]) });
  }
  for (const row of rows) {
    const passing = passings[row];
    const host = hostFrom(flow, row);
    const { beat, when } = host ?? {};
    if (!passing) continue;
    const isIgnored = exploration.space.cells.uses.ignored.has(host ?? flow.stops[row]);
    if (beat && when && !isIgnored && !isPlanners(beat) && !stepper.possibly.where(passing.met, when))
      consider(beat.id, row, passing.arrived, when, false);
    const awaited = host && waitBefore(world, host);
    if (awaited) awaiting(host.beat.id, row, stepper.possibly.where(passing.arrived, awaited, false), awaited, false);
    const closed = passing.findings.find(({ fault }) => fault.type === "closed")?.states;
    for (const way of closed ? waysAwaited(world, flow.stops[row]) : [])
      awaiting(keyOf(flow, way), row, closed, way.condition, true);
    for (const way of flow.stops[row].ways)
      if (!passing.onward.has(way)) consider(keyOf(flow, way), row, passing.passed, way.condition, true);
  }
  return supposed.size > known;
}
