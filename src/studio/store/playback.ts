/**
 * Playing the arc on the board, or one event on trial, in the simulation's worker.
 * Frames go straight to whoever draws them. Only what changes now and then, such as the running cards, is React state.
 */
import { create } from "zustand";
import { detailOf, observerOf } from "../../engine/lod/observability";
import { type Setting, WORLD_PARTS } from "../../engine/logic/world";
import type { Id, Table } from "../../engine/model/ids";
import type { Observer } from "../../engine/model/project";
import type { Ref } from "../../engine/model/tables";
import type { Frame } from "../../engine/simulation/frame";
import type { SimulatorApi, TrialReport } from "../../workers/simulation.worker";
import { currentProject, currentStory, settingOf, type Story, watchStory } from "./derived";
import { transact, useDocument } from "./document";
import { reportFailure } from "./notices";
import { completeStory } from "./planning";
import { useView } from "./view";
import { WorkerLink } from "./worker-link";

type Summary = Pick<Frame, "running" | "nodes" | "speech" | "levels" | "finished" | "unperformed">;

interface Playback extends Summary {
  phase: "stopped" | "playing" | "paused" | "ended";
  speed: number;
  seconds: number;
}

/** A hidden tab or a stalled renderer must not make the story leap ahead. */
const LONGEST_STEP_MS = 400;

export const usePlayback = create<Playback>(() => ({
  phase: "stopped",
  speed: 1,
  seconds: 0,
  running: [],
  nodes: {},
  speech: [],
  levels: [],
  finished: 0,
  unperformed: 0,
}));

/** The latest frame, which belongs to `setting`, and the observer, who is ahead of the document while being dragged. */
export const live: { frame?: Frame; setting?: Setting; story?: Story; observer: Observer } = {
  observer: { position: [0, 0], heading: 0 },
};

const simulator = new WorkerLink<SimulatorApi>(
  () => new Worker(new URL("../../workers/simulation.worker.ts", import.meta.url), { type: "module" }),
);
const listeners = new Set<() => void>();
let loads = 0;
let isStepping = false;
let isStale = false;
let movedObserver: Observer | undefined;
let lastStepAt = 0;

export function onFrame(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function fail(error: unknown): void {
  simulator.stop();
  usePlayback.setState({ phase: "stopped" });
  reportFailure("The preview stopped", error);
}

function publish(frame: Frame): void {
  live.frame = frame;
  const known = usePlayback.getState();
  const isIdle = known.phase === "stopped";
  const { running, speech, levels, finished, unperformed } = frame;
  const summary = {
    running: isIdle ? [] : running,
    speech: isIdle ? [] : speech,
    nodes: live.story ? {} : frame.nodes,
    levels,
    finished,
    unperformed,
    seconds: Math.floor(frame.time / 1000),
  };
  const before: Record<string, unknown> = { ...known };
  const changes = Object.entries(summary).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
  );
  if (changes.length > 0) usePlayback.setState(Object.fromEntries(changes));
  if (known.phase === "playing" && frame.status !== "running") usePlayback.setState({ phase: "ended" });
  listeners.forEach((listener) => listener());
}

/** Asks for frames, one at a time, for as long as the story plays or the picture is out of date. */
async function refresh(): Promise<void> {
  isStale = true;
  if (isStepping) return;
  isStepping = true;
  try {
    while (isStale || usePlayback.getState().phase === "playing") {
      const { phase, speed } = usePlayback.getState();
      const [load, observer, now] = [loads, movedObserver, performance.now()];
      const ms = phase === "playing" ? Math.round(Math.min(LONGEST_STEP_MS, now - lastStepAt) * speed) : 0;
      [isStale, movedObserver, lastStepAt] = [false, undefined, now];
      const frame = await simulator.call((remote) => remote.step(ms, observer));
      if (frame && load === loads) publish(frame);
      if (usePlayback.getState().phase === "playing") await new Promise(requestAnimationFrame);
    }
  } catch (error) {
    fail(error);
  } finally {
    isStepping = false;
  }
}

function prepare(setting: Setting, story?: Story): void {
  loads++;
  if (live.setting !== setting) live.frame = undefined;
  Object.assign(live, { setting, story });
  usePlayback.setState({ phase: "stopped" });
  simulator.call((remote) => remote.update(simulator.patchFor(currentProject(), WORLD_PARTS))).catch(fail);
}

/** Goes back to the start of the arc on the board. */
export function rewind(): void {
  const story = currentStory();
  const { world, id, arc, review } = story;
  prepare(world, story);
  live.observer = observerOf(currentProject(), world.space);
  const options = { observer: live.observer, settings: detailOf(currentProject()) };
  simulator.call((remote) => remote.load(review.isPlayable ? { id, arc } : undefined, options)).catch(fail);
  void refresh();
}

export function resume(): void {
  lastStepAt = performance.now();
  usePlayback.setState({ phase: "playing" });
  void refresh();
}

/** Completes the story first, if it has gaps. */
export async function play(): Promise<void> {
  if (!currentStory().review.isPlayable && !(await completeStory())) return;
  if (useView.getState().workspace !== "story") return;
  if (usePlayback.getState().phase !== "paused") rewind();
  resume();
}

/** Loads one event or affordance to be played alone, in full detail. */
export async function loadTrial(ref: Ref<"events" | "affordances">, cast: Table<Id>): Promise<TrialReport | undefined> {
  prepare(settingOf(currentProject()));
  const [load, settings] = [loads, detailOf(currentProject())];
  const report = await simulator
    .call<TrialReport>((remote) => remote.loadTrial(ref, cast, { observer: live.observer, settings }))
    .catch(fail);
  void refresh();
  return (load === loads && report) || undefined;
}

export function stopPlayback(): void {
  loads++;
  if (usePlayback.getState().phase !== "stopped")
    usePlayback.setState({ phase: "stopped", running: [], speech: [], nodes: {} });
}

export const pause = (): void => usePlayback.setState({ phase: "paused" });

/** Shows the observer somewhere, without yet making that an edit. */
export function dragObserver(observer: Observer): void {
  live.observer = movedObserver = observer;
  listeners.forEach((listener) => listener());
  void refresh();
}

export function placeObserver({ position, heading }: Observer): void {
  const round = (value: number): number => Math.round(value * 10) / 10;
  const observer: Observer = {
    position: [round(position[0]), round(position[1])],
    heading: ((Math.round(heading) % 360) + 360) % 360,
  };
  transact("Move observer", (project) => void (project.observer = observer));
}

/** Keeps the simulation in step with the document, until the returned function is called. */
export function followDocument(): () => void {
  const stops = [
    watchStory(() => useView.getState().workspace === "story" && live.story !== currentStory() && rewind()),
    useDocument.subscribe(({ project }, before) => {
      if (project.observer !== before.project.observer) dragObserver(observerOf(project, currentStory().world.space));
    }),
    stopPlayback,
  ];
  rewind();
  return () => stops.forEach((stop) => stop());
}
