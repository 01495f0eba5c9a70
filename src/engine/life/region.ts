/**
 * The state of one copy of a world, in tables by entity. Every copy numbers its things as the original does, so one
 * compiled condition serves them all. Lowering a level erases nothing here: finer places are remembered, and not read.
 */
import type { Audience } from "../dialogue/render";
import { rounded } from "../logic/arithmetic";
import type { Literal, Predicate, Value } from "../logic/formula";
import type { Facts, State } from "../logic/state";
import type { StagedLook, World } from "../logic/world";
import type { Point } from "../model/project";
import { distance } from "../space/geometry";
import { isInside, placeAt } from "../space/space";
import { type Figure, legAt } from "./figure";
import { argsOf, cellIn, type Column, type Layout } from "./layout";

/** In place of an area: outside them all, and not there at all. */
export const OUTSIDE = -1;
export const ABSENT = -2;
export const NONE = -1;

export interface Tables {
  /** With a drive, what it would have been at time 0. */
  amounts: Float64Array;
  /** The plain facts, but for where things are and who carries them. */
  facts: State;
  /** The finest area that is known. A walker's is the end of their walk, as is their position. */
  places: Int32Array;
  /** East and south for each entity, or from the middle of its support. NaN if nobody knows. */
  positions: Float32Array;
  holders: Int32Array;
  supports: Int32Array;
}

export function startingTables(world: World, { columns, cells }: Layout): Tables {
  const { entities, space, start, builtIn } = world;
  const amounts = new Float64Array(cells);
  for (const column of columns.values())
    for (let cell = column.first; cell < column.first + column.size; cell++)
      amounts[cell] = Number(start.read(column.predicate, argsOf(column, cell)));
  const [places, holders, supports] = [0, 1, 2].map(() => new Int32Array(entities.length).fill(NONE));
  const positions = new Float32Array(entities.length * 2).fill(NaN);
  for (const { index, object } of entities) {
    const position = object ? object.position : space.places[index].centre;
    if (position) positions.set(position, index * 2);
    places[index] = object ? ((position && placeAt(space, position)) ?? OUTSIDE) : index;
  }
  for (const [holder, item] of builtIn.carrying ? start.rows(builtIn.carrying) : []) holders[item] = holder;
  return { amounts, facts: start, places, positions, holders, supports };
}

/** What every copy shares. */
export interface Commons {
  readonly layout: Layout;
  readonly start: Tables;
  /** By entity: where it is among the people, or -1. */
  readonly ranks: Int32Array;
  /** For the names in what people say. */
  readonly audience: Audience;
}

export interface Clock {
  readonly time: number;
}

export class Region<Person extends Figure = Figure> implements Facts, Tables {
  readonly amounts: Float64Array;
  readonly facts: State;
  readonly places: Int32Array;
  readonly positions: Float32Array;
  readonly holders: Int32Array;
  readonly supports: Int32Array;
  /** By entity, a bit for each of its spots that is in use. */
  readonly taken: Int32Array;
  /** By rank. The last copy may lack some. */
  readonly people: (Person | undefined)[] = [];
  /** What the story has yet to use, which daily life leaves alone. */
  reserved?: ReadonlySet<number>;
  looks?: Map<number, StagedLook>;
  /** Fixtures that an effect has put somewhere else. */
  strays?: Set<number>;
  readonly layout: Layout;

  /** `dawn` is the time of day at time 0, in milliseconds. */
  constructor(
    readonly commons: Commons,
    readonly copy: number,
    readonly levels: number[],
    readonly clock: Clock,
    readonly dawn: number,
  ) {
    const { start } = commons;
    this.layout = commons.layout;
    this.amounts = start.amounts.slice();
    this.facts = start.facts.copy();
    this.places = start.places.slice();
    this.positions = start.positions.slice();
    this.holders = start.holders.slice();
    this.supports = start.supports.slice();
    this.taken = new Int32Array(start.places.length);
  }

  amountAt({ least, most, rate, predicate }: Column, cell: number): number {
    if (cell < 0) return Number(predicate.range?.initial);
    return Math.max(least, Math.min(most, this.amounts[cell] + rate * this.clock.time));
  }

  read(predicate: Predicate, args: number[]): Value {
    const column = this.layout.columns.get(predicate);
    return column ? rounded(this.amountAt(column, cellIn(column, args))) : this.facts.read(predicate, args);
  }

  /** What builds up by degrees stops at the ends of its range. */
  write({ least, most, rate }: Column, cell: number, value: number): void {
    if (cell >= 0) this.amounts[cell] = Math.max(least, Math.min(most, value)) - rate * this.clock.time;
  }

  personOf(entity: number): Person | undefined {
    const rank = this.commons.ranks[entity];
    return rank < 0 ? undefined : this.people[rank];
  }

  /** What holds it up, through any holders and supports, or else itself. */
  baseOf(entity: number): number {
    const under = this.holders[entity] === NONE ? this.supports[entity] : this.holders[entity];
    return under === NONE ? entity : this.baseOf(under);
  }

  whereIs(entity: number): number {
    const base = this.baseOf(entity);
    const trip = this.personOf(base)?.tripAt(this.clock.time);
    return trip ? trip.areas[legAt(trip, this.clock.time).leg] : this.places[base];
  }

  hasPosition(entity: number): boolean {
    return !Number.isNaN(this.positions[entity * 2]);
  }

  /** Where that is not known, the middle of its area. */
  positionOf(entity: number): Point {
    const { positions, holders, supports } = this;
    if (holders[entity] !== NONE) return this.positionOf(holders[entity]);
    const trip = this.personOf(entity)?.tripAt(this.clock.time);
    if (trip) return legAt(trip, this.clock.time).at;
    const known = this.hasPosition(entity) ? entity : this.places[entity];
    if (known < 0) return [0, 0];
    const position: Point = [positions[known * 2], positions[known * 2 + 1]];
    if (supports[entity] === NONE) return position;
    const under = this.positionOf(supports[entity]);
    return [under[0] + position[0], under[1] + position[1]];
  }

  /** Where in `positions` something is, if it is simply standing there. Otherwise -1. */
  private restingAt(entity: number): number {
    if (this.baseOf(entity) !== entity || this.personOf(entity)?.tripAt(this.clock.time)) return -1;
    return this.hasPosition(entity) ? entity * 2 : Math.max(-1, this.places[entity] * 2);
  }

  distanceBetween(one: number, other: number): number {
    const a = this.restingAt(one);
    const b = this.restingAt(other);
    if (a < 0 || b < 0) return distance(this.positionOf(one), this.positionOf(other));
    const east = this.positions[a] - this.positions[b];
    const south = this.positions[a + 1] - this.positions[b + 1];
    return Math.sqrt(east * east + south * south);
  }

  isWithin(one: number, other: number, metres: number): boolean {
    return this.distanceBetween(one, other) <= metres;
  }

  /** Open ground between areas has the level of where a walker on it is going. */
  levelAt(entity: number): number {
    const area = this.whereIs(entity);
    const known = area === OUTSIDE ? this.places[this.baseOf(entity)] : area;
    return known < 0 ? 1 : this.levels[known];
  }

  exists(entity: number): boolean {
    const from = this.layout.existsAt[entity];
    return this.places[entity] !== ABSENT && (from === 1 || this.levelAt(entity) >= from);
  }

  /** Puts it down, on the ground or on a support. */
  put(entity: number, area: number, position?: Point, support = NONE): void {
    this.places[entity] = area;
    this.holders[entity] = NONE;
    this.supports[entity] = support;
    // To the centimetre, since sines need not agree in their last digit from one JavaScript engine to the next.
    this.positions[entity * 2] = position ? Math.round(position[0] * 100) / 100 : NaN;
    this.positions[entity * 2 + 1] = position ? Math.round(position[1] * 100) / 100 : NaN;
  }

  /** Whether one thing is another, or is held up by it. */
  restsOn(entity: number, other: number): boolean {
    const under = this.holders[entity] === NONE ? this.supports[entity] : this.holders[entity];
    return entity === other || (under !== NONE && this.restsOn(under, other));
  }

  hand(item: number, holder: number): void {
    if (this.restsOn(holder, item)) return;
    this.holders[item] = holder;
    this.supports[item] = NONE;
  }

  drop(item: number): void {
    this.put(item, this.whereIs(item), this.hasPosition(this.baseOf(item)) ? this.positionOf(item) : undefined);
  }

  /** A thing is also in all the areas around its own. */
  may(predicate: Predicate, args: number[], value: boolean): boolean {
    const { builtIn, space } = this.layout.setting;
    if (predicate === builtIn.location) return isInside(space, this.whereIs(args[0]), args[1]) === value;
    if (predicate === builtIn.carrying) return (this.holders[args[1]] === args[0]) === value;
    return this.facts.has(predicate, args) === value;
  }

  set(literal: Literal): void {
    const { predicate, args, value } = literal;
    const { setting, areas, isFixture } = this.layout;
    if (predicate === setting.builtIn.carrying) {
      if (value) this.hand(args[1], args[0]);
      else if (this.holders[args[1]] === args[0]) this.drop(args[1]);
    } else if (predicate !== setting.builtIn.location) this.facts.set(literal);
    else if (value && args[0] >= areas && args[1] < areas && !this.may(predicate, args, true)) {
      const person = this.personOf(args[0]);
      if (person) person.trip = undefined;
      if (isFixture[args[0]]) (this.strays ??= new Set()).add(args[0]);
      this.put(args[0], args[1]);
    }
  }
}
