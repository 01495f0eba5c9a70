/**
 * Landmarks: literals that every plan for a goal must make true at some point. Counting those still to come guides the
 * search where the relaxed plan is flat, and notices when an achievement has been undone or came too early.
 */
import type { Budget } from "../logic/grounding/budget";
import type { Task } from "../logic/grounding/task";
import { IntList, invert, type Lists } from "../structures/int-list";
import { goalOrders } from "./goal-orders";
import { type CouldBothHold, pairsIn } from "./refute";
import type { RelaxedGraph } from "./relaxed-graph";
import type { RelaxedPlanner } from "./relaxed-plan";
import { hasAtom, type Packed, Stepper } from "./stepper";

const isTrue = (literal: number, state: Packed): boolean => hasAtom(state, literal >> 1) === ((literal & 1) === 0);

const listAt = ({ starts, items }: Lists, i: number): Int32Array => items.subarray(starts[i], starts[i + 1]);

/** For each proposition, those that every way of first reaching it must reach, itself included. Zhu and Givan's labels. */
function labelsOf(graph: RelaxedGraph, start: Packed, stepper: Stepper): (number[] | undefined)[] {
  const { needs, effects, users } = graph;
  const labels = new Array<number[] | undefined>(graph.propositions).fill(undefined);
  const missing = graph.needCounts.slice();
  const stamps = new Int32Array(graph.propositions);
  const status = new Uint8Array(graph.propositions);
  const QUEUED = 1;
  const COUNTED = 2;
  const queue: number[] = [];
  const union: number[] = [];
  let stamp = 0;

  function relabel(proposition: number, label: number[]): void {
    labels[proposition] = label;
    if (!(status[proposition] & QUEUED)) queue.push(proposition);
    status[proposition] |= QUEUED;
  }
  function gather(action: number): void {
    stamp++;
    union.length = 0;
    for (let i = needs.starts[action]; i < needs.starts[action + 1]; i++) {
      for (const each of labels[needs.items[i]] ?? [])
        if (stamps[each] !== stamp) stamps[(union[union.length] = each)] = stamp;
    }
  }
  function fire(action: number): void {
    let isGathered = false;
    for (let i = effects.starts[action]; i < effects.starts[action + 1]; i++) {
      const effect = effects.items[i];
      const label = labels[effect];
      if (label && label.length <= 1) continue;
      if (!isGathered) gather(action);
      isGathered = true;
      const isKept = (each: number): boolean => each === effect || stamps[each] === stamp;
      if (!label) relabel(effect, [...union, effect]);
      else if (!label.every(isKept)) relabel(effect, label.filter(isKept));
    }
  }

  for (const literal of graph.neededLiterals) if (isTrue(literal, start)) relabel(literal, []);
  for (const { literal } of graph.comparisons) if (stepper.holds(literal, start)) relabel(literal, []);
  graph.unconditional.forEach(fire);
  for (const proposition of queue) {
    const isFirst = !(status[proposition] & COUNTED);
    status[proposition] = COUNTED;
    for (let i = users.starts[proposition]; i < users.starts[proposition + 1]; i++) {
      const action = users.items[i];
      if ((isFirst ? --missing[action] : missing[action]) === 0) fire(action);
    }
  }
  return labels;
}

interface Landmark {
  literal: number;
  isGoal: boolean;
  /** The landmarks that need it just before they are first reached. */
  neededBy: number[];
  /** Goals that would undo this one, so that reaching it does not count until they have been reached. */
  after: number[];
}

function findLandmarks(
  task: Task,
  graph: RelaxedGraph,
  goals: number[],
  start: Packed,
  couldBothHold?: CouldBothHold,
): Landmark[] {
  const labels = labelsOf(graph, start, new Stepper(task));
  const achievers = invert(graph.effects, graph.propositions);
  const isAtom = (literal: number): boolean => literal < task.atoms.length * 2;
  const landmarks: Landmark[] = [];
  const numbers = new Map<number, number>();
  function numberOf(literal: number): number {
    if (!numbers.has(literal))
      numbers.set(literal, landmarks.push({ literal, isGoal: goals.includes(literal), neededBy: [], after: [] }) - 1);
    return numbers.get(literal) ?? 0;
  }
  for (const goal of goals) [goal, ...(labels[goal] ?? [])].filter(isAtom).forEach(numberOf);

  for (const [number, { literal }] of landmarks.entries()) {
    if (isTrue(literal, start)) continue;
    let shared: number[] | undefined;
    for (const action of listAt(achievers, literal)) {
      const own = listAt(graph.needs, action);
      if (own.every((need) => labels[need]?.includes(literal) === false))
        shared = (shared ?? [...own]).filter((need) => own.includes(need));
      if (shared?.length === 0) break;
    }
    for (const need of (shared ?? []).filter(isAtom)) landmarks[numberOf(need)].neededBy.push(number);
  }
  for (const [first, second] of goalOrders(task, graph, achievers, goals.filter(isAtom), couldBothHold)) {
    if (!isTrue(first, start) || isTrue(second, start)) landmarks[numberOf(second)].after.push(numberOf(first));
  }
  return landmarks;
}

/** Keeps, for each state in the order that they are found, the landmarks reached on the way to it. */
export class LandmarkCounter {
  private readonly landmarks: Landmark[];
  private readonly width: number;
  private readonly reached = new IntList();

  constructor(
    private readonly relaxed: RelaxedPlanner,
    private readonly goals: number[],
    private readonly couldBothHold?: CouldBothHold,
  ) {
    const { task, graph } = relaxed;
    this.landmarks = findLandmarks(task, graph, goals, new Stepper(task).start(), couldBothHold);
    this.width = (this.landmarks.length + 31) >> 5;
  }

  /** A fresh counter, if knowing what cannot be true together shows that a goal came too early in the `stuck` state. */
  withMoreOrders(stuck: Packed, budget: Budget): LandmarkCounter | undefined {
    const { relaxed, goals, landmarks } = this;
    const couldBothHold = this.couldBothHold || goals.length < 2 ? undefined : pairsIn(relaxed, budget);
    const other = couldBothHold && new LandmarkCounter(relaxed, goals, couldBothHold);
    const holds = (landmark: number): boolean => isTrue(landmarks[landmark].literal, stuck);
    const isEarly = ({ after }: Landmark, i: number): boolean =>
      holds(i) && after.some((first) => !holds(first) && !landmarks[i].after.includes(first));
    return other?.landmarks.some(isEarly) ? other : undefined;
  }

  get bytes(): number {
    return this.reached.data.byteLength;
  }

  /** Call once for each state, in order. Returns how many landmarks are still to be reached, or reached again. */
  count(state: Packed, parent: number): number {
    const { landmarks, width, reached } = this;
    reached.reserve(width);
    const { data } = reached;
    const own = reached.length;
    reached.length += width;
    if (parent >= 0) data.copyWithin(own, parent * width, (parent + 1) * width);
    const isReached = (number: number): boolean => (data[own + (number >> 5)] & (1 << (number & 31))) !== 0;
    for (let passes = true; passes;) {
      passes = false;
      for (let i = 0; i < landmarks.length; i++) {
        if (isReached(i) || !isTrue(landmarks[i].literal, state) || !landmarks[i].after.every(isReached)) continue;
        data[own + (i >> 5)] |= 1 << (i & 31);
        passes = parent < 0;
      }
    }
    let count = 0;
    for (let i = 0; i < landmarks.length; i++) {
      const { literal, isGoal, neededBy } = landmarks[i];
      if (!isReached(i) || (!isTrue(literal, state) && (isGoal || !neededBy.every(isReached)))) count++;
    }
    return count;
  }
}
