/** A story as it is played: its beats as a behaviour tree, whose leaves are tasks. */
import { type Host, type Run, type Status, tick, type Tree } from "../behavior/tree";
import { holds } from "../logic/evaluate";
import type { Formula, Literal } from "../logic/formula";
import type { Occurrence, Script } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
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

function treeOf({ beats }: Script): Tree<Occurrence, Formula> {
  const children = beats.flatMap(({ events, until }): Tree<Occurrence, Formula>[] => [
    { type: "parallel", until: "all", children: events.map((leaf) => ({ type: "leaf", leaf })) },
    ...(until ? [{ type: "condition" as const, test: until }] : []),
  ]);
  return { type: "sequence", children };
}

export class Telling {
  /** It fails at an event whose needs do not hold, or that the stage fails. */
  status: Status = "running";
  /** With when each began and ended. */
  readonly finished = new Map<Occurrence, { start: number; end: number }>();
  /** How many of those were acted out in any part. */
  staged = 0;
  readonly claims: Claims;
  private readonly failed = new Set<Occurrence>();
  private readonly tree: Tree<Occurrence, Formula>;
  private readonly run: Run = {};

  constructor(
    private readonly script: Script,
    private readonly theatre: Theatre,
  ) {
    this.claims = new Claims(script);
    this.tree = treeOf(script);
  }

  /** The first beat that is still to be played. */
  get beat(): number {
    const { beats } = this.script;
    if (this.status !== "running") return beats.length;
    return Math.max(
      0,
      beats.findIndex(({ events }) => events.some((event) => !this.finished.has(event))),
    );
  }

  /** Whether an event that is under way is one of its own. */
  tells(event: Occurrence): boolean {
    return this.script.beats.some(({ events }) => events.includes(event));
  }

  /** `outcome` is what it has just set. */
  direct(outcome: Literal[]): void {
    const { time, state, tasks } = this.theatre;
    const director: Host<Occurrence, Formula> = {
      now: time,
      holds: (test) => holds(test, [], state),
      start: (event) => this.begin(event),
      poll: (event) => (this.finished.has(event) ? "success" : this.failed.has(event) ? "failure" : "running"),
      halt: (event) => {
        const task = tasks.running.get(event);
        if (task) tasks.withdraw(task);
      },
    };
    if (this.status === "running") this.status = tick(this.tree, this.run, director);
    this.theatre.followStory(outcome);
  }

  private begin(event: Occurrence): Status {
    const { world, state, tasks, time } = this.theatre;
    const { operator, cast } = event;
    if (cast.some((entity) => entity < 0) || !operator.needs.every((need) => holds(need, [...cast], state)))
      return "failure";
    const plan = planTask(world, event, state, time);
    this.claims.take(event, tasks.performersOf(plan));
    this.theatre.yieldToStory();
    const task: Running = tasks.begin(plan, (ending, outcome) => this.end(task, ending, outcome));
    return "running";
  }

  private end({ event, start, wasStaged }: Running, ending: Ending, outcome: Literal[]): void {
    const { tasks, time } = this.theatre;
    this.claims.giveBack(event);
    if (ending === "withdrawn") return;
    if (ending === "failure") this.failed.add(event);
    else {
      this.finished.set(event, { start, end: time });
      this.staged += Number(wasStaged);
      for (const other of [...tasks.running.values()])
        if (event.card !== undefined && !event.folded && other.event.endsWith === event.card) tasks.succeed(other);
    }
    this.direct(outcome);
  }
}
