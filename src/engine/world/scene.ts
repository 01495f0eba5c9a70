/** All that the executor acts on: a world's one state, its bodies and its levels. */
import type { Membrane } from "../detail/membrane";
import { type Strata, strataOf } from "../detail/strata";
import { holds } from "../logic/evaluate";
import { shortened } from "../logic/forgetting";
import { factsIn, type Literal } from "../logic/formula";
import { announcing, hasMinds, History } from "../logic/history";
import type { Deed } from "../logic/mind";
import { conditionsOf } from "../logic/reactions";
import { STAGED_LEVEL } from "../logic/routine";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Point } from "../model/project";
import { cached, getOrAdd } from "../structures/cached";
import { advanced, branchOf, drawnFrom, streamOf } from "../structures/random";
import type { Acting } from "./acting";
import { Bodies, builtBodies } from "./bodies";
import { type Body, OUTSIDE } from "./body";
import { Agenda, type Calendar } from "./calendar";
import { type Cause, Control } from "./control";
import { Existence } from "./existence";
import { Floor, type Navigator } from "./floor";
import { Timers } from "./timers";
import { type Surroundings, WorldState } from "./world-state";

const factsOfReactions = cached(({ reactions }: World) => factsIn(reactions.flatMap(conditionsOf)));

export interface SceneOptions {
  /** The world's own start, by default. */
  start?: State;
  seed?: number;
  navigator?: Navigator;
}

/** What the copies of a repeated world share. */
export interface SceneCommons extends SceneOptions {
  world: World;
  calendar: Calendar;
  membrane: Membrane;
  dawn: number;
  /** The finest level that looking calls for. */
  topLevel: number;
  background?: { stateOf(around: Surroundings, start: State): WorldState };
  /** Something that bears on a copy's levels has changed. With `atOnce`, they follow before anything else happens. */
  review(copy: number, atOnce: boolean): void;
}

const starts = new WeakMap<State, Body[]>();

export function startingBodies(world: World, start: State): Body[] {
  return getOrAdd(starts, start, () => {
    const floor = new Floor(world, new Bodies(builtBodies(world), { time: 0 }));
    for (const entity of world.entities.keys()) floor.settle(entity, start);
    return floor.bodies.all;
  });
}

export abstract class Scene {
  readonly world: World;
  readonly calendar: Calendar;
  readonly membrane: Membrane;
  readonly strata: Strata;
  readonly dawn: number;
  readonly state: WorldState;
  readonly bodies: Bodies;
  readonly floor: Floor;
  readonly existence: Existence;
  readonly control = new Control();
  /** It comes with the background. */
  abstract readonly acting?: Acting;
  readonly timers: Timers;
  /** By character: the state of their own stream of random numbers, once they have drawn on it. */
  readonly luck = new Map<number, number>();
  /** What is no character and cannot be carried, but has been moved all the same. */
  readonly strays = new Set<number>();

  constructor(
    readonly commons: SceneCommons,
    readonly copy: number,
    /** By area. */
    readonly levels: number[],
  ) {
    const { world, calendar, start = world.start } = commons;
    this.world = world;
    this.calendar = calendar;
    this.membrane = commons.membrane;
    this.dawn = commons.dawn;
    this.strata = strataOf(world);
    this.bodies = new Bodies([...startingBodies(world, start)], calendar);
    this.state = commons.background?.stateOf(this, start) ?? new WorldState(this, start);
    this.floor = new Floor(world, this.bodies, commons.navigator);
    this.existence = new Existence(this.strata);
    this.timers = new Timers(world, this.state, calendar, this.nameOf("timer"), (changes) =>
      this.apply(changes, "time"),
    );
  }

  get time(): number {
    return this.calendar.time;
  }

  private nameOf(agenda: string): string {
    return this.copy === 0 ? agenda : `${agenda} ${this.copy}`;
  }

  agenda(name: string, run: (subject: number) => void, isByEntity = false): Agenda {
    return new Agenda(this.calendar, this.nameOf(name), run, isByEntity);
  }

  /** Where a character's stream begins. */
  seedOf(entity: number): number {
    return branchOf(streamOf(this.commons.seed ?? 0, this.world.entities[entity].id), this.copy);
  }

  /** From 0 up to 1. Each character has a stream of their own, so that what one does never reshuffles another. */
  draw(entity: number): number {
    const next = advanced(this.luck.get(entity) ?? this.seedOf(entity));
    this.luck.set(entity, next);
    return drawnFrom(next);
  }

  /** Open ground between areas has the level of where a walker on it is going. */
  levelAt(entity: number): number {
    const { bodies } = this;
    const area = bodies.areaOf(entity);
    const known = area === OUTSIDE ? bodies.all[bodies.baseOf(entity)].area : area;
    return known < 0 ? 1 : this.levels[known];
  }

  isSeen(area: number | undefined): boolean {
    return this.levels[area ?? OUTSIDE] >= STAGED_LEVEL;
  }

  /** What is nowhere is never abstracted. */
  exists(entity: number): boolean {
    const from = this.existence.levelOf(entity);
    if (this.bodies.all[entity].isStocked) return false;
    return from === 1 || this.bodies.areaOf(entity) < 0 || this.levelAt(entity) >= from;
  }

  /** Where something is, as far as is known. */
  shownAt(entity: number): Point | undefined {
    const { entities, space } = this.world;
    return this.bodies.shownAt(
      entity,
      (each) => entities[each].id,
      (area) => space.places[this.membrane.floorOf(area)],
    );
  }

  isFixture(entity: number): boolean {
    return !this.world.entities[entity].character && !this.world.builtIn.carrying?.domains[1].has.has(entity);
  }

  /** Sets some facts, and then whatever the reactions do. Without a `deed` for its witnesses to remember, all come to know. */
  apply(changes: Literal[], by: Cause, deed?: Deed): void {
    const { world, state } = this;
    const isNews =
      deed ?? changes.some(({ predicate }) => predicate.believed ?? factsOfReactions(world).has(predicate));
    const next = isNews && hasMinds(world) ? state.copy().happen(deed ?? announcing(changes), changes) : undefined;
    if (next?.memory instanceof History) state.remember(shortened(next.memory));
    this.change(changes, by);
    if (next && world.reactions.length > 0) this.change(next.changesSince(state, world.predicates), by);
  }

  /** Brings the bodies into line too, and tells the controllers. */
  private change(changes: Literal[], by: Cause): void {
    const { location, carrying } = this.world.builtIn;
    if (changes.length === 0) return;
    for (const { predicate, args } of changes) if (predicate === location) this.acting?.stopWalking(args[0]);
    this.state.apply(changes);
    for (const { predicate, args } of changes) if (predicate === location) this.settle(args[0]);
    for (const { predicate, args } of changes) if (predicate === carrying) this.settle(args[1]);
    this.timers.follow(changes);
    for (const controller of this.control.controllers) controller.changed?.(changes, by);
  }

  /** Brings a body into line with the facts. Someone who is in view gets there on foot. */
  settle(entity: number): void {
    const { bodies, world } = this;
    const from = bodies.all[entity].position && bodies.positionOf(entity);
    if (!this.floor.settle(entity, this.state, this.time)) return;
    if (this.isFixture(entity)) this.strays.add(entity);
    if (from && world.entities[entity].character) this.acting?.hurryFrom(entity, from);
  }

  /** Whether the observer could pass through each doorway. A closed door also blocks the view. */
  openDoorways(state: State = this.state): boolean[] {
    const open = this.world.space.doorways.map(() => true);
    for (const { doorway, passable } of this.world.ways.flat()) open[doorway] = holds(passable, [0], state);
    return open;
  }
}
