/** The states in which the player's deeds are tried before a beat: all of them, or where there are many, one for each way of going wrong. */
import { atomKey } from "../logic/formula";
import type { State } from "../logic/state";
import { LIMITS } from "../model/limits";
import { type Analysis, stateIn } from "../story/analysis";
import { Effects } from "../story/graph/effects";
import { Exploration, withinLimit } from "../story/graph/explore";
import { leadingTo } from "../story/graph/history";
import { ProbedState } from "../story/graph/probe";
import { countOf, type States } from "../story/graph/state-space";
import { possibilitiesIn } from "../story/interactions";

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

/** Undefined if there are too many even so. */
export function statesToTry(analysis: Analysis, row: number, states: States): State[] | undefined {
  analysis.refresh();
  const parts = withinLimit(() =>
    countOf(states) <= LIMITS.statesTried ? analysis.space.singles(states) : telling(analysis, row, states),
  );
  return parts?.map((part) => stateIn(analysis, row, part));
}
