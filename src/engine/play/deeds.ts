/** What the story makes of a deed that the player has come to, and what they are told where it fails. */
import { readingMs } from "../dialogue/reading-time";
import type { Refusal, Situation } from "../interaction/judgement";
import { capitalise, describeEvent, describeFormula, namesOf } from "../logic/describe";
import { factsIn, type Literal } from "../logic/formula";
import type { State } from "../logic/state";
import { type StockKey, stockWord } from "../model/stock-words";
import { unmetNeed } from "../planner/validate";
import type { Deed } from "../story/interactions";
import { conditionsIn, factsReadBy } from "../story/reads";
import type { Blackboard } from "./blackboard";

/** Why an order is given up. One that needs no explaining has only its line. */
export type Setback = Pick<Refusal, "line"> & Partial<Refusal>;

const LEAST_LINE_MS = 2500;

export const stockRefusal = ({ playbook }: Blackboard, key: StockKey): Setback => ({
  line: stockWord(playbook.settings, key),
});

/** Undefined if the deed's needs hold. */
export function whyNot(board: Blackboard, deed: Deed, state: State): Setback | undefined {
  const { world } = board.playbook;
  const need = unmetNeed(deed, state);
  const reason = need && describeFormula(world, need, namesOf(world, deed.operator, deed.cast), false);
  return need && { ...stockRefusal(board, "too-late"), reason: `That cannot be done, since ${reason}.` };
}

export function situationOn(board: Blackboard, state: State): Situation {
  const { playbook, threads: arcs, doings, repairCounts } = board;
  return { playbook, state, arcs, doings, repairCounts, mayBegin: (flow) => board.mayBegin(flow) };
}

/** Whether an arc that is under way reads a fact that they change. */
export function bearsOnStory({ threads }: Blackboard, changes: Literal[]): boolean {
  const read = threads.flatMap(({ flow, position }) => [factsReadBy(flow), factsIn(conditionsIn(position.queue))]);
  return changes.some(({ predicate }) => read.some((facts) => facts.has(predicate)));
}

/** The line is said by whomever the deed was aimed at, or else by someone in the arc that it would have spoilt. */
export function sayRefusal(
  board: Blackboard,
  player: number,
  { operator, cast }: Deed,
  { line, reason, arc }: Refusal,
): void {
  const { world, bodies, state, time } = board.running;
  const thread = board.threadOf(arc);
  const speaker =
    [...cast, ...(thread?.participants ?? [])].find(
      (entity) => entity !== player && world.entities[entity]?.character,
    ) ?? player;
  const text = `“${line}” ${capitalise(describeEvent(world, operator, cast, state))}: that fails, because ${reason}.`;
  bodies.change(speaker, { speech: { text: line, start: time, end: time + Math.max(LEAST_LINE_MS, readingMs(line)) } });
  board.journal.note({
    type: "refusal",
    text,
    line,
    speaker: world.entities[speaker].id,
    reason,
    arc,
    beat: thread?.beat,
  });
}
