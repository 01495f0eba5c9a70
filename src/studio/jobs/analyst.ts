/** Analysis and playtests, each in a worker of its own, so that neither waits for the other. */
import { proxy } from "comlink";
import { create } from "zustand";
import type { ArcAnalysis } from "../../engine/interaction/analysis";
import type { Playbook } from "../../engine/interaction/playbook";
import { PLAY_PARTS } from "../../engine/logic/world";
import type { Project } from "../../engine/model/schema";
import type { PlaytestReport } from "../../engine/play/playtest";
import type { AnalystApi } from "../../workers/analyst.worker";
import { currentProject } from "../document/derived";
import { useDocument } from "../document/document";
import { reportFailure } from "../view/notices";
import { playbookFor } from "./playbook";
import { WorkerLink, WorkerStopped } from "./worker-link";

const SETTLING_MS = 350;

const link = (): WorkerLink<AnalystApi> =>
  new WorkerLink(() => new Worker(new URL("../../workers/analyst.worker.ts", import.meta.url), { type: "module" }));
const analyst = link();
const tester = link();

/** An answer stays on show while the next is worked out. `playbook` is what it is about, and `key` is that project. */
interface Answer<T> {
  key?: string;
  playbook?: Playbook;
  found?: T;
}

export const useAnalysis = create<Answer<ArcAnalysis[]> & { phase?: string; ms?: number }>(() => ({}));
export const usePlaytests = create<
  Answer<PlaytestReport> & { runs: number; seed: number; done?: number; playedSeed?: number; played?: Project }
>(() => ({
  runs: 200,
  seed: 0,
}));

useDocument.subscribe(({ key }) => {
  const nothing = { key, playbook: undefined, found: undefined };
  if (useAnalysis.getState().key !== key) useAnalysis.setState(nothing);
  if (usePlaytests.getState().key !== key) usePlaytests.setState(nothing);
});

function failed(worker: WorkerLink<AnalystApi>, what: string, error: unknown): void {
  if (error instanceof WorkerStopped) return;
  worker.stop();
  reportFailure(`${what} failed, and your story is unchanged`, error);
}

export function stopAnalysing(): void {
  if (useAnalysis.getState().phase !== undefined) analyst.stop();
  useAnalysis.setState({ phase: undefined });
}

export async function analyse(): Promise<void> {
  stopAnalysing();
  const { key } = useDocument.getState();
  const playbook = playbookFor(currentProject());
  if (useAnalysis.getState().playbook === playbook) return;
  useAnalysis.setState({ phase: "Starting" });
  const report = (phase: string): unknown => useAnalysis.getState().phase && useAnalysis.setState({ phase });
  try {
    const { arcs, ms } = await analyst.call((remote) => remote.analyse(analyst.updateFor(PLAY_PARTS), proxy(report)));
    useAnalysis.setState({ key, playbook, found: arcs, ms, phase: undefined });
  } catch (error) {
    failed(analyst, "The analysis", error);
    if (!(error instanceof WorkerStopped)) stopAnalysing();
  }
}

/** Analyses after every edit, until the returned function is called. */
export function keepAnalysing(): () => void {
  let timer: number | undefined;
  const stop = useDocument.subscribe(({ project }, before) => {
    if (project === before.project) return;
    clearTimeout(timer);
    timer = window.setTimeout(() => void analyse(), SETTLING_MS);
  });
  void analyse();
  return () => {
    stop();
    clearTimeout(timer);
    stopAnalysing();
  };
}

/** Whether the story has changed since the playtests. */
export function useIsStale(): boolean {
  const played = usePlaytests((playtests) => playtests.played);
  return useDocument(({ project }) => PLAY_PARTS.some((part) => project[part] !== played?.[part]));
}

export const stopPlaytests = (): void => tester.stop();

export async function runPlaytests(): Promise<void> {
  const { key, project } = useDocument.getState();
  const { runs, seed } = usePlaytests.getState();
  const playbook = playbookFor(project);
  const report = (done: number): unknown =>
    usePlaytests.getState().done !== undefined && usePlaytests.setState({ done });
  usePlaytests.setState({ done: 0 });
  try {
    const found = await tester.call<PlaytestReport>((remote) =>
      remote.playtest(tester.updateFor([...PLAY_PARTS, "life", "lighting"]), runs, seed, proxy(report)),
    );
    if (key === useDocument.getState().key)
      usePlaytests.setState({ key, playbook, found, playedSeed: seed, played: project });
  } catch (error) {
    failed(tester, "The playtest", error);
  } finally {
    usePlaytests.setState({ done: undefined });
  }
}
