/** Plans again what is left of an arc, from a state that it was not written for. */
import { stateKey } from "../logic/changes";
import { holds } from "../logic/evaluate";
import { type Formula, OPEN } from "../logic/formula";
import { Budget, withinBudget } from "../logic/grounding/budget";
import { isPlayersDeed } from "../logic/player";
import { eventsIn, keepingEvents, type Occurrence, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { solve } from "../planner/solve";
import { type Doings, isAchieved, withoutForestalled } from "../story/achieved";
import { inRounds } from "../story/arc-script";
import { pack, type Row, rowsOf } from "../story/pack";
import { playThrough } from "../story/play-through";

/** A repair has to come while the player waits, so it is looked for among a likely cast, and for this much work. */
const WORK = { search: 2e6, inAll: 2e7 };
const MOST_KEPT = 4000;

export interface Predicament {
  arc: Id;
  beats: ScriptBeat[];
  state: State;
  doings: Doings;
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
  private readonly known = new Map<string, Row[] | undefined>();
  private readonly conditions = new WeakMap<Formula, number>();
  private conditionCount = 0;

  constructor(private readonly world: World) {}

  /** The author's own events that are still to do. */
  private authored({ arc, beats, state, doings, isAlone }: Predicament): ScriptBeat[] {
    const { world } = this;
    let reached = state;
    return keepingEvents(
      withoutForestalled(world, beats, state, doings),
      (event) => !event.inserted && !(isAlone && isPlayersDeed(world, event)),
    ).flatMap((beat) => {
      const left = keepingEvents([beat], (event) => !isAchieved(world, event, reached, doings));
      reached = playThrough(world, arc, left, reached).state;
      return left;
    });
  }

  private keyOf(beats: ScriptBeat[], { arc, state, isAlone = false, isFresh = false }: Predicament): string {
    const numberOf = (until: Formula): number | undefined =>
      this.conditions.get(until) ?? this.conditions.set(until, ++this.conditionCount).get(until);
    const lines = beats.map(({ id, events, until }) => [
      id,
      events.map(({ card, operator, cast }) => `${card} ${operator.id} ${cast}`),
      until && numberOf(until),
    ]);
    return `${arc} ${isAlone} ${isFresh} ${lines.join("|")} ${stateKey(this.world, state)}`;
  }

  private search(beats: ScriptBeat[], { arc, state, isAlone }: Predicament): Row[] | undefined {
    const world = { ...lenient(this.world, state), start: state };
    const script = { arc, beats };
    const budget: Budget = new Budget({ onProgress: () => budget.work > WORK.inAll });
    return withinBudget(
      () => {
        const solution = solve(world, script, budget, { isAlone, isQuick: true, isHurried: true, work: WORK.search });
        return solution.status === "found"
          ? pack(world, script, rowsOf(script, solution.task, solution.plan), budget)
          : undefined;
      },
      () => undefined,
    );
  }

  /** Undefined if none was found. The planner's earlier choices of participants stay if they can. */
  plan(predicament: Predicament): Row[] | undefined {
    const { known, counts } = this;
    const beats = this.authored(predicament);
    if (beats.length === 0) return [];
    const key = this.keyOf(beats, predicament);
    counts.asked++;
    if (known.has(key)) return known.get(key);
    counts.planned++;
    const reopen = (event: Occurrence): Occurrence => ({
      ...event,
      cast: event.cast.map((entity, slot) => (event.chosen.includes(slot) ? OPEN : entity)),
    });
    const hasChoices = eventsIn(beats).some(({ chosen, cast }) => chosen.some((slot) => cast[slot] !== OPEN));
    const rows =
      (hasChoices && predicament.isFresh ? undefined : this.search(beats, predicament)) ??
      (hasChoices
        ? this.search(
            beats.map((beat) => ({ ...beat, events: beat.events.map(reopen) })),
            predicament,
          )
        : undefined);
    if (known.size >= MOST_KEPT) known.clear();
    known.set(key, rows);
    return rows;
  }
}
