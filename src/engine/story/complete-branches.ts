/**
 * Completes an arc that branches, one failing route at a time. Each is planned as a chain, from its last fork or else
 * from an earlier one, and what the planner inserts goes wherever it mends that route and harms no other.
 */
import type { Budget } from "../logic/grounding/budget";
import type { World } from "../logic/world";
import { authoredPart, cardsOf, freshIds, isJunction, withoutEmptyBeats } from "../model/arcs";
import type { Id } from "../model/ids";
import type { Arc, Beat, Card } from "../model/project";
import { solve } from "../planner/solve";
import { scriptOf } from "./arc-script";
import { type Belief, type Beliefs, explore, playThrough } from "./beliefs";
import { completedArc } from "./completed-arc";
import { type Flow, flowOf, isFork, isPlayed } from "./flow";
import { distinguishing, lackOf } from "./guards";
import { pack, rowsOf } from "./pack";
import { type Chain, chainOf } from "./route-chain";
import { routeTo } from "./routes";

const WORK_A_BELIEF = 2000;

/** New beats, each list to go before a beat of the arc, and the participants chosen for open slots. */
interface Mending {
  insertions: Map<Id, Beat[]>;
  cards: Map<Id, Card>;
}

class BranchCompleter {
  private flow: Flow;
  private beliefs: Beliefs;

  constructor(
    private readonly world: World,
    private readonly id: Id,
    arc: Arc,
    private readonly budget: Budget,
  ) {
    [this.flow, this.beliefs] = this.read(arc);
  }

  private read(arc: Arc): [Flow, Beliefs] {
    const flow = flowOf(this.world, this.id, arc);
    const beliefs = explore(this.world, flow);
    this.budget.spend(beliefs.all.length * WORK_A_BELIEF);
    return [flow, beliefs];
  }

  private isJoin(row: number): boolean {
    return this.flow.stops.flatMap(({ ways }) => ways).filter(({ to }) => to === row).length > 1;
  }

  private plan({ world, arc }: Chain): Mending | undefined {
    const { id, budget, flow } = this;
    // What is there already stays, so all of it counts as the author's. Only its moves are planned afresh.
    const own = ({ origin, moves, chosen, ...card }: Card): Card => ({ ...card, cast: { ...chosen, ...card.cast } });
    const fixed = { ...arc, beats: arc.beats.map((beat) => ({ ...beat, cards: beat.cards.map(own) })) };
    const script = scriptOf(world, id, fixed);
    const solution = solve(world, script, budget, { isHurried: budget.isBrief });
    if (solution.status !== "found") return undefined;
    const rows = pack(world, script, rowsOf(script, solution.task, solution.plan), budget);
    const beatId = freshIds(flow.arc, "beat");
    const cardId = freshIds(flow.arc, "card");
    const mending: Mending = { insertions: new Map(), cards: new Map() };
    let waiting: Beat[] = [];
    for (const beat of completedArc(world, fixed, rows).beats) {
      if (beat.cards.some(({ origin }) => origin))
        waiting.push({ id: beatId(), cards: beat.cards.map((card) => ({ ...card, id: cardId() })) });
      else {
        mending.insertions.set(beat.id, waiting);
        for (const card of beat.cards) mending.cards.set(card.id, card);
        waiting = [];
      }
    }
    return mending;
  }

  /** `isApart` makes cards of the moves, so that they can be put elsewhere or skipped. */
  private applied({ insertions, cards }: Mending, isApart: boolean): { beats: Beat[]; added: Beat[] } {
    const { arc } = this.flow;
    const taken = { ...arc, beats: [...arc.beats, ...[...insertions.values()].flat()] };
    const beatId = freshIds(taken, "beat");
    const cardId = freshIds(taken, "card");
    const added: Beat[] = [];
    const heads = new Map<Id, Id>();
    const beats = arc.beats.flatMap((beat) => {
      const before = [...(insertions.get(beat.id) ?? [])];
      const recast = beat.cards.map((card): Card => {
        const planned = cards.get(card.id);
        if (!planned) return card;
        const { moves = [], chosen } = planned;
        const { moves: earlier, ...rest } = { ...card, ...(chosen && { chosen: { ...card.chosen, ...chosen } }) };
        if (!isApart) return moves.length > 0 ? { ...rest, moves } : rest;
        if (JSON.stringify(moves) === JSON.stringify(earlier)) return { ...rest, moves };
        for (const move of moves) before.push({ id: beatId(), cards: [{ id: cardId(), ...move, origin: "planner" }] });
        // Moves that other routes rely on are planned for each of them in its turn.
        return rest;
      });
      added.push(...before);
      if (before.length > 0) heads.set(beat.id, before[0].id);
      return [...before, { ...beat, cards: recast }];
    });
    const led = (beat: Beat): Beat =>
      beat.exits
        ? { ...beat, exits: beat.exits.map((exit) => ({ ...exit, to: heads.get(exit.to) ?? exit.to })) }
        : beat;
    return { beats: beats.map(led), added };
  }

  /** Moves new beats to the end of the last branch on the route that not every route goes through. */
  private hoisted({ beats, added }: { beats: Beat[]; added: Beat[] }, route: Belief[]): Beat[] | undefined {
    const { stops } = this.flow;
    const last = route.findLast(({ row, from }) => from && this.isJoin(row))?.from;
    if (!last || isFork(stops[last.row]) || added.length === 0) return undefined;
    const { beat } = stops[last.row];
    const rest = withoutEmptyBeats(beats.map((each) => (added.includes(each) ? { id: each.id, cards: [] } : each)));
    const at = rest.findIndex(({ id }) => id === beat.id);
    if (!beat.exits) return rest.toSpliced(at + 1, 0, ...added);
    const isTarget = rest.some(({ exits }) => exits?.some(({ to }) => to === beat.id));
    return beat.cards.length === 0 && !isTarget ? rest.toSpliced(at, 0, ...added) : undefined;
  }

  /** Lets each new beat be played only where the state is as it is on this route, and not as on the others. */
  private guarded({ beats, added }: { beats: Beat[]; added: Beat[] }, route: Belief[]): Beat[] {
    const { world, id, flow, beliefs } = this;
    const { stops } = flowOf(world, id, { ...flow.arc, beats });
    const guards = new Map<Id, string>();
    let { state } = route[0];
    for (const belief of route) {
      const row = stops.findIndex(({ beat }) => beat.id === flow.stops[belief.row].beat.id);
      let first = row;
      while (first > 0 && added.includes(beats[first - 1])) first--;
      const others = beliefs.at[belief.row].filter((other) => other !== belief).map((other) => other.state);
      for (let at = first; at <= row; at++) {
        const before = state;
        const stop = stops[at];
        if (isPlayed(stop, before)) ({ state } = playThrough(world, id, stop.steps, before));
        if (at < row) guards.set(stop.beat.id, distinguishing(world, before, state, others));
      }
    }
    return beats.map((beat) => (guards.get(beat.id) ? { ...beat, when: guards.get(beat.id) } : beat));
  }

  /** Takes the beats if they mend the fault, and add none at a beat that has been passed on this route. */
  private accepts(beats: Beat[], whole: Belief[]): boolean {
    const [flow, beliefs] = this.read({ ...this.flow.arc, beats });
    const count = (of: Flow, { faults }: Beliefs, id: Id): number =>
      faults.filter(({ row }) => of.stops[row].beat.id === id).length;
    const gain = (id: Id): number => count(this.flow, this.beliefs, id) - count(flow, beliefs, id);
    const passed = whole.map(({ row }) => this.flow.stops[row].beat.id);
    const isNew = ({ id }: Beat): boolean => !this.flow.arc.beats.some((old) => old.id === id);
    const isHarmless = [...passed, ...beats.filter(isNew).map(({ id }) => id)].every((id) => gain(id) >= 0);
    if (!isHarmless || gain(passed[passed.length - 1]) <= 0) return false;
    this.flow = flow;
    this.beliefs = beliefs;
    return true;
  }

  /** The stretch after a fault is planned with it, so that a slot is not filled in a way that strands the next beat. */
  private withSequel(route: Belief[]): Belief[] {
    const longer = [...route];
    for (let last: Belief | undefined = route.at(-1); last && !isFork(this.flow.stops[last.row]);) {
      const parent: Belief = last;
      last = this.beliefs.all.find(({ from, supposed }) => from === parent && !supposed);
      if (last && longer.some(({ row }) => row === last?.row)) break;
      if (last) longer.push(last);
    }
    return longer;
  }

  /** A beat that the planner added for some routes is skipped on one where it fails. */
  private excuses(fault: Belief): boolean {
    const { arc } = this.flow;
    const beat = arc.beats[fault.row];
    const served = this.beliefs.at[fault.row].filter((other) => !other.fault && other.end !== other.state);
    if (served.length === 0 || !beat.cards.every(({ origin }) => origin) || isJunction(beat)) return false;
    const options = new Set(served.map(({ state, end }) => distinguishing(this.world, state, end, [fault.state])));
    const when = [
      ...(beat.when ? [`(${beat.when})`] : []),
      options.size > 1 ? `(${[...options].join(" or ")})` : [...options][0],
    ].join(" and ");
    return !options.has("") && this.accepts(arc.beats.with(fault.row, { ...beat, when }), routeTo(fault));
  }

  /** Plans the route from one of its beliefs. What lies beyond the next join only guides the choice of participants. */
  private attempts(whole: Belief[], start: number): { route: Belief[]; mending: Mending }[] {
    const { flow, world } = this;
    const own = whole.slice(start);
    const longer = this.withSequel(whole.slice(start));
    for (const route of longer.length > own.length ? [longer, own] : [own]) {
      const mending = this.plan(chainOf(world, flow, route));
      if (!mending) continue;
      const sequel = route.slice(own.length);
      const shared = sequel.findIndex(({ row }) => this.isJoin(row));
      for (const { beat } of shared < 0 ? [] : sequel.slice(shared).map(({ row }) => flow.stops[row])) {
        mending.insertions.delete(beat.id);
        for (const card of beat.cards) mending.cards.delete(card.id);
      }
      return [{ route, mending }];
    }
    return [];
  }

  private places(mending: Mending, route: Belief[], whole: Belief[]): boolean {
    const fault = whole[whole.length - 1];
    const folded = this.applied(mending, false);
    const apart = this.applied(mending, true);
    const isShared = this.beliefs.at[fault.row].some((other) => !other.fault);
    const hoisted = this.hoisted(apart, whole);
    const when = lackOf(this.world, fault);
    const options = [
      ...(isShared ? [hoisted, folded.beats] : [folded.beats, hoisted]),
      when ? apart.beats.map((beat) => (apart.added.includes(beat) ? { ...beat, when } : beat)) : undefined,
    ];
    return (
      options.some((beats) => beats && this.accepts(beats, whole)) || this.accepts(this.guarded(apart, route), whole)
    );
  }

  private mend(fault: Belief): boolean {
    if (this.excuses(fault)) return true;
    const whole = routeTo(fault);
    const starts: number[] = [];
    for (let start = whole.length - 1; start >= 0; start--) {
      const { from, supposed, row } = whole[start];
      if (whole.slice(start + 1).some((later) => later.row === row)) break;
      if (!from || supposed || isFork(this.flow.stops[from.row]) || from.row === fault.row) starts.push(start);
      if (supposed) break;
    }
    // Events just before the fault are preferred to events earlier in its branch, unless it takes more of them.
    const size = ({ insertions }: Mending): number => [...insertions.values()].flat().length;
    const nearest = [...new Set([whole.length - 1, ...starts.slice(0, 1)])].flatMap((start) =>
      this.attempts(whole, start),
    );
    const works = ({ mending, route }: (typeof nearest)[number]): boolean => this.places(mending, route, whole);
    return (
      nearest.sort((a, b) => size(a.mending) - size(b.mending)).some(works) ||
      starts.slice(1).some((start) => this.attempts(whole, start).some(works))
    );
  }

  /** Takes out whichever of the planner's cards and conditions every route can do without. */
  private prune(): void {
    const attempt = (change: (beat: Beat) => Beat): void => {
      const [flow, beliefs] = this.read({
        ...this.flow.arc,
        beats: withoutEmptyBeats(this.flow.arc.beats.map(change)),
      });
      if (beliefs.faults.length === 0 && beliefs.undecided.size === 0) {
        this.flow = flow;
        this.beliefs = beliefs;
      }
    };
    for (let count = Infinity; count > (count = cardsOf(this.flow.arc).length);)
      for (const { id } of cardsOf(this.flow.arc)
        .filter(({ origin }) => origin)
        .reverse())
        attempt((beat) => ({ ...beat, cards: beat.cards.filter((card) => card.id !== id) }));
  }

  /** Answers with the arc, or else with the route that could not be mended. */
  run(): { arc: Arc; isSure: boolean } | { stuck: Belief; flow: Flow } {
    const most = 8 * (this.flow.stops.filter(({ beat }) => isJunction(beat)).length + this.flow.stops.length);
    for (let round = 0; this.beliefs.faults.length > 0; round++) {
      // Earlier rows go first, so that every branch has arrived before what they share is mended.
      const stuck = this.beliefs.faults.reduce((first, each) => (each.row < first.row ? each : first));
      if (round === most || !this.mend(stuck)) return { stuck, flow: this.flow };
    }
    this.prune();
    return { arc: this.flow.arc, isSure: this.beliefs.undecided.size === 0 };
  }
}

/** What the planner added before stays if the rest can be fitted round it. A route that fails comes as the author wrote it. */
export function completeBranches(
  world: World,
  id: Id,
  arc: Arc,
  budget: Budget,
): { arc: Arc; isSure: boolean } | { route: Belief[]; flow: Flow; chain: Chain } {
  const authored = authoredPart(arc);
  const hasWork = JSON.stringify(authored) !== JSON.stringify(arc) && flowOf(world, id, arc).problems.length === 0;
  const kept = hasWork ? new BranchCompleter(world, id, arc, budget).run() : undefined;
  const answer = kept && "arc" in kept ? kept : new BranchCompleter(world, id, authored, budget).run();
  if ("arc" in answer) return answer;
  const route = routeTo(answer.stuck);
  const chain = chainOf(
    world,
    answer.flow,
    route.slice(
      Math.max(
        0,
        route.findLastIndex(({ supposed }) => supposed),
      ),
    ),
  );
  return { route, flow: answer.flow, chain: { ...chain, arc: authoredPart(chain.arc) } };
}
