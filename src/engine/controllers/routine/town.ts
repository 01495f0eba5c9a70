/** A world compiled for its routines: who has one, what they want, and what its places offer and ask of them. */
import { Membrane } from "../../detail/membrane";
import type { Domain, Formula, Predicate } from "../../logic/formula";
import { readCondition, reporting, resolveAtom, resolveKind, scopeOf } from "../../logic/resolve";
import type { World } from "../../logic/world";
import { desiresOf } from "../../model/desires";
import { type Id, rows } from "../../model/ids";
import { inherited, levelOfKind } from "../../model/kinds";
import type { Desire } from "../../model/life";
import { LIMITS } from "../../model/limits";
import { InputError, type Problem } from "../../model/problem";
import { placingRulesOf } from "../../staging/placing";
import type { Intent } from "../../world/breakdown";
import { startingBodies } from "../../world/scene";
import { rateOf } from "../../world/world-state";
import { Offers } from "./offers";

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
  drive?: Predicate;
  /** Its slots are the person and, for a genius, the place. */
  when?: Formula;
  who?: Domain;
}

export const sizeOf = ({ domains }: Predicate): number =>
  domains.reduce((cells, { members }) => cells * members.length, 1);

export class Town {
  readonly problems: Problem[] = [];
  readonly offers: Offers;
  readonly urges: Urge[] = [];
  /** By entity: a character's own, or those of an area's genius. */
  readonly urgesOf: Urge[][];
  /** In the order in which a smaller population keeps them: place by place, and in each the rarest kinds first. */
  readonly people: number[];
  /** By entity: where it is among the people, or -1. */
  readonly ranks: Int32Array;
  /** The numbers that routines have to do with. */
  readonly numbers: Predicate[];
  /** The objects that raise their areas' levels, each with the level that it exists from and the one that it asks for. */
  readonly risers: { entity: number; from: number; level: number }[];
  /** The things that some area counts as native. */
  readonly natives: number[];

  constructor(readonly world: World) {
    const { source, entities, predicates } = world;
    const { byArea, problems } = placingRulesOf(world);
    this.offers = new Offers(world, this.problems);
    for (const [id, { desires = [] }] of rows(source.kinds))
      desires.forEach((desire, rank) =>
        reporting(this.problems, `kinds.${id}.desires[${rank}]`, () => this.urges.push(this.urgeOf(id, rank, desire))),
      );
    this.problems.push(...problems);
    const isUsed = (each: Predicate): boolean =>
      rateOf(each) !== 0 || this.offers.used.has(each) || this.urges.some(({ drive }) => drive === each);
    const numbers = predicates.filter((each) => each.range?.type === "number" && isUsed(each));
    this.numbers = numbers.filter((each) => sizeOf(each) <= LIMITS.repeatedThings);
    for (const { id } of numbers.filter((each) => !this.numbers.includes(each))) {
      const message = `"${id}" has more than ${LIMITS.repeatedThings} values for daily life to keep.`;
      this.problems.push({ severity: "error", place: `facts.${id}`, message });
    }
    const lists = new Map<Id | undefined, Urge[]>();
    this.urgesOf = entities.map(({ object, area }) => {
      const kind = (object ?? area)?.kind;
      lists.set(kind, lists.get(kind) ?? this.inheritedUrges(kind));
      return lists.get(kind) ?? [];
    });
    this.risers = entities.flatMap(({ index, object }) => {
      const level = object && (object.viewLevel ?? inherited(source.kinds, object.kind, "viewLevel"));
      const from = level === undefined ? Infinity : levelOfKind(source.kinds, object?.kind);
      return level !== undefined && level > from ? { entity: index, from, level } : [];
    });
    const natives = [...new Set(byArea.flat())].flatMap(({ domain, isNative }) => (isNative ? domain.members : []));
    this.natives = [...new Set(natives)].filter((each) => entities[each].object);
    this.people = this.inhabitants();
    this.ranks = new Int32Array(entities.length).fill(-1);
    for (const [rank, person] of this.people.entries()) this.ranks[person] = rank;
  }

  private urgeOf(kind: Id, rank: number, desire: Desire): Urge {
    const { world } = this;
    const { intention, drive: fact, above, when, who, priority = 0 } = desire;
    const scope = scopeOf(world, [{ id: "who" }, { id: "place" }]);
    const intent = this.offers.intentOf(intention);
    if (fact !== undefined && above === undefined)
      throw new InputError("It names a drive, but not how high that must be.");
    const [drive] = fact === undefined ? [] : resolveAtom({ fact, args: ["who"] }, scope);
    if (drive && drive.range?.type !== "number") throw new InputError(`"${fact}" is not a number.`);
    return {
      index: this.urges.length,
      kind,
      rank,
      desire,
      intent,
      priority,
      level: intent.offers.reduce((least, { level }) => Math.min(least, level), Infinity),
      drive,
      when: when?.trim() ? readCondition(when, scope) : undefined,
      who: who === undefined ? undefined : resolveKind(who, world),
    };
  }

  private inheritedUrges(id: Id | undefined): Urge[] {
    return desiresOf(this.world.source.kinds, id).flatMap(({ kind, rank }) =>
      this.urges.filter((urge) => urge.kind === kind && urge.rank === rank),
    );
  }

  private inhabitants(): number[] {
    const { entities, space, domainById, source, start } = this.world;
    const { existsAt } = new Membrane(space, source.kinds);
    const genii = [...new Set(this.urgesOf.slice(0, space.places.length).flat())];
    const isMoved = (entity: number): boolean =>
      this.urgesOf[entity].length > 0 || genii.some(({ who }) => who?.has.has(entity) ?? true);
    const people = entities.filter(({ index, character, object }) => character && object?.position && isMoved(index));
    const bodies = startingBodies(this.world, start);
    const homeOf = (entity: number): number => {
      let { area } = bodies[entity];
      while (area >= 0 && existsAt[area] > 1) area = space.places[area].parent;
      return area;
    };
    const kin = (entity: number): number => domainById.get(entities[entity].object?.kind ?? "")?.members.length ?? 0;
    return people.map(({ index }) => index).sort((a, b) => homeOf(a) - homeOf(b) || kin(a) - kin(b) || a - b);
  }
}

/** Whether anything in a world could have a routine, or be seen to by one. It is much quicker than compiling them. */
export const hasLife = ({ kinds, objects }: Pick<World["source"], "kinds" | "objects">): boolean =>
  Object.values(kinds).some(({ desires, placing, viewLevel }) => desires?.length || placing?.length || viewLevel) ||
  Object.values(objects).some(({ viewLevel }) => viewLevel);

const known = new WeakMap<World, Town>();

export function townOf(world: World): Town {
  const town = known.get(world) ?? new Town(world);
  known.set(world, town);
  return town;
}
