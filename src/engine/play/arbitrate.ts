import type { Journal } from "./journal";
import type { Thread } from "./thread";

/** Suspends each arc that shares a participant with one before it, or that is being repaired, and frees the rest. */
export function arbitrate(threads: Thread[], player: number | undefined, journal: Journal): void {
  // All that must give way do so before any begins, so that nobody is booked twice.
  const taken = new Map<number, Thread>();
  for (const thread of threads) {
    const participants =
      threads.length > 1 ? [...thread.participants].filter((entity) => entity >= 0 && entity !== player) : [];
    const rival =
      threads.find(({ parent }) => parent === thread) ?? participants.map((entity) => taken.get(entity)).find(Boolean);
    if (rival && !thread.isSuspended && rival.parent !== thread)
      journal.note({
        type: "arc",
        text: `“${thread.flow.arc.label}” gives way to “${rival.flow.arc.label}”.`,
        arc: thread.id,
        beat: thread.beat,
      });
    if (!rival && thread.isSuspended)
      journal.note({ type: "arc", text: `“${thread.flow.arc.label}” goes on.`, arc: thread.id, beat: thread.beat });
    thread.isSuspended = rival !== undefined;
    if (rival) {
      thread.halt();
      thread.deadline = undefined;
      thread.ways = [];
      thread.blocked = thread.fitted = undefined;
    } else for (const entity of participants) taken.set(entity, thread);
  }
}
