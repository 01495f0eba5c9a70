/**
 * The levels of detail in every copy of a world. Only the copies that someone is near are looked at. Detail that is no
 * longer called for is kept for as long as there is room for it, and the longest unwanted goes first.
 */
import type { Point } from "../model/project";
import type { DetailSettings } from "../model/viewing";
import type { Segment } from "../space/geometry";
import { placeAt } from "../space/space";
import type { Tiling } from "../space/tiling";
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
  /** By area, counting the areas inside it. Without one, nothing is kept. */
  headcount?: (copy: number) => number[];
  switched(copy: number, switches: Switch[], ceilings: [area: number, level: number][]): void;
}

/** People come and go, so what is kept is weighed again this often. */
const WEIGHING_MS = 60_000;

export class Focus {
  readonly switchers: Switcher[];
  /** The copies in which something is called for. */
  readonly active = new Set([0]);
  /** As `copy * areas + area`, the longest unwanted first. */
  readonly lingering = new Set<number>();
  nextWeighing = 0;
  private flagged = new Map<number, Demand[]>();

  /** With `fixed`, every area has that level, whoever looks. */
  constructor(
    readonly membrane: Membrane,
    readonly tiling: Tiling,
    private readonly watched: Watched,
    public viewing: Viewing,
    public fixed?: number,
  ) {
    this.switchers = Array.from({ length: tiling.count }, () => new Switcher(membrane));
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
      const copy = tiling.copyAt(position);
      const area = placeAt(membrane.space, tiling.within(copy, position));
      if (area !== undefined) this.flagged.set(copy, [...(this.flagged.get(copy) ?? []), { area, level }]);
    }
    for (const copy of [...before.keys(), ...this.flagged.keys()]) active.add(copy);
    for (const copy of active) switchers[copy].isStale = true;
  }

  watch(changes: Partial<Viewing>): void {
    const before = this.viewing;
    this.viewing = { ...before, ...changes };
    if (this.viewing.markers === before.markers && this.viewing.settings === before.settings) return;
    this.nextWeighing = 0;
    this.plantFlags();
  }

  /** From now on, the levels follow the observers. */
  unfix(): void {
    if (this.fixed === undefined) return;
    for (const switcher of this.switchers) switcher.fix(1);
    this.fixed = undefined;
  }

  private viewingIn(copy: number): Viewing {
    const { viewing, tiling } = this;
    if (copy === 0) return viewing;
    const moved = <T extends { position: Point }>(each: T): T => ({
      ...each,
      position: tiling.within(copy, each.position),
    });
    return {
      observers: viewing.observers.map(moved),
      occluders: viewing.occluders?.map(moved),
      settings: { ...viewing.settings, pins: {} },
    };
  }

  /** Brings the levels up to date. Returns when they could next change by themselves, or Infinity. */
  look(time: number): number {
    const { active, switchers, lingering, watched, viewing, tiling } = this;
    if (this.fixed !== undefined) {
      this.show(0);
      return Infinity;
    }
    const areas = this.membrane.heads.length;
    const canKeep = viewing.settings.spare > 0 && watched.headcount !== undefined && time > 0;
    let next = Infinity;
    for (const { position } of viewing.observers) tiling.addNear(position, viewing.settings.range, active);
    for (const copy of active) {
      const linger = (area: number): boolean => {
        if (!canKeep) return false;
        lingering.delete(copy * areas + area);
        lingering.add(copy * areas + area);
        this.nextWeighing = 0;
        return true;
      };
      next = Math.min(
        next,
        switchers[copy].look(this.viewingIn(copy), () => watched.scene(copy), time, linger),
      );
    }
    if (lingering.size > 0 && time >= this.nextWeighing) this.collect(time);
    for (const copy of active) {
      if (copy === 0 || switchers[copy].isStale) this.show(copy);
      if (copy !== 0 && switchers[copy].held.every((level) => level === 1)) active.delete(copy);
    }
    return lingering.size > 0 ? Math.min(next, this.nextWeighing) : next;
  }

  private collect(time: number): void {
    const { lingering, switchers, watched } = this;
    const areas = this.membrane.heads.length;
    const counts: (number[] | undefined)[] = [];
    let room = this.viewing.settings.spare;
    for (const key of [...lingering].reverse()) {
      const copy = Math.floor(key / areas);
      const area = key % areas;
      const { held, called } = switchers[copy];
      const isUnwanted = held[area] > called[area];
      const weight =
        isUnwanted && room > 0 ? 1 + ((counts[copy] ??= watched.headcount?.(copy))?.[area] ?? 0) : Infinity;
      if (weight <= room) room -= weight;
      else {
        lingering.delete(key);
        if (isUnwanted) switchers[copy].release(area);
      }
    }
    this.nextWeighing = time + WEIGHING_MS;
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
