/** Detail that is no longer called for is kept for as long as there is room for it, and the longest unwanted goes first. */
import * as v from "valibot";
import { whole } from "../model/schema-parts";
import { isIntact, time as savedTime, type SaveReader } from "../world/save-reader";
import type { Switcher } from "./switcher";

/** People come and go, so what is kept is weighed again this often. */
const WEIGHING_MS = 60_000;

export class Lingering {
  nextWeighing = 0;
  /** As `copy * areas + area`, the longest unwanted first. */
  private readonly kept = new Set<number>();
  private readonly areas: number;

  /** `headcount` is by area, counting the areas inside it. */
  constructor(
    private readonly switchers: Switcher[],
    private readonly headcount: (copy: number) => number[],
  ) {
    this.areas = switchers[0].levels.length;
  }

  keep(copy: number, area: number): true {
    const key = copy * this.areas + area;
    this.kept.delete(key);
    this.kept.add(key);
    this.nextWeighing = 0;
    return true;
  }

  /** Releases what does not fit among so many people and areas, if it is time to. Returns when it next will be. */
  weigh(time: number, spare: number): number {
    if (this.kept.size > 0 && time >= this.nextWeighing) {
      this.releaseBeyond(spare);
      this.nextWeighing = time + WEIGHING_MS;
    }
    return this.kept.size > 0 ? this.nextWeighing : Infinity;
  }

  private releaseBeyond(spare: number): void {
    const { kept, switchers, areas } = this;
    const counts: (number[] | undefined)[] = [];
    let room = spare;
    for (const key of [...kept].reverse()) {
      const copy = Math.floor(key / areas);
      const area = key % areas;
      const { held, called } = switchers[copy];
      const isUnwanted = held[area] > called[area];
      const weight = isUnwanted && room > 0 ? 1 + ((counts[copy] ??= this.headcount(copy))[area] ?? 0) : Infinity;
      if (weight <= room) room -= weight;
      else {
        kept.delete(key);
        if (isUnwanted) switchers[copy].release(area);
      }
    }
  }

  /** Its fields of a snapshot. */
  save(): object {
    const { areas, nextWeighing } = this;
    return { lingering: Array.from(this.kept, (key) => [Math.floor(key / areas), key % areas]), nextWeighing };
  }

  /** Of the first so many copies. */
  restore(reader: SaveReader, snapshot: unknown, copies: number): void {
    const schema = v.partial(
      v.object({ lingering: v.array(v.strictTuple([whole(0), reader.area])), nextWeighing: savedTime }),
    );
    const { lingering = [], nextWeighing = 0 } = reader.read(schema, snapshot, "world");
    for (const [copy, area] of lingering.filter(isIntact))
      if (copy < copies && area >= 0) this.kept.add(copy * this.areas + area);
    this.nextWeighing = nextWeighing;
  }
}
