/** The leaves of conflict resolution: the author's responses, and the planner's repairs. */
import type { Status } from "../behavior/tree";
import { isPlayersDeed } from "../logic/player";
import { keepingEvents } from "../logic/script";
import type { Id } from "../model/ids";
import { venueOf } from "../story/interactions";
import type { Blackboard } from "./blackboard";
import { threadFor } from "./monitors";
import { awaitsLife, nearTroubleOf } from "./narration";
import type { Job, Planning } from "./planning";
import type { Conflict, Thread } from "./thread";

export class Resolution {
  /** Of the first thread that has a conflict. */
  job?: Job<boolean>;

  constructor(
    private readonly board: Blackboard,
    private readonly planning: Planning,
  ) {}

  private get next(): { thread: Thread; conflict: Conflict } | undefined {
    const thread = this.board.threads.find(({ conflict }) => conflict);
    return thread?.conflict && { thread, conflict: thread.conflict };
  }

  /** False unless this is the author's response to the next conflict, and does not leave it to the planner. */
  respond(arc: Id | undefined, index: number): boolean {
    const { board, next } = this;
    if (!next || next.thread.id !== arc || next.conflict.response !== index) return false;
    const { thread, conflict } = next;
    const { world, flows } = board.playbook;
    const { ending, repair = "" } = thread.flow.arc.responses?.[index] ?? {};
    const flow = flows.get(repair);
    if (ending !== undefined) board.end(ending, thread, conflict.cause);
    else if (!flow || board.threadOf(flow.id)) return false;
    else {
      const child = Object.assign(threadFor(board, flow, thread), { repair: conflict.cause, isAlone: thread.isAlone });
      board.journal.note({
        type: "repair",
        text: conflict.cause,
        steps: [`Play “${flow.arc.label}”`],
        arc: thread.id,
        beat: thread.beat,
      });
      board.threads = board.threads.toSpliced(board.threads.indexOf(thread), 0, child);
    }
    if (conflict.origin === "waiting") {
      thread.halt();
      thread.queue = keepingEvents(thread.queue, (event) => !isPlayersDeed(world, event));
      thread.deadline = undefined;
    }
    thread.conflict = undefined;
    return (board.isStale = true);
  }

  replan(): Status {
    const { board, planning, next } = this;
    if (!next) return "failure";
    const { thread, conflict } = next;
    const { need, cause, origin } = conflict;
    const { repair, reacting } = board;
    if (!this.job && !origin) repair.forestall(thread, board.state);
    this.job ??= { state: board.state.copy(), steps: 0 };
    const outcome =
      thread.isSuspended || thread.last < 0
        ? { answer: true }
        : planning.run(this.job, (state, budget) =>
            need === "react" && reacting
              ? reacting.react(board, thread, cause, state, budget)
              : repair[need === "repair" ? need : "shorten"](thread, cause, state, budget),
          );
    if (!outcome) return "running";
    this.job = thread.conflict = undefined;
    board.isStale = true;
    if (origin === "telling" && outcome.answer) thread.fitted = need === "shorten" ? "shortened" : "repaired";
    else if (origin === "waiting" && outcome.answer) thread.deadline = undefined;
    else if (origin) this.giveUp(thread, conflict);
    return "success";
  }

  /** A story that waits for something that can still happen is not stuck. */
  private giveUp(thread: Thread, { cause, origin }: Conflict): void {
    const { board } = this;
    const { world } = board.playbook;
    const wasAlone = thread.isAlone;
    for (let each: Thread | undefined = thread; each; each = each.parent) each.isAlone = false;
    // It is tried again, with the player's help.
    if (origin === "telling" && wasAlone) return;
    if (origin === "telling") {
      const trouble = nearTroubleOf(board, thread);
      const isWaiting = trouble !== undefined && awaitsLife(world, trouble);
      return board.block(
        thread,
        `${cause} ${isWaiting ? "The story waits for that." : "No repair was found."}`,
        isWaiting,
      );
    }
    thread.deadline = Infinity;
    const text = `${cause} No way was found to go on without the player`;
    // What it waits for may have become impossible meanwhile.
    if (nearTroubleOf(board, thread)) thread.halt();
    else if (thread.awaited.some((deed) => venueOf(world, deed, board.state) === undefined))
      board.block(thread, `${text}, who cannot get there.`);
    else
      board.journal.note({ type: "arc", text: `${text}, so it goes on waiting.`, arc: thread.id, beat: thread.beat });
  }
}
