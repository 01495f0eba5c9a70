/** Plans again what is left of an arc, from a state that it was not written for. */
import { misleads } from "../logic/beliefs";
import { changeKey, stateKey } from "../logic/changes";
import { holds } from "../logic/evaluate";
import { type Formula, OPEN, type Predicate } from "../logic/formula";
import { Budget, pausingWithinBudget } from "../logic/grounding/budget";
import { hasMinds, History, historyOf } from "../logic/history";
import { isPlayersDeed } from "../logic/player";
import { eventsIn, keepingEvents, reopened, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { readingDepthOf } from "../planner/motives/reading-depth";
import { solving } from "../planner/solve";
import { validateReasons } from "../planner/validate-reasons";
import { type Doings, isAchieved, withoutForestalled } from "../story/achieved";
import { inRounds } from "../story/arc-script";
import { pack, type Row } from "../story/pack";
import { applySteps, playThrough } from "../story/play-through";
import { afterWaiting, waitBefore } from "../story/waits";
import { getOrAdd } from "../structures/cached";
import { type Recorded, recorded, replayed, type Work } from "../structures/work";
import { playersDeeds } from "./players-deeds";

/** A repair has to come while the player waits, so it is looked for with this much work at each try. */
const WORK = { search: 2e6, inAll: 2e7, aStretch: 5000 };
const MOST_KEPT = 4000;

export interface Predicament {
  arc: Id;
  beats: ScriptBeat[];
  state: State;
  doings: Doings;
  /** The facts that matter to what comes after those beats. */
  readLater: ReadonlySet<Predicate>;
  /** The player is given nothing to do, not even what the author gave them. */
  isAlone?: boolean;
  /** The planner's earlier choices of participants count for nothing. */
  isFresh?: boolean;
}

/** A story rule that the player has broken no longer binds the story. */
export function lenient(world: World, state: State): World {
  const invariants = world.invariants.filter(({ formula }) => holds(formula, [], state));
  return invariants.length < world.invariants.length ? { ...world, invariants } : world;
}

/** Each inserted beat goes by the id of the author's beat that it leads up to. */
export function beatsOf(rows: Row[]): ScriptBeat[] {
  return rows.flatMap(({ moves, events, until }, at) => {
    const id = rows.slice(at).find((row) => row.id !== undefined)?.id;
    const rounds = inRounds(moves.map((move) => ({ ...move, folded: true })));
    return [...rounds, { events: events.map((event) => ({ ...event })), until }].map((beat) => ({ ...beat, id }));
  });
}

export class Repairer {
  /** How many repairs have been asked for, and how many of those had to be planned. */
  readonly counts = { asked: 0, planned: 0 };
  /** An answer depends on nothing but its key, so keeping it changes no run. */
  private readonly known = new Map<string, Recorded<Row[] | undefined>>();
  private readonly conditions = new WeakMap<Formula, number>();
  private conditionCount = 0;

  constructor(private readonly world: World) {}

  /** The author's own events that are still to do. */
  private authored({ arc, beats, state, doings, readLater, isAlone }: Predicament): ScriptBeat[] {
    const { world } = this;
    let reached = state;
    return keepingEvents(
      withoutForestalled(world, beats, state, doings, readLater),
      (event) => !event.inserted && !(isAlone && isPlayersDeed(world, event)),
    ).flatMap((beat) => {
      reached = afterWaiting(world, [beat], reached);
      const left = keepingEvents([beat], (event) => !isAchieved(world, event, reached, doings));
      reached = playThrough(world, arc, left, reached).state;
      return left;
    });
  }

  private keyOf(beats: ScriptBeat[], { arc, state, isAlone = false, isFresh = false }: Predicament): string {
    const numberOf = (until: Formula): number => getOrAdd(this.conditions, until, () => ++this.conditionCount);
    const lines = beats.map(({ id, events, until }) => [
      id,
      events.map(({ card, operator, cast, chosen }) => `${card} ${operator.id} ${cast} ${chosen}`),
      until && numberOf(until),
    ]);
    const deeds = hasMinds(this.world) ? historyOf(this.world, state).deeds : [];
    const past = deeds.map(
      ({ operator, cast, card, facts }) =>
        `${card} ${operator.id} ${cast} ${facts?.map((each) => changeKey(each) + each.value)}`,
    );
    return `${arc} ${isAlone} ${isFresh} ${lines.join("|")} ${stateKey(this.world, state)} ${past}`;
  }

  /** A wide search has the whole cast, and whatever the player can do. */
  private *search(
    beats: ScriptBeat[],
    { arc, state, isAlone }: Predicament,
    meter: Budget,
    isWide = false,
  ): Work<Row[] | undefined> {
    const deeds = isWide && !isAlone ? [...playersDeeds(this.world)] : [];
    const operators = new Map([
      ...this.world.operators,
      ...deeds.map(([id, deed]) => [`${id} by the player`, deed] as const),
    ]);
    const world = { ...lenient(this.world, state), start: state, ...(deeds.length > 0 && { operators }) };
    const script = { arc, beats };
    const budget: Budget = new Budget({ onProgress: () => budget.work > WORK.inAll });
    function* rows(): Work<Row[] | undefined> {
      const solution = yield* solving(world, script, budget, {
        isAlone,
        isQuick: !isWide,
        isHurried: true,
        work: WORK.search,
      });
      yield;
      return solution.status === "found" ? pack(world, script, solution, budget) : undefined;
    }
    const work = pausingWithinBudget(rows(), undefined);
    for (;;) {
      const before = budget.work;
      const { done, value } = work.next();
      meter.spend(budget.work - before + WORK.aStretch);
      if (done) return value;
      yield;
    }
  }

  /** The planner's earlier choices of participants stay if they can, and the player is asked last. */
  private *tries(beats: ScriptBeat[], predicament: Predicament, meter: Budget): Work<Row[] | undefined> {
    const open = beats.map((beat) => ({ ...beat, events: beat.events.map(reopened) }));
    const hasChoices = eventsIn(beats).some(({ chosen, cast }) => chosen.some((slot) => cast[slot] !== OPEN));
    return (
      (hasChoices && !predicament.isFresh ? yield* this.search(beats, predicament, meter) : undefined) ??
      (yield* this.search(open, predicament, meter)) ??
      (predicament.isFresh ? undefined : yield* this.search(open, predicament, meter, true))
    );
  }

  /**
   * Undefined if none was found. What it takes is spent from `meter`, whether or not the answer was known. No event can be
   * planned for what a beat waits for, so each stretch between two waits is planned by itself.
   */
  *plan(predicament: Predicament, meter: Budget): Work<Row[] | undefined> {
    const { world } = this;
    const left = this.authored(predicament);
    const rows: Row[] = [];
    let { state } = predicament;
    while (left.length > 0) {
      const wait = left.findIndex((beat, at) => at > 0 && waitBefore(world, { steps: [beat] }));
      const beats = left.splice(0, wait < 0 ? Infinity : wait);
      state = afterWaiting(world, beats.slice(0, 1), state);
      const own = yield* this.believable(beats, { ...predicament, state }, meter);
      if (!own) return undefined;
      rows.push(...own);
      if (wait > 0) state = applySteps(state.copy(), beatsOf(own));
    }
    return rows;
  }

  /** Where only wants turn on beliefs, a repair for people who knew everything mostly does, and serves many games. */
  private *believable(beats: ScriptBeat[], predicament: Predicament, meter: Budget): Work<Row[] | undefined> {
    const { world } = this;
    const { state } = predicament;
    if (world.wants.size > 0 && !misleads(world) && readingDepthOf(world, { beats }).depth === 0) {
      const known = state.copy();
      known.memory = new History(world, state.copy());
      const rows = yield* this.remembered(beats, { ...predicament, state: known }, meter);
      if (!rows || !validateReasons({ ...world, start: state }, { beats: beatsOf(rows) })) return rows;
    }
    return yield* this.remembered(beats, predicament, meter);
  }

  private *remembered(beats: ScriptBeat[], predicament: Predicament, meter: Budget): Work<Row[] | undefined> {
    const { known, counts } = this;
    const key = this.keyOf(beats, predicament);
    const found = known.get(key);
    counts.asked++;
    if (found) return yield* replayed(found, meter);
    counts.planned++;
    const answer = yield* recorded(this.tries(beats, predicament, meter), meter);
    if (known.size >= MOST_KEPT) known.clear();
    known.set(key, answer);
    return answer.value;
  }
}
