/** A world compiled for daily life: who lives in it, what they want, and what its places offer and ask of them. */
import type { Audience } from "../dialogue/render";
import { audienceOf } from "../logic/describe";
import type { Domain } from "../logic/formula";
import { parseCondition } from "../logic/parse";
import { reporting, resolveKind, scopeOf } from "../logic/resolve";
import type { World } from "../logic/world";
import { type Id, rows } from "../model/ids";
import { ancestry, desiresOf } from "../model/kinds";
import type { Desire, Placing } from "../model/life";
import { InputError, type Problem } from "../model/problem";
import { type Cell, cellOf, type Context, type Test, testOf } from "./formulas";
import { Layout } from "./layout";
import type { Intent } from "./offer";
import { Offers } from "./offers";
import { type Commons, startingTables, type Tables } from "./region";

export interface Urge {
  index: number;
  /** The kind that it is written on, and its place in that kind's list. */
  kind: Id;
  rank: number;
  desire: Desire;
  intent: Intent;
  priority: number;
  /** The lowest level at which anything serves it. */
  level: number;
  drive?: Cell;
  /** Its slots are the person and, for a genius, the place. */
  when?: Test;
  who?: Domain;
}

export interface PlacingRule {
  domain: Domain;
  at?: Domain;
  isNative: boolean;
}

export class Town implements Commons {
  readonly problems: Problem[] = [];
  readonly layout: Layout;
  readonly offers: Offers;
  readonly urges: Urge[] = [];
  /** By entity: a character's own, or those of an area's genius. */
  readonly urgesOf: Urge[][];
  /** By area. */
  readonly placings: PlacingRule[][];
  /** In the order in which a smaller population keeps them: place by place, and in each the rarest kinds first. */
  readonly people: number[];
  readonly ranks: Int32Array;
  readonly audience: Audience;
  readonly start: Tables;

  constructor(readonly world: World) {
    const { source, entities } = world;
    const layout = (this.layout = new Layout(world));
    for (const counter of world.predicates)
      if (counter.fact.counter?.perHour)
        reporting(this.problems, `facts.${counter.id}`, () => layout.columnOf(counter));
    this.offers = new Offers(source, layout, this.problems);
    const rules = new Map<Id, PlacingRule[]>();
    for (const [id, { desires = [], placing = [] }] of rows(source.kinds)) {
      desires.forEach((desire, rank) =>
        reporting(this.problems, `kinds.${id}.desires[${rank}]`, () => this.urges.push(this.urgeOf(id, rank, desire))),
      );
      rules.set(
        id,
        placing.flatMap(
          (rule, i) => reporting(this.problems, `kinds.${id}.placing[${i}]`, () => this.ruleOf(rule)) ?? [],
        ),
      );
    }
    const lists = new Map<Id | undefined, Urge[]>();
    this.urgesOf = entities.map(({ object, area }) => {
      const kind = (object ?? area)?.kind;
      lists.set(kind, lists.get(kind) ?? this.inheritedUrges(kind));
      return lists.get(kind) ?? [];
    });
    this.placings = world.space.places.map(({ area }) =>
      ancestry(source.kinds, area.kind).flatMap((id) => rules.get(id) ?? []),
    );
    this.start = startingTables(world, layout);
    this.people = this.inhabitants();
    this.audience = audienceOf(world);
    this.ranks = new Int32Array(entities.length).fill(-1);
    for (const [rank, person] of this.people.entries()) this.ranks[person] = rank;
  }

  private urgeOf(kind: Id, rank: number, desire: Desire): Urge {
    const { world, layout } = this;
    const { intention, drive, above, when, who, priority = 0 } = desire;
    const context: Context = { ...scopeOf(world, [{ id: "who" }, { id: "place" }]), layout, actor: ~0 };
    const intent = this.offers.intentOf(intention);
    if (drive !== undefined && above === undefined)
      throw new InputError("It names a drive, but not how high that must be.");
    return {
      index: this.urges.length,
      kind,
      rank,
      desire,
      intent,
      priority,
      level: intent.offers.reduce((least, { level }) => Math.min(least, level), Infinity),
      drive: drive === undefined ? undefined : cellOf({ fact: drive, args: ["who"] }, context),
      when: when?.trim() ? testOf(parseCondition(when), context) : undefined,
      who: who === undefined ? undefined : resolveKind(who, world),
    };
  }

  private ruleOf({ kind, at, native = false }: Placing): PlacingRule {
    const domain = resolveKind(kind, this.world);
    if (native && domain.character) throw new InputError("People are always kept whole, so they cannot be native.");
    return { domain, at: at === undefined ? undefined : resolveKind(at, this.world), isNative: native };
  }

  private inheritedUrges(id: Id | undefined): Urge[] {
    return desiresOf(this.world.source.kinds, id).flatMap(({ kind, rank }) =>
      this.urges.filter((urge) => urge.kind === kind && urge.rank === rank),
    );
  }

  private inhabitants(): number[] {
    const { entities, space, domainById } = this.world;
    const genii = [...new Set(this.urgesOf.slice(0, space.places.length).flat())];
    const isMoved = (entity: number): boolean =>
      this.urgesOf[entity].length > 0 || genii.some(({ who }) => who?.has.has(entity) ?? true);
    const people = entities.filter(
      ({ index, character, object }) => character && object?.position && !object.autonomy && isMoved(index),
    );
    const homeOf = (entity: number): number => {
      let area = this.start.places[entity];
      while (area >= 0 && this.layout.membrane.existsAt[area] > 1) area = space.places[area].parent;
      return area;
    };
    const kin = (entity: number): number => domainById.get(entities[entity].object?.kind ?? "")?.members.length ?? 0;
    return people.map(({ index }) => index).sort((a, b) => homeOf(a) - homeOf(b) || kin(a) - kin(b) || a - b);
  }
}

/** Whether anything in a world could have a daily life, or be seen to by it. It is much quicker than compiling one. */
export const hasLife = ({ kinds, objects }: Pick<World["source"], "kinds" | "objects">): boolean =>
  Object.values(kinds).some(({ desires, placing, viewLevel }) => desires?.length || placing?.length || viewLevel) ||
  Object.values(objects).some(({ viewLevel }) => viewLevel);

const known = new WeakMap<World, Town>();

export function townOf(world: World): Town {
  const town = known.get(world) ?? new Town(world);
  known.set(world, town);
  return town;
}
