import { Heap } from "../structures/heap";

/** More than there can be entries at once. A ticket is its place in the order of booking, times this, plus its slot. */
const SLOTS = 2 ** 20;

/** In place of the ticket of an entry that is being done. */
const DUE = -1;

const slotOf = (ticket: number): number => ticket - Math.floor(ticket / SLOTS) * SLOTS;

export interface Entry {
  time: number;
  agenda: Agenda;
  subject: number;
}

/** Things to do, by time and then in the order that they were booked. Nothing costs anything until it is due. */
export class Calendar {
  time = 0;
  /** How many entries have come due. */
  handled = 0;
  readonly agendas: Agenda[] = [];
  private readonly heap = new Heap();
  /** By slot. A map would stall for milliseconds whenever it rearranged a whole population's entries. */
  private readonly slots: (Entry & { ticket: number })[] = [];
  private readonly freeSlots: number[] = [];
  private booked = 0;

  /** Returns a ticket for cancelling. */
  book(time: number, agenda: Agenda, subject: number): number {
    const slot = this.freeSlots.pop() ?? this.slots.length;
    const ticket = ++this.booked * SLOTS + slot;
    const entry = (this.slots[slot] ??= { time, agenda, subject, ticket });
    entry.time = time;
    entry.agenda = agenda;
    entry.subject = subject;
    entry.ticket = ticket;
    this.heap.push(time, ticket);
    return ticket;
  }

  timeOf(ticket: number): number {
    return this.slots[slotOf(ticket)].time;
  }

  cancel(ticket: number): void {
    this.slots[slotOf(ticket)].ticket = -1;
    this.freeSlots.push(slotOf(ticket));
  }

  /** No entry is due before this. */
  get next(): number {
    return Math.max(this.time, this.heap.topKey);
  }

  /** Does the earliest entry and answers true, if it is due by `time`. Otherwise it goes on to that time. */
  runNext(time: number): boolean {
    const { heap } = this;
    while (heap.size > 0 && heap.topKey <= time) {
      const ticket = heap.pop();
      const entry = this.slots[slotOf(ticket)];
      if (entry.ticket !== ticket) continue;
      const { agenda, subject } = entry;
      this.time = Math.max(this.time, entry.time);
      this.handled++;
      this.cancel(ticket);
      agenda.due(subject);
      return true;
    }
    this.time = Math.max(this.time, time);
    return false;
  }

  /** What is still to come, in the order of booking. */
  get entries(): Entry[] {
    return this.slots.filter(({ ticket }) => ticket >= 0).sort((a, b) => a.ticket - b.ticket);
  }
}

/** The entries of one sort, of which each subject has at most one. An entry is only its agenda, its subject and its time. */
export class Agenda {
  private readonly tickets = new Map<number, number>();

  /** Its name is its own in a saved game. With `isByEntity`, its subjects are entities. */
  constructor(
    private readonly calendar: Calendar,
    readonly name: string,
    private readonly run: (subject: number) => void,
    readonly isByEntity = false,
  ) {
    calendar.agendas.push(this);
  }

  timeOf(subject = 0): number {
    const ticket = this.tickets.get(subject);
    return ticket === undefined || ticket === DUE ? Infinity : this.calendar.timeOf(ticket);
  }

  /** In place of any earlier booking. Infinity only cancels. */
  set(time: number, subject = 0): void {
    const { calendar, tickets } = this;
    const ticket = tickets.get(subject);
    if (ticket !== undefined && ticket !== DUE) {
      if (calendar.timeOf(ticket) === time) return;
      calendar.cancel(ticket);
    }
    if (time < Infinity) tickets.set(subject, calendar.book(time, this, subject));
    else tickets.delete(subject);
  }

  /** Most subjects book again at once, and a map is slow to lose a key and have it back. */
  due(subject: number): void {
    const { tickets } = this;
    tickets.set(subject, DUE);
    this.run(subject);
    if (tickets.get(subject) === DUE) tickets.delete(subject);
  }

  /** Keeps the earliest time that has been asked for. */
  by(time: number, subject = 0): void {
    if (time < this.timeOf(subject)) this.set(time, subject);
  }
}
