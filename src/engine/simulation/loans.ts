/**
 * Where the story and daily life meet, which is in the first copy of the world. The story borrows people and things, and
 * what it does becomes true for life. Nothing goes the other way, since life differs by level and a story must not.
 */
import type { Home, Person } from "../life/person";
import type { Population } from "../life/population";
import { cellIn } from "../life/layout";
import { OUTSIDE } from "../life/region";
import { walkTo } from "../life/walking";
import type { Literal } from "../logic/formula";
import { busyIn, type Script } from "../logic/script";
import type { World } from "../logic/world";
import { placeAt } from "../space/space";
import type { Body } from "./bodies";
import { itemsIn } from "./task";
import type { Narrator } from "./telling";

interface Borrower {
  readonly world: World;
  readonly bodies: Body[];
  readonly story: Narrator;
}

export class Loans {
  /** Those whose bodies the story moves, and the things that it has yet to use. */
  readonly lent = new Set<number>();
  private readonly home: Home;

  constructor(
    private readonly life: Population,
    private readonly borrower: Borrower,
    script: Script,
  ) {
    this.home = Object.assign(life.homes[0], { reserved: this.lent });
    for (const entity of script.beats.flatMap(({ events }) => events.flatMap(busyIn)))
      if (borrower.story.claims.awaits(entity) && this.isMovable(entity)) this.lent.add(entity);
  }

  private isMovable(entity: number): boolean {
    return !this.home.layout.isFixture[entity] && !this.borrower.world.entities[entity].character;
  }

  private areaOf({ position }: Body): number {
    return (position && placeAt(this.borrower.world.space, position)) ?? OUTSIDE;
  }

  /** Life takes something to be where the story has left it. */
  private receive(entity: number): void {
    const body = this.borrower.bodies[entity];
    if (body.holder === undefined) this.home.put(entity, this.areaOf(body), body.position);
    else this.home.hand(entity, body.holder);
  }

  /** Someone who is not yet back where the story has them takes a giant step. */
  private take(person: Person): void {
    const { home } = this;
    const { bodies } = this.borrower;
    const { entity } = person;
    this.life.mind.pursuits.detain(person, "story");
    const isThere = home.places[entity] === this.areaOf(bodies[entity]) && home.hasPosition(entity);
    if (isThere && home.clock.time > 0)
      bodies[entity] = { position: home.positionOf(entity), heading: person.pose?.heading ?? bodies[entity].heading };
    person.pose = undefined;
    this.receive(entity);
    this.lent.add(entity);
  }

  /** Call when the story has claimed someone or moved on. Those of its next beat are called ahead. */
  review(): void {
    const { home, lent } = this;
    const { story, bodies } = this.borrower;
    const { pursuits } = this.life.mind;
    const isOn = story.status === "running";
    const called = new Set(story.coming().flatMap(busyIn));
    for (const entity of lent) {
      if (isOn && (story.claims.has(entity) || (story.claims.awaits(entity) && this.isMovable(entity)))) continue;
      lent.delete(entity);
      this.receive(entity);
    }
    for (const person of home.people) {
      if (!person || lent.has(person.entity)) continue;
      const { entity, keeper } = person;
      if (isOn && story.claims.has(entity)) this.take(person);
      else if (!called.has(entity) || !story.claims.awaits(entity)) {
        if (keeper === "story") pursuits.letGo(person);
      } else if (keeper !== "story") {
        pursuits.detain(person, "story");
        walkTo(person, this.areaOf(bodies[entity]), bodies[entity].position, "run");
      }
    }
  }

  /** Facts that the story, or an agent, has set. */
  follow(changes: Literal[]): void {
    const { home } = this;
    const { world } = this.borrower;
    const { location, carrying } = world.builtIn;
    for (const change of changes) {
      const { predicate, args } = change;
      const column = home.layout.columns.get(predicate);
      if (column) home.write(column, cellIn(column, args), Number(change.value));
      else if (predicate !== location && predicate !== carrying) home.set(change);
      if (predicate !== location || args[0] < home.layout.areas) continue;
      if (home.layout.isFixture[args[0]]) (home.strays ??= new Set()).add(args[0]);
      if (!home.personOf(args[0]) || this.lent.has(args[0])) this.receive(args[0]);
    }
    for (const item of itemsIn(world, changes)) this.receive(item);
  }
}
