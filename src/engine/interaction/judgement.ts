/** What comes of an interaction. Analysis and play both ask this, and play asks before the deed is announced. */
import { holds } from "../logic/evaluate";
import { atomKey, type Literal } from "../logic/formula";
import type { Budget } from "../logic/grounding/budget";
import { keepingEvents, type Occurrence } from "../logic/script";
import type { State } from "../logic/state";
import type { Invariant, World } from "../logic/world";
import type { Id } from "../model/ids";
import { type Doings, isDoneBetween } from "../story/achieved";
import type { Flow } from "../story/flow";
import { afterDeed, type Deed } from "../story/interactions";
import { factsReadAfter, factsReadBy } from "../story/reads";
import type { Work } from "../structures/work";
import { type Playbook, priorityOf, responseTo } from "./playbook";
import { beatsOf } from "./repairer";
import {
  describeTrouble,
  lookAhead,
  newAmong,
  type Outlook,
  type Position,
  positionBy,
  type Trouble,
} from "./troubles";

/** Looking ahead must be quick. What it misses is repaired when it is met. */
const MOST_WORK = 300_000;
/** What a look counts as, against a game's budget. */
export const WORK_A_LOOK = 30_000;
/** How many repairs in a row a route is followed through. */
const MOST_REPAIRS = 4;

export interface ArcUnderWay {
  readonly position: Position;
  readonly priority: number;
  /** The beat that it is at, and the events that it waits for the player to do. */
  readonly beat: Id | undefined;
  readonly awaited: Occurrence[];
}

export interface Situation {
  readonly playbook: Playbook;
  readonly state: State;
  readonly arcs: readonly ArcUnderWay[];
  readonly doings: Doings;
  /** How often the story has repaired itself after each interaction. */
  readonly repairCounts: ReadonlyMap<Id, number>;
  mayBegin(flow: Flow): boolean;
}

/** What a deed breaks in one arc. */
export interface Harm {
  arc: Id;
  text: string;
  isNear: boolean;
  /** Which of the arc's responses answers it. */
  response?: number;
  /** The deed begins a higher arc, which decides what comes of it. */
  isTakenOver?: boolean;
}

export interface Refusal {
  /** What is said, and why. */
  line: string;
  reason: string;
  arc?: Id;
}

export type Ruling = { harms: Harm[] } | Refusal;

/** The events that an arc waits for, whose work some changes have done. */
export const satisfiedBy = (world: World, { awaited }: ArcUnderWay, before: State, after: State): Occurrence[] =>
  awaited.filter((event) => isDoneBetween(world, event, before, after));

export const outlookOf = (world: World, position: Position, state: State, doings: Doings): Outlook =>
  lookAhead(world, position, state, doings, MOST_WORK);

/** A rule of the whole story, or of one of some arcs, that held before some changes and does not after them. */
export function ruleBrokenBy({ invariants }: World, arcs: Id[], before: State, after: State): Invariant | undefined {
  return invariants.find(
    ({ arc, formula }) =>
      (arc === undefined || arcs.includes(arc)) && !holds(formula, [], after) && holds(formula, [], before),
  );
}

/** The arc as it would stand once a trouble was repaired, if it can be. */
function* repairedFor(
  { repairer }: Playbook,
  flow: Flow,
  { line: beats, last }: Trouble,
  state: State,
  doings: Doings,
  budget: Budget,
): Work<Position | undefined> {
  const rows = yield* repairer.plan(
    { arc: flow.id, beats, state, doings, readLater: factsReadAfter(flow, last) },
    budget,
  );
  return rows && { flow, queue: beatsOf(rows), last };
}

/** Whether there is a repair for each of some troubles, and for each that lies hidden behind them. */
function* canGoOn(
  playbook: Playbook,
  flow: Flow,
  troubles: Trouble[],
  state: State,
  doings: Doings,
  budget: Budget,
): Work<boolean> {
  const { world } = playbook;
  const met = new Set(troubles.map(({ key }) => key));
  const left = troubles.map((trouble) => ({ trouble, repairs: 1 }));
  for (const { trouble, repairs } of left) {
    const repaired = yield* repairedFor(playbook, flow, trouble, state, doings, budget);
    if (!repaired) return false;
    if (repairs === MOST_REPAIRS || flow.stops[trouble.last].ways.every(({ to }) => to >= flow.stops.length)) continue;
    budget.spend(WORK_A_LOOK);
    yield;
    for (const later of outlookOf(world, repaired, state, doings).troubles)
      if (!later.isNear && !met.has(later.key) && met.add(later.key))
        left.push({ trouble: later, repairs: repairs + 1 });
  }
  return true;
}

/** What a deed breaks in an arc that needs repairing already, as it does once the player has walked off: it is tried on that repair. */
function* hiddenBehind(
  { playbook, state, doings: earlier }: Situation,
  flow: Flow,
  old: Trouble[],
  after: State,
  doings: Doings,
  budget: Budget,
): Work<Trouble | undefined> {
  const near = old.find(({ isNear }) => isNear);
  const repaired = near && (yield* repairedFor(playbook, flow, near, state, earlier, budget));
  return repaired && lookAhead(playbook.world, repaired, after, doings, 0).troubles.find(({ isNear }) => isNear);
}

/** Why an arc that has yet to begin would be stuck after some changes, if it would. It is taken to have what it assumes. */
export function* spoiling(
  situation: Situation,
  flow: Flow,
  changes: Literal[],
  budget: Budget,
): Work<string | undefined> {
  const { playbook, doings: earlier } = situation;
  const { world } = playbook;
  const read = factsReadBy(flow);
  if (!changes.some(({ predicate }) => read.has(predicate))) return undefined;
  const before = situation.state.copy().apply(flow.entry.changesSince(world.start, world.predicates));
  const after = before.copy().apply(changes);
  // The player may see to it that an arc never begins.
  if (holds(flow.trigger, [], before) && !holds(flow.trigger, [], after)) return undefined;
  const doings = new Set([...earlier, ...changes.map(atomKey)]);
  const troublesIn = (state: State, own: Doings): Trouble[] =>
    outlookOf(world, positionBy(flow, flow.opening, state), state, own).troubles;
  budget.spend(WORK_A_LOOK / 4);
  yield;
  const troubles = troublesIn(after, doings);
  if (yield* canGoOn(playbook, flow, troubles, after, doings, budget)) return undefined;
  const couldGoOn = yield* canGoOn(playbook, flow, troublesIn(before, earlier), before, earlier, budget);
  return couldGoOn ? `${describeTrouble(world, troubles[0])}, and no repair was found` : undefined;
}

/** Whoever judges many deeds may give a `spoils` that remembers its answers. */
export function* judge(
  situation: Situation,
  deed: Deed,
  changes: Literal[],
  budget: Budget,
  spoils = spoiling,
): Work<Ruling> {
  const { playbook, state, arcs, repairCounts } = situation;
  const { world, settings, triggered } = playbook;
  const after = afterDeed(world, { ...deed, changes }, state);
  const doings = new Set([...situation.doings, ...changes.map(atomKey)]);
  // An arc that time has just triggered is not the deed's doing, and is no answer to it.
  const begun = triggered.filter(
    (flow) => situation.mayBegin(flow) && holds(flow.trigger, [], after) && !holds(flow.trigger, [], state),
  );
  const answers = arcs.map(({ position, beat }) => responseTo(world, position.flow, beat, deed));
  const rule = ruleBrokenBy(
    world,
    arcs.map(({ position }) => position.flow.id),
    state,
    after,
  );
  // An ending that the author has written for the deed is the last word on it.
  if (rule && answers.every((response) => response?.ending === undefined)) {
    const at = answers.findIndex((response) => response?.line !== undefined);
    const arc = rule.arc ?? arcs[Math.max(0, at)]?.position.flow.id;
    return { line: answers[at]?.line ?? settings.refusal, reason: `it goes against the rule “${rule.label}”`, arc };
  }
  const harms: Harm[] = [];
  for (const [i, arc] of changes.length > 0 ? arcs.entries() : []) {
    const { position, priority } = arc;
    const { flow } = position;
    const response = answers[i];
    const harmOf = (text: string, isNear: boolean): Harm => ({
      arc: flow.id,
      text,
      isNear,
      response: response && flow.arc.responses?.indexOf(response),
    });
    if (rule && response?.ending !== undefined)
      return { harms: [harmOf(`that goes against the rule “${rule.label}”`, true)] };
    if (position.last < 0) continue;
    const done = satisfiedBy(world, arc, state, after);
    const queue = keepingEvents(position.queue, (event) => !done.includes(event));
    const { troubles } = outlookOf(world, { ...position, queue }, after, doings);
    if (troubles.length === 0) continue;
    budget.spend(WORK_A_LOOK);
    yield;
    const old = outlookOf(world, position, state, situation.doings).troubles;
    const trouble = newAmong(troubles, old).at(0) ?? (yield* hiddenBehind(situation, flow, old, after, doings, budget));
    const text = describeTrouble(world, trouble ?? troubles[0]);
    const refusal = (reason: string, line = settings.refusal): Refusal => ({ line, reason, arc: flow.id });
    const isTakenOver = begun.some((other) => priorityOf(other) > priority);
    if (trouble && response?.line !== undefined) return refusal(text, response.line);
    if (trouble) harms.push({ ...harmOf(text, trouble.isNear), isTakenOver });
    if (trouble && response?.ending !== undefined) continue;
    if (trouble && (repairCounts.get(deed.operator.id) ?? 0) >= settings.repeats)
      return refusal(`the story has put up with it ${settings.repeats} times`);
    // Where the author has an arc for what the player has done, that decides what comes of it.
    if ((trouble && response?.repair !== undefined) || isTakenOver) continue;
    if (yield* canGoOn(playbook, flow, troubles, after, doings, budget)) continue;
    if (yield* canGoOn(playbook, flow, old, state, situation.doings, budget))
      return refusal(`${text}, and no repair was found`);
  }
  if (harms.some(({ response, isTakenOver }) => response !== undefined || isTakenOver)) return { harms };
  for (const flow of triggered) {
    const isToCome = situation.mayBegin(flow) && !begun.includes(flow) && flow.opening.to < flow.stops.length;
    const reason = isToCome && (yield* spoils(situation, flow, changes, budget));
    if (reason)
      return {
        line: responseTo(world, flow, flow.stops[flow.opening.to].beat.id, deed)?.line ?? settings.refusal,
        reason,
        arc: flow.id,
      };
  }
  return { harms };
}
