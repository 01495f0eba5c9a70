/** Conflict resolution: fits what is left of a thread to the facts as they now are. It changes a thread only once it has its answer. */
import { outlookOf } from "../interaction/judgement";
import type { Playbook } from "../interaction/playbook";
import { withoutNeedlessWalks } from "../interaction/players-deeds";
import { beatsOf, lenient } from "../interaction/repairer";
import { needsPlayer } from "../interaction/troubles";
import { capitalise, describeEvent } from "../logic/describe";
import type { Budget } from "../logic/grounding/budget";
import { eventsIn, keepingEvents, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import { type Doings, withoutForestalled } from "../story/achieved";
import { playThrough } from "../story/play-through";
import { factsReadAfter } from "../story/reads";
import type { Work } from "../structures/work";
import type { Journal } from "./journal";
import type { Thread } from "./thread";

/** How many events the planner has added, other than moves. */
export const addedIn = (beats: ScriptBeat[]): number =>
  eventsIn(beats).filter(({ inserted, folded }) => inserted && !folded).length;

export class ArcRepair {
  constructor(
    private readonly playbook: Playbook,
    private readonly doings: Doings,
    private readonly journal: Journal,
    /** Told of beats that the author did not write, and of the state that they were planned from. */
    private readonly onNew: (beats: ScriptBeat[], state: State) => void,
  ) {}

  private *plan(
    { id, isAlone, flow, last }: Thread,
    beats: ScriptBeat[],
    state: State,
    budget: Budget,
    isFresh = false,
  ): Work<ScriptBeat[] | undefined> {
    const { doings, playbook } = this;
    const predicament = { arc: id, beats, state, doings, readLater: factsReadAfter(flow, last), isAlone, isFresh };
    const rows = yield* playbook.repairer.plan(predicament, budget);
    return rows && withoutNeedlessWalks(playbook.world, id, beatsOf(rows), state, doings);
  }

  private adopt(thread: Thread, beats: ScriptBeat[], state: State, cause: string, keepsBeat: boolean): void {
    const { world } = this.playbook;
    const added = eventsIn(beats).filter(({ inserted }) => inserted);
    const told = added.some(({ folded }) => !folded) ? added.filter(({ folded }) => !folded) : added;
    const steps = told.map(({ operator, cast }) => capitalise(describeEvent(world, operator, cast)));
    this.journal.note({ type: "repair", text: cause, steps, arc: thread.id, beat: thread.beat });
    this.onNew(beats, state);
    if (keepsBeat) thread.telling?.revise(beats);
    else {
      thread.halt();
      thread.queue = beats;
    }
    thread.repair = cause;
    thread.blocked = undefined;
  }

  /** Plans the rest again. A beat that is under way goes on if it can. False if no repair was found. */
  *repair(thread: Thread, cause: string, state: State, budget: Budget): Work<boolean> {
    const { world } = this.playbook;
    const { queue } = thread.position;
    const present = queue.slice(0, 1);
    const isUnderWay = thread.telling?.status === "running" && !needsPlayer(world, present);
    const played = isUnderWay ? playThrough(lenient(world, state), thread.id, present, state, this.doings) : undefined;
    const later = played && !played.fault ? yield* this.plan(thread, queue.slice(1), played.state, budget) : undefined;
    const beats = later ?? (yield* this.plan(thread, queue, state, budget));
    if (beats) this.adopt(thread, beats, state, cause, later !== undefined);
    return beats !== undefined;
  }

  /** Drops a deed that the player has done before being asked, and whatever only led up to what they have done. */
  forestall(thread: Thread, state: State): void {
    const { world } = this.playbook;
    const { queue, flow, last } = thread.position;
    const left = withoutForestalled(world, queue, state, this.doings, factsReadAfter(flow, last));
    if (left === queue) return;
    const kept = new Set(eventsIn(left));
    for (const { operator, cast, card } of eventsIn(queue).filter(
      (event) => !kept.has(event) && !event.folded && !event.isSilent,
    )) {
      const text = `${capitalise(describeEvent(world, operator, cast))}: the player has seen to that.`;
      this.journal.note({ type: "skip", text, arc: thread.id, beat: thread.beat, card });
    }
    const [{ events }] = queue;
    if (thread.telling?.status === "running" && events.length > 0 && events.every((event) => kept.has(event)))
      return thread.telling.revise(left.slice(1));
    thread.halt();
    thread.queue = left;
  }

  /** Drops the planner's events, where the author's can now do without them. In a repair, it looks for a shorter one. */
  *shorten(thread: Thread, cause: string, state: State, budget: Budget): Work<boolean> {
    const { world } = this.playbook;
    const { position } = thread;
    const { queue } = position;
    if (addedIn(queue) === 0) return true;
    const own = keepingEvents(queue, ({ inserted, folded }) => !inserted || folded === true);
    const { troubles, isUndecided } = outlookOf(world, { ...position, queue: own }, state, this.doings);
    if (troubles.length === 0 && !isUndecided) {
      const text = `${cause} What the planner had added is no longer needed.`;
      this.journal.note({ type: "skip", text, arc: thread.id, beat: thread.beat });
      thread.halt();
      thread.queue = own;
      thread.repair = undefined;
    } else if (thread.repair !== undefined) {
      const other = yield* this.plan(thread, queue, state, budget, true);
      if (other && !needsPlayer(world, other) && addedIn(other) < addedIn(queue))
        this.adopt(thread, other, state, `${cause} There is now a shorter way.`, false);
    }
    return true;
  }
}
