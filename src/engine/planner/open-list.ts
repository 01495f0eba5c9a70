import { Heap } from "../structures/heap";
import { IntList } from "../structures/int-list";

/**
 * Successors waiting to be generated. All those of one state share a key and lie side by side in the search's list of
 * edges, so an entry here is a range of that list, and costs one heap operation however many successors it has.
 */
export class OpenList {
  /** The search takes from the list that has had the fewest turns. */
  turns = 0;
  /** The state that the edge last taken leaves from. */
  parent = -1;
  private readonly heap = new Heap();
  /** Triples of a state, its next edge, and the end of its edges. */
  private readonly ranges = new IntList();

  get isEmpty(): boolean {
    return this.heap.size === 0;
  }

  get bytes(): number {
    return this.ranges.data.byteLength + this.heap.size * 24;
  }

  add(key: number, state: number, from: number, to: number): void {
    if (from === to) return;
    this.heap.push(key, this.ranges.length);
    this.ranges.push(state);
    this.ranges.push(from);
    this.ranges.push(to);
  }

  take(): number {
    const { data } = this.ranges;
    const range = this.heap.top;
    const edge = data[range + 1]++;
    if (edge + 1 === data[range + 2]) this.heap.pop();
    this.parent = data[range];
    return edge;
  }
}
