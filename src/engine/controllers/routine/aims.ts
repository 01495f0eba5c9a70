/** Taking up an intention, finding an activity for it or for a step of one, and giving it up. */
import { valuesOf } from "../../logic/formula";
import type { LifeOptions } from "../../model/life-options";
import { LIMITS } from "../../model/limits";
import { Activity, type Choice } from "../../world/activity";
import { atLevel, type Offer, type Subtask } from "../../world/breakdown";
import { pause, retract } from "../../world/progress";
import { spotClaimed } from "../../world/spots";
import { closeLine, openLine } from "./diary";
import type { Perception } from "./perception";
import { type Aim, borrowedBy, type Person } from "./person";
import type { Town, Urge } from "./town";
import { type Deliberation, hoursBegin, hoursLast } from "./urges";

/** What the copies of a world share. */
export interface Shared {
  readonly town: Town;
  readonly options: LifeOptions;
  readonly size: number;
  readonly perception: Perception;
  readonly deliberation: Deliberation;
  readonly stopped: Set<Offer>;
  readonly work: number[];
}

const NOTHING: readonly number[] = [];

/** Where an activity goes: within another, or as what serves an aim. */
type Slot = { outer: Activity } | { serve: (activity: Activity) => void };

export class Aims {
  /** `rouse` has someone think again as soon as it is their turn. */
  constructor(
    private readonly shared: Shared,
    private readonly rouse: (person: Person) => void,
  ) {}

  private claimsFor(
    { home, entity: who }: Person,
    offer: Offer,
    cast: number[],
    given: readonly number[],
  ): readonly number[] {
    const { world, pacing } = home.running;
    let claims = NOTHING;
    for (const [slot, entity] of cast.entries()) {
      if (offer.roles[slot].shared || entity < world.ways.length || entity === who || given.includes(entity)) continue;
      const spot = pacing.spots.freeAt(entity);
      if (spot >= 0) claims = [...claims, entity, spot];
    }
    return claims;
  }

  /** Whether it leaves alone what the story relies on. */
  private isPermitted({ home: { running } }: Person, offer: Offer, cast: number[]): boolean {
    const change = running.control.byName.story && atLevel(offer.whole, running.levelAt(cast[0]));
    return !change || running.pacing.accounts.outcomeOf(change, cast, "routine") !== undefined;
  }

  /**
   * Takes up the first of some options, from the one that is `taken` on, that can still be done. `doneOf` says how much of
   * it is taken to be done already, in which case the person is taken to be there too.
   */
  choose(
    person: Person,
    { scope, given, options, taken: first }: Choice,
    slot: Slot,
    doneOf?: (offer: Offer) => number,
  ): boolean {
    const { home, entity } = person;
    const { pacing, control } = home.running;
    for (let taken = first; taken < options.length; taken++) {
      const { offer, cast } = options[taken];
      if (taken > 0 && !this.shared.perception.isOpen(offer, person, cast, given)) continue;
      if (!this.isPermitted(person, offer, cast)) continue;
      const activity = new Activity("routine", offer, cast, entity, offer);
      activity.choice = { scope, given, options, taken };
      activity.done = doneOf?.(offer) ?? 0;
      activity.claims = this.claimsFor(person, offer, cast, given);
      for (const other of activity.claims.length > 0 ? borrowedBy(activity, home) : []) this.detain(other, person);
      if ("serve" in slot) slot.serve(activity);
      if (control.byName.crowd) control.reviewBelow("routine", cast);
      if (pacing.begin(activity, "outer" in slot ? slot.outer : undefined, doneOf !== undefined)) return true;
    }
    return false;
  }

  /** With `isArriving`, they have just come to be, and are found in the middle of whatever their day has. */
  adopt(person: Person, urge: Urge, genius: number, isArriving: boolean): boolean {
    const { perception, stopped } = this.shared;
    const { time } = person.home.running;
    const options = perception.perceive(person, urge.intent, genius, NOTHING, stopped);
    if (options.length === 0) return false;
    const from = hoursBegin(urge, person, genius, time);
    const doneOf =
      isArriving && urge.desire.hours && person.lines === 0
        ? ({ ms }: Offer) => (ms > 0 ? (time - from) % ms : 0)
        : undefined;
    this.interrupt(person);
    const earlier = person.aims;
    const serve = (activity: Activity): void => {
      person.aims = [...earlier, { urge, genius, until: from + hoursLast(urge), activity, line: -1 }];
    };
    const hasBegun = this.choose(person, { scope: genius, given: NOTHING, options, taken: 0 }, { serve }, doneOf);
    if (hasBegun) this.note(person, person.aims[earlier.length]);
    else person.aims = earlier;
    return hasBegun;
  }

  note(person: Person, aim: Aim): void {
    const { time } = person.home.running;
    closeLine(person, aim.line, time);
    aim.line = openLine(person, aim.activity, time);
  }

  /** Within an activity that an area offers, only what is in that area is looked for. */
  beginSubtask(person: Person, outer: Activity, step: Subtask, share: number): boolean {
    const { perception, stopped } = this.shared;
    const { cast, choice, outermost } = outer;
    if (outermost.chain.length > LIMITS.calls) {
      if (choice) stopped.add(choice.options[choice.taken].offer);
      return false;
    }
    const scope = cast[0] < person.home.running.world.ways.length ? cast[0] : (choice?.scope ?? -1);
    const given = valuesOf(step.type === "call" ? step.cast : step.given, cast);
    const isOpen = (offer: Offer): boolean =>
      offer.roles.every(({ domain }, slot) => domain.has.has(given[slot])) &&
      !stopped.has(offer) &&
      perception.isOpen(offer, person, given, given);
    const options =
      step.type === "achieve"
        ? perception.perceive(person, step.intent, scope, given, stopped)
        : [step.offer].filter(isOpen).map((offer) => ({ offer, score: 0, cast: given }));
    return this.choose(
      person,
      { scope, given, options, taken: 0 },
      { outer },
      share > 0 ? ({ ms }) => ms * share : undefined,
    );
  }

  giveUp(person: Person, aim: Aim): void {
    const { executor, time } = person.home.running;
    executor.withdraw(aim.activity);
    closeLine(person, aim.line, time);
    person.aims = person.aims.filter((other) => other !== aim);
  }

  /** Gives up the outermost activity of each aim that fails a test. One within another has that look for another way. */
  retract(person: Person, isGone: (activity: Activity) => boolean): boolean {
    let hasChanged = false;
    for (const aim of person.aims) {
      const activity = aim.activity.chain.find(isGone);
      if (activity === aim.activity) this.giveUp(person, aim);
      else if (activity) retract(person.home.running, activity);
      hasChanged ||= activity !== undefined;
    }
    return hasChanged;
  }

  /** Puts aside what someone is doing. They keep their seat and their things, but not anyone whom they had borrowed. */
  interrupt(person: Person): void {
    const { home, entity } = person;
    this.retract(person, (activity) => borrowedBy(activity, home).length > 0);
    const aim = person.aims.at(-1);
    if (aim) pause(home.running, aim.activity);
    else home.running.acting?.stopWalking(entity);
  }

  detain(person: Person, keeper: Person["keeper"]): void {
    const { keeper: former, entity } = person;
    if (typeof former === "object") {
      this.retract(former, ({ claims }) => spotClaimed(claims, entity) >= 0);
      this.rouse(former);
    }
    this.interrupt(person);
    person.keeper = keeper;
  }

  letGo(person: Person): void {
    person.keeper = undefined;
    this.rouse(person);
  }
}
