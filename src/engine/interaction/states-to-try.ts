/** The states in which the player's deeds are tried at a beat: all of them, or where there are many, one for each way of going wrong. */
import { atomKey } from "../logic/formula";
import type { State } from "../logic/state";
import { LIMITS } from "../model/limits";
import { type Analysis, stateIn } from "../story/analysis";
import { Effects } from "../story/graph/effects";
import { Exploration, withinLimit } from "../story/graph/explore";
import { leadingTo } from "../story/graph/history";
import { hostFrom } from "../story/graph/passing";
import { ProbedState } from "../story/graph/probe";
import { countOf, type States } from "../story/graph/state-space";
import { possibilitiesIn } from "../story/interactions";
import { applySteps } from "../story/play-through";
import { waitBefore, waysAwaited } from "../story/waits";
import { opening, type Position, positionAt } from "./troubles";

/** For each set of deeds that can be done: a state in which they can, and one for each fault that follows from each. */
function telling(analysis: Analysis, row: number, states: States): States[] | undefined {
  const { world, flow, space, shape } = analysis;
  const effects = new Effects(space);
  const found: States[] = [];
  for (const [part, deeds, probe] of space.cases(states, (each) => possibilitiesIn(world, new ProbedState(each)))) {
    if (found.push(part) > LIMITS.statesTried) return undefined;
    for (const { changes } of deeds) {
      const after = effects.written(part, effects.writesOf(changes, probe), shape.partOf[row], false);
      const doings = new Set(changes.map(atomKey));
      const onward =
        after === part
          ? undefined
          : new Exploration(world, flow, { space, states: after, from: [row], doings, stopsAtFaults: true });
      if (onward?.undecided.size) return undefined;
      for (const finding of onward?.findings ?? [])
        found.push(leadingTo(space, part, [[finding.states, finding.states]]) ?? part);
    }
  }
  return found;
}

function statesToTry(analysis: Analysis, row: number, states: States): State[] | undefined {
  analysis.refresh();
  const parts = withinLimit(() =>
    countOf(states) <= LIMITS.statesTried ? analysis.space.singles(states) : telling(analysis, row, states),
  );
  return parts?.map((part) => stateIn(analysis, row, part));
}

export interface Moment {
  state: State;
  position: Position;
  /** The beat's cards are over, and it waits for one of its ways to open. */
  isAtFork?: boolean;
}

/** Just before a beat's cards, and while it waits, before them or after. Undefined if there are too many states even so. */
export function momentsAt(analysis: Analysis, row: number): Moment[] | undefined {
  const { world, flow, passings } = analysis;
  const { played, arrived } = passings[row] ?? {};
  if (!played) return [];
  const stop = flow.stops[row];
  const waits = arrived && arrived !== played && waitBefore(world, hostFrom(flow, row) ?? stop);
  const ready = statesToTry(analysis, row, played);
  const waiting = waits ? statesToTry(analysis, row, arrived) : [];
  if (!ready || !waiting) return undefined;
  const isForkAwaited = stop.steps.some(({ events }) => events.length > 0) && waysAwaited(world, stop).length > 0;
  return [
    ...[...waiting, ...ready].map((state) => ({ state, position: positionAt(flow, row, state) })),
    ...(isForkAwaited ? ready : []).map((state) => ({
      state: applySteps(state.copy(), stop.steps),
      position: { flow, queue: opening(stop), last: row },
      isAtFork: true,
    })),
  ];
}
