/** Keeps the town running through edits, and gathers what it reports a few times a second. */
import { create } from "zustand";
import { lifeOptionsOf } from "../../engine/controllers/routine/options";
import { sameWorld } from "../../engine/logic/compile";
import type { Setting } from "../../engine/logic/world";
import type { Project } from "../../engine/model/project";
import type { Extent } from "../../workers/simulation.worker";
import type { Resident, TownReport } from "../../workers/town-run";
import { currentProject, settingOf } from "../document/derived";
import { useDocument } from "../document/document";
import { canBePlayed, currentStory } from "../jobs/story";
import type { Goal } from "../stage/camera-rig";
import { useView } from "../view/view";
import { followViewing, live, onFrame, simulator, stopPlayback, usePlayback } from "./playback";
import { loadTown } from "./world-playback";

/** By level: the people there, and the turns that they took in each minute of town time since the sample before. */
export interface Sample {
  time: number;
  people: number[];
  turns: number[];
  /** Of processor time, for each hour of town time. */
  ms: number;
}

export type Loaded = Extent & { setting: Setting; hour: number };

interface Running {
  /** The world that is being shown, which is behind the document while that loads. */
  loaded?: Loaded;
  isLoading: boolean;
  refusal?: string;
  report?: TownReport;
  history: Sample[];
  /** The copy that the chosen person lives in. */
  copy: number;
  goal?: Goal;
  hasStory: boolean;
}

const REPORT_MS = 300;
const SETTLING_MS = 250;
const MOST_SAMPLES = 240;
/** Over a shorter stretch of town time, the turns taken are mostly chance. */
const SAMPLE_MS = 5000;

export const useTown = create<Running>(() => ({ isLoading: false, history: [], copy: 0, hasStory: true }));

export const flyTo = (goal: Goal | undefined): void => useTown.setState({ goal });

function chosen(): Resident | undefined {
  const ref = useView.getState().picked.town.at(-1);
  return ref?.table === "objects" ? { id: ref.id, copy: useTown.getState().copy } : undefined;
}

let sampled: TownReport | undefined;
let loads = 0;
/** The project whose town the worker has. */
let key: string | undefined;

function withSample(history: Sample[], report: TownReport): Sample[] {
  const { time, people, work, ms } = report;
  const before = (sampled ??= report);
  const span = time - before.time;
  const first = history.at(0)?.time ?? time;
  const last = history.at(-1)?.time ?? time;
  if (span < Math.max(SAMPLE_MS, (last - first) / MOST_SAMPLES)) return history;
  sampled = report;
  const turns = work.map((count, level) => ((count - before.work[level]) / span) * 60_000);
  const kept = history.length < MOST_SAMPLES ? history : history.filter((_, i) => i % 2 === 0);
  return [...kept, { time, people, turns, ms: ((ms - before.ms) / span) * 3_600_000 }];
}

async function ask(): Promise<void> {
  const load = loads;
  const { copy } = usePlayback.getState();
  // A failure of the worker is reported by whoever asked it for a frame.
  const report = await simulator
    .call<TownReport | undefined>((remote) => remote.townReport(copy, chosen()))
    .catch(() => undefined);
  if (load === loads && !useTown.getState().isLoading)
    useTown.setState(({ history }) => ({ report, history: report ? withSample(history, report) : history }));
}

export const canTell = (): boolean => canBePlayed(currentStory());

export async function startTown(goesOn: boolean): Promise<void> {
  const load = ++loads;
  const project = currentProject();
  const { hour } = lifeOptionsOf(project);
  const isSame = goesOn && key === useDocument.getState().key && useTown.getState().loaded?.hour === hour;
  useTown.setState({ isLoading: true, ...(!isSame && { history: [] }) });
  if (key !== useDocument.getState().key)
    useTown.setState({ loaded: undefined, report: undefined, goal: undefined, copy: 0 });
  key = useDocument.getState().key;
  sampled = undefined;
  const isTold = useView.getState().workspace === "town" && useTown.getState().hasStory && canTell();
  const answer = await loadTown(isTold ? currentStory() : undefined, isSame);
  if (load !== loads) return;
  if (typeof answer === "object")
    useTown.setState({
      isLoading: false,
      refusal: undefined,
      loaded: { ...answer, setting: live.setting ?? settingOf(project), hour },
    });
  else useTown.setState({ isLoading: false, refusal: answer });
}

const isAlike = (a: Project, b: Project): boolean =>
  sameWorld(a, b) && a.arcs === b.arcs && a.life === b.life && a.lighting?.hour === b.lighting?.hour;

/** Runs it until the returned function is called. */
export function keepRunning(): () => void {
  let reporting: number | undefined;
  let loading: number | undefined;
  function askSoon(ms: number): void {
    reporting ??= window.setTimeout(() => {
      reporting = undefined;
      void ask();
    }, ms);
  }
  const stops = [
    onFrame(() => askSoon(REPORT_MS)),
    useView.subscribe(({ picked }, before) => picked.town !== before.picked.town && void ask()),
    useDocument.subscribe(({ project }, before) => {
      if (isAlike(project, before.project)) return;
      clearTimeout(loading);
      loading = window.setTimeout(() => void startTown(true), SETTLING_MS);
    }),
    followViewing(),
    stopPlayback,
    () => [reporting, loading].forEach(clearTimeout),
  ];
  void startTown(true);
  return () => stops.forEach((stop) => stop());
}
