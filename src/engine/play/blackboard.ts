/** What the four parts of the story's tree share. They meet nowhere else. */
import type { Sharing } from "../controllers/story/sharing";
import type { Harm } from "../interaction/judgement";
import type { Playbook } from "../interaction/playbook";
import type { Literal } from "../logic/formula";
import type { Budget } from "../logic/grounding/budget";
import type { State } from "../logic/state";
import { type Id, lookup } from "../model/ids";
import type { Flow } from "../story/flow";
import type { Work } from "../structures/work";
import type { RunningWorld } from "../world/running-world";
import { ArcRepair } from "./arc-repair";
import { type Entry, Journal } from "./journal";
import type { Thread } from "./thread";

/** Facts that have changed from outside the story. */
export interface Input {
  before: State;
  changes: Literal[];
  /** The deed that changed them. Without one, it was a walk of the player's, or the game. */
  interaction?: { id: Id; text: string; harms: Harm[] };
}

export interface Reacting {
  notice(board: Blackboard): void;
  react(board: Blackboard, thread: Thread, cause: string, state: State, budget: Budget): Work<boolean>;
}

export class Blackboard {
  /** In the order in which they go before each other. */
  threads: Thread[] = [];
  /** What the input monitor has yet to take in. */
  readonly inputs: Input[] = [];
  /** The arcs that have begun, and may not begin again as things stand. */
  readonly spent = new Set<Id>();
  /** The facts that the player has set, by their keys. */
  readonly doings = new Set<string>();
  /** How often the story has repaired itself after each interaction. */
  readonly repairCounts = new Map<Id, number>();
  /** The cards that have been played, as `arc/card`, and the story rules that have been broken. */
  readonly seen = new Set<string>();
  readonly broken = new Set<Id>();
  readonly journal: Journal;
  readonly repair: ArcRepair;
  ending?: Id;
  /** It comes with the background, as all does that people do for their own ends. */
  reacting?: Reacting;
  /** The arc whose event the player is on the way to. Its time does not run out meanwhile. */
  attended?: Id;
  /** Something has changed, so the tree is to be ticked again. */
  isStale = false;

  constructor(
    readonly playbook: Playbook,
    readonly running: RunningWorld,
    readonly sharing?: Sharing,
    onNote?: (entry: Entry) => unknown,
  ) {
    this.journal = new Journal(running.calendar, onNote);
    this.repair = new ArcRepair(playbook, this.doings, this.journal, (beats, state) => {
      running.existence.include(beats);
      sharing?.fetching.expect(
        beats.flatMap(({ events }) => events.flatMap(({ cast }) => cast)),
        state,
      );
    });
  }

  /** The facts as the story has them. */
  get state(): State {
    return (this.sharing?.fetching ?? this.running).state;
  }

  threadOf(arc: Id | undefined): Thread | undefined {
    return this.threads.find(({ id }) => id === arc);
  }

  mayBegin({ id }: Flow): boolean {
    return !this.spent.has(id) && !this.threadOf(id);
  }

  end(ending: Id, thread: Thread, cause = ""): void {
    const label = lookup(this.playbook.endings, ending)?.label ?? ending;
    this.journal.note({
      type: "ending",
      text: cause ? `${cause} So: ${label}` : label,
      arc: thread.id,
      beat: thread.beat,
    });
    for (const each of this.threads) each.halt();
    this.ending = ending;
    this.threads = [];
    this.isStale = true;
  }

  block(thread: Thread, reason: string, awaitsLife = false): void {
    if (thread.blocked?.reason !== reason)
      this.journal.note({ type: awaitsLife ? "arc" : "stuck", text: reason, arc: thread.id, beat: thread.beat });
    thread.blocked = { reason, awaitsLife };
  }
}
