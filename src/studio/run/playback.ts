/**
 * Playing whatever has been loaded into the simulation's worker.
 * Frames go straight to whoever draws them. Only what changes now and then, such as the running cards, is React state.
 */
import { create } from "zustand";
import { detailOf, type Viewing, viewingOf } from "../../engine/detail/observability";
import { type Setting, WORLD_PARTS } from "../../engine/logic/world";
import { isEqual } from "../../engine/model/equal";
import type { Project } from "../../engine/model/project";
import type { Frame } from "../../engine/simulation/frame";
import type { Schedule } from "../../engine/simulation/schedule";
import { endingCalled, endingMs } from "../../engine/writing/endings";
import type { SimulatorApi } from "../../workers/simulation.worker";
import { performedProject, performing, spaceOf, stagedProject } from "../document/derived";
import { useDocument } from "../document/document";
import type { Story } from "../jobs/story";
import { WorkerLink, WorkerStopped } from "../jobs/worker-link";
import { reportFailure, toast } from "../view/notices";
import { useView } from "../view/view";

type Summary = Pick<
  Frame,
  "running" | "nodes" | "speech" | "levels" | "points" | "copy" | "ambient" | "finished" | "unperformed"
>;

export interface Playback extends Summary {
  phase: "stopped" | "playing" | "paused" | "ended";
  speed: number;
  seconds: number;
  loops: boolean;
  /** The latest frame is the story's last. One that loops goes on playing, while its ending is read. */
  isOver: boolean;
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
  isOver: false,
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

export function onFrame(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const RESTART_MS = 30_000;
let failed: { error?: unknown; at: number } = { at: -Infinity };

/** It starts again by itself, unless it has only just done so. */
export function fail(error: unknown): void {
  if (error === failed.error || error instanceof WorkerStopped) return;
  const isRepeated = performance.now() - failed.at < RESTART_MS;
  failed = { error, at: performance.now() };
  simulator.stop();
  usePlayback.setState(({ restarts }) => ({ phase: "stopped", restarts: restarts + Number(!isRepeated) }));
  if (isRepeated) reportFailure("The preview stopped", error);
  else toast("The preview failed, and has been started again.");
}

/** The time that it takes to read the story's ending, if it has one. */
const closingMs = ({ schedule }: Playback): number =>
  schedule?.ending === undefined ? 0 : endingMs(endingCalled(performedProject().endings, schedule.ending));

const isSameFrame = ({ poses, ...rest }: Frame, { poses: others, ...otherRest }: Frame): boolean =>
  isEqual(rest, otherRest) && poses.length === others.length && poses.every((value, i) => value === others[i]);

/** Before it is played, a story's first events have not begun. Only the director looks ahead to them. */
const beforePlay = (frame: Frame): Frame => ({ ...frame, status: "running", running: [], speech: [] });

function publish(frame: Frame): void {
  const known = usePlayback.getState();
  const isIdle = known.phase === "stopped";
  const shown = live.frame;
  live.frame = isIdle && live.story && known.camera !== "director" ? beforePlay(frame) : frame;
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
    isOver: frame.status !== "running",
    seconds: Math.floor(frame.time / 1000),
  };
  const before: Record<string, unknown> = { ...known };
  const changes = Object.entries(summary).filter(([name, value]) => !isEqual(value, before[name]));
  if (changes.length > 0) usePlayback.setState(Object.fromEntries(changes));
  if (known.phase === "playing" && frame.status !== "running" && clock >= frame.time) {
    if (!known.loops || !live.story || frame.time === 0) usePlayback.setState({ phase: "ended" });
    else if (clock >= frame.time + closingMs(known) * known.speed) clock = 0;
  }
  if (frame.isRefining && known.phase !== "playing") showViewing({});
  // Most edits leave a story's first frame as it was, and drawing a large world again would take most of a frame.
  if (isIdle && live.story && shown && isSameFrame(shown, live.frame)) return;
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
      const load = loads;
      const viewing = unsent;
      const now = performance.now();
      clock += phase === "playing" ? Math.round(Math.min(LONGEST_STEP_MS, now - lastStepAt) * speed) : 0;
      isStale = false;
      unsent = undefined;
      lastStepAt = now;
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

/** Brings the worker up to date, ahead of loading something. What it returns says whether that is still the latest load. */
export function prepare(
  setting: Setting,
  story?: Story,
  parts: readonly (keyof Project)[] = WORLD_PARTS,
): () => boolean {
  const load = ++loads;
  if (live.setting !== setting) live.frame = undefined;
  usePlayback.setState({ phase: "stopped", ...(live.setting !== setting && { schedule: undefined }) });
  Object.assign(live, { setting, story, viewing: documentViewing() });
  unsent = undefined;
  clock = 0;
  if (useView.getState().workspace !== "town") wantedCopy = 0;
  const changes = { ...simulator.updateFor([...parts, "arcs", "languages"]), ...performing() };
  simulator.call((remote) => remote.update(changes)).catch(fail);
  return () => load === loads;
}

export const timeNow = (): number => clock;

export function goTo(time: number): void {
  clock = time;
  void refresh();
}

export function resume(): void {
  lastStepAt = performance.now();
  usePlayback.setState({ phase: "playing" });
  void refresh();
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
