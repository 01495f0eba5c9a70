/** Decides each area's level in one copy of a world: what is called for, what the rules add, and what can be shown so far. */
import { lookup } from "../model/ids";
import type { Segment } from "../space/geometry";
import { edgesOfOccluder } from "../space/sight";
import type { Membrane } from "./membrane";
import { eyeOf, levelFor, type Observability, observe, UNSEEN, type Viewing } from "./observability";

/** That an area be at a level or above. With `from`, only while it is at that level or above anyway. */
export interface Demand {
  area: number;
  level: number;
  from?: number;
}

export type Switch = [area: number, from: number];

export class Switcher {
  /** By area, as are the other lists. An area is held below the level that it is wanted at until that has been refined. */
  readonly levels: number[];
  readonly wanted: Uint8Array;
  /** The level that it is about to be wanted at, or already is. */
  readonly aims: Uint8Array;
  /** What the observers and the pins call for, and what is kept until it is released. */
  readonly called: Uint8Array;
  readonly held: Uint8Array;
  /** Something has changed since it was last shaped. */
  isStale = true;
  readonly seen: Observability[] = [];
  readonly foreseen: Uint8Array;
  /** When its call last changed. */
  readonly since: number[] = [];

  constructor(private readonly membrane: Membrane) {
    const ones = (): Uint8Array => new Uint8Array(membrane.heads.length).fill(1);
    this.levels = membrane.heads.map(() => 1);
    this.wanted = ones();
    this.aims = ones();
    this.called = ones();
    this.held = ones();
    this.foreseen = ones();
  }

  get observability(): Observability[] {
    return this.membrane.heads.map((head) => this.seen[head] ?? UNSEEN);
  }

  fix(level: number): void {
    this.held.fill(level);
    this.isStale = true;
  }

  /**
   * Each area counts as seen by whoever sees it best. One whose call drops is passed to `linger`, which answers whether
   * its level is to be kept. Returns when a level that is dwelling could drop, or Infinity.
   */
  look(viewing: Viewing, scene: () => Segment[], time: number, linger: (area: number) => boolean): number {
    const { membrane, called, held, foreseen, since, seen } = this;
    const { observers, occluders = [], settings } = viewing;
    const eyes = observers.map((observer) => eyeOf(observer, settings));
    const hasRays = settings.proximityWeight < 1 && eyes.length > 0;
    const blocks = hasRays ? [...scene(), ...occluders.flatMap(edgesOfOccluder)] : undefined;
    const hasPins = Object.keys(settings.pins).length > 0;
    const unseenLevel = levelFor(0, Infinity, settings);
    let next = Infinity;
    for (let area = 0; area < called.length; area++) {
      if (membrane.heads[area] !== area) continue;
      const place = membrane.space.places[area];
      let best = UNSEEN;
      for (const eye of eyes) {
        const view = observe(place, eye, blocks, settings);
        if (best === UNSEEN || view.total > best.total) best = view;
      }
      seen[area] = best;
      const pin = hasPins ? lookup(settings.pins, place.id) : undefined;
      if (best === UNSEEN && pin === undefined && unseenLevel === 1 && foreseen[area] === 1) continue;
      const level = pin ?? Math.min(membrane.caps[area], levelFor(best.total, called[area], settings));
      // A switch that no time has passed over has not been seen, so it can be taken back.
      const last = since[area] ?? -Infinity;
      const until = last + Math.round(settings.dwell * 1000);
      if (level < called[area] && pin === undefined && last < time && time < until) next = Math.min(next, until);
      else if (level !== called[area]) {
        called[area] = level;
        since[area] = time > 0 ? time : -Infinity;
        if (level >= held[area] || pin !== undefined || !linger(area)) this.release(area);
      }
      const isNear = pin === undefined && best.total > 0;
      const ahead = isNear ? levelFor(best.total + settings.foresight, foreseen[area], settings) : 1;
      const aim = Math.max(called[area], Math.min(membrane.caps[area], ahead));
      if (aim !== foreseen[area]) this.isStale = true;
      foreseen[area] = aim;
    }
    return next;
  }

  /** Lets an area's level be what is called for. */
  release(area: number): void {
    this.held[area] = this.called[area];
    this.isStale = true;
  }

  /** Works out what is wanted. No demand can keep itself alive, as each is judged on the levels without it. */
  shape(demands: Demand[], isGraded: boolean): void {
    const { membrane, wanted, held, aims, foreseen } = this;
    const raised: number[] = [];
    for (let area = 0; area < held.length; area++) if ((wanted[area] = held[area]) > 1) raised.push(area);
    do {
      membrane.shape(wanted, raised, isGraded);
      for (const { area, level, from = 1 } of demands) {
        if (wanted[area] < from || wanted[area] >= level) continue;
        wanted[area] = level;
        raised.push(area);
      }
    } while (raised.length > 0);
    for (let area = 0; area < held.length; area++) aims[area] = Math.max(wanted[area], foreseen[membrane.heads[area]]);
    this.isStale = false;
  }

  /** `ceilings` are the levels that some areas are ready for. Returns the areas that switch, with their earlier levels. */
  show(ceilings: [area: number, level: number][]): Switch[] {
    const { levels, wanted } = this;
    const { heads } = this.membrane;
    const ready = ceilings.length > 0 ? wanted.slice() : wanted;
    for (const [area, level] of ceilings)
      ready[heads[area]] = Math.min(ready[heads[area]], Math.max(level, levels[area]));
    const switches: Switch[] = [];
    for (let area = 0; area < levels.length; area++) {
      if (levels[area] === ready[heads[area]]) continue;
      switches.push([area, levels[area]]);
      levels[area] = ready[heads[area]];
    }
    return switches;
  }
}
