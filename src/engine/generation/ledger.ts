/**
 * A world while it is being generated. It grows a compiled world in place, so that the usual conditions can be tested
 * against it, and keeps a trail of its changes, so that whatever is tried and fails can be taken back.
 * While an area is in focus, each kind's members are only those in it, which keeps every test local.
 */
import { compileWorld } from "../logic/compile";
import { outcomeOf } from "../logic/evaluate";
import { type Domain, eachStoredFact, type Literal, type Predicate } from "../logic/formula";
import { resolveAssignment, scopeOf } from "../logic/resolve";
import { type StartingFact, statementOf } from "../logic/start";
import type { State } from "../logic/state";
import type { Entity, World } from "../logic/world";
import { type Cause, type Cell, type GenerationSettings, type Tile, USUAL_GENERATION } from "../model/generation";
import { freeId, type Id, lookup, type Table } from "../model/ids";
import { ancestry } from "../model/kinds";
import type { Arc, Area, Passage, Project, WorldObject } from "../model/project";
import { boundsOf, between } from "../space/geometry";
import { seeded } from "../structures/random";
import { cellAt, cellsAround, tagOf } from "./cells";
import { digestOf, isPristine, readStatement, spell, thingsOf, withoutSubject } from "./statements";

/** An area of the map, with everything in it, itself first. */
export interface Region {
  id: Id;
  at: Cell;
  things: Entity[];
}

interface Rows {
  areas: Area;
  passages: Passage;
  objects: WorldObject;
  arcs: Arc;
  causes: Cause;
}

export class Ledger {
  readonly settings: GenerationSettings;
  readonly world: World;
  readonly state: State;
  readonly rows: { [Name in keyof Rows]: Table<Rows[Name]> };
  /** By the tags of their cells. */
  readonly regions = new Map<string, Region>();
  /** The player, and whatever has no place. They are at hand everywhere. */
  readonly everywhere: Entity[] = [];
  /** Those who are in a quest. Nothing that an event reads may be added about them, or its proof would be void. */
  readonly reserved = new Map<Id, Id[]>();
  /** The firings that have causes, each as its rule and cast. */
  readonly fired = new Map<string, true>();
  /** By area. */
  readonly passagesOf = new Map<Id, Id[]>();
  /** By area: the kind of each thing that an earlier terrain has left there, in place of which no other is made. */
  readonly standing = new Map<Id, Id[]>();
  flags: string[];

  private readonly homes = new Map<Entity, Region>();
  private readonly read = new Set<Predicate>();
  private readonly lineages = new Map<Id | undefined, Domain[]>();
  private readonly trail: (() => unknown)[] = [];
  /** The rows that it has written, and that were not edited by hand before that. */
  private readonly own = new WeakSet<object>();
  private focused?: Region;

  constructor(readonly project: Project) {
    const { areas, passages, objects, arcs, causes } = project;
    this.settings = { ...USUAL_GENERATION, ...project.generation };
    this.world = compileWorld(project);
    this.state = this.world.start.copy();
    this.rows = {
      areas: { ...areas },
      passages: { ...passages },
      objects: { ...objects },
      arcs: { ...arcs },
      causes: { ...causes },
    };
    this.flags = project.flags ?? [];
    for (const entity of this.world.entities) {
      const at = entity.area?.tile?.at;
      if (at) this.regions.set(tagOf(at), { id: entity.id, at, things: [entity] });
    }
    for (const entity of this.world.entities) {
      const { area, object } = entity;
      const { min, max } = boundsOf(area?.outline ?? []);
      const point = area ? between(min, max, 0.5) : object?.player ? undefined : object?.position;
      const region = point && this.regions.get(tagOf(area?.tile?.at ?? cellAt(point, this.settings.size)));
      if (!point) this.everywhere.push(entity);
      if (region) this.homes.set(entity, region);
      if (region && !area?.tile) region.things.push(entity);
    }
    for (const { needs, effects } of this.world.operators.values())
      for (const formula of [...needs, ...effects.flatMap(({ when }) => when ?? [])])
        eachStoredFact(formula, (predicate) => this.read.add(predicate));
    for (const { rule, cast = [] } of Object.values(causes)) if (rule) this.fired.set([rule, ...cast].join(" "), true);
    for (const { rule, quest, area, gives } of Object.values(causes))
      if (rule === undefined && quest === undefined && !lookup(areas, area)?.tile?.entered) {
        const kinds = thingsOf(gives).flatMap((id) =>
          id === area ? [] : ((lookup(objects, id) ?? lookup(areas, id))?.kind ?? []),
        );
        this.standing.set(area, [...(this.standing.get(area) ?? []), ...kinds]);
      }
    for (const [id, passage] of Object.entries(passages)) this.index(id, passage);
    this.commit();
  }

  private index(id: Id, { between: ends }: Passage): void {
    for (const end of ends) this.note(this.passagesOf, end, [...(this.passagesOf.get(end) ?? []), id]);
  }

  join(id: Id, passage: Passage): void {
    const free = freeId(id, (taken) => Object.hasOwn(this.rows.passages, taken));
    this.put("passages", free, passage);
    this.index(free, passage);
  }

  /** Numbers from 0 up to 1 that depend on nothing but the seed, the area, its rerolls and the name. */
  stream(at: Cell, name: string): () => number {
    const roll = this.tileOf(this.regions.get(tagOf(at)))?.roll ?? 0;
    return seeded(this.settings.seed, `${tagOf(at)} ${roll} ${name}`);
  }

  tileOf = (region: Region | undefined): Tile | undefined => region && this.rows.areas[region.id].tile;
  regionOf = (entity: Entity | undefined): Region | undefined => entity && this.homes.get(entity);
  entity = (id: Id): Entity | undefined => this.world.entityById.get(id);
  rowOf = ({ id, area }: Entity): Area | WorldObject => this.rows[area ? "areas" : "objects"][id];
  around = (at: Cell, steps: number): Region[] =>
    cellsAround(at, steps).flatMap((cell) => this.regions.get(tagOf(cell)) ?? []);

  /** Keeps what `work` does only if it comes to something. */
  attempt<T>(work: () => T | undefined | false): T | undefined {
    const mark = this.trail.length;
    const { focused } = this;
    const result = work();
    if (result !== undefined && result !== false) return result;
    if (this.trail.length === mark && focused === this.focused) return undefined;
    while (this.trail.length > mark) this.trail.pop()?.();
    if (focused) this.focus(focused);
    return undefined;
  }

  /** What has been done can no longer be taken back. */
  commit(): void {
    this.trail.length = 0;
  }

  note<K, V>(map: Map<K, V>, key: K, value: V): void {
    const before = map.get(key);
    map.set(key, value);
    this.trail.push(() => (before === undefined ? map.delete(key) : map.set(key, before)));
  }

  isEdited(row: Rows[keyof Rows]): boolean {
    return !this.own.has(row) && !("generated" in row && isPristine(row));
  }

  put<Name extends keyof Rows>(table: Name, id: Id, row: Rows[Name]): void {
    const all: Table<Rows[Name]> = this.rows[table];
    const before = lookup(all, id);
    if (!before || !this.isEdited(before)) this.own.add(row);
    all[id] = row;
    this.trail.push(() => (before ? (all[id] = before) : delete all[id]));
  }

  revise(entity: Entity, fields: Partial<Area & WorldObject>): void {
    if (entity.area) this.put("areas", entity.id, { ...this.rows.areas[entity.id], ...fields });
    else this.put("objects", entity.id, { ...this.rows.objects[entity.id], ...fields });
  }

  reserve(quest: Id, cast: Id[]): void {
    for (const id of new Set(cast)) this.note(this.reserved, id, [...(this.reserved.get(id) ?? []), quest]);
  }

  private lineageOf({ area, object }: Entity): Domain[] {
    const kind = (area ?? object)?.kind;
    const { everything, domainById, source } = this.world;
    const lineage = this.lineages.get(kind) ?? [
      everything,
      ...ancestry(source.kinds, kind).flatMap((id) => domainById.get(id) ?? []),
    ];
    this.lineages.set(kind, lineage);
    return lineage;
  }

  focus(region: Region): void {
    this.focused = region;
    for (const domain of [this.world.everything, ...this.world.domainById.values()]) domain.members = [];
    for (const entity of [...this.everywhere, ...region.things])
      for (const domain of this.lineageOf(entity)) domain.members.push(entity.index);
  }

  freeId(wanted: Id): Id {
    return freeId(wanted, (id) => this.world.entityById.has(id));
  }

  /** Adds an area or an object, with its kind's traits. Without a region, it is an area of the map. */
  add(id: Id, row: Area | WorldObject, within?: Region): Entity {
    const { entities, entityById, domainById, source } = this.world;
    const character = domainById.get(row.kind ?? "")?.character ?? false;
    const entity: Entity = {
      index: entities.length,
      id,
      label: row.label,
      character,
      ...("outline" in row ? { area: row } : { object: row }),
    };
    const region = within ?? { id, at: entity.area?.tile?.at ?? [0, 0], things: [] };
    if (!within) this.note(this.regions, tagOf(region.at), region);
    entities.push(entity);
    region.things.push(entity);
    this.note(entityById, id, entity);
    this.note(this.homes, entity, region);
    for (const domain of this.lineageOf(entity)) {
      domain.has.add(entity.index);
      if (region === this.focused) domain.members.push(entity.index);
    }
    this.trail.push(() => {
      entities.pop();
      region.things.pop();
      for (const domain of this.lineageOf(entity)) domain.has.delete(entity.index);
    });
    if ("outline" in row) this.put("areas", id, row);
    else this.put("objects", id, row);
    for (const kind of ancestry(source.kinds, row.kind).reverse())
      for (const { fact } of (source.kinds[kind].traits ?? []).map(readStatement))
        if (fact) this.set(this.literalsOf({ ...fact, args: [id, ...fact.args] }));
    return entity;
  }

  /** Throws an InputError for a fact or a name that the world lacks. */
  literalsOf(fact: StartingFact): Literal[] {
    return outcomeOf(resolveAssignment(statementOf(fact), scopeOf(this.world, [])), [], this.state);
  }

  set(literals: Literal[]): void {
    const { state } = this;
    for (const literal of literals) {
      const { predicate, args } = literal;
      const before = state.occupant(predicate, args);
      const value = state.valueAt(predicate, before ?? args);
      state.set(literal);
      this.trail.push(() => state.set({ predicate, args: before ?? args, value }));
    }
  }

  holds = (fact: StartingFact): boolean =>
    this.literalsOf(fact).every(({ predicate, args, value }) => this.state.valueAt(predicate, args) === value);

  /** Makes a starting fact of it, and answers with its spelling. Undefined if it would contradict what is already so. */
  assert(fact: StartingFact): string | undefined {
    const literals = this.literalsOf(fact);
    const subject = this.entity(fact.args[0] ?? "");
    const own = subject ? (this.rowOf(subject).facts ?? []) : this.flags;
    const isSet = (text: string): boolean => {
      const other = readStatement(text).fact;
      return other?.fact === fact.fact && other.args.join() === fact.args.slice(subject ? 1 : 0).join();
    };
    const isBarred = ({ predicate, args, value }: Literal): boolean =>
      (value && predicate.single >= 0 && this.state.occupant(predicate, args) !== undefined) ||
      (this.read.has(predicate) &&
        fact.args.every((id) => this.reserved.has(id) || !this.regionOf(this.entity(id))) &&
        this.reserved.size > 0);
    if (own.some(isSet) || literals.some(isBarred)) return undefined;
    this.set(literals);
    const facts = [...own, withoutSubject(fact)];
    const { flags } = this;
    if (subject) this.revise(subject, { facts });
    else {
      this.flags = facts;
      this.trail.push(() => (this.flags = flags));
    }
    return spell(this.project.facts, fact);
  }

  addCause(region: Region, cause: Omit<Cause, "area">): Id | undefined {
    const { rule, cast = [], because = [], gives, hint, explains } = cause;
    if (rule) this.note(this.fired, [rule, ...cast].join(" "), true);
    if (gives.length === 0 && !hint && !explains) return undefined;
    let count = 1;
    while (lookup(this.rows.causes, `${tagOf(region.at)}-${count}`)) count++;
    const kept = [...new Set(because)].filter((statement) => !gives.includes(statement));
    this.put("causes", `${tagOf(region.at)}-${count}`, {
      ...cause,
      area: region.id,
      because: kept.length > 0 ? kept : undefined,
    });
    return `${tagOf(region.at)}-${count}`;
  }

  /** The project with all that has been generated. */
  finish(): Project {
    const { areas, objects, arcs } = this.rows;
    for (const table of [areas, objects, arcs])
      for (const row of Object.values<Area | WorldObject | Arc>(table))
        if (this.own.has(row)) row.generated = digestOf(row);
    return { ...this.project, ...this.rows, ...(this.flags.length > 0 && { flags: this.flags }) };
  }
}
