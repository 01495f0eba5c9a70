/** Some beats as they are played: a behaviour tree, whose leaves are events. */
import { type Host, type Run, type Status, tick, type Tree } from "../../behavior/tree";
import { captionOf, isMute, talkIn } from "../../dialogue/said";
import { holds, outcomeOf } from "../../logic/evaluate";
import type { Formula, Literal } from "../../logic/formula";
import { eventsIn, type Occurrence, type ScriptBeat } from "../../logic/script";
import type { State } from "../../logic/state";
import type { Ending, Planned } from "../../world/activity";
import type { Span } from "../../world/body";
import { planEvent } from "../../world/event-plan";
import type { RunningWorld } from "../../world/running-world";
import type { Claims } from "./claims";
import type { Sharing } from "./sharing";

export interface Finished extends Span {
  /** What it was told as. Absent where it was passed over, or only set facts. */
  caption?: string;
}

/** Has a say in each event, where the story is interactive. */
export interface Prompter {
  /** It is left out, or waits for `perform` or `excuse`. By default it just begins. */
  cue(event: Occurrence): "skip" | "wait" | undefined;
  /** `before` is the state in which it began. */
  ended(event: Occurrence, before: State): void;
}

/** An event, changes that are only supposed, or the fetching of a beat's cast. */
export type Step = { event: Occurrence } | { supposed: Literal[] } | { gathers: ScriptBeat };
export type BeatsTree = Tree<Step, Formula>;

/** Each node is named by its way down from the root. */
function treeOf(beats: ScriptBeat[]): BeatsTree {
  const children = beats.map((beat, row): BeatsTree => {
    const { supposed, events, until } = beat;
    const leaf = (name: string | number, step: Step): BeatsTree => ({
      type: "leaf",
      name: `${row}.${name}`,
      leaf: step,
    });
    return {
      type: "sequence",
      name: `${row}`,
      children: [
        ...(supposed ? [leaf("supposed", { supposed })] : []),
        leaf("cast", { gathers: beat }),
        {
          type: "parallel",
          name: `${row}.events`,
          until: "all",
          children: events.map((event, i) => leaf(i, { event })),
        },
        ...(until ? [{ type: "condition" as const, name: `${row}.until`, test: until }] : []),
      ],
    };
  });
  return { type: "sequence", name: "", children };
}

export class Telling implements Host<Step, Formula> {
  /** It fails at an event whose needs do not hold, or that the performer fails. */
  status: Status = "running";
  tree: BeatsTree;
  /** How each node stood when it was last ticked. */
  readonly nodes = new Map<string, Status>();
  readonly finished = new Map<Occurrence, Finished>();
  readonly claims?: Claims;
  /** The events that wait to be performed or excused. */
  readonly waiting = new Set<Occurrence>();
  /** Goes up whenever one of its events begins, waits or ends. */
  version = 0;
  private readonly failed = new Set<Occurrence>();
  private readonly run: Run = {};

  constructor(
    private beats: ScriptBeat[],
    private readonly running: RunningWorld,
    private readonly sharing?: Sharing,
    private readonly prompter?: Prompter,
  ) {
    this.claims = sharing?.claimsFor(beats);
    this.tree = treeOf(beats);
  }

  get now(): number {
    return this.running.time;
  }

  /** The facts as the story has them. */
  get state(): State {
    return (this.sharing?.fetching ?? this.running).state;
  }

  get beat(): number {
    return this.status === "running" ? (this.run.count ?? 0) : this.beats.length;
  }

  /** The events of the present beat and of the next. */
  coming(): Occurrence[] {
    return eventsIn(this.beats.slice(this.beat, this.beat + 2));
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
    this.claims?.revise(this.beats.slice(kept.length), later);
    this.beats = [...kept, ...later];
    this.tree = treeOf(this.beats);
  }

  /** Begins whatever can begin now. */
  tick(): void {
    if (this.status === "running") this.status = tick(this.tree, this.run, this);
  }

  /** Halts whatever is under way, with none of its effects. */
  stop(): void {
    for (const event of this.beats.at(this.beat)?.events ?? []) this.halt({ event });
    this.status = "failure";
  }

  watch(name: string, status: Status): void {
    this.nodes.set(name, status);
  }

  holds(test: Formula): boolean {
    return holds(test, [], this.state);
  }

  private hasBegun(event: Occurrence): boolean {
    return this.running.executor.planned.has(event) || this.waiting.has(event) || this.failed.has(event);
  }

  start(step: Step): Status {
    if ("supposed" in step) this.running.apply(step.supposed, "story");
    if ("event" in step && !this.hasBegun(step.event) && !this.finished.has(step.event)) {
      const { event } = step;
      if (event.isSilent ?? this.isMute(event)) this.settle(event);
      else this.cue(event);
      this.version++;
    }
    return this.poll(step);
  }

  poll(step: Step): Status {
    if ("gathers" in step) return this.isGathered(step.gathers.events) ? "success" : "running";
    if ("supposed" in step || this.finished.has(step.event)) return "success";
    return this.failed.has(step.event) ? "failure" : "running";
  }

  halt(step: Step): void {
    const { executor } = this.running;
    const activity = "event" in step ? executor.planned.get(step.event) : undefined;
    if (activity) executor.withdraw(activity);
  }

  private isGathered(events: Occurrence[]): boolean {
    return events.some((event) => this.hasBegun(event)) || (this.sharing?.fetching.gather(events, this) ?? true);
  }

  private isMute(event: Occurrence): boolean {
    const { world, state } = this.running;
    if (!isMute(world, event, state)) return false;
    this.prompter?.cue(event);
    return true;
  }

  private isPossible({ operator, cast }: Occurrence): boolean {
    const { state } = this;
    return operator.needs.every((need) => holds(need, [...cast], state));
  }

  /** A silent event is over as soon as it begins. */
  private settle(event: Occurrence): void {
    const { running } = this;
    const { world, state } = running;
    if (!this.isPossible(event)) return void this.failed.add(event);
    const outcome = outcomeOf(event.operator.effects, [...event.cast], state);
    if (event.writing) this.prompter?.ended(event, state);
    state.apply(outcomeOf(talkIn(world, event, state).counts, [], state));
    running.apply(outcome, "story", event);
    this.pass(event);
  }

  private cue(event: Occurrence): void {
    const cue = this.prompter?.cue(event);
    if (cue === "wait") this.waiting.add(event);
    else if (cue === "skip") this.pass(event);
    else this.perform(event);
  }

  pass(event: Occurrence): void {
    this.waiting.delete(event);
    this.claims?.giveBack(event);
    this.finished.set(event, { start: this.now, end: this.now });
    this.version++;
  }

  perform(event: Occurrence): void {
    const { running } = this;
    this.waiting.delete(event);
    this.version++;
    if (event.cast.some((entity) => entity < 0) || !this.isPossible(event)) return void this.failed.add(event);
    const plan = planEvent(running.world, event, running.state, this.now);
    this.claims?.take(plan);
    running.executor.beginEvent("story", plan);
  }

  /** Counts a waiting event as done. */
  excuse(event: Occurrence): void {
    this.pass(event);
    this.conclude(event, this.running.state);
  }

  ended({ plan: { event, before, start } }: Planned, ending: Ending): void {
    this.claims?.giveBack(event);
    this.version++;
    if (ending === "failure") this.failed.add(event);
    if (ending !== "success") return;
    this.finished.set(event, { start, end: this.now, caption: captionOf(this.running.world, event, before) });
    this.conclude(event, before);
  }

  private conclude(event: Occurrence, before: State): void {
    const { executor } = this.running;
    this.prompter?.ended(event, before);
    const isEnded = (other: Occurrence): boolean =>
      event.card !== undefined && !event.folded && other.endsWith === event.card && this.tells(other);
    for (const other of [...this.waiting].filter(isEnded)) this.pass(other);
    for (const other of [...executor.planned.values()].filter(({ plan }) => isEnded(plan.event)))
      executor.end(other, "success");
  }
}
