/**
 * Playing the arc on the board, one event on trial, or the world by itself, in the simulation's worker.
 * Frames go straight to whoever draws them. Only what changes now and then, such as the running cards, is React state.
 */
import type { Remote } from "comlink";
import { create } from "zustand";
import { lifeOptionsOf, oneTown } from "../../engine/life/options";
import { detailOf, type Viewing, viewingOf } from "../../engine/lod/observability";
import { PLAY_PARTS, type Setting, WORLD_PARTS } from "../../engine/logic/world";
import { isChain } from "../../engine/model/arcs";
import type { Id, Table } from "../../engine/model/ids";
import type { Arc, Project } from "../../engine/model/project";
import type { Ref } from "../../engine/model/tables";
import type { Frame } from "../../engine/simulation/frame";
import type { Schedule } from "../../engine/simulation/schedule";
import type { SimulationOptions } from "../../engine/simulation/simulation";
import type { Extent, SimulatorApi, TrialReport } from "../../workers/simulation.worker";
import { selectedRow } from "./board-edits";
import {
  currentProject,
  currentStory,
  performedProject,
  settingOf,
  spaceOf,
  stagedProject,
  type Story,
  watchStory,
} from "./derived";
import { useDocument } from "./document";
import { reportFailure, toast } from "./notices";
import { completeStory } from "./planning";
import { reviewed } from "./reviews";
import { useView } from "./view";
import { WorkerLink, WorkerStopped } from "./worker-link";

type Summary = Pick<
  Frame,
  "running" | "nodes" | "speech" | "levels" | "points" | "copy" | "ambient" | "finished" | "unperformed"
>;

interface Playback extends Summary {
  phase: "stopped" | "playing" | "paused" | "ended";
  speed: number;
  seconds: number;
  loops: boolean;
  camera: "orbit" | "follow" | "observer" | "director";
  /** Counts the times that the worker has been lost. The workspace is then shown afresh, and loads what it needs. */
  restarts: number;
  /** Of the story on the board, once it is playable. */
  schedule?: Schedule;
}

/** A hidden tab or a stalled renderer must not make the story leap ahead. */
const LONGEST_STEP_MS = 400;

export const usePlayback = create<Playback>(() => ({
  phase: "stopped",
  speed: 1,
  seconds: 0,
  loops: false,
  restarts: 0,
  camera: "orbit",
  running: [],
  nodes: {},
  speech: [],
  levels: [],
  points: [],
  copy: 0,
  ambient: {},
  finished: 0,
  unperformed: 0,
}));

/** The latest frame, which belongs to `setting`, and the viewing, which is ahead of the document during a drag. */
export const live: { frame?: Frame; setting?: Setting; story?: Story; viewing: Required<Viewing> } = {
  viewing: { observers: [{ position: [0, 0], heading: 0 }], occluders: [], markers: [], settings: detailOf({}) },
};

export const documentViewing = (project = stagedProject()): Required<Viewing> => viewingOf(project, spaceOf(project));

export const simulator = new WorkerLink<SimulatorApi>(
  () => new Worker(new URL("../../workers/simulation.worker.ts", import.meta.url), { type: "module" }),
  fail,
);
const listeners = new Set<() => void>();
let loads = 0;
let isStepping = false;
let isStale = false;
let unsent: Viewing | undefined;
let lastStepAt = 0;
/** The time in the story of the latest frame to be asked for. */
let clock = 0;
/** The copy of the world that frames are asked of. */
let wantedCopy = 0;
let loading = Promise.resolve();

export function onFrame(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const RESTART_MS = 30_000;
let failed: { error?: unknown; at: number } = { at: -Infinity };

/** It starts again by itself, unless it has only just done so. */
function fail(error: unknown): void {
  if (error === failed.error || error instanceof WorkerStopped) return;
  const isRepeated = performance.now() - failed.at < RESTART_MS;
  failed = { error, at: performance.now() };
  simulator.stop();
  usePlayback.setState(({ restarts }) => ({ phase: "stopped", restarts: restarts + Number(!isRepeated) }));
  if (isRepeated) reportFailure("The preview stopped", error);
  else toast("The preview failed, and has been started again.");
}

function publish(frame: Frame): void {
  live.frame = frame;
  const known = usePlayback.getState();
  const isIdle = known.phase === "stopped";
  const { running, speech, levels, points, copy, finished, unperformed } = frame;
  const summary = {
    running: isIdle ? [] : running,
    speech: isIdle ? [] : speech,
    nodes: live.story ? {} : frame.nodes,
    levels,
    points,
    copy,
    ambient: live.story ? {} : frame.ambient,
    finished,
    unperformed,
    seconds: Math.floor(frame.time / 1000),
  };
  const before: Record<string, unknown> = { ...known };
  const changes = Object.entries(summary).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
  );
  if (changes.length > 0) usePlayback.setState(Object.fromEntries(changes));
  if (known.phase === "playing" && frame.status !== "running" && clock >= frame.time) {
    if (known.loops && live.story && frame.time > 0) clock = 0;
    else usePlayback.setState({ phase: "ended" });
  }
  if (frame.isRefining && known.phase !== "playing") showViewing({});
  listeners.forEach((listener) => listener());
}

/** Asks for frames, one at a time, for as long as the story plays or the picture is out of date. */
export async function refresh(): Promise<void> {
  isStale = true;
  if (isStepping) return;
  isStepping = true;
  try {
    while (isStale || usePlayback.getState().phase === "playing") {
      const { phase, speed } = usePlayback.getState();
      const [load, viewing, now] = [loads, unsent, performance.now()];
      clock += phase === "playing" ? Math.round(Math.min(LONGEST_STEP_MS, now - lastStepAt) * speed) : 0;
      [isStale, unsent, lastStepAt] = [false, undefined, now];
      const asked = clock;
      const frame = await simulator.call((remote) => remote.frameAt(asked, viewing, wantedCopy));
      // A town goes on from where it was, and may not keep up.
      if (frame?.status === "running" && load === loads && clock === asked) clock = frame.time;
      if (frame && load === loads) publish(frame);
      if (usePlayback.getState().phase === "playing") await new Promise(requestAnimationFrame);
    }
  } catch (error) {
    fail(error);
  } finally {
    isStepping = false;
  }
}

function prepare(setting: Setting, story?: Story, parts: readonly (keyof Project)[] = WORLD_PARTS): void {
  loads++;
  if (live.setting !== setting) live.frame = undefined;
  usePlayback.setState({ phase: "stopped", ...(live.setting !== setting && { schedule: undefined }) });
  Object.assign(live, { setting, story, viewing: documentViewing() });
  unsent = undefined;
  clock = 0;
  if (useView.getState().workspace !== "town") wantedCopy = 0;
  simulator.call((remote) => remote.update(simulator.patchFor(performedProject(), parts))).catch(fail);
}

/** Goes back to the start of the arc on the board. */
export function rewind(): void {
  const story = currentStory();
  const { world, id, review } = story;
  const arc = performedProject().arcs[id];
  prepare(world, story);
  // The director goes where the story does, and must not find pawns there.
  const detail = usePlayback.getState().camera === "director" ? "full" : "auto";
  const [load, options] = [loads, { ...live.viewing, detail, life: oneTown(stagedProject()) } as const];
  loading = simulator
    .call((remote) =>
      remote.load(
        review.isPlayable && !review.isPending ? { id, arc, through: useView.getState().through } : undefined,
        options,
      ),
    )
    .then((schedule) => void (load === loads && usePlayback.setState({ schedule })), fail);
  void refresh();
}

export function seek(time: number): void {
  const { phase, schedule } = usePlayback.getState();
  clock = Math.round(Math.max(0, Math.min(time, schedule?.length ?? 0)));
  if (phase !== "playing") usePlayback.setState({ phase: clock === schedule?.length ? "ended" : "paused" });
  void refresh();
}

/** When each beat begins, with the moves that lead up to it. */
export function beatStarts(): Map<Id | undefined, number> {
  const starts = new Map<Id | undefined, number>();
  for (const { beat, start } of usePlayback.getState().schedule?.spans ?? [])
    if (!starts.has(beat)) starts.set(beat, start);
  return starts;
}

/** Going back from just inside a beat passes over its start, so that it works while the story plays. */
export function stepBeat(by: -1 | 1): void {
  const [starts, slack] = [[...beatStarts().values()], usePlayback.getState().phase === "playing" ? 700 : 0];
  seek(
    by > 0
      ? (starts.find((start) => start > clock) ?? Infinity)
      : (starts.findLast((start) => start < clock - slack) ?? 0),
  );
}

export function setCamera(camera: Playback["camera"]): void {
  const [{ phase, camera: before }, time] = [usePlayback.getState(), clock];
  usePlayback.setState({ camera });
  if (before !== "director" && camera !== "director") return;
  rewind();
  clock = time;
  usePlayback.setState({ phase });
  void refresh();
}

export function resume(): void {
  lastStepAt = performance.now();
  usePlayback.setState({ phase: "playing" });
  void refresh();
}

/** Completes the story first, if it has gaps. With a card, it begins at that card. */
export async function play(from?: Id): Promise<void> {
  if (currentStory().review.isPending) await reviewed();
  if (!currentStory().review.isPlayable && !(await completeStory())) return;
  if (currentStory().review.isPending) await reviewed();
  if (useView.getState().workspace !== "story") return;
  if (usePlayback.getState().phase !== "paused") rewind();
  if (from !== undefined) {
    await loading;
    seek(usePlayback.getState().schedule?.spans.find(({ card, isMove }) => card === from && !isMove)?.start ?? 0);
  }
  resume();
}

/** Loads one event or affordance to be played alone, in full detail. */
export async function loadTrial(ref: Ref<"events" | "affordances">, cast: Table<Id>): Promise<TrialReport | undefined> {
  prepare(settingOf(currentProject()));
  const load = loads;
  const report = await simulator.call<TrialReport>((remote) => remote.loadTrial(ref, cast, live.viewing)).catch(fail);
  void refresh();
  return (load === loads && report) || undefined;
}

/**
 * Loads the world to live on without end: in full detail, or else as the observers have it, with its cost measured. If
 * it was playing, it goes on playing.
 */
export function loadLife(detail: "full" | "auto", story?: Story): void {
  const { phase } = usePlayback.getState();
  prepare(settingOf(currentProject()));
  const options = { ...live.viewing, detail, life: oneTown(currentProject()), isEndless: true };
  simulator
    .call((remote) =>
      remote.load(story && { id: story.id, arc: performedProject().arcs[story.id] }, options, detail === "auto"),
    )
    .catch(fail);
  if (phase === "playing") resume();
  else void refresh();
}

/** Loads the world with its whole population. If it `goesOn`, that is from where it had got to. */
export function loadTown(story: Story | undefined, goesOn: boolean): Promise<Extent | string | undefined> {
  const [{ phase }, project] = [usePlayback.getState(), currentProject()];
  prepare(settingOf(project));
  const options = { ...live.viewing, life: lifeOptionsOf(project), isEndless: true };
  const answer = simulator.call<Extent | string>((remote) =>
    remote.loadTown(story && { id: story.id, arc: performedProject().arcs[story.id] }, options, goesOn),
  );
  if (phase === "playing") resume();
  else void refresh();
  return answer.catch((error: unknown) => void fail(error));
}

/** Plays an arc that is not on the board, in full detail. */
export function playArc(id: Id, arc: Arc): void {
  prepare(settingOf(currentProject()));
  const options = { ...live.viewing, detail: "full", life: oneTown(currentProject()) } as const;
  simulator.call((remote) => remote.load({ id, arc }, options)).catch(fail);
  resume();
}

/** Has the worker load a game in some way. It is left paused. */
export function loadGame<T>(
  load: (remote: Remote<SimulatorApi>, options: SimulationOptions) => Promise<T>,
): Promise<T | undefined> {
  const project = currentProject();
  prepare(settingOf(project), undefined, PLAY_PARTS);
  const answer = simulator.call((remote) => load(remote, { ...live.viewing, life: oneTown(project) }));
  pause();
  void refresh();
  return answer.catch((error: unknown) => void fail(error));
}

export function showCopy(copy: number): void {
  if (copy === wantedCopy) return;
  wantedCopy = copy;
  void refresh();
}

/** The speed goes back to normal too, as the next view may not show it. */
export function stopPlayback(): void {
  loads++;
  const { phase, speed } = usePlayback.getState();
  if (phase !== "stopped" || speed !== 1)
    usePlayback.setState({ phase: "stopped", speed: 1, running: [], speech: [], nodes: {} });
}

export const pause = (): void => usePlayback.setState({ phase: "paused" });

/** Shows the observers or the occluders somewhere, without yet making that an edit. */
export function showViewing(changes: Partial<Viewing>): void {
  live.viewing = unsent = { ...live.viewing, ...changes };
  listeners.forEach((listener) => listener());
  void refresh();
}

export function interrupt(entity: number): void {
  simulator.call((remote) => remote.interrupt(entity)).catch(fail);
  void refresh();
}

/** Edits of the observers, the occluders and their settings reach a running world without starting it again. */
export const followViewing = (): (() => void) =>
  useDocument.subscribe(({ project }, { project: before }) => {
    const parts = ["observers", "occluders", "markers", "detail"] as const;
    if (parts.some((part) => project[part] !== before[part])) showViewing(documentViewing());
  });

/** Choosing something on a branch that the preview does not play makes it play that branch. */
function followSelection(): void {
  const { arc, review } = currentStory();
  const [beat, { schedule }] = [arc.beats.at(selectedRow() ?? Infinity), usePlayback.getState()];
  if (
    !beat?.cards.length ||
    isChain(arc) ||
    !review.isPlayable ||
    schedule?.spans.some((span) => span.beat === beat.id)
  )
    return;
  if (useView.getState().through === beat.id) return;
  useView.setState({ through: beat.id });
  rewind();
}

function followStory(): void {
  if (useView.getState().workspace !== "story" || live.story === currentStory()) return;
  if (!currentStory().review.isPending || live.setting !== currentStory().world) rewind();
  else if (usePlayback.getState().phase !== "stopped") usePlayback.setState({ phase: "stopped" });
}

/** Keeps the simulation in step with the document, until the returned function is called. */
export function followDocument(): () => void {
  const stops = [
    watchStory(followStory),
    useView.subscribe(({ selection }, before) => selection !== before.selection && followSelection()),
    useView.subscribe(({ language }, before) => language !== before.language && rewind()),
    followViewing(),
    stopPlayback,
  ];
  rewind();
  return () => stops.forEach((stop) => stop());
}
