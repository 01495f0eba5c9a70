/**
 * A map whose copies are cheap however large it is. A copy of a large one shares its entries, and keeps its own changes
 * in a layer on top. It is read in the very order that a plain Map would be. What has been copied is not written again.
 */
const LARGE = 96;

export class LayeredMap<K, V> {
  /** The changes to keys that are in the base: a new value in the same place, or undefined for one that was deleted. */
  private changed?: Map<K, V | undefined>;

  constructor(
    /** The entries that come after the base's. */
    private readonly own = new Map<K, V>(),
    private readonly base?: Map<K, V>,
  ) {}

  get(key: K): V | undefined {
    const value = this.own.get(key);
    if (value !== undefined || !this.base) return value;
    return this.changed?.has(key) ? this.changed.get(key) : this.base.get(key);
  }

  private isInBase(key: K): boolean {
    return !this.own.has(key) && this.get(key) !== undefined;
  }

  set(key: K, value: V): void {
    if (this.base && this.isInBase(key)) (this.changed ??= new Map()).set(key, value);
    else this.own.set(key, value);
  }

  delete(key: K): void {
    if (this.base && this.isInBase(key)) (this.changed ??= new Map()).set(key, undefined);
    else this.own.delete(key);
  }

  private *entries(): Generator<[K, V]> {
    for (const [key, old] of this.base ?? []) {
      const value = this.changed?.has(key) ? this.changed.get(key) : old;
      if (value !== undefined) yield [key, value];
    }
    yield* this.own;
  }

  values(): Iterable<V> {
    return this.base ? Array.from(this.entries(), ([, value]) => value) : this.own.values();
  }

  /** Its values, leaving out some that `other` is sure to have too. */
  valuesBeside(other: LayeredMap<K, V> | undefined): Iterable<V> {
    if (!other || (this.base ?? this.own) !== (other.base ?? other.own)) return this.values();
    const layers = [this, other].flatMap(({ base, own, changed }) =>
      base ? [...(changed?.keys() ?? []), ...own.keys()] : [],
    );
    return [...new Set(layers)].map((key) => this.get(key)).filter((value) => value !== undefined);
  }

  copy(): LayeredMap<K, V> {
    const { own, base, changed } = this;
    if (!base) return own.size < LARGE ? new LayeredMap(new Map(own)) : new LayeredMap(new Map<K, V>(), own);
    if (own.size + (changed?.size ?? 0) > base.size / 2) return new LayeredMap(new Map(this.entries()));
    const copy = new LayeredMap(new Map(own), base);
    copy.changed = changed && new Map(changed);
    return copy;
  }
}
