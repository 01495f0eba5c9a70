/**
 * Direct perception: a person with an intention sees the affordances that serve it, fills their slots from what is
 * around, and scores each. Nothing is inferred, so it takes no longer for all else that the world offers.
 */
import { type Domain, OPEN } from "../logic/formula";
import { distanceToBounds } from "../space/geometry";
import { isInside } from "../space/space";
import { staysInRange, type Write } from "./formulas";
import type { Intent, Offer } from "./offer";
import type { Options, Person } from "./person";
import { Ranking } from "./ranking";
import { NONE } from "./region";
import type { Town } from "./town";

/** How many part-filled casts of one affordance are tried. */
const MOST_CASTS = 2000;
/** How many outcomes are remembered for each person and intention, so that their doubles can share them. */
const MOST_REMEMBERED = 4;

export class Perception {
  /** By domain, and by the area that is looked in or from: what could be there. */
  private readonly shortlists = new Map<Domain, Map<number, number[]>>();
  private readonly remembered = new Map<Intent, Options[][]>();
  private readonly ranking = new Ranking();
  private readonly cast: number[] = [];
  private tries = 0;

  constructor(
    private readonly town: Town,
    private readonly reach: number,
  ) {}

  private shortlist(domain: Domain, area: number, isWithin: boolean): number[] {
    return this.shortlists.get(domain)?.get(area * 2 + Number(isWithin)) ?? this.listLikely(domain, area, isWithin);
  }

  /** All that can move, and the fixtures inside an area, or else within reach of it. */
  private listLikely(domain: Domain, area: number, isWithin: boolean): number[] {
    const { world, layout, start } = this.town;
    const lists = this.shortlists.get(domain) ?? new Map<number, number[]>();
    const isLikely = (entity: number): boolean =>
      isWithin
        ? isInside(world.space, start.places[entity], area)
        : distanceToBounds(world.space.places[area].bounds, [
            start.positions[entity * 2],
            start.positions[entity * 2 + 1],
          ]) <= this.reach;
    const list = domain.members.filter((entity) => area < 0 || !layout.isFixture[entity] || isLikely(entity));
    this.shortlists.set(domain, lists.set(area * 2 + Number(isWithin), list));
    return list;
  }

  /** The first of its spots that nobody is using, or -1. A thing without spots has room for one. */
  freeSpot({ home }: Person, entity: number): number {
    const taken = home.taken[entity];
    const spot = 31 - Math.clz32(~taken & (taken + 1));
    return spot < Math.max(1, home.layout.spots[entity].length) ? spot : -1;
  }

  private isAvailable(person: Person, entity: number, isShared: boolean): boolean {
    const { home } = person;
    if (entity < home.layout.areas) return true;
    if (!home.exists(entity) || home.reserved?.has(entity)) return false;
    if (isShared) return true;
    const other = home.personOf(entity);
    if (other) return other.keeper === undefined && other.aims.length < 2 && home.taken[entity] === 0;
    const holder = home.holders[entity];
    return (holder === NONE || holder === person.entity) && this.freeSpot(person, entity) >= 0;
  }

  private meets(offer: Offer, slot: number, { home }: Person, cast: number[]): boolean {
    for (const { level, of } of offer.needs[slot])
      if ((level === 1 || level <= home.levelAt(cast[0])) && !of(home, cast)) return false;
    return true;
  }

  private fitsRanges({ limited }: Offer, { home }: Person, cast: number[]): boolean {
    if (!limited) return true;
    const writes: Write[] = [];
    for (const { level, of } of limited) if (level === 1 || level <= home.levelAt(cast[0])) of(home, cast, writes);
    return staysInRange(home, writes);
  }

  needsHold(offer: Offer, person: Person, cast: number[]): boolean {
    for (let slot = 0; slot < offer.needs.length; slot++) if (!this.meets(offer, slot, person, cast)) return false;
    return true;
  }

  /** Whether it, and all that it names, exist at the level that its owner is at. */
  isAfforded(offer: Offer, { home }: Person, cast: number[]): boolean {
    return home.levelAt(cast[0]) >= offer.level && offer.roles.every((_, slot) => home.exists(cast[slot]));
  }

  /** Whether something that was weighed earlier can still be done. */
  isOpen(offer: Offer, person: Person, cast: number[], given: readonly number[]): boolean {
    const isFree = ({ isShared }: Offer["roles"][number], slot: number): boolean =>
      cast[slot] === person.entity || given.includes(cast[slot]) || this.isAvailable(person, cast[slot], isShared);
    return (
      this.isAfforded(offer, person, cast) &&
      offer.roles.every(isFree) &&
      this.needsHold(offer, person, cast) &&
      this.fitsRanges(offer, person, cast)
    );
  }

  private withStrays({ home }: Person, domain: Domain, likely: number[]): number[] {
    return [...new Set([...likely, ...[...(home.strays ?? [])].filter((entity) => domain.has.has(entity))])];
  }

  /** This runs for every thing that anyone considers, so it makes no closures and no points. */
  private fill(offer: Offer, slot: number, person: Person, scope: number): void {
    const { cast } = this;
    const { home } = person;
    if (slot === offer.roles.length) {
      if (!this.fitsRanges(offer, person, cast)) return;
      const score = offer.suitability?.(home, cast) ?? 0;
      if (Number.isFinite(score)) this.ranking.add(offer, score, cast);
    } else if (cast[slot] !== OPEN) {
      if (slot === 0 && offer.level > 1 && home.levelAt(cast[0]) < offer.level) return;
      if (this.meets(offer, slot, person, cast))
        this.fill(offer, slot + 1, person, cast[0] < home.layout.areas ? cast[0] : scope);
    } else {
      const { domain, isShared } = offer.roles[slot];
      const likely = this.shortlist(domain, scope < 0 ? home.whereIs(person.entity) : scope, scope >= 0);
      for (const entity of home.strays ? this.withStrays(person, domain, likely) : likely) {
        if (scope >= 0 && !isInside(home.layout.setting.space, home.whereIs(entity), scope)) continue;
        if (!this.isAvailable(person, entity, isShared)) continue;
        if (scope < 0 && !home.isWithin(person.entity, entity, this.reach)) continue;
        if (!isShared && cast.lastIndexOf(entity, offer.roles.length - 1) >= 0) continue;
        if (slot > 0 && ++this.tries > MOST_CASTS) break;
        cast[slot] = entity;
        this.fill(offer, slot, person, scope);
        cast[slot] = OPEN;
      }
    }
  }

  private recall({ rank }: Person, intent: Intent): Options {
    const byRank = this.remembered.get(intent) ?? [];
    const known = (byRank[rank] ??= []);
    for (const options of known) if (this.ranking.matches(options)) return options;
    this.remembered.set(intent, byRank);
    if (known.unshift(this.ranking.read()) > MOST_REMEMBERED) known.pop();
    return known[0];
  }

  /** Each thing that is `given` takes the first role that it fits. */
  perceive(
    person: Person,
    intent: Intent,
    scope: number,
    given: readonly number[],
    stopped: ReadonlySet<Offer>,
  ): Options {
    const { cast } = this;
    this.ranking.count = 0;
    for (const offer of intent.offers) {
      const { roles, actor } = offer;
      if (!roles[actor].domain.has.has(person.entity) || stopped.has(offer)) continue;
      for (let slot = 0; slot < roles.length; slot++) cast[slot] = slot === actor ? person.entity : OPEN;
      for (const thing of given) {
        let slot = 0;
        while (slot < roles.length && (cast[slot] !== OPEN || !roles[slot].domain.has.has(thing))) slot++;
        if (slot < roles.length) cast[slot] = thing;
      }
      this.tries = 0;
      this.fill(offer, 0, person, scope);
    }
    return this.recall(person, intent);
  }
}
