/** The story's controller in a game. Whenever anything has happened, it ticks the interactive behaviour tree until that is at rest. */
import { type Host, type Run, type Status, tick } from "../behavior/tree";
import type { Sharing } from "../controllers/story/sharing";
import { Storyteller, type Stretch } from "../controllers/story/storyteller";
import type { Telling } from "../controllers/story/telling";
import { labelOf } from "../dialogue/said";
import type { Playbook } from "../interaction/playbook";
import { type Part, type StoryNode, storyTreeOf } from "../interaction/story-tree";
import { approximateIn } from "../logic/approximate";
import { holds } from "../logic/evaluate";
import { atomKey, type Literal, type Predicate, TRUE } from "../logic/formula";
import type { Way } from "../story/flow";
import { turnsAt } from "../story/reads";
import { cached } from "../structures/cached";
import type { Activity, Ending } from "../world/activity";
import type { Agenda } from "../world/calendar";
import type { Cause } from "../world/control";
import type { RunningWorld } from "../world/running-world";
import { arbitrate } from "./arbitrate";
import { Blackboard, type Input } from "./blackboard";
import type { Entry } from "./journal";
import { beginArc, noteBrokenRules, takeInput } from "./monitors";
import { enter, narrate } from "./narration";
import { Planning } from "./planning";
import { Resolution } from "./resolution";
import type { Thread } from "./thread";
import { wholeScriptOf } from "./whole-script";

/** Drives rise and walkers walk without any event, so a story that waits on them looks again this often. */
const WATCHING_MS = 1000;

/** What the director needs of the player. */
export interface Petitioner {
  /** A deed of theirs is being judged, or is being done as it was judged, so the story stands still. */
  readonly holdsStory: boolean;
  /** Goes on judging the deed that they have come to. It fails where there is none. */
  judge(): Status;
  /** What was being judged has been overtaken. */
  reconsider(): void;
}

const treeOf = cached(storyTreeOf);

export class Director extends Storyteller implements Host<Part, Part> {
  readonly board: Blackboard;
  readonly planning: Planning;
  readonly resolution: Resolution;
  player?: Petitioner;
  /** It comes with the background, as the routines that it holds back do. */
  permits?: (changes: Literal[]) => boolean;
  /** Told how each node of the tree stands, whenever it is ticked. */
  watch?: (name: string, status: Status) => void;
  readonly tree: StoryNode;
  private readonly run: Run = {};
  private readonly alarm: Agenda;
  /** The approximate facts that each trigger reads, and that each arc's ways do. */
  private readonly watched: Map<string, { trigger: Set<Predicate>; ways: Set<Predicate> }>;
  private isTicking = false;

  constructor(playbook: Playbook, running: RunningWorld, sharing?: Sharing, onNote?: (entry: Entry) => unknown) {
    super(running, sharing);
    this.board = new Blackboard(playbook, running, sharing, onNote);
    this.planning = new Planning(running, () => this.tickTree());
    this.resolution = new Resolution(this.board, this.planning);
    this.alarm = running.agenda("story", () => this.tickTree());
    this.tree = treeOf(playbook);
    this.watched = new Map(
      Array.from(playbook.flows, ([id, flow]) => [
        id,
        { trigger: approximateIn([flow.trigger]), ways: approximateIn(turnsAt(flow)) },
      ]),
    );
  }

  get now(): number {
    return this.running.time;
  }

  get tellings(): Telling[] {
    return this.board.threads.flatMap(({ telling }) => telling ?? []);
  }

  get status(): Status {
    return this.board.ending === undefined ? "running" : "success";
  }

  /** An arc without a trigger may be needed as a repair for as long as any other may be played. */
  get ahead(): Stretch[] {
    const { board } = this;
    const { triggered } = board.playbook;
    const over = triggered.filter(({ id, arc }) => board.spent.has(id) && !arc.repeats && !board.threadOf(id));
    if (over.length === triggered.length && board.threads.length === 0) return [];
    return [...wholeScriptOf(board.playbook).stretches].flatMap(([flow, own]) => (over.includes(flow) ? [] : [own]));
  }

  get hasConflicts(): boolean {
    return this.board.threads.some(({ conflict }) => conflict);
  }

  private get standsStill(): boolean {
    return this.hasConflicts || (this.player?.holdsStory ?? false);
  }

  awaits(entity: number): boolean {
    return this.board.threads.some(({ participants }) => participants.has(entity));
  }

  holdsBack(): boolean {
    return this.standsStill;
  }

  override changed(changes: Literal[], by: Cause): void {
    const { board } = this;
    super.changed(changes, by);
    if (by === "story") for (const literal of changes) board.doings.delete(atomKey(literal));
    if (by === "routine") {
      if (this.watching().some((facts) => changes.some(({ predicate }) => facts?.has(predicate) ?? true)))
        this.alarm.by(this.now);
      return;
    }
    for (const { blocked } of board.threads) if (blocked) blocked.mayRetry = true;
    if (by !== "goals") this.reconsider();
    if (by === "time" || by === "goals") this.alarm.by(this.now);
  }

  override ended(activity: Activity, ending: Ending): void {
    if (activity.plan && ending === "failure") this.reconsider();
    super.ended(activity, ending);
  }

  /** Whatever was being planned is begun again. */
  reconsider(): void {
    this.resolution.job = undefined;
    this.player?.reconsider();
  }

  /** For each thing that the story is waiting on life for: the facts that it reads, or undefined where it may be any. */
  private watching(): (Set<Predicate> | undefined)[] {
    const { threads, spent, playbook } = this.board;
    return [
      ...playbook.triggered.flatMap(({ id, arc }) =>
        spent.has(id) && !arc.repeats ? [] : [this.watched.get(id)?.trigger],
      ),
      ...threads.flatMap(({ id, ways, blocked }) =>
        blocked?.awaitsLife ? [undefined] : ways.length > 0 ? [this.watched.get(id)?.ways] : [],
      ),
    ].filter((facts) => facts?.size !== 0);
  }

  /** Facts have been changed from outside the story. */
  follow(input: Input): void {
    this.board.inputs.push(input);
    this.proceed();
  }

  choose(thread: Thread, way: Way): void {
    const { board } = this;
    const text = `The player chooses “${labelOf(board.playbook.world, way, board.state)}”.`;
    board.journal.note({ type: "player", text, arc: thread.id, beat: thread.beat });
    this.reconsider();
    this.tickTree(() => enter(board, thread, way));
  }

  override begin(): void {
    this.planning.isUnhurried = true;
    this.proceed();
    this.planning.isUnhurried = false;
  }

  proceed(): void {
    this.tickTree(() => undefined);
  }

  /** The others are told that the story has moved if it does now, or if `first` is given, which is done before the tree is ticked. */
  tickTree(first?: () => void): void {
    const { board, alarm, running, now } = this;
    board.isStale = true;
    if (this.isTicking) return first?.();
    this.isTicking = true;
    first?.();
    let ticks = 0;
    for (; board.isStale && board.ending === undefined; ticks++) {
      board.isStale = false;
      tick(this.tree, this.run, this);
    }
    this.isTicking = false;
    for (const { deadline = 0 } of board.threads) if (deadline > now) alarm.by(deadline);
    if (this.watching().length > 0) alarm.by(now - (now % WATCHING_MS) + WATCHING_MS);
    if (!this.standsStill) running.executor.release();
    if (!first && ticks <= 1) return;
    this.fetching?.keepOnly(() => board.threads.flatMap(({ cast }) => cast));
    this.moved();
  }

  holds({ sort, arc, formula = TRUE }: Part): boolean {
    const { board, running } = this;
    if (sort === "active") return board.threadOf(arc) !== undefined;
    return holds(formula, [], running.state);
  }

  start({ sort, arc, interaction, value }: Part): Status {
    const { board, resolution } = this;
    const flow = board.playbook.flows.get(arc ?? "");
    if (board.ending !== undefined) return "failure";
    if (sort === "input") return takeInput(board, interaction) ? "success" : "failure";
    if (sort === "judge") return this.player?.judge() ?? "failure";
    if (sort === "respond") return resolution.respond(arc, Number(value)) ? "success" : "failure";
    if (sort === "replan") return board.inputs.length > 0 ? "failure" : resolution.replan();
    const mayAct = !this.standsStill && board.inputs.length === 0;
    if (sort === "narrate") {
      const thread = board.threadOf(arc);
      if (thread && mayAct && !board.isStale && narrate(board, thread)) board.isStale = true;
      return board.threadOf(arc) ? "running" : "success";
    }
    if (!mayAct) return "failure";
    if (sort === "begin" && flow) beginArc(board, flow);
    if (sort === "rearm" && flow?.arc.repeats && !holds(flow.trigger, [], this.running.state))
      board.spent.delete(flow.id);
    if (sort === "rules") noteBrokenRules(board);
    if (sort === "arbitrate") board.reacting?.notice(board);
    if (sort === "arbitrate") arbitrate(board.threads, board.playbook.world.player, board.journal);
    return "success";
  }

  poll(part: Part): Status {
    // A conflict that has come up since may be one that the author has a response to.
    const isStale = part.sort === "replan" && !this.resolution.job;
    if (isStale) this.board.isStale = true;
    return isStale ? "failure" : this.start(part);
  }

  /** Its parts run for as long as the story does, and none is ever halted. */
  halt(): void {}
}
