import type { Status } from "../../behavior/tree";
import { factsIn, type Literal, type Predicate } from "../../logic/formula";
import { eventsIn, type Script } from "../../logic/script";
import type { State } from "../../logic/state";
import { playThrough } from "../../story/play-through";
import { conditionsIn } from "../../story/reads";
import type { RunningWorld } from "../../world/running-world";
import type { Sharing } from "./sharing";
import { Storyteller, type Stretch } from "./storyteller";
import { Telling } from "./telling";

/** Tells one line of beats, with no player. */
export class ScriptTeller extends Storyteller {
  readonly tellings: Telling[];
  private readonly telling: Telling;
  private readonly needed: Set<Predicate>;

  constructor(
    running: RunningWorld,
    private readonly script: Script,
    sharing?: Sharing,
  ) {
    super(running, sharing);
    this.telling = new Telling(script.beats, running, sharing);
    this.tellings = [this.telling];
    this.needed = factsIn(conditionsIn(script.beats));
  }

  get status(): Status {
    return this.telling.status;
  }

  get ahead(): Stretch[] {
    return [[this.telling.beat, Infinity]];
  }

  awaits(entity: number): boolean {
    return this.telling.claims?.awaits(entity) ?? false;
  }

  override begin(): void {
    this.fetching?.expect(
      eventsIn(this.script.beats).flatMap(({ cast }) => cast),
      this.running.state,
    );
    this.proceed();
  }

  proceed(): void {
    this.telling.tick();
    this.moved();
  }

  permits(changes: Literal[]): boolean {
    if (this.status !== "running" || !changes.some(({ predicate }) => this.needed.has(predicate))) return true;
    const fails = (state: State): boolean =>
      playThrough(this.running.world, this.script.arc ?? "", this.telling.rest(), state).fault !== undefined;
    const { state } = this.telling;
    return !fails(state.copy().apply(changes)) || fails(state.copy());
  }
}
