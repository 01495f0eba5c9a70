/**
 * Where a story expects those of its cast who have routines, and getting them there. A story is planned and checked as if
 * they were always there, so that it is the same whatever they have been doing.
 */
import * as v from "valibot";
import { outcomeOf } from "../../logic/evaluate";
import type { Literal } from "../../logic/formula";
import type { Occurrence } from "../../logic/script";
import type { State } from "../../logic/state";
import { placeOf } from "../../logic/whereabouts";
import { doerIn } from "../../model/roles";
import { text } from "../../model/schema-parts";
import type { Activity } from "../../world/activity";
import type { RunningWorld } from "../../world/running-world";
import type { SaveReader } from "../../world/save-reader";
import { restoreWalk, saveActivity } from "../../world/saved-activity";
import { startingBodies } from "../../world/scene";

const savedMarks = v.array(v.object({ who: text, area: text, progress: v.optional(v.unknown()) }));

/** The beats whose cast is being gathered. */
export interface Gathering {
  readonly finished: ReadonlyMap<Occurrence, unknown>;
  coming(): Occurrence[];
  /** Counts an event as over, with none of its effects. */
  pass(event: Occurrence): void;
}

export class Fetching {
  /** By character: the area that the story has them in. */
  private readonly marks = new Map<number, number>();
  readonly walks = new Map<number, Activity>();

  constructor(private readonly running: RunningWorld) {}

  /** From now on the story has some characters where a state does, unless it has them somewhere already. */
  expect(entities: Iterable<number>, state: State): void {
    const { world, control } = this.running;
    for (const who of control.byName.routine ? entities : []) {
      if (who < 0 || !world.entities[who].character || who === world.player || this.marks.has(who)) continue;
      const area = world.builtIn.location ? placeOf(world, state, who) : startingBodies(world, world.start)[who].area;
      if (area !== undefined && area >= 0 && area < world.ways.length) this.marks.set(who, area);
    }
  }

  /** Something other than a routine has set these facts. */
  follow(changes: Literal[]): void {
    const { world, state } = this.running;
    for (const { predicate, args } of changes)
      if (predicate === world.builtIn.location && this.marks.delete(args[0])) this.expect([args[0]], state);
  }

  private placeOf(who: number): number | undefined {
    const { world, state, bodies } = this.running;
    return world.builtIn.location ? placeOf(world, state, who) : bodies.areaOf(who);
  }

  /** The facts as the story has them. */
  get state(): State {
    const { world, state } = this.running;
    const { location: predicate } = world.builtIn;
    const changes = [...this.marks].flatMap(([who, area]): Literal[] => {
      const place = this.placeOf(who);
      if (!predicate || place === area) return [];
      return [
        { predicate, args: [who, place ?? area], value: false },
        { predicate, args: [who, area], value: true },
      ];
    });
    return changes.length > 0 ? state.copy().apply(changes) : state;
  }

  /** Those who are in none of these casts are free of their marks. */
  keepOnly(casts: () => number[]): void {
    const cast = this.marks.size > 0 ? new Set(casts()) : undefined;
    for (const who of this.marks.keys()) if (!cast?.has(who)) this.marks.delete(who);
  }

  /** Calls off the walks of those whom the player has taken. */
  review(): void {
    const { control, executor } = this.running;
    for (const [who, walk] of this.walks) if (!control.isFreeFor("story", who)) executor.withdraw(walk);
  }

  /** Whether the cast of a beat's events is there. Those of the next beat are called ahead. */
  gather(events: Occurrence[], telling: Gathering): boolean {
    const { finished } = telling;
    if (this.marks.size === 0) return true;
    const present = events.flatMap(({ cast }) => cast);
    const later = telling.coming().flatMap(({ cast, folded }) => (folded ? [] : cast));
    this.running.control.reviewBelow(
      "story",
      telling.coming().flatMap(({ cast }) => cast.filter((entity) => entity >= 0)),
    );
    for (const event of events) {
      const shortCut = finished.has(event) ? undefined : this.shortCutFor(event);
      if (!shortCut) continue;
      this.marks.set(...shortCut);
      telling.pass(event);
    }
    const missing = [...new Set([...present, ...later])].filter((who) => !this.fetch(who));
    // One whose move has been cut short is waited for at their next event.
    return !events.some((event) => !finished.has(event) && event.cast.some((who) => missing.includes(who)));
  }

  save(): unknown {
    const { running } = this;
    const { entities } = running.world;
    return Array.from(this.marks, ([who, area]) => {
      const walk = this.walks.get(who);
      return { who: entities[who].id, area: entities[area].id, progress: walk && saveActivity(running, walk) };
    });
  }

  restore(reader: SaveReader, data: unknown = []): void {
    const { running } = this;
    for (const mark of running.control.byName.routine ? reader.read(savedMarks, data, "marks") : []) {
      const who = running.world.entityById.get(mark.who);
      const area = running.world.entityById.get(mark.area);
      if (!who?.character || !area?.area) continue;
      this.marks.set(who.index, area.index);
      if (mark.progress) this.walks.set(who.index, restoreWalk(running, reader, mark.progress, "story", who.index));
    }
  }

  /** Whether someone is where the story has them. If not, they set out for it. */
  private fetch(who: number): boolean {
    const { acting, bodies, executor, control, time } = this.running;
    const area = this.marks.get(who);
    if (area === undefined || this.walks.has(who)) return area === undefined;
    if (this.placeOf(who) === area && bodies.all[who].position) return true;
    if (!control.isFreeFor("story", who)) return false;
    const ms = acting?.fetch(who, area) ?? 0;
    if (ms > 0) this.walks.set(who, executor.beginWalk("story", who, time + ms));
    return ms === 0;
  }

  /** Where a move of the planner's would take someone who is not where it starts from. They can as well be fetched straight there. */
  private shortCutFor({ operator, cast, folded }: Occurrence): [who: number, area: number] | undefined {
    const who = cast[doerIn(operator.roles)];
    if (!folded || (this.marks.get(who) ?? this.placeOf(who)) === this.placeOf(who)) return undefined;
    const { world } = this.running;
    const outcome = outcomeOf(operator.effects, [...cast], this.state);
    const isPlain = outcome.every(({ predicate, args }) => predicate === world.builtIn.location && args[0] === who);
    const area = outcome.find(({ value }) => value)?.args[1] ?? Infinity;
    return isPlain && area < world.ways.length ? [who, area] : undefined;
  }
}
