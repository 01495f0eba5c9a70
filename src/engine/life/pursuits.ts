/**
 * The life of a task: taking it up, running it at the level that its place has, putting it aside, and letting it go.
 * Nothing here runs a tree, and nothing acts for anyone but the person given. Others are only woken.
 */
import { delay, rewindLeaves, seek } from "../behavior/seek";
import { isInside } from "../space/space";
import { Accounts } from "./accounts";
import { claimOn, dropClaimed, rush, strike } from "./acts";
import { closeLine } from "./diary";
import { Pose } from "./figure";
import { lengthOfDeed, type Offer, treeTime } from "./offer";
import type { Perception } from "./perception";
import { type Aim, elapsedIn, type Errand, NOTHING, type Person, type Task } from "./person";
import type { Placement } from "./placement";
import { Spares } from "./spares";
import { stopWalking, walkInto, walkTo, walkUpTo } from "./walking";

const hasBorrowed = ({ home }: Person, { claims }: Task): boolean =>
  claims.some((entity, i) => i % 2 === 0 && home.personOf(entity) !== undefined);

export class Pursuits {
  readonly accounts = new Accounts();
  readonly spares = new Spares();

  /** `rouse` has someone think again as soon as it is their turn. */
  constructor(
    private readonly perception: Perception,
    private readonly placement: Placement,
    private readonly rouse: (person: Person) => void,
  ) {}

  private claim(person: Person, offer: Offer, cast: number[], given: readonly number[]): readonly number[] {
    const { home } = person;
    let claims = NOTHING;
    for (let slot = 0; slot < offer.roles.length; slot++) {
      const entity = cast[slot];
      if (
        offer.roles[slot].isShared ||
        entity < home.layout.areas ||
        entity === person.entity ||
        given.includes(entity)
      )
        continue;
      const spot = this.perception.freeSpot(person, entity);
      const other = home.personOf(entity);
      if (spot < 0) continue;
      home.taken[entity] |= 1 << spot;
      claims = [...claims, entity, spot];
      if (!other) continue;
      this.detain(other, person);
      // Nobody can be borrowed while they direct another.
      home.taken[person.entity] = 1;
    }
    return claims;
  }

  /** Takes hold again of what a task had claimed, in a world that has been edited. */
  hold(person: Person, claims: readonly number[]): void {
    const { home } = person;
    for (let i = 0; i < claims.length; i += 2) {
      home.taken[claims[i]] |= 1 << claims[i + 1];
      const other = home.personOf(claims[i]);
      if (other) {
        other.keeper = person;
        home.taken[person.entity] = 1;
      }
    }
  }

  private release(person: Person, task: Task): void {
    const { home } = person;
    const { claims } = task;
    for (let i = 0; i < claims.length; i += 2) {
      home.taken[claims[i]] &= ~(1 << claims[i + 1]);
      const other = home.personOf(claims[i]);
      if (other?.keeper === person) this.letGo(other);
      if (other) home.taken[person.entity] = 0;
    }
  }

  /** The milliseconds to the task's owner, unless they are in its area already. */
  private approach(person: Person, { offer, cast }: Task, isGiant: boolean): number | undefined {
    const { home, entity } = person;
    const owner = cast[0];
    const pace = isGiant ? ("giant step" as const) : ("walk" as const);
    if (owner === entity || isInside(home.layout.setting.space, home.whereIs(entity), home.whereIs(owner))) return 0;
    if (owner < home.layout.areas)
      return walkInto(person, owner, pace, this.placement, home.levelAt(owner) >= offer.opensAt);
    const claimed = claimOn(person, owner);
    const isSeat = claimed >= 0 && home.layout.spots[owner].at(claimed)?.seat !== undefined;
    return walkUpTo(person, owner, isSeat, claimed, pace);
  }

  /**
   * Takes up the first option from `first` on that can still be done, as the aim's innermost task. `doneOf` says how much
   * of it is taken to be done already, in which case the person is taken to be there too.
   */
  begin(person: Person, aim: Aim, errand: Errand, first: number, doneOf?: (offer: Offer) => number): boolean {
    const { given, options } = errand;
    for (let choice = first; choice < options.length; choice++) {
      const { offer, cast } = options[choice];
      if (choice > 0 && !this.perception.isOpen(offer, person, cast, given)) continue;
      const task = this.spares.task(errand, choice, doneOf?.(offer) ?? 0);
      task.claims = this.claim(person, offer, cast, given);
      aim.tasks.push(task);
      this.accounts.probe?.began(task);
      const ms = this.approach(person, task, doneOf !== undefined);
      task.wake = person.home.clock.time + (ms ?? 0);
      if (ms !== undefined) return true;
      this.dropFrom(person, aim, aim.tasks.length - 1);
    }
    return false;
  }

  isDetailed({ home }: Person, { offer, cast }: Task): boolean {
    return offer.opensAt < Infinity && home.levelAt(cast[0]) >= offer.opensAt;
  }

  /** Goes on with a task from wherever it has got to: as one step with its end on the calendar, or as its tree. */
  engage(person: Person, task: Task): void {
    const { offer, done } = task;
    const now = person.home.clock.time;
    task.since = task.wake = now;
    if (task.run) return;
    task.placed = 0;
    task.phase = offer.tree && this.isDetailed(person, task) ? "open" : "atomic";
    if (task.phase === "atomic" || done > 0) rush(person, task, done, this.placement);
    if (offer.tree && task.phase === "open") {
      const { run, lead } = seek(offer.tree, treeTime(offer, done), lengthOfDeed);
      task.run = run;
      task.lead = lead;
      task.isMixed ||= done > 0;
    } else {
      task.wake = now + Math.max(0, Math.round(offer.ms - done));
      if (offer.posture && person.pose) strike(person, offer.posture, task.wake - now);
    }
  }

  /** Stops a task's clock. One that runs as one step is committed as far as it has got. */
  private bank(person: Person, tasks: Task[], depth: number): void {
    const task = tasks[depth];
    task.done = elapsedIn(task, person.home.clock.time);
    task.since = task.wake = Infinity;
    if (task.phase === "atomic" && task.done > 0) this.accounts.pay(person, tasks, depth, task.done / task.offer.ms);
  }

  /** The innermost task has run its course. */
  complete(person: Person, { tasks }: Aim): void {
    const { accounts } = this;
    const depth = tasks.length - 1;
    const task = tasks[depth];
    const { offer, phase } = task;
    if (phase === "atomic") {
      rush(person, task, Infinity, this.placement);
      accounts.pay(person, tasks, depth, 1);
      if (offer.outcome.length > 0) accounts.commit(person, tasks, depth, offer.outcome);
    }
    // Its own effects come at every level, so they are no part of what its tree is found to do, or may do.
    accounts.probe?.ended(task, elapsedIn(task, person.home.clock.time), true);
    task.isMixed = false;
    if (offer.effects.length > 0) accounts.commit(person, tasks, depth, offer.effects);
    this.release(person, task);
    tasks.pop();
    this.spares.tasks.push(task);
    if (person.pose && offer.placings.some(({ deed }) => deed.type === "hold")) person.pose.prop = undefined;
  }

  /** Gives up the task at a depth, and all within it. What they have done so far stands. */
  dropFrom(person: Person, aim: Aim, depth: number): void {
    const { tasks } = aim;
    if (tasks.length > depth && !aim.absence) {
      stopWalking(person);
      if (person.pose) Object.assign(person.pose, { prop: undefined, end: 0, silentAt: 0 });
    }
    while (tasks.length > depth) {
      const task = tasks[tasks.length - 1];
      this.bank(person, tasks, tasks.length - 1);
      this.accounts.probe?.ended(task, task.done, false);
      dropClaimed(person, task);
      this.release(person, task);
      tasks.pop();
      this.spares.tasks.push(task);
    }
  }

  giveUp(person: Person, aim: Aim): void {
    this.dropFrom(person, aim, 0);
    closeLine(person, aim.line, person.home.clock.time);
    const { aims } = person;
    aims.copyWithin(aims.indexOf(aim), aims.indexOf(aim) + 1).pop();
    this.spares.aims.push(aim);
  }

  /** Gives up a task that can no longer be, so that the one around it looks for another way. */
  retract(person: Person, aim: Aim, depth: number): void {
    if (depth === 0) return this.giveUp(person, aim);
    this.dropFrom(person, aim, depth);
    const outer = aim.tasks[depth - 1];
    if (outer.run) rewindLeaves(outer.run);
    if (!aim.absence) outer.wake = person.home.clock.time;
  }

  /** Puts aside what someone is doing. They keep their seat and their things, but not anyone whom they had borrowed. */
  interrupt(person: Person): void {
    const { home, entity, aims } = person;
    const aim = aims.at(-1);
    if (aim?.absence) aim.absence.backAt = Infinity;
    else if (aim) {
      const borrowing = aim.tasks.findIndex((task) => hasBorrowed(person, task));
      if (borrowing >= 0) this.retract(person, aim, borrowing);
      if (borrowing === 0) return this.interrupt(person);
      const { run } = aim.tasks.at(-1) ?? {};
      if (run && person.tripAt(home.clock.time)) rewindLeaves(run);
      stopWalking(person);
      for (let depth = aim.tasks.length - 1; depth >= 0; depth--) this.bank(person, aim.tasks, depth);
      const position = home.hasPosition(entity) ? home.positionOf(entity) : undefined;
      const { pose } = person;
      aim.absence = { area: home.places[entity], position, pose, since: home.clock.time, backAt: Infinity };
      person.pose = pose && Object.assign(new Pose(), { heading: pose.heading, seat: pose.seat });
    }
    stopWalking(person);
  }

  /** Walks back to where an aim was put aside, and on arriving goes on with it. Answers false if there is no way back. */
  resume(person: Person, aim: Aim): boolean {
    const { absence, tasks } = aim;
    const { home } = person;
    const now = home.clock.time;
    const inner = tasks[tasks.length - 1];
    if (!absence) return true;
    if (absence.backAt === Infinity) {
      const { area, position } = absence;
      const isThere =
        inner.phase === "approach" ||
        (!position && isInside(home.layout.setting.space, home.places[person.entity], area));
      const ms = isThere
        ? 0
        : position || area < 0
          ? walkTo(person, area, position, "walk")
          : walkInto(person, area, "walk", this.placement);
      absence.backAt = now + (ms ?? 0);
      return ms !== undefined;
    }
    aim.absence = undefined;
    const away = now - absence.since;
    person.pose =
      absence.pose && Object.assign(absence.pose, { start: absence.pose.start + away, end: absence.pose.end + away });
    for (const task of tasks) {
      if (task.run) delay(task.run, away);
      if (task.phase !== "approach") this.engage(person, task);
    }
    const ms = inner.phase === "approach" ? this.approach(person, inner, false) : 0;
    if (inner.phase === "approach") inner.wake = now + (ms ?? 0);
    return ms !== undefined;
  }

  detain(person: Person, keeper: Person["keeper"]): void {
    const { keeper: former } = person;
    for (const aim of typeof former === "object" ? [...former.aims] : []) {
      const depth = aim.tasks.findIndex(({ claims }) =>
        claims.some((each, i) => i % 2 === 0 && each === person.entity),
      );
      if (depth >= 0 && typeof former === "object") this.retract(former, aim, depth);
    }
    if (typeof former === "object") this.rouse(former);
    this.interrupt(person);
    person.keeper = keeper;
  }

  letGo(person: Person): void {
    person.keeper = undefined;
    this.rouse(person);
  }

  /** Brings someone's tasks to the levels that their places now have. Answers whether any changed. */
  refit(person: Person): boolean {
    let hasChanged = false;
    for (const aim of [...person.aims]) {
      const { tasks } = aim;
      for (let depth = 0; depth < tasks.length; depth++) {
        const task = tasks[depth];
        const isGone = !this.perception.isAfforded(task.offer, person, task.cast);
        if (!isGone && (task.phase === "approach" || (task.phase === "open") === this.isDetailed(person, task)))
          continue;
        hasChanged = true;
        if (isGone) this.retract(person, aim, depth);
        else {
          this.dropFrom(person, aim, depth + 1);
          if (!aim.absence) stopWalking(person);
          if (task.run && person.pose) person.pose.end = person.pose.silentAt = 0;
          task.run = task.answer = undefined;
          task.phase = "atomic";
          this.bank(person, tasks, depth);
          if (!aim.absence) this.engage(person, task);
        }
      }
    }
    return hasChanged;
  }
}
