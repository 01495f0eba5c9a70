/**
 * The ways along which something has still to be passed on. Most go in order, so that branches meet before what follows
 * them is done. A hub's ways wait until nothing else does, and then go one at a time, so that each builds on the last:
 * thirty topics take two rounds, and not thirty.
 */
import { Heap } from "../../structures/heap";
import type { Way } from "../flow";

export const isHub = (ways: Way[]): boolean => ways.length > 2;

export class Agenda {
  private readonly order = new Heap();
  private readonly waiting = new Map<number, Set<Way>>();
  private readonly hubs = new Heap();
  private readonly queues = new Map<number, Set<Way>>();

  /** The ways of one beat. A lower rank goes first. */
  add(rank: number, ways: Way[]): void {
    const lists = isHub(ways) ? this.queues : this.waiting;
    const list = lists.get(rank) ?? new Set();
    if (list.size === 0 && ways.length > 0) {
      if (isHub(ways)) this.hubs.push(-rank, rank);
      else this.order.push(rank, rank);
    }
    for (const way of ways) list.add(way);
    lists.set(rank, list);
  }

  next(): Way | undefined {
    const [heap, lists] = this.order.size > 0 ? [this.order, this.waiting] : [this.hubs, this.queues];
    const list = heap.size > 0 ? lists.get(heap.top) : undefined;
    const [way] = list ?? [];
    list?.delete(way);
    if (list?.size === 0) heap.pop();
    return way;
  }
}
