/** The facts that last for a while, each with an entry on the calendar for when it runs out. */
import { atomKey, type Literal } from "../logic/formula";
import { runningOut } from "../logic/passing-time";
import { toMs } from "../logic/routine";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { Agenda, type Calendar } from "./calendar";

export class Timers {
  /** By the subjects of their entries. */
  readonly running = new Map<number, Literal>();
  readonly agenda: Agenda;

  constructor(
    private readonly world: World,
    private readonly state: State,
    private readonly calendar: Calendar,
    name: string,
    apply: (changes: Literal[]) => void,
  ) {
    this.agenda = new Agenda(calendar, name, (subject) => {
      const fact = this.running.get(subject);
      this.running.delete(subject);
      if (fact && state.has(fact.predicate, fact.args)) apply(runningOut(world, fact, state));
    });
  }

  private subjectOf(fact: Literal): number | undefined {
    for (const [subject, other] of this.running) if (atomKey(other) === atomKey(fact)) return subject;
    return undefined;
  }

  /** A fact that is made so again has its whole time again. */
  follow(changes: Literal[]): void {
    const { running, calendar } = this;
    for (const fact of changes) {
      const { predicate, args } = fact;
      if (!this.world.timedFacts.has(predicate)) continue;
      let subject = this.subjectOf(fact) ?? running.size;
      if (this.subjectOf(fact) === undefined) while (running.has(subject)) subject++;
      const holds = this.state.has(predicate, args);
      if (holds) running.set(subject, { predicate, args, value: true });
      else running.delete(subject);
      this.agenda.set(holds ? calendar.time + Math.max(1, toMs(predicate.fact.lasts ?? 0)) : Infinity, subject);
    }
  }

  /** Gives its time to each that holds and has none. */
  begin(): void {
    const facts = [...this.world.timedFacts.keys()].flatMap((predicate) =>
      Array.from(this.state.rows(predicate), (args) => ({ predicate, args, value: true })),
    );
    this.follow(facts.filter((fact) => this.subjectOf(fact) === undefined));
  }
}
