/** The controller of those who have a routine, in one copy of the world. It takes up whatever calls most loudly. */
import type { Demand, Switch } from "../../detail/switcher";
import type { Literal } from "../../logic/formula";
import { put } from "../../staging/handling";
import { drawnFrom } from "../../structures/random";
import type { Activity, Ending } from "../../world/activity";
import { legAt, OUTSIDE } from "../../world/body";
import type { Offer, Subtask } from "../../world/breakdown";
import type { Agenda } from "../../world/calendar";
import type { Controller } from "../../world/control";
import { needsHold, refit, resume } from "../../world/progress";
import type { RunningWorld } from "../../world/running-world";
import type { SaveReader } from "../../world/save-reader";
import { DAY_MS } from "../../world/world-state";
import { Aims, type Shared } from "./aims";
import { DIARY_SIZE } from "./diary";
import { borrowedBy, type Home, type Person } from "./person";
import { restorePeople, savePeople } from "./saved-people";
import { pack, placeNewcomers, unpack } from "./stock";

/** How long an intention that proved impossible is left alone. */
const PATIENCE_MS = 15 * 60_000;
/** How many things someone may do at one instant before it counts as a loop. */
const MOST_AT_ONCE = 2000;

const offerOf = ({ choice }: Activity): Offer | undefined => choice?.options[choice.taken].offer;

export class Routines implements Controller, Home {
  readonly name = "routine";
  /** By rank. The last copy may lack some. */
  readonly people: Person[] = [];
  readonly rests: Int32Array;
  readonly diaries: Int32Array;
  private readonly aims: Aims;
  private readonly turns: Agenda;
  private readonly conflicts: Agenda;
  /** The things about which something has changed that another's activity may have needed. -1 stands for the world. */
  readonly stirred: number[] = [];
  private restored = new Set<Person>();
  private hasBegun = false;
  private latest?: Offer;

  constructor(
    readonly shared: Shared,
    readonly running: RunningWorld,
  ) {
    const { town, options, size } = shared;
    const { people, urges } = town;
    this.rests = new Int32Array(people.length * urges.length);
    this.diaries = new Int32Array(people.length * DIARY_SIZE);
    this.turns = running.agenda("routine", (entity) => this.attend(this.personOf(entity)), true);
    this.conflicts = running.agenda("conflict", () => this.resolveConflicts());
    this.aims = new Aims(shared, ({ entity }) => this.turns.set(running.time, entity));
    for (const [rank, entity] of people.entries()) {
      const shift = Math.round((drawnFrom(running.seedOf(entity)) * 2 - 1) * options.spread * 60_000);
      if (running.copy * people.length + rank < size)
        this.people.push({ home: this, entity, rank, shift, aims: [], keeper: undefined, lastSeen: -1, lines: 0 });
      else {
        put(running, entity, OUTSIDE);
        running.bodies.change(entity, { isStocked: true });
      }
    }
  }

  personOf(entity: number): Person | undefined {
    const rank = this.shared.town.ranks[entity];
    return rank >= 0 && rank < this.people.length ? this.people[rank] : undefined;
  }

  wants(entity: number): boolean {
    const person = this.personOf(entity);
    return person !== undefined && (person.aims.length > 0 || person.keeper !== undefined);
  }

  save(): unknown {
    return savePeople(this);
  }

  restore(reader: SaveReader, data: unknown): void {
    this.restored = restorePeople(this, reader, data);
    this.hasBegun = !reader.isEdited;
  }

  /** Those who are doing nothing yet are put where their day has them. */
  begin(): void {
    const { running, shared } = this;
    const { natives, risers } = shared.town;
    if (this.hasBegun) return;
    this.hasBegun = true;
    this.review();
    unpack(running, natives);
    for (const person of this.people) {
      const isNew = !this.restored.delete(person);
      if (isNew) shared.deliberation.stagger(person, (person.shift + shared.options.spread * 60_000) / 2);
      this.settleExistence(person);
      this.refit(person);
      this.think(person, isNew);
    }
    pack(running, natives);
    placeNewcomers(running);
    if (risers.length > 0) running.commons.review(running.copy, true);
  }

  review(entities?: readonly number[]): void {
    const { control, world } = this.running;
    for (const person of entities ? entities.flatMap((entity) => this.personOf(entity) ?? []) : this.people) {
      const rival = control.rivalOf(this.name, person.entity);
      const { keeper } = person;
      if (rival && keeper !== rival) this.aims.detain(person, rival);
      else if (!rival && typeof keeper === "string" && keeper !== "nobody") {
        this.aims.letGo(person);
        this.settleExistence(person);
      }
    }
    const isLost = (entity: number): boolean =>
      !world.entities[entity].character && !control.isFreeFor(this.name, entity);
    if (entities && !entities.some((entity) => this.running.pacing.spots.taken[entity] !== 0 && isLost(entity))) return;
    for (const person of this.people)
      if (this.aims.retract(person, ({ claims }) => claims.some((entity, i) => i % 2 === 0 && isLost(entity))))
        this.turns.set(this.running.time, person.entity);
  }

  /** Whether it matters to the levels, or to them, at what moment they cross into another area. */
  private isNoticed({ entity }: Person): boolean {
    const { existence, bodies } = this.running;
    if (existence.levelOf(entity) > 1) return true;
    for (const riser of this.shared.town.risers) if (bodies.baseOf(riser.entity) === entity) return true;
    return false;
  }

  /** A step that sets nothing and takes them nowhere gives them nothing new to think about. */
  stepped({ actor, isUnderWay }: Activity, hasSetFacts: boolean): void {
    const { running, shared } = this;
    const { walk } = running.bodies.all[actor];
    if (!isUnderWay || hasSetFacts || (walk?.areas && walk.end >= running.time)) this.attend(this.personOf(actor));
    else shared.work[running.levelAt(actor)]++;
  }

  private attend(person: Person | undefined): void {
    if (!person) return;
    const isNoticed = this.isNoticed(person);
    this.shared.work[this.running.levelAt(person.entity)]++;
    if (isNoticed) this.cross(person);
    this.think(person);
    if (isNoticed) this.cross(person);
  }

  /** Goes on with their aims until they all have to wait, takes up whatever calls, and books the next time. */
  private think(person: Person, isArriving = false): void {
    const { running, shared } = this;
    const { entity } = person;
    if (person.keeper !== undefined) return this.turns.set(Infinity, entity);
    for (let steps = 1; this.proceed(person) || this.deliberate(person, isArriving); steps++)
      if (steps % MOST_AT_ONCE === 0 && this.latest) this.stop(person, this.latest);
    const walk = running.bodies.walkOf(entity);
    const door = walk?.areas && this.isNoticed(person) ? legAt(walk, running.time).until : Infinity;
    const aim = person.aims.at(-1);
    this.turns.set(Math.min(shared.deliberation.next, aim?.until ?? Infinity, door), entity);
    if (!aim) running.control.reviewBelow(this.name, [entity]);
  }

  /** Does what is due, and answers whether there was any. */
  private proceed(person: Person): boolean {
    const { running } = this;
    const aim = person.aims.at(-1);
    if (!aim) return false;
    if (running.executor.advance(aim.activity)) return true;
    const isAside = aim.activity.pause?.backAt === Infinity;
    if (running.time < aim.until && !isAside) return false;
    if (running.time >= aim.until || !resume(running, aim.activity)) this.aims.giveUp(person, aim);
    return true;
  }

  /** Takes up the strongest urge that calls, and answers whether one did. */
  private deliberate(person: Person, isArriving: boolean): boolean {
    const { deliberation } = this.shared;
    const { running } = this;
    deliberation.review(person, running.levelAt(person.entity), running.time);
    const { urge, genius } = deliberation;
    if (urge && !this.aims.adopt(person, urge, genius, isArriving))
      deliberation.rest(person, urge, running.time + PATIENCE_MS);
    return urge !== undefined;
  }

  beginSubtask(outer: Activity, step: Subtask, share: number): boolean {
    const person = this.personOf(outer.actor);
    return person !== undefined && this.aims.beginSubtask(person, outer, step, share);
  }

  /** On failure the next option is taken, and only when none is left does the intention fail. */
  ended(activity: Activity, ending: Ending): void {
    const { aims, running } = this;
    const { outer, choice, actor, claims } = activity;
    const person = this.personOf(actor);
    for (const other of claims.length > 0 ? borrowedBy(activity, this) : [])
      if (other.keeper === person) aims.letGo(other);
    if (!person || !choice || ending === "withdrawn") return;
    const next = { ...choice, taken: choice.taken + 1 };
    if (outer) return void (ending === "failure" && aims.choose(person, next, { outer }));
    const aim = person.aims.find((each) => each.activity === activity);
    if (!aim) return;
    if (ending === "failure" && aims.choose(person, next, { serve: (other) => (aim.activity = other) }))
      return aims.note(person, aim);
    const { urge, until } = aim;
    const { time, dawn } = running;
    aims.giveUp(person, aim);
    this.latest = offerOf(activity);
    const midnight = time + DAY_MS - ((dawn + time) % DAY_MS);
    if (ending === "failure") this.shared.deliberation.rest(person, urge, time + PATIENCE_MS);
    else if (urge.desire.once) this.shared.deliberation.rest(person, urge, until < Infinity ? until : midnight);
  }

  spins(activity: Activity): void {
    const person = this.personOf(activity.actor);
    const offer = offerOf(activity.chain.findLast(({ phase }) => phase === "open") ?? activity);
    if (person && offer) this.stop(person, offer);
  }

  private stop(person: Person, offer: Offer): void {
    const aim = person.aims.at(-1);
    this.shared.stopped.add(offer);
    if (aim) this.aims.giveUp(person, aim);
  }

  changed(changes: Literal[]): void {
    const { needed } = this.shared.town.offers;
    for (const { predicate, args } of changes) if (needed.has(predicate)) this.stirred.push(args.at(0) ?? -1);
    if (this.stirred.length > 0) this.conflicts.by(this.running.time);
  }

  /** The end of someone's activity is unhooked, if something that it needs has just been done away with. */
  private resolveConflicts(): void {
    const { running } = this;
    const stirred = this.stirred.splice(0);
    for (const { aims, entity } of this.people) {
      const root = aims.at(-1)?.activity;
      const activity = root?.innermost;
      if (!root || root.pause || activity?.phase !== "atomic" || activity.wake <= running.time) continue;
      if (!stirred.some((each) => each < 0 || activity.cast.includes(each))) continue;
      if (needsHold(running, activity.breakdown, activity.cast)) continue;
      running.executor.end(activity, "failure");
      this.turns.set(running.time, entity);
    }
  }

  /** On going into an area, someone is simply there, or raises it to their view level, or ceases to exist. */
  private cross(person: Person): void {
    const { running } = this;
    const area = running.bodies.areaOf(person.entity);
    if (area === person.lastSeen) return;
    person.lastSeen = area;
    if (this.shared.town.risers.length > 0) running.commons.review(running.copy, false);
    this.settleExistence(person);
  }

  /** Someone who does not exist is kept whole where they are, and takes up their day again when they next do. */
  private settleExistence(person: Person): void {
    const { keeper, entity } = person;
    const exists = this.running.exists(entity);
    if (exists && keeper === "nobody") this.aims.letGo(person);
    if (exists || typeof keeper === "string") return;
    this.aims.detain(person, "nobody");
    for (const aim of person.aims) this.aims.giveUp(person, aim);
  }

  /** Brings someone's activities to the levels that their places now have. Answers whether any changed. */
  private refit(person: Person): boolean {
    const { running } = this;
    const isGone = (activity: Activity): boolean => {
      const offer = offerOf(activity);
      return !offer || !this.shared.perception.isAfforded(running, offer, activity.cast);
    };
    // An outer activity that is now one step takes those within it with it, so they need not be given up one by one.
    const hasChanged = person.aims.filter(({ activity }) => !isGone(activity) && refit(running, activity)).length > 0;
    return this.aims.retract(person, isGone) || hasChanged;
  }

  switched(switches: Switch[]): void {
    const { running } = this;
    const { levels, bodies, membrane, acting, commons } = running;
    const { natives } = this.shared.town;
    if (!this.hasBegun) return;
    const risenTo = (levelOf: (area: number) => number): Set<number> =>
      new Set(switches.flatMap(([area, from]) => (from < levelOf(area) && levels[area] >= levelOf(area) ? area : [])));
    const opened = risenTo((area) => membrane.opensAt[area]);
    const sharpened = risenTo(() => commons.topLevel);
    const areas = new Set(switches.map(([area]) => area));
    const touches = (entity: number): boolean => areas.has(bodies.areaOf(entity));
    const isConcerned = (activity?: Activity): boolean =>
      activity !== undefined && (touches(activity.cast[0]) || isConcerned(activity.inner));
    unpack(running, natives);
    if (opened.size > 0) placeNewcomers(running);
    for (const person of this.people) {
      if (opened.size + sharpened.size > 0) acting?.reroute(person.entity, opened, sharpened);
      const isThere = touches(person.entity);
      if (!isThere && !person.aims.some(({ activity }) => isConcerned(activity))) continue;
      this.settleExistence(person);
      if (this.refit(person) || isThere) this.think(person);
    }
    if (switches.some(([area, from]) => from > levels[area])) pack(running, natives);
    if (opened.size > 0) placeNewcomers(running);
  }

  demands(): Demand[] {
    return this.shared.town.risers.flatMap(({ entity, from, level }) => {
      const area = this.running.bodies.areaOf(entity);
      return area < 0 ? [] : { area, level, from };
    });
  }

  /** By area, counting the areas inside it. */
  headcount(): number[] {
    const { world, bodies } = this.running;
    const { places } = world.space;
    const counts = places.map(() => 0);
    for (const { entity } of this.people)
      for (let area = bodies.areaOf(entity); area >= 0; area = places[area].parent) counts[area]++;
    return counts;
  }
}
