/** The leaves of the input monitor and of the state monitor. */
import { satisfiedBy } from "../interaction/judgement";
import { approximateIn } from "../logic/approximate";
import { holds } from "../logic/evaluate";
import { atomKey } from "../logic/formula";
import type { Id } from "../model/ids";
import type { Flow } from "../story/flow";
import type { Blackboard } from "./blackboard";
import { Thread } from "./thread";

/** Takes in the next input, if it is of this interaction, and posts the conflicts that it makes. */
export function takeInput(board: Blackboard, id: Id | undefined): boolean {
  const { inputs, doings, threads, repairCounts, playbook, running } = board;
  if (inputs.length === 0 || inputs[0].interaction?.id !== id) return false;
  const [{ before, changes, interaction }] = inputs.splice(0, 1);
  board.isStale = true;
  for (const literal of changes) doings.add(atomKey(literal));
  for (const thread of threads)
    for (const event of satisfiedBy(playbook.world, thread, before, running.state)) {
      // A deed that was asked for is used up, and does not also count for the next time of asking.
      for (const literal of changes) doings.delete(atomKey(literal));
      thread.telling?.excuse(event);
    }
  if (!interaction || changes.length === 0) return true;
  const { text, harms } = interaction;
  if (harms.length > 0) repairCounts.set(interaction.id, (repairCounts.get(interaction.id) ?? 0) + 1);
  for (const thread of threads) {
    const harm = harms.find(({ arc }) => arc === thread.id);
    const cause = `${text}.${harm ? ` But ${harm.text}.` : ""}`;
    if (harm) thread.isAlone = false;
    if (thread.last < 0 && !harm) continue;
    thread.conflict = {
      need: harm?.isNear && !harm.isTakenOver ? "repair" : "shorten",
      cause,
      response: harm?.response,
    };
  }
  return true;
}

/** Makes a thread for an arc. Those of its cast who have routines are expected where it was written to have them. */
export function threadFor({ sharing, running }: Blackboard, flow: Flow, parent?: Thread): Thread {
  const { location } = running.world.builtIn;
  const thread = new Thread(flow, parent);
  // An arc that begins because of where somebody is takes them as it finds them.
  sharing?.fetching.expect(
    thread.cast,
    location && approximateIn([flow.trigger]).has(location) ? running.state : flow.entry,
  );
  return thread;
}

export function beginArc(board: Blackboard, flow: Flow): void {
  if (!board.mayBegin(flow)) return;
  board.spent.add(flow.id);
  board.journal.note({ type: "arc", text: `“${flow.arc.label}” begins.`, arc: flow.id });
  board.threads = [...board.threads, threadFor(board, flow)].sort((a, b) => b.priority - a.priority);
  board.isStale = true;
}

export function noteBrokenRules(board: Blackboard): void {
  const { playbook, running, journal, broken } = board;
  for (const { rule, label, arc, formula } of playbook.world.invariants) {
    if (broken.has(rule) || (arc !== undefined && !board.threadOf(arc)) || holds(formula, [], running.state)) continue;
    broken.add(rule);
    journal.note({ type: "rule", text: `The rule “${label}” is broken.` });
  }
}
