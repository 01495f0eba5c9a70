/** Routines may not break what a running arc relies on. */
import { factsIn, type Literal } from "../logic/formula";
import type { State } from "../logic/state";
import { conditionsIn, factsReadAfter } from "../story/reads";
import { outlookOf, type Situation } from "./judgement";
import type { Trouble } from "./troubles";

/** Only a line's first trouble is found, so a later one comes to light when that is over. */
function hides(first: Trouble, { line, beat, fault }: Trouble): boolean {
  const from = line.findIndex(({ id }) => id === first.beat);
  const to = line.findIndex(({ id }) => id === beat);
  return from >= 0 && (from < to || fault.type === "closed");
}

type Story = Pick<Situation, "playbook" | "state" | "doings"> & { threads: Situation["arcs"] };

/** Whether some changes leave every arc that is under way with no new trouble. */
export function sparesArcs(story: Story, changes: Literal[]): boolean {
  const { threads, playbook, doings } = story;
  return threads.every(({ position }) => {
    const { flow, queue, last } = position;
    const read = [factsIn(conditionsIn(queue)), factsReadAfter(flow, last)];
    if (last < 0 || !changes.some(({ predicate }) => read.some((facts) => facts.has(predicate)))) return true;
    const { state } = story;
    const troublesIn = (facts: State): Trouble[] => outlookOf(playbook.world, position, facts, doings).troubles;
    const troubles = troublesIn(state.copy().apply(changes));
    const old = troubles.length > 0 ? troublesIn(state.copy()) : [];
    return troubles.every((trouble) => old.some((known) => known.key === trouble.key || hides(known, trouble)));
  });
}
