/**
 * Packs a plan, which is a line of events, into beats. Every rearrangement is kept only if the validator plays it to the
 * same state, so dependent events and double bookings cannot end up in one beat.
 */
import type { Budget } from "../logic/grounding/budget";

import { repeated } from "../logic/repetition";
import { busyIn, type Occurrence, type Script, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { Operator, World } from "../logic/world";
import { LIMITS } from "../model/limits";
import { unlessFaulty } from "../model/problem";
import type { Found } from "../planner/solve-task";
import { playBeat, validate } from "../planner/validate";
import { validateReasons } from "../planner/validate-reasons";
import { inRounds } from "./arc-script";

/** A row of the board: a beat, and the moves that lead up to it. */
export interface Row extends ScriptBeat {
  moves: Occurrence[];
  isAuthored: boolean;
}

/** More than this many inserted events side by side are hard to read, and to watch. */
const WIDEST_ROW = 2;
/** How many rows back an inserted event looks for one to join. */
const REACH = 4;
const WORK_A_ROW = 1000;

/** An event that happens this often in a row is one card. */
const SHORTEST_SERIES = 3;

function seriesIn(plan: number[]): [op: number, times: number][] {
  const series: [number, number][] = [];
  for (const op of plan) {
    const last = series.at(-1);
    if (last?.[0] === op && last[1] < LIMITS.times) last[1]++;
    else series.push([op, 1]);
  }
  return series;
}

export function rowsOf(script: Script, { task, plan, events }: Found): Row[] {
  const authored = script.beats.map((beat): Row => ({
    ...beat,
    events: [...beat.events],
    moves: [],
    isAuthored: beat.until !== undefined || beat.events.some(({ inserted }) => !inserted),
  }));
  // Each step has reasons of its own, so none is part of a series.
  const steps = events ? plan.map((op) => [op, 1]) : seriesIn(plan);
  return steps.flatMap(([index, times], at): Row[] => {
    const reasons = events?.[at]?.reasons;
    const { operator, cast, stage } = task.ops[index];
    if (stage < 0) {
      const series = operator && times >= SHORTEST_SERIES && unlessFaulty(() => repeated(operator, times));
      return (series ? [series] : operator ? Array<Operator>(times).fill(operator) : []).map((each) => ({
        events: [{ operator: each, cast, inserted: true, chosen: [], ...(reasons && { reasons }) }],
        moves: [],
        isAuthored: false,
      }));
    }
    const { beat, place } = task.stages[stage];
    if (operator) authored[beat].events[place] = { ...authored[beat].events[place], cast, ...(reasons && { reasons }) };
    return place === 0 ? [authored[beat]] : [];
  });
}

const isMove = ({ operator }: Occurrence): boolean => operator.event.move === true && !operator.repeats;

const isAlike = (a: Row, b: Row | undefined): boolean =>
  [a, b].every((row) => row?.events.length === 1 && row.moves.length === 0 && !row.isAuthored) &&
  a.events[0].operator === b?.events[0].operator &&
  a.events[0].cast.join() === b.events[0].cast.join();

class Packing {
  /** The state before each row, and after the last. */
  private readonly states: State[];
  /** The search has already dropped every needless group of the events that it inserted itself. */
  private readonly hasEarlierWork: boolean;

  constructor(
    private readonly world: World,
    private readonly script: Script,
    readonly rows: Row[],
    private readonly budget: Budget,
  ) {
    const { start } = world;
    this.hasEarlierWork = script.beats.some(({ events }) => events.some(({ inserted }) => inserted));
    const states = this.play(rows, start);
    if (!states) throw new Error("The planner's answer did not pass the validator.");
    this.states = [start, ...states];
  }

  private play(rows: Row[], from: State): State[] | undefined {
    const states: State[] = [];
    let state = from;
    for (const row of rows) {
      this.budget.spend(WORK_A_ROW);
      for (const beat of [...inRounds(row.moves), row]) {
        const played = playBeat(this.world, this.script, beat, state);
        if (played.fault) return undefined;
        state = played.state;
      }
      states.push(state);
    }
    return states;
  }

  /** Replaces `count` rows, if the replacement plays, and unless they are the last, ends in the same state. */
  private rewrite(at: number, count: number, rows: Row[]): boolean {
    const states = this.play(rows, this.states[at]);
    if (!states) return false;
    const end = states.at(-1) ?? this.states[at];
    const isLast = at + count === this.rows.length;
    if (!isLast && end.changesSince(this.states[at + count], this.world.predicates).length > 0) return false;
    this.rows.splice(at, count, ...rows);
    this.states.splice(at + 1, count, ...states);
    return true;
  }

  /** Puts off each move until it is needed, if it `mayWait`, and folds it into the row that needs it. */
  foldMoves(mayWait = true): void {
    const { rows } = this;
    for (let from = rows.length - 2; from >= 0; from--) {
      const row = rows[from];
      if (row.isAuthored || row.events.length > 1 || row.moves.length > 0 || !isMove(row.events[0])) continue;
      const movers = busyIn(row.events[0]);
      const involves = ({ moves, events }: Row): boolean =>
        [...moves, ...events].some(({ cast }) => movers.some((mover) => cast.includes(mover)));
      let at = from;
      while (mayWait && at + 2 < rows.length && !involves(rows[at + 1]) && this.rewrite(at, 2, [rows[at + 1], row]))
        at++;
      const next = rows[at + 1];
      if (next.events.length > 0) this.rewrite(at, 2, [{ ...next, moves: [...row.events, ...next.moves] }]);
    }
  }

  /** Lets each inserted event happen alongside an earlier one in the same gap, where they do not bear on each other. */
  joinRows(): void {
    const { rows } = this;
    for (let at = 1; at < rows.length; at++) {
      const row = rows[at];
      const busy = row.events.flatMap(busyIn);
      for (let to = at - 1; !row.isAuthored && to >= Math.max(0, at - REACH) && !rows[to].isAuthored; to--) {
        const host = rows[to];
        if (host.events.flatMap(busyIn).some((entity) => busy.includes(entity))) break;
        const joined = { ...host, moves: [...host.moves, ...row.moves], events: [...host.events, ...row.events] };
        if (joined.events.length > WIDEST_ROW || !this.rewrite(to, at - to + 1, [joined, ...rows.slice(to + 1, at)]))
          continue;
        at--;
        break;
      }
    }
  }

  /** The rows from `at` on without an event, and without the inserted ones that then fail. Undefined if any other fails. */
  private lacking(event: Occurrence, at: number): Row[] | undefined {
    const kept: Row[] = [];
    let state = this.states[at];
    for (let row of this.rows.slice(at)) {
      for (let gone: Occurrence | undefined = event; ;) {
        const [moves, events] = [row.moves, row.events].map((list) => list.filter((other) => other !== gone));
        row = { ...row, moves, events };
        this.budget.spend(WORK_A_ROW);
        const played = validate(this.world, { arc: this.script.arc, beats: [...inRounds(moves), row] }, state);
        if (!played.fault) {
          state = played.state;
          break;
        }
        gone = "event" in played.fault ? played.fault.event : undefined;
        if (!gone?.inserted || !this.hasEarlierWork) return undefined;
      }
      const isEmptied = row.events.length === 0 && !row.isAuthored;
      kept.push(...(isEmptied ? row.moves.map((move) => ({ events: [move], moves: [], isAuthored: false })) : [row]));
    }
    return kept;
  }

  /** Takes out an inserted event that the packed story can do without, if there is one. */
  dropOne(): boolean {
    const { rows } = this;
    return rows.some((row, at) =>
      [...row.moves, ...row.events].some((event) => {
        const rest = event.inserted && !isAlike(row, rows[at - 1]) ? this.lacking(event, at) : undefined;
        return rest !== undefined && this.rewrite(at, rows.length - at, rest);
      }),
    );
  }
}

function arranged(world: World, script: Script, rows: Row[], budget: Budget): Packing {
  budget.begin("Arranging the beats");
  const packing = new Packing(world, script, [...rows], budget);
  packing.foldMoves();
  packing.joinRows();
  return packing;
}

/** For a part of a story, whose events may be needed by what is not in it. */
export const arrange = (world: World, script: Script, rows: Row[], budget: Budget): Row[] =>
  arranged(world, script, rows, budget).rows;

/** Who sees what turns on the order of events, and one that the facts can do without may give someone their reason. */
function packWithReasons(world: World, script: Script, rows: Row[], budget: Budget): Row[] {
  const isExplained = (packed: Row[]): boolean =>
    !validateReasons(world, { beats: packed.flatMap((row) => [...inRounds(row.moves), row]) });
  const free = arrange(world, script, rows, budget);
  if (isExplained(free)) return free;
  const inOrder = new Packing(world, script, [...rows], budget);
  inOrder.foldMoves(false);
  return isExplained(inOrder.rows) ? inOrder.rows : rows;
}

export function pack(world: World, script: Script, found: Found, budget: Budget): Row[] {
  const rows = rowsOf(script, found);
  if (found.events) return packWithReasons(world, script, rows, budget);
  const packing = arranged(world, script, rows, budget);
  while (packing.dropOne()) packing.foldMoves();
  return packing.rows;
}
