/**
 * What a person does on waking: goes on with their tasks until they all have to wait, takes up whatever calls more
 * loudly, and books the next time. Breakdowns run on the one tree interpreter, with a subtask as a leaf that is running.
 */
import { type Host, nextWake, type Outcome, type Status, tick } from "../behavior/tree";
import { valuesOf } from "../logic/formula";
import { LIMITS } from "../model/limits";
import type { Calendar } from "../simulation/calendar";
import { perform } from "./acts";
import { closeLine, openLine } from "./diary";
import { legAt } from "./figure";
import type { Test } from "./formulas";
import { DAY_MS } from "./layout";
import { type Deed, lengthOfDeed, type Offer } from "./offer";
import type { Perception } from "./perception";
import { type Aim, type Errand, NOTHING, type Person } from "./person";
import type { Placement } from "./placement";
import { Pursuits } from "./pursuits";
import type { Town, Urge } from "./town";
import { Deliberation, hoursBegin, hoursLast } from "./urges";
import { stopWalking } from "./walking";

/** How long an intention that proved impossible is left alone. */
const PATIENCE_MS = 15 * 60_000;
/** How many things someone may do at one instant before it counts as a loop. */
const MOST_AT_ONCE = 2000;

/** How much of an offer is done, if it has been done over and over for so many milliseconds. */
const goingOnFor =
  (span: number) =>
  ({ ms }: Offer): number =>
    ms > 0 ? span % ms : 0;

export class Mind implements Host<Deed, Test> {
  now = 0;
  readonly pursuits: Pursuits;
  /** The affordances that looped without time passing. They are on offer no more. */
  readonly stopped = new Set<Offer>();
  private readonly deliberation: Deliberation;
  /** The tree that is being ticked. */
  private ticking?: { person: Person; aim: Aim; depth: number };
  private latest?: Offer;

  constructor(
    private readonly town: Town,
    private readonly calendar: Calendar,
    readonly perception: Perception,
    private readonly placement: Placement,
  ) {
    this.deliberation = new Deliberation(town);
    this.pursuits = new Pursuits(perception, placement, (person) => this.book(person, calendar.time));
  }

  book(person: Person, time: number): void {
    this.calendar.cancel(person.ticket);
    person.ticket = time < Infinity ? this.calendar.book(time, person.wake) : 0;
  }

  /** With `isArriving`, they have just come to be, and are found in the middle of whatever their day has. */
  attend(person: Person, wakesAtDoors: boolean, isArriving = false): void {
    const now = (this.now = this.calendar.time);
    if (person.keeper !== undefined) return this.book(person, Infinity);
    if (!person.tripAt(now)) person.trip = undefined;
    for (let steps = 1; this.proceed(person) || this.deliberate(person, isArriving); steps++)
      if (steps % MOST_AT_ONCE === 0 && this.latest) this.stop(person, this.latest);
    const aim = person.aims.at(-1);
    let next = Math.min(this.deliberation.next, aim?.until ?? Infinity, aim?.absence?.backAt ?? Infinity);
    if (aim) for (const { wake } of aim.tasks) next = Math.min(next, wake);
    const trip = wakesAtDoors ? person.tripAt(now) : undefined;
    this.book(person, trip ? Math.min(next, legAt(trip, now).until) : next);
    if (this.pursuits.accounts.stirred.length > 0) this.resolveConflicts(person);
  }

  private stop(person: Person, offer: Offer): void {
    this.stopped.add(offer);
    const aim = person.aims.at(-1);
    if (aim) this.pursuits.giveUp(person, aim);
  }

  /** The end of another's task is unhooked, if this person has just done away with something that it needs. */
  private resolveConflicts({ home }: Person): void {
    const stirred = this.pursuits.accounts.stirred.splice(0);
    for (const other of home.people) {
      const aim = other?.aims.at(-1);
      const task = aim?.tasks.at(-1);
      if (!other || !aim || aim.absence || task?.phase !== "atomic" || task.wake <= this.now) continue;
      if (!stirred.some((entity) => entity < 0 || task.cast.includes(entity))) continue;
      if (this.perception.needsHold(task.offer, other, task.cast)) continue;
      this.end(other, aim, aim.tasks.length - 1, "failure");
      this.book(other, this.now);
    }
  }

  /** Does one thing that is due, and answers whether there was any. */
  private proceed(person: Person): boolean {
    const { now, pursuits } = this;
    const aim = person.aims.at(-1);
    if (!aim) return false;
    const { tasks, absence } = aim;
    const depth = tasks.findIndex(({ wake }) => wake <= now);
    if (depth >= 0 && tasks[depth].phase === "atomic") this.end(person, aim, depth, "success");
    else if (depth >= 0 && tasks[depth].phase === "open") this.tickTree(person, aim, depth);
    else if (now >= aim.until) pursuits.giveUp(person, aim);
    else if (absence) {
      if (absence.backAt < Infinity && now < absence.backAt) return false;
      if (!pursuits.resume(person, aim)) pursuits.giveUp(person, aim);
    } else if (depth < 0) return false;
    else if (this.perception.needsHold(tasks[depth].offer, person, tasks[depth].cast))
      pursuits.engage(person, tasks[depth]);
    else this.end(person, aim, depth, "failure");
    return true;
  }

  private tickTree(person: Person, aim: Aim, depth: number): void {
    const task = aim.tasks[depth];
    const { offer, run = {} } = task;
    this.ticking = { person, aim, depth };
    const status = offer.tree && !this.stopped.has(offer) ? tick(offer.tree, run, this) : "failure";
    if (status !== "running") return this.end(person, aim, depth, status);
    task.wake = nextWake(run);
    // Only a loop whose round took no time waits for nothing.
    if (task.wake < Infinity || aim.tasks.length > depth + 1) return;
    task.wake = this.now;
    this.latest = offer;
  }

  /** On failure the next option is taken, and only when none is left does the intention fail. */
  private end(person: Person, aim: Aim, depth: number, outcome: Outcome): void {
    const { pursuits, now } = this;
    const { offer, choice, scope, given, options } = aim.tasks[depth];
    pursuits.dropFrom(person, aim, outcome === "success" ? depth + 1 : depth);
    if (outcome === "success") pursuits.complete(person, aim);
    else if (pursuits.begin(person, aim, { scope, given, options }, choice + 1))
      return depth === 0 ? this.note(person, aim) : undefined;
    if (depth > 0) {
      aim.tasks[depth - 1].answer = outcome;
      aim.tasks[depth - 1].wake = now;
      return;
    }
    const { urge, until } = aim;
    pursuits.giveUp(person, aim);
    this.latest = offer;
    const midnight = now + DAY_MS - ((person.home.dawn + now) % DAY_MS);
    if (outcome === "failure") this.deliberation.rest(person, urge, now + PATIENCE_MS);
    else if (urge.desire.once) this.deliberation.rest(person, urge, until < Infinity ? until : midnight);
  }

  private note(person: Person, aim: Aim): void {
    closeLine(person, aim.line, this.now);
    aim.line = openLine(person, aim.tasks[0], this.now);
  }

  /** Takes up the strongest urge that calls, and answers whether one did. */
  private deliberate(person: Person, isArriving: boolean): boolean {
    const { deliberation, now } = this;
    deliberation.review(person, person.home.levelAt(person.entity), now);
    const { urge, genius } = deliberation;
    if (urge && !this.adopt(person, urge, genius, isArriving)) deliberation.rest(person, urge, now + PATIENCE_MS);
    return urge !== undefined;
  }

  private adopt(person: Person, urge: Urge, genius: number, isArriving: boolean): boolean {
    const { pursuits, now } = this;
    const options = this.perception.perceive(person, urge.intent, genius, NOTHING, this.stopped);
    if (options.length === 0) return false;
    const from = hoursBegin(urge, person, genius, now);
    pursuits.interrupt(person);
    const aim = pursuits.spares.aim(urge, genius, from + hoursLast(urge));
    person.aims.push(aim);
    const doneOf = isArriving && urge.desire.hours && person.lines === 0 ? goingOnFor(now - from) : undefined;
    const hasBegun = pursuits.begin(person, aim, { scope: genius, given: NOTHING, options }, 0, doneOf);
    if (hasBegun) this.note(person, aim);
    else pursuits.giveUp(person, aim);
    return hasBegun;
  }

  holds(test: Test): boolean {
    const { ticking } = this;
    return ticking !== undefined && test(ticking.person.home, ticking.aim.tasks[ticking.depth].cast);
  }

  start(deed: Deed): Status | number {
    if (!this.ticking) return "failure";
    const { person, aim, depth } = this.ticking;
    const task = aim.tasks[depth];
    if (deed.type === "set")
      return this.pursuits.accounts.commit(person, aim.tasks, depth, deed.change) ? "success" : "failure";
    const usual = task.lead > 0 ? lengthOfDeed(deed) : 0;
    const share = usual > 0 ? (task.lead % usual) / usual : 0;
    if (usual > 0) task.lead = 0;
    if (deed.type !== "achieve" && deed.type !== "call") {
      const isSeen = deed.level === 1 || deed.level <= person.home.levelAt(task.cast[0]);
      const ms = perform(person, deed, task.cast, this.placement, isSeen, task.lead > 0);
      return ms === "failure" ? ms : Math.round(ms * (1 - share));
    }
    if (depth >= LIMITS.calls) this.stopped.add(task.offer);
    const errand = depth < LIMITS.calls ? this.errandOf(deed, person, task.cast, task.scope) : undefined;
    task.answer = undefined;
    const doneOf = share > 0 ? ({ ms }: Offer) => ms * share : undefined;
    return errand && this.pursuits.begin(person, aim, errand, 0, doneOf) ? "running" : "failure";
  }

  /** Within a task that an area offers, only what is in that area is looked for. */
  private errandOf(
    deed: Extract<Deed, { type: "achieve" | "call" }>,
    person: Person,
    cast: number[],
    outer: number,
  ): Errand | undefined {
    const { perception, stopped } = this;
    const scope = cast[0] < this.town.layout.areas ? cast[0] : outer;
    const given = valuesOf(deed.type === "call" ? deed.cast : deed.given, cast);
    if (deed.type === "achieve")
      return { scope, given, options: perception.perceive(person, deed.intent, scope, given, stopped) };
    const { offer } = deed;
    const fits = offer.roles.every(({ domain }, slot) => domain.has.has(given[slot]));
    const isOpen = fits && !stopped.has(offer) && perception.isOpen(offer, person, [...given], given);
    return isOpen ? { scope, given, options: [{ offer, score: 0, cast: given }] } : undefined;
  }

  poll(): Status {
    return this.ticking?.aim.tasks[this.ticking.depth].answer ?? "running";
  }

  halt(deed: Deed): void {
    if (!this.ticking) return;
    const { person, aim, depth } = this.ticking;
    if (deed.type === "achieve" || deed.type === "call") this.pursuits.dropFrom(person, aim, depth + 1);
    else if (deed.type === "go-to" || deed.type === "sit") stopWalking(person);
    else if (deed.type === "gesture" && person.pose) person.pose.end = 0;
  }
}
