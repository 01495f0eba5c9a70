/** What all the copies of a world have in common: where each number is kept, and what never changes about each thing. */
import { Membrane } from "../lod/membrane";
import type { Domain, Predicate } from "../logic/formula";
import { allowedBy } from "../logic/intervals";
import type { Setting } from "../logic/world";
import type { Id } from "../model/ids";
import { inherited, levelOfKind } from "../model/kinds";
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import type { UserSpot } from "../model/project";
import { Routes } from "../space/routes";

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** A number as daily life keeps it, in one cell for each choice of its participants. */
export interface Column {
  predicate: Predicate;
  least: number;
  most: number;
  first: number;
  size: number;
  /** For each role and entity: how far along that puts the cell, or -1 where the entity does not fit. */
  offsets: Int32Array[];
  /** What it gains in a millisecond. */
  rate: number;
}

/** -1 if one of them does not fit its role. */
export function cellIn({ first, offsets }: Column, args: number[]): number {
  let cell = first;
  for (let i = 0; i < offsets.length; i++) {
    if (offsets[i][args[i]] < 0) return -1;
    cell += offsets[i][args[i]];
  }
  return cell;
}

/** The participants of a cell. */
export function argsOf({ first, predicate }: Column, cell: number): number[] {
  let rest = cell - first;
  return predicate.domains.map(({ members }) => {
    const member = members[rest % members.length];
    rest = Math.floor(rest / members.length);
    return member;
  });
}

/** Each is one bit of a whole number. */
const MOST_SPOTS = 31;

export class Layout {
  readonly membrane: Membrane;
  readonly routes: Routes;
  readonly areas: number;
  /** Only the numbers that daily life has to do with. */
  readonly columns = new Map<Predicate, Column>();
  cells = 0;
  /** What the needs of affordances read, so that a change to it may cut someone's task short. */
  readonly needed = new Set<Column | Predicate>();
  /** By entity. An area can be named at any level, as an address can, so here it exists at all of them. */
  readonly existsAt: number[];
  readonly viewLevels: number[];
  readonly spots: UserSpot[][];
  /** It is no character, and cannot be carried. */
  readonly isFixture: boolean[];
  /** The objects that have a view level. */
  readonly risers: number[];

  constructor(readonly setting: Setting) {
    const { entities, space, source, builtIn } = setting;
    this.membrane = new Membrane(space, source.kinds);
    this.routes = new Routes(space);
    this.areas = space.places.length;
    function byKind<T>(read: (kind: Id | undefined) => T): T[] {
      const known = new Map<Id | undefined, T>();
      return entities.map(({ object }) => {
        const value = known.get(object?.kind) ?? read(object?.kind);
        known.set(object?.kind, value);
        return value;
      });
    }
    this.existsAt = byKind((kind) => levelOfKind(source.kinds, kind));
    this.viewLevels = byKind((kind) => inherited(source.kinds, kind, "viewLevel") ?? 1).map(
      (level, entity) => entities[entity].object?.viewLevel ?? level,
    );
    this.spots = byKind((kind) => (inherited(source.kinds, kind, "spots") ?? []).slice(0, MOST_SPOTS));
    this.isFixture = entities.map(({ index, character }) => !character && !builtIn.carrying?.domains[1].has.has(index));
    this.risers = entities.flatMap(({ index }) => (this.viewLevels[index] > this.existsAt[index] ? index : []));
  }

  /** Makes room for it, the first time that it is asked for. */
  columnOf(predicate: Predicate): Column {
    const known = this.columns.get(predicate);
    if (known) return known;
    if (predicate.domains.reduce((cells, { members }) => cells * members.length, 1) > LIMITS.repeatedThings)
      throw new InputError(`"${predicate.id}" has more than ${LIMITS.repeatedThings} values for daily life to keep.`);
    let size = 1;
    const offsets = predicate.domains.map(({ members }: Domain) => {
      const steps = new Int32Array(this.setting.entities.length).fill(-1);
      for (const [rank, member] of members.entries()) steps[member] = rank * size;
      size *= members.length;
      return steps;
    });
    const [least, most] = allowedBy(predicate.range);
    const column = {
      predicate,
      least,
      most,
      first: this.cells,
      size,
      offsets,
      rate: (predicate.fact.counter?.perHour ?? 0) / HOUR_MS,
    };
    this.columns.set(predicate, column);
    this.cells += size;
    return column;
  }
}
