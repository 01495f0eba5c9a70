/**
 * The player's controller. Where they are, and how long a walk takes, follow from their orders alone, and never from
 * where anybody has been staged, so that the level of detail cannot change the story.
 */
import type { Status } from "../behavior/tree";
import { type Harm, judge, ruleBrokenBy, type Ruling } from "../interaction/judgement";
import { capitalise, describeEvent } from "../logic/describe";
import { findRoute } from "../logic/evaluate";
import { type Literal, OPEN } from "../logic/formula";
import { announcing } from "../logic/history";
import { isPlayersDeed } from "../logic/player";
import type { Occurrence } from "../logic/script";
import { movingOf, placeOf } from "../logic/whereabouts";
import { type Id, lookup } from "../model/ids";
import type { Point } from "../model/project";
import { faultInCast } from "../planner/validate";
import { alongPath, distance, headingTo, pathLength } from "../space/geometry";
import { placeAt, thresholdsFrom } from "../space/space";
import { changesBy, venueOf } from "../story/interactions";
import { type Activity, type Ending, isPlanned } from "../world/activity";
import { atRest, shareOf, type Span } from "../world/body";
import type { Controller } from "../world/control";
import { planEvent, WALKING_SPEED } from "../world/event-plan";
import type { RunningWorld } from "../world/running-world";
import { bearsOnStory, sayRefusal, type Setback, situationOn, stockRefusal, whyNot } from "./deeds";
import type { Director, Petitioner } from "./director";
import type { Order } from "./inputs";
import { nearTroubleOf } from "./narration";
import type { Job } from "./planning";

/** An order that is being carried out. */
export interface Errand {
  order: Exclude<Order, { type: "choose" }>;
  /** How many doorways it has gone through. */
  doorways: number;
  /** A walk within one area, and perhaps through a doorway into the next. */
  leg?: Span & { path: Point[]; enters?: Id };
  /** They have come to an interaction, which is being judged. */
  isJudged?: boolean;
  /** It is being done. With `holdsStory`, the story could have changed its judgement, and waits for it. */
  doing?: { harms: Harm[]; holdsStory: boolean };
}

/** Nobody is chased for ever. */
const MOST_DOORWAYS_EXTRA = 4;

export class Player implements Controller, Petitioner {
  readonly name = "player";
  position: Point;
  errand?: Errand;
  activity?: Activity;
  job?: Job<Ruling>;

  constructor(
    private readonly running: RunningWorld,
    private readonly director: Director,
    readonly who: number,
  ) {
    this.position = running.bodies.all[who].position ?? [0, 0];
    director.player = this;
  }

  /** They are in the middle of a deed, and take no order. */
  get isBusy(): boolean {
    const { world, executor } = this.running;
    return (
      this.errand?.doing !== undefined || [...executor.planned.keys()].some((event) => isPlayersDeed(world, event))
    );
  }

  get holdsStory(): boolean {
    return this.errand?.isJudged ?? this.errand?.doing?.holdsStory ?? false;
  }

  /** Whoever they are dealing with stops for it. */
  wants(entity: number): boolean {
    const { errand } = this;
    const deed = errand && (errand.doing ?? errand.isJudged) ? this.deedOf(errand.order) : undefined;
    return entity === this.who || (deed?.cast.includes(entity) ?? false);
  }

  deedOf(order: Errand["order"]): Occurrence | undefined {
    const { world } = this.running;
    if (order.type === "act") return this.director.board.threadOf(order.arc)?.awaited.at(0);
    const interaction = order.type === "interact" ? world.interactions.get(order.interaction) : undefined;
    if (!interaction || order.type !== "interact") return undefined;
    const { operator, slot } = interaction;
    const cast = operator.roles.map(({ id }, each) =>
      each === slot ? this.who : (world.entityById.get(lookup(order.cast, id) ?? "")?.index ?? OPEN),
    );
    const deed = { operator, cast, inserted: false, chosen: [] };
    return faultInCast(deed) ? undefined : deed;
  }

  /** Gives up the errand, wherever they have got to. */
  private stop(): void {
    const { executor, bodies, time } = this.running;
    const leg = this.errand?.leg;
    if (leg) this.position = alongPath(leg.path, shareOf(leg, time)).position;
    if (this.activity) executor.withdraw(this.activity);
    bodies.all[this.who] = atRest(bodies.all[this.who], time);
    if (this.errand?.isJudged) this.finish();
    this.errand = this.director.board.attended = undefined;
  }

  obey(order: Errand["order"]): void {
    if (this.isBusy) return;
    this.stop();
    this.errand = { order, doorways: 0 };
    this.director.board.attended = order.type === "act" ? order.arc : undefined;
    this.goOn(this.errand);
  }

  /** A game's own physics has them here. A walk that they were on is given up. */
  place(position: Point, heading?: number): void {
    const { world, state, bodies } = this.running;
    if (this.errand && !this.isBusy && !this.errand.isJudged) this.stop();
    this.position = position;
    bodies.change(this.who, {
      position,
      heading: heading ?? bodies.all[this.who].heading,
      walk: undefined,
      seat: undefined,
    });
    const area = placeAt(world.space, position);
    if (area !== undefined && area !== placeOf(world, state, this.who)) this.enter(area);
  }

  private finish(trouble?: Setback): void {
    const { board } = this.director;
    const deed = this.errand && this.deedOf(this.errand.order);
    if (trouble) board.journal.note({ type: "refusal", text: trouble.reason ?? trouble.line, ...trouble });
    this.errand = this.job = board.attended = undefined;
    if (deed) this.running.control.reviewBelow(this.name, deed.cast);
    this.director.tickTree();
  }

  /** Takes the next step of an errand. */
  goOn(errand: Errand): void {
    const { world, state } = this.running;
    const { space, ways, builtIn } = world;
    const { location } = builtIn;
    const { order } = errand;
    const deed = this.deedOf(order);
    // A walk that the story asked for is done by getting there.
    if (!deed && order.type !== "walk")
      return this.finish(
        order.type === "act" && errand.doorways > 0 ? undefined : stockRefusal(this.director.board, "too-late"),
      );
    const here = placeOf(world, state, this.who);
    const wanted = order.type === "walk" ? order.to : order.at;
    // Those of a story's cast are on their way to where it has them.
    const there = deed
      ? venueOf(world, deed, order.type === "act" ? this.director.board.state : state)
      : wanted && placeAt(space, wanted);
    // The story may have taken them somewhere.
    if (here !== undefined && here < ways.length && !this.isBy(here)) this.position = space.places[here].centre;
    const isFree = here === undefined || !location;
    if (isFree || here === there) {
      const isRight = wanted && (isFree || placeAt(space, wanted) === here);
      return isRight && distance(this.position, wanted) > 0.01
        ? this.walk(errand, [this.position, wanted])
        : this.arrive(errand, deed);
    }
    const way = there === undefined ? undefined : findRoute({ location, ways }, this.who, there, state)?.ways[0];
    if (!way || errand.doorways++ > ways.length + MOST_DOORWAYS_EXTRA)
      return this.giveUp(errand, stockRefusal(this.director.board, "no-way"));
    const { playbook, threads } = this.director.board;
    const rule = ruleBrokenBy(
      world,
      threads.map(({ id }) => id),
      state,
      state.copy().apply(this.moveTo(way.to)),
    );
    if (rule)
      return this.giveUp(errand, {
        line: playbook.settings.refusal,
        reason: `Going there goes against the rule “${rule.label}”.`,
      });
    this.walk(errand, [this.position, ...thresholdsFrom(space.doorways[way.doorway], here)], space.places[way.to].id);
  }

  /** A story that waits for what can no longer be done has to be repaired. */
  private giveUp({ order }: Errand, trouble: Setback): void {
    const { board } = this.director;
    const thread = order.type === "act" ? board.threadOf(order.arc) : undefined;
    if (thread && !thread.conflict && nearTroubleOf(board, thread)) thread.halt();
    this.finish(trouble);
  }

  /** In an area, or in one of its doorways. */
  private isBy(area: number): boolean {
    const { space } = this.running.world;
    const isInDoorway = space.doorways.some(
      ({ sides, position, thresholds }) =>
        sides.includes(area) && distance(position, this.position) <= distance(...thresholds),
    );
    return isInDoorway || placeAt(space, this.position) === area;
  }

  private walk(errand: Errand, path: Point[], enters?: Id): void {
    const { bodies, acting, executor, time } = this.running;
    const span = { start: time, end: time + Math.ceil((pathLength(path) / WALKING_SPEED) * 1000) };
    const own = { ...span, path, gait: "walk" as const };
    const walk = acting?.steered(this.who, own) ?? own;
    const [last, position] = walk.path.slice(-2);
    errand.leg = { ...span, path, enters };
    bodies.change(this.who, { position, heading: headingTo(last, position), walk, seat: undefined, focus: undefined });
    this.activity = executor.beginWalk(this.name, this.who, span.end);
  }

  private moveTo(area: number): Literal[] {
    const { world, state } = this.running;
    const here = placeOf(world, state, this.who);
    return here === undefined ? [] : movingOf(world, this.who, here, area);
  }

  private enter(area: number): void {
    const { running } = this;
    const changes = this.moveTo(area);
    if (changes.length === 0) return running.bodies.change(this.who, { area });
    const before = running.state.copy();
    running.apply(changes, this.name, announcing(changes, this.who));
    this.director.follow({ before, changes });
  }

  ended(activity: Activity, ending: Ending, outcome: Literal[]): void {
    const { errand, director, running } = this;
    const { world } = running;
    this.activity = undefined;
    if (!errand || ending === "withdrawn") return;
    if (errand.leg) {
      const area = world.entityById.get(errand.leg.enters ?? "")?.index;
      this.position = errand.leg.path[errand.leg.path.length - 1];
      errand.leg = undefined;
      if (area !== undefined) this.enter(area);
      if (this.errand === errand) this.goOn(errand);
    } else if (ending === "failure" || !isPlanned(activity)) this.finish();
    else {
      const { before } = activity.plan;
      const text = capitalise(describeEvent(world, activity.operator, activity.cast, before));
      const changes = before.copy().apply(outcome).changesSince(before, world.predicates);
      this.errand = undefined;
      director.board.journal.note({ type: "player", text: `${text}.` });
      director.follow({
        before,
        changes,
        interaction: { id: activity.operator.id, text, harms: errand.doing?.harms ?? [] },
      });
      running.control.reviewBelow(this.name, activity.cast);
    }
  }

  private arrive(errand: Errand, deed: Occurrence | undefined): void {
    const { director, running } = this;
    const { order } = errand;
    const trouble = deed && whyNot(director.board, deed, order.type === "act" ? director.board.state : running.state);
    if (trouble) return this.giveUp(errand, trouble);
    if (!deed) return this.finish();
    if (order.type === "act")
      return director.tickTree(() => {
        director.reconsider();
        director.board.threadOf(order.arc)?.telling?.perform(deed);
        this.finish();
      });
    errand.isJudged = true;
    running.control.reviewBelow(this.name, deed.cast);
    director.tickTree();
  }

  reconsider(): void {
    this.job = undefined;
  }

  judge(): Status {
    const { errand, director, running } = this;
    const { board, planning } = director;
    const { world, executor, state, time } = running;
    if (!errand?.isJudged || director.hasConflicts) return "failure";
    const deed = this.deedOf(errand.order);
    const trouble = deed && whyNot(board, deed, state);
    if (!deed || trouble) {
      this.finish(trouble ?? stockRefusal(this.director.board, "too-late"));
      return "success";
    }
    const changes = changesBy(world, deed, state) ?? [];
    this.job ??= { state: board.state.copy(), steps: 0 };
    const outcome = planning.run(this.job, (facts, budget) => judge(situationOn(board, facts), deed, changes, budget));
    if (!outcome) return "running";
    const ruling = outcome.answer;
    this.job = errand.isJudged = undefined;
    board.isStale = true;
    if ("line" in ruling) {
      sayRefusal(board, this.who, deed, ruling);
      this.finish();
    } else {
      errand.doing = { harms: ruling.harms, holdsStory: ruling.harms.length > 0 || bearsOnStory(board, changes) };
      this.activity = executor.beginEvent(this.name, planEvent(world, deed, state, time));
    }
    return "success";
  }
}
