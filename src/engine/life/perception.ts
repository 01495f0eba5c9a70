/**
 * Direct perception: a person with an intention sees the affordances that serve it, fills their slots from what is
 * around, and scores each. Nothing is inferred, so it takes no longer for all else that the world offers.
 */
import { type Domain, OPEN } from "../logic/formula";
import { distance, distanceToBounds } from "../space/geometry";
import { isInside } from "../space/space";
import type { Intent, Offer } from "./offer";
import type { Options, Person } from "./person";
import { NONE } from "./region";
import type { Town } from "./town";

/** How many are kept to fall back on, and how many part-filled casts of one affordance are tried. */
const MOST_OPTIONS = 5;
const MOST_CASTS = 2000;

export class Perception {
  /** The numbers that one option takes. */
  readonly stride: number;
  /** By domain, and by the area that is looked in or from: what could be there. */
  private readonly shortlists = new Map<Domain, Map<number, number[]>>();
  private readonly found: Options = [];
  private count = 0;
  private tries = 0;

  constructor(
    private readonly town: Town,
    private readonly reach: number,
  ) {
    this.stride = town.widest + 2;
  }

  /** All that can move, and the fixtures inside an area, or else within reach of it. */
  private shortlist(domain: Domain, area: number, isWithin: boolean): number[] {
    const { world, layout, start } = this.town;
    const lists = this.shortlists.get(domain) ?? new Map<number, number[]>();
    const key = area * 2 + Number(isWithin);
    const known = lists.get(key);
    if (known) return known;
    const isLikely = (entity: number): boolean =>
      isWithin
        ? isInside(world.space, start.places[entity], area)
        : distanceToBounds(world.space.places[area].bounds, [
            start.positions[entity * 2],
            start.positions[entity * 2 + 1],
          ]) <= this.reach;
    const list = domain.members.filter((entity) => area < 0 || !layout.isFixture[entity] || isLikely(entity));
    this.shortlists.set(domain, lists.set(key, list));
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

  needsHold(offer: Offer, person: Person, cast: number[]): boolean {
    return offer.needs.every((_, slot) => this.meets(offer, slot, person, cast));
  }

  /** Whether it, and all that it names, exist at the level that its owner is at. */
  isAfforded(offer: Offer, { home }: Person, cast: number[]): boolean {
    return home.levelAt(cast[0]) >= offer.level && offer.roles.every((_, slot) => home.exists(cast[slot]));
  }

  /** Whether something that was weighed earlier can still be done. */
  isOpen(offer: Offer, person: Person, cast: number[], given: readonly number[]): boolean {
    const isFree = ({ isShared }: Offer["roles"][number], slot: number): boolean =>
      cast[slot] === person.entity || given.includes(cast[slot]) || this.isAvailable(person, cast[slot], isShared);
    return this.isAfforded(offer, person, cast) && offer.roles.every(isFree) && this.needsHold(offer, person, cast);
  }

  private keep(offer: Offer, score: number, cast: number[]): void {
    const { found, stride } = this;
    let place = this.count;
    while (place > 0 && found[(place - 1) * stride + 1] < score) place--;
    if (place === MOST_OPTIONS) return;
    this.count = Math.min(MOST_OPTIONS, this.count + 1);
    while (found.length < this.count * stride) found.push(0);
    for (let at = this.count * stride - 1; at >= (place + 1) * stride; at--) found[at] = found[at - stride];
    found[place * stride] = offer.index;
    found[place * stride + 1] = score;
    for (let slot = 0; slot < offer.roles.length; slot++) found[place * stride + 2 + slot] = cast[slot];
  }

  private fill(offer: Offer, slot: number, cast: number[], person: Person, scope: number): void {
    const { home } = person;
    if (slot === offer.roles.length) {
      const score = offer.suitability?.(home, cast) ?? 0;
      if (Number.isFinite(score)) this.keep(offer, score, cast);
    } else if (cast[slot] !== OPEN) {
      if (slot === 0 && offer.level > 1 && home.levelAt(cast[0]) < offer.level) return;
      if (this.meets(offer, slot, person, cast))
        this.fill(offer, slot + 1, cast, person, cast[0] < home.layout.areas ? cast[0] : scope);
    } else {
      const { domain, isShared } = offer.roles[slot];
      const here = scope < 0 ? home.positionOf(person.entity) : undefined;
      const likely = this.shortlist(domain, here ? home.whereIs(person.entity) : scope, !here);
      const strays =
        home.strays && [...home.strays].filter((entity) => domain.has.has(entity) && !likely.includes(entity));
      for (const entity of strays ? [...likely, ...strays] : likely) {
        const isNear = here
          ? distance(here, home.positionOf(entity)) <= this.reach
          : isInside(home.layout.setting.space, home.whereIs(entity), scope);
        if (!isNear || !this.isAvailable(person, entity, isShared)) continue;
        if (!isShared && offer.roles.some((_, other) => cast[other] === entity)) continue;
        if (slot > 0 && ++this.tries > MOST_CASTS) break;
        cast[slot] = entity;
        this.fill(offer, slot, cast, person, scope);
        cast[slot] = OPEN;
      }
    }
  }

  /** Each thing that is `given` takes the first role that it fits. */
  perceive(
    person: Person,
    { offers }: Intent,
    scope: number,
    given: readonly number[],
    stopped: ReadonlySet<Offer>,
  ): Options {
    this.count = 0;
    for (const offer of offers) {
      const { roles, actor } = offer;
      if (!roles[actor].domain.has.has(person.entity) || stopped.has(offer)) continue;
      const cast = roles.map((_, slot) => (slot === actor ? person.entity : OPEN));
      for (const thing of given) {
        const slot = roles.findIndex(({ domain }, each) => cast[each] === OPEN && domain.has.has(thing));
        if (slot >= 0) cast[slot] = thing;
      }
      this.tries = 0;
      this.fill(offer, 0, cast, person, scope);
    }
    return this.found.slice(0, this.count * this.stride);
  }

  optionAt(options: Options, choice: number): { offer: Offer; score: number; cast: number[] } {
    const at = choice * this.stride;
    const offer = this.town.offers.all[options[at]];
    // The list holds scores too, so its entities have to be made whole numbers again.
    return { offer, score: options[at + 1], cast: offer.roles.map((_, slot) => options[at + 2 + slot] | 0) };
  }

  /** The one option that a tree has named outright. */
  named(offer: Offer, cast: number[]): Options {
    return [offer.index, 0, ...cast, ...Array<number>(this.stride - 2 - cast.length).fill(0)];
  }
}
