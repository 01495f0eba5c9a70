import { Heap } from "../structures/heap";

/** Things to do, by time and then in the order that they were booked. Nothing costs anything until it is due. */
export class Calendar<T> {
  private readonly heap = new Heap();
  private readonly entries = new Map<number, T>();
  private booked = 0;

  /** Returns a ticket for cancelling. */
  book(time: number, entry: T): number {
    this.entries.set(++this.booked, entry);
    this.heap.push(time, this.booked);
    return this.booked;
  }

  cancel(ticket: number): void {
    this.entries.delete(ticket);
  }

  /** Takes the earliest entry, if it is due by `time`. */
  takeDue(time: number): { time: number; entry: T } | undefined {
    while (this.heap.size > 0 && this.heap.topKey <= time) {
      const due = this.heap.topKey;
      const ticket = this.heap.pop();
      const entry = this.entries.get(ticket);
      this.entries.delete(ticket);
      if (entry !== undefined) return { time: due, entry };
    }
    return undefined;
  }
}
