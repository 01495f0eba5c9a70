/**
 * What groups' members do while the story does not need them. It changes no fact and takes nobody out of their area, so
 * it runs only where it is seen, and costs nothing elsewhere.
 *
 * Each event in a mix earns credit in proportion to its weight whenever the group begins something, and spends one when
 * it is the one begun. The richest goes next, give or take some chance, so the counts never stray far from the weights.
 * Where the richest is waiting for something to come free, the others can run only a little ahead of it.
 */
import { operatorsAt } from "../lod/operators-at";
import type { Strata } from "../lod/strata";
import { holds } from "../logic/evaluate";
import { STAGED_LEVEL } from "../logic/routine";
import type { State } from "../logic/state";
import type { Mix, Operator, World } from "../logic/world";
import type { Point } from "../model/project";
import { between, distance } from "../space/geometry";
import { placeAt } from "../space/space";
import { Streams } from "../structures/streams";
import { type Candidate, castAmbient } from "./ambient-casting";
import type { Blocking } from "./blocking";
import type { Existence } from "./existence";
import { Performance } from "./performance";
import { Queues } from "./queues";
import { ambientStagingOf } from "./ambient-staging";
import { planTask } from "./task";

const SHORTEST_REST_MS = 500;
const LONGEST_REST_MS = 3500;
const CAPRICE = 1.5;
const MOST_DEBT = 1;
const LONGEST_QUEUE = 5;
const CLEAR_OF_DOORWAYS = 1.8;
const LONGEST_STROLL = 6;
/** How many metres further someone will go, to have one person fewer ahead of them. */
const IMPATIENCE = 4;

/** What ambient life needs of the simulation. */
export interface Venue {
  readonly world: World;
  readonly state: State;
  readonly time: number;
  readonly levels: number[];
  readonly strata: Strata;
  readonly existence: Existence;
  /** Whether the story has no claim on an entity, and has left it on its feet and in sight. */
  isFree(entity: number): boolean;
  /** Has `attend` called for a member at a time, in place of any earlier booking. Without a time, it only cancels. */
  book(who: number, time?: number): void;
}

interface Activity {
  operator: Operator;
  cast: number[];
  leader: number;
  area: number;
  performance: Performance;
}

interface Group extends Mix {
  members: Set<number>;
  credits: number[];
  /** How many times each of its events has been begun. */
  counts: number[];
}

export class AmbientLife {
  readonly groups: Group[];
  /** By each character who takes part. */
  readonly activities = new Map<number, Activity>();
  private readonly resting = new Set<number>();
  private readonly queues = new Queues();
  private readonly streams: Streams;

  constructor(
    private readonly venue: Venue,
    private readonly blocking: Blocking,
    seed: number,
  ) {
    this.streams = new Streams(seed);
    this.groups = venue.world.mixes.map((mix) => {
      const credits = mix.events.map(() => 0);
      const counts = mix.events.map(() => 0);
      return { ...mix, members: new Set(), credits, counts };
    });
  }

  /** How many events have been begun, in all groups. */
  get begun(): number {
    return this.groups.flatMap(({ counts }) => counts).reduce((sum, count) => sum + count, 0);
  }

  private chance(who: number): number {
    return this.streams.draw(this.venue.world.entities[who].id);
  }

  private areaOf(entity: number): number | undefined {
    const { position } = this.blocking.bodies[entity];
    return position && placeAt(this.venue.world.space, position);
  }

  private isAtLeisure(who: number): boolean {
    const area = this.areaOf(who);
    const { levels, existence } = this.venue;
    return (
      area !== undefined && levels[area] >= STAGED_LEVEL && existence.has(who, levels[area]) && this.venue.isFree(who)
    );
  }

  /** Call when the facts, the story's claims or the levels have changed. It halts what can no longer go on. */
  review(): void {
    const { venue, activities, groups } = this;
    const { world, state, levels } = venue;
    for (const group of groups) {
      const members = this.blocking.performers(group.group, state);
      group.members = new Set(members.filter((member) => world.entities[member].character));
    }
    for (const activity of new Set(activities.values())) {
      const { operator, cast, leader, area, performance } = activity;
      const goesOn =
        levels[area] >= STAGED_LEVEL &&
        operatorsAt(venue.strata, levels[area]).has(operator.id) &&
        cast.every((entity) => venue.existence.has(entity, levels[area])) &&
        groups.some(({ members }) => members.has(leader)) &&
        cast.every((entity, slot) => operator.roles[slot].shared || venue.isFree(entity)) &&
        operator.needs.every((need) => holds(need, [...cast], state));
      if (goesOn) performance.level = levels[area];
      else this.end(activity);
    }
    for (const { members } of groups) for (const who of members) if (!this.resting.has(who)) this.rest(who);
  }

  private rest(who: number): void {
    if (this.activities.has(who) || !this.isAtLeisure(who)) return;
    this.resting.add(who);
    this.venue.book(
      who,
      this.venue.time + SHORTEST_REST_MS + Math.round(this.chance(who) * (LONGEST_REST_MS - SHORTEST_REST_MS)),
    );
  }

  private end({ cast, leader, performance }: Activity): void {
    performance.stop(this.venue.time);
    this.venue.book(leader);
    for (const who of new Set(cast)) if (this.activities.delete(who)) this.rest(who);
  }

  /** Acts the next steps of what a member leads, or finds them something to do. */
  attend(who: number): void {
    const activity = this.activities.get(who);
    if (activity) {
      const next = Math.ceil(activity.performance.advanceTo(this.venue.time));
      return next < Infinity ? this.venue.book(who, next) : this.end(activity);
    }
    this.resting.delete(who);
    const groups = this.groups.filter(({ members }) => members.has(who));
    const area = this.areaOf(who);
    if (groups.length === 0 || area === undefined || !this.isAtLeisure(who)) return;
    const chosen = this.choose(groups[Math.floor(this.chance(who) * groups.length)], who, area);
    if (chosen) this.begin(who, area, ...chosen);
    else this.rest(who);
  }

  private choose(group: Group, who: number, area: number): [Operator, number[]] | undefined {
    const { events, credits, counts } = group;
    const keys = credits.map((credit) => credit + this.chance(who) * CAPRICE);
    const earners = new Set(events.keys());
    let isHeldUp = false;
    for (const option of [...earners].sort((a, b) => keys[b] - keys[a])) {
      if (isHeldUp && credits[option] < -MOST_DEBT) continue;
      const operator = operatorsAt(this.venue.strata, this.venue.levels[area]).get(events[option].operator.id);
      const cast =
        operator &&
        castAmbient(operator, who, this.venue.state, (slot) => this.candidates(group, who, area, operator, slot));
      if (!operator || cast === undefined) earners.delete(option);
      else if (cast === "busy") isHeldUp = true;
      else {
        const total = [...earners].reduce((sum, each) => sum + events[each].weight, 0);
        for (const each of earners) credits[each] += events[each].weight / total;
        credits[option]--;
        counts[option]++;
        return [operator, cast];
      }
    }
    return undefined;
  }

  /** A role for a character goes to a member, unless it is of a kind that the group has none of. */
  private candidates(
    { group, members }: Group,
    who: number,
    area: number,
    { roles }: Operator,
    slot: number,
  ): Candidate[] {
    const {
      venue,
      blocking: { bodies },
      activities,
      queues,
    } = this;
    const { domain, shared } = roles[slot];
    const from = bodies[who].position ?? [0, 0];
    const isForMembers = domain.members.some((entity) => members.has(entity) && entity !== who);
    const found: (Candidate & { cost: number })[] = [];
    for (const entity of domain.members) {
      const { position } = bodies[entity];
      const { character, object } = venue.world.entities[entity];
      if (entity === group || entity === area) found.push({ entity, isBusy: false, cost: 0 });
      else if (entity === who || !position || !object || (character && isForMembers && !members.has(entity))) continue;
      else if (this.areaOf(entity) === area && (shared || venue.isFree(entity))) {
        const isBusy = activities.has(entity) || queues.lengthAt(entity) >= LONGEST_QUEUE;
        found.push({ entity, isBusy, cost: distance(from, position) + queues.lengthAt(entity) * IMPATIENCE });
      }
    }
    return found.sort((a, b) => a.cost - b.cost);
  }

  /** Somewhere in the area, not far off, and out of the way of its doors if it can be. */
  private anywhere(who: number, area: number): Point {
    const { places, doorways } = this.venue.world.space;
    const { samples, centre } = places[area];
    const from = this.blocking.bodies[who].position ?? centre;
    const open = samples.filter((point) =>
      doorways.every(({ position }) => distance(position, point) > CLEAR_OF_DOORWAYS),
    );
    const point = between(open[Math.floor(this.chance(who) * open.length)] ?? centre, centre, this.chance(who) * 0.6);
    return between(from, point, Math.min(1, LONGEST_STROLL / Math.max(0.1, distance(from, point))));
  }

  private begin(leader: number, area: number, operator: Operator, cast: number[]): void {
    const { venue, blocking, queues } = this;
    const { world, state, time, levels } = venue;
    const task = { ...planTask(world, { operator, cast, inserted: false, chosen: [] }, state, time), end: Infinity };
    const tree = ambientStagingOf(world, task, () => this.anywhere(leader, area));
    const performance = new Performance(world, task, blocking, tree, levels[area], { queues }).attending();
    const activity = { operator, cast, leader, area, performance };
    for (const who of cast.filter((entity) => world.entities[entity].character)) {
      this.activities.set(who, activity);
      this.resting.delete(who);
      venue.book(who);
    }
    this.attend(leader);
  }
}
