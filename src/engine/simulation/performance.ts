/**
 * Acts out one task by running its staging.
 *
 * A story event's length is fixed by logic, so the staging fits itself to it: a rehearsal finds how long the tree would
 * take, and the performance runs on a clock of its own that is as much faster as it has to be.
 */
import { halt, type Host, nextWake, type Run, type Status, tick } from "../behavior/tree";
import { leavesOf } from "../logic/derive";
import { holds, outcomeOf } from "../logic/evaluate";
import { type Formula, type Literal, valueOf } from "../logic/formula";
import type { World } from "../logic/world";
import { act, type Cue } from "./acting";
import { Blocking } from "./blocking";
import { atRest } from "./bodies";
import type { Queues } from "./queues";
import { type Leaf, type Staging, stagingOf } from "./staging";
import { itemsIn, type Task } from "./task";

/** A tree that needs longer than this many times its event's length is taken to be endless, and is cut off instead. */
const GREATEST_HASTE = 6;
const MOST_REHEARSED_STEPS = 10_000;

export class Performance implements Host<Leaf, Formula> {
  /** On the performance's own clock, which starts at 0. */
  now = 0;
  /** How each named node stood when it was last ticked. */
  readonly nodes = new Map<string, Status>();
  /** What each step has set so far, and once it is over, the whole outcome. The picture shows these ahead of the facts. */
  readonly changes: Literal[][] = [];
  private readonly run: Run = {};
  private status: Status = "running";
  private readonly cue: Cue;
  private readonly people: number[];

  constructor(
    world: World,
    task: Task,
    blocking: Blocking,
    private readonly tree: Staging,
    public level: number,
    { tempo = 1, queues }: { tempo?: number; queues?: Queues } = {},
  ) {
    const { cast } = task.event;
    this.cue = { world, task, blocking, env: [...cast], state: task.before.copy(), time: task.start, tempo, queues };
    this.people = cast
      .flatMap((entity) => blocking.performers(entity, task.before))
      .filter((entity) => world.entities[entity].character);
  }

  static rehearsed(world: World, task: Task, blocking: Blocking, level: number): Performance {
    const length = task.end - task.start;
    const tree = stagingOf(world, task);
    const rehearsalRoom = new Blocking(world, [...blocking.bodies], blocking.navigator);
    const rehearsal = new Performance(world, { ...task, end: Infinity }, rehearsalRoom, tree, level);
    rehearsal.advanceTo(task.start + Math.max(length, 1000) * GREATEST_HASTE, MOST_REHEARSED_STEPS);
    const tempo = rehearsal.status === "running" || rehearsal.now <= length ? 1 : length / rehearsal.now;
    return new Performance(world, task, blocking, tree, level, { tempo }).attending();
  }

  /** Leaves things looking as the whole tree would, whether or not anybody saw it acted. */
  static leaveLooks(world: World, task: Task, { bodies, stagedLooks }: Blocking): void {
    const { routine } = task.event.operator;
    if (!routine || !leavesOf(routine).some(({ type }) => type === "appear")) return;
    const wings = new Blocking(world, [...bodies], undefined, stagedLooks);
    new Performance(world, task, wings, routine, 0).advanceTo(Infinity, MOST_REHEARSED_STEPS);
  }

  /** Until a step turns them to something else, each attends to the first of the others, unless being crept up on. */
  attending(): this {
    const {
      world,
      task,
      blocking: { bodies },
    } = this.cue;
    const objects = task.event.cast.filter((entity) => world.entities[entity].object);
    const { routine } = task.event.operator;
    const unaware = (routine ? leavesOf(routine) : []).flatMap((leaf) =>
      leaf.type === "go-to" && leaf.gait === "sneak" ? valueOf(leaf.to, this.cue.env) : [],
    );
    for (const who of this.people.filter((each) => !unaware.includes(each))) {
      const focus = objects.find((other) => other !== who && bodies[other].holder !== who);
      bodies[who] = { ...bodies[who], focus };
    }
    return this;
  }

  watch(name: string, status: Status): void {
    this.nodes.set(name, status);
  }

  private worldTime(own: number): number {
    return this.cue.task.start + own * this.cue.tempo;
  }

  /** Acts everything due by `time`, and returns when there will be more, or Infinity. */
  advanceTo(time: number, mostTicks = Infinity): number {
    let wake = this.run.since === undefined ? 0 : nextWake(this.run);
    for (
      let ticks = 0;
      this.status === "running" && wake < Infinity && this.worldTime(wake) <= time && ticks < mostTicks;
      ticks++
    ) {
      this.now = wake;
      this.status = tick(this.tree, this.run, this);
      wake = nextWake(this.run);
      if (this.status === "success") this.changes.push(this.cue.task.outcome);
    }
    return this.status === "running" && wake < Infinity ? this.worldTime(wake) : Infinity;
  }

  stop(time: number): void {
    const {
      task,
      tempo,
      blocking: { bodies },
      queues,
    } = this.cue;
    this.advanceTo(time);
    this.now = tempo > 0 ? (time - task.start) / tempo : this.now;
    halt(this.tree, this.run, this);
    this.status = "failure";
    for (const who of this.people) {
      bodies[who] = { ...bodies[who], focus: undefined, prop: undefined };
      queues?.leave(who);
    }
  }

  holds(test: Formula): boolean {
    return holds(test, this.cue.env, this.cue.state);
  }

  private performersOf(leaf: Leaf): number[] {
    const { blocking, env, state } = this.cue;
    if (leaf.type === "set") return [];
    if (leaf.type === "meet") return leaf.all;
    return leaf.type === "travel" ? [leaf.journey.who] : blocking.performers(valueOf(leaf.who, env), state);
  }

  start(leaf: Leaf): number | "failure" {
    const { cue } = this;
    const { world, blocking, env, state, queues } = cue;
    cue.time = this.worldTime(this.now);
    if (leaf.type === "set") {
      const outcome = outcomeOf(leaf.effects, env, state);
      state.apply(outcome);
      if (outcome.length > 0 && !queues) {
        this.changes.push(outcome);
        blocking.settle(itemsIn(world, outcome), state, cue.time);
      }
    }
    if (leaf.type === "appear") {
      const { stagedLooks } = blocking;
      for (const who of this.performersOf(leaf)) stagedLooks.set(who, { ...stagedLooks.get(who), ...leaf.appearance });
    }
    if (leaf.level > this.level) return "ms" in leaf ? leaf.ms : 0;
    const answers = this.performersOf(leaf).map((who, i) => act(cue, leaf, who, i === 0));
    const lengths = answers.filter((answer) => answer !== "failure");
    return lengths.length === 0 && leaf.type === "queue" ? "failure" : lengths.reduce((a, b) => Math.max(a, b), 0);
  }

  halt(leaf: Leaf): void {
    const { bodies } = this.cue.blocking;
    for (const who of this.performersOf(leaf)) bodies[who] = atRest(bodies[who], this.worldTime(this.now));
  }
}
