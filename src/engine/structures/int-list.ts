/** A growing list of 32-bit integers. `data` is replaced when it grows, so do not keep it across a push. */
export class IntList {
  data = new Int32Array(64);
  length = 0;

  reserve(extra: number): void {
    if (this.length + extra <= this.data.length) return;
    const larger = new Int32Array(Math.max(this.length + extra, Math.ceil(this.data.length * 1.6)));
    larger.set(this.data);
    this.data = larger;
  }

  push(value: number): void {
    if (this.length === this.data.length) this.reserve(1);
    this.data[this.length++] = value;
  }

  /** Replaces an item, or adds one if `index` is the length. */
  put(index: number, value: number): void {
    if (index === this.length) this.push(value);
    else this.data[index] = value;
  }

  toArray(): Int32Array {
    return this.data.slice(0, this.length);
  }
}

/** Lists of integers laid end to end. List `i` is `items[starts[i]]` up to `items[starts[i + 1]]`. */
export interface Lists {
  starts: Int32Array;
  items: Int32Array;
}

/** For each item below `count`, the lists that contain it. */
export function invert({ starts, items }: Lists, count: number): Lists {
  const inverse = { starts: new Int32Array(count + 1), items: new Int32Array(items.length) };
  for (let i = 0; i < items.length; i++) inverse.starts[items[i] + 1]++;
  for (let i = 0; i < count; i++) inverse.starts[i + 1] += inverse.starts[i];
  const next = inverse.starts.slice();
  for (let list = 0; list + 1 < starts.length; list++) {
    for (let i = starts[list]; i < starts[list + 1]; i++) inverse.items[next[items[i]]++] = list;
  }
  return inverse;
}
