/**
 * What groups' members do while nothing higher wants them. It changes no fact and takes nobody out of their area, so it
 * runs only where it is seen, and costs nothing elsewhere.
 *
 * Each event in a mix earns credit in proportion to its weight whenever the group begins something, and spends one when
 * it is the one begun. The richest goes next, give or take some chance, so the counts never stray far from the weights.
 * Where the richest is waiting for something to come free, the others can run only a little ahead of it.
 */
import * as v from "valibot";
import { operatorsAt } from "../../detail/operators-at";
import { holds } from "../../logic/evaluate";
import type { Mix, Operator } from "../../logic/world";
import { level, text, whole } from "../../model/schema-parts";
import { distance } from "../../space/geometry";
import { treeInCrowd } from "../../staging/crowd-trees";
import { attend } from "../../staging/rehearsal";
import { Activity, NO_BREAKDOWN } from "../../world/activity";
import { shownIn } from "../../world/appearances";
import type { Agenda } from "../../world/calendar";
import type { Controller } from "../../world/control";
import { membersOf } from "../../world/floor";
import type { RunningWorld } from "../../world/running-world";
import { isIntact, number, type SaveReader } from "../../world/save-reader";
import { saveActivity } from "../../world/saved-activity";
import { restoreActivity } from "../../world/saved-tree";
import { type Candidate, castAmbient } from "./casting";

const SHORTEST_REST_MS = 500;
const LONGEST_REST_MS = 3500;
const CAPRICE = 1.5;
const MOST_DEBT = 1;
const LONGEST_QUEUE = 5;
/** How many metres further someone will go, to have one person fewer ahead of them. */
const IMPATIENCE = 4;

interface Group extends Mix {
  members: Set<number>;
  credits: number[];
  /** How many times each of its events has been begun. */
  counts: number[];
}

export class Crowds implements Controller {
  readonly name = "crowd";
  readonly groups: Group[];
  /** By each character who takes part. */
  readonly activities = new Map<number, Activity>();
  /** The level that each was chosen at, which its operator is that of. */
  private readonly chosenAt = new WeakMap<Activity, number>();
  private readonly rests: Agenda;
  private isEdited = true;

  constructor(private readonly running: RunningWorld) {
    this.rests = running.agenda("crowd", (who) => this.attend(who), true);
    this.groups = running.world.mixes.map((mix) => {
      const credits = mix.events.map(() => 0);
      return { ...mix, members: new Set(), credits, counts: [...credits] };
    });
  }

  /** How many events have been begun, in all groups. */
  get begun(): number {
    return this.groups.flatMap(({ counts }) => counts).reduce((sum, count) => sum + count, 0);
  }

  wants(entity: number): boolean {
    return this.activities.has(entity);
  }

  /** Whether nothing higher has a claim on an entity, and it is on its feet and in sight. */
  private isFree(entity: number): boolean {
    const { running } = this;
    const { posture, hidden } = shownIn(running).appearances.get(entity) ?? {};
    return (
      !posture && !hidden && !running.bodies.all[entity].look?.isHidden && running.control.isFreeFor(this.name, entity)
    );
  }

  private isAtLeisure(who: number): boolean {
    const { running } = this;
    const { area, position } = running.bodies.all[who];
    return position !== undefined && running.isSeen(area) && running.exists(who) && this.isFree(who);
  }

  private listMembers(): void {
    const { world, state } = this.running;
    for (const group of this.groups)
      group.members = new Set(
        membersOf(world, group.group, state).filter((member) => world.entities[member].character),
      );
  }

  private goesOn({ operator, cast, actor }: Activity): boolean {
    const { running } = this;
    const { area } = running.bodies.all[actor];
    return (
      running.isSeen(area) &&
      operatorsAt(running.strata, running.levels[area]).has(operator.id) &&
      this.groups.some(({ members }) => members.has(actor)) &&
      cast.every((entity, slot) => running.exists(entity) && (operator.roles[slot].shared || this.isFree(entity))) &&
      operator.needs.every((need) => holds(need, [...cast], running.state))
    );
  }

  /** Halts what can no longer go on, and gives a turn to whoever is at leisure. */
  review(entities?: readonly number[]): void {
    const { groups, running } = this;
    if (!entities) this.listMembers();
    const concerned = [...new Set(this.activities.values())].filter(
      ({ cast }) => entities?.some((each) => cast.includes(each)) ?? true,
    );
    for (const activity of concerned.sort((a, b) => a.id - b.id))
      if (!this.goesOn(activity)) running.executor.withdraw(activity);
    for (const { members } of groups) for (const who of entities ?? members) if (members.has(who)) this.rest(who);
  }

  begin(): void {
    if (this.isEdited) this.review();
  }

  changed(): void {
    this.review();
  }

  switched(): void {
    this.review();
  }

  private rest(who: number): void {
    const { running, rests } = this;
    if (rests.timeOf(who) < Infinity || this.activities.has(who) || !this.isAtLeisure(who)) return;
    rests.set(
      running.time + SHORTEST_REST_MS + Math.round(running.draw(who) * (LONGEST_REST_MS - SHORTEST_REST_MS)),
      who,
    );
  }

  ended({ cast }: Activity): void {
    for (const who of new Set(cast)) if (this.activities.delete(who)) this.rest(who);
  }

  spins(activity: Activity): void {
    this.running.executor.withdraw(activity);
  }

  /** Finds a member something to do. */
  private attend(who: number): void {
    const { running } = this;
    const groups = this.groups.filter(({ members }) => members.has(who));
    if (groups.length === 0 || this.activities.has(who) || !this.isAtLeisure(who)) return;
    const activity = this.choose(groups[Math.floor(running.draw(who) * groups.length)], who);
    if (!activity) return this.rest(who);
    this.enlist(activity);
    attend(running, activity);
    running.pacing.begin(activity);
    running.executor.advance(activity);
  }

  private activityOf(operator: Operator, cast: number[], who: number, at: number): Activity {
    const breakdown = { ...NO_BREAKDOWN, opensAt: 1, tree: treeInCrowd(this.running.world, operator, cast) };
    const activity = new Activity(this.name, operator, cast, who, breakdown);
    this.chosenAt.set(activity, at);
    return activity;
  }

  private enlist(activity: Activity): void {
    for (const who of activity.cast.filter((entity) => this.running.world.entities[entity].character)) {
      this.activities.set(who, activity);
      this.rests.set(Infinity, who);
    }
  }

  private choose(group: Group, who: number): Activity | undefined {
    const { running } = this;
    const { events, credits, counts } = group;
    const keys = credits.map((credit) => credit + running.draw(who) * CAPRICE);
    const earners = new Set(events.keys());
    const at = running.levelAt(who);
    let isHeldUp = false;
    for (const option of [...earners].sort((a, b) => keys[b] - keys[a])) {
      if (isHeldUp && credits[option] < -MOST_DEBT) continue;
      const operator = operatorsAt(running.strata, at).get(events[option].operator.id);
      const cast =
        operator && castAmbient(operator, who, running.state, (slot) => this.candidates(group, who, operator, slot));
      if (!operator || cast === undefined) earners.delete(option);
      else if (cast === "busy") isHeldUp = true;
      else {
        const total = [...earners].reduce((sum, each) => sum + events[each].weight, 0);
        for (const each of earners) credits[each] += events[each].weight / total;
        credits[option]--;
        counts[option]++;
        return this.activityOf(operator, cast, who, at);
      }
    }
    return undefined;
  }

  /** A role for a character goes to a member, unless it is of a kind that the group has none of. */
  private candidates({ group, members }: Group, who: number, { roles }: Operator, slot: number): Candidate[] {
    const { world, bodies, acting } = this.running;
    const { domain, shared } = roles[slot];
    const { area, position: from = [0, 0] } = bodies.all[who];
    const isForMembers = domain.members.some((entity) => members.has(entity) && entity !== who);
    const found: (Candidate & { cost: number })[] = [];
    for (const entity of domain.members) {
      const { position } = bodies.all[entity];
      const { character, object } = world.entities[entity];
      if (entity === group || entity === area) found.push({ entity, isBusy: false, cost: 0 });
      else if (entity === who || !position || !object || (character && isForMembers && !members.has(entity))) continue;
      else if (bodies.all[entity].area === area && (shared || this.isFree(entity))) {
        const waiting = acting?.queues.lengthAt(entity) ?? 0;
        const isBusy = this.activities.has(entity) || waiting >= LONGEST_QUEUE;
        found.push({ entity, isBusy, cost: distance(from, position) + waiting * IMPATIENCE });
      }
    }
    return found.sort((a, b) => a.cost - b.cost);
  }

  save(): unknown {
    const { running } = this;
    return {
      groups: this.groups.map(({ group, events, credits, counts }) => [
        group,
        events.map(({ operator }, i) => [operator.id, credits[i], counts[i]]),
      ]),
      activities: [...new Set(this.activities.values())]
        .sort((a, b) => a.id - b.id)
        .map((each) => ({
          event: each.operator.id,
          level: this.chosenAt.get(each),
          cast: each.cast,
          actor: each.actor,
          progress: saveActivity(running, each),
        })),
      queues: [...(running.acting?.queues.byThing ?? [])]
        .filter(([, queue]) => queue.length > 0)
        .sort(([a], [b]) => a - b),
    };
  }

  restore(reader: SaveReader, data: unknown): void {
    const { running } = this;
    const { entity } = reader;
    const schema = v.object({
      groups: v.array(v.strictTuple([entity, v.array(v.strictTuple([text, number, whole(0)]))])),
      activities: v.array(
        v.object({ event: text, level, cast: v.array(entity), actor: entity, progress: v.unknown() }),
      ),
      queues: v.array(v.strictTuple([entity, v.array(entity)])),
    });
    const saved = reader.read(schema, data, "crowds");
    this.isEdited = reader.isEdited;
    this.listMembers();
    for (const { group, events, credits, counts } of this.groups) {
      const rows = saved.groups.find(([each]) => each === group)?.[1] ?? [];
      for (const [i, { operator }] of events.entries())
        [, credits[i], counts[i]] = rows.find(([id]) => id === operator.id) ?? ["", 0, 0];
    }
    for (const { event, level: at, cast, actor, progress } of saved.activities.filter((each) =>
      isIntact([each.cast, each.actor]),
    )) {
      const operator = operatorsAt(running.strata, at).get(event);
      const activity = operator?.roles.length === cast.length ? this.activityOf(operator, cast, actor, at) : undefined;
      if (activity && restoreActivity(running, reader, progress, activity)) this.enlist(activity);
    }
    for (const [thing, queue] of saved.queues.filter(isIntact))
      for (const who of queue) if (this.activities.has(who)) running.acting?.queues.join(who, thing);
  }
}
