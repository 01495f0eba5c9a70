/** The levels of detail in every copy of a world. Only the copies that someone is near are looked at. */
import type { DetailSettings } from "../model/viewing";
import type { Segment } from "../space/geometry";
import { placeAt } from "../space/space";
import type { Tiling } from "../space/tiling";
import type { Lingering } from "./lingering";
import type { Membrane } from "./membrane";
import type { Viewing } from "./observability";
import { type Demand, type Switch, Switcher } from "./switcher";

/** What the levels need to know of a running world. */
export interface Watched {
  /** What blocks the view, in the copy's own coordinates. */
  scene(copy: number): Segment[];
  /** Those of the story, and of objects with a view level. */
  demands(copy: number): Demand[];
  ceilings(copy: number): [area: number, level: number][];
  switched(copy: number, switches: Switch[], ceilings: [area: number, level: number][]): void;
}

export class Focus {
  readonly switchers: Switcher[];
  /** The copies in which something is called for. */
  readonly active = new Set([0]);
  /** Without it, no detail is kept that is not called for. */
  lingering?: Lingering;
  private flagged = new Map<number, Demand[]>();

  /** Without a tiling there is one copy. With `fixed`, every area has that level, whoever looks. */
  constructor(
    readonly membrane: Membrane,
    readonly tiling: Tiling | undefined,
    private readonly watched: Watched,
    public viewing: Viewing,
    public fixed?: number,
  ) {
    this.switchers = Array.from({ length: tiling?.count ?? 1 }, () => new Switcher(membrane));
    if (fixed !== undefined) for (const switcher of this.switchers) switcher.fix(fixed);
    this.plantFlags();
  }

  get settings(): DetailSettings {
    return this.viewing.settings;
  }

  private plantFlags(): void {
    const { tiling, membrane, viewing, switchers, active } = this;
    const before = this.flagged;
    this.flagged = new Map();
    for (const { position, level } of viewing.markers ?? []) {
      const copy = tiling?.copyAt(position) ?? 0;
      const area = placeAt(membrane.space, tiling?.within(copy, position) ?? position);
      if (area !== undefined) this.flagged.set(copy, [...(this.flagged.get(copy) ?? []), { area, level }]);
    }
    for (const copy of [...before.keys(), ...this.flagged.keys()]) active.add(copy);
    for (const copy of active) switchers[copy].isStale = true;
  }

  watch(changes: Partial<Viewing>): void {
    const before = this.viewing;
    this.viewing = { ...before, ...changes };
    if (this.viewing.markers === before.markers && this.viewing.settings === before.settings) return;
    if (this.lingering) this.lingering.nextWeighing = 0;
    this.plantFlags();
  }

  /** From now on, the levels follow the observers. */
  unfix(): void {
    if (this.fixed === undefined) return;
    for (const switcher of this.switchers) switcher.fix(1);
    this.fixed = undefined;
  }

  /** Brings the levels up to date. Returns when they could next change by themselves, or Infinity. */
  look(time: number): number {
    const { active, switchers, lingering, watched, viewing, tiling } = this;
    if (this.fixed !== undefined) {
      this.show(0);
      return Infinity;
    }
    const { spare, range } = viewing.settings;
    let next = Infinity;
    for (const { position } of viewing.observers) tiling?.addNear(position, range, active);
    for (const copy of active) {
      const linger = (area: number): boolean => spare > 0 && time > 0 && (lingering?.keep(copy, area) ?? false);
      next = Math.min(
        next,
        switchers[copy].look(tiling?.viewingIn(copy, viewing) ?? viewing, () => watched.scene(copy), time, linger),
      );
    }
    next = Math.min(next, lingering?.weigh(time, spare) ?? Infinity);
    for (const copy of active) {
      if (copy === 0 || switchers[copy].isStale) this.show(copy);
      if (copy !== 0 && switchers[copy].held.every((level) => level === 1)) active.delete(copy);
    }
    return next;
  }

  /** What is demanded in a copy has changed. It takes effect when the copy is next shown. */
  touch(copy: number): void {
    this.switchers[copy].isStale = true;
  }

  show(copy: number): void {
    const { watched, flagged, viewing } = this;
    const switcher = this.switchers[copy];
    if (switcher.isStale) {
      const demands = this.fixed === undefined ? [...(flagged.get(copy) ?? []), ...watched.demands(copy)] : [];
      switcher.shape(demands, viewing.settings.graded);
    }
    const ceilings = watched.ceilings(copy);
    const switches = switcher.show(ceilings);
    if (switches.length > 0) watched.switched(copy, switches, ceilings);
  }
}
