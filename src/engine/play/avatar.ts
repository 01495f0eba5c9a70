/**
 * The player's character. Where they are, and how long a walk takes, follow from their orders alone, and never from
 * where anybody has been staged, so that the level of detail cannot change the story.
 */
import { readingMs } from "../dialogue/reading-time";
import { capitalise, describeEvent, describeFormula, namesOf } from "../logic/describe";
import { findRoute } from "../logic/evaluate";
import { type Literal, OPEN } from "../logic/formula";
import { isPlayersDeed } from "../logic/player";
import type { Occurrence } from "../logic/script";
import { placeOf } from "../logic/whereabouts";
import { type Id, lookup } from "../model/ids";
import type { Point } from "../model/project";
import { type StockKey, stockWord } from "../model/stock-words";
import { faultInCast, unmetNeed } from "../planner/validate";
import { atRest, shareOf, type Span } from "../simulation/bodies";
import type { Simulation } from "../simulation/simulation";
import { planTask, WALKING_SPEED } from "../simulation/task";
import { alongPath, distance, headingTo, pathLength } from "../space/geometry";
import { placeAt } from "../space/space";
import { changesBy, type Deed, venueOf } from "../story/interactions";
import type { Director } from "./director";
import type { Order } from "./inputs";
import { judge, type Ruling } from "./judge";

/** An order that is being carried out. */
export interface Errand {
  order: Exclude<Order, { type: "choose" }>;
  /** How many doorways it has gone through. */
  doorways: number;
  /** A walk within one area, and perhaps through a doorway into the next. */
  leg?: Span & { path: Point[]; enters?: Id };
  /** The interaction itself. */
  doing?: Span;
}

/** Nobody is chased for ever. */
const MOST_DOORWAYS_EXTRA = 4;
const LEAST_LINE_MS = 2500;

export class Avatar {
  position: Point;
  errand?: Errand;
  private ticket?: number;

  constructor(
    private readonly simulation: Simulation,
    private readonly director: Director,
    readonly who: number,
  ) {
    this.position = simulation.bodies[who].position ?? [0, 0];
  }

  /** They are in the middle of a deed, and take no order. */
  get isBusy(): boolean {
    const { world, tasks } = this.simulation;
    return this.errand?.doing !== undefined || [...tasks.running.keys()].some((event) => isPlayersDeed(world, event));
  }

  private note(text: string): void {
    this.director.journal.note({ type: "refusal", text });
  }

  private stock(key: StockKey): string {
    return stockWord(this.director.playbook.settings, key);
  }

  deedOf(order: Errand["order"]): Occurrence | undefined {
    const { world } = this.simulation;
    if (order.type === "act") return this.director.threads.find(({ id }) => id === order.arc)?.awaited.at(0);
    const interaction = order.type === "interact" ? world.interactions.get(order.interaction) : undefined;
    if (!interaction || order.type !== "interact") return undefined;
    const { operator, slot } = interaction;
    const cast = operator.roles.map(({ id }, each) =>
      each === slot ? this.who : (world.entityById.get(lookup(order.cast, id) ?? "")?.index ?? OPEN),
    );
    const deed = { operator, cast, inserted: false, chosen: [] };
    return faultInCast(deed) ? undefined : deed;
  }

  obey(order: Errand["order"]): void {
    if (this.isBusy) return;
    const { calendar, bodies, time } = this.simulation;
    const leg = this.errand?.leg;
    if (leg) this.position = alongPath(leg.path, shareOf(leg, time)).position;
    calendar.cancel(this.ticket);
    bodies[this.who] = atRest(bodies[this.who], time);
    this.take({ order, doorways: 0 });
  }

  /** Also takes up an errand from a saved game. */
  take(errand: Errand): void {
    this.errand = errand;
    this.director.attended = errand.order.type === "act" ? errand.order.arc : undefined;
    const deed = errand.doing && this.deedOf(errand.order);
    if (errand.leg) this.walk(errand, errand.leg);
    else if (deed) this.interact(errand, deed);
    else this.goOn(errand);
  }

  private finish(trouble?: string): void {
    if (trouble) this.note(trouble);
    this.errand = undefined;
    this.director.attended = undefined;
    this.director.direct([]);
  }

  private goOn(errand: Errand): void {
    const { world, state, time } = this.simulation;
    const { space, ways, builtIn } = world;
    const { order } = errand;
    const deed = this.deedOf(order);
    if (!deed && order.type !== "walk") return this.finish(this.stock("too-late"));
    const here = placeOf(world, state, this.who);
    const wanted = order.type === "walk" ? order.to : order.at;
    const there = deed ? venueOf(world, deed, state) : wanted && placeAt(space, wanted);
    // The story may have taken them somewhere.
    if (here !== undefined && !errand.leg && !this.isBy(here)) this.position = space.places[here].centre;
    const leg = (path: Point[], enters?: Id): void =>
      this.walk(errand, {
        path,
        enters,
        start: time,
        end: time + Math.ceil((pathLength(path) / WALKING_SPEED) * 1000),
      });
    const isFree = here === undefined || !builtIn.location;
    if (isFree || here === there) {
      const isRight = wanted && (isFree || placeAt(space, wanted) === here);
      return isRight && distance(this.position, wanted) > 0.01
        ? leg([this.position, wanted])
        : this.arrive(errand, deed);
    }
    const way =
      there === undefined || !builtIn.location
        ? undefined
        : findRoute({ location: builtIn.location, ways }, this.who, there, state)?.ways[0];
    if (!way || errand.doorways++ > ways.length + MOST_DOORWAYS_EXTRA) return this.finish(this.stock("no-way"));
    const { sides, thresholds } = space.doorways[way.doorway];
    leg([this.position, ...(sides[0] === here ? thresholds : thresholds.toReversed())], space.places[way.to].id);
  }

  /** In an area, or in one of its doorways. */
  private isBy(area: number): boolean {
    const { space } = this.simulation.world;
    const isInDoorway = space.doorways.some(
      ({ sides, position, thresholds }) =>
        sides.includes(area) && distance(position, this.position) <= distance(...thresholds),
    );
    return isInDoorway || placeAt(space, this.position) === area;
  }

  private walk(errand: Errand, leg: NonNullable<Errand["leg"]>): void {
    const { calendar, bodies, blocking, time } = this.simulation;
    errand.leg = leg;
    const [from, to, ...beyond] = leg.path;
    const path = [
      ...blocking.walk(this.who, leg.start < time ? from : (bodies[this.who].position ?? from), to),
      ...beyond,
    ];
    const [last, end] = path.slice(-2);
    bodies[this.who] = {
      position: end,
      heading: headingTo(last, end),
      walk: { start: leg.start, end: leg.end, path, gait: "walk" },
    };
    this.ticket = calendar.book(leg.end, () => {
      errand.leg = undefined;
      this.position = leg.path[leg.path.length - 1];
      if (leg.enters !== undefined) this.enter(leg.enters);
      if (this.errand === errand) this.goOn(errand);
    });
  }

  private enter(id: Id): void {
    const { world, state, tasks } = this.simulation;
    const { location } = world.builtIn;
    const here = placeOf(world, state, this.who);
    const area = world.entityById.get(id)?.index;
    if (!location || here === undefined || area === undefined) return;
    const changes: Literal[] = [here, area].map((place) => ({
      predicate: location,
      args: [this.who, place],
      value: place === area,
    }));
    const before = state.copy();
    tasks.apply(changes);
    this.director.follow(before, changes);
  }

  private whyNot(deed: Deed): string | undefined {
    const { world, state } = this.simulation;
    const need = unmetNeed(deed, state);
    return (
      need &&
      `That cannot be done, since ${describeFormula(world, need, namesOf(world, deed.operator, deed.cast), false)}.`
    );
  }

  private arrive(errand: Errand, deed: Occurrence | undefined): void {
    const { order } = errand;
    const trouble = deed && this.whyNot(deed);
    if (!deed || trouble) return this.finish(trouble);
    if (order.type !== "act") return this.interact(errand, deed);
    this.director.threads.find(({ id }) => id === order.arc)?.telling?.perform(deed);
    this.finish();
  }

  private interact(errand: Errand, deed: Occurrence): void {
    const { simulation, director } = this;
    const { world, state, tasks, time } = simulation;
    const text = capitalise(describeEvent(world, deed.operator, deed.cast, state));
    const plan = { ...planTask(world, deed, state, time), ...errand.doing };
    errand.doing = { start: plan.start, end: plan.end };
    let follow = (): void => undefined;
    const task = tasks.begin(plan, () => {
      this.errand = undefined;
      follow();
    });
    task.mayEnd = () => {
      const trouble = director.ending === undefined ? this.whyNot(deed) : this.stock("over");
      const before = state.copy();
      if (trouble) this.note(trouble);
      const changes = trouble ? undefined : changesBy(world, deed, state);
      if (!changes) return false;
      const ruling = judge(director, deed, changes);
      follow = () => {
        if ("line" in ruling) return this.refuse(deed, text, ruling);
        director.journal.note({ type: "player", text: `${text}.` });
        director.follow(before, changes, { id: deed.operator.id, text, harms: ruling.harms });
      };
      return "harms" in ruling;
    };
  }

  /** The line is said by whomever the deed was aimed at, or else by someone in the arc that it would have spoilt. */
  private refuse({ cast }: Deed, text: string, { line, why, thread }: Extract<Ruling, { line: string }>): void {
    const { world, bodies, time } = this.simulation;
    const speaker =
      [...cast, ...thread.participants].find((entity) => entity !== this.who && world.entities[entity]?.character) ??
      this.who;
    const end = time + Math.max(LEAST_LINE_MS, readingMs(line));
    bodies[speaker] = { ...bodies[speaker], speech: { text: line, start: time, end } };
    this.director.journal.note({
      type: "refusal",
      text: `“${line}” ${text}: that fails, because ${why}.`,
      arc: thread.id,
      beat: thread.beat,
    });
  }
}
