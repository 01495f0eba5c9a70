/** A binary heap of integers. The lowest key comes first, and among equal keys the lowest integer. */
export class Heap {
  private readonly keys: number[] = [];
  private readonly items: number[] = [];

  get size(): number {
    return this.items.length;
  }

  get top(): number {
    return this.items[0];
  }

  get topKey(): number {
    return this.items.length > 0 ? this.keys[0] : Infinity;
  }

  private before(key: number, item: number, at: number): boolean {
    return key < this.keys[at] || (key === this.keys[at] && item < this.items[at]);
  }

  push(key: number, item: number): void {
    const { keys, items } = this;
    let at = items.length;
    for (let parent = (at - 1) >> 1; at > 0 && this.before(key, item, parent); parent = (at - 1) >> 1) {
      keys[at] = keys[parent];
      items[at] = items[parent];
      at = parent;
    }
    keys[at] = key;
    items[at] = item;
  }

  pop(): number {
    const { keys, items, top } = this;
    const size = items.length - 1;
    const key = keys[size];
    const item = items[size];
    let at = 0;
    for (let child = 1; child < size; child = at * 2 + 1) {
      if (child + 1 < size && this.before(keys[child + 1], items[child + 1], child)) child++;
      if (this.before(key, item, child)) break;
      keys[at] = keys[child];
      items[at] = items[child];
      at = child;
    }
    keys[at] = key;
    items[at] = item;
    keys.pop();
    items.pop();
    return top;
  }
}
