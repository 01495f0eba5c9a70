/**
 * What agents have done below the top level, and the work of refining it.
 *
 * There is one packed state. Where a party is at a low level, its finer atoms keep their last known values, and nothing
 * at that level reads them. Parties are refined a little at each call, while the others go on acting.
 */
import { Budget } from "../logic/grounding/budget";
import type { Packed } from "../planner/stepper";
import { skipping, type Work } from "../structures/work";
import { type Bits, clash, either, except, flipped, type Footprint, overlap } from "./bits";
import type { Ladder } from "./ladder";
import { highestOf, movesIn, Party, type Step } from "./party";
import { raise, type Raised, type Raising } from "./raising";
import { Refiner } from "./refiner";
import type { Effort } from "./subgoal-search";

/** In one search. A step that needs more is treated as having no refinement. */
export const MOST_LIVE_STATES = 40_000;

/** What refining needs of the agents' present. */
export interface Present {
  readonly state: Packed;
  /** The steps that members have under way below a level. */
  underWay(party: Party, level: number): Step[];
  /** What the story, and the deeds of others that are under way, read or write. */
  claimedBeside(party: Party): Bits;
  placesBeside(party: Party): number[];
  adopt(party: Party, level: number, flips: Bits, raised: Raised, expanded: number): void;
}

export interface Job {
  party: Party;
  version: number;
  raising: Raising;
  work: Work<Raised>;
  effort: Effort;
  /** How many stretches of its work are done. */
  steps: number;
}

export class Histories {
  readonly refiner: Refiner;
  readonly budget = new Budget();
  /** Actions that have been folded away, and so will never be refined one by one. */
  avoided = 0;
  readonly byMember: Map<number, Party>;
  readonly requests = new Map<Party, number>();
  readonly jobs = new WeakMap<Party, Job>();
  /** The last answer was overtaken by what others did meanwhile, so they wait for the next. */
  isExclusive = false;

  constructor(
    private readonly ladder: Ladder,
    agents: number[],
    private readonly present: Present,
  ) {
    this.refiner = new Refiner(ladder);
    this.byMember = new Map(agents.map((agent) => [agent, new Party([agent])]));
  }

  get parties(): Party[] {
    return [...new Set(this.byMember.values())];
  }

  get isBusy(): boolean {
    return this.requests.size > 0;
  }

  /** Actions that may yet be refined. */
  get delayed(): number {
    return movesIn(this.parties.flatMap(({ steps }) => steps));
  }

  partyOf(entity: number): Party | undefined {
    return this.byMember.get(entity);
  }

  /** The parties that a move would tangle together: those in its cast, and those that it clashes with. */
  tangledBy(cast: number[], footprint: Footprint): Party[] {
    const clashing = this.parties.filter((party) => party.footprint && clash(party.footprint, footprint));
    return [...new Set([...cast.flatMap((entity) => this.partyOf(entity) ?? []), ...clashing])];
  }

  /** Whether a party can act at a level now. If it has first to be refined, that is asked for. */
  prepare(party: Party, level: number): boolean {
    if (party.level < level) this.requests.set(party, Math.max(level, this.requests.get(party) ?? 0));
    return !this.requests.has(party) && !this.isExclusive;
  }

  join([party, ...others]: Party[], footprint: Footprint): void {
    for (const other of others) this.avoided += party.absorb(other);
    for (const member of party.members) this.byMember.set(member, party);
    party.hold(footprint);
  }

  record(party: Party, step: Step): void {
    this.avoided += party.record([step]);
  }

  /** The story has changed some atoms. Those that a party has read changed at this point in its history. */
  interpose(given: Bits, time: number, seen: number[]): void {
    for (const party of this.parties) {
      if (party.steps.length === 0 || !party.footprint || !overlap(party.footprint.reads, given)) continue;
      this.record(party, { time, rank: -1, level: party.level, moves: [], flips: new Map(), given, seen });
    }
  }

  notice(levels: number[]): void {
    for (const party of this.parties) if (party.steps.length > 0) party.seen = highestOf(party.seen, levels);
  }

  /** A party with no history, and nothing under way that will become one, has no more reason to be one. */
  disband(party: Party): void {
    if (party.steps.length > 0 || this.present.underWay(party, this.ladder.top).length > 0) return;
    this.requests.delete(party);
    for (const member of party.members) this.byMember.set(member, new Party([member]));
  }

  private frozenFor(party: Party): Bits {
    const held = this.parties.flatMap((other) => (other !== party && other.footprint) || []);
    return held.flatMap(({ reads, writes }) => [reads, writes]).reduce(either, this.present.claimedBeside(party));
  }

  private begin(party: Party, level: number): Job {
    const { present } = this;
    const raising: Raising = {
      level,
      members: party.members,
      steps: party.steps.filter((step) => step.level < level),
      ahead: present.underWay(party, level),
      now: present.state,
      seen: party.seen,
      frozen: this.frozenFor(party),
      places: present.placesBeside(party),
    };
    return this.jobFor(party, raising);
  }

  /** With `steps`, it is taken that far at no cost, as a saved game has it. */
  jobFor(party: Party, raising: Raising, steps = 0): Job {
    const { budget } = this;
    const effort = { budget, mostStates: MOST_LIVE_STATES, expanded: 0 };
    const work = skipping(steps, raise(this.refiner, raising, effort), budget);
    return { party, version: party.version, raising, effort, work, steps };
  }

  private end({ party, raising, effort }: Job, raised: Raised): void {
    const { ladder, present } = this;
    const { level, now } = raising;
    // More has come into view meanwhile. Where that makes no difference, the cache answers at once.
    if (party.seen.some((seen, area) => seen > raising.seen[area])) return;
    const footprint = ladder.footprintOfAll(raised.outcomes.flatMap(({ ticks }) => ticks.flat()));
    const changed = flipped(now, present.state);
    const claimed = except(this.frozenFor(party), raising.frozen);
    this.isExclusive =
      overlap(changed, either(footprint.reads, footprint.writes)) || overlap(claimed, footprint.writes);
    if (this.isExclusive) return;
    this.requests.delete(party);
    const { seen } = party;
    const isForced = raised.outcomes.some(({ fate }) => fate === "forced");
    party.steps = isForced ? [] : party.steps.filter((step) => step.level >= level);
    party.hold(footprint);
    if (level < ladder.top) this.avoided += party.record(raised.steps);
    party.seen = seen;
    present.adopt(party, level, flipped(now, raised.state), raised, effort.expanded);
    this.disband(party);
  }

  /** Refines for about this much work. */
  advance(work: number): void {
    const { budget, requests } = this;
    const limit = budget.work + work;
    // The shortest go first. Among them are the actions that were under way as their area's level rose.
    const lengthOf = ([{ steps }, level]: [Party, number]): number => steps.filter((step) => step.level < level).length;
    for (const [party, level] of [...requests].sort((a, b) => lengthOf(a) - lengthOf(b))) {
      while (requests.has(party)) {
        if (budget.work >= limit) return;
        const known = this.jobs.get(party);
        const isCurrent = known?.version === party.version && known.raising.level === level;
        const job = isCurrent ? known : this.begin(party, level);
        this.jobs.set(party, job);
        const { done, value } = job.work.next();
        job.steps++;
        budget.spend(1);
        if (!done) continue;
        this.jobs.delete(party);
        this.end(job, value);
      }
    }
  }
}
