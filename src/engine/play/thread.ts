/** An arc that is under way. */
import type { Telling } from "../controllers/story/telling";
import type { ArcUnderWay } from "../interaction/judgement";
import { priorityOf } from "../interaction/playbook";
import type { Position } from "../interaction/troubles";
import { busyIn, eventsIn, type Occurrence, type ScriptBeat } from "../logic/script";
import type { Id } from "../model/ids";
import type { Beat } from "../model/project";
import type { Flow, Way } from "../story/flow";

/** Something that conflict resolution has yet to see to. The story stands still until it has. */
export interface Conflict {
  /** Whether the rest is planned again, or only rid of what it can now do without, or is a reaction that has yet to be thought of. */
  need: "repair" | "shorten" | "react";
  cause: string;
  /** Which of the arc's responses answers it. */
  response?: number;
  /** What brought it up, where that was not a deed: the beats were about to be told, or the player let them wait in vain. */
  origin?: "telling" | "waiting";
}

export class Thread implements ArcUnderWay {
  /** What is sure to come next, while nothing is being told. */
  queue: ScriptBeat[] = [];
  /** The row by whose ways it goes on after that, or -1 before it has begun. */
  last = -1;
  /** The ids of the beats and cards that were sure to come when it last took a way, for telling what is behind it. */
  stretch: Id[] = [];
  telling?: Telling;
  /** The ways on, while the player has a choice to make. */
  ways: Way[] = [];
  /** When it will stop waiting for the player. It is Infinity where nothing can go on without them. */
  deadline?: number;
  /** The player has let it wait in vain, so repairs do without them until they next do something. */
  isAlone = false;
  isSuspended = false;
  conflict?: Conflict;
  /** How far its queue has been fitted to the facts, before being told. */
  fitted?: "shortened" | "repaired";
  /** Why what is being told is not what was written. */
  repair?: string;
  /** Why it cannot go on. With `awaitsLife`, time or a routine may yet change that. With `mayRetry`, the facts have changed since. */
  blocked?: { reason: string; awaitsLife?: boolean; mayRetry?: boolean };
  /** How many steps it has taken at one moment. */
  spin = { time: -1, steps: 0 };
  readonly priority: number;
  private readonly written: Set<number>;
  private known?: { from: unknown; version?: number; participants: Set<number> };

  /** An arc that repairs another has that one's priority, and goes before it. */
  constructor(
    readonly flow: Flow,
    readonly parent?: Thread,
  ) {
    this.priority = parent?.priority ?? priorityOf(flow);
    this.written = new Set(eventsIn(flow.stops.flatMap(({ steps }) => steps)).flatMap(busyIn));
  }

  get id(): Id {
    return this.flow.id;
  }

  get position(): Position {
    return { flow: this.flow, queue: this.telling?.rest() ?? this.queue, last: this.last };
  }

  /** The beat that it is at, or that a repair leads up to. */
  get beat(): Id | undefined {
    return this.position.queue.at(0)?.id ?? this.flow.stops[this.last]?.beat.id;
  }

  get awaited(): Occurrence[] {
    return this.telling?.status === "running" ? [...this.telling.waiting] : [];
  }

  /** Everyone and everything in the arc, and in its repair. */
  get participants(): Set<number> {
    const { telling, queue, written } = this;
    const from = telling?.tree ?? queue;
    if (this.known?.from !== from || this.known.version !== telling?.version) {
      const participants = new Set([...written, ...eventsIn(this.position.queue).flatMap(busyIn)]);
      this.known = { from, version: telling?.version, participants };
    }
    return this.known.participants;
  }

  /** With those who are only named, and not kept busy. */
  get cast(): number[] {
    return eventsIn([...this.flow.stops.flatMap(({ steps }) => steps), ...this.position.queue]).flatMap(
      ({ cast }) => cast,
    );
  }

  /** What was under way goes back in the queue. */
  halt(): void {
    const { telling } = this;
    if (!telling) return;
    this.queue = telling.rest().filter(({ events, until }) => events.length > 0 || until);
    this.telling = this.fitted = undefined;
    telling.stop();
  }
}

/** The ids of some beats and of their cards, leaving out what the planner added, whose ids may change with any edit. */
export function authoredIdsIn({ stops }: Flow, beats: ScriptBeat[]): Id[] {
  const cards = eventsIn(beats).flatMap(({ card, inserted, folded }) => (inserted || folded ? [] : (card ?? [])));
  const named = new Set(beats.map(({ id }) => id));
  const own = stops.filter(({ beat }) => named.has(beat.id) && isAuthored(beat));
  return [...own.map(({ beat }) => beat.id), ...cards];
}

export const isAuthored = ({ cards }: Beat): boolean =>
  cards.length === 0 || cards.some(({ origin }) => origin === undefined);
