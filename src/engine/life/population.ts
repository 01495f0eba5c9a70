/** Daily life: everyone in every copy of a world, on the simulation's calendar and at its levels of detail. */
import type { Demand, Switch } from "../lod/switcher";
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import type { Calendar } from "../simulation/calendar";
import { branchOf, drawnFrom, streamOf } from "../structures/random";
import { DIARY_SIZE } from "./diary";
import { cellIn, HOUR_MS } from "./layout";
import { Mind } from "./mind";
import type { LifeOptions } from "./options";
import { Perception } from "./perception";
import { type Aim, type Home, Person } from "./person";
import { Placement } from "./placement";
import { ABSENT, Region } from "./region";
import type { Town } from "./town";
import { reroute } from "./walking";

/** How many copies of a world a population takes. Throws an InputError if that is past a limit. */
export function copiesFor({ people, world, layout }: Town, population = people.length): number {
  const most =
    Math.max(1, Math.floor(LIMITS.repeatedThings / Math.max(world.entities.length, layout.cells))) * people.length;
  if (population > LIMITS.population) throw new InputError(`A world may have at most ${LIMITS.population} people.`);
  if (people.length > 0 && population > most)
    throw new InputError(`This world has so much for each person that it can be repeated for at most ${most} people.`);
  return people.length > 0 ? Math.ceil(population / people.length) : 1;
}

/** What daily life needs of the levels of detail. */
export interface Detail {
  levelsOf(copy: number): number[];
  /** Something with a view level has gone into another area. */
  moved(copy: number): void;
}

export class Population {
  readonly homes: Home[];
  readonly size: number;
  readonly mind: Mind;
  readonly placement: Placement;
  /** By level: how many times someone has been attended to. */
  readonly work: number[] = Array<number>(LIMITS.levels + 1).fill(0);
  private hasBegun = false;

  constructor(
    readonly town: Town,
    readonly calendar: Calendar,
    private readonly detail: Detail,
    readonly options: LifeOptions,
    seed: number,
  ) {
    const { people, urges, world, layout } = town;
    this.size = people.length > 0 ? (options.population ?? people.length) : 0;
    this.placement = new Placement(town, seed);
    this.mind = new Mind(town, calendar, new Perception(town, options.reach), this.placement);
    const streams = people.map((entity) => streamOf(seed, world.entities[entity].id));
    const drives = [...layout.columns.values()].filter(({ rate, offsets }) => rate !== 0 && offsets.length === 1);
    const attend = (person: Person): void => this.attend(person);
    this.homes = Array.from({ length: copiesFor(town, this.size) }, (_, copy) => {
      const home: Home = Object.assign(
        new Region<Person>(town, copy, detail.levelsOf(copy), calendar, Math.round(options.hour * HOUR_MS)),
        {
          rests: new Int32Array(people.length * urges.length),
          diaries: new Int32Array(people.length * DIARY_SIZE),
          stock: new Map<number, number>(),
        },
      );
      for (const [rank, entity] of people.entries()) {
        const luck = branchOf(streams[rank], copy);
        const shift = Math.round((drawnFrom(luck) * 2 - 1) * options.spread * 60_000);
        const isHere = copy * people.length + rank < this.size;
        home.people.push(isHere ? new Person(home, rank, entity, luck, shift, attend) : undefined);
        if (!isHere) home.put(entity, ABSENT);
        // Their drives are as late as their hours, so that no two want the same thing at the same instant.
        for (const drive of drives)
          if (cellIn(drive, [entity]) >= 0) home.amounts[cellIn(drive, [entity])] -= drive.rate * shift;
      }
      return home;
    });
  }

  /** Call once the levels are set. Those who are doing nothing yet are put where their day has them. */
  begin(): void {
    this.hasBegun = true;
    for (const home of this.homes) {
      this.placement.unpack(home);
      for (const person of home.people) {
        if (!person) continue;
        this.settleExistence(person);
        this.mind.pursuits.refit(person);
        this.mind.attend(person, this.isNoticed(person), true);
      }
      this.placement.pack(home);
      this.placement.placeNewcomers(home);
      if (this.town.layout.risers.length > 0) this.detail.moved(home.copy);
    }
  }

  /** Whether it matters to the levels, or to them, at what moment they cross into another area. */
  private isNoticed({ home, entity }: Person): boolean {
    const { existsAt, risers } = this.town.layout;
    if (existsAt[entity] > 1) return true;
    for (const riser of risers) if (home.baseOf(riser) === entity) return true;
    return false;
  }

  private attend(person: Person): void {
    const { home, entity } = person;
    const isNoticed = this.isNoticed(person);
    this.work[home.levelAt(entity)]++;
    if (isNoticed) this.cross(person);
    this.mind.attend(person, isNoticed || (this.town.layout.risers.length > 0 && this.isNoticed(person)));
    if (isNoticed) this.cross(person);
  }

  /** On going into an area, someone is simply there, or raises it to their view level, or ceases to exist. */
  private cross(person: Person): void {
    const area = person.home.whereIs(person.entity);
    if (area === person.lastSeen) return;
    person.lastSeen = area;
    if (this.town.layout.risers.length > 0) this.detail.moved(person.home.copy);
    this.settleExistence(person);
  }

  /** Someone who does not exist is kept whole where they are, and takes up their day again when they next do. */
  private settleExistence(person: Person): void {
    const { pursuits } = this.mind;
    if (this.town.layout.existsAt[person.entity] === 1 || person.keeper === "story") return;
    const exists = person.home.exists(person.entity);
    if (exists && person.keeper === "nobody") pursuits.letGo(person);
    if (exists || person.keeper === "nobody") return;
    pursuits.detain(person, "nobody");
    for (const aim of [...person.aims]) pursuits.giveUp(person, aim);
  }

  /** Areas of a copy have changed their levels. */
  follow(copy: number, switches: Switch[]): void {
    if (!this.hasBegun) return;
    const { mind, placement, town } = this;
    const home = this.homes[copy];
    const { opensAt } = town.layout.membrane;
    const isSwitched = new Uint8Array(town.layout.areas);
    let hasReshaped = false;
    let hasFallen = false;
    for (const [area, from] of switches) {
      isSwitched[area] = 1;
      hasFallen ||= from > home.levels[area];
      hasReshaped ||= from >= opensAt[area] !== home.levels[area] >= opensAt[area];
    }
    const touches = (entity: number): boolean => isSwitched[home.whereIs(entity)] === 1;
    const isConcerned = ({ tasks }: Aim): boolean => tasks.some(({ cast }) => touches(cast[0]));
    placement.unpack(home);
    if (hasReshaped) placement.placeNewcomers(home);
    for (const person of home.people) {
      if (!person) continue;
      if (hasReshaped) reroute(person);
      const isThere = touches(person.entity);
      if (!isThere && !person.aims.some(isConcerned)) continue;
      this.settleExistence(person);
      if (mind.pursuits.refit(person) || isThere) mind.attend(person, this.isNoticed(person));
    }
    if (hasFallen) placement.pack(home);
    if (hasReshaped) placement.placeNewcomers(home);
  }

  demands(copy: number): Demand[] {
    const home = this.homes[copy];
    const { risers, viewLevels, existsAt } = this.town.layout;
    return risers.flatMap((entity) => {
      const area = home.whereIs(entity);
      return area < 0 ? [] : { area, level: viewLevels[entity], from: existsAt[entity] };
    });
  }

  /** By area, counting the areas inside it. */
  headcount(copy: number): number[] {
    const home = this.homes[copy];
    const { places } = this.town.world.space;
    const counts = places.map(() => 0);
    for (const person of home.people)
      for (let area = person ? home.whereIs(person.entity) : -1; area >= 0; area = places[area].parent) counts[area]++;
    return counts;
  }

  /** What has been stopped, and why. */
  get troubles(): string[] {
    return [...this.mind.stopped].map(
      ({ id, affordance }) =>
        `“${affordance.label}” (affordances.${id}) loops without time passing, so it has been stopped.`,
    );
  }
}
