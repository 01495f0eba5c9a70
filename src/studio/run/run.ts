/**
 * The one run, which the Story preview, Play and Generate all show. It waits while none of them is on screen, and is
 * carried through every edit. Until it is under way, it is whatever suits the workspace.
 */
import { create } from "zustand";
import type { Viewing } from "../../engine/detail/observability";
import type { Setting } from "../../engine/logic/world";
import { lifeOptionsOf, oneTown } from "../../engine/model/life-options";
import type { Project } from "../../engine/model/project";
import type { SimulationOptions } from "../../engine/simulation/simulation";
import type { Beginning } from "../../workers/run/run";
import type { LoadReport, Told } from "../../workers/simulation.worker";
import { currentProject, settingOf, stagedProject } from "../document/derived";
import { useDocument } from "../document/document";
import { PacedJob } from "../jobs/paced-job";
import { currentStory, watchStory } from "../jobs/story";
import { reportFailure, toast } from "../view/notices";
import { useView } from "../view/view";
import {
  documentViewing,
  fail,
  goTo,
  live,
  type Playback,
  prepare,
  resetClock,
  resume,
  showViewing,
  simulator,
  stopPlayback,
  timeNow,
  usePlayback,
} from "./playback";
import {
  canBeTold,
  firstHour,
  hasRoutines,
  isSameTold,
  previewOfBoard,
  sourcesOf,
  type Subject,
  usualTold,
} from "./subject";

export type Loaded = Omit<LoadReport, "schedule" | "lost"> & { setting: Setting; hour?: number };

interface RunState {
  subject?: Subject;
  /** What the author has asked Play to tell. */
  chosen?: Told;
  /** The world of the frames, which is behind the document's from an edit until the run has been carried into it. */
  setting?: Setting;
  loaded?: Loaded;
  isLoading: boolean;
  refusal?: string;
  /** Count the times that it has been started, and those together with the times that it has been carried over. */
  starts: number;
  loads: number;
  /** Every area is at the top level, whoever looks. */
  isFullDetail: boolean;
}

export const useRun = create<RunState>(() => ({ isLoading: false, starts: 0, loads: 0, isFullDetail: false }));

type Place = "story" | "play" | "generate";

/** Where it is on screen. */
let place: Place | undefined;
/** How it stood when it left the screen, and the project as it was then. */
let waiting:
  (Pick<Playback, "phase" | "speed" | "schedule"> & { time: number; place: Place; project: Project }) | undefined;
/** What the worker was last given. `lineage` is what the run cannot be carried over a change of. */
let given: { lineage: unknown[]; sources: unknown[] } | undefined;
/** For a game that is asked for while the run is not on screen. */
let wanted: Beginning | undefined;
/** It has been taken back in time, so it is under way even at its start. */
let hasGoneBack = false;
let loading = Promise.resolve();

useDocument.subscribe(({ key }, before) => {
  if (key === before.key) return;
  waiting = given = wanted = undefined;
  hasGoneBack = false;
  const { starts, loads } = useRun.getState();
  useRun.setState({ ...useRun.getInitialState(), starts, loads }, true);
});

const isSame = (a: unknown[], b: unknown[]): boolean => a.length === b.length && a.every((each, i) => each === b[i]);

function isUnderWay({ isPreview }: Subject): boolean {
  const { phase } = usePlayback.getState();
  return phase === "playing" || (isPreview ? timeNow() > 0 && phase === "paused" : timeNow() > 0 || hasGoneBack);
}

/** It is in the middle of the route that the preview would show. */
const isInBoardsArc = ({ told }: Subject): boolean =>
  isSameTold(told, previewOfBoard().told) && timeNow() < (usePlayback.getState().schedule?.length ?? 0);

function subjectNow(isAfresh = false): Subject {
  const { subject, chosen } = useRun.getState();
  const isBoards =
    place === "story" && subject && (subject.isPreview || currentStory().arc.template || isInBoardsArc(subject));
  if (subject && !isAfresh && !isBoards && isUnderWay(subject) && canBeTold(subject.told))
    return { ...subject, isPreview: false };
  if (place === "story") return previewOfBoard();
  if (place === "generate") return { told: { type: "none" }, isPreview: false };
  return { told: chosen && canBeTold(chosen) ? chosen : usualTold(currentProject()), isPreview: false };
}

/** The director goes where the story does, and must not find pawns there. */
function detailOf({ isPreview }: Subject): "full" | "auto" {
  const isRepeated = hasRoutines(currentProject()) && lifeOptionsOf(currentProject()).population !== undefined;
  const isFull = isPreview
    ? usePlayback.getState().camera === "director"
    : useRun.getState().isFullDetail && !isRepeated;
  return isFull ? "full" : "auto";
}

const needsOf = (subject: Subject): NonNullable<typeof given> => ({
  lineage: [JSON.stringify(subject.told), firstHour(currentProject()), live.losses],
  sources: [...sourcesOf(subject), detailOf(subject)],
});

function optionsOf(subject: Subject): SimulationOptions {
  const project = stagedProject();
  const { isPreview } = subject;
  const life = isPreview ? oneTown(project) : lifeOptionsOf(project);
  return { ...documentViewing(), detail: detailOf(subject), life, isEndless: !isPreview };
}

/** The worker keeps the run as it was. After an edit, it waits for the next. A game that cannot be opened leaves it paused. */
function refused(
  refusal: string,
  isOpening: boolean,
  earlier: { subject?: Subject; given: typeof given; time: number },
): void {
  useRun.setState({ isLoading: false, refusal: isOpening ? undefined : refusal });
  if (usePlayback.getState().phase === "playing") usePlayback.setState({ phase: "paused" });
  if (!isOpening) return;
  reportFailure("That game could not be opened", refusal);
  useRun.setState({ subject: earlier.subject, chosen: earlier.subject?.told });
  given = earlier.given && { ...earlier.given, sources: [] };
  goTo(earlier.time);
  void catchUp();
}

function load(subject: Subject, from: Beginning | { type: "present" }): Promise<void> {
  const { told, isPreview } = subject;
  const setting = isPreview ? currentStory().world : settingOf(currentProject());
  const earlier = { subject: useRun.getState().subject, given, time: timeNow() };
  const isCarried = from.type === "present";
  const isLatest = prepare(setting, isPreview ? "preview" : "world");
  if (!isCarried) resetClock(isPreview ? "stopped" : "paused");
  hasGoneBack &&= isCarried;
  given = needsOf(subject);
  useRun.setState(({ starts }) => ({ subject, setting, isLoading: true, starts: starts + Number(!isCarried) }));
  const options = optionsOf(subject);
  const answer = simulator.call<LoadReport | { refusal: string }>((remote) => remote.load(told, options, from));
  goTo(timeNow());
  if (from.type === "replay") resume();
  loading = answer.then((report) => {
    if (!isLatest()) return;
    if ("refusal" in report) return refused(report.refusal, !isCarried && from.type !== "start", earlier);
    const { schedule, lost, ...extent } = report;
    const loaded = { ...extent, setting, hour: firstHour(currentProject()) };
    useRun.setState(({ loads }) => ({ loaded, isLoading: false, refusal: undefined, loads: loads + 1 }));
    usePlayback.setState({ schedule });
    if (isPreview && isCarried && schedule?.length === 0) resetClock("stopped");
    if (lost.length > 0 && !isCarried) reportFailure("Some of that game is no longer in the story", lost.join(" "));
  }, fail);
  return loading;
}

/** Goes back to the start, or begins a game from a save or a replay. */
export function startRun(from: Beginning = { type: "start" }): Promise<void> {
  if (from.type !== "start") useRun.setState({ chosen: { type: "game" } });
  if (place) return load(subjectNow(true), from);
  wanted = from;
  return Promise.resolve();
}

export function tell(told: Told): void {
  useRun.setState({ chosen: told });
  void startRun();
}

/** In Play it tells the same again, also if that was begun in another workspace. */
export function restart(): void {
  const told = useRun.getState().subject?.told;
  if (told && place === "play" && !isSameTold(told, subjectNow(true).told)) tell(told);
  else void startRun();
}

/** Gives the worker what has changed, which whatever asks for a frame must do first. Undefined if nothing has. */
export function catchUp(): Promise<void> | undefined {
  if (!place) return undefined;
  const subject = subjectNow();
  const { lineage, sources } = needsOf(subject);
  const isDescended = given !== undefined && isSame(given.lineage, lineage);
  if (given && isDescended && isSame(given.sources, sources)) return undefined;
  const before = useRun.getState().subject;
  const hasBegun = given !== undefined && before !== undefined && isUnderWay(before);
  if (hasBegun && !isDescended && !before.isPreview && isSameTold(before.told, subject.told))
    toast("The run has started again, since it could not go on from where it was.");
  return load(subject, { type: hasBegun && isDescended ? "present" : "start" });
}

export const whenLoaded = (): Promise<void> => loading;

/** Sets it going. */
export function goOn(): void {
  void catchUp();
  if (useRun.getState().refusal === undefined) resume();
}

export function seek(time: number): void {
  void catchUp();
  const { phase, schedule } = usePlayback.getState();
  const end = useRun.getState().subject?.isPreview ? (schedule?.length ?? Infinity) : Infinity;
  const clock = Math.round(Math.max(0, Math.min(time, end)));
  if (phase !== "playing") usePlayback.setState({ phase: clock === end ? "ended" : "paused" });
  hasGoneBack ||= clock < timeNow() && end === Infinity;
  goTo(clock);
}

export function setFullDetail(isFullDetail: boolean): void {
  useRun.setState({ isFullDetail });
  void catchUp();
}

const carrying = new PacedJob(catchUp);

/** Another arc is shown at once. An edit is left until its own frame has been drawn. */
function followEdit(): void {
  if (useView.getState().workspace !== place) return;
  if (isSameTold(subjectNow().told, useRun.getState().subject?.told)) carrying.soon();
  else void catchUp();
}

/** Edits of the observers, the occluders and their settings reach the run as moves. */
function followViewing(project: Project, before: Project): void {
  const parts = { observers: "observers", occluders: "occluders", markers: "markers", detail: "settings" } as const;
  const edited = (["observers", "occluders", "markers", "detail"] as const).filter(
    (part) => project[part] !== before[part],
  );
  if (edited.length === 0) return;
  const viewing = documentViewing();
  const changes: Partial<Viewing> = Object.fromEntries(edited.map((part) => [parts[part], viewing[parts[part]]]));
  showViewing(changes);
}

function comeBack(): void {
  const { subject, setting, refusal } = useRun.getState();
  const left = waiting;
  waiting = undefined;
  if (!left || !subject || !setting || given?.lineage.at(-1) !== live.losses) {
    hasGoneBack = false;
    return resetClock("stopped");
  }
  prepare(setting, subject.isPreview ? "preview" : "world");
  live.viewing = { ...live.viewing, settings: documentViewing().settings };
  if (refusal === undefined) simulator.call((remote) => remote.showRun()).catch(fail);
  usePlayback.setState({ phase: left.phase, schedule: left.schedule });
  goTo(left.time);
  if (left.place === place || isUnderWay(subject)) usePlayback.setState({ speed: left.speed });
  if (left.phase === "playing") resume();
  followViewing(currentProject(), left.project);
}

/** Shows the run and keeps it in step with the document, until the returned function is called. */
export function showRun(where: Place): () => void {
  place = where;
  comeBack();
  void (wanted ? startRun(wanted) : catchUp());
  wanted = undefined;
  const stops = [
    watchStory(followEdit),
    useView.subscribe(({ language }, before) => language !== before.language && void catchUp()),
    useDocument.subscribe(({ project, key }, before) => key === before.key && followViewing(project, before.project)),
  ];
  return () => {
    const { phase, speed, schedule } = usePlayback.getState();
    waiting = { phase, speed, schedule, time: timeNow(), place: where, project: currentProject() };
    // The answer to a load that is under way will be dropped.
    if (given && useRun.getState().isLoading) given.sources = [];
    place = undefined;
    stops.forEach((stop) => stop());
    carrying.cancel();
    stopPlayback();
  };
}
