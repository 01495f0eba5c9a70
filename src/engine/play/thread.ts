/** An arc that is under way. */
import { priorityOf } from "../interaction/playbook";
import type { Position } from "../interaction/troubles";
import { busyIn, eventsIn, type Occurrence, type ScriptBeat } from "../logic/script";
import type { Id } from "../model/ids";
import type { Telling, UnderWay } from "../simulation/telling";
import type { Flow, Way } from "../story/flow";

export class Thread {
  /** What is sure to come next, while nothing is being told. */
  queue: ScriptBeat[] = [];
  /** The row by whose ways it goes on after that, or -1 before it has begun. */
  last = -1;
  telling?: Telling;
  /** The ways on, while the player has a choice to make. */
  ways: Way[] = [];
  /** When it will stop waiting for the player. */
  deadline?: number;
  /** The player has let it wait in vain, so repairs do without them until they next do something. */
  isAlone = false;
  isSuspended = false;
  /** Why what is being told is not what was written. */
  repair?: string;
  /** Why it cannot go on, and the version of the facts in which that was found. */
  blocked?: { reason: string; version: number };
  /** The events that were under way in the saved game that it comes from. */
  resumed?: Map<Occurrence, UnderWay>;
  /** How many steps it has taken at one moment. */
  spin = { time: -1, steps: 0 };
  readonly priority: number;
  private readonly written: number[];

  /** An arc that repairs another has that one's priority, and goes before it. */
  constructor(
    readonly flow: Flow,
    readonly parent?: Thread,
  ) {
    this.priority = parent?.priority ?? priorityOf(flow);
    this.written = eventsIn(flow.stops.flatMap(({ steps }) => steps)).flatMap(busyIn);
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
    return new Set([...this.written, ...eventsIn(this.position.queue).flatMap(busyIn)]);
  }

  /** What was under way goes back in the queue. */
  halt(): void {
    const { telling } = this;
    if (!telling) return;
    this.queue = telling.rest().filter(({ events, until }) => events.length > 0 || until);
    this.telling = undefined;
    telling.stop();
  }
}
