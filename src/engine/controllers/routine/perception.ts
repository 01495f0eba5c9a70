/**
 * Direct perception: a person with an intention sees the affordances that serve it, fills their slots from what is
 * around, and scores each. Nothing is inferred, so it takes no longer for all else that the world offers.
 */
import { evaluate, holds } from "../../logic/evaluate";
import { type Domain, OPEN, TRUE } from "../../logic/formula";
import { distance, distanceToBounds } from "../../space/geometry";
import { isInside } from "../../space/space";
import { atLevel, type Intent, type Offer } from "../../world/breakdown";
import { meetsNeeds, needsHold } from "../../world/progress";
import type { RunningWorld } from "../../world/running-world";
import { startingBodies } from "../../world/scene";
import { borrowedBy, type Person } from "./person";
import { type Options, Ranking } from "./ranking";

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

  constructor(private readonly reach: number) {}

  /** All that can move, and the fixtures inside an area, or else within reach of it. */
  private shortlist(running: RunningWorld, domain: Domain, area: number, isWithin: boolean): number[] {
    const { world, strays } = running;
    const key = area * 2 + Number(isWithin);
    let list = this.shortlists.get(domain)?.get(key);
    if (!list) {
      const bodies = startingBodies(world, world.start);
      const isLikely = (entity: number): boolean => {
        const { area: own, position } = bodies[entity];
        if (isWithin) return isInside(world.space, own, area);
        return position !== undefined && distanceToBounds(world.space.places[area].bounds, position) <= this.reach;
      };
      list = domain.members.filter((entity) => area < 0 || !running.isFixture(entity) || isLikely(entity));
      this.shortlists.set(domain, (this.shortlists.get(domain) ?? new Map()).set(key, list));
    }
    if (strays.size === 0) return list;
    return [...new Set([...list, ...[...strays].filter((entity) => domain.has.has(entity))])].sort((a, b) => a - b);
  }

  private isAvailable({ home, entity: who }: Person, entity: number, isShared = false): boolean {
    const { running } = home;
    const { world, bodies, control } = running;
    if (entity < world.ways.length) return true;
    if (!running.exists(entity)) return false;
    const other = home.personOf(entity);
    if (isShared && world.entities[entity].character) return true;
    if (!control.isFreeFor("routine", entity)) return false;
    if (isShared) return true;
    if (running.pacing.spots.freeAt(entity) < 0) return false;
    // Nobody can be borrowed while they direct another.
    const directs = other?.aims.some(({ activity }) =>
      activity.chain.some((each) => borrowedBy(each, home).length > 0),
    );
    if (other) return other.keeper === undefined && other.aims.length < 2 && !directs;
    return (bodies.all[entity].holder ?? who) === who;
  }

  private fitsRanges(running: RunningWorld, { whole }: Offer, cast: number[]): boolean {
    if ((whole.at(-1)?.of.fits ?? TRUE) === TRUE) return true;
    return holds(atLevel(whole, running.levelAt(cast[0]))?.fits ?? TRUE, [...cast], running.state);
  }

  /** Whether it, and all that it names, exist at the level that its owner is at. */
  isAfforded(running: RunningWorld, offer: Offer, cast: number[]): boolean {
    return running.levelAt(cast[0]) >= offer.level && cast.every((entity) => running.exists(entity));
  }

  /** Whether something that was weighed earlier can still be done. */
  isOpen(offer: Offer, person: Person, cast: number[], given: readonly number[]): boolean {
    const { running } = person.home;
    const isFree = ({ shared }: Offer["roles"][number], slot: number): boolean =>
      cast[slot] === person.entity || given.includes(cast[slot]) || this.isAvailable(person, cast[slot], shared);
    return (
      this.isAfforded(running, offer, cast) &&
      offer.roles.every(isFree) &&
      needsHold(running, offer, cast) &&
      this.fitsRanges(running, offer, cast)
    );
  }

  private fill(offer: Offer, slot: number, person: Person, scope: number): void {
    const { cast } = this;
    const { running } = person.home;
    const { world, bodies, state } = running;
    if (slot === offer.roles.length) {
      if (!this.fitsRanges(running, offer, cast)) return;
      this.ranking.add(offer, offer.suitability ? Number(evaluate(offer.suitability, cast, state)) : 0, cast);
    } else if (cast[slot] !== OPEN) {
      if (slot === 0 && offer.level > 1 && running.levelAt(cast[0]) < offer.level) return;
      if (meetsNeeds(running, offer, slot, cast))
        this.fill(offer, slot + 1, person, cast[0] < world.ways.length ? cast[0] : scope);
    } else {
      const { domain, shared } = offer.roles[slot];
      const here = scope < 0 ? bodies.positionOf(person.entity) : undefined;
      for (const entity of this.shortlist(
        running,
        domain,
        scope < 0 ? bodies.areaOf(person.entity) : scope,
        scope >= 0,
      )) {
        if (scope >= 0 && !isInside(world.space, bodies.areaOf(entity), scope)) continue;
        if (here && distance(here, bodies.positionOf(entity)) > this.reach) continue;
        if (!this.isAvailable(person, entity, shared)) continue;
        if (!shared && cast.lastIndexOf(entity, offer.roles.length - 1) >= 0) continue;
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
      const { roles, user } = offer;
      if (!roles[user].domain.has.has(person.entity) || stopped.has(offer)) continue;
      for (let slot = 0; slot < roles.length; slot++) cast[slot] = slot === user ? person.entity : OPEN;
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
