/**
 * Acts out one task by running its tree, and then its journeys.
 *
 * The task's length is fixed by logic, so the staging fits itself to it: a rehearsal finds how long the tree would
 * take, and the performance runs on a clock of its own that is as much faster as it has to be.
 */
import { halt, type Host, nextWake, type Run, type Status, tick, type Tree } from "../behavior/tree";
import { leavesOf } from "../logic/derive";
import { holds, outcomeOf } from "../logic/evaluate";
import { type Formula, valueOf } from "../logic/formula";
import { STAGED_LEVEL } from "../logic/routine";
import type { State } from "../logic/state";
import type { Step, World } from "../logic/world";
import type { Point } from "../model/project";
import { headingTo, pathLength } from "../space/geometry";
import { Blocking } from "./blocking";
import { atRest, type Body } from "./bodies";
import { type Journey, type Task, WALKING_SPEED } from "./task";

type Leaf = (Step | { type: "travel"; journey: Journey }) & { level: number };

/** A tree that needs longer than this many times its event's length is taken to be endless, and is cut off instead. */
const GREATEST_HASTE = 6;
const MOST_REHEARSED_STEPS = 10_000;

/** With no tree, the first character goes up to the next participant and addresses or handles it. */
function defaultStaging({ entities }: World, { event: { operator, cast }, journeys }: Task): Tree<Leaf, Formula>[] {
  const who = cast.find((_, role) => operator.roles[role].acts) ?? cast.find((entity) => entities[entity].character);
  if (who === undefined || journeys.some((journey) => journey.who === who)) return [];
  const to = cast.find((entity) => entity !== who && entities[entity].object);
  const gesture = to === undefined || entities[to].character ? "talk" : "reach";
  const steps: Step[] = [{ type: "gesture", who, gesture, ms: Math.min(operator.ms, 1500) }];
  if (to !== undefined) steps.unshift({ type: "go-to", who, to });
  return steps.map((step) => ({ type: "leaf", leaf: { ...step, level: STAGED_LEVEL } }));
}

export class Performance implements Host<Leaf, Formula> {
  /** On the performance's own clock, which starts at 0. */
  now = 0;
  /** The steps acted so far. */
  steps = 0;
  /** How each named node stood when it was last ticked. */
  readonly nodes = new Map<string, Status>();
  private readonly tree: Tree<Leaf, Formula>;
  private readonly run: Run = {};
  private status: Status = "running";
  /** What the tree has set so far. The world's own state changes only when the event ends. */
  private readonly state: State;
  private readonly env: number[];

  private constructor(
    world: World,
    private readonly task: Task,
    private readonly blocking: Blocking,
    public level: number,
    private readonly tempo: number,
  ) {
    const { routine } = task.event.operator;
    const journeys = task.journeys.map((journey): Tree<Leaf, Formula> => ({
      type: "leaf",
      leaf: { type: "travel", journey, level: STAGED_LEVEL },
    }));
    const acting = routine ? [routine] : defaultStaging(world, task);
    this.tree = { type: "sequence", children: [...acting, { type: "parallel", until: "all", children: journeys }] };
    this.state = task.before.copy();
    this.env = [...task.event.cast];
  }

  static rehearsed(world: World, task: Task, blocking: Blocking, level: number): Performance {
    const length = task.end - task.start;
    const rehearsal = new Performance(
      world,
      task,
      new Blocking(world, [...blocking.bodies], blocking.navigator),
      level,
      1,
    );
    rehearsal.advanceTo(task.start + Math.max(length, 1000) * GREATEST_HASTE, MOST_REHEARSED_STEPS);
    const tempo = rehearsal.status === "running" || rehearsal.now <= length ? 1 : length / rehearsal.now;
    return new Performance(world, task, blocking, level, tempo);
  }

  /** Leaves things looking as the whole tree would, whether or not anybody saw it acted. */
  static leaveLooks(world: World, task: Task, blocking: Blocking): void {
    const { routine } = task.event.operator;
    if (!routine || !leavesOf(routine).some(({ type }) => type === "appear")) return;
    new Performance(world, task, blocking, 0, 1).advanceTo(Infinity, MOST_REHEARSED_STEPS);
  }

  watch(name: string, status: Status): void {
    this.nodes.set(name, status);
  }

  private worldTime(own: number): number {
    return this.task.start + own * this.tempo;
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
    }
    return this.status === "running" && wake < Infinity ? this.worldTime(wake) : Infinity;
  }

  stop(time: number): void {
    this.advanceTo(time);
    this.now = this.tempo > 0 ? (time - this.task.start) / this.tempo : this.now;
    halt(this.tree, this.run, this);
    this.status = "failure";
  }

  holds(test: Formula): boolean {
    return holds(test, this.env, this.state);
  }

  private performersOf(leaf: Leaf): number[] {
    if (leaf.type === "set") return [];
    return leaf.type === "travel"
      ? [leaf.journey.who]
      : this.blocking.performers(valueOf(leaf.who, this.env), this.state);
  }

  start(leaf: Leaf): number {
    if (leaf.type === "set") this.state.apply(outcomeOf(leaf.effects, this.env, this.state));
    if (leaf.type === "appear") {
      const { stagedLooks } = this.blocking;
      for (const who of this.performersOf(leaf)) stagedLooks.set(who, { ...stagedLooks.get(who), ...leaf.appearance });
    }
    if (leaf.level > this.level) return "ms" in leaf ? leaf.ms : 0;
    this.steps++;
    return this.performersOf(leaf).reduce((longest, who, i) => Math.max(longest, this.act(leaf, who, i === 0)), 0);
  }

  halt(leaf: Leaf): void {
    const { bodies } = this.blocking;
    for (const who of this.performersOf(leaf)) bodies[who] = atRest(bodies[who], this.worldTime(this.now));
  }

  /** Returns how long the step takes. Of a group, only the first speaks. */
  private act(leaf: Leaf, who: number, isFirst: boolean): number {
    const { blocking } = this;
    const body = blocking.bodies[who];
    const span = (ms: number): { start: number; end: number } => ({
      start: this.worldTime(this.now),
      end: this.worldTime(this.now + ms),
    });
    const become = (changes: Partial<Body>, ms: number): number => {
      blocking.bodies[who] = { ...body, ...changes };
      return ms;
    };
    const walk = (path: Point[], ending?: Partial<Body>): number => {
      const ms = Math.ceil((pathLength(path) / WALKING_SPEED) * 1000);
      const position = path[path.length - 1];
      const heading = headingTo(path.at(-2) ?? position, position);
      return become({ position, heading, seat: undefined, ...ending, walk: { path, ...span(ms) } }, ms);
    };
    switch (leaf.type) {
      case "set":
      case "appear":
        return 0;
      case "travel":
        return walk(blocking.travel(leaf.journey));
      case "gesture":
        return become({ gesture: { name: leaf.gesture, ...span(leaf.ms) } }, leaf.ms);
      case "say":
        return become(isFirst ? { speech: { text: leaf.text, ...span(leaf.ms) } } : {}, leaf.ms);
      default: {
        const to = valueOf(leaf.to, this.env);
        const target = blocking.positionOf(to, this.task.before);
        if (!target || !body.position) return "ms" in leaf ? leaf.ms : 0;
        if (leaf.type === "look-at") return become({ gaze: { at: target, ...span(leaf.ms) } }, leaf.ms);
        if (leaf.type === "face") return become({ heading: headingTo(body.position, target) }, 0);
        const spot = blocking.spotAt(who, to, leaf.type === "sit");
        if (spot?.position) return walk(blocking.walk(who, body.position, spot.position), spot);
        // Without a seat to take, they sit on the floor beside it.
        const path = blocking.approach(who, target);
        const ending = {
          heading: headingTo(path?.at(-1) ?? body.position, target),
          ...(leaf.type === "sit" && { seat: 0 }),
        };
        return path ? walk(path, ending) : become(ending, 0);
      }
    }
  }
}
