/** A story as it is played: its beats as a behaviour tree, whose leaves are tasks. */
import { halt, type Host, type Run, type Status, tick, type Tree } from "../behavior/tree";
import { captionOf, isMute, talkIn } from "../dialogue/said";
import { holds, outcomeOf } from "../logic/evaluate";
import type { Formula, Literal } from "../logic/formula";
import type { Occurrence, Script, ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Span } from "./bodies";
import { Claims } from "./claims";
import { planTask } from "./task";
import type { Ending, Running, Tasks } from "./tasks";

/** What a story needs of the simulation. */
export interface Theatre {
  readonly world: World;
  readonly state: State;
  readonly time: number;
  readonly tasks: Tasks;
  /** The story has just claimed someone for an event. */
  yieldToStory(): void;
  /** The story has set these facts, and has begun whatever comes next. */
  followStory(outcome: Literal[]): void;
}

export interface Finished extends Span {
  /** What it was told as. Absent where it was passed over, or only set facts. */
  caption?: string;
}

/** What the simulation needs of whatever tells the story: one script, or a director with many arcs. */
export interface Narrator {
  readonly status: Status;
  readonly claims: Pick<Claims, "has" | "awaits">;
  /** Of the events being told, with when each began and ended, and how many of them were acted out in any part. */
  readonly finished: ReadonlyMap<Occurrence, Finished>;
  readonly staged: number;
  /** The first beat of the simulation's script that may still be played. */
  readonly beat: number;
  /** The events of the present beat and of the next. */
  coming(): Occurrence[];
  /** Whether an event that is under way is one of its own. */
  tells(event: Occurrence): boolean;
  /** `outcome` is what it has just set. */
  direct(outcome: Literal[]): void;
}

/** An event that was under way in a saved game. */
export interface UnderWay extends Span {
  /** What was otherwise when it began, and so settled what is said in it. */
  earlier?: Literal[];
}

/** Has a say in each event, where the story is interactive. */
export interface Prompter {
  /** It is left out, or waits for `perform` or `excuse`, or has been under way for a while. By default it just begins. */
  cue(event: Occurrence): "skip" | "wait" | UnderWay | undefined;
  /** `before` is the state in which it began. */
  ended(event: Occurrence, before: State): void;
}

/** An event, or changes that are only supposed. */
type Leaf = Occurrence | Literal[];

function treeOf(beats: ScriptBeat[]): Tree<Leaf, Formula> {
  const children = beats.map(({ supposed, events, until }): Tree<Leaf, Formula> => ({
    type: "sequence",
    children: [
      ...(supposed ? [{ type: "leaf" as const, leaf: supposed }] : []),
      { type: "parallel", until: "all", children: events.map((leaf) => ({ type: "leaf", leaf })) },
      ...(until ? [{ type: "condition" as const, test: until }] : []),
    ],
  }));
  return { type: "sequence", children };
}

export class Telling implements Narrator {
  /** It fails at an event whose needs do not hold, or that the stage fails. */
  status: Status = "running";
  readonly finished = new Map<Occurrence, Finished>();
  staged = 0;
  readonly claims: Claims;
  /** The events that wait to be performed or excused. */
  readonly waiting = new Set<Occurrence>();
  private readonly failed = new Set<Occurrence>();
  private beats: ScriptBeat[];
  private tree: Tree<Leaf, Formula>;
  private readonly run: Run = {};

  constructor(
    { beats }: Script,
    private readonly theatre: Theatre,
    private readonly prompter?: Prompter,
  ) {
    this.beats = beats;
    this.claims = new Claims(beats);
    this.tree = treeOf(beats);
  }

  get beat(): number {
    return this.status === "running" ? (this.run.count ?? 0) : this.beats.length;
  }

  coming(): Occurrence[] {
    return this.beats.slice(this.beat, this.beat + 2).flatMap(({ events }) => events);
  }

  tells(event: Occurrence): boolean {
    return this.beats.at(this.beat)?.events.includes(event) ?? false;
  }

  /** The present beat without its finished events, and all after it. */
  rest(): ScriptBeat[] {
    return this.beats
      .slice(this.run.count ?? 0)
      .map((beat, i) => (i > 0 ? beat : { ...beat, events: beat.events.filter((event) => !this.finished.has(event)) }));
  }

  /** Puts other beats after the present one, which goes on undisturbed. */
  revise(later: ScriptBeat[]): void {
    const kept = this.beats.slice(0, this.beat + 1);
    this.claims.revise(this.beats.slice(kept.length), later);
    this.beats = [...kept, ...later];
    this.tree = treeOf(this.beats);
  }

  private host(set: Literal[]): Host<Leaf, Formula> {
    const { time, state, tasks } = this.theatre;
    const statusOf = (event: Occurrence): Status =>
      this.finished.has(event) ? "success" : this.failed.has(event) ? "failure" : "running";
    return {
      now: time,
      holds: (test) => holds(test, [], state),
      start: (leaf) => {
        if (!Array.isArray(leaf)) {
          if (leaf.isSilent ?? this.isMute(leaf)) set.push(...this.settle(leaf));
          else this.cue(leaf);
          return statusOf(leaf);
        }
        tasks.apply(leaf);
        set.push(...leaf);
        return "success";
      },
      poll: (leaf) => (Array.isArray(leaf) ? "success" : statusOf(leaf)),
      halt: (leaf) => {
        const task = Array.isArray(leaf) ? undefined : tasks.running.get(leaf);
        if (task) tasks.withdraw(task);
      },
    };
  }

  direct(outcome: Literal[]): void {
    const set = [...outcome];
    if (this.status === "running") this.status = tick(this.tree, this.run, this.host(set));
    this.theatre.followStory(set);
  }

  /** Halts whatever is under way, with none of its effects. */
  stop(): void {
    if (this.status === "running") halt(this.tree, this.run, this.host([]));
    this.status = "failure";
  }

  private isMute(event: Occurrence): boolean {
    const { world, state } = this.theatre;
    return isMute(world, event, state) && typeof this.prompter?.cue(event) !== "object";
  }

  /** A silent event is over as soon as it begins. Answers with what it has set. */
  private settle(event: Occurrence): Literal[] {
    const { world, state, tasks } = this.theatre;
    const { operator, cast } = event;
    if (!operator.needs.every((need) => holds(need, [...cast], state))) {
      this.failed.add(event);
      return [];
    }
    const outcome = outcomeOf(operator.effects, [...cast], state);
    if (event.writing) this.prompter?.ended(event, state);
    state.apply(outcomeOf(talkIn(world, event, state).counts, [], state));
    tasks.apply(outcome);
    this.pass(event);
    return outcome;
  }

  private cue(event: Occurrence): void {
    const cue = this.prompter?.cue(event);
    if (cue === "wait") this.waiting.add(event);
    else if (cue === "skip") this.pass(event);
    else this.begin(event, cue);
  }

  private pass(event: Occurrence): void {
    this.waiting.delete(event);
    this.claims.giveBack(event);
    this.finished.set(event, { start: this.theatre.time, end: this.theatre.time });
  }

  perform(event: Occurrence): void {
    this.waiting.delete(event);
    this.begin(event);
    this.direct([]);
  }

  /** Counts a waiting event as done. */
  excuse(event: Occurrence): void {
    this.pass(event);
    this.conclude(event, this.theatre.state, []);
  }

  private begin(event: Occurrence, span?: UnderWay): void {
    const { world, state, tasks, time } = this.theatre;
    const { operator, cast } = event;
    if (cast.some((entity) => entity < 0) || !(span ?? operator.needs.every((need) => holds(need, [...cast], state))))
      return void this.failed.add(event);
    const plan = planTask(
      world,
      event,
      span?.earlier?.length ? state.copy().apply(span.earlier) : state,
      span?.start ?? time,
    );
    plan.end = span?.end ?? plan.end;
    this.claims.take(event, tasks.performersOf(plan));
    this.theatre.yieldToStory();
    const task: Running = tasks.begin(plan, (ending, outcome) => this.end(task, ending, outcome), span !== undefined);
  }

  private end({ event, before, start, wasStaged }: Running, ending: Ending, outcome: Literal[]): void {
    this.claims.giveBack(event);
    if (ending === "withdrawn") return;
    if (ending === "failure") {
      this.failed.add(event);
      return this.direct(outcome);
    }
    this.finished.set(event, { start, end: this.theatre.time, caption: captionOf(this.theatre.world, event, before) });
    this.staged += Number(wasStaged);
    this.conclude(event, before, outcome);
  }

  private conclude(event: Occurrence, before: State, outcome: Literal[]): void {
    const { tasks } = this.theatre;
    this.prompter?.ended(event, before);
    const isEnded = (other: Occurrence): boolean =>
      event.card !== undefined && !event.folded && other.endsWith === event.card && this.tells(other);
    for (const other of [...this.waiting].filter(isEnded)) this.pass(other);
    for (const other of [...tasks.running.values()].filter((task) => isEnded(task.event))) tasks.succeed(other);
    this.direct(outcome);
  }
}
