import { Heap } from "../structures/heap";

/** More than there can be entries at once. A ticket is its place in the order of booking, times this, plus its slot. */
const SLOTS = 2 ** 20;

/** Things to do, by time and then in the order that they were booked. Nothing costs anything until it is due. */
export class Calendar {
  time = 0;
  /** How many entries have come due. */
  handled = 0;
  private readonly heap = new Heap();
  /** By slot. A map would stall for milliseconds whenever it rearranged a whole population's entries. */
  private readonly entries: ((() => void) | undefined)[] = [];
  private readonly tickets: number[] = [];
  private readonly freeSlots: number[] = [];
  private booked = 0;

  /** Returns a ticket for cancelling, which is never 0. */
  book(time: number, entry: () => void): number {
    const slot = this.freeSlots.pop() ?? this.entries.length;
    const ticket = ++this.booked * SLOTS + slot;
    this.entries[slot] = entry;
    this.tickets[slot] = ticket;
    this.heap.push(time, ticket);
    return ticket;
  }

  /** Returns the entry, if it was still to come. */
  cancel(ticket: number | undefined): (() => void) | undefined {
    if (ticket === undefined) return undefined;
    const slot = ticket - Math.floor(ticket / SLOTS) * SLOTS;
    if (this.tickets[slot] !== ticket) return undefined;
    const entry = this.entries[slot];
    this.entries[slot] = undefined;
    this.tickets[slot] = -1;
    this.freeSlots.push(slot);
    return entry;
  }

  /** Does the earliest entry and answers true, if it is due by `time`. Otherwise it goes on to that time. */
  runNext(time: number): boolean {
    while (this.heap.size > 0 && this.heap.topKey <= time) {
      const due = this.heap.topKey;
      const entry = this.cancel(this.heap.pop());
      if (!entry) continue;
      this.time = Math.max(this.time, due);
      this.handled++;
      entry();
      return true;
    }
    this.time = Math.max(this.time, time);
    return false;
  }
}

/** One entry that can be asked for again and again, and is kept at the earliest time that has been asked for. */
export class Alarm {
  private due?: { time: number; ticket: number };

  constructor(
    private readonly calendar: Calendar,
    private readonly ring: () => void,
  ) {}

  set(time: number): void {
    if (time >= (this.due?.time ?? Infinity)) return;
    this.calendar.cancel(this.due?.ticket);
    const ticket = this.calendar.book(time, () => {
      this.due = undefined;
      this.ring();
    });
    this.due = { time, ticket };
  }
}
