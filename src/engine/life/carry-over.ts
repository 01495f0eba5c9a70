/**
 * Lets daily life go on in a world that has been edited, or has had a pack loaded. Everything is matched by its id. What
 * the edit changed starts afresh, and a task that cannot go on is given up, so that its owner looks for another way.
 */
import { rewindLeaves } from "../behavior/seek";
import type { Entity } from "../logic/world";
import { lineAt, linesOf, writeLine } from "./diary";
import { Pose } from "./figure";
import { argsOf, cellIn } from "./layout";
import type { Offer } from "./offer";
import { type Aim, type Home, type Options, type Person, smallList, type Task } from "./person";
import type { Population } from "./population";
import { ABSENT, NONE } from "./region";
import type { Urge } from "./town";

const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** What it starts with, as against what it is called and how it looks. */
const substanceOf = ({ area, object }: Entity): unknown =>
  area ? [area.outline, area.facts] : [object?.kind, object?.position, object?.facts];

class Heritage {
  /** By the earlier numbers. NaN and undefined stand for what has gone or changed. */
  private readonly entities: number[];
  private readonly offers: (Offer | undefined)[];
  private readonly urges: (Urge | undefined)[];

  constructor(
    private readonly from: Population,
    private readonly to: Population,
  ) {
    const before = from.town;
    const after = to.town;
    this.entities = before.world.entities.map((entity) => {
      const heir = after.world.entityById.get(entity.id);
      return heir && isSame(substanceOf(entity), substanceOf(heir)) ? heir.index : NaN;
    });
    const bodyOf = ({ id, affordance: { roles, tree }, sums }: Offer): unknown => [id, roles, tree, sums.length];
    this.offers = before.offers.all.map((offer) =>
      after.offers.all.find((each) => each.id === offer.id && isSame(bodyOf(each), bodyOf(offer))),
    );
    this.urges = before.urges.map(({ kind, desire }) =>
      after.urges.find((each) => each.kind === kind && isSame(each.desire, desire)),
    );
  }

  /** Numbers below zero name no entity, and stay as they are. */
  private readonly entity = (old: number): number => (old < 0 ? old : this.entities[old]);

  private all(old: readonly number[]): number[] | undefined {
    const heirs = old.map(this.entity);
    return heirs.some(Number.isNaN) ? undefined : heirs;
  }

  private facts(old: Home, home: Home): void {
    const before = this.from.town;
    const after = this.to.town;
    for (const column of old.layout.columns.values()) {
      const counter = after.world.predicateById.get(column.predicate.id);
      const heir = counter?.domains.length === column.offsets.length ? home.layout.columns.get(counter) : undefined;
      for (let cell = column.first; heir && cell < column.first + column.size; cell++) {
        const args = this.all(argsOf(column, cell));
        if (args) home.write(heir, cellIn(heir, args), old.amountAt(column, cell));
      }
    }
    for (const [id, predicate] of before.world.predicateById) {
      const heir = after.world.predicateById.get(id);
      if (heir?.domains.length !== predicate.domains.length || heir.range?.type !== predicate.range?.type) continue;
      const changes = old.facts.changesSince(before.start.facts, [predicate]).flatMap(({ args: row, value }) => {
        const args = this.all(row);
        return args ? [{ predicate: heir, args, value }] : [];
      });
      home.facts.apply(changes);
    }
  }

  private things(old: Home, home: Home): void {
    const { entity } = this;
    const before = old.places.length;
    const after = home.places.length;
    for (let each = old.layout.areas; each < before; each++) {
      const heir = entity(each);
      const links = this.all([old.places[each], old.holders[each], old.supports[each]]);
      if (Number.isNaN(heir) || !links || home.places[heir] === ABSENT) continue;
      const isUnborn = old.commons.ranks[each] >= 0 && !old.personOf(each);
      if (isUnborn || (links[1] >= 0 && home.commons.ranks[links[1]] >= 0 && !home.personOf(links[1]))) continue;
      [home.places[heir], home.holders[heir], home.supports[heir]] = links;
      home.positions.set(old.positions.subarray(each * 2, each * 2 + 2), heir * 2);
      if (old.strays?.has(each)) (home.strays ??= new Set()).add(heir);
      const look = old.looks?.get(each);
      if (look) (home.looks ??= new Map()).set(heir, look);
    }
    for (const [key, count] of old.stock) {
      const heirs = this.all([Math.floor(key / before), key % before]);
      if (heirs) home.stock.set(heirs[0] * after + heirs[1], count);
    }
  }

  private pose(old: Pose | undefined): Pose | undefined {
    return old && Object.assign(new Pose(), old, { focus: this.all([old.focus])?.[0] ?? NONE });
  }

  private options({ options, choice }: Task): { options: Options; choice: number } {
    const kept = options.map(({ offer, cast, score }) => {
      const heir = this.offers[offer.index];
      const heirs = this.all(cast);
      return heir && heirs ? [{ offer: heir, score, cast: heirs }] : [];
    });
    return { options: kept.flat(), choice: kept.slice(0, choice).flat().length };
  }

  private task(old: Task, home: Home): Task | undefined {
    const offer = this.offers[old.offer.index];
    const cast = this.all(old.cast);
    const given = this.all([old.scope, ...old.given]);
    if (!offer || !cast || !given || cast.some((each) => home.places[each] === ABSENT)) return undefined;
    const claims = old.claims.map((each, i) => (i % 2 === 0 ? this.entity(each) : each));
    return { ...old, ...this.options(old), offer, cast, scope: given[0], given: given.slice(1), claims };
  }

  private aim(old: Aim, person: Person): Aim | undefined {
    const urge = this.urges[old.urge.index];
    const areas = this.all([old.genius, old.absence?.area ?? NONE]);
    if (!urge || !areas) return undefined;
    const tasks = smallList<Task>();
    for (const each of old.tasks) {
      const task = this.task(each, person.home);
      if (!task) break;
      tasks.push(task);
      this.to.mind.pursuits.hold(person, task.claims);
    }
    const inner = tasks.at(-1);
    if (inner?.run && tasks.length < old.tasks.length) {
      rewindLeaves(inner.run);
      if (!old.absence) inner.wake = person.home.clock.time;
    }
    const absence = old.absence && { ...old.absence, area: areas[1], pose: this.pose(old.absence.pose) };
    return inner && { ...old, urge, genius: areas[0], tasks, absence };
  }

  private person(old: Person, person: Person): void {
    const { home } = person;
    const { trip } = old;
    const way = trip && this.all([trip.from, ...trip.areas]);
    person.trip = way && { ...trip, from: way[0], areas: way.slice(1) };
    person.pose = this.pose(old.pose);
    person.luck = old.luck;
    person.lines = old.lines;
    for (const line of linesOf(old)) {
      const { offer, owner, ...times } = lineAt(old, line);
      writeLine(person, line, {
        ...times,
        offer: this.offers[offer]?.index ?? NONE,
        owner: this.all([owner])?.[0] ?? NONE,
      });
    }
    for (const [index, urge] of this.urges.entries())
      if (urge)
        home.rests[person.rank * this.to.town.urges.length + urge.index] =
          old.home.rests[old.rank * this.urges.length + index];
    person.aims.push(...old.aims.flatMap((aim) => this.aim(aim, person) ?? []));
  }

  pass(old: Home, home: Home): void {
    this.facts(old, home);
    this.things(old, home);
    for (const each of old.people) {
      const person = each && this.entity(each.entity) >= 0 ? home.personOf(this.entity(each.entity)) : undefined;
      if (each && person) this.person(each, person);
    }
  }
}

/** Call before `to` has begun, with both at the same time. `from` is of no use afterwards. */
export function carryOver(from: Population, to: Population): void {
  const heritage = new Heritage(from, to);
  for (const home of to.homes) {
    // A drive that is new begins to rise now.
    for (const { first, size, rate } of home.layout.columns.values())
      for (let cell = first; cell < first + size; cell++) home.amounts[cell] -= rate * home.clock.time;
    if (home.copy < from.homes.length) heritage.pass(from.homes[home.copy], home);
  }
}
