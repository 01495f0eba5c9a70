/**
 * The one state of a running world. It is a State like any other to whatever reads it, but a drive in it follows from the
 * time, and so costs nothing until it is read. A copy is a plain State.
 */
import type { Membrane } from "../detail/membrane";
import { rounded } from "../logic/arithmetic";
import { forEachChoice, type Literal, type Predicate, type Value } from "../logic/formula";
import { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Bodies, Clock } from "./bodies";

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** What a drive gains in a millisecond. */
export const rateOf = ({ fact }: Predicate): number => (fact.counter?.perHour ?? 0) / HOUR_MS;

export interface Surroundings {
  readonly world: World;
  readonly bodies: Bodies;
  readonly calendar: Clock;
  readonly membrane: Membrane;
  readonly levels: number[];
  /** The time of day at time 0, in milliseconds. */
  readonly dawn: number;
  /** The next number of a character's own stream. */
  draw(entity: number): number;
}

export class WorldState extends State {
  /** Goes up whenever something is set. */
  version = 0;
  /** A drive is kept as it would have been at time 0. */
  readonly stored: State;
  protected readonly location?: Predicate;
  private moment?: { version: number; time: number; state: State };

  constructor(
    protected readonly around: Surroundings,
    start: State,
  ) {
    super();
    this.stored = start.copy();
    this.location = around.world.builtIn.location;
  }

  override has(predicate: Predicate, args: number[]): boolean {
    return this.stored.has(predicate, args);
  }

  override occupant(predicate: Predicate, args: number[]): number[] | undefined {
    return this.stored.occupant(predicate, args);
  }

  private riseOf(predicate: Predicate): number {
    return predicate.isApproximate ? rounded(rateOf(predicate) * this.around.calendar.time) : 0;
  }

  override read(predicate: Predicate, args: number[]): Value {
    const value = this.stored.read(predicate, args);
    const rise = this.riseOf(predicate);
    if (rise === 0) return value;
    const { least = -Infinity, most = Infinity } = predicate.range ?? {};
    return Math.max(least, Math.min(most, rounded(Number(value) + rise)));
  }

  override rows(predicate: Predicate): Iterable<number[]> {
    return (predicate === this.location || this.riseOf(predicate) !== 0 ? this.inTables() : this.stored).rows(
      predicate,
    );
  }

  override set(literal: Literal): void {
    const rise = this.riseOf(literal.predicate);
    this.stored.set(rise === 0 ? literal : { ...literal, value: rounded(Number(literal.value) - rise) });
    this.version++;
  }

  remember(memory: State["memory"]): void {
    this.stored.memory = memory;
    this.version++;
  }

  /** Says that something is in an area and in no other, or with a number below 0, in none. */
  locate(entity: number, area: number): void {
    const { location: predicate, stored } = this;
    if (!predicate) return;
    const rows = predicate.single === 1 ? [stored.occupant(predicate, [entity, 0])] : [...stored.rows(predicate)];
    for (const args of rows) if (args?.[0] === entity && args[1] !== area) this.set({ predicate, args, value: false });
    if (area >= 0) this.set({ predicate, args: [entity, area], value: true });
  }

  /** A copy in which all is as it is now, but for the drives. */
  protected withoutDrives(): State {
    return this.stored.copy();
  }

  protected override inTables(): State {
    const { version, moment } = this;
    const { world, calendar } = this.around;
    if (moment?.version === version && moment.time === calendar.time) return moment.state;
    const state = this.withoutDrives();
    for (const predicate of world.predicates) {
      if (this.riseOf(predicate) === 0) continue;
      const args: number[] = [];
      forEachChoice(
        predicate.domains.map((domain, slot) => ({ slot, domain })),
        args,
        () => state.set({ predicate, args: [...args], value: this.read(predicate, args) }),
      );
    }
    this.moment = { version, time: calendar.time, state };
    return state;
  }

  override copy(): State {
    return this.inTables().copy();
  }

  override changesSince(earlier: State, predicates: Predicate[]): Literal[] {
    return this.inTables().changesSince(earlier, predicates);
  }
}
