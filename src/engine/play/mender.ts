/** Conflict resolution: fits what is left of a thread to the facts as they now are. */
import type { Playbook } from "../interaction/playbook";
import { beatsOf, lenient } from "../interaction/repairer";
import { needsPlayer } from "../interaction/troubles";
import { capitalise, describeEvent } from "../logic/describe";
import { isPlayersDeed } from "../logic/player";
import { eventsIn, keepingEvents, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { type Doings, withoutForestalled } from "../story/achieved";
import { playThrough } from "../story/play-through";
import type { Journal } from "./journal";
import { outlookOf } from "./judge";
import type { Thread } from "./thread";

/** The player needs no telling to walk to a deed of their own. */
export function withoutEscorts(world: World, beats: ScriptBeat[]): ScriptBeat[] {
  const isOwn = ({ events }: ScriptBeat): boolean => events.every((event) => isPlayersDeed(world, event));
  return beats.flatMap((beat, at) => {
    const served = beats.slice(at).find(({ events }) => events.some(({ operator }) => !operator.event.move));
    if (!served || !isOwn(served)) return beat;
    return keepingEvents(
      [beat],
      (event) => !(event.inserted && event.operator.event.move && isPlayersDeed(world, event)),
    );
  });
}

export class Mender {
  constructor(
    private readonly playbook: Playbook,
    private readonly state: State,
    private readonly doings: Doings,
    private readonly journal: Journal,
    /** Told of beats that the author did not write. */
    private readonly onNew: (beats: ScriptBeat[]) => void,
  ) {}

  private plan({ id, isAlone }: Thread, beats: ScriptBeat[], state: State, isFresh = false): ScriptBeat[] | undefined {
    const rows = this.playbook.repairer.plan({ arc: id, beats, state, doings: this.doings, isAlone, isFresh });
    return rows && withoutEscorts(this.playbook.world, beatsOf(rows));
  }

  private adopt(thread: Thread, beats: ScriptBeat[], cause: string, keepsBeat: boolean): void {
    const { world } = this.playbook;
    const added = eventsIn(beats).filter(({ inserted }) => inserted);
    const told = added.some(({ folded }) => !folded) ? added.filter(({ folded }) => !folded) : added;
    const steps = told.map(({ operator, cast }) => capitalise(describeEvent(world, operator, cast)));
    this.journal.note({ type: "repair", text: cause, steps, arc: thread.id, beat: thread.beat });
    this.onNew(beats);
    if (keepsBeat) thread.telling?.revise(beats);
    else {
      thread.halt();
      thread.queue = beats;
    }
    thread.repair = cause;
    thread.blocked = undefined;
  }

  /** Plans the rest again. A beat that is under way goes on if it can. False if no repair was found. */
  repair(thread: Thread, cause: string): boolean {
    const { state, doings } = this;
    const { world } = this.playbook;
    const { queue } = thread.position;
    const present = queue.slice(0, 1);
    const isUnderWay = thread.telling?.status === "running" && !needsPlayer(world, present);
    const played = isUnderWay ? playThrough(lenient(world, state), thread.id, present, state, doings) : undefined;
    const later = played && !played.fault ? this.plan(thread, queue.slice(1), played.state) : undefined;
    const beats = later ?? this.plan(thread, queue, state);
    if (beats) this.adopt(thread, beats, cause, later !== undefined);
    return beats !== undefined;
  }

  /** Drops a deed that the player has done before being asked. */
  forestall(thread: Thread): void {
    const { world } = this.playbook;
    const { queue } = thread.position;
    const left = withoutForestalled(world, queue, this.state, this.doings);
    if (left === queue) return;
    const kept = new Set(eventsIn(left));
    for (const { operator, cast, card } of eventsIn(queue).filter(
      (event) => !kept.has(event) && !event.folded && !event.isSilent,
    )) {
      const text = `${capitalise(describeEvent(world, operator, cast))}: the player has seen to that.`;
      this.journal.note({ type: "skip", text, arc: thread.id, beat: thread.beat, card });
    }
    if (
      thread.telling?.status === "running" &&
      queue[0].events.length > 0 &&
      queue[0].events.every((event) => kept.has(event))
    )
      return thread.telling.revise(left.slice(1));
    thread.halt();
    thread.queue = left;
  }

  /** Drops the planner's events, where the author's can now do without them. In a repair, it looks for a shorter one. */
  shorten(thread: Thread, cause: string): void {
    const { state, doings } = this;
    const { world } = this.playbook;
    const { queue } = thread.position;
    const lengthOf = (beats: ScriptBeat[]): number =>
      eventsIn(beats).filter(({ inserted, folded }) => inserted && !folded).length;
    if (lengthOf(queue) === 0) return;
    const own = keepingEvents(queue, ({ inserted, folded }) => !inserted || folded === true);
    const { troubles, isUndecided } = outlookOf(world, thread, state, doings, own);
    if (troubles.length === 0 && !isUndecided) {
      this.journal.note({
        type: "skip",
        text: `${cause} What the planner had added is no longer needed.`,
        arc: thread.id,
        beat: thread.beat,
      });
      thread.halt();
      thread.queue = own;
      thread.repair = undefined;
    } else if (thread.repair !== undefined) {
      const other = this.plan(thread, queue, state, true);
      if (other && !needsPlayer(world, other) && lengthOf(other) < lengthOf(queue))
        this.adopt(thread, other, `${cause} There is now a shorter way.`, false);
    }
  }
}
