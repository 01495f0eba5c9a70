/**
 * The clock, and the frames of whatever the simulation's worker is showing.
 * Frames go straight to whoever draws them. Only what changes now and then, such as the running cards, is React state.
 */
import { create } from "zustand";
import { detailOf, type Viewing, viewingOf } from "../../engine/detail/observability";
import { PLAY_PARTS, type Setting } from "../../engine/logic/world";
import { isEqual } from "../../engine/model/equal";
import type { Id } from "../../engine/model/ids";
import type { Frame } from "../../engine/simulation/frame";
import type { Schedule } from "../../engine/simulation/schedule";
import type { Moment, SimulatorApi } from "../../workers/simulation.worker";
import { performing, spaceOf, stagedProject } from "../document/derived";
import { WorkerLink, WorkerStopped } from "../jobs/worker-link";
import { reportFailure, toast } from "../view/notices";
import { beforePlay, closingMs, isSameFrame } from "./frames";

type Summary = Pick<
  Frame,
  "running" | "nodes" | "speech" | "levels" | "points" | "copy" | "ambient" | "finished" | "unperformed"
>;

export interface Playback extends Summary {
  phase: "stopped" | "playing" | "paused" | "ended";
  speed: number;
  seconds: number;
  /** The seconds that can be gone between: from the start or the last edit, to the furthest that has been played. */
  earliest: number;
  latest: number;
  /** It is taking a while to come to the time that was asked for. */
  isCatchingUp: boolean;
  /** The card that the board keeps in view. Only time changes it, so that an edit does not scroll the board away. */
  followed?: Id;
  loops: boolean;
  /** The latest frame is the story's last. One that loops goes on playing, while its ending is read. */
  isOver: boolean;
  camera: "orbit" | "follow" | "observer" | "director";
  /** Counts the times that the worker has been lost. The workspace is then shown afresh, and loads what it needs. */
  restarts: number;
  /** Of the arc that is told, once it is playable. */
  schedule?: Schedule;
}

/** A hidden tab or a stalled renderer must not make the story leap ahead. */
const LONGEST_STEP_MS = 400;

export const usePlayback = create<Playback>(() => ({
  phase: "stopped",
  speed: 1,
  seconds: 0,
  earliest: 0,
  latest: 0,
  isCatchingUp: false,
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

/** A preview waits at the start of its arc, and may loop. What is played aside is no part of the run. */
export type Showing = "preview" | "world" | "aside";

interface Live {
  /** The latest, which belongs to `setting`. */
  frame?: Frame;
  setting?: Setting;
  showing: Showing;
  /** It differs from the document's during a drag, after going back in time, and where the player is the observer. */
  viewing: Required<Viewing>;
  /** Its cost is being compared with that of full detail. */
  isMetered: boolean;
  /** Counts the times that the worker has been lost, and all that it had. */
  losses: number;
}

export const live: Live = {
  showing: "preview",
  isMetered: false,
  losses: 0,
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
let unsent: Partial<Viewing> | undefined;
/** The clock has been set, and stands still until the frames have come to it. */
let isSeeking = false;
let lastStepAt = 0;
let shownTime = 0;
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
  live.losses++;
  clock = 0;
  usePlayback.setState(({ restarts }) => ({ phase: "stopped", restarts: restarts + Number(!isRepeated) }));
  if (isRepeated) reportFailure("The preview stopped", error);
  else toast("The preview failed, and has been started again.");
}

function publish({ frame, viewing, start, end }: Moment): void {
  const known = usePlayback.getState();
  const isPreview = live.showing === "preview";
  const moved = { ...live.viewing, ...viewing, settings: live.viewing.settings };
  const hasMoved = !unsent && !isEqual(moved, live.viewing);
  if (hasMoved) live.viewing = moved;
  const isIdle = known.phase === "stopped";
  const shown = live.frame;
  live.frame = isIdle && isPreview && known.camera !== "director" ? beforePlay(frame) : frame;
  const { running, speech, levels, points, copy, finished, unperformed } = frame;
  const summary = {
    running: isIdle ? [] : running,
    speech: isIdle ? [] : speech,
    nodes: live.showing === "aside" ? frame.nodes : {},
    levels,
    points,
    copy,
    ambient: live.showing === "world" ? frame.ambient : {},
    finished,
    unperformed,
    isOver: frame.status !== "running",
    seconds: Math.floor(frame.time / 1000),
    earliest: Math.floor(start / 1000),
    latest: Math.floor(end / 1000),
    isCatchingUp: false,
    followed: isIdle ? undefined : frame.time === shownTime ? known.followed : running.at(0)?.card,
  };
  shownTime = frame.time;
  const before: Record<string, unknown> = { ...known };
  const changes = Object.entries(summary).filter(([name, value]) => !isEqual(value, before[name]));
  if (changes.length > 0) usePlayback.setState(Object.fromEntries(changes));
  if (known.phase === "playing" && frame.status !== "running" && clock >= frame.time) {
    if (!known.loops || !isPreview || frame.time === 0) usePlayback.setState({ phase: "ended" });
    else if (clock >= frame.time + closingMs(known.schedule) * known.speed) clock = 0;
  }
  if (frame.isRefining && known.phase !== "playing") showViewing({});
  // Most edits leave a story's first frame as it was, and drawing a large world again would take most of a frame.
  if (isIdle && isPreview && !hasMoved && shown && isSameFrame(shown, live.frame)) return;
  listeners.forEach((listener) => listener());
}

function take(moment: Moment, asked: number): void {
  const { frame, isBehind } = moment;
  if (isSeeking && isBehind) {
    isStale = true;
    return usePlayback.setState({ isCatchingUp: true });
  }
  if (clock === asked) {
    // A large world may not keep up, and a saved game begins later than was asked.
    if (frame.status === "running" || frame.time > clock) clock = frame.time;
    isSeeking = false;
    isStale ||= unsent !== undefined;
  }
  publish(moment);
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
      const changes = isSeeking ? undefined : unsent;
      const now = performance.now();
      if (phase === "playing" && !isSeeking) clock += Math.round(Math.min(LONGEST_STEP_MS, now - lastStepAt) * speed);
      isStale = false;
      if (changes) unsent = undefined;
      lastStepAt = now;
      const asked = clock;
      const moment = await simulator.call((remote) => remote.momentAt(asked, changes, wantedCopy, live.isMetered));
      if (moment && load === loads) take(moment, asked);
      if (usePlayback.getState().phase === "playing") await new Promise(requestAnimationFrame);
    }
  } catch (error) {
    fail(error);
  } finally {
    isStepping = false;
  }
}

/** What it returns says whether nothing else has been loaded since. */
export function whileLoaded(): () => boolean {
  const load = loads;
  return () => load === loads;
}

const SENT_PARTS = [...PLAY_PARTS, "languages", "life", "detail", "occluders", "markers", "lighting"] as const;

/** Brings the worker up to date, ahead of loading something. What it returns says whether that is still the latest load. */
export function prepare(setting: Setting, showing: Showing): () => boolean {
  loads++;
  if (live.setting !== setting) {
    live.frame = undefined;
    usePlayback.setState({ schedule: undefined });
  }
  Object.assign(live, { setting, showing });
  const changes = { ...simulator.updateFor(SENT_PARTS), ...performing() };
  simulator.call((remote) => remote.update(changes)).catch(fail);
  return whileLoaded();
}

/** For something that is about to be loaded from its start. */
export function resetClock(phase: Playback["phase"]): void {
  live.viewing = documentViewing();
  unsent = undefined;
  clock = wantedCopy = 0;
  usePlayback.setState({ phase });
}

export const timeNow = (): number => clock;

export function goTo(time: number): void {
  clock = time;
  isSeeking = true;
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
    usePlayback.setState({ phase: "stopped", speed: 1, running: [], speech: [], nodes: {}, followed: undefined });
}

export const pause = (): void => usePlayback.setState({ phase: "paused" });

/** Shows the observers or the occluders somewhere, without yet making that an edit. */
export function showViewing(changes: Partial<Viewing>): void {
  live.viewing = { ...live.viewing, ...changes };
  unsent = { ...unsent, ...changes };
  listeners.forEach((listener) => listener());
  void refresh();
}

export function interrupt(entity: Id): void {
  simulator.call((remote) => remote.interrupt(entity)).catch(fail);
  void refresh();
}
