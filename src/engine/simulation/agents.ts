/**
 * Those who act unbidden. Each acts at the level of the finest area that its party touches, and a party is refined
 * before it acts at a higher one. They change nothing that the rest of the story reads, so they cannot change the story.
 */
import { type Bits, bitsOf, clash, either, flipped, overlap } from "../lod/bits";
import type { Company } from "../lod/company";
import { Histories, type Present } from "../lod/histories";
import type { Ladder, Move } from "../lod/ladder";
import { highestOf, type Party, type Step } from "../lod/party";
import type { Raised } from "../lod/raising";
import { logRefinement } from "../lod/log-refinement";
import type { SwitchLog } from "../lod/switch-log";
import type { Switcher } from "../lod/switcher";
import type { Literal } from "../logic/formula";
import type { Occurrence } from "../logic/script";
import type { State } from "../logic/state";
import { placeOf } from "../logic/whereabouts";
import type { World } from "../logic/world";
import { hasAtom, type Packed } from "../planner/stepper";
import { Streams } from "../structures/streams";
import { Intentions } from "./intentions";
import { planTask } from "./task";
import type { Ending, Running, Tasks } from "./tasks";

/** Refining goes on for this much work, which takes a few milliseconds, in each slice of time. */
const SLICE_MS = 50;
const WORK_A_SLICE = 200_000;
const AFTER_FAILURE_MS = 800;

/** What agents need of the simulation. */
export interface Field {
  readonly world: World;
  readonly state: State;
  readonly time: number;
  readonly tasks: Tasks;
  readonly switcher: Switcher;
  readonly log: SwitchLog;
  /** Whether the story has no more need of an entity. */
  isAtLiberty(entity: number): boolean;
  /** Facts that a refinement has changed. */
  amend(changes: Literal[]): void;
  /** Has `attend` called by then. */
  wake(time: number): void;
}

interface Deed {
  move: Move;
  level: number;
  task: Running;
  seen: number[];
}

interface Agent {
  who: number;
  intentions: Intentions;
  deed?: Deed;
  /** Its next deed is at this level or higher, as it has been refined in order to make it. */
  floor: number;
  restsUntil: number;
  isIdle?: boolean;
}

export class Agents implements Present {
  state: Packed;
  readonly histories: Histories;
  /** The actions that have been made, and how many actions are known in full detail, at once or by refinement. */
  readonly counts = { made: 0, computed: 0 };
  private readonly ladder: Ladder;
  private readonly agents: Map<number, Agent>;
  private readonly streams: Streams;
  private reserved: Bits;
  /** When the present slice ends, and how far the count of work may go in it. */
  private slice = { end: 0, work: 0 };
  /** Agents whose last refinement only looked ahead to a deed. */
  private readonly unfinished = new Set<number>();

  constructor(
    private readonly field: Field,
    { ladder, goals }: Company,
    seed: number,
  ) {
    this.ladder = ladder;
    this.state = ladder.stepper.start();
    this.reserved = ladder.stepper.blank();
    this.streams = new Streams(seed);
    const { refiner, budget } = (this.histories = new Histories(ladder, [...goals.keys()], this));
    const agentOf = (who: number, own: number[][]): Agent => {
      const autonomy = field.world.entities[who].object?.autonomy ?? "goals";
      return { who, intentions: new Intentions(who, autonomy, [...own], refiner, budget), floor: 1, restsUntil: 0 };
    };
    this.agents = new Map([...goals].map(([who, own]) => [who, agentOf(who, own)]));
  }

  /** The story has set some facts, and has the beats from `beat` on still to play. */
  follow(outcome: Literal[], beat: number): void {
    const { ladder, field, state } = this;
    const { atoms } = ladder.task;
    const changed = outcome
      .flatMap((literal) => ladder.displacedBy(literal))
      .filter((atom) => field.state.has(atoms[atom].predicate, atoms[atom].args) !== hasAtom(state, atom));
    const flips = either(bitsOf(state.length, changed), flipped(state, ladder.withValues(state, outcome)));
    for (const { move, task } of this.deeds())
      if (overlap(ladder.footprintOf(move).reads, flips)) field.tasks.fail(task);
    this.state = flipped(state, flips);
    this.histories.interpose(flips, field.time, [...field.switcher.levels]);
    const claims = ladder.beats.slice(beat).flatMap(({ reads, writes }) => [reads, writes]);
    this.reserved = claims.reduce(either, ladder.stepper.blank());
    field.wake(field.time);
  }

  private deeds(members: Iterable<number> = this.agents.keys()): Deed[] {
    return [...members].flatMap((who) => this.agents.get(who)?.deed ?? []);
  }

  private areasOf({ members }: Party): number[] {
    const { world, state } = this.field;
    return [
      ...members.flatMap((who) => placeOf(world, state, who) ?? []),
      ...this.deeds(members).flatMap(({ task }) => task.places),
    ];
  }

  private levelFor(areas: number[]): number {
    const { aims } = this.field.switcher;
    return Math.min(
      this.ladder.top,
      areas.reduce((most, area) => Math.max(most, aims[area] ?? 1), 1),
    );
  }

  /** Refines those who are now wanted in more detail, or with `level`, everyone. What they were doing unseen is taken back. */
  review(level?: number): void {
    const { histories, field } = this;
    for (const party of histories.parties) {
      const wanted = Math.min(this.ladder.top, level ?? this.levelFor(this.areasOf(party)));
      for (const { task, level: own } of this.deeds(party.members))
        if (own < wanted && (!task.isStaged || level !== undefined)) field.tasks.withdraw(task);
      const current = histories.partyOf(party.members[0]);
      if (current) histories.prepare(current, wanted);
    }
    if (!histories.isBusy) return;
    if (field.time >= this.slice.end)
      this.slice = { end: field.time + SLICE_MS, work: histories.budget.work + WORK_A_SLICE };
    histories.advance(level === undefined ? this.slice.work - histories.budget.work : Infinity);
    if (histories.isBusy) field.wake(this.slice.end);
  }

  /** Lets refining go on at once, though no time has passed. */
  newSlice(): void {
    this.slice.end = 0;
  }

  /** The areas that agents are in, each with the level that can be shown there. */
  ceilings(): [area: number, level: number][] {
    return this.histories.parties.flatMap((party) =>
      this.areasOf(party).map((area): [number, number] => [area, party.level]),
    );
  }

  /** Call when the areas' levels have changed. */
  notice(): void {
    const { levels } = this.field.switcher;
    this.histories.notice(levels);
    for (const deed of this.deeds()) deed.seen = highestOf(deed.seen, levels);
  }

  /** Those with nothing to do, and why. */
  idlers(): { who: number; why: "story" | "done" | "stuck" }[] {
    return [...this.agents.values()].flatMap(({ who, deed, intentions, isIdle }) => {
      if (deed) return [];
      if (!this.field.isAtLiberty(who)) return { who, why: "story" };
      return isIdle ? { who, why: intentions.isDone ? "done" : "stuck" } : [];
    });
  }

  /** Finds something to do for each who is idle. */
  attend(): void {
    const { field } = this;
    for (const agent of this.agents.values()) {
      if (agent.deed || !field.isAtLiberty(agent.who)) continue;
      if (agent.restsUntil > field.time) field.wake(agent.restsUntil);
      else if (!this.act(agent)) field.wake(field.time + SLICE_MS);
    }
  }

  /** False if it must be asked again soon. */
  private act(agent: Agent): boolean {
    const { ladder, histories, field, state, reserved } = this;
    const party = histories.partyOf(agent.who);
    const level = party ? Math.max(agent.floor, this.levelFor(this.areasOf(party))) : 1;
    if (!party || !histories.prepare(party, level)) return false;
    const underWay = this.deeds().map(({ move }) => ladder.footprintOf(move));
    const isClear = (move: Move): boolean => {
      const footprint = ladder.footprintOf(move);
      return !overlap(footprint.writes, reserved) && !underWay.some((other) => clash(other, footprint));
    };
    const chance = (): number => this.streams.draw(field.world.entities[agent.who].id);
    const move = agent.intentions.next({ level, state, reserved, isClear, chance });
    agent.isIdle = move === undefined;
    if (typeof move !== "object") return move === undefined;

    const event: Occurrence = { operator: move.operator, cast: move.cast, inserted: false, chosen: [] };
    const plan = planTask(field.world, event, field.state, field.time);
    const footprint = ladder.footprintOf(move);
    const parties = histories.tangledBy([agent.who, ...move.cast], footprint);
    const needed = this.levelFor([...plan.places, ...parties.flatMap((each) => this.areasOf(each))]);
    agent.floor = Math.max(level, needed);
    if (needed > level) return this.act(agent);
    if (parties.filter((each) => !histories.prepare(each, level)).length > 0) return false;
    if (level < ladder.top) histories.join(parties, footprint);
    agent.floor = 1;
    agent.restsUntil = field.time + SLICE_MS;
    const task = field.tasks.begin(plan, (ending) => this.end(agent, ending));
    agent.deed = { move, level, task, seen: [...field.switcher.levels] };
    return true;
  }

  private stepOf({ move, level, seen }: Deed): Step {
    const flips = new Map([[move.subject, this.ladder.flipsOf(move, this.state)]]);
    return { time: this.field.time, rank: 0, level, moves: [move], flips, seen };
  }

  private end(agent: Agent, ending: Ending): void {
    const { histories, field } = this;
    const { deed } = agent;
    const party = histories.partyOf(agent.who);
    if (!deed || !party) return;
    agent.deed = undefined;
    if (ending === "success") {
      const step = this.stepOf(deed);
      this.state = [...step.flips.values()].reduce(flipped, this.state);
      agent.intentions.made(deed.move);
      this.counts.made++;
      if (this.unfinished.has(agent.who)) this.newSlice();
      if (deed.level < this.ladder.top) histories.record(party, step);
      else this.counts.computed++;
    } else {
      agent.restsUntil = field.time + (ending === "failure" ? AFTER_FAILURE_MS : 0);
      this.unfinished.delete(agent.who);
      party.version++;
    }
    if (party.footprint) histories.disband(party);
    field.wake(field.time);
  }

  underWay({ members }: Party, level: number): Step[] {
    return this.deeds(members).flatMap((deed) => (deed.level < level ? this.stepOf(deed) : []));
  }

  claimedBeside(party: Party): Bits {
    // Its own deeds at the top level are part of no history, so they too must be left possible.
    const deeds = this.deeds().filter(
      ({ move, level }) => !party.members.includes(move.subject) || level === this.ladder.top,
    );
    const { reads, writes } = this.ladder.footprintOfAll(deeds.map(({ move }) => move));
    return either(this.reserved, either(reads, writes));
  }

  /** A party's own members are never seen in more detail than it has. */
  placesOf({ members }: Party, args: number[]): number[] {
    const { world, state } = this.field;
    return args.flatMap((entity) => {
      if (members.includes(entity)) return [];
      return world.entities[entity].area ? entity : (placeOf(world, state, entity) ?? []);
    });
  }

  adopt({ members }: Party, level: number, flips: Bits, { outcomes }: Raised, expanded: number): void {
    const { field, ladder, unfinished } = this;
    this.state = flipped(this.state, flips);
    field.amend(ladder.literalsOf(flips, this.state));
    if (level === ladder.top) this.counts.computed += outcomes.flatMap(({ ticks }) => ticks.flat()).length;
    const isSequel = members.filter((who) => unfinished.delete(who)).length > 0 && outcomes.length === 1;
    logRefinement(field.log, field.time, level, outcomes, expanded, isSequel);
    for (const { move, task, level: own } of this.deeds(members)) {
      if (!ladder.after(move, this.state)) field.tasks.fail(task);
      else if (own < level) unfinished.add(move.subject);
    }
    field.wake(field.time);
  }
}
