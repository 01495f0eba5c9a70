/** Decides each area's level: what the observers call for, and what can be shown so far. */
import { lookup } from "../model/ids";
import type { Segment } from "../space/geometry";
import { edgesOfOccluder } from "../space/sight";
import type { Space } from "../space/space";
import { eyeOf, levelFor, type Observability, observe, type Viewing } from "./observability";

/** For each area, the outermost one whose level it shares, or else itself. */
export function headsOf({ places }: Space): number[] {
  const indexOf = new Map(places.map(({ id }, index) => [id, index]));
  return places.map((_, area) => {
    const line = new Set([area]);
    for (const each of line) line.add(indexOf.get(places[each].area.parent ?? "") ?? each);
    return [...line].findLast((each) => places[each].area.sharesLevel) ?? area;
  });
}

export class Switcher {
  /** By area, as are the other lists. An area is held below the level that it is wanted at until that has been refined. */
  readonly levels: number[];
  readonly wanted: number[];
  /** The level that it is about to be wanted at, or already is. */
  readonly aims: number[];
  observability: Observability[] = [];
  readonly heads: number[];
  private readonly since: number[];

  constructor(private readonly space: Space) {
    const { places } = space;
    this.heads = headsOf(space);
    [this.levels, this.wanted, this.aims] = [0, 1, 2].map(() => places.map(() => 1));
    this.since = places.map(() => -Infinity);
  }

  fix(level: number): void {
    this.wanted.fill(level);
    this.aims.fill(level);
  }

  /** Each area counts as seen by whoever sees it best. Returns when a level that is dwelling could drop, or Infinity. */
  look({ observers, occluders = [], settings }: Viewing, scene: Segment[], time: number): number {
    const { space, heads, wanted, aims, since } = this;
    const eyes = observers.map((observer) => eyeOf(observer, settings));
    const blocks = [...scene, ...occluders.flatMap(edgesOfOccluder)];
    const seen = new Map<number, Observability>();
    let next = Infinity;
    for (const area of new Set(heads)) {
      const place = space.places[area];
      const views = eyes.map((eye) => observe(place, eye, blocks, settings));
      const best = views.reduce((a, b) => (b.total > a.total ? b : a), { proximity: 0, visibility: 0, total: 0 });
      seen.set(area, best);
      const pin = lookup(settings.pins, place.id);
      const level = pin ?? levelFor(best.total, wanted[area], settings);
      // A switch that no time has passed over has not been seen, so it can be taken back.
      const until = since[area] + Math.round(settings.dwell * 1000);
      if (level < wanted[area] && pin === undefined && since[area] < time && time < until) next = Math.min(next, until);
      else if (level !== wanted[area]) [wanted[area], since[area]] = [level, time > 0 ? time : -Infinity];
      const isNear = pin === undefined && best.total > 0;
      aims[area] = Math.max(wanted[area], isNear ? levelFor(best.total + settings.foresight, aims[area], settings) : 1);
    }
    this.observability = heads.flatMap((head) => seen.get(head) ?? []);
    for (const [area, head] of heads.entries()) [wanted[area], aims[area]] = [wanted[head], aims[head]];
    return next;
  }

  /** `ceilings` are the levels that some areas are ready for. Returns the areas that switch, with their earlier levels. */
  show(ceilings: [area: number, level: number][]): [area: number, from: number][] {
    const { levels, wanted, heads } = this;
    const ready = [...wanted];
    for (const [area, level] of ceilings)
      ready[heads[area]] = Math.min(ready[heads[area]], Math.max(level, levels[area]));
    const switches = heads.flatMap((head, area): [number, number][] =>
      head === area && ready[area] !== levels[area] ? [[area, levels[area]]] : [],
    );
    for (const [area, head] of heads.entries()) levels[area] = ready[head];
    return switches;
  }
}
