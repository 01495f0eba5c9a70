import { Heap } from "../structures/heap";

/** Things to do, by time and then in the order that they were booked. Nothing costs anything until it is due. */
export class Calendar {
  time = 0;
  /** How many entries have come due. */
  handled = 0;
  private readonly heap = new Heap();
  private readonly entries = new Map<number, () => void>();
  private booked = 0;

  /** Returns a ticket for cancelling. */
  book(time: number, entry: () => void): number {
    this.entries.set(++this.booked, entry);
    this.heap.push(time, this.booked);
    return this.booked;
  }

  cancel(ticket: number | undefined): void {
    if (ticket !== undefined) this.entries.delete(ticket);
  }

  /** Does the earliest entry and answers true, if it is due by `time`. Otherwise it goes on to that time. */
  runNext(time: number): boolean {
    while (this.heap.size > 0 && this.heap.topKey <= time) {
      const due = this.heap.topKey;
      const ticket = this.heap.pop();
      const entry = this.entries.get(ticket);
      if (!this.entries.delete(ticket)) continue;
      this.time = Math.max(this.time, due);
      this.handled++;
      entry?.();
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
