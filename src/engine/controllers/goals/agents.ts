/**
 * Those who act unbidden. Each acts at the level of the finest area that its party touches, and a party is refined
 * before it acts at a higher one. They change nothing that the rest of the story reads, so they cannot change the story.
 */
import { type Bits, bitsOf, clash, either, except, flipped, overlap } from "../../detail/bits";
import type { Company } from "../../detail/company";
import { Histories, type Present } from "../../detail/histories";
import type { Ladder, Move } from "../../detail/ladder";
import { logRefinement } from "../../detail/log-refinement";
import { highestOf, type Party, type Step } from "../../detail/party";
import type { Raised } from "../../detail/raising";
import type { SwitchLog } from "../../detail/switch-log";
import type { Switcher } from "../../detail/switcher";
import type { Literal } from "../../logic/formula";
import type { GroundAtom } from "../../logic/grounding/task";
import { placeOf } from "../../logic/whereabouts";
import { hasAtom, type Packed } from "../../planner/stepper";
import { unmetNeed } from "../../planner/validate";
import type { Activity, Ending } from "../../world/activity";
import type { Agenda } from "../../world/calendar";
import type { Cause, Controller } from "../../world/control";
import { planEvent } from "../../world/event-plan";
import type { RunningWorld } from "../../world/running-world";
import type { SaveReader } from "../../world/save-reader";
import type { Stretch } from "../story/storyteller";
import { Intentions } from "./intentions";
import { type Agent, type Deed, eventOf, restoreAgents, saveAgents } from "./saved-agents";

/** Refining goes on for this much work, which takes a few milliseconds, in each slice of time. */
const SLICE_MS = 50;
const WORK_A_SLICE = 200_000;
const AFTER_FAILURE_MS = 800;

/** What agents need of the levels and of the story. */
export interface Surroundings {
  readonly switcher: Switcher;
  readonly log: SwitchLog;
  /** Shows the areas at the levels that they are now ready for. */
  show(): void;
  ahead(): Stretch[];
}

export class Agents implements Controller, Present {
  readonly name = "goals";
  state: Packed;
  readonly ladder: Ladder;
  readonly histories: Histories;
  readonly agents: Map<number, Agent>;
  /** The actions that have been made, and how many actions are known in full detail, at once or by refinement. */
  readonly counts = { made: 0, computed: 0 };
  /** When the present slice ends, and how far the count of work may go in it. */
  slice = { end: 0, work: 0 };
  /** Agents whose last refinement only looked ahead to a deed. */
  readonly unfinished = new Set<number>();
  private readonly turn: Agenda;
  /** What changes without anybody being told: where walkers are, what they carry, and drives. */
  private readonly drifting: GroundAtom[];
  private claimed?: { key: string; bits: Bits };
  private beginning: number[] = [];
  private isExact = false;

  constructor(
    readonly running: RunningWorld,
    { ladder, goals }: Company,
    private readonly around: Surroundings,
  ) {
    this.ladder = ladder;
    this.state = ladder.stepper.start();
    this.drifting = [...ladder.task.atoms, ...ladder.task.values].filter(({ predicate }) => predicate.isApproximate);
    this.turn = running.agenda("goals", () => this.attend());
    const { refiner, budget } = (this.histories = new Histories(ladder, [...goals.keys()], this));
    const agentOf = (who: number, own: number[][]): Agent => {
      const autonomy = running.world.entities[who].object?.autonomy ?? "goals";
      return { who, intentions: new Intentions(who, autonomy, [...own], refiner, budget), floor: 1, restsUntil: 0 };
    };
    this.agents = new Map([...goals].map(([who, own]) => [who, agentOf(who, own)]));
  }

  /** What the rest of the story reads or writes. Where people have routines, it fetches its cast from wherever they are. */
  private get reserved(): Bits {
    const { beats, stepper, task } = this.ladder;
    const { world, control } = this.running;
    const ahead = this.around.ahead();
    if (this.claimed?.key === String(ahead)) return this.claimed.bits;
    const used = ahead
      .flatMap(([from, to]) => beats.slice(from, to))
      .flatMap(({ reads, writes }) => [reads, writes])
      .reduce(either, stepper.blank());
    const fetched = task.atoms.flatMap(({ predicate, args }, atom) =>
      control.byName.routine && predicate === world.builtIn.location && world.entities[args[0]].character ? atom : [],
    );
    this.claimed = { key: String(ahead), bits: except(used, bitsOf(used.length, fetched)) };
    return this.claimed.bits;
  }

  wants(entity: number): boolean {
    const agent = this.agents.get(entity);
    if ((agent !== undefined && !agent.isIdle) || this.beginning.includes(entity)) return true;
    return this.deeds().some(({ move }) => move.cast.includes(entity));
  }

  save(): unknown {
    return saveAgents(this);
  }

  restore(reader: SaveReader, data: unknown): void {
    this.isExact = restoreAgents(this, reader, data) && !reader.isEdited;
  }

  begin(): void {
    const { atoms, values } = this.ladder.task;
    if (this.isExact) return;
    this.follow([...atoms, ...values]);
    this.turn.by(this.running.time);
  }

  review(): void {
    const { control, executor, time } = this.running;
    for (const { who, deed } of this.agents.values())
      if (deed && !control.isFreeFor(this.name, who)) executor.withdraw(deed.activity);
    this.turn.by(time);
  }

  changed(changes: Literal[], by: Cause): void {
    if (by !== this.name) this.follow(changes);
  }

  /** Takes in what some atoms and values now are. */
  private follow(atoms: GroundAtom[]): void {
    const { ladder, running, state } = this;
    const all = ladder.task.atoms;
    const changed = [...new Set(atoms.flatMap((atom) => ladder.displacedBy(atom)))].filter(
      (atom) => running.state.has(all[atom].predicate, all[atom].args) !== hasAtom(state, atom),
    );
    const values = atoms.flatMap(({ predicate, args }) =>
      predicate.range ? { predicate, args, value: running.state.read(predicate, args) } : [],
    );
    const flips = either(bitsOf(state.length, changed), flipped(state, ladder.withValues(state, values)));
    if (!flips.some(Boolean)) return;
    this.state = flipped(state, flips);
    for (const { move, activity } of this.deeds()) {
      // What drifts would fail every deed that reads it, so it counts only where it makes one impossible.
      const isUpset =
        atoms === this.drifting ? !ladder.after(move, this.state) : overlap(ladder.footprintOf(move).reads, flips);
      if (isUpset) running.executor.end(activity, "failure");
    }
    this.histories.interpose(flips, running.time, [...running.levels]);
    if (atoms !== this.drifting) this.turn.by(running.time);
  }

  private deeds(members: Iterable<number> = this.agents.keys()): Deed[] {
    return [...members].flatMap((who) => this.agents.get(who)?.deed ?? []);
  }

  private areasOf({ members }: Party): number[] {
    const { world, state } = this.running;
    return [
      ...members.flatMap((who) => placeOf(world, state, who) ?? []),
      ...this.deeds(members).flatMap(({ activity }) => activity.plan.places),
    ];
  }

  private levelFor(areas: number[]): number {
    const { aims } = this.around.switcher;
    return Math.min(
      this.ladder.top,
      areas.reduce((most, area) => Math.max(most, aims[area] ?? 1), 1),
    );
  }

  /** Refines those who are now wanted in more detail, or with `level`, everyone. What they were doing unseen is taken back. */
  refine(level?: number): void {
    const { histories, running } = this;
    for (const party of histories.parties) {
      const wanted = Math.min(this.ladder.top, level ?? this.levelFor(this.areasOf(party)));
      for (const { activity, level: own } of this.deeds(party.members))
        if (own < wanted && (activity.announcement === 0 || level !== undefined)) running.executor.withdraw(activity);
      const current = histories.partyOf(party.members[0]);
      if (current) histories.prepare(current, wanted);
    }
    if (!histories.isBusy) return;
    if (running.time >= this.slice.end)
      this.slice = { end: running.time + SLICE_MS, work: histories.budget.work + WORK_A_SLICE };
    histories.advance(level === undefined ? this.slice.work - histories.budget.work : Infinity);
    if (histories.isBusy) this.turn.by(this.slice.end);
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

  switched(): void {
    const { levels } = this.running;
    this.histories.notice(levels);
    for (const deed of this.deeds()) deed.seen = highestOf(deed.seen, levels);
  }

  /** Those with nothing to do, and why. */
  idlers(): { who: number; why: "story" | "done" | "stuck" }[] {
    return [...this.agents.values()].flatMap(({ who, deed, intentions, isIdle }) => {
      if (deed) return [];
      if (!this.running.control.isFreeFor(this.name, who)) return { who, why: "story" };
      return isIdle ? { who, why: intentions.isDone ? "done" : "stuck" } : [];
    });
  }

  /** Finds something to do for each who is idle. */
  private attend(): void {
    const { running, turn } = this;
    if (this.drifting.length > 0) this.follow(this.drifting);
    this.around.show();
    for (const agent of this.agents.values()) {
      const { who, isIdle } = agent;
      if (agent.deed || !running.control.isFreeFor(this.name, who)) continue;
      if (agent.restsUntil > running.time) turn.by(agent.restsUntil);
      else if (!this.act(agent)) turn.by(running.time + SLICE_MS);
      if (agent.isIdle !== isIdle) running.control.reviewBelow(this.name, [who]);
    }
  }

  /** False if it must be asked again soon. */
  private act(agent: Agent): boolean {
    const { ladder, histories, running, state, reserved } = this;
    const party = histories.partyOf(agent.who);
    const level = party ? Math.max(agent.floor, this.levelFor(this.areasOf(party))) : 1;
    if (!party || !histories.prepare(party, level)) return false;
    const underWay = this.deeds().map(({ move }) => ladder.footprintOf(move));
    const isClear = (move: Move): boolean => {
      const footprint = ladder.footprintOf(move);
      return !overlap(footprint.writes, reserved) && !underWay.some((other) => clash(other, footprint));
    };
    const chance = (): number => running.draw(agent.who);
    const move = agent.intentions.next({ level, state, reserved, isClear, chance });
    agent.isIdle = move === undefined;
    if (typeof move !== "object") return move === undefined;

    if (this.drifting.length > 0 && unmetNeed(move, running.state)) {
      agent.isIdle = true;
      return true;
    }
    const plan = planEvent(running.world, eventOf(move), running.state, running.time);
    const footprint = ladder.footprintOf(move);
    const parties = histories.tangledBy([agent.who, ...move.cast], footprint);
    const needed = this.levelFor([...plan.places, ...parties.flatMap((each) => this.areasOf(each))]);
    agent.floor = Math.max(level, needed);
    if (needed > level) return this.act(agent);
    if (parties.filter((each) => !histories.prepare(each, level)).length > 0) return false;
    if (level < ladder.top) histories.join(parties, footprint);
    agent.floor = 1;
    agent.restsUntil = running.time + SLICE_MS;
    // The lower controllers let go of its cast as it begins, so they must find them wanted by then.
    this.beginning = move.cast;
    agent.deed = { move, level, activity: running.executor.beginEvent(this.name, plan), seen: [...running.levels] };
    this.beginning = [];
    return true;
  }

  private stepOf({ move, level, seen }: Deed): Step {
    const flips = new Map([[move.subject, this.ladder.flipsOf(move, this.state)]]);
    return { time: this.running.time, rank: 0, level, moves: [move], flips, seen };
  }

  ended(activity: Activity, ending: Ending): void {
    const { histories, running } = this;
    const agent = [...this.agents.values()].find((each) => each.deed?.activity === activity);
    const deed = agent?.deed;
    const party = agent && histories.partyOf(agent.who);
    if (!agent || !deed || !party) return;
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
      agent.restsUntil = running.time + (ending === "failure" ? AFTER_FAILURE_MS : 0);
      this.unfinished.delete(agent.who);
      party.version++;
    }
    if (party.footprint) histories.disband(party);
    running.control.reviewBelow(this.name, deed.move.cast);
    this.turn.by(running.time);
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
  placesBeside({ members }: Party): number[] {
    const { world, state } = this.running;
    return world.entities.map(({ index, area }) =>
      members.includes(index) ? -1 : area ? index : (placeOf(world, state, index) ?? -1),
    );
  }

  adopt({ members }: Party, level: number, flips: Bits, { outcomes }: Raised, expanded: number): void {
    const { running, ladder, unfinished } = this;
    this.state = flipped(this.state, flips);
    running.apply(ladder.literalsOf(flips, this.state), this.name);
    if (level === ladder.top) this.counts.computed += outcomes.flatMap(({ ticks }) => ticks.flat()).length;
    const isSequel = members.filter((who) => unfinished.delete(who)).length > 0 && outcomes.length === 1;
    logRefinement(this.around.log, running.time, level, outcomes, expanded, isSequel);
    for (const { move, activity, level: own } of this.deeds(members)) {
      if (!ladder.after(move, this.state)) running.executor.end(activity, "failure");
      else if (own < level) unfinished.add(move.subject);
    }
    this.turn.by(running.time);
  }
}
